//! Where the workings lie in the scene. A unit is a foot: x is east, y is up and z is south.

use bevy::math::DVec3;
use bevy::prelude::*;
use shiftboss_game::views::{BayId, MineView, PassageId, PassageView, Stretch};
use shiftboss_rules::land::relief::Relief;

/// Of the book's tunnel.
pub const HALF_WIDTH: f32 = 5.0;

/// Corners are rounded over this many feet each way.
pub const ROUNDING_FT: f32 = 5.0;

/// From east, north and up.
pub fn in_the_scene(place: DVec3) -> Vec3 {
    vec3(place.x as f32, place.z as f32, -place.y as f32)
}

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

/// Where a straight part of a passage starts.
struct Bend {
    along: f32,
    place: Vec3,
    direction: Vec3,
    /// Level, even if the passage is upright.
    ahead: Vec3,
}

impl Bend {
    fn is_upright(&self) -> bool {
        self.direction.y.abs() == 1.0
    }
}

/// A passage's floor line, and its size.
struct FloorLine {
    bends: Vec<Bend>,
    size: Vec2,
    /// It is still being dug, or ends at the foot of a shaft, and so has more lamps there.
    is_lit_at_its_end: bool,
}

impl FloorLine {
    fn of(passage: &PassageView) -> Self {
        let bend = |stretch: &Stretch| {
            let ((rise, run), ahead) =
                (stretch.course.slope_deg.to_radians().sin_cos(), heading(stretch.course.heading_deg as f32));
            let (along, place) = (stretch.from.get() as f32, in_the_scene(stretch.floor(0.0)));
            Bend { along, place, direction: ahead * run as f32 + Vec3::Y * rise as f32, ahead }
        };
        Self {
            bends: passage.line.iter().map(bend).collect(),
            size: vec2(passage.size.width_ft as f32, passage.size.height_ft as f32),
            is_lit_at_its_end: passage.face.is_some()
                || passage.is_unfinished()
                || passage.stretch_at(passage.dug).course.is_upright(),
        }
    }

    fn bend_before(&self, along: f32) -> &Bend {
        &self.bends[self.bends.partition_point(|bend| bend.along < along).max(1) - 1]
    }

    fn unrounded(&self, along: f32) -> Vec3 {
        let bend = self.bend_before(along);
        bend.place + if along < 0.0 && !bend.is_upright() { bend.ahead } else { bend.direction } * (along - bend.along)
    }

    fn frame(&self, along: f32) -> Frame {
        // There is no rounding at its start, or next to what is upright.
        let (own, reach) = (self.bend_before(along), along.clamp(0.0, ROUNDING_FT));
        if [-reach, 0.0, reach].iter().any(|offset| self.bend_before(along + offset).is_upright()) {
            return Frame::level(self.unrounded(along), own.ahead);
        }
        let samples = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|share| self.unrounded(along + share * reach));
        let run = (samples[4] - samples[0]).normalize_or(own.ahead);
        let ahead = run.with_y(0.0).normalize_or(own.ahead);
        Frame { floor: samples.into_iter().sum::<Vec3>() / 5.0, ahead, up: Vec3::Y / run.xz().length().max(0.72) }
    }
}

/// The workings as they are drawn, which is a little behind the game while they grow.
pub struct Layout {
    pub depth: f32,
    /// The way that the first passage sets out or, from a shaft, the first drift.
    pub axis: Vec3,
    lines: Vec<FloorLine>,
    /// Where the passages from the surface start.
    pub mouths: Vec<Vec3>,
    /// None at a deep site, which has no surface.
    pub relief: Option<Relief>,
    /// The eight corners of a mountain's claim.
    pub block: Option<[Vec3; 8]>,
    /// How much of each passage is on show.
    pub shown: Vec<f32>,
}

impl Layout {
    pub fn of(mine: &MineView) -> Self {
        let from_the_surface = mine.kept_passages().filter(|passage| passage.off.is_none());
        Self {
            depth: mine.depth.get() as f32,
            axis: heading(mine.bearing_deg() as f32),
            relief: mine.claim.surface(),
            block: mine.claim.block.map(|block| {
                std::array::from_fn(|corner| {
                    in_the_scene(DVec3::from(std::array::from_fn(|axis| {
                        if corner >> axis & 1 == 0 { block.least[axis] } else { block.most[axis] }
                    })))
                })
            }),
            lines: mine.every_passage().map(FloorLine::of).collect(),
            mouths: from_the_surface.map(|passage| in_the_scene(passage.line[0].floor(0.0))).collect(),
            shown: mine.passages.iter().map(|passage| passage.dug.get() as f32).collect(),
        }
    }

    /// The height of the ground over or under a point.
    pub fn surface(&self, at: Vec3) -> f32 {
        self.relief.map_or(f32::INFINITY, |relief| relief.height(at.x.into(), (-at.z).into()) as f32)
    }

