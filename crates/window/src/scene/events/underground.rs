//! What moves along the passages: the glow of lamps, dust in their light, grit from a bare roof, and a flood's front.

use crate::scene::diorama::Diorama;
use crate::scene::mesh::canvas::Canvas;
use crate::scene::mesh::mesher::Light;
use crate::scene::mesh::palette::{LAMPLIGHT, RUBBLE, hex};
use crate::scene::mesh::visual_rng::{VisualRng, ramp};
use crate::scene::models::rubble::span_of;
use crate::scene::models::tunnel::{LAMP_SPACING_FT, lamp_height};
use crate::scene::rig::Rig;
use bevy::prelude::*;
use shiftboss_game::views::{BayId, PassageView};

const LAMPS_SEEN_FT: f32 = 420.0;
/// Grit falls in only this many bare bays, those nearest to the camera's focus.
const MOST_TRICKLES: usize = 12;

/// `is_fine` adds dust, and the posts' shadows.
pub fn draw_the_passages(canvas: &mut Canvas, diorama: &Diorama, rig: &Rig, is_fine: bool) {
    if canvas.pose.distance > LAMPS_SEEN_FT + 100.0 {
        return;
    }
    let (layout, mut bare) = (&diorama.layout, Vec::new());
    for passage in diorama.mine().own_passages() {
        let mut along = LAMP_SPACING_FT / 2.0;
        while along - 5.0 < layout.shown(passage.id) {
            let floor = layout.frame(passage.id, along).floor;
            let is_on_show = rig.slice.holds(floor.y) && !layout.is_upright(passage.id, along);
            if is_on_show && rig.has_in_sight(floor + Vec3::Y * 5.0, LAMPS_SEEN_FT) {
                draw_a_lamp(canvas, diorama, (passage, along), is_fine);
                for (bay, has_a_set) in bays_beside(passage, along) {
                    let frame = layout.frame(passage.id, bay.middle().at.get() as f32);
                    let (half_width, height) = (layout.size(passage.id) * vec2(0.45, 1.0)).into();
                    bare.extend((!has_a_set).then_some((bay, frame.at(0.0, height))));
                    let posts = [-half_width, half_width].map(|side| frame.at(side, 0.0).extend(height));
                    canvas.blockers.extend(posts.into_iter().filter(|_| has_a_set && is_fine));
                }
            }
            // Skips lamps that cannot be in range, even if the passage ran straight at the camera.
            along += LAMP_SPACING_FT
                * ((canvas.pose.eye().distance(floor) - LAMPS_SEEN_FT) / LAMP_SPACING_FT).floor().max(1.0);
        }
    }
    if diorama.view().has_cave_ins() {
        bare.sort_by_key(|(_, roof)| roof.distance(rig.middle_of_interest()) as u32);
        bare.into_iter().take(MOST_TRICKLES).for_each(|(bay, _)| draw_a_trickle(canvas, diorama, bay));
    }
}

/// The first bay of the rows before and after a lamp, each with whether it has a set.
fn bays_beside(passage: &PassageView, lamp_at: f32) -> impl Iterator<Item = (BayId, bool)> {
    let rows = [-5.0, 5.0].map(|offset| ((lamp_at + offset) / 10.0) as usize);
    let bays = rows.into_iter().map(|row| BayId { passage: passage.id, row, column: 0 });
    bays.filter_map(|bay| Some((bay, passage.sets.get(passage.place_of(bay))?.is_some())))
}

