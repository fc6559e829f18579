//! Tells a player that another window has opened his game, and asks which of the two goes on here.

use super::leaving::Departure;
use super::{Lobby, Screen, Theatre};
use crate::files::Fault;
use crate::gui::IN_A_BROWSER;
use crate::gui::panels::Leave;
use crate::gui::session::Session;
use crate::gui::theme;
use crate::gui::widgets::{Widgets, dialog};
use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use bevy_egui::EguiPrimaryContextPass;
use std::time::Duration;

pub fn plugin(app: &mut App) {
    let playing = || in_state(Screen::Play).and_then(resource_exists::<Session>).and_then(resource_exists::<Lobby>);
    let look = |mut session: ResMut<Session>| session.look_for_a_takeover();
    app.add_systems(Update, look.run_if(playing().and_then(on_real_timer(Duration::from_millis(500)))))
        .add_systems(EguiPrimaryContextPass, ask_which_goes_on.run_if(playing()));
}

fn ask_which_goes_on(
    mut theatre: Theatre,
    (mut session, lobby): (ResMut<Session>, Res<Lobby>),
    mut departure: ResMut<Departure>,
    mut fault: Local<Option<Fault>>,
) {
    let Some(takeover) = session.takeover.clone().filter(|_| !departure.is_held_up()) else { return *fault = None };
    dialog(&theatre.ui(), "takeover", theme::parchment(), 600.0, |ui| {
        let other = if IN_A_BROWSER { "tab" } else { "window" };
        ui.title(format!("This game is open in another {other}"), 24.0);
        ui.label(format!("Only one {other} can save a game, and that one now does."));
        if takeover.is_kept_apart {
            ui.label("What you had played here since the last save is kept as a separate game, under Saved games.");
        }
        fault.iter().for_each(|fault| ui.warning(fault));
        ui.horizontal(|ui| {
            if ui.primary("Bring its latest save here").clicked() {
                match session.autosave().and_then(|()| Session::resume(takeover.slot, &lobby.overrides)) {
                    Ok(latest) => theatre.begin(latest),
                    Err(why) => *fault = Some(why),
                }
            }
            if ui.button("Go on as a separate game").clicked() {
                session.go_on_apart();
            }
            if ui.button("Title screen").clicked() {
                departure.ask(Leave::ToTitle);
            }
        });
    });
}
