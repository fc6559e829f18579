//! The fields of one square: its trap or trick, the sign on its floor, and its stairs.

use super::tools::Tool;
use crate::ui::form::row;
use crate::ui::widgets::Widgets;
use bevy_egui::egui::{Button, Ui};
use shiftboss_game::orders::PlaceDraft;
use shiftboss_game::views::{Omen, Purpose, Snare, Square, Trigger};
use shiftboss_rules::named::Named;
use shiftboss_rules::words::capitalised;

/// A list that drops down, with "None" before the rest.
pub fn pick_or_none<T: Copy + PartialEq + std::fmt::Display>(
    ui: &mut Ui,
    name: &str,
    chosen: &mut Option<T>,
    options: impl Iterator<Item = T>,
) {
    let options: Vec<_> = [None].into_iter().chain(options.map(Some)).collect();
    row(ui, name, |ui| ui.pick(name, 190.0, chosen, &options, |option| option.map_or("None".into(), capitalised)));
}

pub fn offer_to_point_the_way(ui: &mut Ui, label: &str, tool: &mut Tool) {
    if row(ui, "", |ui| ui.add(Button::new(label).selected(*tool == Tool::PointTheWay))).clicked() {
        *tool = Tool::PointTheWay;
    }
}

fn ask_for_a_trap(ui: &mut Ui, draft: &mut PlaceDraft, square: Square, tool: &mut Tool) {
    let before = draft.0.tiles[&square].trap.map(|trap| trap.snare);
    let (mut snare, is_in_a_room) = (before, draft.0.tiles[&square].room.is_some());
    // A slope has a tool of its own, and false sounds are heard only at a door.
    let suits =
        |snare: &Snare| !matches!(snare, Snare::Slope | Snare::FalseSounds) && (is_in_a_room || !snare.is_a_room());
    pick_or_none(ui, "Trap or trick", &mut snare, Snare::ALL.iter().copied().filter(suits));
    if snare != before {
        draft.set_a_trap(square, snare);
        if snare.is_some_and(Snare::carries) {
            *tool = Tool::PointTheWay;
        }
    }
    if let Some(trap) = &mut draft.0.tile_mut(square).trap {
        if trap.snare.purpose() != Purpose::Trick {
            row(ui, "Set off by", |ui| ui.choice(&mut trap.trigger, Trigger::ALL, |trigger| format!("A {trigger}")));
        }
        trap.to.inspect(|_| offer_to_point_the_way(ui, "Say where it leads", tool));
        if trap.to == Some(Square::BREACH) {
            row(ui, "", |ui| ui.note("It leads back to the breach."));
        }
    }
}

pub fn show(ui: &mut Ui, draft: &mut PlaceDraft, square: Square, tool: &mut Tool) {
    ui.section("This square");
    if let Some(way) = draft.0.tiles[&square].slopes_down() {
        if row(ui, "A hidden slope", |ui| ui.button("Wall it up")).clicked() {
            draft.set_open(square, way, false);
            draft.tidy();
        }
        row(ui, "", |ui| ui.note(format!("It comes out on level {}.", square.level + 2)));
    } else {
        ask_for_a_trap(ui, draft, square, tool);
    }
    let tile = draft.0.tile_mut(square);
    pick_or_none(ui, "On the floor", &mut tile.omen, Omen::ALL.iter().copied());
    let Some(stairs) = &mut tile.stairs else { return };
    let is_removed = row(ui, "Stairs", |ui| {
        if stairs.to.level > square.level {
            ui.checkbox(&mut stairs.is_under_a_rug, "Under a rug");
        }
        ui.button("Take out").clicked()
    });
    if is_removed {
        draft.take_out_the_stairs(square);
    }
}
