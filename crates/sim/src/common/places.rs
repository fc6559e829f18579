//! Points and stretches of the workings, measured along a passage from its start.

use crate::common::ids::PassageId;
use serde::{Deserialize, Serialize};
use shiftboss_rules::shoring::{LENGTH_FT, Span};
use shiftboss_rules::units::Feet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Spot {
    pub passage: PassageId,
    pub at: Feet,
}

/// The rubble of a fall, along part of one passage.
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

/// A part of a passage's roof that takes one shoring set. It is 10 ft long, and at most 10 ft wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BayId {
    pub passage: PassageId,
    /// Counted from 0 at the passage's start.
    pub row: usize,
    /// Counted from 0 at its left wall.
    pub column: usize,
}

impl BayId {
    /// How many whole rows of bays there are in this much passage.
    pub fn rows_in(length: Feet) -> usize {
        (length.split().0 / LENGTH_FT) as usize
    }

    /// The first bay of the row that holds this spot. A spot between two rows is in the later one.
    pub fn at(spot: Spot) -> Self {
        Self { passage: spot.passage, row: Self::rows_in(spot.at), column: 0 }
    }

    pub fn start(self) -> Feet {
        Feet::whole((self.row as i64).saturating_mul(LENGTH_FT))
    }

    pub fn end(self) -> Feet {
        self.start() + Feet::whole(LENGTH_FT)
    }

    pub fn middle(self) -> Spot {
        Spot { passage: self.passage, at: self.start() + Feet::whole(LENGTH_FT / 2) }
    }
}
