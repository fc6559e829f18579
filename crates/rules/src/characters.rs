//! Player characters: their figures, the work that each may do, and their spells.

use crate::dice::Damage;
use crate::exploring::Calling;
use crate::fight::{CreatureRow, Fighter};
use crate::named::{Named, plain};
use crate::own_creatures::{ARMOUR_CLASS, HIT_POINTS};
use crate::people::{Job, Race, Strength};
use crate::table::marked;
use crate::units::Gp;
use crate::{Rules, limits, named};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

pub const LEVELS: RangeInclusive<u32> = 0..=40;
pub const SCORES: RangeInclusive<u32> = 3..=25;
pub const SHARES: RangeInclusive<f64> = 0.0..=1_000_000.0;
/// Of proficiencies, and of spells.
pub const LONGEST_LIST: usize = 40;

marked!(CharacterRule { to_hit_percent: [u32; 4], experience_per_gp: f64 });

named! {
    /// The proficiencies that the mining rules ask for.
    Proficiency {
        Miner = "miner" | "mining",
        Smelter = "smelter" | "smelting",
        GemCutter = "gem cutter" | "gem cutting" | "jeweller" | "jeweler",
        Carpenter = "carpenter" | "carpentry",
        Mason = "mason" | "stonemason" | "masonry" | "stonemasonry",
    }
}

named! {
    Spell {
        Light = "light",
        Knock = "knock",
        FindTraps = "find traps",
        Cure = "cure wounds" | "cure" | "cure light wounds",
        Bolt = "lightning bolt",
        Bless = "bless",
        Haste = "haste",
        Strength = "strength",
    }
}

