//! What a mine's foreman has been told to do unasked. The `foreman` module does it.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::SHIFTS_PER_DAY;
use shiftboss_rules::people::Race;
use shiftboss_rules::trade::Goods;
use shiftboss_rules::units::Gp;
use shiftboss_rules::{limits, named};

named! {
    /// What is done with the stock at each week's end.
    Selling { Hold = "hold", Raw = "raw" | "rough", Finished = "finished" | "smelted" | "cut" }
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StandingOrders {
    pub sell: Selling,
    /// Nothing is sold until the stock would fetch this.
    pub sell_at: Gp,
    pub haggle: bool,
    pub small_lots: bool,
    pub goods: Option<Goods>,
    /// While the purse is below this, the foreman hires and buys nothing, and sells stock to refill it.
    pub reserve: Gp,
    pub keep_shored: bool,
    pub keep_dry: bool,
    pub replace_losses: bool,
    /// On how many watches the faces are kept full, and with whom.
    pub full_watches: u32,
    pub fill_with: Race,
    /// How many guards to keep. If likely to win, they attack a band that holds the mine or follows the seller.
    pub guards: u32,
}

impl Default for StandingOrders {
    fn default() -> Self {
        Self {
            sell: Selling::Hold,
            sell_at: Gp::ZERO,
            haggle: false,
            small_lots: false,
            goods: None,
            reserve: Gp::ZERO,
            keep_shored: false,
            keep_dry: false,
            replace_losses: false,
            full_watches: 0,
            fill_with: Race::Human,
            guards: 0,
        }
    }
}

impl StandingOrders {
    /// A sentence for each that differs.
    pub fn changes_from(&self, old: &Self) -> Vec<String> {
        let each = |it: &Self| {
            let yes = |is_on: bool| if is_on { "yes" } else { "no" }.to_owned();
            [
                ("Each week, sell", it.sell.to_string()),
                ("Sell only at", it.sell_at.to_string()),
                ("Haggle", yes(it.haggle)),
                ("Sell in small lots", yes(it.small_lots)),
                ("Make goods", it.goods.map_or("none".into(), |goods| goods.to_string())),
                ("Reserve", it.reserve.to_string()),
                ("Keep it shored", yes(it.keep_shored)),
                ("Keep it dry", yes(it.keep_dry)),
                ("Replace losses", yes(it.replace_losses)),
                ("Watches kept full", it.full_watches.to_string()),
                ("Filled with", it.fill_with.to_string()),
                ("Guards to keep", it.guards.to_string()),
            ]
        };
        let changed = each(self).into_iter().zip(each(old)).filter(|(new, old)| new != old);
        changed.map(|((what, new), (_, old))| format!("{what}: {new}, in place of {old}.")).collect()
    }

    pub fn are_possible(&self) -> bool {
        let sums = [self.sell_at, self.reserve].iter().all(|sum| (0.0..=limits::PURSE_GP).contains(&sum.get()));
        sums && self.full_watches <= SHIFTS_PER_DAY && self.guards <= limits::WORKERS
    }
}
