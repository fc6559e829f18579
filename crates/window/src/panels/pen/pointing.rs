//! What the pointer is on: a passage, the ground, or a plane that a leg is drawn in.

use crate::panels::common::stage::Sight;
use crate::scene::mesh::course::in_the_scene;
use crate::scene::models::cut::Cut;
use bevy::math::{Ray3d, Vec3};
use bevy_egui::egui::Pos2;
use shiftboss_game::views::{PassageView, Solid, Spot, Stretch};
use shiftboss_rules::units::Feet;

/// A passage can be missed by this much on the screen, which is about what a finger misses by.
const LEEWAY_POINTS: f32 = 7.0;
const STEPS_TO_THE_GROUND: u32 = 600;

/// How far along a ray it enters a box, and how far it leaves it.
fn crossing(ray: Ray3d, solid: &Solid, leeway_ft: f32) -> Option<[f32; 2]> {
    let (to_the_middle, mut inside) = (in_the_scene(solid.middle) - ray.origin, [0.0, f32::MAX]);
    for (axis, reach) in solid.axes.map(in_the_scene).into_iter().zip(solid.reach.to_array()) {
        let [one, other] = [-1.0, 1.0]
            .map(|side| (to_the_middle.dot(axis) + side * (reach as f32 + leeway_ft)) / ray.direction.dot(axis));
        inside = [inside[0].max(one.min(other)), inside[1].min(one.max(other))];
    }
    (inside[0] <= inside[1]).then_some(inside)
}

/// The spot under the pointer, of those passages that are wanted. They may be dug or only planned.
pub fn spot_under(sight: Sight, pointer: Pos2, is_wanted: impl Fn(&PassageView) -> bool) -> Option<Spot> {
    let (ray, mine) = (sight.ray(pointer), sight.diorama.mine());
    let hit = |(passage, stretch): (&PassageView, Stretch), leeway_ft: f32| {
        let solid = Solid::of(&stretch, passage.size);
        let [near, far] = crossing(ray, &solid, leeway_ft)?;
        let past_its_middle =
            (ray.get_point(near.midpoint(far)) - in_the_scene(solid.middle)).dot(in_the_scene(solid.axes[0]));
        let at =
            (stretch.from + Feet::new(solid.reach.x + f64::from(past_its_middle))).clamp(stretch.from, stretch.end());
        sight.rig.slice.holds(stretch.height_at(at) as f32).then_some((near, Spot { passage: passage.id, at }))
    };
    let nearest = |leeway_ft| {
        let passages = mine.kept_passages().filter(|passage| is_wanted(passage));
        let stretches =
            passages.flat_map(|passage| passage.line_to(passage.known_length()).map(move |stretch| (passage, stretch)));
        stretches.filter_map(|part| hit(part, leeway_ft)).min_by(|one, other| one.0.total_cmp(&other.0))
    };
    let leeway_ft = 1.5 + LEEWAY_POINTS / sight.stage.foot(sight.rig, sight.rig.now.focus);
    nearest(0.0).or_else(|| nearest(leeway_ft)).map(|(_, spot)| spot)
}

/// The place on the surface under the pointer. What has been cut away is not there to be pointed at.
pub fn ground_under(sight: Sight, pointer: Pos2) -> Option<Vec3> {
    let (ray, layout, pose) = (sight.ray(pointer), &sight.diorama.layout, sight.rig.now);
    layout.relief?;
    let cut = (!pose.looks_down()).then(|| Cut::through(layout, pose, sight.rig.aspect * 2.0 * sight.rig.reach().x));
    let is_there = |place: &Vec3| {
        cut.as_ref().is_none_or(|cut| {
            (0.0..cut.thickness).contains(&(place.dot(pose.back()) - cut.back(place.dot(pose.right()))))
        })
    };
    let places = (1..=STEPS_TO_THE_GROUND)
        .map(|step| ray.get_point(3.0 * pose.distance * step as f32 / STEPS_TO_THE_GROUND as f32));
    let mut in_the_open = None;
    for place in places.filter(is_there) {
        if place.y <= layout.surface(place) {
            return in_the_open.map(|before: Vec3| before.midpoint(place));
        }
        in_the_open = Some(place);
    }
    None
}

/// Where the pointer is in the plane through this place. Toward the horizon it goes no further than can be seen.
pub fn in_a_plane(sight: Sight, pointer: Pos2, through: Vec3, normal: Vec3) -> Vec3 {
    let (ray, furthest) = (sight.ray(pointer), 4.0 * sight.rig.now.distance);
    let distance = (through - ray.origin).dot(normal) / ray.direction.dot(normal);
    let place = ray.get_point(if (0.0..furthest).contains(&distance) { distance } else { furthest });
    place - normal * (place - through).dot(normal)
}
