//! The creatures that a DM has made up, and the burrowers that can be put to work.

use crate::dice::{Damage, Dice};
use crate::digging::DiggingRow;
use crate::fight::{Creature, CreatureRow};
use crate::interned::{HasAPool, Interned, Pool};
use crate::named::Named;
use crate::people::Race;
use crate::units::Gp;
use crate::{limits, named};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

pub const HIT_DICE: RangeInclusive<u32> = 1..=100;
pub const HIT_POINTS: RangeInclusive<u32> = 1..=10_000;
pub const ARMOUR_CLASS: RangeInclusive<i32> = -10..=10;
/// In cubic feet a shift.
pub const DIGGING_RATE: RangeInclusive<u32> = 0..=100_000;
pub const AT_A_FACE: RangeInclusive<u32> = 1..=100;

named! {
    Size { Small = "small" | "s", ManSized = "man-sized" | "medium" | "m", Large = "large" | "l" | "huge" }
}

/// A creature carries its figures wherever it goes, so a view holds only those of the creatures that have been met.
/// A save holds it as it is, so a new field needs a default.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct OwnCreature {
    pub name: String,
    pub hit_dice: u32,
    /// If they are not given, they are the average of its dice.
    pub hit_points: Option<u32>,
    pub armour_class: i32,
    pub damage: Damage,
    pub size: Size,
    pub morale: u32,
    pub monthly_wage: Gp,
    pub is_undead: bool,
    /// It can be bargained with.
    pub is_clever: bool,
    pub digs: Option<DiggingRow>,
}

impl Serialize for OwnCreature {
    fn serialize<To: serde::Serializer>(&self, to: To) -> Result<To::Ok, To::Error> {
        Self::serialize(self, to)
    }
}

/// One can turn up anywhere in a save, so each is checked as it is read.
impl<'de> Deserialize<'de> for OwnCreature {
    fn deserialize<From: serde::Deserializer<'de>>(from: From) -> Result<Self, From::Error> {
        let creature = Self::deserialize(from)?;
        creature.check().map_err(serde::de::Error::custom)?;
        Ok(creature)
    }
}

impl HasAPool for OwnCreature {
    fn pool() -> &'static Pool<Self> {
        static POOL: Pool<OwnCreature> = Pool::new(std::collections::BTreeSet::new());
        &POOL
    }
}

impl Interned<OwnCreature> {
    pub fn name(self) -> &'static str {
        &self.get().name
    }
}

impl OwnCreature {
    /// With the usual figures.
    pub fn named(name: String) -> Self {
        Self {
            name,
            hit_dice: 1,
            hit_points: None,
            armour_class: 7,
            damage: Damage { dice: Dice::one(6), plus: 0 },
            size: Size::ManSized,
            morale: 70,
            monthly_wage: Gp::ZERO,
            is_undead: false,
            is_clever: false,
            digs: None,
        }
    }

    pub fn row(&self) -> CreatureRow {
        let Self { hit_dice, armour_class, morale, damage, .. } = *self;
        CreatureRow { hit_dice, armour_class, blow: damage.blow_percent(), morale, damage: Some(damage) }
    }

    /// Says what is wrong with it, if anything is.
    pub fn check(&self) -> Result<(), &'static str> {
        let can_dig = |row: DiggingRow| {
            [row.very_soft, row.soft, row.hard].iter().all(|rate| DIGGING_RATE.contains(rate))
                && AT_A_FACE.contains(&row.at_a_face)
        };
        let faults = [
            (
                !(1..=limits::NAME_CHARS).contains(&self.name.trim().chars().count()),
                "A creature needs a name, of at most 80 characters.",
            ),
            (
                Creature::parse(&self.name).is_some() || Race::parse(&self.name).is_some(),
                "A built-in creature or race has that name.",
            ),
            (!HIT_DICE.contains(&self.hit_dice), "A creature has 1 to 100 hit dice."),
            (self.hit_points.is_some_and(|points| !HIT_POINTS.contains(&points)), "Hit points are from 1 to 10,000."),
            (!ARMOUR_CLASS.contains(&self.armour_class), "Armour class is from -10 to 10."),
            (self.morale > 100, "Morale is from 0 to 100."),
            (!(0.0..=limits::LARGEST_FIGURE).contains(&self.monthly_wage.get()), "A wage is from 0 to 1,000,000 gp."),
            (
                !self.digs.is_none_or(can_dig),
                "A creature digs at most 100,000 cubic feet a shift, with 1 to 100 at a face.",
            ),
        ];
        faults.iter().find(|(found, _)| *found).map_or(Ok(()), |(_, why)| Err(why))
    }
}

/// The creatures that can come as a band: the DM's own, and then the built-in ones.
pub fn band_creatures(own: &[Interned<OwnCreature>]) -> Vec<Creature> {
    let built_in = Creature::ALL.iter().copied().filter(|creature| !creature.is_on_the_payroll());
    own.iter().copied().map(Creature::Own).chain(built_in).collect()
}

/// All that can be put to work: the races of Table 27, the burrowers, and those of the DM's creatures that dig.
pub fn working_races(own: &[Interned<OwnCreature>]) -> Vec<Race> {
    let diggers = own.iter().copied().filter(|creature| creature.digs.is_some()).map(Creature::Own);
    Race::ALL.iter().copied().chain(Creature::BURROWERS.into_iter().chain(diggers).map(Race::Creature)).collect()
}
