//! The figures of the mountain. `assets/rules/mountain.toml` says what each is.

pub mod buildings;
pub mod charters;

use crate::find::{Deposit, Metal};
use crate::limits::LARGEST_FIGURE;
use crate::table::marked;
use crate::{Rules, limits, named};
use serde::{Deserialize, Serialize};

marked!(MountainRule {
    length_ft: u32,
    width_ft: u32,
    depth_ft: u32,
    soft_ft: u32,
    bedrock_ft: u32,
    water_table_ft: u32,
    valley_ft: u32,
    veins: u32,
    pockets: u32,
    places: u32,
    strike_ft: u32,
    steepest_deg: u32,
});
marked!(SignRule { range_ft: u32, keen_percent: u32, spread_deg: u32, rumour_ft: u32 });
marked!(BoreRule { gp: f64, gp_per_ft: f64, ft_per_day: u32, reach_ft: u32, air_days: u32 });
marked!(Woods { first_gp: f64, sets_to_double: u32 });
marked!(Groans { silent_percent: u32, false_percent: u32 });
marked!(DemandRule { growth_percent: u32, quarters: u32, dealer_percent: u32 });
marked!(BandRule {
    place_percent: u32,
    bedrock_percent: u32,
    store_percent: u32,
    most_percent: u32,
    hit_dice: u32,
    more_each_quarter: u32,
    ft_per_shift: u32,
    tries: u32,
    loot_percent: u32,
});
marked!(RivalMineRule { ft_per_week: u32, weeks: u32 });

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct BuyerRow {
    pub multiple: f64,
    pub gp: f64,
}

named! {
    /// What the town buys. Every kind of stone counts as one.
    Ware {
        Copper = "copper",
        Tin = "tin",
        Lead = "lead",
        Iron = "iron",
        Silver = "silver",
        Gold = "gold",
        Platinum = "platinum",
        Mithril = "mithril",
        Gems = "gems",
    }
}

impl Ware {
    /// No table gives adamantite, so no mountain has any.
    pub fn of_metal(metal: Metal) -> Self {
        match metal {
            Metal::Copper => Self::Copper,
            Metal::Tin => Self::Tin,
            Metal::Lead => Self::Lead,
            Metal::Iron => Self::Iron,
            Metal::Silver => Self::Silver,
            Metal::Gold => Self::Gold,
            Metal::Platinum => Self::Platinum,
            Metal::Mithril | Metal::Adamantite => Self::Mithril,
        }
    }

    pub fn of(deposit: &Deposit) -> Self {
        deposit.ore().map_or(Self::Gems, |ore| Self::of_metal(ore.metal))
    }
}

pub(super) fn check_the_mountain(rules: &Rules) -> Result<(), String> {
    let block = &rules.mountain;
    let depths = [block.soft_ft, block.bedrock_ft, block.water_table_ft, block.valley_ft];
    let at_least_one = [
        block.strike_ft,
        rules.signs.spread_deg,
        rules.signs.rumour_ft,
        rules.bores.ft_per_day,
        rules.woods.sets_to_double,
        rules.bands.ft_per_shift,
    ];
    let shares = [rules.demand.dealer_percent, rules.bands.loot_percent];
    let mut figures =
        rules.charters.values().copied().chain(rules.buildings.values().flat_map(|row| [row.gives, row.most]));
    let faults = [
        (
            [block.length_ft, block.width_ft, block.depth_ft].iter().any(|side| !(150..=2000).contains(side)),
            "a side of the block must be from 150 to 2,000 ft",
        ),
        (
            depths.iter().any(|depth| !(60..=block.depth_ft).contains(depth)),
            "a depth must be at least 60 ft, and within the block",
        ),
        (block.soft_ft + 50 > block.bedrock_ft, "the bedrock must begin at least 50 ft under the soft rock"),
        (!(5..=limits::VEINS).contains(&(block.veins as usize)), "a mountain has from 5 to 50 veins"),
        (block.pockets.max(block.places) > 20, "a mountain has at most 20 pockets, and 20 places"),
        (!(15..=90).contains(&block.steepest_deg), "the steepest slope must be from 15° to 90°"),
        (block.strike_ft > 30, "a vein must be struck within 30 ft"),
        (rules.signs.spread_deg > 60, "a sign must point within 60° of its cause"),
        (at_least_one.contains(&0), "this must be at least 1"),
        (shares.iter().any(|percent| *percent > 100), "a percentage must be from 0 to 100"),
        (figures.any(|figure| figure > 95), "this must be from 0 to 95"),
    ];
    faults.iter().find(|(found, _)| *found).map_or(Ok(()), |(_, why)| Err((*why).into()))
}

/// Multiplies a sum of money, and keeps it within what a save's rules may hold.
fn multiply(figure: &mut f64, factor: f64) {
    *figure = (*figure * factor).min(LARGEST_FIGURE);
}

/// The same for a whole number, which stays at least 1.
fn scale(number: &mut u32, factor: f64) {
    *number = (f64::from(*number) * factor).round().clamp(1.0, LARGEST_FIGURE) as u32;
}

fn add_to(number: &mut u32, more: u32) {
    *number = (*number + more).min(LARGEST_FIGURE as u32);
}
