//! How often the window is drawn: at the screen's rate, at 30 frames a second to save power, or hardly at all while nothing moves.

use crate::audience::Audience;
use crate::panels::context::state::PanelState;
use crate::scene::diorama::Diorama;
use crate::scene::live::Live;
use crate::scene::rig::Rig;
use crate::scene::walk::Walker;
use crate::screen_state::Screen;
use crate::session::Session;
use crate::settings::preferences::Preferences;
use crate::stillness::IdleTimer;
use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::EguiContext;
use std::time::Duration;

/// Idle time before the frame rate drops. Long enough for the camera, dust and remarks to settle.
const IDLE_AFTER_SECONDS: f32 = 10.0;
/// Longer outside a game, where the scene is on display.
const IDLE_AFTER_SECONDS_ON_DISPLAY: f32 = 60.0;
const IDLE_FRAME_INTERVAL: Duration = Duration::from_secs(3);

pub fn plugin(app: &mut App) {
    app.add_systems(Last, (track_idle_time, set_frame_rate).chain());
}

fn track_idle_time(
    (real, mut time): (Res<Time<Real>>, ResMut<Time<Virtual>>),
    (mut events, pads): (MessageReader<WindowEvent>, Query<&Gamepad>),
    (screen, audience, panels): (Res<State<Screen>>, Res<Audience>, Option<Res<PanelState>>),
    (session, dioramas): (Option<ResMut<Session>>, Query<(&Diorama, &Rig, &Live)>),
    (mut stillness, screen_reader): (ResMut<IdleTimer>, Res<bevy::a11y::AccessibilityRequested>),
) {
    // Ignores raw mouse motion, which is reported even when the pointer is outside the window.
    let is_touched = events.read().filter(|event| !matches!(event, WindowEvent::MouseMotion(_))).count() > 0
        || pads
            .iter()
            .any(|pad| pad.get_pressed().next().is_some() || (pad.left_stick() + pad.right_stick()).length() > 0.3);
    let is_watched = audience.has_a_window || audience.has_the_main_window;
    let is_moving = session
        .as_ref()
        .is_some_and(|it| it.is_running() || it.is_walking() || it.retrospect.is_some() || it.remarks.shown.is_some())
        || dioramas.iter().any(|(diorama, rig, live)| {
            diorama.is_eventful()
                || live.crowd.is_anyone_on_his_way()
                || rig.walker.as_ref().is_some_and(Walker::is_moving)
        });
    // A phone's keyboard and a screen reader work the game with no event of the window's.
    #[cfg(target_family = "wasm")]
    let is_touched = is_touched || shiftboss_files::page::is_typing();
    let is_touched = is_touched || screen_reader.get();
    stillness.seconds += real.delta_secs().min(0.25);
    let is_at_work = panels.is_some_and(|panels| panels.dialog.as_ref().is_some_and(|dialog| dialog.is_at_work()));
    if is_touched || is_watched || is_moving || is_at_work {
        stillness.reset_idle_time();
    }
    let dozes = stillness.seconds
        > if *screen.get() == Screen::Play { IDLE_AFTER_SECONDS } else { IDLE_AFTER_SECONDS_ON_DISPLAY };
    match (std::mem::replace(&mut stillness.is_dozing, dozes), dozes) {
        (false, true) => {
            // Pausing time stops both the animation and the autosave timer.
            time.pause();
            session.into_iter().for_each(|mut session| session.autosave_or_warn());
        }
        (true, false) => time.unpause(),
        _ => {}
    }
}

fn set_frame_rate(
    stillness: Res<IdleTimer>,
    (preferences, audience): (Res<Preferences>, Res<Audience>),
    (mut settings, mut redraws): (ResMut<WinitSettings>, ResMut<Messages<RequestRedraw>>),
    mut contexts: Query<&mut EguiContext>,
) {
    // egui asks for another frame after every frame, by this message and by its callback. Either would keep the window awake.
    redraws.clear();
    contexts.iter_mut().for_each(|mut context| context.get_mut().set_request_repaint_callback(|_| {}));
    let by_a_timer = |wait| UpdateMode::Reactive {
        wait,
        react_to_device_events: false,
        react_to_user_events: false,
        react_to_window_events: stillness.is_dozing,
    };
    let both = |mode| WinitSettings { focused_mode: mode, unfocused_mode: mode };
    *settings = match () {
        _ if stillness.is_dozing => both(by_a_timer(IDLE_FRAME_INTERVAL)),
        _ if preferences.settings.saves_power => both(by_a_timer(Duration::from_secs(1) / 30)),
        // With two windows vsync is off, so a timer paces both.
        _ if audience.has_a_window => both(by_a_timer(Duration::from_secs(1) / 60)),
        _ => WinitSettings::game(),
    };
}
