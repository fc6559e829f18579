//! The menu: saving, leaving, the settings and the keys.

use super::{Desk, Dialog, Leave, dm, keys};
use crate::campaign::Campaign;
use crate::files::shelf::file_stem;
use crate::game::Order;
use crate::gui::IN_A_BROWSER;
use crate::gui::picker::Picker;
use crate::gui::session::Moment;
use crate::gui::widgets::{Widgets, dialog, icon, primary_button};
use crate::gui::{clipboard, theme};
use crate::sim::claim::ClaimOrder;
use bevy_egui::egui::{Button, Ui};

pub fn show(ui: &Ui, desk: &mut Desk) {
    let closed = dialog(ui, "menu", theme::stone(), 1050.0, |ui| {
        ui.spacing_mut().item_spacing.x = 28.0;
        ui.columns_const(|[left, middle, right]| {
            (left.spacing_mut().item_spacing.x, middle.spacing_mut().item_spacing.x) = (7.0, 7.0);
            offer_ways_out(left, desk);
            middle.vertical(|ui| offer_settings(ui, desk));
            right.section("Keys and mouse");
            right.spacing_mut().item_spacing.y = 8.0;
            let (keys, clicks) = match desk.known().below() {
                Some(_) => (&super::delve::KEYS[..], "Click a square, in the light or on the map, to walk there."),
                None => (&keys::LISTED[..], "Click a miner, a set or the tunnel to inspect it."),
            };
            keys.iter().for_each(|(does, key)| _ = right.figure(does, key));
            right.note(clicks);
        });
    });
    desk.papers.menu_is_open &= !closed;
}

fn offer_ways_out(ui: &mut Ui, desk: &mut Desk) {
    ui.section("Menu");
    let size = [ui.available_width(), 32.0];
    let mut done = ui
        .add_sized(
            size,
            primary_button(if desk.known().below().is_some() { "Back to the party" } else { "Back to the mine" }, 15.0),
        )
        .clicked();
    let mut offer = |icon: &str, text: &str| ui.add_sized(size, Button::new(format!("{icon}  {text}"))).clicked();
    if offer(icon::FLOPPY_DISK, "Save") {
        desk.session.save();
        done = true;
    }
    if offer(icon::DOWNLOAD_SIMPLE, if IN_A_BROWSER { "Download the save" } else { "Save a copy…" }) {
        let mut picker = Picker::default();
        picker.ask_to_save("Save a copy", &format!("{}.json", file_stem(&desk.session.name())));
        (desk.papers.dialog, done) = (Some(Dialog::SaveACopy(picker)), true);
    }
    let is_a_sandbox = desk.campaign().is_none() && desk.known().below().is_none();
    if desk.campaign().map_or(desk.mine().is_finished(), Campaign::is_over) && offer(icon::SCROLL, "See the summary") {
        desk.session.moments = vec![Moment::Ending(desk.mine().claim.id)];
        done = true;
    }
    if is_a_sandbox && !desk.mine().claim.stage.is_over() && offer(icon::FLAG, "Abandon the mine") {
        desk.session.give_and_play_on(Order::Claim(desk.mine().claim.id, ClaimOrder::Abandon));
        done = true;
    }
    if offer(icon::FOLDER_OPEN, "Open a sheet or a save…") {
        (desk.wants_a_file, done) = (true, true);
    }
    if offer(icon::HOUSE, "Title screen") {
        desk.leave = Some(Leave::ToTitle);
    }
    if !IN_A_BROWSER && offer(icon::SIGN_OUT, "Quit") {
        desk.leave = Some(Leave::Quit);
    }
    done |= dm::table::offer_papers(ui, desk);
    ui.note("The game saves itself as it goes, and when you leave.");
    desk.papers.menu_is_open &= !done;
}

fn offer_settings(ui: &mut Ui, desk: &mut Desk) {
    desk.preferences.offer(ui, desk.quality);
    if let Some(campaign) = desk.campaign() {
        ui.section(&desk.session.name());
        ui.note(campaign.venture.blurb());
        return offer_the_seed(ui, desk);
    }
    let mut secrets = desk.view.secrets.is_some();
    let tip = "Shows every secret, and adds the DM's panels: Table, Steer, Values and Dice.";
    if ui.checkbox(&mut secrets, "I am the DM").on_hover_text(tip).changed() {
        desk.session.show_secrets(secrets);
    }
}

pub fn offer_the_seed(ui: &mut Ui, desk: &mut Desk) {
    let seed = desk.session.game().seed();
    let tip = "Copies it. With this seed, a friend gets the same country, first claim and dice.";
    if ui.button(format!("{} Seed {seed}", icon::COPY)).on_hover_text(tip).clicked() {
        clipboard::copy(ui.ctx(), seed.to_string());
        desk.session.say_when_done(clipboard::outcome, "The seed is copied.");
    }
}