/// The spells that this calling has for one day, from the lowest level that has each.
pub fn spells_of(calling: Calling, level: u32) -> Vec<Spell> {
    use Spell::*;
    let by_level: &[_] = match calling {
        Calling::Cleric => {
            &[(1, Cure), (1, Bless), (2, Cure), (3, Cure), (3, FindTraps), (3, Light), (5, Cure), (7, Cure), (7, Bless)]
        }
        Calling::MagicUser => &[(1, Light), (3, Knock), (4, Strength), (5, Bolt), (6, Haste), (7, Knock), (9, Bolt)],
        Calling::Fighter | Calling::Scout => &[],
    };
    by_level.iter().filter(|(from, _)| *from <= level).map(|(_, spell)| *spell).collect()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerCharacter {
    pub name: String,
    /// These two are any words, since a campaign has races and classes of its own.
    pub race: String,
    pub class: String,
    pub level: u32,
    pub hit_points: u32,
    pub armour_class: i32,
    /// If it is not given, he strikes as a hired adventurer of his calling does.
    pub damage: Option<Damage>,
    pub strength: Strength,
    /// Intelligence, Wisdom, Dexterity, Constitution and Charisma.
    pub scores: [u32; 5],
    pub proficiencies: Vec<String>,
    /// If they are not given, they go by his class and level.
    pub spells: Option<Vec<Spell>>,
    pub share: f64,
}

impl PlayerCharacter {
    pub const SCORE_NAMES: [&str; 5] = ["intelligence", "wisdom", "dexterity", "constitution", "charisma"];

    /// With the usual figures.
    pub fn named(name: String) -> Self {
        Self {
            name,
            race: "human".into(),
            class: "fighter".into(),
            level: 1,
            hit_points: 10,
            armour_class: 7,
            damage: None,
            strength: Strength::default(),
            scores: [10; 5],
            proficiencies: Vec::new(),
            spells: None,
            share: 1.0,
        }
    }

    /// A full die of his first class at the first level, and an average one for each level after.
    pub fn usual_hit_points(&self) -> u32 {
        let sides = match self.callings().next() {
            Some(Calling::MagicUser) => 4,
            Some(Calling::Scout) => 6,
            Some(Calling::Cleric) => 8,
            _ => 10,
        };
        sides + self.level.saturating_sub(1) * (sides + 1) / 2
    }

    pub fn wisdom(&self) -> u32 {
        self.scores[1]
    }

    /// The row of Table 27 that he works by.
    pub fn works_as(&self) -> Race {
        Race::parse(&self.race).unwrap_or(Race::Human)
    }

    /// One for each class of his that is known here.
    pub fn callings(&self) -> impl Iterator<Item = Calling> {
        self.class.split(['/', ',']).filter_map(|class| match plain(class).as_str() {
            "fighter" | "ranger" | "paladin" | "cavalier" | "barbarian" | "warrior" => Some(Calling::Fighter),
            "cleric" | "druid" | "priest" => Some(Calling::Cleric),
            "magicuser" | "mu" | "illusionist" | "mage" | "wizard" => Some(Calling::MagicUser),
            "thief" | "assassin" | "monk" | "bard" | "thiefacrobat" | "rogue" | "scout" => Some(Calling::Scout),
            _ => None,
        })
    }

    /// The one that he fights as: the best of his, or else a fighter's.
    pub fn calling(&self, rules: &Rules) -> Calling {
        self.callings()
            .max_by_key(|calling| rules.characters.to_hit_percent[calling.place()])
            .unwrap_or(Calling::Fighter)
    }

    pub fn spells_of_a_day(&self) -> Vec<Spell> {
        self.spells
            .clone()
            .unwrap_or_else(|| self.callings().flat_map(|calling| spells_of(calling, self.level)).collect())
    }

    pub fn has(&self, wanted: Proficiency) -> bool {
        self.proficiencies.iter().any(|listed| Proficiency::parse(listed) == Some(wanted))
    }

    /// Says which proficiency he lacks for this job, if he lacks one.
    pub fn may_take(&self, job: Job) -> Result<(), String> {
        let (any_of, who): (&[_], _) = match job {
            Job::Smelt => (&[Proficiency::Smelter], "a smelter"),
            Job::Cut => (&[Proficiency::GemCutter], "a gem cutter"),
            Job::Shore => {
                (&[Proficiency::Carpenter, Proficiency::Mason, Proficiency::Miner], "a carpenter, a mason or a miner")
            }
            _ => return Ok(()),
        };
        let has_one = any_of.iter().any(|wanted| self.has(*wanted));
        if has_one { Ok(()) } else { Err(format!("Only {who} can {job}, and {} has no such proficiency.", self.name)) }
    }

    pub fn fighter(&self, rules: &Rules) -> Fighter {
        let calling = self.calling(rules);
        let row = CreatureRow {
            hit_dice: (self.level * rules.characters.to_hit_percent[calling.place()]).div_ceil(100),
            armour_class: self.armour_class,
            blow: self.damage.map_or(rules.callings[calling].blow, Damage::blow_percent),
            morale: 100,
            damage: self.damage,
        };
        Fighter { row, hit_points: self.hit_points, damage: 0, handicap: 0 }
    }

    /// "dwarf fighter 7".
    pub fn in_brief(&self) -> String {
        format!("{} {} {}", self.race, self.class, self.level)
    }

    /// Says what is wrong with him, if anything is.
    pub fn check(&self) -> Result<(), &'static str> {
        let mut words = [&self.name, &self.race, &self.class].into_iter().chain(&self.proficiencies);
        let faults = [
            (self.name.trim().is_empty(), "A character needs a name."),
            (words.any(|text| text.chars().count() > limits::NAME_CHARS), "A name can have at most 80 characters."),
            (!LEVELS.contains(&self.level), "A level is from 0 to 40."),
            (!HIT_POINTS.contains(&self.hit_points), "Hit points are from 1 to 10,000."),
            (!ARMOUR_CLASS.contains(&self.armour_class), "Armour class is from -10 to 10."),
            (!self.scores.iter().all(|score| SCORES.contains(score)), "A score is from 3 to 25."),
            (!SHARES.contains(&self.share), "A share is from 0 to 1,000,000."),
            (
                self.proficiencies.len().max(self.spells_of_a_day().len()) > LONGEST_LIST,
                "A character can have at most 40 proficiencies and 40 spells.",
            ),
        ];
        faults.iter().find(|(found, _)| *found).map_or(Ok(()), |(_, why)| Err(why))
    }
}

/// A sum in whole hundredths, split by shares so that the parts add up to it. With no shares at all, nobody has any.
pub fn split_by_shares(sum: Gp, shares: &[f64]) -> Vec<Gp> {
    let (all, mut so_far, mut given): (f64, _, _) = (shares.iter().sum(), 0.0, Gp::ZERO);
    let part = |share: &f64| {
        so_far += share;
        let up_to_him = if all > 0.0 { sum.times(so_far / all).to_the_hundredth() } else { Gp::ZERO };
        up_to_him - std::mem::replace(&mut given, up_to_him)
    };
    shares.iter().map(part).collect()
}

pub fn experience_for(treasure: Gp, rules: &Rules) -> u64 {
    (treasure.get() * rules.characters.experience_per_gp) as u64
}
