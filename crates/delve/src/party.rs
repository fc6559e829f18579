//! Those who go in, in their marching order, and what they carry.

use super::dungeon::Hoard;
use serde::{Deserialize, Serialize};
use shiftboss_rules::exploring::{Calling, Gear, Ticks};
use shiftboss_rules::fight::CreatureRow;
use shiftboss_rules::named::Named;
use shiftboss_rules::people::{Race, Strength};
use shiftboss_rules::words::capitalised;
use shiftboss_rules::{Rules, named};
use shiftboss_sim::common::ids::WorkerId;
use std::collections::BTreeMap;

pub const LARGEST_PARTY: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Folk {
    Of(Race),
    Elf,
    HalfElf,
}

impl Folk {
    pub fn name(self) -> &'static str {
        match self {
            Self::Of(race) => race.name(),
            Self::Elf => "elf",
            Self::HalfElf => "half-elf",
        }
    }

    pub fn is_elven(self) -> bool {
        !matches!(self, Self::Of(_))
    }

    pub fn knows_stonework(self) -> bool {
        matches!(self, Self::Of(Race::Dwarf | Race::Gnome))
    }

    pub fn has_infravision(self) -> bool {
        !matches!(self, Self::Of(race) if race == Race::Human || race.is_huge())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Who {
    Crew(WorkerId),
    /// An adventurer, by his index in the guild.
    Hired(usize),
}

pub use shiftboss_rules::characters::Spell;

named! {
    /// What a spell, a potion or a magic thing does for the party.
    Boon { Bless = "bless", Haste = "haste", Strength = "strength", Sword = "magic sword", Ring = "magic ring", Cloak = "elven cloak" }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ActiveBoon {
    pub boon: Boon,
    /// With nobody named, it is on them all.
    pub on: Option<Who>,
    /// A thing that is worn or wielded has no end.
    pub until: Option<Ticks>,
}

/// How one member stands after a fight that was played at the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Toll {
    /// His place in the marching order.
    pub member: usize,
    pub hit_points_left: u32,
    pub is_dead: bool,
    /// Those that he cast.
    pub spells: Vec<Spell>,
}

/// The ability scores other than Strength.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    pub intelligence: u32,
    pub wisdom: u32,
    pub dexterity: u32,
    pub constitution: u32,
    pub charisma: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Delver {
    pub who: Who,
    pub name: String,
    pub folk: Folk,
    /// None for one of the crew.
    pub calling: Option<Calling>,
    /// Such as "fighter" or "miner".
    pub trade: String,
    pub strength: Strength,
    pub scores: Scores,
    pub row: CreatureRow,
    pub hit_points: u32,
    pub damage: u32,
    /// The part of `damage` taken in the last deed.
    pub fresh_damage: u32,
    pub inches: u32,
    /// Whether he is armed and trained to keep watch at an end of the line.
    pub can_guard: bool,
    pub maps: bool,
    pub spells: Vec<Spell>,
    /// What a night's rest brings back to a player character. An adventurer's go by his calling.
    pub daily_spells: Vec<Spell>,
    /// It is 0 for one who cannot turn undead.
    pub cleric_level: u32,
    pub is_dead: bool,
}

impl Delver {
    pub fn stands(&self) -> bool {
        !self.is_dead && self.damage < self.hit_points
    }

    pub fn left(&self) -> u32 {
        if self.is_dead { 0 } else { self.hit_points.saturating_sub(self.damage) }
    }

    pub fn first_name(&self) -> &str {
        self.name.split(' ').next().unwrap_or_default()
    }

    /// Race and trade, such as "Dwarf fighter".
    pub fn in_brief(&self) -> String {
        capitalised(format!("{} {}", self.folk.name(), self.trade))
    }

    pub fn scores_in_words(&self) -> String {
        let Scores { intelligence, wisdom, dexterity, constitution, charisma } = self.scores;
        format!(
            "Str {}, Int {intelligence}, Wis {wisdom}, Dex {dexterity}, Con {constitution}, Cha {charisma}",
            self.strength
        )
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Party {
    /// From the front to the rear.
    pub members: Vec<Delver>,
    pub gear: BTreeMap<Gear, u32>,
    pub haul: Hoard,
    pub boons: Vec<ActiveBoon>,
}

impl Party {
    /// Whether anyone has it.
    pub fn enjoys(&self, boon: Boon) -> bool {
        self.boons.iter().any(|active| active.boon == boon)
    }

    pub fn is_on(&self, boon: Boon, member: &Delver) -> bool {
        self.boons.iter().any(|active| active.boon == boon && active.on.is_none_or(|who| who == member.who))
    }

    pub fn standing(&self) -> impl DoubleEndedIterator<Item = &Delver> {
        self.members.iter().filter(|member| member.stands())
    }

    /// The indices of the members still standing, from the front or from the rear.
    pub fn ranks(&self, from_the_rear: bool) -> Vec<usize> {
        let mut ranks: Vec<_> = (0..self.members.len()).filter(|nth| self.members[*nth].stands()).collect();
        if from_the_rear {
            ranks.reverse();
        }
        ranks
    }

    /// Whether that end of the line has a guard. One who is mapping does not count.
    pub fn is_guarded(&self, at_the_rear: bool) -> bool {
        self.ranks(at_the_rear).first().is_some_and(|nth| self.members[*nth].can_guard && !self.members[*nth].maps)
    }

    pub fn mappers(&self) -> usize {
        self.standing().filter(|member| member.maps).count()
    }

    pub fn has(&self, gear: Gear) -> u32 {
        self.gear.get(&gear).copied().unwrap_or(0)
    }

    pub fn use_up(&mut self, gear: Gear) {
        self.gear.insert(gear, self.has(gear).saturating_sub(1));
    }

    /// How many times it can still be cast.
    pub fn knows(&self, spell: Spell) -> usize {
        self.standing().flat_map(|member| &member.spells).filter(|known| **known == spell).count()
    }

    pub fn has_a(&self, calling: Calling) -> bool {
        self.standing().any(|member| member.calling == Some(calling))
    }

    /// The Strength of each standing member, strongest first.
    pub fn pushers(&self) -> Vec<Strength> {
        let strength = |member: &Delver| {
            if self.is_on(Boon::Strength, member) {
                member.strength.max(Strength::of(18, 100))
            } else {
                member.strength
            }
        };
        let mut strengths: Vec<_> = self.standing().map(strength).collect();
        strengths.sort_by(|a, b| b.cmp(a));
        strengths
    }

    /// How much the party can carry, in coins.
    pub fn can_carry(&self, rules: &Rules) -> u32 {
        let living = self.members.iter().filter(|member| !member.is_dead);
        living.map(|member| member.strength.score() * rules.loads.coins_per_strength).sum()
    }

    pub fn is_burdened(&self, rules: &Rules) -> bool {
        self.haul.coins > self.can_carry(rules) / 2
            || self.members.iter().any(|member| !member.stands() && !member.is_dead)
    }

    /// The living one who has lost the most.
    pub fn worst_hurt(&self) -> Option<usize> {
        let hurt = self.members.iter().enumerate().filter(|(_, member)| !member.is_dead && member.damage > 0);
        hurt.max_by_key(|(_, member)| (!member.stands(), member.damage)).map(|(nth, _)| nth)
    }

    /// The party's remaining hit points, in percent.
    pub fn vigour(&self) -> u32 {
        let sum = |of: fn(&Delver) -> u32| self.members.iter().map(|member| u64::from(of(member))).sum::<u64>();
        (100 * sum(Delver::left) / sum(|member| member.hit_points).max(1)) as u32
    }
}
