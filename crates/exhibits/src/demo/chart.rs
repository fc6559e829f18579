//! A table as a presenter shows it: what each total gives, its rows, and their exact odds.

use shiftboss_game::setup::with_spare_dice;
use shiftboss_game::views::ClaimId;
use shiftboss_rules::Rules;
use shiftboss_rules::dice::{D100, Dice, Formula};
use shiftboss_rules::exploring::D6;
use shiftboss_rules::find::{Metal, Ore};
use shiftboss_rules::forcing::forces_on;
use shiftboss_rules::gems::{Gem, GemRow};
use shiftboss_rules::people::Strength;
use shiftboss_rules::rolls::{RollName, Roller};
use shiftboss_rules::shoring::cave_in_percent;
use shiftboss_rules::table::Mark;
use shiftboss_rules::words::{capitalised, count, figure};
use std::ops::RangeInclusive;

/// In the order in which they are offered. The cave-in check has a page of its own.
pub const TABLES: [RollName; 19] = {
    use RollName::*;
    [
        Direction,
        VeinPath,
        Product,
        Mithril,
        Gem,
        Quality,
        GemCount,
        GemValue,
        ExceptionalValue,
        Depth,
        Life,
        Placer,
        Prospect,
        CaveInPlace,
        Quake,
        Rain,
        Theft,
        ForceDoor,
        Wandering,
    ]
};

/// As many as Table 32 has. A longer list is put into ranges.
const MOST_ROWS: usize = 18;

