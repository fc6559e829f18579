//! The shape of a mine: a shaft, and two drifts that follow the vein section by section.

use super::claim::ClaimId;
use super::floors::Floors;
use crate::land::relief::Relief;
use crate::rules::digging::{Course, SECTION, breaks_surface};
use crate::rules::named::{Named, named};
use crate::rules::shoring::LENGTH_FT;
use crate::rules::units::Feet;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use std::fmt;

/// A drift starts this far from the middle of the shaft.
const SHAFT_WALL_FT: f64 = 5.0;
/// On uneven ground, daylight is found to within this.
const STEP_FT: f64 = 0.25;

named! {
    Face { One = "1", Two = "2" }
}

impl Face {
    pub fn other(self) -> Self {
        if self == Self::One { Self::Two } else { Self::One }
    }

    pub fn drift(self) -> Passage {
        if self == Self::One { Passage::DriftOne } else { Passage::DriftTwo }
    }
}

named! {
    /// In the order that they are laid end to end to place a fall.
    Passage { Shaft = "the shaft", DriftOne = "drift 1", DriftTwo = "drift 2" }
}

impl Passage {
    pub fn face(self) -> Option<Face> {
        match self {
            Self::Shaft => None,
            Self::DriftOne => Some(Face::One),
            Self::DriftTwo => Some(Face::Two),
        }
    }
}

/// A place in the workings.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub passage: Passage,
    pub at: Feet,
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let way = if self.passage == Passage::Shaft { "down" } else { "along" };
        write!(f, "{} ft {way} {}", crate::rules::words::figure(self.at.get(), 0), self.passage)
    }
}

/// One section of the vein. It is an entity from the moment that it is rolled, and secret until it is dug into.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct VeinSegment {
    pub claim: ClaimId,
    pub face: Face,
    /// Along the drift, from the shaft's foot.
    pub from: Feet,
    pub length: Feet,
    pub course: Course,
    /// The floor's height at its start: negative below the surface.
    pub height_ft: f64,
    /// Where it starts, from the middle of the shaft.
    pub east_ft: f64,
    pub north_ft: f64,
}

impl VeinSegment {
    pub fn first(claim: ClaimId, face: Face, depth: Feet, course: Course) -> Self {
        let (east_ft, north_ft) = course.run(SHAFT_WALL_FT);
        Self { claim, face, from: Feet::ZERO, length: SECTION, course, height_ft: -depth.get(), east_ft, north_ft }
    }

    /// East, north and height of the floor, this far into the section.
    pub fn floor(&self, into_ft: f64) -> [f64; 3] {
        let (east, north) = self.course.run(into_ft);
        [self.east_ft + east, self.north_ft + north, self.height_ft + self.course.rise() * into_ft]
    }

    /// The floor's height this far along the drift, or at whichever end of the section is nearer.
    pub fn height_at(&self, along: Feet) -> f64 {
        self.height_ft + self.course.rise() * (along - self.from).clamp(Feet::ZERO, self.length).get()
    }

    pub fn end(&self) -> Feet {
        self.from + self.length
    }

    pub fn followed_by(&self, course: Course) -> Self {
        let [east_ft, north_ft, height_ft] = self.floor(self.length.get());
        Self { from: self.end(), length: SECTION, course, height_ft, east_ft, north_ft, ..*self }
    }

    /// Where along the drift this section leaves the ground, if it does.
    pub fn leaves_ground(&self, relief: Relief) -> Option<Feet> {
        if relief.is_level() {
            return breaks_surface(self.height_ft, self.course, self.length).map(|reach| self.from + reach);
        }
        let steps = (self.length.get() / STEP_FT).ceil() as u32;
        let in_the_open = |step: &u32| self.cover_ft(f64::from(step + 1) * STEP_FT, relief) < -1e-6;
        (0..steps).find(in_the_open).map(|step| self.from + Feet::new(f64::from(step) * STEP_FT))
    }

