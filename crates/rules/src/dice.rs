//! Dice, and the sums that the tables build on them.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::RangeInclusive;

/// A handful of like dice, such as 2d6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Dice {
    pub count: u16,
    pub sides: u16,
}

pub const D100: Dice = Dice::one(100);

impl Dice {
    pub const fn one(sides: u16) -> Self {
        Self { count: 1, sides }
    }

    pub fn totals(self) -> RangeInclusive<u32> {
        u32::from(self.count)..=u32::from(self.count) * u32::from(self.sides)
    }

    /// The total that a typed value stands for, or why these dice cannot show it.
    pub fn read(self, typed: u32) -> Result<u32, String> {
        // A real d10 shows its 10 as 0, and percentile dice their 100 as 00.
        let total = if typed == 0 && [Self::one(10), D100].contains(&self) { self.sides.into() } else { typed };
        let totals = self.totals();
        if totals.contains(&total) {
            Ok(total)
        } else {
            Err(format!("{self} cannot show {typed}: it rolls {} to {}", totals.start(), totals.end()))
        }
    }
}

impl Dice {
    /// What someone has typed: the total, each die in turn, or percentile dice as a pair.
    pub fn read_words(self, typed: &str) -> Result<u32, String> {
        let words = typed.split([' ', ',', '+', '/', '&']).filter(|word| !word.is_empty());
        let words: Vec<_> = words.filter(|word| !word.eq_ignore_ascii_case("and")).collect();
        let figures: Result<Vec<u32>, _> = words.iter().map(|word| word.parse()).collect();
        match figures.as_deref() {
            Ok(&[total]) => self.read(total),
            Ok(&[first, second]) if self == D100 => {
                // The tens die is the one with two digits, or else the first.
                let (tens, units) = match (words[0].len(), words[1].len()) {
                    (1, 1) => (10 * first, second),
                    (1, _) => (second, first),
                    _ => (first, second),
                };
                if tens % 10 != 0 || tens > 90 || units > 9 {
                    return Err("percentile dice show 00 to 90 in tens, and 0 to 9".into());
                }
                self.read(tens + units)
            }
            Ok(faces) if faces.len() == usize::from(self.count) => {
                let on_one_die = |face: &u32| Self::one(self.sides).read(*face);
                faces.iter().map(on_one_die).sum()
            }
            _ => Err(format!("type the total of {self}, as a whole number")),
        }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.count {
            1 => f.pad(&format!("d{}", self.sides)),
            count => f.pad(&format!("{count}d{}", self.sides)),
        }
    }
}

impl From<Dice> for String {
    fn from(dice: Dice) -> Self {
        dice.to_string()
    }
}

impl TryFrom<String> for Dice {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let parse = || {
            let (count, sides) = text.trim().split_once(['d', 'D'])?;
            let count = if count.is_empty() { 1 } else { count.trim().parse().ok()? };
            let sides = if sides.trim() == "%" { 100 } else { sides.trim().parse().ok()? };
            ((1..=100).contains(&count) && (1..=1000).contains(&sides)).then_some(Self { count, sides })
        };
        parse()
            .ok_or_else(|| format!("\"{text}\" is not plain dice, such as \"d6\", \"d%\" or \"2d10\", up to 100d1000"))
    }
}

/// (plus + dice × times) / over, rounded up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Formula {
    pub dice: Dice,
    #[serde(default = "one")]
    times: u32,
    #[serde(default)]
    plus: u32,
    #[serde(default = "one")]
    over: u32,
}

fn one() -> u32 {
    1
}

impl Formula {
    pub fn of(self, total: u32) -> u32 {
        total.saturating_mul(self.times).saturating_add(self.plus).div_ceil(self.over.max(1))
    }

    /// The mean result. It weights all totals equally, which is exact unless a sum of several dice is divided.
    pub fn mean(self) -> f64 {
        self.dice.totals().map(|total| f64::from(self.of(total))).sum::<f64>() / self.dice.totals().count() as f64
    }

    pub fn lowest(self) -> u32 {
        self.of(*self.dice.totals().start())
    }

    pub fn highest(self) -> u32 {
        self.of(*self.dice.totals().end())
    }

    pub fn divides_by_zero(self) -> bool {
        self.over == 0
    }
}

/// The damage of a blow as a stat block gives it, such as 3d4+1. A hit always does at least 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Damage {
    pub dice: Dice,
    pub plus: i16,
}

impl Damage {
    pub fn of(self, total: u32) -> u32 {
        total.saturating_add_signed(self.plus.into()).max(1)
    }

    /// Its mean, in percent of a d6's.
    pub fn blow_percent(self) -> u32 {
        let totals = self.dice.totals();
        (self.of(*totals.start()) + self.of(*totals.end())) * 100 / 7
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.plus == 0 { self.dice.fmt(f) } else { write!(f, "{}{:+}", self.dice, self.plus) }
    }
}

impl From<Damage> for String {
    fn from(damage: Damage) -> Self {
        damage.to_string()
    }
}

impl TryFrom<String> for Damage {
    type Error = String;

    /// The books give damage as a range, such as 2-8, which is read as the fewest dice that show it.
    fn try_from(text: String) -> Result<Self, String> {
        let plain: String = text.replace(['–', '−'], "-").split_whitespace().collect();
        let (dice, plus) = plain.split_at(plain.find(['+', '-']).unwrap_or(plain.len()));
        let as_dice = || {
            Some(Self {
                dice: dice.to_owned().try_into().ok()?,
                plus: if plus.is_empty() { 0 } else { plus.parse().ok()? },
            })
        };
        let as_a_range = || {
            let (least, most): (u16, u16) = (dice.parse().ok()?, plus.strip_prefix('-')?.parse().ok()?);
            let spread =
                most.checked_sub(least).filter(|spread| (1..1000).contains(spread) && (1..=100).contains(&least))?;
            let is_a_die =
                |count: &u16| spread % count == 0 && [3, 4, 6, 8, 10, 12, 20].contains(&(spread / count + 1));
            let count = [least].into_iter().chain(1..least).find(is_a_die).unwrap_or(1);
            Some(Self { dice: Dice { count, sides: spread / count + 1 }, plus: (least - count) as i16 })
        };
        as_dice().or_else(as_a_range).ok_or_else(|| "Give the damage of one blow, such as \"3d4+1\" or \"2-8\"".into())
    }
}
