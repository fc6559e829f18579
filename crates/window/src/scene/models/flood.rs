//! The water in the workings, at its true level, and the drain that carries it off.

use crate::scene::mesh::course::{Layout, heading, in_the_scene};
use crate::scene::mesh::mesher::{Light, Mesher};
use crate::scene::mesh::palette::hex;
use crate::scene::models::rock::RIM;
use bevy::prelude::*;
use shiftboss_game::views::{MineView, PassageId, PassageView, Stretch};
use shiftboss_rules::units::Feet;

/// The water reaches this far past a wall's line, into its hollows.
const INTO_THE_WALL_FT: f32 = 0.7;
const DEEP: Vec3 = hex(0x1560b8);
const SHALLOW: Vec3 = hex(0x2f9fe0);
const SURFACE: Vec3 = hex(0x9fdcff);

/// Draws the flood as a translucent volume, so that what is under water shows through.
/// `deepest_ft` is how deep it can be so far, at a distance along a passage.
pub fn draw_flood(haze: &mut Mesher, mine: &MineView, layout: &Layout, deepest_ft: impl Fn(PassageId, f32) -> f32) {
    let mut surfaces = Vec::new();
    for (passage, level) in mine.passages.iter().filter_map(|passage| Some((passage, passage.water_level_ft? as f32))) {
        draw_along(haze, passage, layout, (level, &deepest_ft), &mut surfaces);
        let uprights = passage.line_to(Feet::new(layout.shown(passage.id).into())).filter(|it| it.course.is_upright());
        for stretch in uprights {
            let foot = layout.foot_of_the_ladder(passage.id, stretch.end().get() as f32);
            let level = level.min(layout.frame(passage.id, foot).floor.y + deepest_ft(passage.id, foot));
            draw_up(haze, passage, &stretch, level, &mut surfaces);
        }
    }
    surfaces.into_iter().for_each(|(corners, color)| haze.veil(corners, [color; 4], 0.7));
}

fn draw_side(haze: &mut Mesher, [near, far]: [Vec3; 2], tops: [f32; 2]) {
    haze.veil([near, far, far.with_y(tops[1]), near.with_y(tops[0])], [DEEP, DEEP, SHALLOW, SHALLOW], 0.62);
}

/// The water in the parts of a passage that are not upright.
fn draw_along(
    haze: &mut Mesher,
    passage: &PassageView,
    layout: &Layout,
    (level, deepest_ft): (f32, &impl Fn(PassageId, f32) -> f32),
    surfaces: &mut Vec<([Vec3; 4], Vec3)>,
) {
    let (id, size) = (passage.id, layout.size(passage.id));
    let shown = layout.shown(id) + if passage.face.is_some() { 1.5 } else { 0.0 };
    let steps = if layout.shown(id) > 0.0 { (shown / 2.5).clamp(1.0, 500.0) as u32 } else { 0 };
    for step in 0..steps {
        let alongs = [step, step + 1].map(|step| shown * step as f32 / steps as f32);
        let ends = alongs.map(|along| layout.frame(id, along));
        let levels = [0, 1].map(|end| level.min(ends[end].floor.y + deepest_ft(id, alongs[end].min(layout.shown(id)))));
        if [0, 1].iter().all(|end| ends[*end].floor.y >= levels[*end])
            || alongs.iter().any(|along| layout.is_upright(id, *along))
        {
            continue;
        }
        let tops = [0, 1].map(|end| levels[end].clamp(ends[end].floor.y, ends[end].at(0.0, size.y + 0.3).y));
        let [left, right] =
            [-1.0, 1.0].map(|side| ends.map(|end| end.at(side * (size.x / 2.0 + INTO_THE_WALL_FT), -0.1)));
        draw_side(haze, right, tops);
        draw_side(haze, [left[1], left[0]], [tops[1], tops[0]]);
        if step + 1 == steps {
            draw_side(haze, [right[1], left[1]], [tops[1]; 2]);
        }
        let corners =
            [left[0].with_y(tops[0]), right[0].with_y(tops[0]), right[1].with_y(tops[1]), left[1].with_y(tops[1])];
        surfaces.push((corners, if tops[0] >= levels[0] || tops[1] >= levels[1] { SURFACE } else { SHALLOW }));
    }
}

fn draw_up(
    haze: &mut Mesher,
    passage: &PassageView,
    upright: &Stretch,
    level: f32,
    surfaces: &mut Vec<([Vec3; 4], Vec3)>,
) {
    let ends = [upright.from, upright.end()].map(|along| in_the_scene(upright.floor_at(along)));
    let (foot, top) = (ends[0].min(ends[1]), level.min(ends[0].y.max(ends[1].y)));
    if foot.y >= level {
        return;
    }
    let (ahead, size) = (heading(upright.course.heading_deg as f32), passage.size);
    let reach =
        [ahead.cross(Vec3::Y) * (size.width_ft as f32 / 2.0 + INTO_THE_WALL_FT), ahead * size.height_ft as f32 / 2.0];
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(x, y)| foot + reach[0] * x + reach[1] * y - Vec3::Y * 0.1);
    (0..4).for_each(|wall| draw_side(haze, [corners[wall], corners[(wall + 1) % 4]], [top; 2]));
    surfaces.extend((top == level).then(|| (corners.map(|corner| corner.with_y(level)), SURFACE)));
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
