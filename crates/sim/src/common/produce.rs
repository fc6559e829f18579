//! An amount of ore, metal or stones.

use serde::{Deserialize, Serialize};
use shiftboss_rules::Rules;
use shiftboss_rules::find::Deposit;
use shiftboss_rules::gems::Gem;
use shiftboss_rules::money::{metal_worth, raw_percent};
use shiftboss_rules::units::{Coins, Gp};
use shiftboss_rules::words::{count, figure};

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

    /// Takes out about this share, from 0 to 1. A stone is never split.
    pub fn take(&mut self, share: f64) -> Self {
        if share >= 1.0 {
            return std::mem::take(self);
        }
        let kept = self.exceptional.len() - (self.exceptional.len() as f64 * share) as usize;
        let exceptional = self.exceptional.split_off(kept);
        Self { exceptional, ..self.take_up_to(self.coins.times(share), (self.stones as f64 * share) as i64) }
    }

    /// One stone: an ordinary one, while there is any.
    pub fn take_a_stone(&mut self) -> Self {
        let exceptional = self.exceptional.pop_if(|_| self.stones == 0).into_iter().collect();
        Self { exceptional, ..self.take_up_to(Coins::ZERO, 1) }
    }

    /// Ordinary stones go at their average value.
    pub fn take_up_to(&mut self, coins: Coins, stones: i64) -> Self {
        let (coins, stones) = (coins.min(self.coins), stones.min(self.stones));
        let stones_value = if stones == self.stones {
            self.stones_value
        } else {
            self.stones_value.times(stones as f64 / self.stones as f64)
        };
        let taken = Self { coins, stones, stones_value, exceptional: Vec::new() };
        self.deduct(&taken);
        taken
    }

    /// Subtracts `part`'s ore and ordinary stones, which `self` must contain.
    pub fn deduct(&mut self, part: &Self) {
        self.coins -= part.coins;
        self.stones = self.stones.saturating_sub(part.stones);
        self.stones_value -= part.stones_value;
    }

    pub fn and(&self, more: &Self) -> Self {
        let mut both = self.clone();
        both.absorb(more);
        both
    }

    pub fn worth(&self, deposit: &Deposit, rules: &Rules) -> Worth {
        let (finished, raw_percent) = match deposit.ore() {
            Some(ore) => (metal_worth(rules, ore.metal, self.coins), raw_percent(rules, ore)),
            None => {
                (self.stones_value + self.exceptional.iter().map(|(_, worth)| *worth).sum(), rules.rough_stones.percent)
            }
        };
        Worth { raw: finished.percent(raw_percent), finished }
    }

    /// "1,200 coins", "44 stones".
    pub fn amount(&self, deposit: &Deposit) -> String {
        match deposit.ore() {
            Some(_) => format!("{} coins", figure(self.coins.get(), 1)),
            None => count(self.stones.saturating_add(self.exceptional.len() as i64), "stone"),
        }
    }

    /// "ore for 200 coins of gold", "44 rough stones".
    pub fn describe(&self, deposit: &Deposit) -> String {
        match deposit.ore() {
            Some(ore) => {
                let metal = format!("{} coins of {}", figure(self.coins.get(), 1), ore.metal);
                if ore.needs_smelting() { format!("ore for {metal}") } else { metal }
            }
            None => count(self.stones.saturating_add(self.exceptional.len() as i64), "rough stone"),
        }
    }
}
