//! The water in the workings, at its true level, and the drain that carries it off.

use crate::scene::mesh::course::{HEIGHT, Layout, heading};
use crate::scene::mesh::mesher::{Light, Mesher};
use crate::scene::mesh::palette::hex;
use crate::scene::models::tunnel::RIM;
use bevy::prelude::*;
use shiftboss_game::views::{FaceId, MineView, PassageId};

const HALF_WIDTH: f32 = 5.7;
const DEEP: Vec3 = hex(0x1560b8);
const SHALLOW: Vec3 = hex(0x2f9fe0);
const SURFACE: Vec3 = hex(0x9fdcff);

/// Draws the flood as a translucent volume, so that what is under water shows through.
pub fn draw_flood(haze: &mut Mesher, layout: &Layout, level: f32) {
    let mut side = |[near, far]: [Vec3; 2], tops: [f32; 2]| {
        haze.veil([near, far, far.with_y(tops[1]), near.with_y(tops[0])], [DEEP, DEEP, SHALLOW, SHALLOW], 0.62);
    };
    let mut surfaces = Vec::new();
    for drift in [FaceId::ONE.drift(), FaceId::TWO.drift()].into_iter().filter(|drift| layout.shown(*drift) > 0.0) {
        let (shown, steps) = (layout.shown(drift) + 1.5, (layout.shown(drift) / 2.5).clamp(1.0, 500.0) as u32);
        for step in 0..steps {
            let ends = [step, step + 1].map(|step| layout.frame(drift, shown * step as f32 / steps as f32));
            if ends.iter().all(|end| end.floor.y >= level) {
                continue;
            }
            let tops = ends.map(|end| level.clamp(end.floor.y, end.at(0.0, HEIGHT + 0.3).y));
            let [left, right] = [-HALF_WIDTH, HALF_WIDTH].map(|across| ends.map(|end| end.at(across, -0.1)));
            side(right, tops);
            side([left[1], left[0]], [tops[1], tops[0]]);
            let corners =
                [left[0].with_y(tops[0]), right[0].with_y(tops[0]), right[1].with_y(tops[1]), left[1].with_y(tops[1])];
            surfaces.push((corners, if tops[0] >= level || tops[1] >= level { SURFACE } else { SHALLOW }));
        }
    }
    let foot = layout.frame(PassageId::SHAFT, layout.shown(PassageId::SHAFT));
    if foot.floor.y < level {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(right, ahead)| foot.point(right * HALF_WIDTH, -0.1, ahead * 5.0));
        for wall in 0..4 {
            // No side is drawn where a drift opens, since the shaft's water joins the drift's there.
            let opens = [layout.shown[2] > 0.0, false, layout.shown[1] > 0.0, false][wall];
            let from = |corner: Vec3| corner.with_y(if opens { (corner.y + HEIGHT).min(level) } else { corner.y });
            side([from(corners[wall]), from(corners[(wall + 1) % 4])], [level; 2]);
        }
        surfaces.push((corners.map(|corner| corner.with_y(level)), SURFACE));
    }
    surfaces.into_iter().for_each(|(corners, color)| haze.veil(corners, [color; 4], 0.7));
}

pub fn draw_drain(mesher: &mut Mesher, mine: &MineView, ready: bool) {
    let Some(drain) = mine.affairs.water.drain else { return };
    let way = heading(mine.claim.plot.relief.toward_deg as f32);
    let mouth = way * drain.length_ft as f32 + Vec3::Y * (drain.height_ft as f32 - 1.6);
    // A drain is dug from the hillside inward, so an unfinished one starts at its mouth.
    let end = mouth - way * drain.length_ft as f32 * if ready { 1.0 } else { 0.4 };
    mesher.light = Light::NONE;
    mesher.beam(end, mouth, Vec3::Y, 2.6, RIM);
    mesher.glowing(0.4, |mesher| {
        mesher.tapered([end, mouth + way], Vec3::Y, [vec2(1.2, 2.9); 2], if ready { SHALLOW } else { hex(0x8a6a44) })
    });
}
