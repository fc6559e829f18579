//! What a lot of ore, metal or stones fetches in town, and the selling of it.

use super::books::Account;
use super::claim::Claim;
use super::field::Mine;
use super::finishing::Works;
use super::journal::News;
use super::management::Ability;
use super::standing::{Selling, StandingOrders};
use super::stock::{Fate, Produce};
use crate::rules::Rules;
use crate::rules::dice::Dice;
use crate::rules::find::Metal;
use crate::rules::rolls::{RollName, Roller};
use crate::rules::trade::Road;
use crate::rules::units::{Coins, Gp};
use crate::rules::words::{capitalised, figure};
use serde::Serialize;

/// Small lots stop this far short of a big one, so that good haggling cannot tip them over.
const SMALL_LOT: f64 = 0.6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Quote {
    pub price: Gp,
    pub haulage: Gp,
}

impl Quote {
    pub fn net(self) -> Gp {
        self.price - self.haulage
    }
}

#[derive(Clone, Copy)]
pub struct Market<'a> {
    pub claim: &'a Claim,
    pub works: &'a Works,
    pub standing: &'a StandingOrders,
    pub rules: &'a Rules,
}

impl Market<'_> {
    pub fn road(self) -> Road {
        Road { miles: self.claim.plot.miles_to_town, mules: self.claim.mules, carts: self.works.carts }
    }

    /// What the town keeps for finishing this mine's produce. None if it needs no finishing, or is past the town's skill.
    pub fn town_percent(self) -> Option<u32> {
        match self.claim.deposit.ore() {
            Some(ore) => {
                (ore.needs_smelting() && ore.metal != Metal::Adamantite).then_some(self.rules.town.smelter_percent)
            }
            None => Some(self.rules.town.cutter_percent),
        }
    }

    /// The sale that gets the seller followed home.
    pub fn big_lot(self) -> Gp {
        let (of_gold, clues) = (Gp::new(self.rules.big_lot.gp), &self.rules.clues);
        match self.claim.deposit.ore().map(|ore| ore.metal) {
            Some(Metal::Gold) => of_gold,
            Some(_) => of_gold.percent(clues.big_lot_of_other_metal_percent),
            None => Gp::new(clues.big_lot_of_stones_gp),
        }
    }

    /// `unsorted` is the share of the stones that nobody has identified, and `points` what haggling has won or lost.
    pub fn raw_price(self, raw: &Produce, unsorted: f64, points: f64) -> Gp {
        let (rules, finished) = (self.rules, raw.worth(&self.claim.deposit, self.rules).finished);
        let percent = match self.claim.deposit.ore() {
            Some(ore) if !ore.needs_smelting() => return self.finished_price(raw),
            Some(ore) => {
                let points = points - rules.points_for_distance(raw.coins, self.road());
                rules.bargain(rules.raw_percent(ore), points, rules.bargains.least_for_ore)
            }
            None => {
                let (usual, least) = (rules.rough_stones.percent, rules.bargains.least_for_stones);
                rules.bargain(usual, points, least) * (1.0 - unsorted) + f64::from(least.min(usual)) * unsorted
            }
        };
        finished.times(percent / 100.0)
    }

    /// As many of the chosen goods as the metal makes and the town takes, and the rest by weight.
    pub fn finished_price(self, finished: &Produce) -> Gp {
        let metal = self.claim.deposit.ore().map(|ore| ore.metal);
        let Some(goods) = self.standing.goods.filter(|goods| Some(goods.metal()) == metal) else {
            return finished.worth(&self.claim.deposit, self.rules).finished;
        };
        let (each, row) = (i64::from(self.rules.coins_for(goods)), self.rules.market[goods]);
        let made = (finished.coins.split().0 / each).min(row.most.into());
        Gp::new(row.gp * made as f64)
            + self.rules.metal_worth(goods.metal(), finished.coins - Coins::whole(made * each))
    }

    /// The whole stock. To sell it finished, what is raw goes through the town's smelter or cutter.
    pub fn quote(self, (raw, finished): (&Produce, &Produce), unsorted: i64, form: Selling, points: f64) -> Quote {
        match self.town_percent().filter(|_| form == Selling::Finished) {
            Some(kept) => {
                let mut ours = raw.clone();
                ours.take(f64::from(kept) / 100.0);
                let haulage =
                    if raw.coins > Coins::ZERO { self.rules.haulage(raw.coins, self.road()) } else { Gp::ZERO };
                Quote { price: self.finished_price(&ours.and(finished)), haulage }
            }
            None => {
                let unsorted = (unsorted as f64 / raw.stones.max(1) as f64).min(1.0);
                let raw_price = if raw.is_empty() { Gp::ZERO } else { self.raw_price(raw, unsorted, points) };
                Quote { price: raw_price + self.finished_price(finished), haulage: Gp::ZERO }
            }
        }
    }
}

