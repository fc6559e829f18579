//! Draws the crew as it stands.

use crate::scene::diorama::Diorama;
use crate::scene::mesh::canvas::Canvas;
use crate::scene::mesh::mesher::Light;
use crate::scene::mesh::palette::{self, FLAME, LAMPLIGHT, RUBBLE};
use crate::scene::mesh::visual_rng::VisualRng;
use crate::scene::models::camp::Camp;
use crate::scene::models::figure::{Action, Figure};
use crate::scene::people::crowd::{Actor, Crowd};
use crate::scene::rig::Rig;
use bevy::prelude::*;
use shiftboss_game::views::{Duty, MineView, WorkerId, Worksite};

/// Further off than this, a figure is a pixel or two.
const FIGURES_SEEN_FT: f32 = 1500.0;
/// Further off than this, a figure's limbs are thinner than a pixel.
const LIMBS_SEEN_FT: f32 = 520.0;
/// The nearest to the camera's focus are drawn in full, and any more as if from afar.
const MOST_IN_FULL: usize = 48;

/// The colour of what he digs.
fn spoil_of(duty: Duty, mine: &MineView, rng: &mut VisualRng) -> Vec3 {
    let deposit = match duty {
        Duty::Work(Worksite::End(id)) => {
            let passage = mine.passages.get(id.index()).filter(|it| it.face.is_some() && !it.is_unfinished());
            passage.map(|_| mine.deposit_along(id))
        }
        duty => (duty == Duty::Work(Worksite::Stream)).then_some(&mine.claim.deposit),
    };
    deposit.map_or(RUBBLE * 0.6, |deposit| rng.pick(&palette::ore(deposit)))
}

/// Returns where each of the living was drawn, at chest height. There is no `camp` if that is not on show.
pub fn draw_the_crew(
    canvas: &mut Canvas,
    crowd: &Crowd,
    diorama: &Diorama,
    rig: &Rig,
    camp: Option<Camp>,
) -> Vec<(WorkerId, Vec3)> {
    let lamp = Light::lamp(Vec3::Y - canvas.pose.back() * 0.8 + canvas.pose.right() * 0.45, 1.0);
    let lamp = Light { fill: lamp.fill + vec3(0.05, 0.12, 0.22), ..lamp };
    let can_be_seen = |(_, actor, _): &(WorkerId, &Actor, bool)| {
        let floor = actor.stand.place.floor;
        let is_on_show = if actor.stand.spot.is_some() { rig.slice.holds(floor.y) } else { camp.is_some() };
        is_on_show && !actor.is_indoors && rig.has_in_sight(floor + Vec3::Y * 3.0, FIGURES_SEEN_FT)
    };
    let living = crowd.actors.iter().map(|(id, actor)| (*id, actor, true));
    let mut seen: Vec<_> =
        living.chain(crowd.dead.iter().map(|(id, actor, _)| (*id, actor, false))).filter(can_be_seen).collect();
    if seen.len() > MOST_IN_FULL {
        seen.sort_by_key(|(_, actor, _)| actor.stand.place.floor.distance(rig.middle_of_interest()) as u32);
    }
    let mut drawn = Vec::new();
    for (nth, (id, &Actor { build, stand, duty, .. }, is_alive)) in seen.into_iter().enumerate() {
        let (mut rng, chest) = (VisualRng::of([60, id.0.into()]), stand.place.at(0.0, build.height * 0.55));
        let action = if is_alive { stand.action } else { Action::Lie };
        let briskness = match action {
            Action::Run => 2.6,
            Action::Walk | Action::Climb => 1.8,
            _ => 1.0,
        };
        let beat = canvas.seconds * briskness * rng.between(0.72, 0.9) + rng.unit();
        let (ore, underground) = (spoil_of(duty, diorama.mine(), &mut rng), stand.spot.is_some());
        let figure = Figure { build, id: id.0.into(), place: stand.place, action, beat, ore, underground };
        let mesher = if action == Action::Struggle { &mut canvas.buried } else { &mut canvas.solid };
        mesher.light = camp.filter(|_| !underground).map_or(lamp, Camp::light_on_people);
        match canvas.pose.eye().distance(chest) {
            // A walker would see the inside of one who passes through him.
            ..3.6 => continue,
            ..60.0 => figure.draw_up_close(mesher),
            ..LIMBS_SEEN_FT if nth < MOST_IN_FULL => figure.draw(mesher),
            _ => figure.draw_from_afar(mesher),
        }
        if action == Action::Struggle {
            // Stones pin his legs and his back.
            for ahead in [-0.4, 1.3, 2.6] {
                let at = stand.place.point(0.0, 0.5, ahead).move_towards(canvas.pose.eye(), 1.0);
                canvas.buried.lump(at, Vec3::splat(rng.between(0.7, 1.1)), RUBBLE * 0.4, rng);
            }
        }
        if action == Action::Swing {
            draw_sparks(canvas, stand.place.point(0.0, build.height * 0.42, 3.6), -stand.place.ahead, beat, rng);
        }
        canvas.blockers.push(stand.place.floor.extend(if action.is_upright() { 0.85 * build.height } else { 1.2 }));
        drawn.extend(is_alive.then_some((id, chest)));
    }
    drawn
}

/// Chips that fly just after a pick lands.
fn draw_sparks(canvas: &mut Canvas, struck: Vec3, outward: Vec3, beat: f32, mut rng: VisualRng) {
    let age = beat.fract() / 0.35;
    if age < 1.0 {
        for _ in 0..4 {
            let at = struck + (outward * 1.6 + rng.offset() * 2.2 + Vec3::Y * (2.0 - 3.0 * age)) * age;
            canvas.solid.glowing(0.0, |mesher| mesher.shard(at, at + Vec3::Y * 0.4, 0.3 * (1.0 - age), FLAME));
        }
        canvas.glow(struck, 2.0, LAMPLIGHT * 0.5 * (1.0 - age));
    }
}
