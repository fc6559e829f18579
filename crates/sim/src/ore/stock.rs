//! A mine's stock, and the account of all that has gone into it and out of it.

use crate::claim::Claim;
use crate::common::context::ShiftContext;
use crate::common::ids::VeinId;
use crate::common::journal::News;
use crate::common::produce::Produce;
use bevy_ecs::prelude::*;
use shiftboss_rules::gems::Gem;
use shiftboss_rules::units::{Coins, ManWeeks, Stones};
use shiftboss_rules::words::listed;
use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

/// Where produce goes when it leaves the stock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Sold,
    /// Given to a ruler, a neighbour, or the town's smelter or cutter.
    Shared,
    Stolen,
    /// Lost to a flood, a beast or the law.
    Lost,
}

/// What was mined or in hand at the start always equals sold + raw + finished + shared + stolen + lost.
#[derive(Clone, Debug, Default)]
pub struct Stock {
    /// The vein that it comes from.
    pub vein: VeinId,
    pub mined: Produce,
    /// In hand when the game began.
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
    /// The stock has at some time been found short of the tally.
    pub has_been_robbed: bool,
    /// Rough stones that nobody has identified yet.
    pub unsorted: i64,
    /// Thefts of less than a whole stone add up here, until they come to one. It is secret.
    pub stolen_fraction: Stones,
    /// The share of this week's output that a paid-off crew has taken with it. It is secret.
    pub gone_with_the_crew: f64,
    /// The work that has been turned into produce so far.
    pub counted: ManWeeks,
    /// The part of a stone of each kind that carries over to next week.
    pub fractions: BTreeMap<Gem, Stones>,
}

impl Stock {
    pub fn gain(&mut self, won: &Produce) {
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

    /// Whether the tally shows nothing in stock.
    pub fn seems_empty(&self) -> bool {
        self.finished.is_empty() && self.raw_on_paper().is_empty()
    }

    /// Weighs the stock against the tally, which is when thefts come to light.
    pub fn count(&mut self, claim: &Claim, context: &mut ShiftContext) {
        let short = std::mem::take(&mut self.unnoticed);
        if !short.is_empty() {
            self.has_been_robbed = true;
            let text = format!("The stock is short of the tally by {}.", short.describe(claim.deposit_of(self.vein)));
            context.tell(claim.id, News::Theft, text);
        }
    }

    /// Someone makes off with this much of the stock. Returns what it was, in words.
    fn plunder(&mut self, percent: u32, fate: Fate, claim: &Claim, context: &mut ShiftContext) -> Option<String> {
        self.count(claim, context);
        let mut taken = self.raw.take(f64::from(percent) / 100.0);
        taken.absorb(&self.finished.take(f64::from(percent) / 100.0));
        self.write_off(&taken, fate);
        (!taken.is_empty()).then(|| taken.describe(claim.deposit_of(self.vein)))
    }

    /// Records where produce has gone that has been taken out of `raw` or `finished`.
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
        (stones, self.stolen_fraction) = (self.stolen_fraction + Stones::new(week.stones as f64 * share)).split();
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

    /// Undoes all unnoticed thefts, so that the stock matches the tally.
    pub fn undo_unnoticed_thefts(&mut self) {
        self.recover(&self.unnoticed.clone());
        (self.stolen_fraction, self.gone_with_the_crew) = (Stones::ZERO, 0.0);
    }

    /// Adds produce that was not mined. It counts as opening stock, so the account still balances.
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

/// A mine's stock from each of its veins, in the order of their ids.
#[derive(Component, Clone, Debug)]
pub struct Stocks(pub Vec<Stock>);

impl Index<VeinId> for Stocks {
    type Output = Stock;

    fn index(&self, vein: VeinId) -> &Stock {
        &self.0[vein.index()]
    }
}

impl IndexMut<VeinId> for Stocks {
    fn index_mut(&mut self, vein: VeinId) -> &mut Stock {
        &mut self.0[vein.index()]
    }
}

impl Stocks {
    pub fn veins(&self) -> impl Iterator<Item = VeinId> + use<> {
        (0..self.0.len() as u32).map(VeinId)
    }

    /// Whether the tally shows nothing in stock.
    pub fn seem_empty(&self) -> bool {
        self.0.iter().all(Stock::seems_empty)
    }

    /// Someone makes off with this much of each. Returns what it was, in words.
    pub fn plunder(&mut self, percent: u32, fate: Fate, claim: &Claim, context: &mut ShiftContext) -> Option<String> {
        let taken: Vec<_> =
            self.0.iter_mut().filter_map(|stock| stock.plunder(percent, fate, claim, context)).collect();
        (!taken.is_empty()).then(|| listed(&taken))
    }
}
