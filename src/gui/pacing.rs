//! How often the window is drawn: at the screen's rate, at 30 frames a second to save power, or hardly at all while nothing moves.

use super::audience::Audience;
use super::preferences::Preferences;
use super::scene::Diorama;
use super::screens::Screen;
use super::session::Session;
use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::EguiContext;
use std::time::Duration;

/// Long enough for the camera, a fall's dust and a remark to have settled.
const SECONDS_TO_DOZE: f32 = 10.0;
/// Outside a game the scene is there to be looked at.
const SECONDS_TO_DOZE_ON_SHOW: f32 = 60.0;
/// Often enough to show how a long forecast is getting on.
const DOZING_FRAME: Duration = Duration::from_secs(3);

#[derive(Resource, Default)]
pub struct Stillness {
    seconds: f32,
    pub is_dozing: bool,
}

impl Stillness {
    pub fn stir(&mut self) {
        self.seconds = 0.0;
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Last, (notice_stillness, set_the_pace).chain());
}

fn notice_stillness(
    (real, mut time): (Res<Time<Real>>, ResMut<Time<Virtual>>),
    mut events: MessageReader<WindowEvent>,
    (screen, audience): (Res<State<Screen>>, Res<Audience>),
    (session, dioramas): (Option<ResMut<Session>>, Query<&Diorama>),
    mut stillness: ResMut<Stillness>,
) {
    // The mouse's raw motion is heard wherever on the desktop it is.
    let is_touched = events.read().filter(|event| !matches!(event, WindowEvent::MouseMotion(_))).count() > 0;
    let is_watched = audience.has_a_window || audience.has_the_main_window;
    let is_moving = session.as_ref().is_some_and(|it| it.is_running() || it.is_walking() || it.remark.is_some())
        || dioramas.iter().any(|diorama| diorama.collapse.is_some());
    stillness.seconds += real.delta_secs().min(0.25);
    if is_touched || is_watched || is_moving {
        stillness.stir();
    }
    let dozes =
        stillness.seconds > if *screen.get() == Screen::Play { SECONDS_TO_DOZE } else { SECONDS_TO_DOZE_ON_SHOW };
    match (std::mem::replace(&mut stillness.is_dozing, dozes), dozes) {
        (false, true) => {
            // The picture holds still, and so does the autosave's timer.
            time.pause();
            session.into_iter().for_each(|mut session| session.autosave_or_warn());
        }
        (true, false) => time.unpause(),
        _ => {}
    }
}

fn set_the_pace(
    stillness: Res<Stillness>,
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
        _ if stillness.is_dozing => both(by_a_timer(DOZING_FRAME)),
        _ if preferences.settings.saves_power => both(by_a_timer(Duration::from_secs(1) / 30)),
        // With two windows neither waits for the screen.
        _ if audience.has_a_window => both(by_a_timer(Duration::from_secs(1) / 60)),
        _ => WinitSettings::game(),
    };
}
