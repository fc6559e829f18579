//! The painted backcloth: the sky, and ranges of hills that turn with the camera.

use crate::scene::mesh::mesher::Mesher;
use crate::scene::mesh::outdoors::Outdoors;
use crate::scene::mesh::palette::{GALLERY, hex};
use crate::scene::mesh::pose::Pose;
use crate::scene::mesh::visual_rng::{VisualRng, ramp, swell};
use bevy::prelude::*;
use shiftboss_rules::weather::Weather;
use std::f32::consts::TAU;

/// What distance fades things toward.
pub const HAZE: Vec3 = hex(0x7c86a6);

/// The edges of the bands from below the horizon to the zenith, as shares of half the picture's height.
const HEIGHTS: [f32; 7] = [-1.6, -0.12, 0.04, 0.2, 0.45, 0.85, 4.0];

/// Draws the sky as a backdrop at `horizon`, a point on the ground straight back from the focus. `hidden` is the span
/// that the block covers, in feet across from there; the sky below the horizon skips it. If it is `None`, a valley is
/// drawn below the horizon.
pub fn draw_sky(
    mesher: &mut Mesher,
    pose: Pose,
    horizon: Vec3,
    (outdoors, seed): (Outdoors, u64),
    hidden: Option<[f32; 2]>,
) {
    let below = match hidden {
        Some(_) => [(HEIGHTS[0], GALLERY), (HEIGHTS[1], hex(0x1d2132))],
        None => [(-3.0, outdoors.far_off(hex(0x16261f))), (HEIGHTS[1], outdoors.far_off(hex(0x3f5a66)))],
    };
    let bands: Vec<_> = below.into_iter().chain(HEIGHTS.into_iter().skip(2).zip(outdoors.sky())).collect();
    let hidden = hidden.unwrap_or_default();
    let unit = pose.half_height() * (horizon - pose.eye()).dot(pose.back()).max(pose.distance * 0.5) / pose.distance;
    let place = |across: f32, up: f32, nearer: f32| {
        horizon + (pose.right() * across + Vec3::Y * up - pose.back() * nearer) * unit
    };
    const REACH: f32 = 4.5;
    for pair in bands.windows(2) {
        let [(low, below), (high, above)] = [pair[0], pair[1]];
        let spans = if high < 0.0 {
            vec![[-REACH, hidden[0] / unit], [hidden[1] / unit, REACH]]
        } else {
            vec![[-REACH, REACH]]
        };
        for [left, right] in spans.into_iter().filter(|[left, right]| left < right) {
            let corners =
                [place(left, low, 0.0), place(right, low, 0.0), place(right, high, 0.0), place(left, high, 0.0)];
            mesher.painted_quad(corners, [below, below, above, above]);
        }
    }

    let slide = -pose.yaw * 2.2;
    for (range, (height, size, color)) in
        [(0.25, 0.62, hex(0x8a7fa0)), (0.15, 0.42, hex(0x5d6488)), (0.07, 0.3, hex(0x3d4f66))].into_iter().enumerate()
    {
        const STEP: f32 = 0.07;
        let (height, color) = (height * outdoors.ruggedness(), outdoors.far_off(color));
        let nearer = 0.02 + 0.015 * range as f32;
        let ridge = |nth: i32| {
            let at = vec2(nth as f32 * STEP, range as f32 * 9.3);
            let peaks = 1.0 - 1.7 * swell(at, size * 1.6, seed).abs() + 0.22 * swell(at, size * 0.27, seed);
            (at.x - slide, 0.035 + height * peaks.max(0.1))
        };
        for nth in ((slide - REACH) / STEP) as i32..((slide + REACH) / STEP) as i32 {
            let ((left, left_top), (right, right_top)) = (ridge(nth), ridge(nth + 1));
            let lit = color * if right_top > left_top { 1.08 } else { 0.94 };
            let corners = [
                place(left, -0.12, nearer),
                place(right, -0.12, nearer),
                place(right, right_top, nearer),
                place(left, left_top, nearer),
            ];
            let foot = if range == 2 { bands[1].1 } else { color * 0.9 };
            mesher.painted_quad(corners, [foot, foot, lit, lit]);
        }
    }

    if outdoors.darkness() < 0.4 || outdoors.weather != Weather::Fair {
        return;
    }
    let moon = |nth: u8| {
        let rim = Vec2::from_angle(f32::from(nth) * TAU / 16.0) * 0.06 + vec2(-0.7, 0.9 - 0.5 * outdoors.darkness());
        place(rim.x, rim.y, 0.012)
    };
    (1..15)
        .for_each(|nth| mesher.painted([moon(0), moon(nth), moon(nth + 1)], [hex(0xeef0ff) * outdoors.darkness(); 3]));
    for nth in ((slide - REACH) * 14.0) as i64..((slide + REACH) * 14.0) as i64 {
        let mut rng = VisualRng::of([seed as i64, 11, nth]);
        let (across, up) = (nth as f32 / 14.0 - slide + rng.signed() * 0.1, rng.between(0.5, 2.2));
        let (size, color) = (rng.between(0.002, 0.0042), hex(0xdfe4ff) * (0.35 + 0.5 * ramp(0.5, 1.1, up)));
        let corner = |x: f32, y: f32| place(across + x * size, up + y * size, 0.01);
        mesher.glowing(0.5, |mesher| {
            mesher.painted_quad([corner(0.0, -1.0), corner(1.0, 0.0), corner(0.0, 1.0), corner(-1.0, 0.0)], [color; 4])
        });
    }
}
