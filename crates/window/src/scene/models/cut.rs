//! Where the block of country is cut away. The cut faces the camera, and winds to pass just behind the workings.

use crate::scene::mesh::course::{Frame, Layout};
use crate::scene::mesh::pose::Pose;
use crate::scene::models::camp::CAMP_RADIUS_FT;
use bevy::prelude::*;
use shiftboss_game::views::PLOT_FT;
use std::ops::RangeInclusive;

/// How steeply the cut may turn toward the viewer, in feet for each foot across.
const STEEPEST_TURN: f32 = 1.1;

/// The cutaway. Its coordinates are "across" the screen and "back" from the viewer.
pub struct Cut {
    pub pose: Pose,
    /// The width of a facet. It doubles as the camera draws back, so there are always about as many.
    pub cell: f32,
    /// The columns of facets that are in sight.
    pub columns: RangeInclusive<i32>,
    /// Where the block begins and ends, across.
    pub sides: [f32; 2],
    pub top: f32,
    pub bottom: f32,
    /// The height of the lowest ground.
    pub foot: f32,
    /// How far the country goes on behind the cut.
    pub thickness: f32,
    /// The workings near the focus: across, height and back.
    pub near: Vec<Vec3>,
    backs: Vec<f32>,
}

impl Cut {
    /// `aspect` is the width of what is seen, over the window's height.
    pub fn through(layout: &Layout, pose: Pose, aspect: f32) -> Self {
        let seen = |point: Vec3| vec3(point.dot(pose.right()), point.y, point.dot(pose.back()));
        let (focus, outline) = (seen(pose.focus), layout.outline(3000.0).into_iter().map(seen).collect::<Vec<_>>());
        let cell = 2.0 * (pose.distance / 62.0).log2().ceil().exp2().max(2.0);
        let (low, high) =
            outline.iter().fold((Vec3::ZERO, Vec3::ZERO), |(low, high), point| (low.min(*point), high.max(*point)));
        let margin = 150.0 + 0.12 * (high.x - low.x);
        let sight = pose.half_height() * aspect * 1.8 + 30.0;

        let is_near =
            |point: &&Vec3| (point.x - focus.x).abs() < sight && (point.z - focus.z).abs() < 0.55 * pose.distance;
        let mut near: Vec<_> = outline.iter().filter(is_near).copied().collect();
        near = near.iter().step_by(near.len() / 250 + 1).chain(near.last()).copied().collect();
        let across =
            near.iter().fold([f32::MAX, f32::MIN], |[left, right], point| [left.min(point.x), right.max(point.x)]);

        let widest =
            layout.block.map(|corners| corners.map(|corner| seen(corner).x).into_iter().fold(0.0, f32::max) + 30.0);
        let sides = widest.map_or([low.x - margin, high.x + margin], |half| [-half, half]);
        let column = |across: f32| (across.clamp(sides[0], sides[1]) / cell).round() as i32;
        let columns = column(focus.x - sight)..=column(focus.x + sight);
        let back_at = |column: i32| {
            let at = (column as f32 * cell).min(across[1]).max(across[0]);
            let behind = |point: &Vec3| point.z - STEEPEST_TURN * ((point.x - at).abs() - 6.0).max(0.0);
            near.iter().map(behind).reduce(f32::max).unwrap_or(focus.z)
        };
        let rough: Vec<_> = columns.clone().map(back_at).collect();
        let smoothed = |nth: usize| {
            (-3..=3).map(|step| rough[nth.saturating_add_signed(step).min(rough.len() - 1)]).sum::<f32>() / 7.0
        };
        Self {
            backs: (0..rough.len()).map(smoothed).collect(),
            top: high.y + 90.0,
            foot: layout.foot(),
            bottom: layout.block.map_or(
                low.y.min(-layout.depth).min(layout.foot() + 40.0) - 80.0 - 0.3 * (high.z - low.z).max(high.x - low.x),
                |corners| corners[0].y - 130.0,
            ),
            thickness: 62.0 + 0.1 * pose.distance,
            pose,
            cell,
            columns,
            sides,
            near,
        }
    }

    /// How far back the cut is at this point across.
    pub fn back(&self, across: f32) -> f32 {
        let place = (across / self.cell - *self.columns.start() as f32).clamp(0.0, self.backs.len() as f32 - 1.0);
        self.backs[place.floor() as usize].lerp(self.backs[place.ceil() as usize], place.fract())
    }

    /// The part of an upright sheet just behind the block that cannot be seen, across and up.
    pub fn what_it_hides(&self) -> Rect {
        if self.foot == 0.0 {
            return Rect::new(self.sides[0], f32::MIN, self.sides[1], 0.0);
        }
        // Here the sheet is bright. Where the cut winds forward, the viewer can see over the turf and round the ends.
        let winding = self.farthest_back() - self.backs.iter().copied().fold(f32::MAX, f32::min);
        let (aside, down) = (2.0 * self.cell + 0.2 * winding, self.cell + winding * self.pose.pitch.tan().max(0.0));
        let min = vec2(self.sides[0] + aside, self.bottom + 2.0 * self.cell);
        Rect { min, max: vec2(self.sides[1] - aside, self.foot - down).max(min) }
    }

    pub fn farthest_back(&self) -> f32 {
        self.backs.iter().copied().fold(f32::MIN, f32::max)
    }

    pub fn place(&self, across: f32, height: f32, back: f32) -> Vec3 {
        self.pose.right() * across + Vec3::Y * height + self.pose.back() * back
    }

    /// A mountain's village stands on the turf behind the cut, and so turns with it and hides none of the workings.
    pub fn plot(&self, [column, row]: [i32; 2], layout: &Layout) -> Frame {
        let across =
            (column as f32 + 0.3 * row as f32 * (column as f32).signum()) * PLOT_FT + 20.0 * (column as f32).signum();
        let at = self.place(across, 0.0, self.back(across) + self.thickness * [0.14, 0.55][row as usize % 2]);
        Frame::level(at.with_y(layout.surface(at)), -self.pose.back())
    }

    /// From the first column in sight to the last, across.
    pub fn in_sight(&self) -> RangeInclusive<f32> {
        *self.columns.start() as f32 * self.cell..=*self.columns.end() as f32 * self.cell
    }

    /// How far above and below the focus the cut can be seen.
    pub fn upright_sight(&self) -> f32 {
        self.pose.half_height() * 1.5 / self.pose.pitch.cos().max(0.4) + 12.0
    }

    pub fn shows_the_surface(&self) -> bool {
        self.pose.focus.y + self.upright_sight() > self.foot
    }

    pub fn shows_an_end(&self) -> bool {
        self.in_sight().start() - self.cell < self.sides[0] || self.in_sight().end() + self.cell > self.sides[1]
    }

    /// Whether the shaft's head is cut through or in front of the cut, and its ground would hide none of the workings.
    pub fn shows_the_camp(&self) -> bool {
        let is_hidden = |point: &Vec3| {
            // Where the line from it to the eye comes out of the ground.
            let back = point.z + point.y / self.pose.pitch.tan().max(0.01);
            point.x.abs() < CAMP_RADIUS_FT && point.z > 7.0 && (-12.0..CAMP_RADIUS_FT).contains(&back)
        };
        !self.near.iter().any(is_hidden)
            && self.back(0.0) > -self.thickness
            && (self.in_sight().start() - 50.0..self.in_sight().end() + 50.0).contains(&0.0)
    }
}
