//! How land is held, what gives a mine away, and the figures of each hazard.

use super::table::marked;
use crate::named;
use crate::named::Named;
use crate::table::Mark;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::OnceLock;

named! {
    /// How much control the ruler has over an area.
    Country { Settled = "settled", Frontier = "frontier", Wild = "wild" | "wilderness", Remote = "remote" }
}

impl Country {
    /// Whether the ruler's charters apply here.
    pub fn is_ruled(self) -> bool {
        self <= Self::Frontier
    }
}

marked!(RulersShare { share_percent: u32, weak_percent: u32 });
marked!(Law {
    fine_percent: u32,
    death_percent: u32,
    weak_percent: u32,
    protected_percent: u32,
    settled_title_gp: f64,
    frontier_title_gp: f64,
});
marked!(Clues {
    entrance: u32,
    behind_brush: u32,
    tailings: u32,
    noise_per_100_ft: u32,
    most_noise: u32,
    smoke: u32,
    remote_smoke: u32,
    brush_gp: f64,
    big_lot_of_other_metal_percent: u32,
    big_lot_of_stones_gp: f64,
});
marked!(BigLot { gp: f64 });
marked!(Remedies { wall_gp: f64, spear_gp: f64, burnt_camp_gp: f64, ransom_weeks: f64 });

/// `assets/rules/hazards.toml` says what each figure is.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct HazardRow {
    pub percent: f64,
    pub per: f64,
    pub warning: u32,
    pub stays_days: u32,
    pub hit_dice: u32,
    pub gp: f64,
    pub share_percent: u32,
    pub odds_percent: u32,
}

impl Default for HazardRow {
    fn default() -> Self {
        Self {
            percent: 0.0,
            per: 1.0,
            warning: 0,
            stays_days: 0,
            hit_dice: 0,
            gp: 0.0,
            share_percent: 0,
            odds_percent: 0,
        }
    }
}

/// Keyed by name, so that a new hazard needs no change here.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hazards {
    pub mark: Mark,
    #[serde(flatten)]
    rows: BTreeMap<String, HazardRow>,
    /// The same rows in the order of the hazards, since most shifts look one up.
    #[serde(skip)]
    in_order: OnceLock<Vec<HazardRow>>,
}

impl Hazards {
    pub fn rows(&self) -> &BTreeMap<String, HazardRow> {
        &self.rows
    }

    pub fn row_mut(&mut self, kind: impl Named) -> &mut HazardRow {
        self.in_order.take();
        self.rows.entry(kind.name().into()).or_default()
    }

    /// `Kind` must be the same type at every call.
    pub fn row<Kind: Named>(&self, kind: Kind) -> HazardRow {
        let row = |kind: &Kind| self.rows.get(kind.name()).copied().unwrap_or_default();
        self.in_order.get_or_init(|| Kind::ALL.iter().map(row).collect())[kind.place()]
    }
}
