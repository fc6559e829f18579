//! The fields of a room: its name, who is in it, its treasure and the DM's own words.

use super::tools::Tool;
use crate::panels::common::creature_list::pick_a_creature;
use crate::ui::form::{number, row, words};
use crate::ui::phone::OnAPhone;
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::{Button, Popup, TextEdit, Ui};
use shiftboss_game::orders::MOST_IN_A_HOARD;
use shiftboss_game::views::{Band, Clutter, Hoard, Relic, Room};
use shiftboss_rules::interned::Interned;
use shiftboss_rules::limits;
use shiftboss_rules::named::Named;
use shiftboss_rules::own_creatures::OwnCreature;
use shiftboss_rules::words::capitalised;

pub fn ask_for_key_text(ui: &mut Ui, text: &mut String) {
    let field =
        TextEdit::multiline(text).hint_text("Your own key. The players never see it.").char_limit(limits::KEY_CHARS);
    ui.add(field.desired_rows(3).desired_width(ui.available_width()));
}

pub fn ask_for_a_hoard(ui: &mut Ui, name: &str, hoard: &mut Hoard) {
    row(ui, name, |ui| {
        number(ui, &mut hoard.coins, " coins", 0..=MOST_IN_A_HOARD);
        number(ui, &mut hoard.gems_gp, " gp of gems", 0..=MOST_IN_A_HOARD);
    });
    row(ui, "", |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        hoard.relics.retain(|relic| !ui.add(ui.small_on_a_desk(Button::new(format!("{relic} {}", icon::X)))).clicked());
        Popup::menu(&ui.add(ui.small_on_a_desk(Button::new(format!("{} A magic thing", icon::PLUS))))).show(|ui| {
            hoard.relics.extend(Relic::ALL.iter().filter(|relic| ui.button(capitalised(relic)).clicked()));
        });
    });
}

pub fn show(ui: &mut Ui, room: &mut Room, nth: usize, creatures: &[Interned<OwnCreature>], tool: &mut Tool) {
    ui.section(&format!("Room {}", nth + 1));
    row(ui, "It is the", |ui| words(ui, &format!("room {nth}"), &mut room.name, "crypt", 190.0));
    row(ui, "It is", |ui| ui.pick("clutter", 130.0, &mut room.clutter, Clutter::ALL, capitalised));
    row(ui, "Creatures", |ui| {
        let mut creature = room.dwellers.map(|band| band.creature);
        pick_a_creature(ui, "room's creature", &mut creature, creatures, "None");
        room.dwellers = creature
            .map(|creature| Band { creature, ..room.dwellers.unwrap_or(Band { creature, count: 1, slain: 0 }) });
        room.dwellers.iter_mut().for_each(|band| number(ui, &mut band.count, "", 1..=limits::BAND));
    });
    ask_for_a_hoard(ui, "In view", &mut room.in_view);
    ask_for_a_hoard(ui, "Hidden", &mut room.hidden);
    ask_for_key_text(ui, &mut room.key_text);
    if ui.add(Button::new("Add squares to it").selected(*tool == Tool::AddToTheRoom)).clicked() {
        *tool = Tool::AddToTheRoom;
    }
}
