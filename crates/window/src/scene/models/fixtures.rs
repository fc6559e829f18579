//! What is built across a passage: a door in its wall, the wall of a dead end, and the timber round an adit's mouth.

use crate::scene::mesh::course::{Frame, Layout};
use crate::scene::mesh::mesher::{Light, Mesher};
use crate::scene::mesh::palette::{TIMBER, hex};
use crate::scene::mesh::visual_rng::VisualRng;
use crate::scene::models::door::{DOOR_FT, draw_leaf};
use crate::scene::models::tunnel::draw_lantern;
use bevy::prelude::*;
use shiftboss_game::views::{HungDoor, MineView, Spot};
use shiftboss_rules::forcing::Barrier;

const BLOCK: Vec2 = vec2(2.5, 1.7);
const DOOR_WIDTH_FT: f32 = 5.0;
const MASONRY: Vec3 = hex(0xc4c0b6);
/// Further off than this, a block of masonry is about two pixels.
pub const BLOCKS_SEEN_FT: f32 = 900.0;

/// Coursed blocks across a passage of this size, but for a doorway of this width.
fn draw_masonry(mesher: &mut Mesher, floor: Frame, size: Vec2, doorway_ft: f32) {
    let counts = (size / BLOCK).ceil().min(vec2(16.0, 12.0));
    let block = (size + 0.6) / counts;
    for (course, nth) in (0..counts.y as i64).flat_map(|course| (0..counts.x as i64).map(move |nth| (course, nth))) {
        let (up, sides) =
            ((course as f32 + 0.5) * block.y, [0.04, 0.96].map(|edge| (nth as f32 + edge - counts.x / 2.0) * block.x));
        if sides[0].midpoint(sides[1]).abs() > doorway_ft / 2.0 || up > DOOR_FT {
            let color = MASONRY * VisualRng::of([86, course, nth]).between(0.7, 1.05);
            mesher.tapered(sides.map(|side| floor.at(side, up)), Vec3::Y, [vec2(block.y * 0.92, 1.6); 2], color);
        }
    }
}

/// A wall or a door that is too far off for its parts to be told apart.
fn draw_a_slab(mesher: &mut Mesher, floor: Frame, size: Vec2, color: Vec3) {
    mesher.tapered([floor.floor, floor.at(0.0, size.y)], floor.right(), [vec2(size.x, 1.6); 2], color);
}

/// The frame that fills a passage's cross-section. In an upright one, it lies flat.
fn across(layout: &Layout, Spot { passage, at }: Spot) -> (Frame, bool) {
    (layout.frame(passage, at.get() as f32), layout.is_upright(passage, at.get() as f32 + 0.01))
}

fn draw_a_lid(mesher: &mut Mesher, middle: Frame, size: Vec2, color: Vec3) {
    let ends = [-0.5, 0.5].map(|end| middle.point(0.0, 0.0, end * size.y));
    mesher.tapered(ends, middle.right(), [vec2(size.x, 0.8); 2], color);
}

pub fn draw_fixtures(mesher: &mut Mesher, mine: &MineView, layout: &Layout, is_far_off: bool) {
    mesher.light = Light::lamp(vec3(0.4, 0.8, 0.45), 0.9);
    for &HungDoor { spot, kind } in &mine.fixtures.doors {
        match (across(layout, spot), layout.size(spot.passage)) {
            ((middle, true), size) => draw_a_lid(mesher, middle, size, TIMBER),
            ((floor, false), size) if is_far_off => draw_a_slab(mesher, floor, size, TIMBER),
            ((floor, false), size) => {
                let width_ft = DOOR_WIDTH_FT.min(size.x);
                draw_masonry(mesher, floor, size, width_ft);
                let squat = Barrier { kind, width_ft: width_ft as u32, ..Barrier::WOODEN };
                draw_leaf(mesher, squat, floor.at(-width_ft / 2.0, 0.0), floor.right());
            }
        }
    }
    for passage in mine.kept_passages().filter(|passage| mine.is_walled_off(passage.id)) {
        match across(layout, Spot { passage: passage.id, at: passage.dug.min(shiftboss_rules::units::Feet::whole(1)) })
        {
            (middle, true) => draw_a_lid(mesher, middle, layout.size(passage.id), MASONRY),
            (floor, false) if is_far_off => draw_a_slab(mesher, floor, layout.size(passage.id), MASONRY * 0.85),
            (floor, false) => draw_masonry(mesher, floor, layout.size(passage.id), -1.0),
        }
    }
    let exits = mine.junctions.iter().filter(|junction| junction.is_exit).filter_map(|junction| junction.spots.first());
    for &spot in exits.filter(|spot| mine.passage(spot.passage).is_begun() && spot.at <= mine.passage(spot.passage).dug)
    {
        if !mine.is_the_shaft(spot.passage) && mine.passage(spot.passage).planned >= spot.at {
            draw_a_mouth(mesher, across(layout, spot), layout.size(spot.passage));
        }
    }
}

/// A collar and a windlass over a shaft, or two posts and a lintel at an adit.
fn draw_a_mouth(mesher: &mut Mesher, (floor, is_upright): (Frame, bool), size: Vec2) {
    let (half, height) = (size.x / 2.0 + 0.8, if is_upright { 6.0 } else { size.y + 0.6 });
    for side in [-half, half] {
        mesher.beam(floor.at(side, 0.0), floor.at(side, height), floor.ahead, 1.4, TIMBER);
    }
    mesher.beam(floor.at(-half - 1.4, height), floor.at(half + 1.4, height), floor.ahead, 1.6, TIMBER * 1.1);
    draw_lantern(mesher, floor.at(half - 1.6, height - 2.6));
    if is_upright {
        crate::scene::models::timber::draw_square_frame(
            mesher,
            Frame { floor: floor.at(0.0, 0.5), ..floor },
            size + 2.0,
            TIMBER,
            false,
        );
    }
}
