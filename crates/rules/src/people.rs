//! Who works in a mine.

use crate::Rules;
use crate::digging::DiggingRow;
use crate::fight::Creature;
use crate::named;
use crate::named::Named;
use crate::own_creatures::Size;
use serde::{Deserialize, Serialize};
use std::fmt;

named! {
    /// The rows of Table 27.
    Race {
        Halfling = "halfling",
        Human = "human" | "man" | "men",
        Gnoll = "gnoll",
        Gnome = "gnome",
        Kobold = "kobold",
        Goblin = "goblin",
        Orc = "orc",
        Dwarf = "dwarf" | "dwarves" | "dwarven",
        Hobgoblin = "hobgoblin",
        Ogre = "ogre",
        HillGiant = "hill giant",
        FireGiant = "fire giant",
        FrostGiant = "frost giant",
        StoneGiant = "stone giant",
    } or
    /// A burrower or one of the DM's creatures, put to work.
    Creature(Creature)
}

impl Race {
    /// Its row of Table 27, or what stands for that.
    pub fn digging(self, rules: &Rules) -> DiggingRow {
        let Self::Creature(creature) = self else { return rules.digging[self] };
        creature.own().map_or_else(|| rules.burrowing.get(creature).copied(), |own| own.digs).unwrap_or_default()
    }

    pub fn hit_points(self, rules: &Rules) -> u32 {
        if let Self::Creature(creature) = self { creature.hit_points(rules) } else { rules.hit_points[self] }
    }

    /// In percent of a human's. A creature has a wage of its own.
    pub fn wage_percent(self, rules: &Rules) -> Option<u32> {
        rules.race_wages.get(self).copied()
    }

    /// Ogres and giants carry a set alone, whatever their Strength.
    pub fn is_huge(self) -> bool {
        if let Self::Creature(creature) = self {
            return creature.own().is_none_or(|own| own.size == Size::Large);
        }

        matches!(self, Self::Ogre | Self::HillGiant | Self::FireGiant | Self::FrostGiant | Self::StoneGiant)
    }

    pub fn is_larger_than_a_man(self) -> bool {
        self == Self::Gnoll || self.is_huge()
    }

    /// "1 dwarf", "8 dwarves".
    pub fn counted(self, how_many: u32) -> String {
        match self {
            Self::Dwarf if how_many != 1 => format!("{how_many} dwarves"),
            Self::Creature(creature) if how_many != 1 => creature.counted(how_many),
            _ => super::words::count(how_many, self.name()),
        }
    }
}

named! {
    Job {
        Dig = "dig" | "digger" | "miner" | "pan" | "panner",
        Shore = "shore" | "shorer",
        Help = "help" | "helper" | "labourer" | "laborer",
        Bail = "bail" | "bailer" | "pump",
        Guard = "guard",
        Smelt = "smelt" | "smelter",
        Cut = "cut" | "cutter" | "gem cutter" | "jeweller",
        /// Only a player character can be at a mine with no job.
        AtLeisure = "none" | "nothing",
    }
}

impl Job {
    /// Those that someone can be hired for.
    pub const PAID: &[Self] = Self::ALL.split_at(Self::AtLeisure as usize).0;

    /// What someone who does this job is called.
    pub fn title(self) -> &'static str {
        match self {
            Self::Dig => "miner",
            Self::Shore => "shorer",
            Self::Help => "helper",
            Self::Bail => "bailer",
            Self::Guard => "guard",
            Self::Smelt => "smelter",
            Self::Cut => "gem cutter",
            Self::AtLeisure => "owner",
        }
    }
}

/// A Strength score. Only an 18 has a percentile, and a plain 18 has 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Strength {
    score: u8,
    percentile: u8,
}

impl Strength {
    /// Only an 18 keeps the percentile.
    pub fn of(score: u32, percentile: u32) -> Self {
        Self { score: score.clamp(3, 25) as u8, percentile: if score == 18 { percentile.min(100) as u8 } else { 0 } }
    }

    pub fn score(self) -> u32 {
        self.score.into()
    }
}

impl Default for Strength {
    fn default() -> Self {
        Self { score: 10, percentile: 0 }
    }
}

impl TryFrom<String> for Strength {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let parse = || match text.split_once('/') {
            None => {
                let score = text.trim().parse().ok()?;
                (3..=25).contains(&score).then_some(Self { score, percentile: 0 })
            }
            Some((score, percentile)) => {
                let percentile = if percentile.trim() == "00" { 100 } else { percentile.trim().parse().ok()? };
                (score.trim() == "18" && (1..=100).contains(&percentile)).then_some(Self { score: 18, percentile })
            }
        };
        parse().ok_or_else(|| "Strength is 3 to 25, or \"18/01\" to \"18/00\"".into())
    }
}

impl From<Strength> for String {
    fn from(strength: Strength) -> Self {
        strength.to_string()
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.percentile {
            0 => write!(f, "{}", self.score),
            percentile => write!(f, "18/{:02}", percentile % 100),
        }
    }
}
