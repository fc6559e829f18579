//! The log of every die that has been rolled.

use crate::common::ids::ClaimId;
use crate::common::shared_vec::SharedVec;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::dice::Dice;
use shiftboss_rules::roll_note::RollNote;
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::table::Mark;
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    pub shift: ShiftNumber,
    pub claim: ClaimId,
    pub name: RollName,
    pub dice: Dice,
    pub result: u32,
    /// It was rolled at the table, and not by the program.
    pub typed: bool,
    pub mark: Mark,
    /// What the result meant.
    pub row: RollNote,
}

impl Roll {
    /// Whether it was rolled to make the mine. A fight before the first shift has the same shift number.
    pub fn made_the_mine(&self) -> bool {
        use RollName::*;
        self.shift.0 == 0
            && matches!(
                self.name,
                Product | Mithril | Gem | Quality | Pure | Placer | Life | Depth | Direction | WaterTable
            )
    }
}

/// Identifies a roll in a way that survives a replay.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RollId {
    pub shift: ShiftNumber,
    pub claim: ClaimId,
    pub name: RollName,
    /// Its place among the rolls of that shift, claim and name.
    pub nth: usize,
}

#[derive(Clone, Debug, Default)]
pub struct RollLog {
    /// It includes the secret rolls.
    pub all: SharedVec<Roll>,
    /// For each roll that the DM has changed, by its place in `all`: what it first showed. It is secret.
    pub changed_from: BTreeMap<usize, u32>,
    /// The rolls that the players may see, among the first `sorted` of all.
    open: SharedVec<Roll>,
    sorted: usize,
}

/// What has been published follows from the rest.
impl PartialEq for RollLog {
    fn eq(&self, other: &Self) -> bool {
        self.all == other.all && self.changed_from == other.changed_from
    }
}

impl RollLog {
    pub fn of(all: SharedVec<Roll>, changed_from: BTreeMap<usize, u32>) -> Self {
        Self { all, changed_from, ..Self::default() }
    }

    /// The id of a roll with this place in the log, whether or not it has been made yet.
    pub fn id_at(&self, place: usize, shift: ShiftNumber, claim: ClaimId, name: RollName) -> RollId {
        let of_this_shift = self.all.iter().take(place).rev().take_while(|roll| roll.shift == shift);
        RollId {
            shift,
            claim,
            name,
            nth: of_this_shift.filter(|roll| (roll.claim, roll.name) == (claim, name)).count(),
        }
    }

    /// The rolls that the players may see, as of the last [`Self::publish`].
    pub fn open(&self) -> &SharedVec<Roll> {
        &self.open
    }

    /// Adds the open rolls that have been made since the last call to [`Self::open`].
    pub fn publish(&mut self) {
        self.open.extend(self.all.iter_from(self.sorted).filter(|roll| !roll.name.is_secret()).cloned());
        self.sorted = self.all.len();
    }

    pub fn truncate(&mut self, len: usize) {
        let published = self.all.iter_from(len).take(self.sorted.saturating_sub(len));
        self.open.truncate(self.open.len() - published.filter(|roll| !roll.name.is_secret()).count());
        self.sorted = self.sorted.min(len);
        self.all.truncate(len);
        self.changed_from.split_off(&len);
    }
}
