//! A placer's own scene: a stream with gravel bars, in a block of country or of cave.

use crate::scene::mesh::mesher::{Light, Mesher};
use crate::scene::mesh::outdoors::Outdoors;
use crate::scene::mesh::palette::{self, GALLERY, OLD_TIMBER, RUBBLE, SOIL, TIMBER, TRODDEN, hex};
use crate::scene::mesh::visual_rng::{VisualRng, ramp, swell};
use crate::scene::models::trees::draw_growth;
use bevy::prelude::*;
use shiftboss_game::views::Claim;

/// Half the block's length along the stream, and half its width.
pub const HALF_SIZE: Vec2 = vec2(102.0, 66.0);
pub const CAMP_SITE: Vec3 = vec3(8.0, BANK_FT, -19.0);
const BANK_FT: f32 = 2.2;
const CELL_FT: f32 = 3.0;
const FALLS_AT_FT: f32 = -46.0;

/// The middle of the water, this far east.
pub fn midstream(east: f32) -> Vec3 {
    let level = 5.0 * ramp(FALLS_AT_FT + 2.5, FALLS_AT_FT - 2.5, east);
    vec3(east, level, 6.5 * (east / 24.0).sin() + 2.0 * (east / 9.0 + 1.0).sin() + 3.0)
}

pub fn half_width(east: f32) -> f32 {
    7.5 + 1.6 * (east / 15.0).cos()
}

/// How far a point is from the water's edge: negative in the water.
fn inland(at: Vec2) -> f32 {
    (at.y - midstream(at.x).z).abs() - half_width(at.x)
}

pub fn bed_height(at: Vec2, seed: u64) -> f32 {
    let from_camp = ramp(40.0, 62.0, ((at - CAMP_SITE.xz() - vec2(-12.0, -10.0)) * vec2(1.0, 1.7)).length());
    let hills =
        (swell(at, 38.0, seed) + 0.9) * if at.y < 0.0 { 8.0 } else { 1.6 } * ramp(9.0, 42.0, inland(at)) * from_camp;
    midstream(at.x).y - 1.6 * ramp(0.5, -4.0, inland(at)) + BANK_FT * ramp(-1.5, 10.0, inland(at)) + hills
}

pub fn draw_stream(mesher: &mut Mesher, claim: &Claim, outdoors: Outdoors) {
    let (seed, deep) = (claim.scenery_seed, claim.site.deep);
    let cells = (HALF_SIZE / CELL_FT).as_ivec2();
    let corner = |x: i32, z: i32| {
        let inside = vec2(f32::from(x.abs() < cells.x), f32::from(z.abs() < cells.y));
        let at = (vec2(x as f32, z as f32) + VisualRng::of([30, x.into(), z.into()]).offset().xy() * 0.32 * inside)
            * CELL_FT;
        vec3(at.x, bed_height(at, seed), at.y)
    };
    let light = mesher.light;
    for (x, z) in (-cells.x..cells.x).flat_map(|x| (-cells.y..cells.y).map(move |z| (x, z))) {
        let (a, b, c, d) = (corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z), corner(x, z));
        let mut rng = VisualRng::of([seed as i64, 31, x.into(), z.into()]);
        // A cave is lit only around the camp.
        let reach = if deep { 0.08 + 0.92 * ramp(85.0, 15.0, a.xz().length()) } else { 1.0 };
        mesher.light = Light { fill: light.fill * reach, key: light.key * reach, ..light };
        for corners in [[a, b, c], [a, c, d]] {
            mesher.facet(
                corners,
                bank_color((corners.iter().sum::<Vec3>() / 3.0).xz(), claim, outdoors) * rng.between(0.88, 1.08),
            );
        }
        draw_litter(mesher, a, claim, outdoors, rng);
    }
    mesher.light = light;

    let outline = [(-1, 1, 1, 0), (1, 1, 0, -1), (1, -1, -1, 0), (-1, -1, 0, 1)];
    for (x, z, step_x, step_z) in outline {
        let steps = 2 * if step_x == 0 { cells.y } else { cells.x };
        let edge: Vec<_> =
            (0..=steps).map(|nth| corner(x * cells.x + nth * step_x, z * cells.y + nth * step_z)).collect();
        draw_side(mesher, &edge, claim);
    }
    draw_water(mesher, deep);
    draw_sluice(mesher);
}

