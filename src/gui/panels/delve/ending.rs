//! How an expedition ended, and what that means for the mine.

use crate::delve::expedition::Homecoming;
use crate::delve::{DelveOrder, Known};
use crate::game::Order;
use crate::gui::panels::{Desk, Leave};
use crate::gui::theme;
use crate::gui::widgets::{Widgets, dialog};
use crate::rules::units::Gp;
use crate::rules::words::{capitalised, count, listed};
use crate::sim::openings::Mood;
use bevy_egui::egui::Ui;

/// The last blow is seen before this covers it.
const SECONDS_OF_SILENCE: f32 = 1.8;

pub fn show(ui: &Ui, desk: &mut Desk, known: Known, homecoming: Homecoming) {
    let it = known.it;
    if !homecoming.came_out
        && !desk.session.is_a_picture()
        && desk.diorama.below().is_none_or(|below| below.march.seconds < SECONDS_OF_SILENCE)
    {
        return;
    }
    dialog(ui, "homecoming", theme::parchment(), 560.0, |ui| {
        let title = match () {
            _ if homecoming.is_a_win() => "Out alive, with treasure",
            _ if homecoming.came_out => "Out alive, with empty hands",
            _ => "The party is lost",
        };
        ui.title(title, 30.0);
        let rooms = known.chart.rooms.iter().filter(|room| room.is_entered).count();
        ui.label(format!(
            "{} in the {}, and {} on the map.",
            capitalised(count(it.now.whole_turns(), "turn")),
            it.kind,
            count(rooms, "room")
        ));
        ui.section("The ledger");
        if homecoming.is_a_win() {
            ui.label(capitalised(&it.party.haul) + ".");
        }
        ui.figure("Treasure", homecoming.treasure);
        ui.figure("The adventurers' shares", Gp::ZERO - homecoming.shares);
        ui.figure("Fees and gear", Gp::ZERO - it.outlay);
        ui.figure("Net", homecoming.treasure - homecoming.shares - it.outlay);
        if !it.dead().is_empty() {
            ui.section("The dead");
            ui.label(listed(&it.dead()) + ".");
        }
        ui.section("The mine");
        ui.label(match homecoming.mood {
            Mood::Cleared => "The place is cleared, and safe to dig through.",
            Mood::Stirred => "The place is stirred up. Things will come out into the workings until it is cleared, walled up or barred with a door.",
            Mood::Quiet | Mood::Sealed => "Nothing there has been roused.",
        });
        ui.add_space(10.0);
        ui.horizontal(|ui| {
            if ui.primary("Back to the mine").clicked() {
                desk.session.give([Order::Delve(DelveOrder::Close)]);
            }
            if ui.button("See the map").clicked() {
                desk.open_the_atlas();
            }
            if ui.button("Title screen").clicked() {
                desk.session.give([Order::Delve(DelveOrder::Close)]);
                desk.leave = Some(Leave::ToTitle);
            }
        });
    });
}
