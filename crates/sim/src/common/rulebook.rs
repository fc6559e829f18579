//! The rules and options that a game is played by.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, ShiftNumber, Watch};
use shiftboss_rules::dates::Calendar;
use shiftboss_rules::named::Named;
use shiftboss_rules::{Rules, named};
use std::collections::BTreeSet;
use std::sync::Arc;

named! {
    /// The families of hazard that can be switched off.
    HazardFamily {
        CaveIns = "cave-ins" | "cave-in",
        Weather = "weather",
        Water = "water",
        Theft = "theft",
        Claim = "claim",
        Monsters = "monsters" | "monster",
    }
}

named! {
    /// What counts as one man in a man-week.
    ManWeek { Work = "work", Heads = "heads" | "head" }
}

named! {
    /// What the ruler's share is a share of.
    ShareOf { Products = "products" | "product", Profit = "profit" }
}

/// A sheet's `[options]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub hazards: BTreeSet<HazardFamily>,
    pub upheavals: bool,
    /// There is no DM, so nothing waits for his yes.
    pub solo: bool,
    pub man_week: ManWeek,
    pub work_days: u32,
    pub double_zero_is_doubles: bool,
    pub share_of: ShareOf,
    /// Carrying the spoil out takes part of a shift.
    pub haul: bool,
    pub calendar: Option<Calendar>,
    /// The DM lets his players see the hazards' odds, the loyalty scores and when the next wandering check falls.
    pub shows_odds: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            hazards: HazardFamily::ALL.iter().copied().collect(),
            upheavals: false,
            solo: false,
            man_week: ManWeek::Work,
            work_days: 7,
            double_zero_is_doubles: true,
            share_of: ShareOf::Products,
            haul: false,
            calendar: None,
            shows_odds: false,
        }
    }
}

impl Options {
    /// "14 Thaw 576", or with no calendar "week 2, day 3".
    pub fn date_of(&self, shift: ShiftNumber) -> String {
        self.calendar.as_ref().map_or_else(|| shift.to_string(), |calendar| calendar.date_of(shift))
    }

    /// Under a heading that gives the week: "14 Thaw", or "Day 3".
    pub fn day_of(&self, shift: ShiftNumber) -> String {
        self.calendar.as_ref().map_or_else(|| format!("Day {}", shift.day()), |calendar| calendar.day_of(shift))
    }

    pub fn plays(&self, family: HazardFamily) -> bool {
        self.hazards.contains(&family)
    }
    /// The watch that works this shift, or none on the day of rest.
    pub fn watch_on(&self, shift: ShiftNumber) -> Option<Watch> {
        (shift.of_week() <= self.work_days * SHIFTS_PER_DAY).then(|| shift.watch())
    }
}

#[derive(Resource, Clone)]
pub struct Rulebook {
    pub rules: Arc<Rules>,
    pub options: Options,
    pub is_a_campaign: bool,
}
