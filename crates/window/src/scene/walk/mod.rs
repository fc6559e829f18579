//! Being in the mine on foot, with a lamp.

pub mod hollow;
#[cfg(test)]
mod tests;
pub mod tour;

use crate::scene::diorama::Diorama;
use crate::scene::mesh::pose::{Pose, yaw_toward};
use crate::scene::walk::hollow::Hollow;
use crate::scene::walk::tour::Tour;
use crate::scene::ways::mouths;
use bevy::prelude::*;
use shiftboss_game::views::Spot;
use std::f32::consts::{PI, TAU};

pub const EYE_HEIGHT_FT: f32 = 5.2;
const FT_PER_SECOND: f32 = 11.0;
/// He is moved in steps no longer than this, so that he cannot pass through anything.
const STEP_FT: f32 = 0.4;
/// On a ladder, going ahead climbs if he looks up or down by more than this.
const CLIMBING_PITCH: f32 = 0.55;
const STEEPEST_PITCH: f32 = 1.45;
/// A walker's pose has its focus this far ahead of him.
const FOCUS_FT: f32 = 60.0;
/// A click takes him no further than this.
const FURTHEST_CLICK_FT: f32 = 90.0;

#[derive(Clone)]
pub struct Walker {
    pub eye: Vec3,
    /// As a [`Pose`] has them.
    yaw: f32,
    pitch: f32,
    pub spot: Spot,
    /// What the keys and sticks ask for in the next frame: to the right, up a ladder, and ahead. 1 is a walking pace.
    pub push: Vec3,
    /// A place that was clicked, and that he is making for.
    goal: Option<Vec3>,
    pub tour: Option<Tour>,
    pub is_on_a_ladder: bool,
}

impl Walker {
    /// At the first mouth, facing in. None if nothing has been dug that he could stand in.
    pub fn at_the_mouth(diorama: &Diorama) -> Option<Self> {
        let layout = &diorama.layout;
        mouths(diorama.mine()).filter(|spot| layout.shown(spot.passage) > 0.0).find_map(|mouth| {
            let along = mouth.at.get() as f32;
            let inward = if along > 0.0 { -1.0 } else { 1.0 };
            let (frame, is_upright) =
                (layout.frame(mouth.passage, along), layout.is_upright(mouth.passage, along + 0.01 * inward));
            let ahead = if diorama.mine().is_the_shaft(mouth.passage) { layout.axis } else { frame.ahead * inward };
            let eye = match is_upright {
                true => frame.at(0.0, 3.5) - ahead * (layout.size(mouth.passage).min_element() / 2.0 - 2.0).max(0.0),
                false => frame.at(0.0, EYE_HEIGHT_FT.min(layout.size(mouth.passage).y - 1.0)) - ahead * 2.0,
            };
            let (spot, pitch) = (Hollow::around(eye, diorama).spot_of(eye)?, if is_upright { 0.95 } else { 0.0 });
            let (yaw, push) = (yaw_toward(ahead), Vec3::ZERO);
            Some(Self { eye, yaw, pitch, spot, push, goal: None, tour: None, is_on_a_ladder: is_upright })
        })
    }

    pub fn pose(&self) -> Pose {
        let pose = Pose { focus: self.eye, yaw: self.yaw, pitch: self.pitch, distance: FOCUS_FT };
        Pose { focus: self.eye + pose.rotation() * Vec3::NEG_Z * FOCUS_FT, ..pose }
    }

    /// To the right and down, in radians.
    pub fn turn(&mut self, by: Vec2) {
        (self.yaw, self.pitch) = (self.yaw - by.x, (self.pitch + by.y).clamp(-STEEPEST_PITCH, STEEPEST_PITCH));
    }

    /// Turns by this share of the way to looking along a direction.
    fn turn_toward(&mut self, way: Vec3, share: f32) {
        let yaw = if way.xz().length() > 0.15 * way.length() { yaw_toward(way) } else { self.yaw };
        let pitch = (-way.y).atan2(way.xz().length()).clamp(-1.1, 1.1);
        self.turn(vec2((self.yaw - yaw + PI).rem_euclid(TAU) - PI, pitch - self.pitch) * share.min(1.0));
    }

    /// Sets out for whatever is seen in this direction.
    pub fn make_for(&mut self, way: Vec3, diorama: &Diorama) {
        let points = (1..FURTHEST_CLICK_FT as u32).map(|feet| self.eye + way * feet as f32);
        let hollow = Hollow::within(FURTHEST_CLICK_FT, self.eye, diorama);
        let last = points.take_while(|point| hollow.holds(*point)).last();
        (self.goal, self.tour) = (last, None);
    }

    pub fn is_moving(&self) -> bool {
        self.goal.is_some() || self.tour.is_some() || self.push != Vec3::ZERO
    }

