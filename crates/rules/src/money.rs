//! Wages and prices.

use super::Rules;
use super::find::{Deposit, Ore};
use super::table::marked;
use super::units::{Coins, Gp};
use crate::find::Metal;
use crate::people::{Job, Race};

marked!(Equipment { gp: f64 });
marked!(Prices { timber_set_gp: f64, stone_set_gp: f64, mule_gp: f64, cart_gp: f64 });
marked!(RoughStones { percent: u32 });

impl Gp {
    /// To the nearest gold piece.
    pub fn rounded(self) -> Self {
        Self::new(self.get().round())
    }
    pub fn percent(self, percent: u32) -> Self {
        self.times(f64::from(percent) / 100.0)
    }
}

impl Deposit {
    /// The average finished value of a man-week's stones.
    pub fn stones_of_a_man_week(&self, rules: &Rules) -> Gp {
        let worth = |(gem, times)| rules.stones[gem].count.mean() * rules.stones[gem].value.mean() * f64::from(times);
        Gp::new(self.gems().map(worth).sum())
    }
    /// What a man-week's ore or stones sell for as they come from the mine, on average.
    pub fn raw_worth_of_a_man_week(&self, rules: &Rules) -> Gp {
        let Some(ore) = self.ore() else {
            return Gp::whole(self.stones_of_a_man_week(rules).percent(rules.rough_stones.percent).split().0);
        };
        metal_worth(rules, ore.metal, Coins::new(ore.coins_per_man_week(rules))).percent(raw_percent(rules, ore))
    }
}

#[inline]
pub fn monthly_wage(rules: &Rules, race: Race, job: Job) -> Gp {
    match race {
        Race::Creature(creature) => creature.own().map_or(Gp::ZERO, |own| own.monthly_wage),
        _ => rules.wages.get(job).map_or(Gp::ZERO, |gp| Gp::new(*gp).percent(rules.race_wages[race])),
    }
}

/// What this much metal is worth once smelted.
pub fn metal_worth(rules: &Rules, metal: Metal, coins: Coins) -> Gp {
    Gp::new(coins.get() * rules.coin_gp.get(metal).unwrap_or_else(|| &rules.metal_gp[metal]))
}

/// The share of its metal's worth that this ore fetches as it comes from the mine.
pub fn raw_percent(rules: &Rules, ore: Ore) -> u32 {
    if ore.needs_smelting() { rules.raw_percent[ore.metal] } else { 100 }
}
