//! Turns where the pointer is into the next leg, snapped to the grid, to a level, to a passage or to a vein.

use super::pointing::{in_a_plane, spot_under};
use super::{GRID_DEG, GRID_FT, Pen, Shape, snapped};
use crate::panels::common::stage::Sight;
use crate::scene::mesh::course::{heading, in_the_scene};
use bevy::math::{DVec3, Vec3};
use bevy_egui::egui::Pos2;
use shiftboss_game::orders::{Destination, Outset};
use shiftboss_game::views::{BuriedVein, Levels, MineView, Spot};
use shiftboss_rules::digging::{Course, WIDTH_FT};
use shiftboss_rules::units::Feet;

/// From lower than this, the camera is taken to look from the side, and a leg is drawn in an upright plane.
const LEAST_PITCH_FOR_A_PLAN: f32 = 0.12;
/// A leg that would end this near a level ends on it.
const PULL_OF_A_LEVEL_FT: f64 = 6.0;
/// A heading this near to square with the last is made square with it.
const PULL_OF_A_RIGHT_ANGLE_DEG: f64 = 8.0;
const PULL_OF_A_VEIN_POINTS: f32 = 18.0;
/// A passage under the pointer that would need a steeper leg than this is only in the way, and is not joined.
const STEEPEST_JOIN_DEG: f64 = 20.0;
const NARROWEST_ROOM_FT: f64 = 20.0;

fn heading_of(way: Vec3) -> f64 {
    f64::from(way.x.atan2(-way.z).to_degrees()).rem_euclid(360.0)
}

/// The nearest whole 5 ft of a passage, or its end if that is close.
pub fn snap_a_spot(mine: &MineView, Spot { passage, at }: Spot) -> Spot {
    let (end, on_the_grid) = (mine.passage(passage).known_length(), Feet::new(snapped(at.get(), GRID_FT)));
    Spot { passage, at: if (end - at).get() < 1.2 * GRID_FT { end } else { on_the_grid } }
}

/// Adds a leg toward the pointer. If it `is_free`, it snaps only to whole feet and degrees.
pub fn aim(pen: &mut Pen, sight: Sight, pointer: Pos2, is_free: bool) {
    let mine = sight.diorama.mine();
    let Some((floor, last_deg)) = pen.tip(mine) else { return };
    let (step_ft, step_deg) = if is_free { (1.0, 1.0) } else { (GRID_FT, GRID_DEG) };
    let (pose, is_upright) = (sight.rig.now, pen.shape == Shape::Shaft && pen.legs.is_empty());
    let middle = in_the_scene(floor) + Vec3::Y * if is_upright { 0.0 } else { pen.size.height_ft as f32 / 2.0 };
    // A mountain is dug downward, so there only the plan draws on the level.
    let is_from_the_side = pose.pitch < LEAST_PITCH_FOR_A_PLAN
        || mine.claim.block.is_some() && !pose.looks_down() && pen.shape != Shape::Room;
    let facing = if mine.claim.block.is_some() { pose.back().with_y(0.0).normalize_or(Vec3::Z) } else { pose.back() };
    let way = match sight.stage.project(sight.rig, middle) {
        // From overhead, down the screen stands for down.
        Some(seen) if is_upright && pose.looks_down() => {
            Vec3::Y * (seen.y - pointer.y) / sight.stage.foot(sight.rig, middle)
        }
        _ => in_a_plane(sight, pointer, middle, if is_upright || is_from_the_side { facing } else { Vec3::Y }) - middle,
    };
    if pen.shape == Shape::Room {
        return drag_out_a_room(pen, mine, way, last_deg, step_ft);
    }
    if !is_upright && !is_free && go_to_what_is_pointed_at(pen, sight, pointer, floor, is_from_the_side) {
        return;
    }
    let level_ft = f64::from(way.with_y(0.0).length());
    let slope_deg = match () {
        _ if is_upright => 90_f64.copysign(way.y.into()),
        _ if is_from_the_side => snapped(f64::from(way.y).atan2(level_ft).to_degrees(), step_deg),
        _ => pen.slope_deg,
    };
    let slope_deg = match mine.claim.block.map(|block| block.steepest_deg) {
        Some(steepest) if slope_deg.abs() > steepest.midpoint(90.0) => 90_f64.copysign(slope_deg),
        Some(steepest) => slope_deg.clamp(-steepest, steepest),
        None => slope_deg,
    };
    let square_deg = last_deg + snapped(heading_of(way) - last_deg, 90.0);
    let heading_deg = match heading_of(way) {
        _ if slope_deg.abs() == 90.0 => last_deg,
        drawn if !is_free && (drawn - square_deg).abs() < PULL_OF_A_RIGHT_ANGLE_DEG => square_deg,
        drawn => snapped(drawn, step_deg),
    };
    let course = Course { slope_deg, ..Course::level(heading_deg) };
    let to_the_wall_ft = pen.next_start(mine, course).map_or(0.0, |start| start.distance(floor));
    let length_ft = match () {
        _ if slope_deg.abs() == 90.0 => f64::from(way.y.abs()),
        _ => (level_ft - to_the_wall_ft) / slope_deg.to_radians().cos(),
    };
    let to_a_level = length_to_a_level(mine, floor.z, course, length_ft).filter(|_| !is_free);
    pen.add_a_leg(course, to_a_level.unwrap_or(snapped(length_ft, step_ft).max(step_ft)));
}

