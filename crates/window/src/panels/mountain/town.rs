//! A mountain's Town panel: the contracts and the miners that are on offer.

use super::marks::color_of;
use crate::panels::company::entry;
use crate::panels::company::roll::show_the_bunks;
use crate::panels::company::town::head;
use crate::panels::context::PanelContext;
use crate::ui::widgets::{Reckoned, Widgets};
use bevy_egui::egui::Ui;
use shiftboss_game::mountain::MountainView;
use shiftboss_game::mountain::weeks_ahead::WeeksAhead;
use shiftboss_game::views::{Hint, pace, weekly_wage};
use shiftboss_rules::calendar::WEEKS_PER_QUARTER;
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::words::{capitalised, figure};

pub fn show(ui: &mut Ui, panel: &mut PanelContext, known: &MountainView) {
    ui.section("Asking for work");
    offer_miners(ui, panel, known);
    ui.section("Contracts");
    let (ahead, campaign) = (WeeksAhead::of(known), known.campaign);
    for (offer, contract) in campaign.company.contracts_on_offer() {
        entry(ui, |ui| {
            let (contract, ware) = (campaign.as_signed(contract, known.rules), Ware::of_metal(contract.metal));
            let (wanted, in_sight) =
                (known.ore_wanted_by(&contract), known.in_store(ware) + ahead.dug_by(ware, contract.week));
            head(
                ui,
                panel,
                campaign,
                offer,
                [format!("{}: {}", capitalised(ware), contract.price(known.rules)), format!("Sign for {ware}")],
                false,
            );
            ui.figure(format!("By week {}, it needs", contract.week), format!("{} of ore", wanted.rounded())).because(
                format!(
                    "{} coins for {}. What is not delivered forfeits {}% of its price.",
                    figure(contract.coins.get(), 0),
                    contract.buyer,
                    known.rules.contracts.forfeit_percent
                ),
            );
            ui.figure("In store or being dug", in_sight.rounded())
                .because("If the gangs keep to their work, and strike nothing new.");
            ui.meter((in_sight.get() / wanted.get().max(1.0)) as f32, color_of(Hint::Ore(ware)));
        });
    }
    let next = known.view.now.next().week().next_multiple_of(WEEKS_PER_QUARTER);
    ui.note(format!("A contract pays more than the town does, and takes ore that the town would not. The next are posted after week {next}."));
}

pub fn offer_miners(ui: &mut Ui, panel: &mut PanelContext, known: &MountainView) {
    let (campaign, rules) = (known.campaign, known.rules);
    for (offer, miner) in campaign.company.applicants() {
        entry(ui, |ui| {
            let race = miner.worker.race;
            head(ui, panel, campaign, offer, [miner.worker.name.clone(), format!("Hire: {}", offer.price)], false);
            let meaning = miner.worker.character.map(|it| it.meaning(rules)).unwrap_or_default();
            ui.note(format!("{}. Digs as {}, for {} a week.", miner.in_brief(), figure(pace(race, Default::default(), rules), 2), weekly_wage(race, rules).rounded()))
                .because(format!("By Table 27, where a human digs as 1. Dwarves and the vein-wise read signs farther off.\n{meaning}\n{}", miner.past));
        });
    }
    show_the_bunks(ui, campaign, rules);
    ui.figure("Another this week", format!("{}%", campaign.applicant_percent(known.view.now, rules)))
        .because("Deaths keep them away, and a tavern draws them.");
}