fn draw_a_lamp(canvas: &mut Canvas, diorama: &Diorama, (passage, along): (&PassageView, f32), is_fine: bool) {
    let layout = &diorama.layout;
    let lamp = layout.frame(passage.id, along).at(0.0, lamp_height(layout.size(passage.id).y));
    let is_out = along >= layout.shown(passage.id)
        || passage.water_level_ft.is_some_and(|level| level as f32 > lamp.y)
        || diorama.mine().heaps.iter().any(|heap| heap.passage == passage.id && span_of(heap).contains(&along))
        || lamp.y > layout.surface(lamp) - 1.8;
    if is_out {
        return;
    }
    let flicker = (canvas.seconds * 7.0 + along).sin();
    canvas.glow(lamp, 4.2, LAMPLIGHT * (0.42 + 0.04 * flicker));
    canvas.lamps.push((lamp + Vec3::X * 0.08 * flicker).extend(1.0));
    let away = canvas.pose.eye().distance(lamp);
    for nth in (0..24).filter(|_| is_fine && away < 130.0) {
        let mut rng = VisualRng::of([112, along as i64, nth]);
        let drift = (rng.offset() * 9.0 + canvas.seconds * 0.25).map(f32::sin);
        let mote = lamp + (rng.offset() + drift * 0.25) * vec3(3.2, 2.4, 3.2) - Vec3::Y * 2.6;
        let size = 0.0011 * canvas.pose.eye().distance(mote) + 0.012;
        canvas.haze.haze(mote, 2.0 * size, LAMPLIGHT * 0.75 * rng.unit(), 0.0, canvas.pose.rotation());
    }
}

/// Grit runs from a roof that has no timber.
fn draw_a_trickle(canvas: &mut Canvas, diorama: &Diorama, bay: BayId) {
    let (layout, mut rng) = (&diorama.layout, VisualRng::of([113, bay.passage.0.into(), bay.row as i64]));
    let (along, size) = (bay.middle().at.get() as f32 + 3.0 * rng.signed(), layout.size(bay.passage));
    if along > layout.shown(bay.passage) {
        return;
    }
    let (frame, aside) = (layout.frame(bay.passage, along), 0.3 * size.x * rng.signed());
    canvas.solid.light = Light::lamp(Vec3::Y - canvas.pose.back(), 1.0);
    for _ in 0..5 {
        let age = (canvas.seconds * 0.8 + rng.unit()).fract();
        let at = frame.point(aside + 0.4 * rng.signed(), size.y * (1.0 - age * age), 0.5 * rng.signed());
        canvas.solid.shard(at, at + Vec3::Y * 0.7, rng.between(0.4, 0.8), RUBBLE * 0.5);
    }
    // From close by it would hide all else.
    let thickness = 0.2 + 0.6 * ramp(10.0, 90.0, canvas.pose.eye().distance(frame.floor));
    for puff in 0..4 {
        let age = (canvas.seconds * 0.4 + rng.unit() * 0.2 + puff as f32 / 4.0).fract();
        let opacity = thickness * (age * std::f32::consts::PI).sin();
        let at = frame.at(aside, size.y * (0.92 - 0.85 * age));
        canvas.haze.haze(at, 0.8 + 1.7 * age, hex(0xe8dcc8) * opacity, opacity, canvas.pose.rotation());
    }
}

/// The foam at a flood's front, on the way out of the mine.
pub fn draw_the_surge(canvas: &mut Canvas, diorama: &Diorama) -> Option<()> {
    let surge = diorama.surge.as_ref()?;
    let route = diorama.way_out(surge.from).filter(|route| route.length() > surge.reach_ft())?;
    for nth in 0..26 {
        let mut rng = VisualRng::of([114, nth]);
        let (behind_ft, tossed) = (rng.between(0.0, 12.0), (canvas.seconds * 2.2 + rng.unit()).fract());
        let footing = route.at(surge.reach_ft() - behind_ft, &diorama.layout);
        let level = diorama.mine().passage(footing.spot?.passage).water_level_ft? as f32;
        let at = footing.place.at(4.5 * rng.signed(), 0.4 * behind_ft + 5.0 * tossed * (1.0 - tossed));
        if footing.place.floor.y < level {
            canvas.solid.glowing(0.4, |mesher| mesher.lump(at, Vec3::splat(rng.between(0.5, 1.2)), hex(0xdff2ff), rng));
        }
    }
    Some(())
}
