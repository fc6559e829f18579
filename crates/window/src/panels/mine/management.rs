//! The foreman, the owner, and the crew's loyalty with its reasons.

use crate::panels::context::PanelContext;
use crate::ui::theme;
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::Ui;
use shiftboss_game::Order;
use shiftboss_game::orders::ManagementOrder;
use shiftboss_game::views::{Ability, Foreman, Justice};
use shiftboss_rules::Rules;
use shiftboss_rules::loyalty::{Lot, loyalty_reasons, loyalty_score};
use shiftboss_rules::named::Named;
use shiftboss_rules::people::Job;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::capitalised;

pub fn show_the_reasons(ui: &mut Ui, lot: Lot, rules: &Rules) {
    for (reason, points, mark) in loyalty_reasons(rules, lot).into_iter().filter(|(_, points, _)| *points != 0) {
        ui.figure(reason, format!("{points:+}").replace('-', "−")).on_hover_text(mark.name());
    }
}

fn scores(foreman: &Foreman) -> String {
    Ability::ALL
        .iter()
        .map(|&ability| format!("{} {}", capitalised(&ability.name()[..3]), foreman.score(ability)))
        .collect::<Vec<_>>()
        .join("  ")
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let (known, mine) = (panel.known(), panel.mine());
    let foreman = &mine.affairs.management.foreman;
    ui.section("The foreman");
    ui.bold(&foreman.name);
    ui.note(scores(foreman))
        .on_hover_text("His Charisma keeps the crew loyal and haggles. His Wisdom sees through thieves.");
    ui.collapsing("Others who offer themselves", |ui| {
        for (nth, other) in
            Foreman::candidates(&mine.claim, known.now).iter().enumerate().filter(|(_, other)| *other != foreman)
        {
            if ui.offer(
                icon::USER_SWITCH,
                &other.name,
                Gp::new(known.rules.thieves.foreman_fee_gp),
                "His fee, paid once.",
            ) {
                panel.order(Order::Management, ManagementOrder::Appoint(nth));
            }
            ui.note(scores(other));
        }
    });
    let mut here = known.owner.home == mine.claim.id && !known.owner.away;
    let label = if !known.party.is_empty() {
        "The party lives here"
    } else if here && !mine.affairs.owner_is_here {
        "The owner lives here (out on a search)"
    } else {
        "The owner lives here"
    };
    if ui.tick(&mut here, label, "He watches the crew leave, and fights beside the guards. He can be at only one mine.")
    {
        panel.order(Order::Management, ManagementOrder::Attend(here));
    }
    if mine.claim.deposit.tempts_thieves() {
        show_the_loyalty(ui, panel);
    }
}

fn show_the_loyalty(ui: &mut Ui, panel: &mut PanelContext) {
    let (mine, rules, management) = (panel.mine(), &panel.known().rules, &panel.mine().affairs.management);
    ui.section("Loyalty");
    let miners = mine.crew.iter().filter(|hand| hand.post.job == Job::Dig && hand.worker.is_a_hireling());
    if let Some(weakest) = miners.filter(|_| panel.view.shows_odds()).min_by_key(|hand| loyalty_score(rules, hand.lot))
    {
        ui.card(theme::slab(), |ui| {
            show_the_reasons(ui, weakest.lot, rules);
            ui.separator();
            ui.figure("The least loyal miner", loyalty_score(rules, weakest.lot))
                .on_hover_text("Each week he steals, unless he rolls this or less on d100.");
        });
    }
    let (mut multiple, mut searches, mut justice) = (management.pay_multiple, management.searches, management.justice);
    if ui.field("Pay", |ui| ui.choice(&mut multiple, &[1, 2, 4, 10, 25], |multiple| format!("×{multiple}"))) {
        panel.order(Order::Management, ManagementOrder::Pay(multiple));
    }
    if ui.field("Thieves", |ui| ui.choice(&mut justice, Justice::ALL, capitalised)) {
        panel.order(Order::Management, ManagementOrder::Justice(justice));
    }
    let tip = format!(
        "+{} loyalty, for {}% of the work.",
        rules.honesty.searched,
        100 - rules.thieves.searching_rate_percent
    );
    if ui.tick(&mut searches, "Search them after each shift", tip) {
        panel.order(Order::Management, ManagementOrder::SearchEachShift(searches));
    }
    let tip = format!(
        "It finds what ordinary thieves have hidden, and costs {} points of loyalty.",
        rules.thieves.bunk_search_points
    );
    if ui.button(format!("{} Search the bunks now", icon::MAGNIFYING_GLASS)).on_hover_text(tip).clicked() {
        panel.order(Order::Management, ManagementOrder::SearchTheBunks);
    }
}
