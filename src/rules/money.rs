//! Wages and prices.

use super::Rules;
use super::find::{Deposit, Metal, Ore};
use super::people::{Job, Race};
use super::table::marked;
use super::units::{Coins, Gp};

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
    /// Their finished value, on average.
    pub fn stones_of_a_man_week(&self, rules: &Rules) -> Gp {
        let worth = |(gem, times)| rules.stones[gem].count.mean() * rules.stones[gem].value.mean() * f64::from(times);
        Gp::new(self.gems().map(worth).sum())
    }
    /// What a man-week's ore or stones sell for as they come from the mine, on average.
    pub fn raw_worth_of_a_man_week(&self, rules: &Rules) -> Gp {
        let Some(ore) = self.ore() else {
            return Gp::whole(self.stones_of_a_man_week(rules).percent(rules.rough_stones.percent).split().0);
        };
        rules.metal_worth(ore.metal, Coins::new(ore.coins_per_man_week(rules))).percent(rules.raw_percent(ore))
    }
}

impl Rules {
    pub fn monthly_wage(&self, race: Race, job: Job) -> Gp {
        Gp::new(self.wages[job]).percent(self.race_wages[race])
    }

    /// What this much metal is worth once smelted.
    pub fn metal_worth(&self, metal: Metal, coins: Coins) -> Gp {
        Gp::new(coins.get() * self.coin_gp.get(metal).unwrap_or_else(|| &self.metal_gp[metal]))
    }

    /// The share of its metal's worth that this ore fetches as it comes from the mine.
    pub fn raw_percent(&self, ore: Ore) -> u32 {
        if ore.needs_smelting() { self.raw_percent[ore.metal] } else { 100 }
    }
}