fn bank_color(at: Vec2, claim: &Claim, outdoors: Outdoors) -> Vec3 {
    let seed = claim.scenery_seed;
    let sward = if claim.site.deep {
        palette::wall(claim.site.rock) * 0.55
    } else {
        outdoors.ground(ramp(-0.4, 0.8, swell(at, 26.0, seed + 1)))
    };
    let trodden = ramp(24.0, 10.0, at.distance(CAMP_SITE.xz() + vec2(-16.0, -7.0)) + 7.0 * swell(at, 8.0, 4));
    let gravel = hex(0xb5a68a).lerp(hex(0x6f6a5e), ramp(1.2, -0.5, inland(at)));
    gravel.lerp(sward.lerp(TRODDEN, trodden), ramp(3.5, 7.0, inland(at) + 3.0 * swell(at, 11.0, seed)))
}

/// Pebbles and colour on the bars, boulders in the water, and trees where they hide nobody.
fn draw_litter(mesher: &mut Mesher, at: Vec3, claim: &Claim, outdoors: Outdoors, mut rng: VisualRng) {
    let (inland, chance) = (inland(at.xz()), rng.unit());
    let by_the_camp = ((at - CAMP_SITE).xz() - vec2(-12.0, -12.0)).abs().cmplt(vec2(34.0, 19.0)).all();
    let at_the_falls = (at.x - FALLS_AT_FT).abs() < 5.0 && inland > -3.0 && inland < 9.0;
    if at.x.abs() > HALF_SIZE.x - 5.0 || at.z.abs() > HALF_SIZE.y - 5.0 {
        return;
    }
    match inland {
        _ if at_the_falls => mesher.lump(at, Vec3::splat(rng.between(1.4, 3.0)), RUBBLE * rng.between(0.6, 1.0), rng),
        ..-1.0 if chance < 0.045 => {
            mesher.lump(at + Vec3::Y, vec3(1.2, 0.9, 1.2) * rng.between(0.9, 1.8), RUBBLE * 0.85, rng)
        }
        -1.0..5.0 if chance < 0.45 => {
            mesher.lump(at, Vec3::splat(rng.between(0.3, 0.8)), RUBBLE * rng.between(0.7, 1.4), rng)
        }
        -1.0..3.0 if chance < 0.68 && claim.deposit.ore().is_some() => {
            let color = palette::ore(&claim.deposit)[0];
            mesher.glowing(1.0, |mesher| mesher.shard(at, at + Vec3::Y * 0.65, 0.6, color));
        }
        8.0.. if chance < 0.2 && !by_the_camp => {
            let woodiness = if at.z < 0.0 || at.x.abs() > 62.0 { 0.42 * ramp(8.0, 24.0, inland) } else { 0.0 };
            if !claim.site.deep {
                draw_growth(mesher, at - Vec3::Y * 0.2, 1.0, (outdoors, woodiness), rng);
            } else if rng.unit() < woodiness + 0.05 {
                let height = rng.between(2.0, 4.0 + 40.0 * woodiness);
                mesher.turned(
                    at - Vec3::Y,
                    height,
                    [0.8 + height * 0.17, 0.0],
                    5,
                    palette::wall(claim.site.rock) * 0.6,
                );
            }
        }
        _ => {}
    }
}

/// One cut side of the block: soil, gravel and bedrock.
fn draw_side(mesher: &mut Mesher, edge: &[Vec3], claim: &Claim) {
    let strata = palette::strata(claim.site.rock);
    let bands = [SOIL, hex(0x6b5f50), strata[0], strata[1], strata[2], hex(0x9a7432), hex(0x2b1d15)];
    let level = |top: Vec3, band: usize| match band {
        0 => top,
        1..5 => {
            top.with_y((top.y - 2.0).lerp(-24.0, (band - 1) as f32 / 4.0) + swell(top.xz(), 21.0, band as u64) * 1.4)
        }
        _ => top.with_y([-24.0, -24.8, -34.0][band - 5]),
    };
    for (pair, nth) in edge.windows(2).zip(0..) {
        for (band, color) in bands.into_iter().enumerate() {
            let tone = color * if band < 5 { VisualRng::of([32, nth, band as i64]).between(0.6, 0.8) } else { 0.8 };
            let foot = if band == 6 { GALLERY } else { tone * 0.85 };
            mesher.painted_quad(
                [level(pair[0], band + 1), level(pair[1], band + 1), level(pair[1], band), level(pair[0], band)],
                [foot, foot, tone, tone],
            );
        }
    }
}

