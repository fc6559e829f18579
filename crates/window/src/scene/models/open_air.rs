//! What a walker sees out of the mine's mouths: the country all round, under the whole sky.

use crate::scene::mesh::course::Layout;
use crate::scene::mesh::mesher::Mesher;
use crate::scene::mesh::outdoors::Outdoors;
use crate::scene::mesh::palette::TRODDEN;
use crate::scene::mesh::visual_rng::{VisualRng, ramp, swell};
use crate::scene::models::camp::CAMP_RADIUS_FT;
use crate::scene::models::sky::HAZE;
use crate::scene::models::trees::draw_growth;
use bevy::prelude::*;
use std::f32::consts::TAU;

const AROUND: i64 = 32;
const RINGS: i64 = 22;
const SKY_FT: f32 = 900.0;

/// `is_dug` says whether a point is in the workings. The ground is left open there.
pub fn draw_open_air(
    mesher: &mut Mesher,
    mouth: Vec3,
    layout: &Layout,
    outdoors: Outdoors,
    is_dug: impl Fn(Vec3) -> bool,
) {
    let outward = |nth: i64| Quat::from_rotation_y(TAU * nth as f32 / AROUND as f32) * Vec3::X;
    let ground = |ring: i64, nth: i64| {
        let radius = 2.0 * 1.3_f32.powi(ring as i32);
        let at = mouth + outward(nth % AROUND) * radius;
        let hills = (swell(at.xz(), 170.0, 7) + 0.6) * 70.0 * outdoors.ruggedness() * ramp(90.0, 600.0, radius);
        at.with_y(layout.surface(at).min(0.0) + hills)
    };
    for (ring, nth) in (0..RINGS).flat_map(|ring| (0..AROUND).map(move |nth| (ring, nth))) {
        let corners = [ground(ring, nth), ground(ring + 1, nth), ground(ring + 1, nth + 1), ground(ring, nth + 1)];
        let (middle, mut rng) = (corners.iter().sum::<Vec3>() / 4.0, VisualRng::of([130, ring, nth]));
        if is_dug(middle - Vec3::Y * 0.3) {
            continue;
        }
        let turf = outdoors.ground(ramp(-0.4, 0.7, swell(middle.xz(), 34.0, 1)));
        let color = turf.lerp(TRODDEN, ramp(33.0, 16.0, middle.xz().length())) * rng.between(0.72, 0.86);
        mesher.quad(corners, color.lerp(HAZE * 0.6, ramp(80.0, 700.0, middle.distance(mouth))));
        if middle.length() > CAMP_RADIUS_FT && (11..17).contains(&ring) {
            draw_growth(mesher, corners[0], 1.0, (outdoors, 0.35), rng);
        }
    }
    let bands: Vec<_> = [-0.3_f32, 0.1, 0.3, 0.7, 1.571].into_iter().zip(outdoors.sky()).collect();
    for (pair, nth) in bands.windows(2).flat_map(|pair| (0..AROUND).map(move |nth| (pair, nth))) {
        let corner = |climb: f32, nth| mouth + (outward(nth) * climb.cos() + Vec3::Y * climb.sin()) * SKY_FT;
        let [(low, below), (high, above)] = [pair[0], pair[1]];
        let corners = [corner(low, nth + 1), corner(low, nth), corner(high, nth), corner(high, nth + 1)];
        mesher.painted_quad(corners, [below, below, above, above]);
    }
}
