//! What a lot of ore, metal or stones fetches in town.

use crate::claim::Claim;
use crate::claim::standing_orders::{Selling, StandingOrders};
use crate::common::produce::Produce;
use crate::ore::finishing::Works;
use serde::{Deserialize, Serialize};
use shiftboss_rules::Rules;
use shiftboss_rules::find::{Deposit, Metal};
use shiftboss_rules::money::{metal_worth, raw_percent};
use shiftboss_rules::trade::{Road, bargain, coins_for, haulage, points_for_distance};
use shiftboss_rules::units::{Coins, Gp};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    /// What is being sold.
    pub deposit: &'a Deposit,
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
        match self.deposit.ore() {
            Some(ore) => {
                (ore.needs_smelting() && ore.metal != Metal::Adamantite).then_some(self.rules.town.smelter_percent)
            }
            None => Some(self.rules.town.cutter_percent),
        }
    }

    /// The sale that gets the seller followed home.
    pub fn big_lot(self) -> Gp {
        let (of_gold, clues) = (Gp::new(self.rules.big_lot.gp), &self.rules.clues);
        match self.deposit.ore().map(|ore| ore.metal) {
            Some(Metal::Gold) => of_gold,
            Some(_) => of_gold.percent(clues.big_lot_of_other_metal_percent),
            None => Gp::new(clues.big_lot_of_stones_gp),
        }
    }

    /// `unsorted` is the share of the stones that nobody has identified, and `points` what haggling has won or lost.
    pub fn raw_price(self, raw: &Produce, unsorted: f64, points: f64) -> Gp {
        let (rules, finished) = (self.rules, raw.worth(self.deposit, self.rules).finished);
        let percent = match self.deposit.ore() {
            Some(ore) if !ore.needs_smelting() => return self.finished_price(raw),
            Some(ore) => {
                let points = points - points_for_distance(rules, raw.coins, self.road());
                bargain(rules, raw_percent(rules, ore), points, rules.bargains.least_for_ore)
            }
            None => {
                let (usual, least) = (rules.rough_stones.percent, rules.bargains.least_for_stones);
                bargain(rules, usual, points, least) * (1.0 - unsorted) + f64::from(least.min(usual)) * unsorted
            }
        };
        finished.times(percent / 100.0)
    }

    /// As many of the chosen goods as the metal makes and the town takes, and the rest by weight.
    pub fn finished_price(self, finished: &Produce) -> Gp {
        let metal = self.deposit.ore().map(|ore| ore.metal);
        let Some(goods) = self.standing.goods.filter(|goods| Some(goods.metal()) == metal) else {
            return finished.worth(self.deposit, self.rules).finished;
        };
        let (each, row) = (i64::from(coins_for(self.rules, goods)), self.rules.market[goods]);
        let made = (finished.coins.split().0 / each).min(row.most.into());
        Gp::new(row.gp * made as f64)
            + metal_worth(self.rules, goods.metal(), finished.coins - Coins::whole(made * each))
    }

    /// The whole stock. To sell it finished, what is raw goes through the town's smelter or cutter.
    pub fn quote(self, (raw, finished): (&Produce, &Produce), unsorted: i64, form: Selling, points: f64) -> Quote {
        match self.town_percent().filter(|_| form == Selling::Finished) {
            Some(kept) => {
                let mut ours = raw.clone();
                ours.take(f64::from(kept) / 100.0);
                let haulage =
                    if raw.coins > Coins::ZERO { haulage(self.rules, raw.coins, self.road()) } else { Gp::ZERO };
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
