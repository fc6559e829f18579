//! The shape of a mine: a shaft, and two drifts that follow the vein section by section.

use super::claim::ClaimId;
use crate::rules::digging::{Course, SECTION, breaks_surface};
use crate::rules::named::{Named, named};
use crate::rules::units::Feet;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use std::fmt;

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
}

impl VeinSegment {
    pub fn first(claim: ClaimId, face: Face, depth: Feet, course: Course) -> Self {
        Self { claim, face, from: Feet::ZERO, length: SECTION, course, height_ft: -depth.get() }
    }

    pub fn end(&self) -> Feet {
        self.from + self.length
    }

    pub fn followed_by(&self, course: Course) -> Self {
        let height_ft = self.height_ft + self.course.rise() * self.length.get();
        Self { from: self.end(), length: SECTION, course, height_ft, ..*self }
    }

    /// Where along the drift this section leaves the ground, if it does.
    pub fn leaves_ground(&self) -> Option<Feet> {
        breaks_surface(self.height_ft, self.course, self.length).map(|reach| self.from + reach)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drift {
    pub dug: Feet,
    /// The section that the face is in, or is about to enter.
    pub lead: VeinSegment,
    /// Where the lead section leaves the ground.
    pub daylight: Option<Feet>,
}

impl Drift {
    pub fn enter(&mut self, section: VeinSegment, deep: bool) {
        self.lead = section;
        self.daylight = if deep { None } else { section.leaves_ground() };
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

    pub fn length(&self) -> Feet {
        self.sunk + self.drifts[0].dug + self.drifts[1].dug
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
