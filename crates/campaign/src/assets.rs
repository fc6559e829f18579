//! What the company buys to grow: a smelter, a cutter, mules and bunkhouses.

use crate::company::Company;
use crate::town::tell_the_town;
use bevy_ecs::prelude::*;
use shiftboss_rules::campaign::Asset;
use shiftboss_rules::units::Gp;
use shiftboss_sim::common::books::Account;
use shiftboss_sim::common::context::ShiftContext;
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::common::order::{OrderResult, refuse};
use shiftboss_sim::common::rulebook::Rulebook;
use shiftboss_sim::common::running::run;
use std::sync::Arc;

/// Buys an asset, which changes a House number in the rules so that every quote and sale reflects it.
pub(crate) fn buy(world: &mut World, asset: Asset) -> OrderResult {
    run(world, pay_for, asset)?;
    let rules = Arc::make_mut(&mut world.resource_mut::<Rulebook>().into_inner().rules);
    let gives = rules.assets[asset].gives;
    match asset {
        Asset::Smelter => rules.town.smelter_percent = gives,
        Asset::Cutter => rules.town.cutter_percent = gives,
        Asset::Mules => rules.hauling.gp_per_100_lb_mile *= f64::from(gives) / 100.0,
        Asset::Bunkhouse | Asset::SecondBunkhouse => {}
    }
    Ok(())
}

fn pay_for(In(asset): In<Asset>, mut context: ShiftContext, mut company: ResMut<Company>) -> OrderResult {
    if !company.can_buy(asset) {
        return refuse("That is not for sale.");
    }
    context.buy(ClaimId::COMPANY, asset.title(), Gp::new(context.rules().assets[asset].gp))?;
    company.assets.insert(asset);
    tell_the_town(&mut context, format!("The company now has {}.", asset.in_a_sentence()));
    Ok(())
}

pub(crate) fn pay_the_upkeep(mut context: ShiftContext, company: Res<Company>) {
    let upkeep = Gp::new(company.assets.iter().map(|asset| context.rules().assets[*asset].upkeep_gp).sum());
    context.pay_toward(ClaimId::COMPANY, Account::Other, "Upkeep", upkeep);
}
