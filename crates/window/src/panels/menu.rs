//! The menu: saving, leaving, the settings and the keys.

use crate::IN_A_BROWSER;
use crate::panels::company::offer_the_seed;
use crate::panels::context::state::Dialog;
use crate::panels::context::{Exit, PanelContext};
use crate::panels::{dm, keys};
use crate::session::Moment;
use crate::ui::input::for_this_keyboard;
use crate::ui::overlays::dialog;
use crate::ui::phone::OnAPhone;
use crate::ui::picker::Picker;
use crate::ui::theme;
use crate::ui::widgets::{Widgets, icon, primary_button};
use bevy_egui::egui::{Button, Ui};
use shiftboss_files::save_folder::file_stem;
use shiftboss_game::Order;
use shiftboss_game::orders::ClaimOrder;

pub fn show(ui: &Ui, panel: &mut PanelContext) {
    let closed = dialog(ui, "menu", theme::stone(), 1050.0, |ui| {
        ui.side_by_side(3, 28.0, |ui, column| match column {
            0 => show_menu_actions(ui, panel),
            1 => _ = ui.vertical(|ui| offer_settings(ui, panel)),
            _ => list_the_controls(ui, panel),
        });
    });
    panel.state.menu_is_open &= !closed;
}

const GESTURES: [(&str, &str); 4] = [
    ("Turn the view", "drag"),
    ("Move the view", "drag two fingers"),
    ("Zoom", "pinch"),
    ("What a button or a figure means", "hold it"),
];

fn list_the_controls(ui: &mut Ui, panel: &PanelContext) {
    ui.section(if ui.is_a_phone() { "Fingers" } else { "Keys and mouse" });
    ui.spacing_mut().item_spacing.y = 8.0;
    let (keys, clicks) = match panel.known().below() {
        Some(_) => {
            (&crate::panels::delve::keys::KEYS[..], "Click a square, in the light or on the map, to walk there.")
        }
        None => (&keys::LISTED[..], "Click a miner, a set or the tunnel to inspect it."),
    };
    let listed = if ui.is_a_phone() { &GESTURES } else { keys };
    listed.iter().for_each(|(does, how)| _ = ui.figure(does, for_this_keyboard(how)));
    ui.note(ui.hint(clicks));
}

fn show_menu_actions(ui: &mut Ui, panel: &mut PanelContext) {
    ui.section("Menu");
    let size = [ui.available_width(), 32.0];
    let mut done = ui
        .add_sized(
            size,
            primary_button(
                if panel.known().below().is_some() { "Back to the party" } else { "Back to the mine" },
                15.0,
            ),
        )
        .clicked();
    let mut offer = |icon: &str, text: &str| ui.add_sized(size, Button::new(format!("{icon}  {text}"))).clicked();
    if offer(icon::FLOPPY_DISK, "Save") {
        panel.session.save();
        done = true;
    }
    if offer(icon::DOWNLOAD_SIMPLE, if IN_A_BROWSER { "Download the save" } else { "Save a copy…" }) {
        let mut picker = Picker::default();
        picker.ask_to_save("Save a copy", &format!("{}.json", file_stem(&panel.session.name())));
        panel.state.open(SaveACopy(picker));
        done = true;
    }
    let is_a_sandbox = panel.campaign().is_none() && panel.known().below().is_none();
    if panel.campaign().map_or(panel.mine().is_finished(), |campaign| campaign.company.is_over())
        && offer(icon::SCROLL, "See the summary")
    {
        panel.session.moments = vec![Moment::Ending(panel.mine().claim.id)];
        done = true;
    }
    if is_a_sandbox && !panel.mine().claim.stage.is_over() && offer(icon::FLAG, "Abandon the mine…") {
        panel.state.open(Abandoning);
        done = true;
    }
    if offer(icon::FOLDER_OPEN, "Open a sheet or a save…") {
        (panel.wants_a_file, done) = (true, true);
    }
    if offer(icon::HOUSE, "Title screen") {
        panel.leave = Some(Exit::ToTitle);
    }
    if !IN_A_BROWSER && offer(icon::SIGN_OUT, "Quit") {
        panel.leave = Some(Exit::Quit);
    }
    done |= dm::table::offer_dialogs(ui, panel);
    ui.note("The game saves itself as it goes, and when you leave.");
    panel.state.menu_is_open &= !done;
}

fn offer_settings(ui: &mut Ui, panel: &mut PanelContext) {
    panel.preferences.offer(ui, panel.quality);
    if let Some(campaign) = panel.campaign() {
        ui.section(&panel.session.name());
        ui.note(campaign.company.venture.blurb());
        let mut may_go_back = panel.session.game().going_back().is_allowed;
        if panel.known().mountain.is_some()
            && ui.tick(
                &mut may_go_back,
                "Undo can go back past the dice",
                "Without this it takes back only what no time has passed over. The ending says if it was used.",
            )
        {
            panel.session.allow_going_back(may_go_back);
        }
        return offer_the_seed(ui, panel);
    }
    let mut secrets = panel.view.secrets.is_some();
    let tip = "Shows every secret, and adds the DM's panels: Table, Party, Steer, Values and Dice.";
    if ui.checkbox(&mut secrets, "I am the DM").on_hover_text(tip).changed() {
        panel.session.show_secrets(secrets);
    }
}

struct SaveACopy(Picker);

impl Dialog for SaveACopy {
    fn show(&mut self, ui: &Ui, panel: &mut PanelContext) -> bool {
        self.0.show(ui.ctx()).inspect(|path| panel.session.save_a_copy(path));
        !self.0.is_open()
    }
}

/// Asks before a mine is abandoned.
struct Abandoning;

impl Dialog for Abandoning {
    fn show(&mut self, ui: &Ui, panel: &mut PanelContext) -> bool {
        let (mine, mut is_answered) = (panel.mine(), false);
        let closed = dialog(ui, "abandoning", theme::parchment(), 420.0, |ui| {
            ui.title(format!("Abandon {}?", mine.claim.name), theme::HEADING);
            ui.label("All work stops, and the crew is paid off. Undo can take that back.");
            ui.row(|ui| {
                is_answered = ui.primary("Keep working it").clicked();
                if ui.button("Abandon it").clicked() {
                    panel.session.give_and_play_on(Order::Claim(mine.claim.id, ClaimOrder::Abandon));
                    is_answered = true;
                }
            });
        });
        is_answered || closed
    }
}
