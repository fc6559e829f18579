//! Smelting, cutting, hauling and bargaining.

use super::Rules;
use super::dice::Formula;
use super::table::marked;
use super::units::{Coins, Gp};
use crate::find::Metal;
use crate::gems::Gem;
use crate::named;
use serde::{Deserialize, Serialize};

const COINS_PER_LB: f64 = 10.0;

named! {
    WorksSize { Small = "small", Middling = "middling", Large = "large" }
}

named! {
    /// What smelted metal can be made into.
    Goods {
        PlateArmour = "plate armour" | "plate armor" | "plate",
        SpearPoints = "spear points" | "spear point",
        Arrowheads = "arrowheads" | "arrowhead",
        ElvenChain = "elven chain",
        MithrilBlades = "mithril blades" | "mithril blade",
        AdamantiteBlades = "adamantite blades" | "adamantite blade",
    }
}

impl Goods {
    pub fn metal(self) -> Metal {
        match self {
            Self::PlateArmour | Self::SpearPoints | Self::Arrowheads => Metal::Iron,
            Self::ElvenChain | Self::MithrilBlades => Metal::Mithril,
            Self::AdamantiteBlades => Metal::Adamantite,
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SmelterRow {
    pub serves: u32,
    pub helpers: u32,
    pub gp: f64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct MarketRow {
    pub gp: f64,
    pub most: u32,
}

marked!(Smelting { coal_gp: f64, wood_gp: f64, wood_does_for: Vec<Metal>, vent_gp: f64 });
marked!(Town { smelter_percent: u32, cutter_percent: u32 });
marked!(Cutting { finish: Formula, identify: Formula });
marked!(Crust { stones: Vec<Gem>, heat_gp: f64 });
marked!(Hauling {
    ore_weight: u32,
    mule_lb: u32,
    cart_lb: u32,
    miles_a_day: u32,
    gp_per_100_lb_mile: f64,
    miles_per_point: u32,
});
marked!(Bargains { least_for_ore: u32, least_for_stones: u32, most: u32 });
marked!(Haggling { won: u32, lost: u32 });

/// The road to town, and what the mine has to travel it with.
#[derive(Clone, Copy, Debug)]
pub struct Road {
    pub miles: u32,
    pub mules: u32,
    pub carts: u32,
}

pub fn works_can_smelt(rules: &Rules, size: WorksSize, metal: Metal) -> bool {
    rules.least_works.get(metal).is_none_or(|least| size >= *least)
}

/// The fuel for this metal, and its cost for a man-week's ore.
pub fn fuel(rules: &Rules, metal: Metal) -> (&'static str, Gp) {
    if rules.smelting.wood_does_for.contains(&metal) {
        ("Wood", Gp::new(rules.smelting.wood_gp))
    } else {
        ("Coal", Gp::new(rules.smelting.coal_gp))
    }
}

pub fn coins_for(rules: &Rules, goods: Goods) -> u32 {
    *rules.iron_goods.get(goods).unwrap_or_else(|| &rules.rare_goods[goods])
}

pub fn ore_lb(rules: &Rules, coins: Coins) -> f64 {
    coins.get() / COINS_PER_LB * f64::from(rules.hauling.ore_weight)
}

/// What the mine's own beasts take to town in a week. Each cart needs a mule.
pub fn own_haul_lb(rules: &Rules, Road { miles, mules, carts }: Road) -> f64 {
    let (rule, carts) = (&rules.hauling, carts.min(mules));
    let trips = (7.0 * f64::from(rule.miles_a_day) / f64::from(2 * miles.max(1))).min(7.0);
    trips * (f64::from(carts) * f64::from(rule.cart_lb) + f64::from(mules - carts) * f64::from(rule.mule_lb))
}

/// The share of this ore, from 0 to 1, that someone else must haul.
pub fn share_not_hauled(rules: &Rules, coins: Coins, road: Road) -> f64 {
    (1.0 - own_haul_lb(rules, road) / ore_lb(rules, coins)).max(0.0)
}

pub fn haulage(rules: &Rules, coins: Coins, road: Road) -> Gp {
    let hundredweights = ore_lb(rules, coins) * share_not_hauled(rules, coins, road) / 100.0;
    Gp::new(hundredweights * f64::from(road.miles) * rules.hauling.gp_per_100_lb_mile)
}

/// The points that a buyer of raw ore takes off for fetching it.
pub fn points_for_distance(rules: &Rules, coins: Coins, road: Road) -> f64 {
    f64::from(road.miles.saturating_sub(1) / rules.hauling.miles_per_point) * share_not_hauled(rules, coins, road)
}

/// A usual percentage moved by some points, within the book's bounds unless house rules have already left them.
pub fn bargain(rules: &Rules, usual: u32, points: f64, least: u32) -> f64 {
    (f64::from(usual) + points).clamp(least.min(usual).into(), rules.bargains.most.max(usual).into())
}
