//! Dates in a campaign's own calendar. The rules still count in weeks of 7 days.

use crate::calendar::{SHIFTS_PER_DAY, ShiftNumber};
use crate::limits;
use serde::{Deserialize, Serialize};

pub const MOST_MONTHS: usize = 100;
pub const LONGEST_MONTH: u32 = 1_000;
pub const LATEST_YEAR: u32 = 1_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calendar {
    /// Each with its days. A festival between two months is a short month.
    pub months: Vec<(String, u32)>,
    /// These three give the game's first day. The month is an index.
    pub day: u32,
    pub month: usize,
    pub year: u32,
    /// It follows the year.
    pub era: String,
}

impl Calendar {
    /// Says what is wrong with it, if anything is.
    pub fn check(&self) -> Result<(), &'static str> {
        let is_too_long = |name: &String| name.chars().count() > limits::NAME_CHARS;
        let faults = [
            (!(1..=MOST_MONTHS).contains(&self.months.len()), "A calendar has 1 to 100 months."),
            (self.months.iter().any(|(_, days)| !(1..=LONGEST_MONTH).contains(days)), "A month has 1 to 1,000 days."),
            (
                self.months.iter().any(|(name, _)| is_too_long(name)) || is_too_long(&self.era),
                "A name can have at most 80 characters.",
            ),
            (
                self.months.get(self.month).is_none_or(|(_, days)| !(1..=*days).contains(&self.day)),
                "The first day is not in that month.",
            ),
            (self.year > LATEST_YEAR, "The year is at most 1,000,000."),
        ];
        faults.iter().find(|(found, _)| *found).map_or(Ok(()), |(_, why)| Err(why))
    }

    /// The day, the month and the year of a shift.
    fn parts_of(&self, shift: ShiftNumber) -> (u32, &(String, u32), u32) {
        let days_of = |months: &[(String, u32)]| months.iter().map(|(_, days)| days).sum::<u32>();
        let elapsed = days_of(&self.months[..self.month]) + self.day - 1 + shift.0.saturating_sub(1) / SHIFTS_PER_DAY;
        let (years, mut days) = (elapsed / days_of(&self.months), elapsed % days_of(&self.months));
        let month = self.months.iter().find(|(_, length)| days.checked_sub(*length).map(|rest| days = rest).is_none());
        (days + 1, month.expect("the days left are fewer than a year's"), self.year + years)
    }

    /// "14 Thaw". A month of one day goes by its name alone.
    pub fn day_of(&self, shift: ShiftNumber) -> String {
        let (day, (month, length), _) = self.parts_of(shift);
        if *length == 1 { month.clone() } else { format!("{day} {month}") }
    }

    /// "14 Thaw 576 CY".
    pub fn date_of(&self, shift: ShiftNumber) -> String {
        format!("{} {} {}", self.day_of(shift), self.parts_of(shift).2, self.era).trim_end().into()
    }
}
