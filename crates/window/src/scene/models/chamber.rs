//! What the picks open or the masons build: a tomb, a cave, a gate, a body of water, a wall.

use crate::scene::mesh::course::{Frame, Layout};
use crate::scene::mesh::mesher::{Light, Mesher, Surface};
use crate::scene::mesh::palette::{LAMPLIGHT, OLD_TIMBER, RUBBLE, hex};
use crate::scene::mesh::visual_rng::{VisualRng, ramp};
use crate::scene::models::door::draw_leaf;
use crate::scene::models::rock::RIM;
use bevy::prelude::*;
use shiftboss_game::views::{Landmark, Setting, Spot};
use shiftboss_rules::forcing::Barrier;
use std::f32::consts::{PI, TAU};

pub const CHAMBER_FT: f32 = 32.0;
pub const BONE: Vec3 = hex(0xe9e0c8);

/// The floor just past a spot, facing the way that the passage was going.
pub fn threshold(layout: &Layout, spot: Spot) -> Frame {
    let frame = layout.frame(spot.passage, spot.at.get() as f32);
    let to_the_wall =
        if layout.is_upright(spot.passage, spot.at.get() as f32) { layout.size(spot.passage).y / 2.0 } else { 0.0 };
    Frame::level(frame.floor + frame.ahead * to_the_wall, frame.ahead)
}

/// The light that a setting gives.
pub fn glow_of(setting: Setting) -> Vec3 {
    match setting {
        Setting::Tomb => vec3(0.42, 0.62, 0.55),
        Setting::Gate => vec3(1.2, 0.42, 0.16),
        Setting::Spring => vec3(0.25, 0.55, 1.0),
        Setting::Runes | Setting::Outpost => vec3(0.75, 0.35, 1.2),
        Setting::Cave => vec3(0.55, 0.62, 0.8),
        _ => LAMPLIGHT * 0.7,
    }
}

/// A rough hollow with a level floor, seen from the inside. One that `opens` on a drift has no dark edge at that end.
pub fn draw_hollow(mesher: &mut Mesher, floor: Frame, [width, height, length]: [f32; 3], light: Vec3, opens: bool) {
    const RINGS: i64 = 9;
    const AROUND: i64 = 12;
    let corner = |ring: i64, nth: i64, grown: f32| {
        let along = PI * ring as f32 / RINGS as f32;
        let (up, right) = (TAU * (nth % AROUND) as f32 / AROUND as f32).sin_cos();
        let swell = along.sin().max(0.0).powf(0.45);
        let rough = VisualRng::of([80, ring, nth % AROUND]).offset() * 0.8 * swell;
        let up = (height * (0.3 + 0.7 * up * swell) + rough.y).max(0.0) + grown * up;
        floor.point(
            (width / 2.0 + grown) * right * swell + rough.x,
            up,
            length / 2.0 - (length / 2.0 + grown) * along.cos() + rough.z,
        )
    };
    for (ring, nth) in (0..RINGS).flat_map(|ring| (0..AROUND).map(move |nth| (ring, nth))) {
        let quad = |grown| {
            [
                corner(ring, nth, grown),
                corner(ring, nth + 1, grown),
                corner(ring + 1, nth + 1, grown),
                corner(ring + 1, nth, grown),
            ]
        };
        let ([a, b, c, d], mut rng) = (quad(0.0), VisualRng::of([81, ring, nth]));
        for corners in [[a, b, c], [a, c, d]] {
            let tone = RUBBLE * light * rng.between(0.7, 1.15);
            mesher.painted(corners, corners.map(|at| tone * (0.25 + 0.75 * ramp(height, 0.0, at.y - floor.floor.y))));
        }
        if ring > 0 || !opens {
            mesher.painted_quad(quad(1.4), [RIM; 4]);
        }
    }
}

