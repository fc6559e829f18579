//! The ids that orders, views and saves know things by. Unlike an `Entity`, each survives undo and reloading.

use serde::{Deserialize, Serialize};
use std::fmt;

/// Claims are numbered from 0, in the order that they were staked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ClaimId(pub u32);

impl ClaimId {
    /// For the rolls, money and news of a campaign that belong to no one mine.
    pub const COMPANY: Self = Self(u32::MAX);
    /// For rolls that the DM is asked for, and that no log keeps.
    pub const SPARE: Self = Self(u32::MAX - 1);
}

/// Workers are numbered across the whole company, in the order that they were hired.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct WorkerId(pub u32);

/// A mine's junctions are numbered from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct JunctionId(pub u32);

impl JunctionId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Workers who have been put on plans together. A mine's gangs are numbered from 0, in the order that they were formed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GangId(pub u32);

/// A mine's veins are numbered in the order that they were struck, from 0 for the one that it was staked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct VeinId(pub u32);

impl VeinId {
    pub const FIND: Self = Self(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A mine's incidents are numbered from 0, in the order that they began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct IncidentId(pub u32);

/// A mine's passages are numbered in the order that they were laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PassageId(pub u32);

impl PassageId {
    /// Every mine has it. It is the shaft, if there is one, and what closes a whole mine is recorded against it.
    pub const FIRST: Self = Self(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A mine's faces are numbered from 1, in the order that they were opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FaceId(pub u32);

impl FaceId {
    pub const ONE: Self = Self(1);
    pub const TWO: Self = Self(2);
    /// The two that open where the shaft reaches the vein. They run opposite ways.
    pub const FROM_THE_SHAFT: [Self; 2] = [Self::ONE, Self::TWO];

    /// Its number, counted from 0.
    pub fn index(self) -> usize {
        self.0 as usize - 1
    }
}

impl fmt::Display for FaceId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
