//! The mine being played: keeps the scene in step with the game, and lays out the panels.

use super::leaving::Departure;
use super::opening::Doorway;
use super::{Screen, Theatre};
use crate::gui::audience::{Audience, Choosing};
use crate::gui::panels::{self, Desk, Papers};
use crate::gui::preferences::Preferences;
use crate::gui::quality::Quality;
use crate::gui::scene::rig::{Aim, Rig};
use crate::gui::scene::{self, Collapse, Diorama, Drawing};
use crate::gui::session::{Moment, Session};
use bevy::prelude::*;
use bevy::window::WindowFocused;
use bevy_egui::{EguiPrimaryContextPass, PrimaryEguiContext};
use std::sync::Arc;

pub fn plugin(app: &mut App) {
    let playing = || in_state(Screen::Play).and_then(resource_exists::<Session>);
    app.add_systems(OnEnter(Screen::Play), raise_the_curtain)
        .add_systems(
            Update,
            (pass_the_time.before(Choosing), follow_the_game.after(Choosing).before(Drawing), save_when_left_behind)
                .run_if(playing()),
        )
        .add_systems(EguiPrimaryContextPass, lay_out_the_panels.run_if(playing()));
}

fn raise_the_curtain(mut theatre: Theatre, session: Res<Session>, mut audience: ResMut<Audience>) {
    audience.forget_the_game();
    theatre.commands.insert_resource(Papers::for_a(&session));
    theatre.show(session.view.known.clone(), Rig::on_stage(panels::usual_stage()));
}

/// Whether something is being asked that takes the place of the panels.
fn is_interrupted(session: &Session, door: &Doorway, departure: &Departure) -> bool {
    session.takeover.is_some() || door.is_busy() || departure.is_held_up()
}

fn pass_the_time(
    time: Res<Time>,
    mut session: ResMut<Session>,
    (papers, door, departure): (Res<Papers>, Res<Doorway>, Res<Departure>),
) {
    let is_held = papers.hold_the_clock() || is_interrupted(&session, &door, &departure);
    session.pass(time.delta_secs(), is_held);
}

/// So that a second window continues the game from where it stands.
fn save_when_left_behind(mut changes: MessageReader<WindowFocused>, mut session: ResMut<Session>) {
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
    if !Arc::ptr_eq(diorama.view(), &session.view.known) {
        diorama.show(session.view.known.clone());
    }
    diorama.pace = if session.is_running() { session.speed.shifts_per_second() } else { 4.0 };
    // What has befallen the mine meanwhile is seen when the party is back.
    if diorama.below().is_some() {
        return;
    }
    let moment = session.moments.first().copied();
    if let Some(id) = session.to_be_seen.take_if(|_| moment.is_none())
        && let Some(incident) = diorama.mine().affairs.perils.incidents.iter().find(|incident| incident.id == id)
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
    mut theatre: Theatre,
    (mut session, mut papers): (ResMut<Session>, ResMut<Papers>),
    (quality, mut preferences): (Res<Quality>, ResMut<Preferences>),
    (mut audience, mut door): (ResMut<Audience>, ResMut<Doorway>),
    camera: Single<(&Diorama, &mut Rig), With<PrimaryEguiContext>>,
    mut departure: ResMut<Departure>,
) {
    if is_interrupted(&session, &door, &departure) {
        return;
    }
    let (diorama, mut rig) = camera.into_inner();
    let view = session.view.clone();
    let mut desk = Desk {
        view: &view,
        session: &mut session,
        papers: &mut papers,
        quality: &quality,
        preferences: &mut preferences,
        audience: &mut audience,
        diorama,
        rig: &mut rig,
        leave: None,
        wants_a_file: false,
    };
    panels::show(&mut theatre.ui(), &mut desk);
    if desk.wants_a_file {
        door.ask_for_a_file();
    }
    desk.leave.into_iter().for_each(|leave| departure.ask(leave));
}
