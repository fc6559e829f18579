//! Keeps the booth's scene in step with its game, and moves the camera from shot to shot.

use crate::scene;
use crate::scene::diorama::Diorama;
use crate::scene::live::Live;
use crate::scene::people::crowd::Crowd;
use crate::scene::rig::{Aim, Outlook, Rig};
use crate::scene::walk::Walker;
use crate::screens::booth::{Booth, BoothPhase};
use bevy::prelude::*;
use bevy_egui::PrimaryEguiContext;
use shiftboss_game::views::Work;
use std::sync::Arc;

/// The whole mine is shown for this long before the tour goes in.
const SECONDS_BEFORE_THE_TOUR: f32 = 5.0;
/// The tour stays among the miners for this long.
const SECONDS_AT_THE_FACE: f32 = 5.0;

/// The walk from the mouth to the face, with which each of the booth's own games opens.
#[derive(Clone, Copy, PartialEq)]
pub enum Tour {
    ToCome,
    /// With the seconds that it has stood at its end.
    UnderWay(f32),
    Over,
}

fn lead_the_tour(booth: &mut Booth, (diorama, rig): (&Diorama, &mut Rig), seconds: f32) {
    booth.tour = match booth.tour {
        Tour::ToCome if booth.shown_seconds < SECONDS_BEFORE_THE_TOUR => Tour::ToCome,
        Tour::ToCome => {
            rig.walk(Walker::on_the_tour(diorama));
            Tour::UnderWay(0.0)
        }
        Tour::UnderWay(stood) if let Some(walker) = rig.walker.as_ref().filter(|_| stood < SECONDS_AT_THE_FACE) => {
            Tour::UnderWay(stood + seconds * f32::from(walker.tour.is_none()))
        }
        Tour::UnderWay(_) | Tour::Over => {
            rig.walk(None);
            Tour::Over
        }
    };
}

pub fn follow(
    mut commands: Commands,
    time: Res<Time>,
    mut booth: ResMut<Booth>,
    camera: Single<(Entity, Option<(&mut Diorama, &mut Rig, &mut Live)>), With<PrimaryEguiContext>>,
) {
    let (is_new, (entity, scene)) = (std::mem::take(&mut booth.is_new), camera.into_inner());
    let view = booth.visit.view().clone();
    let stage = scene.as_ref().map_or(Rig::default().stage, |(_, rig, _)| rig.stage);
    let Some((mut diorama, mut rig, mut live)) = scene.filter(|_| !is_new) else {
        return scene::mount(commands.entity(entity), Diorama::of(view), Rig::on_stage(stage));
    };
    lead_the_tour(&mut booth, (&diorama, &mut rig), time.delta_secs());
    (diorama.pace, diorama.hours.plays_itself) = (booth.visit.shifts_a_second(), true);
    let fall = (!Arc::ptr_eq(diorama.view(), &view)).then(|| diorama.show_with_its_fall(view)).flatten();
    let is_watched = booth.tour == Tour::Over && !booth.visit.is_asking() && booth.visit.verdict().is_none();
    let aim = match (fall, booth.visit.work()) {
        _ if matches!(booth.phase, BoothPhase::Signing(..) | BoothPhase::Scores(..)) || !is_watched => Aim::Auto,
        (Some(fall), _) => Aim::at(fall.heap),
        // It stays with a fall until that has been cleared.
        _ if rig.aim.is_a_detour() && !diorama.mine().heaps.is_empty() => rig.aim,
        (_, Some(Work::Face(face))) => Aim::Face(face),
        _ => Aim::Auto,
    };
    if aim != rig.aim {
        rig.look(Outlook::Cutaway);
        rig.aim_at(aim);
        // The weeks go by faster than anyone can walk, so the gang is put at the face that is being looked at.
        if matches!(aim, Aim::Face(_)) {
            live.crowd = Crowd::default();
        }
        // What is about to be dragged to must not still be moving.
        rig.cut_to_goal = booth.visit.is_asking();
    }
}
