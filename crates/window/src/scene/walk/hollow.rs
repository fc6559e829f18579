//! The space near a walker that he can be in: what has been dug, less rubble, walls and deep water.

use crate::scene::diorama::Diorama;
use crate::scene::models::cavity::{self, Cavity};
use crate::scene::models::rubble::span_of;
use crate::scene::ways::spot_at;
use bevy::prelude::*;
use shiftboss_game::views::{Closure, MineView, Spot};

/// A walker's lamp shows nothing beyond this. It is also in `paint.wgsl`.
pub const SIGHT_FT: f32 = 120.0;
/// It is more than a walker can move in one frame, with his own height.
const NEAR_FT: f32 = 16.0;
/// His eye keeps this far from the walls, and from the roof and the floor.
const ELBOW_ROOM_FT: Vec2 = vec2(1.25, 0.8);
/// A ladder takes him this far above a mouth.
const ABOVE_A_MOUTH_FT: f32 = 5.5;
/// Stones lie this far beyond the ends of a heap, and a wall is this thick.
const CLUTTER_FT: f32 = 2.5;

pub struct Hollow<'a> {
    mine: &'a MineView,
    cavities: Vec<Cavity>,
}

impl<'a> Hollow<'a> {
    pub fn around(point: Vec3, diorama: &'a Diorama) -> Self {
        Self::within(NEAR_FT, point, diorama)
    }

    pub fn within(reach_ft: f32, point: Vec3, diorama: &'a Diorama) -> Self {
        let near = diorama.cavities(true).filter(|it| it.field(0.0)(point) < reach_ft);
        Self { mine: diorama.mine(), cavities: cavity::on_show(near, &diorama.layout.shown) }
    }

    /// Those that hold a point, with nothing in the way there.
    fn holding(&self, point: Vec3) -> impl Iterator<Item = &Cavity> {
        self.cavities.iter().filter(move |cavity| {
            let (passage, along) = (self.mine.passage(cavity.passage), cavity.local(point).x);
            let (is_its_own, dug) = (!cavity.span.is_empty(), passage.dug.get() as f32);
            let mut heaps = self.mine.heaps.iter().filter(|heap| heap.passage == passage.id).map(span_of);
            let is_blocked = heaps.any(|heap| (heap.start - CLUTTER_FT..heap.end + CLUTTER_FT).contains(&along))
                || self.mine.is_walled_off(passage.id)
                || self.mine.closures.has(passage.id, Closure::WalledUp) && along > dug - CLUTTER_FT
                || cavity.is_upright && (along < -ABOVE_A_MOUTH_FT || along > dug + ABOVE_A_MOUTH_FT);
            cavity.field(0.0)(point) < 0.0 && !(is_its_own && is_blocked)
        })
    }

    pub fn holds(&self, point: Vec3) -> bool {
        self.holding(point).next().is_some()
    }

    /// Where in the workings an eye is, unless it is in the rock, in rubble or under water.
    pub fn spot_of(&self, eye: Vec3) -> Option<Spot> {
        let is_dry =
            |it: &&Cavity| self.mine.passage(it.passage).water_level_ft.is_none_or(|level| eye.y > level as f32 + 0.3);
        let cavity =
            self.holding(eye).filter(is_dry).max_by_key(|cavity| (!cavity.span.is_empty(), cavity.is_upright))?;
        let along = cavity.local(eye).x.clamp(cavity.span.start, cavity.span.end);
        Some(if cavity.span.is_empty() { cavity.spot } else { spot_at(cavity.passage, along) })
    }

    /// How many of the points round an eye are too close to something. None if the eye cannot be there at all.
    pub fn cramping(&self, eye: Vec3) -> Option<usize> {
        self.spot_of(eye)?;
        let around = (0..8).map(|nth| Quat::from_rotation_y(nth as f32 * 0.785) * Vec3::X * ELBOW_ROOM_FT.x);
        let offsets = around.chain([Vec3::Y, Vec3::NEG_Y].map(|way| way * ELBOW_ROOM_FT.y));
        Some(offsets.filter(|offset| !self.holds(eye + *offset)).count())
    }

    /// Whether a point is in a passage that is too steep to walk.
    pub fn has_a_ladder_at(&self, point: Vec3) -> bool {
        self.holding(point).any(|cavity| cavity.axes[0].y.abs() > 0.8)
    }

    /// How far under a point the floor is, if that is within `most_ft`.
    pub fn floor_under(&self, point: Vec3, most_ft: f32) -> Option<f32> {
        let holds = |down: f32| self.holds(point - Vec3::Y * down);
        let outside =
            (1..).map(|step| 0.5 * step as f32).take_while(|down| *down <= most_ft).find(|down| !holds(*down))?;
        let halve = |[inside, outside]: [f32; 2], _| {
            let middle = inside.midpoint(outside);
            if holds(middle) { [middle, outside] } else { [inside, middle] }
        };
        Some((0..5).fold([outside - 0.5, outside], halve)[0])
    }
}
