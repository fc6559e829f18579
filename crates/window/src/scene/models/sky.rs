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

/// Each range of hills, from the furthest: its height, the width of a hill, and its colour.
const RANGES: [(f32, f32, Vec3); 3] =
    [(0.25, 0.62, hex(0x8a7fa0)), (0.15, 0.42, hex(0x5d6488)), (0.07, 0.3, hex(0x3d4f66))];
const RIDGE_STEP: f32 = 0.07;

/// Draws the sky as a backdrop at `horizon`, a point on the ground straight back from the focus. `hidden` is the part that
/// the block covers, in feet across and up from there, which is left out. Unless that reaches the horizon, a valley is drawn below it.
pub fn draw_sky(mesher: &mut Mesher, pose: Pose, horizon: Vec3, (outdoors, seed): (Outdoors, u64), hidden: Rect) {
    let below = match hidden.max.y {
        0.0.. => [(HEIGHTS[0], GALLERY), (HEIGHTS[1], hex(0x1d2132))],
        _ => [(-3.0, outdoors.far_off(hex(0x16261f))), (HEIGHTS[1], outdoors.far_off(hex(0x3f5a66)))],
    };
    let bands: Vec<_> = below.into_iter().chain(HEIGHTS.into_iter().skip(2).zip(outdoors.sky())).collect();
    let unit = pose.half_height() * (horizon - pose.eye()).dot(pose.back()).max(pose.distance * 0.5) / pose.distance;
    let place = |across: f32, up: f32, nearer: f32| {
        horizon + (pose.right() * across + Vec3::Y * up - pose.back() * nearer) * unit
    };
    const REACH: f32 = 4.5;
    for pair in bands.windows(2) {
        let [(low, below), (high, above)] = [pair[0], pair[1]];
        let mut paint = |[left, right]: [f32; 2], [bottom, top]: [f32; 2]| {
            let corners = [(left, bottom), (right, bottom), (right, top), (left, top)];
            if left < right && bottom < top {
                let colors = corners.map(|(_, up)| below.lerp(above, (up - low) / (high - low)));
                mesher.painted_quad(corners.map(|(across, up)| place(across, up, 0.0)), colors);
            }
        };
        let gap =
            if high < 0.0 { [hidden.min.y, hidden.max.y].map(|up| (up / unit).clamp(low, high)) } else { [low; 2] };
        paint([-REACH, REACH], [low, gap[0]]);
        paint([-REACH, hidden.min.x / unit], gap);
        paint([hidden.max.x / unit, REACH], gap);
        paint([-REACH, REACH], [gap[1], high]);
    }

    let slide = -pose.yaw * 2.2;
    let ridge = |range: usize, nth: i32| {
        let (at, (height, size, _)) = (vec2(nth as f32 * RIDGE_STEP, range as f32 * 9.3), RANGES[range]);
        let peaks = 1.0 - 1.7 * swell(at, size * 1.6, seed).abs() + 0.22 * swell(at, size * 0.27, seed);
        0.035 + height * outdoors.ruggedness() * peaks.max(0.1)
    };
    for nth in ((slide - REACH) / RIDGE_STEP) as i32..((slide + REACH) / RIDGE_STEP) as i32 {
        let sides = [nth, nth + 1].map(|nth| nth as f32 * RIDGE_STEP - slide);
        // From the nearest range back, each is drawn only from a little under the top of those before it.
        let mut feet = [HEIGHTS[1]; 2];
        for range in (0..RANGES.len()).rev() {
            let (tops, color) = ([nth, nth + 1].map(|nth| ridge(range, nth)), outdoors.far_off(RANGES[range].2));
            let lit = color * if tops[1] > tops[0] { 1.08 } else { 0.94 };
            let lowest = if range == 2 { bands[1].1 } else { color * 0.9 };
            let corners = [(0, feet[0].min(tops[0])), (1, feet[1].min(tops[1])), (1, tops[1]), (0, tops[0])];
            if tops[0] > feet[0] || tops[1] > feet[1] {
                mesher.painted_quad(
                    corners.map(|(side, up)| place(sides[side], up, 0.02 + 0.015 * range as f32)),
                    corners.map(|(side, up)| lowest.lerp(lit, (up - HEIGHTS[1]) / (tops[side] - HEIGHTS[1]))),
                );
            }
            if tops[0] > feet[0] && tops[1] > feet[1] {
                feet = tops.map(|top| top - 0.04);
            }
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
