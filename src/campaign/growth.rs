//! What the company buys to grow: a smelter, a cutter, mules and bunkhouses.

use super::{Campaign, tell_the_town};
use crate::rules::Rules;
use crate::rules::campaign::Asset;
use crate::rules::units::Gp;
use crate::rules::words::count;
use crate::sim::books::Account;
use crate::sim::claim::ClaimId;
use crate::sim::office::{Office, Rulebook};
use crate::sim::{Verdict, refuse, run};
use bevy_ecs::prelude::*;
use std::sync::Arc;

impl Asset {
    pub fn title(self) -> &'static str {
        ["The town's smelter", "A cutter of your own", "A mule train", "A bunkhouse", "A second bunkhouse"]
            [self as usize]
    }

    pub fn in_a_sentence(self) -> String {
        self.title().to_lowercase().replace("your", "its")
    }

    pub fn meaning(self, rules: &Rules) -> String {
        let gives = rules.assets[self].gives;
        match self {
            Self::Smelter => format!("Smelting in town loses only {gives}% of the metal."),
            Self::Cutter => format!("Cutting in town costs only {gives}% of the stones' worth."),
            Self::Mules => format!("Haulage, and the days on the road, fall by {}%.", 100 - gives),
            Self::Bunkhouse | Self::SecondBunkhouse => format!("Bunks for {} more.", count(gives, "miner")),
        }
    }
}

impl Campaign {
    pub fn bunks(&self, rules: &Rules) -> usize {
        let built =
            self.assets.iter().filter(|asset| **asset >= Asset::Bunkhouse).map(|asset| rules.assets[*asset].gives);
        built.sum::<u32>() as usize + rules.labour.bunks as usize
    }

    pub fn can_buy(&self, asset: Asset) -> bool {
        !self.assets.contains(&asset) && (asset != Asset::SecondBunkhouse || self.assets.contains(&Asset::Bunkhouse))
    }
}

/// Each changes a House number, so that every quote and sale follows from it.
pub fn buy(world: &mut World, asset: Asset) -> Verdict {
    run(world, pay_for, asset)?;
    Rulebook::amend(world, |rulebook| {
        let rules = Arc::make_mut(&mut rulebook.rules);
        let gives = rules.assets[asset].gives;
        match asset {
            Asset::Smelter => rules.town.smelter_percent = gives,
            Asset::Cutter => rules.town.cutter_percent = gives,
            Asset::Mules => rules.hauling.gp_per_100_lb_mile *= f64::from(gives) / 100.0,
            Asset::Bunkhouse | Asset::SecondBunkhouse => {}
        }
    });
    Ok(())
}

fn pay_for(In(asset): In<Asset>, mut office: Office, mut campaign: ResMut<Campaign>) -> Verdict {
    if !campaign.can_buy(asset) {
        return refuse("That is not for sale.");
    }
    office.buy(ClaimId::COMPANY, asset.title(), Gp::new(office.rules().assets[asset].gp))?;
    campaign.assets.insert(asset);
    tell_the_town(&mut office, format!("The company now has {}.", asset.in_a_sentence()));
    Ok(())
}

pub fn pay_the_upkeep(mut office: Office, campaign: Res<Campaign>) {
    let upkeep = Gp::new(campaign.assets.iter().map(|asset| office.rules().assets[*asset].upkeep_gp).sum());
    office.pay_toward(ClaimId::COMPANY, Account::Other, "Upkeep", upkeep);
}
