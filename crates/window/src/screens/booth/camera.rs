//! Keeps the booth's scene in step with its game, and moves the camera from shot to shot.

use crate::scene;
use crate::scene::diorama::Diorama;
use crate::scene::rig::{Aim, Outlook, Rig};
use crate::screens::booth::{Booth, BoothPhase, cards, scores};
use crate::settings::preferences::Preferences;
use bevy::prelude::*;
use bevy_egui::PrimaryEguiContext;
use shiftboss_game::views::{FaceId, Stage};
use std::sync::Arc;

const SECONDS_A_SHOT: f32 = 9.0;
/// The camera is left to find its angle before it starts to drift.
const SECONDS_TO_ARRIVE: f32 = 1.0;
/// The camera's slow orbit, as a drag in window heights per second.
const DRIFT: f32 = 0.014;

#[derive(Default)]
pub struct Shot {
    nth: usize,
    seconds: f32,
}

pub fn follow(
    mut commands: Commands,
    (time, preferences): (Res<Time>, Res<Preferences>),
    mut booth: ResMut<Booth>,
    camera: Single<(Entity, Option<(&mut Diorama, &mut Rig)>), With<PrimaryEguiContext>>,
    mut shot: Local<Shot>,
) {
    let (is_new, (entity, scene)) = (std::mem::take(&mut booth.is_new), camera.into_inner());
    let (visit, view) = (&booth.visit, &booth.visit.view);
    let stage = match booth.phase {
        BoothPhase::Scores(..) => scores::STAGE,
        BoothPhase::Playing if visit.decision().is_some() => cards::STAGE_OVER_A_DECISION,
        _ => cards::STAGE,
    };
    let Some((mut diorama, mut rig)) = scene.filter(|_| !is_new) else {
        *shot = Shot::default();
        return scene::mount(commands.entity(entity), Diorama::of(view.clone()), Rig::on_stage(stage));
    };
    if stage == scores::STAGE && rig.stage != stage {
        shot.seconds = SECONDS_A_SHOT;
    }
    (rig.stage, diorama.pace) = (stage, visit.shifts_a_second().max(2.0));
    let has_struck = diorama.mine().claim.stage == Stage::Sinking && view.mine().claim.stage == Stage::Working;
    let fall = (!Arc::ptr_eq(diorama.view(), view)).then(|| diorama.show_with_its_fall(view.clone())).flatten();
    let shots: &[Aim] = match booth.phase {
        _ if view.mine().claim.stage == Stage::Sinking => &[Aim::Auto],
        BoothPhase::Attract => &[Aim::Auto, Aim::Face(FaceId::ONE), Aim::CAMP, Aim::Face(FaceId::ONE)],
        BoothPhase::Playing => &[Aim::Auto, Aim::Face(FaceId::ONE)],
        BoothPhase::Scores(..) => &[Aim::WholeMine],
    };
    shot.seconds += time.delta_secs();
    let next = (shot.seconds > SECONDS_A_SHOT).then(|| shots[(shot.nth + 1) % shots.len()]);
    if let Some(aim) = fall.map(|fall| Aim::at(fall.heap)).or(has_struck.then_some(Aim::Face(FaceId::ONE))).or(next) {
        rig.look(Outlook::Cutaway);
        rig.aim_at(aim);
        *shot = Shot { nth: shot.nth + 1, seconds: 0.0 };
    } else if shot.seconds > SECONDS_TO_ARRIVE && !preferences.settings.reduced_motion {
        rig.orbit(Vec2::X * DRIFT * time.delta_secs());
    }
}
