//! The line that a passage's floor follows. Places are east, north and up, in feet from the middle of the first mouth.

use crate::common::shared_vec::SharedVec;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use shiftboss_rules::digging::{Course, SECTION, breaks_surface};
use shiftboss_rules::land::relief::Relief;
use shiftboss_rules::units::Feet;

/// The step of the search for where a section of vein leaves uneven ground.
const STEP_FT: f64 = 0.25;

/// One straight part of a floor line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stretch {
    /// How far along its passage it starts.
    pub from: Feet,
    pub length: Feet,
    pub course: Course,
    /// The floor's height at its start: negative below the surface.
    pub height_ft: f64,
    pub east_ft: f64,
    pub north_ft: f64,
}

impl Stretch {
    /// The first stretch of a passage.
    pub fn starting_at(start: DVec3, course: Course, length: Feet) -> Self {
        Self { from: Feet::ZERO, length, course, height_ft: start.z, east_ft: start.x, north_ft: start.y }
    }

    /// The place of the floor, this far into the stretch.
    pub fn floor(&self, into_ft: f64) -> DVec3 {
        let (east, north) = self.course.run(into_ft);
        DVec3::new(self.east_ft + east, self.north_ft + north, self.height_ft + self.course.rise() * into_ft)
    }

    /// The place of the floor this far along the passage, or at whichever end of the stretch is nearer.
    pub fn floor_at(&self, along: Feet) -> DVec3 {
        self.floor((along - self.from).clamp(Feet::ZERO, self.length).get())
    }

    /// The height of [`Self::floor_at`].
    pub fn height_at(&self, along: Feet) -> f64 {
        self.height_ft + self.course.rise() * (along - self.from).clamp(Feet::ZERO, self.length).get()
    }

    pub fn end(&self) -> Feet {
        self.from + self.length
    }

    /// The next section of vein.
    pub fn followed_by(&self, course: Course) -> Self {
        Self { from: self.end(), ..Self::starting_at(self.floor(self.length.get()), course, SECTION) }
    }

    /// The part of it that lies before this point of the passage.
    pub fn cut_at(&self, along: Feet) -> Self {
        Self { length: (along - self.from).min(self.length), ..*self }
    }

    /// The part of it that lies past this point of the passage, which must be before its end.
    pub fn part_past(&self, along: Feet) -> Self {
        let from = along.max(self.from);
        Self { from, ..Self::starting_at(self.floor_at(from), self.course, self.end() - from) }
    }

    /// Itself, cut into parts that are no longer than this.
    pub fn in_pieces_of(self, longest: Feet) -> impl Iterator<Item = Self> {
        let starts = std::iter::successors(Some(Feet::ZERO), move |into| Some(*into + longest));
        starts.take_while(move |into| *into < self.length).map(move |into| Self {
            from: self.from + into,
            length: longest.min(self.length - into),
            ..if into == Feet::ZERO { self } else { Self::starting_at(self.floor(into.get()), self.course, longest) }
        })
    }

    /// Where along the passage a section of vein leaves the ground, if it does. Touching the surface is not enough.
    pub fn leaves_ground(&self, relief: Relief) -> Option<Feet> {
        if relief.is_level() {
            return breaks_surface(self.height_ft, self.course, self.length).map(|reach| self.from + reach);
        }
        let steps = (self.length.get() / STEP_FT).ceil() as u32;
        let in_the_open = |step: &u32| self.cover_ft(f64::from(step + 1) * STEP_FT, relief) < -1e-6;
        (0..steps).find(in_the_open).map(|step| self.from + Feet::new(f64::from(step) * STEP_FT))
    }

    /// The rock between the floor and the surface, this far into the stretch.
    pub fn cover_ft(&self, into_ft: f64, relief: Relief) -> f64 {
        let floor = self.floor(into_ft);
        relief.height(floor.x, floor.y) - floor.z
    }
}

/// Stretches in order, each starting where the last one ends.
pub type FloorLine = SharedVec<Stretch>;

/// The stretch that holds this point. A corner belongs to the stretch before it. The line must not be empty.
pub fn stretch_at(line: &FloorLine, along: Feet) -> &Stretch {
    &line[line.partition_point(|stretch| stretch.end() < along).min(line.len() - 1)]
}
