//! A mountain's Crew panel: each gang and its miners, and those who are gone.

use super::order;
use crate::panels::company::entry;
use crate::panels::company::roll::{show_a_miner, show_the_bunks};
use crate::panels::context::PanelContext;
use crate::ui::widgets::{Reckoned, Widgets};
use bevy_egui::egui::Ui;
use shiftboss_game::mountain::MountainView;
use shiftboss_game::orders::{GangOrder, MountainOrder};
use shiftboss_game::views::{MinerView, Whereabouts};
use shiftboss_rules::people::Job;
use shiftboss_rules::words::{capitalised, count};

pub fn show(ui: &mut Ui, panel: &mut PanelContext, known: &MountainView) {
    show_the_bunks(ui, known.campaign, known.rules);
    let hands = known.mine.crew.iter().filter(|hand| hand.post.job != Job::Dig).count();
    ui.figure("Wages and upkeep", format!("{} a week", known.weekly_costs().rounded()))
        .because(format!("With {} who shore, pump or guard.", count(hands, "hand")));
    for gang in known.gangs() {
        ui.section(&format!("The {}", gang.name));
        ui.note(capitalised(known.doing(gang)) + ".");
        let is_in_it = |miner: &&MinerView| known.members(gang.id).any(|hand| hand.worker.id == miner.worker.id);
        for miner in known.campaign.miners.iter().filter(is_in_it) {
            entry(ui, |ui| {
                if show_a_miner(ui, panel, miner) {
                    for other in known
                        .gangs()
                        .filter(|other| {
                            other.id != gang.id && ui.button(format!("Move to the {}", other.name)).clicked()
                        })
                        .collect::<Vec<_>>()
                    {
                        order(panel, MountainOrder::Gang(other.id, GangOrder::TakeOn(miner.worker.id)));
                    }
                }
            });
        }
    }
    for (nth, miner) in
        known.campaign.miners.iter().filter(|miner| !matches!(miner.place, Whereabouts::At(_))).enumerate()
    {
        if nth == 0 {
            ui.section("Not at the mine");
        }
        entry(ui, |ui| _ = show_a_miner(ui, panel, miner));
    }
}
