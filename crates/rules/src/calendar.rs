//! Shifts, watches, days and weeks.

use crate::named;
use serde::{Deserialize, Serialize};
use std::fmt;

pub const HOURS_PER_SHIFT: u32 = 8;
pub const SHIFTS_PER_DAY: u32 = 3;
pub const SHIFTS_PER_WEEK: u32 = 21;
pub const SHIFTS_PER_MONTH: u32 = 4 * SHIFTS_PER_WEEK;
pub const WEEKS_PER_QUARTER: u32 = 12;

named! {
    /// One of the day's three shifts. A worker keeps to his own.
    Watch { First = "1", Second = "2", Third = "3" }
}

/// A shift by its number. The first is 1, and 0 is the time before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ShiftNumber(pub u32);

impl ShiftNumber {
    pub fn first_of_week(week: u32) -> Self {
        Self(week.saturating_sub(1) * SHIFTS_PER_WEEK + 1)
    }

    fn elapsed(self) -> u32 {
        self.0.saturating_sub(1)
    }

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    pub fn week(self) -> u32 {
        self.elapsed() / SHIFTS_PER_WEEK + 1
    }

    /// From 1 to 21.
    pub fn of_week(self) -> u32 {
        self.elapsed() % SHIFTS_PER_WEEK + 1
    }

    /// From 1 to 7.
    pub fn day(self) -> u32 {
        (self.of_week() - 1) / SHIFTS_PER_DAY + 1
    }

    pub fn watch(self) -> Watch {
        [Watch::First, Watch::Second, Watch::Third][(self.elapsed() % SHIFTS_PER_DAY) as usize]
    }

    /// A part of a week counts as one.
    pub fn weeks_since(self, earlier: Self) -> u32 {
        self.0.saturating_sub(earlier.0).div_ceil(SHIFTS_PER_WEEK)
    }

    /// The weeks from now to the end of `week`.
    pub fn weeks_until(self, week: u32) -> f64 {
        (f64::from(week) - f64::from(self.0) / f64::from(SHIFTS_PER_WEEK)).max(0.0)
    }

    pub fn ends_week(self) -> bool {
        self.0.is_multiple_of(SHIFTS_PER_WEEK)
    }
}

impl fmt::Display for ShiftNumber {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "week {}, day {}", self.week(), self.day())
    }
}
