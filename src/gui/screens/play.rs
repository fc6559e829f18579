//! The mine being played: keeps the scene in step with the game, and lays out the panels.

use super::{Screen, Theatre};
use crate::gui::panels::{self, Desk, Leave, Papers};
use crate::gui::quality::Quality;
use crate::gui::scene::rig::{Aim, Rig};
use crate::gui::scene::{self, Collapse, Diorama, Drawing};
use crate::gui::session::{Moment, Session};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use std::sync::Arc;

pub fn plugin(app: &mut App) {
    let playing = || in_state(Screen::Play);
    app.add_systems(OnEnter(Screen::Play), raise_the_curtain)
        .add_systems(OnExit(Screen::Play), |mut commands: Commands| commands.remove_resource::<Session>())
        .add_systems(Update, (pass_the_time, follow_the_game).chain().before(Drawing).run_if(playing()))
        .add_systems(EguiPrimaryContextPass, lay_out_the_panels.run_if(playing()))
        .add_systems(Last, save_on_the_way_out.run_if(on_message::<AppExit>));
}

fn raise_the_curtain(mut theatre: Theatre, session: Res<Session>) {
    theatre.commands.insert_resource(Papers::default());
    theatre.show(session.view.known.clone(), Rig::on_stage(panels::usual_stage()));
}

fn pass_the_time(time: Res<Time>, mut session: ResMut<Session>, papers: Res<Papers>) {
    session.pass(time.delta_secs(), papers.menu_is_open);
}

/// The fall that the camera has gone to, and what it was watching before.
type Detour = Option<(Moment, Aim)>;

fn follow_the_game(
    mut commands: Commands,
    mut session: ResMut<Session>,
    camera: Single<(Entity, &mut Diorama, &mut Rig)>,
    mut detour: Local<Detour>,
    mut was_running: Local<bool>,
) {
    let (entity, mut diorama, mut rig) = camera.into_inner();
    if diorama.mine().claim.id != session.view.known.focus {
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
    (mut session, mut papers, mut quality): (ResMut<Session>, ResMut<Papers>, ResMut<Quality>),
    camera: Single<(&Diorama, &mut Rig)>,
    mut exit: MessageWriter<AppExit>,
) {
    let (diorama, mut rig) = camera.into_inner();
    let view = session.view.clone();
    let mut desk = Desk {
        view: &view,
        session: &mut session,
        papers: &mut papers,
        quality: &mut quality,
        diorama,
        rig: &mut rig,
        leave: None,
    };
    panels::show(&mut theatre.ui(), &mut desk);
    let Some(leave) = desk.leave else { return };
    // If the game cannot be saved, the player is told, and leaves only by asking again.
    if !session.autosave() && !std::mem::replace(&mut papers.warned_unsaved, true) {
        papers.menu_is_open = false;
        return;
    }
    match leave {
        Leave::ToTitle => theatre.screen.set(Screen::Title),
        Leave::ToNewGame => theatre.screen.set(Screen::NewGame),
        Leave::Quit => _ = exit.write(AppExit::Success),
    }
}

fn save_on_the_way_out(session: Option<ResMut<Session>>) {
    if let Some(mut session) = session
        && !session.autosave()
    {
        session.remark.iter().for_each(|remark| eprintln!("{}", remark.text));
    }
}