/// The number of 10-ft lengths in the demonstration mine.
pub const LENGTHS: usize = 24;
pub const LONG_MINE_FT: u32 = 1200;
pub const PLACER_QUALITY: u32 = 3;
pub const AVERAGE_STONE_GP: u32 = 20;
pub const WISDOM: u32 = 14;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RollChart {
    pub roll: RollName,
    /// For Table 33.
    pub metal: Metal,
    /// For Table 34.
    pub gem: Gem,
    /// For the cave-in check: how many of the [`LENGTHS`] have a set.
    pub sets: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChartRow {
    pub totals: RangeInclusive<u32>,
    pub gives: String,
    pub percent: f64,
}

/// The chance of each total, from 0 up.
fn chances(dice: Dice) -> Vec<f64> {
    let sides = usize::from(dice.sides);
    let with_one_more = |so_far: Vec<f64>, _| {
        let from_below =
            |total: usize| so_far[total.saturating_sub(sides)..total.min(so_far.len())].iter().sum::<f64>();
        (0..so_far.len() + sides).map(|total| from_below(total) / sides as f64).collect()
    };
    (0..dice.count).fold(vec![1.0], with_one_more)
}

impl RollChart {
    pub const fn of(roll: RollName) -> Self {
        Self { roll, metal: Metal::Gold, gem: Gem::Ruby, sets: LENGTHS / 2 }
    }

    pub fn dice(self, rules: &Rules) -> Dice {
        match self.roll {
            RollName::GemCount => rules.stones[self.gem].count.dice,
            RollName::GemValue => rules.stones[self.gem].value.dice,
            roll => rules.roll(roll).0.unwrap_or(D6),
        }
    }

    pub fn mark(self, rules: &Rules) -> Mark {
        let is_borrowed = self.roll == RollName::Quality && rules.borrowed_quality.get(self.metal).is_some();
        if is_borrowed { Mark::House } else { rules.roll(self.roll).1 }
    }

    pub fn cave_in_percent(self, rules: &Rules) -> u32 {
        cave_in_percent(rules, LENGTHS - self.sets, LENGTHS).unwrap_or(0)
    }

    /// What the rows' figures are of.
    pub fn heading(self) -> String {
        match self.roll {
            RollName::Quality => "Coins a man-week".into(),
            RollName::GemCount => "Stones a man-week".into(),
            RollName::GemValue => "A cut stone's worth".into(),
            RollName::ExceptionalValue => format!("Among {AVERAGE_STONE_GP}-gp stones"),
            RollName::Life => "Man-weeks".into(),
            RollName::Placer => format!("Gold of quality {PLACER_QUALITY}"),
            RollName::Prospect => format!("At Wisdom {WISDOM}"),
            RollName::CaveInPlace => format!("In a {}-ft mine", figure(LONG_MINE_FT.into(), 0)),
            RollName::Quake | RollName::Rain => "Added to the risk".into(),
            RollName::Theft => "Of a day's output".into(),
            RollName::ForceDoor => "At ordinary Strength".into(),
            _ => "Gives".into(),
        }
    }

    pub fn gives(self, total: u32, rules: &Rules) -> String {
        let sum = |formula: Formula, unit: &str| figure(formula.of(total).into(), 0) + unit;
        let either = |target: u32, [passes, fails]: [&str; 2]| if total <= target { passes } else { fails }.to_owned();
        let ore = |metal, quality, placer_percent| {
            Ore { metal, quality, pure: false, placer_percent }.coins_per_man_week(rules)
        };
        capitalised(match self.roll {
            RollName::Direction => rules.direction.row(total).to_string(),
            RollName::VeinPath => rules.vein_path.row(total).to_string(),
            RollName::Product => rules.product.row(total).to_string(),
            RollName::Mithril => rules.mithril.row(total).to_string(),
            RollName::Gem => match rules.gem.row(total) {
                GemRow::Stone(gem) => gem.to_string(),
                GemRow::More(branch) => branch.to_string(),
            },
            RollName::Quality => figure(ore(self.metal, total, None), 1) + " coins",
            RollName::GemCount => count(rules.stones[self.gem].count.of(total), "stone"),
            RollName::GemValue => sum(rules.stones[self.gem].value, " gp"),
            RollName::ExceptionalValue => {
                figure(f64::from(rules.exceptional.multiple.of(total)) * f64::from(AVERAGE_STONE_GP), 0) + " gp"
            }
            RollName::Depth => sum(rules.depth.feet, " ft"),
            RollName::Life => count(total, "man-week"),
            RollName::Placer => {
                figure(ore(Metal::Gold, PLACER_QUALITY, Some(rules.placer.percent.of(total))), 1) + " gp a man-week"
            }
            RollName::Prospect => {
                either(WISDOM.saturating_sub(rules.prospecting.wisdom_penalty), ["a find", "nothing"])
            }
            RollName::CaveIn => either(self.cave_in_percent(rules), ["the roof falls", "the roof holds"]),
            RollName::CaveInPlace => figure((LONG_MINE_FT * total / u32::from(D100.sides)).into(), 0) + " ft",
            RollName::Quake => sum(rules.strain.quake, " points"),
            RollName::Rain => sum(rules.strain.rain, " points"),
            RollName::Theft => sum(rules.honesty.theft, "%"),
            RollName::ForceDoor => either(forces_on(rules, Strength::default()), ["it gives", "it holds"]),
            RollName::Wandering => either(rules.wandering.in_6, ["something comes", "nothing"]),
            _ => total.to_string(),
        })
    }

    pub fn rows(self, rules: &Rules) -> Vec<ChartRow> {
        let dice = self.dice(rules);
        let totals: Vec<_> = dice.totals().map(|total| (total, self.gives(total, rules))).collect();
        let mut runs: Vec<_> = totals.chunk_by(|one, next| one.1 == next.1).collect();
        if runs.len() > MOST_ROWS {
            runs = totals.chunks(totals.len().div_ceil(if dice == D100 { 10 } else { MOST_ROWS })).collect();
        }
        let chances = chances(dice);
        let row = |run: &[(u32, String)]| {
            let ((first, least), (last, most)) = (&run[0], &run[run.len() - 1]);
            let figure = least.split(' ').next().unwrap_or(least);
            ChartRow {
                totals: *first..=*last,
                gives: if least == most { least.clone() } else { format!("{figure} to {most}") },
                percent: 100.0 * chances[*first as usize..=*last as usize].iter().sum::<f64>(),
            }
        };
        runs.into_iter().map(row).collect()
    }

    /// Totals from the game's own dice.
    pub fn throw(self, times: u32, seed: u64, rules: &Rules) -> Vec<u32> {
        with_spare_dice(seed, ClaimId(0), rules, |dice| {
            (0..times).map(|_| dice.roll(self.roll, self.dice(rules))).collect()
        })
    }
}

/// The percentage of these totals that falls in each row.
pub fn histogram(rows: &[ChartRow], totals: &[u32]) -> Vec<f64> {
    let in_row = |row: &ChartRow| totals.iter().filter(|total| row.totals.contains(total)).count();
    rows.iter().map(|row| 100.0 * in_row(row) as f64 / totals.len() as f64).collect()
}
