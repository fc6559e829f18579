//! The block of rock that a mountain's claim is bounded by.

use glam::DVec3;
use serde::{Deserialize, Serialize};

/// A claim that has one never ends with its veins, and each gang there keeps to its own work.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    /// East, north and up.
    pub least: [f64; 3],
    pub most: [f64; 3],
    /// No planned stretch slopes more, unless it is upright.
    pub steepest_deg: f64,
}

impl Block {
    pub fn holds(&self, place: DVec3) -> bool {
        place.cmpge(self.least.into()).all() && place.truncate().cmple(DVec3::from(self.most).truncate()).all()
    }

    pub fn is_possible(&self) -> bool {
        (0..3).all(|axis| (-5000.0..0.0).contains(&self.least[axis]) && (0.0..5000.0).contains(&self.most[axis]))
            && (15.0..=90.0).contains(&self.steepest_deg)
    }
}