impl Mine<'_, '_, '_> {
    pub fn market(&self) -> Market<'_> {
        Market { claim: &self.it.claim, works: &self.it.works, standing: &self.it.standing, rules: &self.rules }
    }

    /// Sells the finished stock and, `with_raw`, the raw too. Returns whether there was anything to sell.
    pub fn sell(&mut self, form: Selling, with_raw: bool) -> bool {
        if self.it.stock.finished.is_empty() && (!with_raw || self.it.stock.raw_on_paper().is_empty()) {
            return false;
        }
        if with_raw {
            self.count_the_stock();
        }
        let (market, stock, nothing) = (self.market(), &self.it.stock, Produce::default());
        let whole =
            market.quote((if with_raw { &stock.raw } else { &nothing }, &stock.finished), stock.unsorted, form, 0.0);
        // Ore that would not pay for its own haulage is sold as it is.
        let via_town = market.town_percent().filter(|_| form == Selling::Finished && whole.net() > Gp::ZERO);
        let form = if via_town.is_some() { Selling::Finished } else { Selling::Raw };
        let small = self.it.standing.small_lots && !self.it.claim.stage.is_over();
        let share = if small { (SMALL_LOT * market.big_lot().get() / whole.price.get()).min(1.0) } else { 1.0 };
        let mut raw = if with_raw { self.it.stock.raw.take(share) } else { nothing };
        let mut finished = self.it.stock.finished.take(share);
        // No lot is smaller than one stone, whatever that fetches.
        if raw.is_empty() && finished.is_empty() {
            if self.it.stock.finished.is_empty() {
                raw = self.it.stock.raw.take_a_stone()
            } else {
                finished = self.it.stock.finished.take_a_stone()
            }
        }
        let unsorted = (self.it.stock.unsorted as f64 * share) as i64;
        let points = if form == Selling::Raw && !raw.is_empty() { self.haggle() } else { 0.0 };
        let quote = self.market().quote((&raw, &finished), unsorted, form, points);
        let what = self.describe_lot(&raw, &finished, via_town.is_some());
        let mut lot = raw;
        if let Some(kept) = via_town.filter(|_| !lot.is_empty()) {
            let towns = lot.take(f64::from(kept) / 100.0);
            self.it.stock.write_off(&towns, Fate::Shared);
            self.it.takings.used_a_finisher = true;
        }
        lot.absorb(&finished);
        if lot.is_empty() {
            return false;
        }
        self.book_a_sale(lot, capitalised(&what), quote);
        self.it.takings.biggest_lot =
            self.it.takings.biggest_lot.max(quote.price.get() / self.market().big_lot().get().max(1.0));
        self.tell(News::Money, format!("Sold {what} for {}.", quote.price));
        true
    }

    /// Enters the price, pays the carrier and everyone's share, and writes the lot off.
    pub fn book_a_sale(&mut self, mut lot: Produce, item: String, quote: Quote) {
        self.office.enter(self.it.claim.id, Account::Sales, item, quote.price);
        self.office.pay_toward(self.it.claim.id, Account::Other, "Haulage", quote.haulage);
        let others = lot.take(self.pay_dues(quote.price));
        self.it.stock.write_off(&others, Fate::Shared);
        self.it.stock.write_off(&lot, Fate::Sold);
    }

    fn haggle(&mut self) -> f64 {
        if !self.it.standing.haggle || self.it.claim.deposit.ore().is_some_and(|ore| !ore.needs_smelting()) {
            return 0.0;
        }
        let charisma = self.it.management.foreman.score(Ability::Charisma);
        let won = self.dice().check(RollName::Haggle, Dice::one(20), charisma, ["a better price", "a worse price"]);
        if won { self.rules.haggling.won.into() } else { -f64::from(self.rules.haggling.lost) }
    }

    fn describe_lot(&self, raw: &Produce, finished: &Produce, via_town: bool) -> String {
        let deposit = &self.it.claim.deposit;
        let finished_words = match deposit.ore() {
            Some(ore) => format!("{} coins of smelted {}", figure(finished.coins.get(), 1), ore.metal),
            None => finished.describe(deposit).replace("rough", "cut"),
        };
        let town = if deposit.ore().is_some() { " through the town smelter" } else { " through the town cutter" };
        let parts = [(raw, raw.describe(deposit) + if via_town { town } else { "" }), (finished, finished_words)];
        parts.into_iter().filter(|(part, _)| !part.is_empty()).map(|(_, words)| words).collect::<Vec<_>>().join(" and ")
    }
}