fn draw_water(mesher: &mut Mesher, deep: bool) {
    const LANES: i32 = 6;
    let steps = (HALF_SIZE.x / 2.0) as i32;
    let corner = |step: i32, lane: i32| {
        let rough = VisualRng::of([33, step.into(), lane.into()]).offset() * f32::from(step.abs() < steps);
        let (east, share) = (step as f32 * 2.0 + rough.x * 0.7, 2.0 * lane as f32 / LANES as f32 - 1.0);
        let color = hex(0x2a6f93)
            .lerp(hex(0x6cb7bd), share.abs().powi(2))
            .lerp(hex(0xe6f3f5), ramp(6.0, 1.0, (east - FALLS_AT_FT - 1.5).abs()) * 0.8);
        let reach = if deep { 0.1 + 0.55 * ramp(85.0, 10.0, east.abs()) } else { 0.9 };
        (midstream(east) + Vec3::Z * (share * (half_width(east) + 1.2) + rough.z * 0.6), color * reach)
    };
    for (step, lane) in (-steps..steps).flat_map(|step| (0..LANES).map(move |lane| (step, lane))) {
        let (a, b, c, d) =
            (corner(step, lane + 1), corner(step + 1, lane + 1), corner(step + 1, lane), corner(step, lane));
        let mut rng = VisualRng::of([34, step.into(), lane.into()]);
        for corners in [[a, b, c], [a, c, d]] {
            let tone = rng.between(0.88, 1.1);
            mesher.glowing(0.22, |mesher| {
                mesher.painted(corners.map(|corner| corner.0), corners.map(|corner| corner.1 * tone))
            });
        }
    }
}

/// A trough on trestles, taking water from the head of the falls.
fn draw_sluice(mesher: &mut Mesher) {
    let along = |share: f32| {
        let east = (FALLS_AT_FT + 1.0).lerp(FALLS_AT_FT + 24.0, share);
        vec3(east, 5.6 - 3.0 * share, midstream(FALLS_AT_FT).z - 7.0 + share)
    };
    mesher.tapered([along(0.0), along(1.0)], Vec3::Z, [vec2(2.4, 0.3); 2], TIMBER);
    mesher.glowing(0.5, |mesher| {
        mesher.tapered(
            [along(0.0), along(1.0)].map(|at| at + Vec3::Y * 0.3),
            Vec3::Z,
            [vec2(1.9, 0.3); 2],
            hex(0x7fc4d2),
        )
    });
    for side in [-1.2, 1.2] {
        mesher.tapered(
            [along(0.0), along(1.0)].map(|at| at + vec3(0.0, 0.35, side)),
            Vec3::Z,
            [vec2(0.25, 0.9); 2],
            TIMBER,
        );
        for share in [0.25, 0.6, 0.95] {
            mesher.beam(
                along(share) + Vec3::Z * side,
                (along(share) + Vec3::Z * side * 1.6).with_y(-1.0),
                Vec3::X,
                0.45,
                OLD_TIMBER,
            );
        }
    }
}

/// Flecks of foam that ride the current.
pub fn draw_current(mesher: &mut Mesher, seconds: f32) {
    for fleck in 0..110 {
        let mut rng = VisualRng::of([35, fleck]);
        let (lane, length) = (rng.signed() * 0.78, rng.between(0.9, 2.4));
        let east = (rng.unit() * 2.0 * HALF_SIZE.x + seconds * (6.5 - 3.5 * lane.abs())) % (2.0 * HALF_SIZE.x - 4.0)
            - HALF_SIZE.x;
        let at =
            |ahead: f32, aside: f32| midstream(east + ahead) + vec3(0.0, 0.14, lane * half_width(east + ahead) + aside);
        mesher.painted_quad(
            [at(0.0, 0.0), at(length * 0.6, 0.2), at(length, 0.0), at(length * 0.6, -0.2)],
            [hex(0xbfe2ea); 4],
        );
    }
}
