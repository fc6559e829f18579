//! What the work wins: ore by the shift, and stones by the week.

use super::claim::{Claim, Life};
use super::journal::News;
use super::office::{Office, Rulebook};
use crate::rules::Rules;
use crate::rules::find::Deposit;
use crate::rules::gems::{Gem, roll_exceptional, roll_table_34};
use crate::rules::units::{Coins, Gp, ManWeeks, Stones};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// An amount of a mine's produce. Stones are valued as finished.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Produce {
    pub coins: Coins,
    pub stones: i64,
    pub stones_value: Gp,
    pub exceptional: Vec<(Gem, Gp)>,
}

/// What some produce would fetch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Worth {
    pub raw: Gp,
    pub finished: Gp,
}

impl Produce {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn absorb(&mut self, more: &Self) {
        self.coins += more.coins;
        self.stones = self.stones.saturating_add(more.stones);
        self.stones_value += more.stones_value;
        self.exceptional.extend(&more.exceptional);
    }

    pub fn worth(&self, deposit: &Deposit, rules: &Rules) -> Worth {
        let (finished, raw_percent) = match deposit.ore() {
            Some(ore) => (rules.metal_worth(ore.metal, self.coins), rules.raw_percent(ore)),
            None => {
                (self.stones_value + self.exceptional.iter().map(|(_, worth)| *worth).sum(), rules.rough_stones.percent)
            }
        };
        Worth { raw: finished.percent(raw_percent), finished }
    }

    /// "ore for 200 coins of gold", "44 rough stones".
    pub fn describe(&self, deposit: &Deposit) -> String {
        use crate::rules::words::{count, figure};
        match deposit.ore() {
            Some(ore) => {
                let metal = format!("{} coins of {}", figure(self.coins.get(), 1), ore.metal);
                if ore.needs_smelting() { format!("ore for {metal}") } else { metal }
            }
            None => count(self.stones.saturating_add(self.exceptional.len() as i64), "rough stone"),
        }
    }
}

/// Mined is always sold plus held.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stock {
    pub mined: Produce,
    pub sold: Produce,
    pub held: Produce,
    /// The work that has been turned into produce so far.
    pub counted: ManWeeks,
    /// The part of a stone of each kind that carries over to next week.
    fractions: BTreeMap<Gem, Stones>,
}

impl Stock {
    fn gain(&mut self, won: &Produce) {
        self.mined.absorb(won);
        self.held.absorb(won);
    }
}

pub fn gather_ore(rulebook: Res<Rulebook>, claims: Query<(&Claim, &Life, &mut Stock)>) {
    for (claim, life, mut stock) in claims {
        let Some(ore) = claim.deposit.ore().filter(|_| life.worked != stock.counted) else { continue };
        let per_man_week = ore.coins_per_man_week(&rulebook.rules);
        // A difference of totals, so that no shift's rounding adds up.
        let coins = Coins::new(per_man_week * life.worked.get()) - Coins::new(per_man_week * stock.counted.get());
        stock.counted = life.worked;
        stock.gain(&Produce { coins, ..Produce::default() });
    }
}

/// Table 34, on the man-weeks worked since the last week's end.
pub fn weigh_stones(mut office: Office, claims: Query<(&Claim, &Life, &mut Stock)>) {
    for (claim, life, mut stock) in claims.into_iter().filter(|(_, life, stock)| life.worked > stock.counted) {
        let worked = life.worked - std::mem::replace(&mut stock.counted, life.worked);
        let (rules, mut dice) = office.dice(claim.id);
        let (mut won, mut week) = (Produce::default(), Vec::new());
        for (gem, times) in claim.deposit.gems() {
            let run = roll_table_34(gem, rules, &mut dice);
            let fraction = stock.fractions.entry(gem).or_default();
            let stones;
            (stones, *fraction) =
                (*fraction + Stones::new(worked.get() * f64::from(run.per_man_week) * f64::from(times))).split();
            won.absorb(&Produce { stones, stones_value: run.average.times(stones as f64), ..Produce::default() });
            week.push(run);
        }
        if let Some((gem, worth)) = roll_exceptional(&week, rules, &mut dice) {
            won.exceptional.push((gem, worth));
            office.tell(claim.id, News::Strike, format!("An exceptional {gem} turns up, worth {worth} when cut."));
        }
        stock.gain(&won);
    }
}
