//! Everything that has happened. It only grows, so undo needs to remember only the length of each log.

use crate::common::books::LedgerLine;
use crate::common::fights::Fight;
use crate::common::ids::ClaimId;
use crate::common::places::{Heap, Spot};
use crate::common::roll_log::RollLog;
use crate::common::shared_vec::SharedVec;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::named;
use shiftboss_rules::units::{Coins, CubicFeet, Feet, Gp, ManWeeks};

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
        /// Money that player characters put in or are paid.
        Shares = "shares",
    }
}

impl News {
    /// A story line's priority, for when there is no room to show every line.
    pub fn weight(self) -> u8 {
        match self {
            Self::End | Self::Death => 3,
            Self::CaveIn | Self::Fight | Self::Theft | Self::Water | Self::Strike | Self::Sign => 2,
            Self::Peril | Self::Rescue | Self::Strain | Self::Land | Self::Town | Self::Shares => 1,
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
    pub volume: CubicFeet,
    pub worked: ManWeeks,
    pub coins: Coins,
    pub stones: i64,
    pub stones_value: Gp,
    pub sets_stood: u32,
}

/// The totals as they stood when a week ended. A week that changed none has no record.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WeekEnd {
    pub week: u32,
    pub claim: ClaimId,
    pub tally: Tally,
}

/// One cave-in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fall {
    pub shift: ShiftNumber,
    pub claim: ClaimId,
    /// The place rolled, with the passages laid end to end.
    pub from_mouth: Feet,
    pub spot: Spot,
    /// All that came down, chain falls included.
    pub heap: Heap,
    pub sets_crushed: usize,
}

/// Something that the DM has changed or decided. It is secret.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub shift: ShiftNumber,
    pub claim: ClaimId,
    pub text: String,
}

#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Journal {
    pub rolls: RollLog,
    pub ledger: SharedVec<LedgerLine>,
    pub story: SharedVec<Entry>,
    pub falls: SharedVec<Fall>,
    pub fights: SharedVec<Fight>,
    pub weeks: SharedVec<WeekEnd>,
    pub changes: SharedVec<Change>,
}

/// How long each log of the journal was at some moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    pub rolls: usize,
    ledger: usize,
    story: usize,
    falls: usize,
    #[serde(default)]
    fights: usize,
    weeks: usize,
    changes: usize,
}

impl Journal {
    pub fn bookmark(&self) -> Bookmark {
        Bookmark {
            rolls: self.rolls.all.len(),
            ledger: self.ledger.len(),
            story: self.story.len(),
            falls: self.falls.len(),
            fights: self.fights.len(),
            weeks: self.weeks.len(),
            changes: self.changes.len(),
        }
    }

    pub fn truncate_to(&mut self, bookmark: Bookmark) {
        self.rolls.truncate(bookmark.rolls);
        self.ledger.truncate(bookmark.ledger);
        self.story.truncate(bookmark.story);
        self.falls.truncate(bookmark.falls);
        self.fights.truncate(bookmark.fights);
        self.weeks.truncate(bookmark.weeks);
        self.changes.truncate(bookmark.changes);
    }
}