/// On foot its walls are left out, since the rock is then hollowed for it as for a passage.
pub fn draw_landmark(
    mesher: &mut Mesher,
    layout: &Layout,
    Landmark { setting, spot, door, .. }: Landmark,
    is_on_foot: bool,
) {
    let (floor, light) = (threshold(layout, spot), glow_of(setting));
    mesher.light =
        Light { fill: light * 0.55 + 0.1, key: light * 0.6, from: (Vec3::Y - floor.ahead * 0.6).normalize() };
    if let Some(kind) = door {
        draw_leaf(mesher, Barrier { kind, ..Barrier::WOODEN }, floor.at(-4.0, 0.0), floor.right());
    }
    match setting {
        Setting::Tomb => mesher.made_of(Surface::Rock, |mesher| draw_tomb(mesher, floor, light, !is_on_foot)),
        Setting::Wall => draw_wall(mesher, floor),
        _ => {
            if !is_on_foot {
                draw_hollow(mesher, floor, [22.0, 17.0, CHAMBER_FT], light, true);
            }
            for nth in 0..14 {
                let mut rng = VisualRng::of([82, nth]);
                let at = floor.point(
                    rng.pick(&[-1.0, 1.0]) * rng.between(4.0, 7.5),
                    0.0,
                    rng.between(6.0, CHAMBER_FT - 6.0),
                );
                match setting {
                    Setting::Cave if nth % 2 == 0 => draw_bones(mesher, at, rng),
                    Setting::OldWorkings => mesher.beam(
                        at,
                        at + Vec3::Y * rng.between(2.0, 11.0) + rng.offset() * 2.5,
                        floor.ahead,
                        1.0,
                        OLD_TIMBER,
                    ),
                    Setting::Outpost => {
                        mesher.beam(at, at + Vec3::Y * 6.0, floor.ahead, 1.5, hex(0x4a4460));
                        mesher.glowing(0.8, |mesher| mesher.shard(at + Vec3::Y * 6.0, at + Vec3::Y * 8.0, 1.0, light));
                    }
                    _ => mesher.turned(at, rng.between(1.5, 5.0), [1.0, 0.0], 5, RUBBLE),
                }
            }
            if setting == Setting::Gate {
                draw_gate(mesher, floor);
            }
        }
    }
}

pub fn draw_bones(mesher: &mut Mesher, at: Vec3, mut rng: VisualRng) {
    mesher.lump(at + Vec3::Y * 0.5, Vec3::splat(0.6), BONE, rng);
    for _ in 0..3 {
        let middle = at + rng.offset().with_y(0.2) * 1.4;
        let half = rng.offset().with_y(0.15);
        mesher.beam(middle - half, middle + half, Vec3::Y, 0.25, BONE);
    }
}

