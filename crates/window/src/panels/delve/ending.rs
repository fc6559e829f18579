//! How an expedition ended, and what that means for the mine.

use crate::panels::context::{Exit, PanelContext};
use crate::panels::delve::open_the_atlas;
use crate::ui::overlays::dialog;
use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use crate::ui::widgets::Widgets;
use bevy_egui::egui::{Event, Key, Ui};
use shiftboss_game::Order;
use shiftboss_game::orders::DelveOrder;
use shiftboss_game::views::{Homecoming, Known, Mood};
use shiftboss_rules::characters::experience_for;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::{capitalised, count, figure, listed};

/// The delay before the ending appears, so that the last blow can be seen.
const ENDING_DELAY_SECONDS: f32 = 1.8;

pub fn show(ui: &Ui, panel: &mut PanelContext, known: Known, homecoming: Homecoming) {
    let it = known.expedition;
    if !homecoming.came_out
        && !panel.session.has_no_save_writer()
        && panel.diorama.below().is_none_or(|below| below.march.seconds < ENDING_DELAY_SECONDS)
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
        if homecoming.shares > Gp::ZERO {
            ui.figure("The adventurers' shares", Gp::ZERO - homecoming.shares);
        }
        ui.figure("Fees and gear", Gp::ZERO - it.outlay);
        ui.figure("Net", homecoming.treasure - homecoming.shares - it.outlay);
        if !panel.known().party.is_empty() {
            let experience = experience_for(homecoming.treasure - homecoming.shares, known.rules);
            ui.figure("Experience, for the treasure", figure(experience as f64, 0));
        }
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
        ui.row(|ui| {
            // An Enter that is still held from the way out must not put this away unread.
            let is_a_new_enter =
                |event: &Event| matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, .. });
            let is_entered = ui.memory(|memory| memory.focused().is_none())
                && ui.input(|input| input.events.iter().any(is_a_new_enter));
            if ui.primary("Back to the mine").on_hover_text("Enter").clicked() || is_entered {
                panel.session.give([Order::Delve(DelveOrder::Close)]);
            }
            if ui.button("See the map").clicked() {
                open_the_atlas(panel);
            }
            if ui.button("Title screen").clicked() {
                panel.session.give([Order::Delve(DelveOrder::Close)]);
                panel.leave = Some(Exit::ToTitle);
            }
        });
    });
}
