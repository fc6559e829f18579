//! Doors, and their price by the square foot.

use super::Rules;
use super::units::Gp;
use crate::named;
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

pub fn door_price(rules: &Rules, kind: DoorKind, [width, height]: [u32; 2]) -> Gp {
    let usual = rules.doors[kind];
    let more = f64::from(width) * f64::from(height) - f64::from(usual.feet[0]) * f64::from(usual.feet[1]);
    // A secret door or a trap door is no cheaper for being small.
    let more = if matches!(kind, DoorKind::Secret | DoorKind::Trap) { more.max(0.0) } else { more };
    // The book's rates would make a small enough iron door free, so none costs less than its own plate.
    let least = f64::from(width) * f64::from(height) * rules.door_rates[kind].min(usual.gp / 100.0);
    Gp::new((usual.gp + more * rules.door_rates[kind]).max(least))
}
