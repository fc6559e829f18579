//! The Table panel: the weeks away, the players' window, and the way to forecasts, handouts and house rules.

use crate::panels::context::PanelContext;
use crate::panels::dialogs::forecast::ForecastDialog;
use crate::panels::dialogs::handouts::HandoutsDialog;
use crate::panels::dm::absence::AbsenceReport;
use crate::panels::dm::replies;
use crate::session::table::{go_away, time_lapse};
use crate::ui::phone::OnAPhone;
use crate::ui::rules_editor::RulesEditor;
use crate::ui::widgets::{Widgets, icon, primary_button};
use bevy_egui::egui::{Button, Ui};
use shiftboss_rules::words::count;

/// Ten years.
const MOST_WEEKS_AWAY: u32 = 480;

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    ui.section("While they were gone");
    ui.field("Weeks", |ui| ui.stepper(&mut panel.state.forms.get::<WeeksAway>().0, 1..=MOST_WEEKS_AWAY));
    let weeks = panel.state.forms.get::<WeeksAway>().0;
    let away = primary_button(format!("{}  They were away {}", icon::HOURGLASS_MEDIUM, count(weeks, "week")), 15.5);
    if ui.add_sized([ui.available_width(), 36.0], away).clicked() {
        // Freezes the players' view, so that they do not see the outcome before the DM tells it.
        if panel.audience.has_a_window && panel.audience.frozen.is_none() {
            panel.audience.toggle_freeze();
        }
        go_away(panel.session, weeks);
        panel.state.open(AbsenceReport);
    }
    if panel.session.absence.is_some() {
        ui.row(|ui| {
            if ui.button(format!("{} The report", icon::SCROLL)).clicked() {
                panel.state.open(AbsenceReport);
            }
            if panel.audience.time_lapse.is_some() {
                panel
                    .audience
                    .time_lapse
                    .take_if(|_| ui.button(format!("{} Stop the time-lapse", icon::STOP)).clicked());
            } else if ui.button(format!("{} Play the time-lapse", icon::FILM_STRIP)).clicked() {
                play_the_time_lapse(panel);
            }
        });
    }
    replies::show(ui, panel);
    offer_the_players_window(ui, panel);
    ui.section("Papers");
    offer_dialogs(ui, panel);
}

pub fn play_the_time_lapse(panel: &mut PanelContext) {
    if let Some(time_lapse) = time_lapse(panel.session) {
        panel.audience.play(time_lapse);
    }
}

pub fn offer_the_players_window(ui: &mut Ui, panel: &mut PanelContext) {
    let (here, audience) = ((panel.known().focus, panel.rig.now), &mut *panel.audience);
    ui.section("The players' view");
    let label = if audience.has_a_window { "Close the players' window" } else { "Open the players' window" };
    audience.has_a_window ^= !crate::IN_A_BROWSER
        && ui.add_sized([ui.available_width(), 32.0], Button::new(format!("{}  {label}", icon::MONITOR))).clicked();
    let half = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
    let switch = |ui: &mut Ui, on: bool, icon: &str, label: &str, tip: &str| {
        ui.add_sized([half, 28.0], Button::new(format!("{icon} {label}")).truncate().selected(on))
            .on_hover_text(tip)
            .clicked()
    };
    ui.row(|ui| {
        if switch(
            ui,
            audience.frozen.is_some(),
            icon::SNOWFLAKE,
            "Freeze",
            "They keep seeing the mine as it is now (F3)",
        ) {
            audience.toggle_freeze();
        }
        audience.blacked_out ^= switch(ui, audience.blacked_out, icon::EYE_SLASH, "Black out", "They see nothing (F4)");
    });
    if audience.has_a_window {
        ui.row(|ui| {
            if switch(ui, audience.pushed.is_none(), icon::LINK, "Follow me", "They look where you look") {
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
pub fn offer_dialogs(ui: &mut Ui, panel: &mut PanelContext) -> bool {
    let was_open = panel.state.dialog.is_some();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let mut offer = |icon: &str, label: &str| ui.button(format!("{icon} {label}")).clicked();
        if panel.campaign().is_none() && offer(icon::CHART_BAR, "Forecast") {
            panel.state.open(ForecastDialog::default());
        }
        if offer(icon::PRINTER, "Handouts") {
            panel.state.open(HandoutsDialog::default());
        }
        if panel.view.secrets.is_some() && offer(icon::SCALES, "House rules") {
            panel.state.open(RulesEditor::of(&panel.view.known.rules));
        }
    });
    panel.state.dialog.is_some() && !was_open
}

struct WeeksAway(u32);

impl Default for WeeksAway {
    fn default() -> Self {
        Self(6)
    }
}