    /// The nearest point of the ground to a place that is out in the open. A deep site is open only over its mouths.
    pub fn brought_to_the_ground(&self, place: Vec3) -> Option<Vec3> {
        if self.relief.is_none() {
            let is_over = |mouth: &Vec3| place.y > 0.3 && place.y < 20.0 && place.xz().distance(mouth.xz()) < 16.0;
            return self.mouths.iter().any(is_over).then(|| place.with_y(0.3));
        }
        let above = Some(place.y - 0.3 - self.surface(place)).filter(|above| *above > 0.0)?;
        let slope = |way: Vec3| self.surface(place + way * 0.5) - self.surface(place - way * 0.5);
        let upward = vec3(-slope(Vec3::X), 1.0, -slope(Vec3::Z));
        Some(place - upward * above / upward.length_squared())
    }

    /// The height of the lowest ground.
    pub fn foot(&self) -> f32 {
        self.relief.map_or(0.0, |relief| relief.foot_ft() as f32)
    }

    /// The height of the lowest floor that is on show.
    pub fn lowest_ft(&self) -> f32 {
        let lowest_of = |(line, &shown): (&FloorLine, &f32)| {
            let corners = line.bends.iter().take_while(|bend| bend.along < shown).map(|bend| bend.place.y);
            corners.fold(if shown > 0.0 { line.unrounded(shown).y } else { 0.0 }, f32::min)
        };
        self.lines.iter().zip(&self.shown).map(lowest_of).fold(0.0, f32::min)
    }

    pub fn shown(&self, passage: PassageId) -> f32 {
        self.shown[passage.index()]
    }

    pub fn frame(&self, passage: PassageId, along: f32) -> Frame {
        self.lines[passage.index()].frame(along)
    }

    /// Its width and its height.
    pub fn size(&self, passage: PassageId) -> Vec2 {
        self.lines[passage.index()].size
    }

    pub fn is_upright(&self, passage: PassageId, along: f32) -> bool {
        self.lines[passage.index()].bend_before(along).is_upright()
    }

    /// The middle of the ladder in an upright passage, facing its wall. It stands off the walls, so that it shows from any side.
    pub fn ladder(&self, passage: PassageId, along: f32) -> Frame {
        let (frame, corner) = (self.frame(passage, along), (self.size(passage) / 2.0 - vec2(1.6, 2.4)).max(Vec2::ZERO));
        Frame::level(frame.point(-corner.x, 0.0, -corner.y), -frame.right())
    }

    /// Where a climber's feet are: just off that ladder, facing it.
    pub fn on_the_ladder(&self, passage: PassageId, along: f32) -> Frame {
        let ladder = self.ladder(passage, along);
        Frame::level(ladder.point(0.0, 0.0, -1.3), ladder.ahead)
    }

    /// How far along it the lower end is of the upright part that holds this point, as far as that is on show.
    pub fn foot_of_the_ladder(&self, passage: PassageId, along: f32) -> f32 {
        let line = &self.lines[passage.index()];
        let end =
            line.bends.iter().find(|bend| bend.along >= along && bend.along > 0.0).map_or(f32::MAX, |bend| bend.along);
        let bend = line.bend_before(along);
        if bend.direction.y < 0.0 { end.min(self.shown(passage)) } else { bend.along }
    }

    pub fn is_lit_at_its_end(&self, passage: PassageId) -> bool {
        self.lines[passage.index()].is_lit_at_its_end
    }

    /// The middle of the passage at this point.
    pub fn middle(&self, passage: PassageId, along: f32) -> Vec3 {
        self.frame(passage, along)
            .at(0.0, if self.is_upright(passage, along) { 0.0 } else { self.size(passage).y / 2.0 })
    }

    /// Its passage has this many bays side by side.
    pub fn middle_of_a_bay(&self, bay: BayId, across: usize) -> Vec3 {
        let along = (bay.middle().at.get() as f32).min(self.shown(bay.passage));
        let aside = ((bay.column as f32 + 0.5) / across as f32 - 0.5) * self.size(bay.passage).x;
        self.middle(bay.passage, along) + self.frame(bay.passage, along).right() * aside
    }

    /// Points along the floor of all that is on show, at most about `most` of them.
    pub fn outline(&self, most: f32) -> Vec<Vec3> {
        let step = (self.shown.iter().sum::<f32>() / most).max(8.0);
        let mut points = self.mouths.clone();
        for (line, &shown) in self.lines.iter().zip(&self.shown).filter(|(_, shown)| **shown > 0.0) {
            // A room is given by its walls, less the half of a tunnel that everything is taken to have.
            let beside = (line.size.x / 2.0 - HALF_WIDTH).max(0.0);
            for along in (0..=(shown / step).ceil() as u32).map(|nth| (nth as f32 * step).min(shown)) {
                let (middle, right) = (line.unrounded(along), line.bend_before(along).ahead.cross(Vec3::Y) * beside);
                points.extend([middle + right].into_iter().chain((beside > 0.0).then_some(middle - right)));
            }
        }
        points
    }
}
