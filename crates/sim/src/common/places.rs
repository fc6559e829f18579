//! Points and stretches of the workings, measured along a passage from its start.

use crate::common::ids::PassageId;
use serde::{Deserialize, Serialize};
use shiftboss_rules::shoring::{LENGTH_FT, Span};
use shiftboss_rules::units::Feet;
use shiftboss_rules::words::figure;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub passage: PassageId,
    pub at: Feet,
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let way = if self.passage == PassageId::SHAFT { "down" } else { "along" };
        write!(f, "{} ft {way} {}", figure(self.at.get(), 0), self.passage)
    }
}

/// A stretch of one passage that is filled with rubble from floor to roof.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heap {
    pub passage: PassageId,
    pub span: Span,
}

impl Heap {
    pub fn covers(&self, spot: Spot) -> bool {
        self.passage == spot.passage && self.span.covers(spot.at)
    }
}

/// One 10-ft length of a passage, which takes one shoring set. They are counted from 0 at the passage's start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BayId {
    pub passage: PassageId,
    pub nth: usize,
}

impl BayId {
    /// How many whole bays there are in this much passage.
    pub fn count_in(length: Feet) -> usize {
        (length.split().0 / LENGTH_FT) as usize
    }

    /// The bay that holds this spot. A spot between two bays is in the later one.
    pub fn at(spot: Spot) -> Self {
        Self { passage: spot.passage, nth: Self::count_in(spot.at) }
    }

    pub fn start(self) -> Feet {
        Feet::whole((self.nth as i64).saturating_mul(LENGTH_FT))
    }

    pub fn end(self) -> Feet {
        self.start() + Feet::whole(LENGTH_FT)
    }

    pub fn middle(self) -> Spot {
        Spot { passage: self.passage, at: self.start() + Feet::whole(LENGTH_FT / 2) }
    }
}
