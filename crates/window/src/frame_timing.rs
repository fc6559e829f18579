//! Times the window's frames, for the benchmark.

use crate::app;
use crate::audience::Audience;
use crate::panels::context::state::{PanelState, Tab};
use crate::panels::pen::Pen;
use crate::scene::diorama::Diorama;
use crate::scene::mesh::mesher::{Light, Mesher};
use crate::scene::rig::{Aim, Rig};
use crate::scene::walk::Walker;
use crate::session::Session;
use crate::settings::preferences::Preferences;
use bevy::prelude::*;
use bevy::winit::WinitSettings;
use bevy_egui::egui::{Event, PointerButton, pos2};
use bevy_egui::{EguiInput, PrimaryEguiContext};
use shiftboss_files::Fault;
use shiftboss_files::settings::Level;
use shiftboss_game::Game;
use shiftboss_game::views::{FaceId, PassageId};
use std::sync::{Arc, Mutex};

const WARM_UP_SECONDS: f32 = 5.0;
const FRAMES_TIMED: usize = 150;

/// How a game is shown while it is timed.
#[derive(Clone, Copy, PartialEq)]
pub enum Showing {
    AtTheFace,
    Whole,
    /// On foot, on the tour.
    Walking,
    /// As `Whole`, but paused.
    Still,
    /// As `Still`, with a plan being dragged round and round.
    Dragging,
    /// As `AtTheFace`, with the players' window open too.
    Twice,
    /// In a window small enough for the cap of 30 frames a second to matter, with the cap or without.
    Small {
        is_capped: bool,
    },
    /// Paced as for a player, and never closed, so that another process can measure it.
    LeftOpen {
        is_running: bool,
    },
}

/// The mean milliseconds of a frame: of a game that is running, or else of one cube with no panels.
pub fn mean_frame_ms(game: Option<Game>, showing: Showing) -> Result<f64, Fault> {
    let window =
        crate::os_window::fixed_window(if matches!(showing, Showing::Small { .. }) { [320, 180] } else { [1280, 720] });
    let window = Window { resize_constraints: default(), ..window };
    let mut app = if game.is_some() { app::game_window(window)? } else { app::bare_window(window)? };
    match game {
        Some(game) => {
            let mut session = Session::of(game, None);
            session.show_secrets(false);
            match showing {
                Showing::Still | Showing::LeftOpen { is_running: false } => {}
                Showing::Dragging => _ = app.add_systems(Update, drag_a_plan.run_if(resource_exists::<PanelState>)),
                Showing::Walking => _ = app.add_systems(Update, (keep_the_clock_running, keep_touring)),
                _ => _ = app.add_systems(Update, keep_the_clock_running),
            }
            let is_whole = matches!(showing, Showing::Whole | Showing::Still | Showing::Dragging);
            let settings = &mut app.world_mut().resource_mut::<Preferences>().settings;
            (settings.quality, settings.saves_power) =
                (Some(Level::Plain), showing == Showing::Small { is_capped: true });
            let hold_the_scene = move |mut rig: Single<&mut Rig, With<PrimaryEguiContext>>,
                                       mut audience: ResMut<Audience>| {
                rig.aim = if is_whole { Aim::WholeMine } else { Aim::Auto };
                audience.has_a_window = showing == Showing::Twice;
            };
            app.insert_resource(session).add_systems(Update, hold_the_scene);
            if matches!(showing, Showing::LeftOpen { .. } | Showing::Small { is_capped: true }) {
                app.add_plugins(super::pacing::plugin);
            }
        }
        None => _ = app.init_resource::<crate::scene::mesh::paint::Paints>().add_systems(Startup, show_one_cube),
    }
    let frames = Arc::new(Mutex::new(Vec::new()));
    let timed = frames.clone();
    let time_the_frame = move |time: Res<Time<Real>>, mut exit: MessageWriter<AppExit>| {
        let mut frames = timed.lock().expect("nothing panics while holding it");
        frames.extend((time.elapsed_secs() > WARM_UP_SECONDS).then_some(time.delta_secs_f64()));
        let is_done = frames.len() == FRAMES_TIMED && !matches!(showing, Showing::LeftOpen { .. });
        exit.write_batch(is_done.then_some(AppExit::Success));
    };
    app.insert_resource(WinitSettings::continuous()).add_systems(Last, time_the_frame);
    app::run(app)?;
    let frames = frames.lock().expect("nothing panics while holding it");
    Ok(1000.0 * frames.iter().sum::<f64>() / frames.len() as f64)
}

/// Restarts the clock after a hazard stops it, so that the benchmark never times an idle game.
fn keep_the_clock_running(mut session: ResMut<Session>) {
    session.replay = None;
    if !session.is_running() && session.game().below().is_none() {
        session.run(true);
    }
}

/// Begins the tour at the foot of the shaft, so that the frames that are timed are all underground.
fn keep_touring(camera: Single<(&Diorama, &mut Rig), With<PrimaryEguiContext>>) {
    let (diorama, mut rig) = camera.into_inner();
    if rig.walker.as_ref().is_none_or(|walker| walker.tour.is_none()) {
        let mut walker = Walker::on_the_tour(diorama).expect("the mine is open");
        while walker.spot.passage == PassageId::FIRST && walker.tour.is_some() {
            walker.pass(0.25, diorama);
        }
        rig.walk(Some(walker));
    }
}

/// Takes hold of the first drift once the camera has come to rest, and moves the pointer in every frame after.
fn drag_a_plan(
    time: Res<Time<Real>>,
    mut state: ResMut<PanelState>,
    window: Single<&Window>,
    camera: Single<(&mut EguiInput, &Diorama, &Rig), With<PrimaryEguiContext>>,
    mut held_at: Local<Option<Vec2>>,
) {
    let ((mut input, diorama, rig), seconds) = (camera.into_inner(), time.elapsed_secs());
    state.tab = Some(Tab::Dig);
    if let Some(start) = *held_at {
        let at = start + Vec2::new(120.0, 60.0) + 50.0 * Vec2::from_angle(seconds);
        input.events.push(Event::PointerMoved(pos2(at.x, at.y)));
        assert!(
            seconds < WARM_UP_SECONDS + 2.0 || state.forms.get::<Pen>().has_a_line(),
            "the pen has missed the drift"
        );
    } else if seconds > WARM_UP_SECONDS - 1.0 {
        let drift = diorama.mine().drift(FaceId::ONE).id;
        let at = rig.project(diorama.layout.middle(drift, 100.0)).expect("the whole mine is in sight") * window.size();
        let (pos, button) = (pos2(at.x, at.y), PointerButton::Primary);
        input.events.extend([
            Event::PointerMoved(pos),
            Event::PointerButton { pos, button, pressed: true, modifiers: default() },
        ]);
        *held_at = Some(at);
    }
}

fn show_one_cube(mut commands: Commands, mut spawner: crate::scene::mesh::paint::MeshSpawner) {
    let camera = commands
        .spawn((crate::scene::camera(), Transform::from_xyz(6.0, 5.0, 9.0).looking_at(Vec3::ZERO, Vec3::Y)))
        .id();
    let mut mesher = Mesher::lit(Light::lamp(Vec3::ONE, 1.0));
    mesher.beam(Vec3::NEG_Y / 2.0, Vec3::Y / 2.0, Vec3::X, 1.0, Vec3::ONE);
    spawner.show(None, mesher, crate::scene::mesh::paint::Finish::Solid, (camera, &default()));
}
