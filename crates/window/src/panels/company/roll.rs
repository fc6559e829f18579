//! The Miners panel: everyone who has been on the company's roll, and what has befallen each.

use crate::panels::company::entry;
use crate::panels::context::PanelContext;
use crate::ui::theme;
use crate::ui::widgets::{Reckoned, Widgets, icon};
use bevy_egui::egui::collapsing_header::CollapsingState;
use bevy_egui::egui::{RichText, Ui};
use shiftboss_game::orders::CompanyOrder;
use shiftboss_game::views::{CampaignView, ClaimId, MinerView, Whereabouts, weekly_wage};
use shiftboss_rules::Rules;

pub fn show(ui: &mut Ui, panel: &mut PanelContext, campaign: &CampaignView) {
    let rules = &panel.known().rules;
    ui.section("The roll");
    show_the_bunks(ui, campaign, rules);
    let wages = campaign.weekly_wages(rules);
    ui.figure("Their wages", format!("{} a week", wages.rounded()))
        .because("Each miner's, added up. They are paid in town and on the road too.");
    let those = |test: fn(&MinerView) -> bool| campaign.miners.iter().filter(move |miner| test(miner));
    those(MinerView::is_on_the_roll).for_each(|miner| entry(ui, |ui| _ = show_a_miner(ui, panel, miner)));
    for (heading, miners) in
        [("The dead", those(MinerView::is_dead)), ("Gone", those(|miner| miner.place == Whereabouts::Gone))]
    {
        for (nth, miner) in miners.enumerate() {
            if nth == 0 {
                ui.section(heading);
            }
            entry(ui, |ui| _ = show_a_miner(ui, panel, miner));
        }
    }
}

pub fn show_the_bunks(ui: &mut Ui, campaign: &CampaignView, rules: &Rules) {
    ui.figure("Bunks taken", format!("{} of {}", campaign.on_the_roll().count(), campaign.company.bunks(rules)))
        .because(format!("A company starts with {}, and each bunkhouse adds more.", rules.labour.bunks));
}

/// Returns whether his history is unfolded.
pub fn show_a_miner(ui: &mut Ui, panel: &mut PanelContext, miner: &MinerView) -> bool {
    let (known, rules) = (panel.known(), &panel.known().rules);
    let mut folded = CollapsingState::load_with_default_open(
        ui.ctx(),
        ui.make_persistent_id(("miner", miner.worker.id.0)),
        miner.is_dead(),
    );
    let caret = if folded.is_open() { icon::CARET_UP } else { icon::CARET_DOWN };
    let name = |claim: ClaimId| &known.mine_at(claim).claim.name;
    let place = match miner.place {
        Whereabouts::At(claim) if miner.is_trapped => format!("Trapped in {}", name(claim)),
        Whereabouts::At(claim) if miner.fit_after > known.now => format!("Hurt, at {}", name(claim)),
        Whereabouts::At(claim) => format!("At {}", name(claim)),
        Whereabouts::BoundFor(claim, _) => format!("On the road to {}", name(claim)),
        Whereabouts::InTown => "In town".into(),
        Whereabouts::Dead(shift) => format!("Died in week {}", shift.week()),
        Whereabouts::Gone => "Gone".into(),
    };
    let unfold = |ui: &mut Ui| {
        if ui.button(caret).on_hover_text("The history").clicked() {
            folded.toggle(ui);
        }
    };
    ui.sides(unfold, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(RichText::new(&miner.worker.name).font(theme::display(17.0)));
        ui.note(format!("{}. {place}.", miner.in_brief()))
            .because(miner.worker.character.map(|it| it.meaning(rules)).unwrap_or_default());
    });
    folded.store(ui.ctx());
    if !folded.is_open() {
        return false;
    }
    ui.label(&miner.past);
    miner.history.iter().for_each(|(shift, deed)| _ = ui.note(format!("Week {}: {deed}", shift.week())));
    let dismiss = format!("{} Dismiss, and save {} a week", icon::USER_MINUS, weekly_wage(miner.worker.race, rules));
    if miner.is_on_the_roll() && ui.button(dismiss).clicked() {
        panel.tell_the_company(CompanyOrder::Dismiss(miner.worker.id));
    }
    true
}