/// A room is square with the passage that it opens from, and the pointer holds one of its far corners.
fn drag_out_a_room(pen: &mut Pen, mine: &MineView, way: Vec3, last_deg: f64, step_ft: f64) {
    let reach = |heading_deg: f64| f64::from(way.dot(heading(heading_deg as f32)));
    let turns: &[f64] = match pen.from {
        Some(Outset::Off(spot)) if mine.passage(spot.passage).stretch_at(spot.at).course.is_upright() => {
            &[0.0, 90.0, 180.0, 270.0]
        }
        Some(Outset::Off(spot)) if spot.at < mine.passage(spot.passage).known_length() => &[90.0, 270.0],
        _ if reach(last_deg) < GRID_FT => &[90.0, 270.0],
        _ => &[0.0],
    };
    let heading_deg =
        turns.iter().map(|turn| last_deg + turn).max_by(|one, other| reach(*one).total_cmp(&reach(*other)));
    let course = Course::level(heading_deg.unwrap_or(last_deg));
    let to_the_wall_ft =
        pen.next_start(mine, course).zip(pen.tip(mine)).map_or(0.0, |(wall, (middle, _))| wall.distance(middle));
    let width_ft = snapped(2.0 * reach(course.heading_deg + 90.0).abs(), 2.0 * step_ft);
    pen.size.width_ft = width_ft.clamp(NARROWEST_ROOM_FT, *WIDTH_FT.end());
    pen.add_a_leg(course, snapped(reach(course.heading_deg) - to_the_wall_ft, step_ft).max(2.0 * GRID_FT));
}

/// Returns whether the pointer is on a known vein or on another passage, which the line then goes to.
fn go_to_what_is_pointed_at(pen: &mut Pen, sight: Sight, pointer: Pos2, floor: DVec3, allows_any_slope: bool) -> bool {
    let mine = sight.diorama.mine();
    let course_to = |from: DVec3, place: DVec3| Course {
        slope_deg: (place.z - from.z).atan2((place - from).truncate().length()).to_degrees(),
        ..Course::level(heading_of(in_the_scene(place - from)))
    };
    let is_pointed_at = |place: &DVec3| {
        let seen = sight.stage.project(sight.rig, in_the_scene(*place) + Vec3::Y * 5.0);
        seen.is_some_and(|seen| seen.distance(pointer) < PULL_OF_A_VEIN_POINTS)
    };
    let veins = mine.veins_to_dig_to.iter().map(|(_, position)| position.offset(0.0, BuriedVein::SIDE_FT / 2.0, 0.0));
    let leads = sight.diorama.view().mountain.iter().flat_map(|mountain| mountain.open_leads());
    if let Some(vein) = veins.chain(leads.map(|lead| lead.place() - DVec3::Z * 5.0)).find(is_pointed_at) {
        let mut start = pen.next_start(mine, course_to(floor, vein)).unwrap_or(floor);
        // What would be too steep for a mountain begins with a shaft.
        let steepest = mine.claim.block.map_or(f64::MAX, |block| (block.steepest_deg - 1.0).to_radians().tan());
        if (vein.z - start.z).abs() > steepest * (vein - start).truncate().length() {
            let rise = ((vein.z - floor.z).abs() - steepest * (vein - floor).truncate().length())
                .max(GRID_FT)
                .ceil()
                .copysign(vein.z - floor.z);
            pen.add_a_leg(Course { slope_deg: 90_f64.copysign(rise), ..course_to(floor, vein) }, rise.abs());
            start = floor + DVec3::Z * rise;
        }
        pen.add_a_leg(course_to(start, vein), start.distance(vein).round().max(1.0));
        return true;
    }
    let parent =
        if let Some(Outset::Off(spot)) = pen.from.filter(|_| pen.legs.is_empty()) { Some(spot.passage) } else { None };
    let is_within_reach = |spot: &Spot| {
        let place = mine.passage(spot.passage).floor_at(spot.at);
        place.distance(floor) > 3.0 * GRID_FT
            && (allows_any_slope || course_to(floor, place).slope_deg.abs() <= STEEPEST_JOIN_DEG)
    };
    let target = spot_under(sight, pointer, |passage| Some(passage.id) != parent).map(|spot| snap_a_spot(mine, spot));
    pen.to = target.filter(is_within_reach).map(|spot| Destination::Join(spot.passage, Some(spot.at)));
    pen.to.is_some()
}

/// The length at which a leg that slopes comes to one of the mine's levels, if it is near that.
fn length_to_a_level(mine: &MineView, from_ft: f64, course: Course, length_ft: f64) -> Option<f64> {
    let (levels, end_ft) = (Levels::of(mine), from_ft + course.rise() * length_ft);
    let level_ft = levels.height_ft(levels.nearest(end_ft));
    let is_near = (level_ft - end_ft).abs() < PULL_OF_A_LEVEL_FT && (level_ft - from_ft).abs() > PULL_OF_A_LEVEL_FT;
    is_near.then(|| (level_ft - from_ft) / course.rise())
}