/// Coursed masonry with niches for the dead, and their coffins down both sides.
fn draw_tomb(mesher: &mut Mesher, floor: Frame, light: Vec3, has_a_rim: bool) {
    let (half, height, stone) = (10.0, 15.0, hex(0xa9aca4));
    let corners = |grown: f32| {
        [
            (-half - grown, -grown),
            (half + grown, -grown),
            (half + grown, CHAMBER_FT + grown),
            (-half - grown, CHAMBER_FT + grown),
        ]
    };
    for wall in 0..4 {
        let on = |grown: f32, share: f32, up: f32| {
            let (from, to) = (corners(grown)[(wall + 1) % 4], corners(grown)[wall]);
            floor.point(from.0.lerp(to.0, share), up, from.1.lerp(to.1, share))
        };
        let patch = |grown, [left, right]: [f32; 2], [low, high]: [f32; 2]| {
            [on(grown, left, low), on(grown, right, low), on(grown, right, high), on(grown, left, high)]
        };
        if has_a_rim {
            mesher.painted_quad(patch(1.4, [0.0, 1.0], [if wall == 0 { 11.0 } else { -1.4 }, height + 1.4]), [RIM; 4]);
        }
        for (course, block) in (0..6).flat_map(|course| (0..9).map(move |block| (course, block))) {
            let shares =
                [0.0, 0.96].map(|edge| ((block as f32 + edge - 0.5 * (course % 2) as f32) / 8.0).clamp(0.0, 1.0));
            let ups = [0.0, 0.93].map(|edge| (course as f32 + edge) * height / 6.0);
            let is_niche = wall % 2 == 1 && course == 3 && block % 2 == 1;
            let tone = stone
                * light
                * VisualRng::of([83, wall as i64, course, block]).between(0.6, 1.0)
                * (1.05 - 0.12 * course as f32);
            if !(wall == 0 && course < 4 && (2..7).contains(&block)) {
                mesher.painted_quad(patch(0.0, shares, ups), [if is_niche { tone * 0.08 } else { tone }; 4]);
            }
            if is_niche {
                mesher.lump(
                    on(-0.1, shares[0].midpoint(shares[1]), ups[0] + 0.8),
                    Vec3::splat(0.75),
                    BONE * 1.3,
                    VisualRng::of([84, block]),
                );
            }
        }
    }
    mesher.painted_quad(corners(0.0).map(|(right, ahead)| floor.point(right, -0.05, ahead)), [stone * light * 0.55; 4]);
    mesher.painted_quad(corners(1.4).map(|(right, ahead)| floor.point(right, -1.4, ahead)), [RIM; 4]);
    for (side, ahead) in [(-7.0, 17.0), (7.0, 18.0), (-7.0, 26.5), (7.0, 27.0)] {
        let (foot, head) = (floor.point(side, 1.3, ahead - 3.4), floor.point(side, 1.3, ahead + 3.4));
        mesher.tapered([foot, head], floor.right(), [vec2(2.6, 2.6), vec2(3.4, 2.6)], hex(0x8a5a3c));
        let lid = Vec3::Y * 1.6 + floor.right() * side.signum() * 1.1;
        mesher.tapered(
            [foot + lid, head + lid + Vec3::Y * 1.3],
            floor.right(),
            [vec2(2.9, 0.5), vec2(3.7, 0.5)],
            stone * 1.35,
        );
        mesher.glowing(1.0, |mesher| {
            mesher.lump(
                floor.point(side * 0.6, 0.3, ahead + 4.0),
                vec3(0.9, 0.5, 0.9),
                hex(0xffd02e),
                VisualRng::of([85]),
            )
        });
    }
}

/// Draws the gate along the chamber's length, so that it faces a side view of the drift.
fn draw_gate(mesher: &mut Mesher, floor: Frame) {
    let rim = |nth: u32, radius: f32| {
        let turn = Vec2::from_angle(TAU * nth as f32 / 14.0) * radius;
        floor.point(0.0, 6.8 + turn.y, 21.0 + turn.x)
    };
    for nth in 0..14 {
        mesher.beam(
            rim(nth, 6.0),
            rim(nth + 1, 6.0),
            floor.right(),
            1.5,
            hex(0x4a3f48) * if nth % 2 == 0 { 1.0 } else { 1.6 },
        );
        let (heart, edge) = (vec3(2.2, 1.7, 0.6), vec3(1.2, 0.12 + 0.12 * (nth % 2) as f32, 0.03));
        mesher.glowing(0.8, |mesher| {
            mesher.painted([rim(0, 0.0), rim(nth, 5.6), rim(nth + 1, 5.6)], [heart, edge, edge]);
            mesher.painted([rim(0, 0.0), rim(nth + 1, 5.6), rim(nth, 5.6)], [heart, edge, edge]);
        });
    }
}

fn draw_wall(mesher: &mut Mesher, floor: Frame) {
    for (course, block) in (0..6).flat_map(|course| (0..4).map(move |block| (course, block))) {
        let (up, ahead) = (0.85 + 1.7 * course as f32, -1.6 - 0.25 * ((course + block) % 2) as f32);
        let [left, right] = [0.05, 0.95].map(|edge| floor.point(-5.2 + 2.6 * (block as f32 + edge), up, ahead));
        mesher.tapered(
            [left, right],
            Vec3::Y,
            [vec2(1.55, 2.6); 2],
            hex(0xc4c0b6) * VisualRng::of([86, course, block]).between(0.7, 1.05),
        );
    }
}
