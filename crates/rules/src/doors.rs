//! Doors, and their price by the square foot.

use super::Rules;
use super::units::Gp;
use crate::named;
use crate::table::marked;
use serde::{Deserialize, Serialize};

named! {
    DoorKind {
        Trap = "trap door",
        Wooden = "wooden" | "wooden door",
        Reinforced = "reinforced" | "reinforced door",
        Iron = "iron" | "iron door",
        Portcullis = "portcullis",
        Secret = "secret" | "secret door",
    }
}

impl DoorKind {
    pub fn in_full(self) -> String {
        if matches!(self, Self::Trap | Self::Portcullis) { self.to_string() } else { format!("{self} door") }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct DoorRow {
    pub feet: [u32; 2],
    pub gp: f64,
    pub holds_percent: u32,
}

marked!(IronPlates { holds_percent_per_half_inch: u32 });

/// The thickness of an iron door's plates, in half inches.
pub const USUAL_PLATES: u32 = 2;
pub const THICKEST_PLATES: u32 = 12;

/// An iron door's rate is for the usual plates, so each half inch more or less moves the price by half of it.
pub fn plated_door_price(rules: &Rules, kind: DoorKind, feet: [u32; 2], half_inches: u32) -> Gp {
    let a_half_inch = f64::from(feet[0]) * f64::from(feet[1]) * rules.door_rates[kind] / f64::from(USUAL_PLATES);
    let (usual, more) = (door_price(rules, kind, feet), f64::from(half_inches) - f64::from(USUAL_PLATES));
    if kind == DoorKind::Iron { (usual + Gp::new(more * a_half_inch)).max(usual.percent(25)) } else { usual }
}

/// The chance that a door at the entrance keeps raiders out, in percent.
pub fn holds_percent(rules: &Rules, kind: DoorKind, half_inches: u32) -> u32 {
    let step = if kind == DoorKind::Iron { rules.iron_plates.holds_percent_per_half_inch } else { 0 };
    (rules.doors[kind].holds_percent + step * half_inches).saturating_sub(step * USUAL_PLATES).min(100)
}

pub fn door_price(rules: &Rules, kind: DoorKind, [width, height]: [u32; 2]) -> Gp {
    let usual = rules.doors[kind];
    let more = f64::from(width) * f64::from(height) - f64::from(usual.feet[0]) * f64::from(usual.feet[1]);
    // A secret door or a trap door is no cheaper for being small.
    let more = if matches!(kind, DoorKind::Secret | DoorKind::Trap) { more.max(0.0) } else { more };
    // The book's rates would make a small enough iron door free, so none costs less than its own plate.
    let least = f64::from(width) * f64::from(height) * rules.door_rates[kind].min(usual.gp / 100.0);
    Gp::new((usual.gp + more * rules.door_rates[kind]).max(least))
}
