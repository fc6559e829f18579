//! The mine being played: keeps the scene in step with the game, and lays out the panels.

use crate::audience::{Audience, Choosing};
use crate::panels::context::PanelContext;
use crate::panels::context::state::PanelState;
use crate::scene::Drawing;
use crate::scene::diorama::Diorama;
use crate::scene::diorama::collapse::Collapse;
use crate::scene::rig::{Aim, Outlook, Rig};
use crate::screen_state::Screen;
use crate::screens::context::ScreenContext;
use crate::screens::context::file_opener::FileOpener;
use crate::screens::leaving::Departure;
use crate::session::{Moment, Session};
use crate::settings::preferences::Preferences;
use crate::settings::quality::Quality;
use crate::{panels, scene};
use bevy::prelude::*;
use bevy::window::WindowFocused;
use bevy_egui::{EguiPrimaryContextPass, PrimaryEguiContext};
use std::sync::Arc;

pub fn plugin(app: &mut App) {
    let playing = || in_state(Screen::Play).and_then(resource_exists::<Session>);
    app.add_systems(OnEnter(Screen::Play), set_up_the_scene)
        .add_systems(
            Update,
            (
                advance_session.before(Choosing),
                (follow_the_game, panels::on_foot::gamepad::steer.run_if(is_free_to_walk))
                    .chain()
                    .after(Choosing)
                    .before(Drawing),
                save_on_focus_loss,
            )
                .run_if(playing()),
        )
        .add_systems(
            EguiPrimaryContextPass,
            lay_out_the_panels.run_if(playing().and_then(not(resource_exists::<Bare>))),
        );
}

/// While there is one, the scene is shown with no panels and no words.
#[derive(Resource)]
pub struct Bare;

fn set_up_the_scene(mut context: ScreenContext, session: Res<Session>, mut audience: ResMut<Audience>) {
    audience.forget_the_game();
    context.commands.insert_resource(panels::first_state(&session));
    context.show(session.view.known.clone(), Rig::on_stage(panels::usual_stage()));
}

/// Whether something is being asked that takes the place of the panels.
fn is_interrupted(session: &Session, opener: &FileOpener, departure: &Departure) -> bool {
    session.takeover.is_some() || opener.is_busy() || departure.is_held_up()
}

fn is_free_to_walk(session: Option<Res<Session>>, state: Option<Res<PanelState>>) -> bool {
    session
        .zip(state)
        .is_some_and(|(session, state)| session.replay.is_none() && !session.map_is_open && !state.pauses_the_game())
}

fn advance_session(
    time: Res<Time>,
    mut session: ResMut<Session>,
    (state, opener, departure): (Res<PanelState>, Res<FileOpener>, Res<Departure>),
) {
    let is_held = state.pauses_the_game() || is_interrupted(&session, &opener, &departure);
    session.pass(time.delta_secs(), is_held);
}

/// Saves when the window loses focus, so that a second window can continue from the same point.
fn save_on_focus_loss(mut changes: MessageReader<WindowFocused>, mut session: ResMut<Session>) {
    if changes.read().filter(|change| !change.focused).count() > 0 {
        session.autosave_or_warn();
    }
}

/// The fall that the camera has gone to, and what it was watching before.
type Detour = Option<(Moment, Aim)>;

fn follow_the_game(
    mut commands: Commands,
    mut session: ResMut<Session>,
    audience: Res<Audience>,
    camera: Single<(Entity, &mut Diorama, &mut Rig), With<PrimaryEguiContext>>,
    mut detour: Local<Detour>,
    mut was_running: Local<bool>,
) {
    let (entity, mut diorama, mut rig) = camera.into_inner();
    let sees_the_same = audience.shown().is_some_and(|shown| Arc::ptr_eq(shown, &session.view.known));
    if audience.has_the_main_window && !sees_the_same {
        return audience.stage(commands.entity(entity), Some(&mut diorama), &mut rig);
    }
    if !diorama.is_of(session.view.known.mine()) {
        return scene::mount(
            commands.entity(entity),
            Diorama::of(session.view.known.clone()),
            Rig::on_stage(rig.stage),
        );
    }
    if !std::mem::replace(&mut *was_running, session.is_running()) && session.is_running() && rig.aim.is_a_detour() {
        rig.aim_at(Aim::Auto);
    }
    let shown = session.retrospect.as_ref().map_or(&session.view.known, |retrospect| retrospect.frame());
    match () {
        _ if Arc::ptr_eq(diorama.view(), shown) => {}
        _ if shown.mountain.is_some() && session.retrospect.is_none() => _ = diorama.show_with_its_fall(shown.clone()),
        _ => diorama.show(shown.clone()),
    }
    diorama.hours.plays_itself = false;
    diorama.pace = match () {
        _ if session.retrospect.is_some() => 20.0,
        _ if session.is_running() => session.speed.shifts_per_second(),
        _ => 4.0,
    };
    // While a party is below, events in the mine are not shown. They wait until it is back.
    if diorama.below().is_some() {
        return;
    }
    let was_fighting = std::mem::replace(&mut diorama.replay, session.replay.clone()).map(|replay| replay.nth);
    match &session.replay {
        Some(replay) if was_fighting == Some(replay.nth) => return,
        Some(replay) => {
            diorama.catch_up();
            rig.walk(None);
            rig.look(Outlook::Cutaway);
            return rig.aim_at(Aim::of_a_fight(&replay.fight));
        }
        None if was_fighting.is_some() && (session.is_running() || diorama.view().mountain.is_some()) => {
            rig.aim_at(Aim::Auto)
        }
        None => {}
    }
    let moment = session.moments.first().copied();
    if let Some(id) = session.to_be_seen.take_if(|_| moment.is_none())
        && diorama.view().mountain.is_none()
        && let Some(incident) = diorama.mine().affairs.incidents.iter().find(|incident| incident.id == id)
    {
        rig.aim_at(Aim::of(incident));
        diorama.catch_up();
    }
    if let Some((_, aim)) = detour.take_if(|(shown, _)| Some(*shown) != moment)
        && matches!(rig.aim, Aim::Place(..))
    {
        rig.aim_at(aim);
    }
    if let (Some(moment @ Moment::CaveIn(fall)), None) = (moment, *detour) {
        *detour = Some((moment, if rig.aim == Aim::Free || rig.aim.is_a_detour() { Aim::Auto } else { rig.aim }));
        diorama.catch_up();
        diorama.collapse = Some(Collapse { fall, seconds: 0.0 });
        rig.aim_at(Aim::at(fall.heap));
    }
}

fn lay_out_the_panels(
    mut context: ScreenContext,
    (mut session, mut state): (ResMut<Session>, ResMut<PanelState>),
    (quality, mut preferences): (Res<Quality>, ResMut<Preferences>),
    (mut audience, mut opener): (ResMut<Audience>, ResMut<FileOpener>),
    camera: Single<(&Diorama, &mut Rig), With<PrimaryEguiContext>>,
    mut departure: ResMut<Departure>,
) {
    if is_interrupted(&session, &opener, &departure) {
        return;
    }
    let (diorama, mut rig) = camera.into_inner();
    let view = session.view.clone();
    let mut panel = PanelContext {
        view: &view,
        session: &mut session,
        state: &mut state,
        quality: &quality,
        preferences: &mut preferences,
        audience: &mut audience,
        diorama,
        rig: &mut rig,
        leave: None,
        wants_a_file: false,
    };
    panels::show(&mut context.ui(), &mut panel);
    if panel.wants_a_file {
        opener.ask_for_a_file();
    }
    panel.leave.into_iter().for_each(|leave| departure.ask(leave));
}
