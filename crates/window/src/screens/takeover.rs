//! Tells a player that another window has opened his game, and asks which of the two goes on here.

use crate::IN_A_BROWSER;
use crate::panels::context::Exit;
use crate::screen_state::Screen;
use crate::screens::context::{GameSources, ScreenContext};
use crate::screens::leaving::Departure;
use crate::session::Session;
use crate::ui::overlays::dialog;
use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use crate::ui::widgets::Widgets;
use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use bevy_egui::EguiPrimaryContextPass;
use shiftboss_files::Fault;
use std::time::Duration;

pub fn plugin(app: &mut App) {
    let playing =
        || in_state(Screen::Play).and_then(resource_exists::<Session>).and_then(resource_exists::<GameSources>);
    let look = |mut session: ResMut<Session>| session.look_for_a_takeover();
    app.add_systems(Update, look.run_if(playing().and_then(on_real_timer(Duration::from_millis(500)))))
        .add_systems(EguiPrimaryContextPass, show_takeover_dialog.run_if(playing()));
}

fn show_takeover_dialog(
    mut context: ScreenContext,
    (mut session, sources): (ResMut<Session>, Res<GameSources>),
    mut departure: ResMut<Departure>,
    mut fault: Local<Option<Fault>>,
) {
    let Some(takeover) = session.takeover.clone().filter(|_| !departure.is_held_up()) else { return *fault = None };
    dialog(&context.ui(), "takeover", theme::parchment(), 600.0, |ui| {
        let other = if IN_A_BROWSER { "tab" } else { "window" };
        ui.title(format!("This game is open in another {other}"), 24.0);
        ui.label(format!("Only one {other} can save a game, and that one now does."));
        if takeover.is_kept_apart {
            ui.label("What you had played here since the last save is kept as a separate game, under Saved games.");
        }
        fault.iter().for_each(|fault| ui.warning(fault));
        ui.row(|ui| {
            if ui.primary("Bring its latest save here").clicked() {
                match session.autosave().and_then(|()| Session::resume(takeover.slot, &sources.overrides)) {
                    Ok(latest) => context.begin(latest),
                    Err(why) => *fault = Some(why),
                }
            }
            if ui.button("Go on as a separate game").clicked() {
                session.continue_in_new_slot();
            }
            if ui.button("Title screen").clicked() {
                departure.ask(Exit::ToTitle);
            }
        });
    });
}