    /// The rock between the floor and the surface, this far into the section.
    pub fn cover_ft(&self, into_ft: f64, relief: Relief) -> f64 {
        let [east, north, height] = self.floor(into_ft);
        relief.height(east, north) - height
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drift {
    pub dug: Feet,
    /// The section that the face is in, or is about to enter.
    pub lead: VeinSegment,
    /// Where the lead section leaves the ground.
    pub daylight: Option<Feet>,
    /// Whether the vein has been sought across the gorge that it came out in.
    pub sought: bool,
    pub floors: Floors,
    surveyed: Feet,
}

impl Drift {
    pub fn undug(lead: VeinSegment) -> Self {
        Self { dug: Feet::ZERO, lead, daylight: None, sought: false, floors: Floors::default(), surveyed: Feet::ZERO }
    }

    /// With no relief there is no surface.
    pub fn enter(&mut self, section: VeinSegment, relief: Option<Relief>) {
        self.lead = section;
        self.daylight = relief.and_then(|relief| section.leaves_ground(relief));
    }

    pub fn is_surveyed(&self) -> bool {
        let lengths = self.dug.split().0 / LENGTH_FT;
        let within_reach = [self.floors.lowest(), self.floors.highest()]
            .into_iter()
            .flatten()
            .all(|height| height.unsigned_abs() <= 2 * crate::rules::limits::WORKINGS_FT);
        within_reach
            && self.surveyed == Feet::whole(lengths * LENGTH_FT)
            && self.floors.lengths_up_to(f64::INFINITY) == lengths
    }

    /// Notes the floor of each length that has been finished since the last time.
    pub fn survey(&mut self) {
        while self.surveyed + Feet::whole(LENGTH_FT) <= self.dug {
            let height = self.lead.height_at(self.surveyed + Feet::whole(LENGTH_FT / 2));
            self.floors.add(height.round() as i32, 1);
            self.surveyed += Feet::whole(LENGTH_FT);
        }
    }

    pub fn has_run_out(&self) -> bool {
        self.daylight.is_some_and(|daylight| self.dug >= daylight)
    }

    /// How far the face can go before something has to be rolled or told.
    pub fn reach(&self) -> Feet {
        self.daylight.unwrap_or(self.lead.end())
    }
}

/// A placer has workings too, of no depth, which are never dug.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Workings {
    pub depth: Feet,
    pub sunk: Feet,
    pub drifts: [Drift; 2],
    /// What the sheet said was dug already.
    pub inherited: Feet,
}

impl Workings {
    pub fn drift(&self, face: Face) -> &Drift {
        &self.drifts[face as usize]
    }

    pub fn dug(&self, passage: Passage) -> Feet {
        passage.face().map_or(self.sunk, |face| self.drift(face).dug)
    }

    /// Without what the sheet gave, and without bridges.
    pub fn dug_here(&self) -> Feet {
        self.length() - self.inherited
    }

    /// The height of the lowest floor on the way to this passage's end.
    pub fn lowest_ft(&self, passage: Passage) -> f64 {
        let in_the_drift = passage.face().and_then(|face| self.drift(face).floors.lowest());
        in_the_drift.map_or(0.0, f64::from).min(-self.sunk.get())
    }

    pub fn deepest_ft(&self) -> f64 {
        self.lowest_ft(Passage::DriftOne).min(self.lowest_ft(Passage::DriftTwo))
    }

    pub fn end_of(&self, passage: Passage) -> Spot {
        Spot { passage, at: self.dug(passage) }
    }

    /// The floor's height at a passage's end.
    pub fn height_of_end(&self, passage: Passage) -> f64 {
        passage.face().map(|face| self.drift(face)).map_or(-self.sunk.get(), |drift| drift.lead.height_at(drift.dug))
    }

    pub fn length(&self) -> Feet {
        self.sunk + self.drifts[0].dug + self.drifts[1].dug
    }

    /// Each face may go one more length before this is next asked.
    pub fn are_at_the_limit(&self) -> bool {
        self.length() + SECTION > Feet::whole(crate::rules::limits::WORKINGS_FT.into())
    }

    /// The spot this far from the mouth, with the passages laid end to end. A joint belongs to the earlier one.
    pub fn spot_at(&self, from_mouth: Feet) -> Spot {
        let mut at = from_mouth;
        for &passage in &Passage::ALL[..2] {
            if at <= self.dug(passage) {
                return Spot { passage, at };
            }
            at -= self.dug(passage);
        }
        Spot { passage: Passage::DriftTwo, at }
    }
}
