//! Gemstones: Tables 32 and 34, and exceptional stones.

use super::Rules;
use super::dice::{D100, Dice, Formula};
use super::rolls::Roller;
use super::table::marked;
use super::units::Gp;
use crate::named;
use crate::named::Named;
use crate::rolls::RollName;
use serde::{Deserialize, Serialize};

named! {
    /// In alphabetical order, which is the order of each week's rolls.
    Gem {
        Agate = "agate",
        Alexandrite = "alexandrite",
        Amber = "amber",
        Amethyst = "amethyst",
        Aquamarine = "aquamarine",
        Bloodstone = "bloodstone",
        Diamond = "diamond",
        Emerald = "emerald",
        Garnet = "garnet",
        Jade = "jade",
        Jet = "jet",
        Onyx = "onyx",
        Opal = "opal",
        Ruby = "ruby" | "rubies",
        Sapphire = "sapphire",
        Topaz = "topaz" | "topazes",
        Turquoise = "turquoise",
    }
}

named! {
    Branch { Two = "two more rolls", Three = "three more rolls" }
}

/// A row of Table 32.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a row gives a stone of Table 34, \"two more rolls\" or \"three more rolls\"")]
pub enum GemRow {
    Stone(Gem),
    More(Branch),
}

impl GemRow {
    pub fn further_rolls(self) -> u32 {
        match self {
            Self::Stone(_) => 0,
            Self::More(Branch::Two) => 2,
            Self::More(Branch::Three) => 3,
        }
    }
}

/// A row of Table 34.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct StoneRow {
    pub count: Formula,
    pub value: Formula,
}

marked!(Exceptional { percent: u32, multiple: Formula });

pub fn roll_table_32(rules: &Rules, dice: &mut impl Roller) -> Vec<Gem> {
    let mut stones = Vec::new();
    let mut rolls_left = 1;
    while rolls_left > 0 {
        let row = rules.gem.row(dice.roll(RollName::Gem, rules.gem.dice()));
        rolls_left = rolls_left - 1 + row.further_rolls();
        match row {
            GemRow::Stone(gem) => {
                dice.note(gem.name());
                stones.push(gem);
            }
            GemRow::More(branch) => dice.note(branch.name()),
        }
    }
    stones
}

/// How one kind of stone runs for one week.
#[derive(Clone, Copy, Debug)]
pub struct WeekOfStones {
    pub gem: Gem,
    pub per_man_week: u32,
    pub average: Gp,
}

pub fn roll_table_34(gem: Gem, rules: &Rules, dice: &mut impl Roller) -> WeekOfStones {
    let row = rules.stones[gem];
    let per_man_week =
        row.count.of(dice.throw(RollName::GemCount, row.count.dice, &|| format!("How much {gem} there is.")));
    dice.note(format!("{per_man_week} {gem} a man-week"));
    let average = row.value.of(dice.throw(RollName::GemValue, row.value.dice, &|| format!("What the {gem} is worth.")));
    let average = Gp::whole(average.into());
    dice.note(format!("{average} for each {gem}"));
    WeekOfStones { gem, per_man_week, average }
}

/// The week's exceptional stone and its worth, if there is one. `week` holds every kind in the mine.
pub fn roll_exceptional(week: &[WeekOfStones], rules: &Rules, dice: &mut impl Roller) -> Option<(Gem, Gp)> {
    let found = dice.roll(RollName::Exceptional, D100) + rules.exceptional.percent > 100;
    dice.note(if found { "an exceptional stone" } else { "none this week" });
    if !found {
        return None;
    }
    let mut kind = *week.first()?;
    if week.len() > 1 {
        kind = week[dice.roll(RollName::ExceptionalKind, Dice::one(week.len() as u16)) as usize - 1];
        dice.note(kind.gem.name());
    }
    let multiple = dice.reckon(RollName::ExceptionalValue, rules.exceptional.multiple, " times the average");
    Some((kind.gem, kind.average.times(multiple.into())))
}

/// The dice that the `nth` roll of this name will need at a mine with these stones, counting from 0.
pub fn dice_for_stones(name: RollName, nth: usize, kinds: &[Gem], rules: &Rules) -> Option<Dice> {
    let row = rules.stones[*kinds.get(nth.checked_rem(kinds.len())?)?];
    match name {
        RollName::GemCount => Some(row.count.dice),
        RollName::GemValue => Some(row.value.dice),
        RollName::ExceptionalKind => Some(Dice::one(kinds.len() as u16)),
        _ => None,
    }
}
