//! What the work wins: ore by the shift, and stones by the week.

use super::claim::{Claim, Life};
use super::crew::{Post, Worker};
use super::journal::News;
use super::office::{Office, Rulebook};
use super::standing::{Selling, StandingOrders};
use super::workings::Workings;
use crate::rules::Rules;
use crate::rules::find::Deposit;
use crate::rules::gems::{Gem, roll_exceptional, roll_table_34};
use crate::rules::units::{Coins, Feet, Gp, ManWeeks, Stones};
use crate::rules::words::{count, figure};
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

    /// For ore and ordinary stones that are known to be part of it.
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
            Some(ore) => (rules.metal_worth(ore.metal, self.coins), rules.raw_percent(ore)),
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

/// Where produce goes when it leaves the stock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Sold,
    /// With a ruler, a neighbour, or the town's smelter or cutter.
    Shared,
    Stolen,
    /// To a flood, a beast or the law.
    Lost,
}

/// What was mined or in hand at the start is always sold + raw + finished + shared + stolen + lost.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stock {
    pub mined: Produce,
    pub opening: Produce,
    pub raw: Produce,
    /// Smelted or cut.
    pub finished: Produce,
    pub sold: Produce,
    pub shared: Produce,
    pub stolen: Produce,
    pub lost: Produce,
    /// The part of what is stolen that the tally still shows as in stock. It is secret.
    pub unnoticed: Produce,
    /// Rough stones that nobody has identified yet.
    pub unsorted: i64,
    /// The part of a stone that thieves have been tempted by, and could not yet take. It is secret.
    temptation: Stones,
    /// The share of this week's output that a paid-off crew has taken with it. It is secret.
    pub gone_with_the_crew: f64,
    /// The work that has been turned into produce so far.
    pub counted: ManWeeks,
    /// The part of a stone of each kind that carries over to next week.
    fractions: BTreeMap<Gem, Stones>,
}

impl Stock {
    fn gain(&mut self, won: &Produce) {
        self.mined.absorb(won);
        self.raw.absorb(won);
        self.unsorted = self.unsorted.saturating_add(won.stones);
    }

    /// What the sheet says is in hand.
    pub fn opening(raw: Produce, finished: Produce) -> Self {
        Self { opening: raw.and(&finished), raw, finished, ..Self::default() }
    }

    /// The raw stock as the tally has it.
    pub fn raw_on_paper(&self) -> Produce {
        self.raw.and(&self.unnoticed)
    }

    pub fn write_off(&mut self, gone: &Produce, fate: Fate) {
        match fate {
            Fate::Sold => self.sold.absorb(gone),
            Fate::Shared => self.shared.absorb(gone),
            Fate::Stolen => self.stolen.absorb(gone),
            Fate::Lost => self.lost.absorb(gone),
        }
        self.unsorted = self.unsorted.min(self.raw.stones.saturating_add(self.unnoticed.stones));
    }

    /// Takes a share of the week's output, unseen.
    pub fn pilfer(&mut self, week: &Produce, share: f64) -> Produce {
        let stones;
        (stones, self.temptation) = (self.temptation + Stones::new(week.stones as f64 * share)).split();
        let loot = self.raw.take_up_to(week.coins.times(share), stones);
        self.unnoticed.absorb(&loot);
        self.stolen.absorb(&loot);
        loot
    }

    /// Puts back what a thief had. The tally rises only by the part that had been missed.
    pub fn recover(&mut self, loot: &Produce) {
        self.unnoticed.take_up_to(loot.coins, loot.stones);
        self.stolen.deduct(loot);
        self.raw.absorb(loot);
    }

    /// Takes this loot off the tally, as far as it is still on it.
    pub fn miss(&mut self, loot: &Produce) {
        self.unnoticed.take_up_to(loot.coins, loot.stones);
        self.unsorted = self.unsorted.min(self.raw.stones.saturating_add(self.unnoticed.stones));
    }

    /// Makes it what the tally says, as if nothing had been taken unseen.
    pub fn trust_the_tally(&mut self) {
        self.recover(&self.unnoticed.clone());
        (self.temptation, self.gone_with_the_crew) = (Stones::ZERO, 0.0);
    }

    /// More than was mined counts as having been in hand from the start.
    pub fn add(&mut self, more: &Produce) {
        self.opening.absorb(more);
        self.raw.absorb(more);
    }

    pub fn is_accounted_for(&self) -> bool {
        let parts = [&self.raw, &self.finished, &self.sold, &self.shared, &self.stolen, &self.lost];
        let (mut gone, mut came) =
            (parts.into_iter().fold(Produce::default(), |all, part| all.and(part)), self.mined.and(&self.opening));
        gone.exceptional.sort();
        came.exceptional.sort();
        gone == came && parts.iter().all(|part| part.coins >= Coins::ZERO && part.stones >= 0)
    }
}

/// What the last whole week brought in, which is what the world outside hears of.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Takings {
    pub won: Produce,
    /// Finished.
    pub worth: Gp,
    /// As the mine sells it, less the wages.
    pub profit: Gp,
    pub dug: Feet,
    /// The largest sale since, against a lot that gets the seller followed.
    pub biggest_lot: f64,
    /// Whether anything has gone through the hands of a smelter or a cutter since.
    pub used_a_finisher: bool,
    totals_before: (Produce, Feet),
}

pub fn reckon_the_takings(
    rulebook: Res<Rulebook>,
    claims: Query<(&Claim, &Stock, &Workings, &StandingOrders, &mut Takings)>,
    crew: Query<(&Worker, &Post)>,
) {
    let rules = &rulebook.rules;
    for (claim, stock, workings, standing, mut takings) in claims {
        let mined = Produce { exceptional: Vec::new(), ..stock.mined };
        if claim.stage.is_over() && takings.won.is_empty() && mined == takings.totals_before.0 {
            continue;
        }
        let mut won = mined.clone();
        won.deduct(&takings.totals_before.0);
        let worth = won.worth(&claim.deposit, rules);
        let ours = crew.iter().filter(|(worker, _)| worker.claim == claim.id);
        let wages = ours.map(|(worker, post)| rules.monthly_wage(worker.race, post.job)).sum::<Gp>().times(0.25);
        let fetches = if standing.sell == Selling::Finished { worth.finished } else { worth.raw };
        (takings.won, takings.worth, takings.profit) = (won, worth.finished, (fetches - wages).max(Gp::ZERO));
        takings.dug = workings.dug_here() - takings.totals_before.1;
        takings.totals_before = (mined, workings.dug_here());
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
