//! Where the workings lie in the scene. A unit is a foot: x is east, y is up and z is south.

use bevy::prelude::*;
use shiftboss_game::views::{FaceId, MineView, PassageId, SharedVec, Spot, VeinSegment};
use shiftboss_rules::land::relief::Relief;

pub const HALF_WIDTH: f32 = 5.0;
pub const HEIGHT: f32 = 10.0;

/// Corners are rounded over this many feet each way.
pub const ROUNDING_FT: f32 = 5.0;

pub fn heading(degrees: f32) -> Vec3 {
    let (sin, cos) = degrees.to_radians().sin_cos();
    Vec3::new(sin, 0.0, -cos)
}

/// A place on a passage's floor line, and the directions there.
#[derive(Clone, Copy)]
pub struct Frame {
    pub floor: Vec3,
    /// Level, and toward the face.
    pub ahead: Vec3,
    /// Longer than a foot on a slope, so that the headroom stays the same.
    pub up: Vec3,
}

impl Frame {
    pub fn level(floor: Vec3, ahead: Vec3) -> Self {
        Self { floor, ahead, up: Vec3::Y }
    }

    pub fn right(self) -> Vec3 {
        self.ahead.cross(Vec3::Y)
    }

    pub fn at(self, right: f32, up: f32) -> Vec3 {
        self.floor + self.right() * right + self.up * up
    }

    pub fn point(self, right: f32, up: f32, ahead: f32) -> Vec3 {
        self.at(right, up) + self.ahead * ahead
    }
}

/// A drift's floor line.
pub struct FloorLine {
    /// The direction in which the drift leaves the shaft.
    outset: Vec3,
    /// Where each section starts: its distance along the drift, its place and its direction.
    bends: Vec<(f32, Vec3, Vec3)>,
}

impl FloorLine {
    fn of(sections: &SharedVec<VeinSegment>, foot: Vec3, outset: Vec3) -> Self {
        let mut place = foot + outset * HALF_WIDTH;
        let mut bends = vec![(0.0, place, outset)];
        for section in sections {
            let (rise, run) = (section.course.slope_deg as f32).to_radians().sin_cos();
            let direction = heading(section.course.heading_deg as f32) * run + Vec3::Y * rise;
            bends.push((section.from.get() as f32, place, direction));
            place += direction * section.length.get() as f32;
        }
        Self { outset, bends }
    }

    fn unrounded(&self, along: f32) -> Vec3 {
        let (from, place, direction) = self.bends[self.bends.partition_point(|bend| bend.0 <= along).max(1) - 1];
        place + direction * (along - from)
    }

    pub fn frame(&self, along: f32) -> Frame {
        // No rounding at the shaft, so that the drift meets its opening exactly.
        let reach = along.clamp(0.0, ROUNDING_FT);
        let samples = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|share| self.unrounded(along + share * reach));
        let run = (samples[4] - samples[0]).normalize_or(self.outset);
        let ahead =
            self.outset.lerp(run.with_y(0.0).normalize_or(self.outset), reach / ROUNDING_FT).normalize_or(self.outset);
        Frame { floor: samples.into_iter().sum::<Vec3>() / 5.0, ahead, up: Vec3::Y / run.xz().length().max(0.72) }
    }
}

/// The workings as they are drawn, which is a little behind the game while they grow.
pub struct Layout {
    pub depth: f32,
    /// The way that face 1 leaves the shaft.
    pub axis: Vec3,
    drifts: [FloorLine; 2],
    /// None at a deep site, which has no surface.
    pub relief: Option<Relief>,
    /// How much of each passage is on show.
    pub shown: Vec<f32>,
}

impl Layout {
    pub fn of(mine: &MineView) -> Self {
        let (depth, axis) = (mine.depth.get() as f32, heading(mine.bearing_deg as f32));
        let drift = |passage, outset| FloorLine::of(&mine.passage(passage).sections, Vec3::NEG_Y * depth, outset);
        Self {
            depth,
            axis,
            relief: mine.claim.surface(),
            drifts: [drift(FaceId::ONE.drift(), axis), drift(FaceId::TWO.drift(), -axis)],
            shown: mine.passages.iter().map(|passage| passage.dug.get() as f32).collect(),
        }
    }

    /// The height of the ground over or under a point.
    pub fn surface(&self, at: Vec3) -> f32 {
        self.relief.map_or(f32::INFINITY, |relief| relief.height(at.x.into(), (-at.z).into()) as f32)
    }

    /// The height of the lowest ground.
    pub fn foot(&self) -> f32 {
        self.relief.map_or(0.0, |relief| relief.foot_ft() as f32)
    }

    pub fn shown(&self, passage: PassageId) -> f32 {
        self.shown[passage.index()]
    }

    pub fn frame(&self, passage: PassageId, along: f32) -> Frame {
        match passage.face() {
            Some(face) => self.drifts[face.index()].frame(along),
            None => Frame::level(Vec3::NEG_Y * along, self.axis),
        }
    }

    /// The middle of the passage at this point.
    pub fn middle(&self, passage: PassageId, along: f32) -> Vec3 {
        self.frame(passage, along).at(0.0, if passage == PassageId::SHAFT { 0.0 } else { HEIGHT / 2.0 })
    }

    pub fn middle_of(&self, spot: Spot) -> Vec3 {
        self.middle(spot.passage, spot.at.get() as f32)
    }

    /// Points along the floor of all that is on show, at most about `most` of them.
    pub fn outline(&self, most: f32) -> Vec<Vec3> {
        let step = (self.shown.iter().sum::<f32>() / most).max(8.0);
        let mut points = vec![Vec3::ZERO, Vec3::NEG_Y * self.shown[0]];
        for (drift, &shown) in self.drifts.iter().zip(&self.shown[1..]).filter(|(_, shown)| **shown > 0.0) {
            points
                .extend((0..=(shown / step).ceil() as u32).map(|nth| drift.unrounded((nth as f32 * step).min(shown))));
        }
        points
    }
}
