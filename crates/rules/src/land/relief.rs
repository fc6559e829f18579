//! The ground's shape around a shaft: level, or falling away to one side.

use crate::named;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// Feet of drop for each foot outward.
const HILL_GRADE: f64 = 0.4;
const CLIFF_GRADE: f64 = 8.0;
/// The allowed distance from the shaft to the edge. The minimum leaves room for the camp.
pub const EDGE_FT: RangeInclusive<f64> = 50.0..=500_000.0;
pub const DROP_FT: RangeInclusive<f64> = 10.0..=2_000.0;
/// Only a narrow gorge can be bridged.
pub const WIDTH_FT: RangeInclusive<f64> = 20.0..=200.0;

named! {
    Landform { Level = "level", Hillside = "hillside" | "hill", Cliff = "cliff", Gorge = "gorge" }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Relief {
    pub form: Landform,
    /// The way from the shaft to the edge, and how far it is.
    pub toward_deg: f64,
    pub edge_ft: f64,
    pub drop_ft: f64,
    /// A gorge's width, from rim to rim.
    pub width_ft: f64,
}

impl Default for Relief {
    fn default() -> Self {
        Self { form: Landform::Level, toward_deg: 90.0, edge_ft: 80.0, drop_ft: 80.0, width_ft: 50.0 }
    }
}

impl Relief {
    pub fn is_level(self) -> bool {
        self.form == Landform::Level
    }

    pub fn is_possible(self) -> bool {
        self.toward_deg.abs() <= 360.0
            && EDGE_FT.contains(&self.edge_ft)
            && DROP_FT.contains(&self.drop_ft)
            && WIDTH_FT.contains(&self.width_ft)
    }

    /// How far past the edge a place is.
    pub fn past_the_edge(self, east_ft: f64, north_ft: f64) -> f64 {
        let (east, north) = libm::sincos(self.toward_deg.to_radians());
        east_ft * east + north_ft * north - self.edge_ft
    }

    /// The surface's height, against the shaft's mouth.
    pub fn height(self, east_ft: f64, north_ft: f64) -> f64 {
        let past = || self.past_the_edge(east_ft, north_ft);
        let fallen = match self.form {
            Landform::Level => return 0.0,
            Landform::Hillside => past() * HILL_GRADE,
            Landform::Cliff => past() * CLIFF_GRADE,
            Landform::Gorge => past().min(self.width_ft - past()) * CLIFF_GRADE,
        };
        -fallen.clamp(0.0, self.drop_ft)
    }

    /// The height of the lowest ground, where water could be let out.
    pub fn foot_ft(self) -> f64 {
        match self.form {
            Landform::Level => 0.0,
            Landform::Gorge => -self.drop_ft.min(self.width_ft / 2.0 * CLIFF_GRADE),
            Landform::Hillside | Landform::Cliff => -self.drop_ft,
        }
    }

    /// How far a level tunnel at this height runs from the shaft to daylight.
    pub fn daylight_ft(self, height_ft: f64) -> f64 {
        self.edge_ft - height_ft / if self.form == Landform::Hillside { HILL_GRADE } else { CLIFF_GRADE }
    }
}
