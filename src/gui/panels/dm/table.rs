//! The Table panel: the weeks away, the players' window, and the way to forecasts, handouts and house rules.

use crate::gui::panels::{Desk, Dialog};
use crate::gui::rules_editor::RulesEditor;
use crate::gui::widgets::{Widgets, icon, primary_button};
use crate::rules::words::count;
use bevy_egui::egui::{Button, Ui};

/// Ten years.
const MOST_WEEKS_AWAY: u32 = 480;

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    ui.section("While they were gone");
    ui.field("Weeks", |ui| ui.stepper(&mut desk.papers.dm.weeks_away, 1..=MOST_WEEKS_AWAY));
    let weeks = desk.papers.dm.weeks_away;
    let away = primary_button(format!("{}  They were away {}", icon::HOURGLASS_MEDIUM, count(weeks, "week")), 15.5);
    if ui.add_sized([ui.available_width(), 36.0], away).clicked() {
        // They should not see how it ends before he tells it.
        if desk.audience.has_a_window && desk.audience.frozen.is_none() {
            desk.audience.freeze_or_thaw();
        }
        desk.session.go_away(weeks);
        desk.papers.dialog = Some(Dialog::Absence);
    }
    if desk.session.absence.is_some() {
        ui.horizontal(|ui| {
            if ui.button(format!("{} The report", icon::SCROLL)).clicked() {
                desk.papers.dialog = Some(Dialog::Absence);
            }
            if desk.audience.reel.is_some() {
                desk.audience.reel.take_if(|_| ui.button(format!("{} Stop the time-lapse", icon::STOP)).clicked());
            } else if ui.button(format!("{} Play the time-lapse", icon::FILM_STRIP)).clicked() {
                play_the_time_lapse(desk);
            }
        });
    }
    offer_the_players_window(ui, desk);
    ui.section("Papers");
    offer_papers(ui, desk);
}

pub fn play_the_time_lapse(desk: &mut Desk) {
    if let Some(reel) = desk.session.reel() {
        desk.audience.play(reel);
    }
}

pub fn offer_the_players_window(ui: &mut Ui, desk: &mut Desk) {
    let (here, audience) = ((desk.known().focus, desk.rig.now), &mut *desk.audience);
    ui.section("The players' view");
    let label = if audience.has_a_window { "Close the players' window" } else { "Open the players' window" };
    audience.has_a_window ^= !crate::gui::IN_A_BROWSER
        && ui.add_sized([ui.available_width(), 32.0], Button::new(format!("{}  {label}", icon::MONITOR))).clicked();
    let switch = |ui: &mut Ui, on: bool, icon: &str, label: &str, tip: &str| {
        ui.add_sized([150.0, 28.0], Button::new(format!("{icon} {label}")).selected(on)).on_hover_text(tip).clicked()
    };
    ui.horizontal(|ui| {
        if switch(
            ui,
            audience.frozen.is_some(),
            icon::SNOWFLAKE,
            "Freeze",
            "They keep seeing the mine as it is now (F3)",
        ) {
            audience.freeze_or_thaw();
        }
        audience.blacked_out ^= switch(ui, audience.blacked_out, icon::EYE_SLASH, "Black out", "They see nothing (F4)");
    });
    if audience.has_a_window {
        ui.horizontal(|ui| {
            if switch(ui, audience.pushed.is_none(), icon::LINK, "Follow my camera", "They look where you look") {
                audience.pushed = None;
            }
            if switch(
                ui,
                audience.pushed.is_some(),
                icon::PUSH_PIN,
                "Push this view",
                "They stay here while you look elsewhere",
            ) {
                audience.pushed = Some(here);
            }
        });
        ui.tick(
            &mut audience.fills_the_screen,
            "Fill its screen",
            "Drag the window to the TV first. F11 in that window does the same.",
        );
    }
    ui.note("With one screen, F2 swaps this window to their view, and back.");
}

/// Returns whether one was opened.
pub fn offer_papers(ui: &mut Ui, desk: &mut Desk) -> bool {
    let opened = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let mut offer = |icon: &str, label: &str| ui.button(format!("{icon} {label}")).clicked();
        let forecast =
            (desk.campaign().is_none() && offer(icon::CHART_BAR, "Forecast")).then(|| Dialog::Forecast(Box::default()));
        let handouts = offer(icon::PRINTER, "Handouts").then(|| Dialog::Handouts(Box::default()));
        let rules = desk.view.secrets.is_some() && offer(icon::SCALES, "House rules");
        forecast.or(handouts).or(rules.then(|| Dialog::Rules(Box::new(RulesEditor::of(&desk.known().rules)))))
    });
    opened.inner.map(|dialog| desk.papers.dialog = Some(dialog)).is_some()
}
