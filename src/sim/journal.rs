//! Everything that has happened. It only grows, so a snapshot holds just its lengths.

use super::books::LedgerLine;
use super::cave_in::Fall;
use super::claim::{Claim, ClaimId, Life};
use super::dice::Roll;
use super::office::Office;
use super::shoring::Timbering;
use super::stock::Stock;
use super::workings::Workings;
use crate::rules::calendar::ShiftNumber;
use crate::rules::named::named;
use crate::rules::units::{Coins, Feet, Gp, ManWeeks};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

named! {
    /// What a line of the story is about.
    News {
        Work = "work",
        Strike = "strike",
        Crew = "crew",
        Money = "money",
        Strain = "strain",
        CaveIn = "cave-in",
        Peril = "peril",
        Death = "death",
        Rescue = "rescue",
        End = "end",
        Land = "land",
        Sign = "sign",
        Fight = "fight",
        Theft = "theft",
        Water = "water",
/// A campaign's offers, contracts and rivals.
Town = "town",
    }
}

impl News {
    /// Which is told first, when there is no room for all.
    pub fn weight(self) -> u8 {
        match self {
            Self::End | Self::Death => 3,
            Self::CaveIn | Self::Fight | Self::Theft | Self::Water | Self::Strike | Self::Sign => 2,
            Self::Peril | Self::Rescue | Self::Strain | Self::Land | Self::Town => 1,
            Self::Work | Self::Crew | Self::Money => 0,
        }
    }
}

/// A line of the story. It holds nothing secret.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub shift: ShiftNumber,
    pub claim: ClaimId,
    pub news: News,
    pub text: String,
}

/// A mine's totals, counted from the sheet on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub dug: Feet,
    pub worked: ManWeeks,
    pub coins: Coins,
    pub stones: i64,
    pub stones_value: Gp,
    pub sets_stood: u32,
}

impl Tally {
    pub fn of(workings: &Workings, life: &Life, stock: &Stock, timbering: &Timbering) -> Self {
        Self {
            dug: workings.dug_here(),
            worked: life.worked,
            coins: stock.mined.coins,
            stones: stock.mined.stones,
            stones_value: stock.mined.stones_value,
            sets_stood: timbering.plan.sets_stood,
        }
    }
}

/// The totals as they stood when a week ended. A week that changed none has no record.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WeekEnd {
    pub week: u32,
    pub claim: ClaimId,
    pub tally: Tally,
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Journal {
    pub rolls: Vec<Roll>,
    pub ledger: Vec<LedgerLine>,
    pub story: Vec<Entry>,
    pub falls: Vec<Fall>,
    pub weeks: Vec<WeekEnd>,
    /// What the DM has changed or decided. It is secret.
    #[serde(default)]
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub shift: ShiftNumber,
    pub claim: ClaimId,
    pub text: String,
}

/// How long each part of the journal was at some moment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bookmark([usize; 6]);

impl Bookmark {
    pub fn rolls(self) -> usize {
        self.0[0]
    }
}

impl Journal {
    pub fn bookmark(&self) -> Bookmark {
        Bookmark([
            self.rolls.len(),
            self.ledger.len(),
            self.story.len(),
            self.falls.len(),
            self.weeks.len(),
            self.changes.len(),
        ])
    }

    pub fn turn_back_to(&mut self, Bookmark([rolls, ledger, story, falls, weeks, changes]): Bookmark) {
        self.changes.truncate(changes);
        self.rolls.truncate(rolls);
        self.ledger.truncate(ledger);
        self.story.truncate(story);
        self.falls.truncate(falls);
        self.weeks.truncate(weeks);
    }
}

pub fn tally_the_week(mut office: Office, claims: Query<(&Claim, &Workings, &Life, &Stock, &Timbering)>) {
    for (claim, workings, life, stock, timbering) in claims {
        let tally = Tally::of(workings, life, stock, timbering);
        let last = office.journal.weeks.iter().rev().find(|end| end.claim == claim.id);
        if tally != last.map(|end| end.tally).unwrap_or_default() {
            let week = office.now().week();
            office.journal.weeks.push(WeekEnd { week, claim: claim.id, tally });
        }
    }
}