    /// Returns false if he can no longer be where he is, as under a fall or a flood.
    pub fn pass(&mut self, seconds: f32, diorama: &Diorama) -> bool {
        let (push, seconds) = (std::mem::take(&mut self.push), seconds.min(0.25));
        if push != Vec3::ZERO {
            (self.goal, self.tour) = (None, None);
        }
        if let Some(tour) = self.tour.take() {
            self.tour = tour.lead(self, seconds, diorama);
        } else {
            self.walk(push, seconds, &Hollow::around(self.eye, diorama));
        }
        Hollow::around(self.eye, diorama).spot_of(self.eye).map(|spot| self.spot = spot).is_some()
    }

    fn walk(&mut self, push: Vec3, seconds: f32, hollow: &Hollow) {
        let (pose, start) = (self.pose(), self.eye);
        let to_the_goal = self.goal.map_or(Vec3::ZERO, |goal| goal - self.eye);
        let looked = if self.pitch.abs() > CLIMBING_PITCH { -self.pitch.signum() * push.z } else { 0.0 };
        let is_by_a_ladder = self
            .goal
            .is_some_and(|goal| hollow.has_a_ladder_at(self.eye) || self.is_on_a_ladder || goal.y > self.eye.y);
        let clicked = if is_by_a_ladder && to_the_goal.y.abs() > to_the_goal.xz().length() {
            to_the_goal.y.signum()
        } else {
            0.0
        };
        let climb = (push.y + looked + clicked).clamp(-1.0, 1.0);
        let level = pose.right() * push.x + pose.back() * push.z + to_the_goal.with_y(0.0).normalize_or_zero();
        let distance = FT_PER_SECOND * seconds * push.abs().max_element().clamp(1.0, 2.0);
        let (steps, mut has_climbed) = ((distance / STEP_FT).ceil(), false);
        for _ in 0..steps as u32 {
            has_climbed = self.climb_or_settle(climb, distance / steps, hollow);
            if !has_climbed || push.y != 0.0 {
                self.step(level.clamp_length_max(1.0) * distance / steps, push.z > 0.0, hollow);
            }
            // One who has come to the foot of a ladder looks ahead again.
            if !has_climbed && climb < 0.0 && hollow.has_a_ladder_at(self.eye) {
                self.pitch = self.pitch.min(0.0);
            }
        }
        let is_stuck = seconds > 0.0 && self.eye.distance(start) < 0.2 * distance;
        self.goal.take_if(|goal| is_stuck || goal.xz().distance(self.eye.xz()) < 2.5 && !has_climbed);
    }

    /// Moves the eye if that leaves it no more cramped than it is.
    fn try_to_move(&mut self, by: Vec3, hollow: &Hollow) -> bool {
        let now = hollow.cramping(self.eye).unwrap_or(usize::MAX);
        let has_room = hollow.cramping(self.eye + by).is_some_and(|then| then <= now);
        self.eye += if has_room { by } else { Vec3::ZERO };
        has_room
    }

    /// Goes up or down a ladder if he asks to and there is one, and otherwise finds his feet. Returns whether he climbed.
    fn climb_or_settle(&mut self, climb: f32, step_ft: f32, hollow: &Hollow) -> bool {
        let floor_ft = hollow.floor_under(self.eye, EYE_HEIGHT_FT + 2.0);
        let has_a_ladder = |up: f32| hollow.has_a_ladder_at(self.eye + Vec3::Y * up);
        let is_over_a_drop = floor_ft.is_none_or(|floor_ft| floor_ft > EYE_HEIGHT_FT + 0.1);
        self.is_on_a_ladder = is_over_a_drop && (has_a_ladder(0.0) || has_a_ladder(-EYE_HEIGHT_FT - 0.5));
        let can_climb = if climb < 0.0 {
            self.is_on_a_ladder
        } else {
            self.is_on_a_ladder || has_a_ladder(0.0) || has_a_ladder(6.0)
        };
        if climb != 0.0 && can_climb {
            return self.try_to_move(Vec3::Y * climb * step_ft, hollow);
        }
        if !self.is_on_a_ladder {
            let rise = floor_ft.map_or(-step_ft, |floor_ft| (EYE_HEIGHT_FT - floor_ft).clamp(-step_ft, step_ft));
            _ = rise.abs() > 0.03 && self.try_to_move(Vec3::Y * rise, hollow);
        }
        false
    }

    /// He ducks under a low roof, and slides along a wall. With `follows_the_wall`, he also turns with it.
    fn step(&mut self, step: Vec3, follows_the_wall: bool, hollow: &Hollow) {
        if step == Vec3::ZERO
            || [0.0, 0.4, -0.4, -1.2, -2.2].iter().any(|up| self.try_to_move(step + Vec3::Y * *up, hollow))
        {
            return;
        }
        for turn in [0.35_f32, -0.35, 0.7, -0.7, 1.1, -1.1] {
            if self.try_to_move(Quat::from_rotation_y(turn) * step * turn.cos(), hollow) {
                self.yaw += if follows_the_wall { 0.12 * turn * step.length() / STEP_FT } else { 0.0 };
                return;
            }
        }
    }
}
