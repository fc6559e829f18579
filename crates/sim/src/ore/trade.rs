//! Buying, building and selling, by the owner's order.

use crate::claim::index::Claims;
use crate::claim::standing_orders::Selling;
use crate::claim::{Claim, Smelter};
use crate::common::books::Account;
use crate::common::context::ShiftContext;
use crate::common::ids::ClaimId;
use crate::common::journal::News;
use crate::common::order::{OrderResult, refuse};
use crate::common::running::run;
use crate::ore::finishing::Works;
use crate::ore::sale::{Sale, Seller};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::find::Deposit;
use shiftboss_rules::trade::{WorksSize, works_can_smelt};
use shiftboss_rules::units::Gp;
use shiftboss_rules::{Rules, limits};

pub fn a_mine_lacks_equipment(claims: Query<&Claim>) -> bool {
    claims.iter().any(Claim::lacks_equipment)
}

/// Buys the equipment, once for all the mines.
pub fn buy_equipment(mut context: ShiftContext, mut claims: Claims<&mut Claim>) {
    let price = Gp::new(context.rules().equipment.gp);
    let first = claims.iter().find(|claim| claim.lacks_equipment()).map(|claim| claim.id);
    if first.is_some_and(|id| context.spend(id, Account::Other, "Mining equipment", price)) {
        claims.iter_mut().for_each(|mut claim| claim.equipped = true);
    }
}

/// Why works of this size would be no use for any of a mine's veins, if so.
pub fn check_smelter_at(claim: &Claim, size: WorksSize, rules: &Rules) -> OrderResult {
    let is_of_use = claim.further_deposits.iter().any(|deposit| check_smelter(size, deposit, rules).is_ok());
    if is_of_use { Ok(()) } else { check_smelter(size, &claim.deposit, rules) }
}

/// The same for one vein.
pub fn check_smelter(size: WorksSize, deposit: &Deposit, rules: &Rules) -> OrderResult {
    match deposit.ore().filter(|ore| ore.needs_smelting()) {
        None => refuse("What this mine yields needs no smelting."),
        Some(ore) if !works_can_smelt(rules, size, ore.metal) => {
            refuse(format!("A {size} smelter is not hot enough for {}.", ore.metal))
        }
        Some(_) => Ok(()),
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TradeOrder {
    /// The whole stock, as it is or through the town's smelter or cutter.
    SellNow(Selling),
    BuyMule,
    BuyCart,
    BuildSmelter {
        size: WorksSize,
        underground: bool,
    },
    CutVent,
    /// These two shorten the haul.
    LayRails,
    BuildHoist,
    /// The owner puts in more money of his own.
    Invest(Gp),
}

pub fn apply(In((id, order)): In<(ClaimId, TradeOrder)>, world: &mut World) -> OrderResult {
    match order {
        TradeOrder::SellNow(form) => run(world, sell_now, (id, form)),
        TradeOrder::Invest(amount) => run(world, invest, (id, amount)),
        order => run(world, fit_out, (id, order)),
    }
}

fn sell_now(
    In((id, form)): In<(ClaimId, Selling)>,
    mut context: ShiftContext,
    mut claims: Claims<Seller>,
) -> OrderResult {
    let mut seller = claims.get_mut(id);
    if !seller.sell(Sale::of_all_the_stock(form), &mut context) && seller.stocks.seem_empty() {
        return refuse("There is nothing in stock to sell.");
    }
    Ok(())
}

fn invest(In((id, amount)): In<(ClaimId, Gp)>, mut context: ShiftContext) -> OrderResult {
    let Some(purse) = context.books.purse else { return refuse("This purse has no limit.") };
    if amount <= Gp::ZERO || (purse + amount).get() > limits::PURSE_GP {
        return refuse("That is not a sum that the purse can take.");
    }
    context.enter(id, Account::Capital, "The owner's own money", amount);
    Ok(())
}

fn fit_out(
    In((id, order)): In<(ClaimId, TradeOrder)>,
    mut context: ShiftContext,
    mut claims: Claims<(&mut Claim, &mut Works)>,
) -> OrderResult {
    let ((mut claim, mut works), rules) = (claims.get_mut(id), context.rules());
    claim.must_be_open()?;
    match order {
        TradeOrder::BuyMule if claim.mules >= limits::BEASTS => return refuse("A mine can have at most 10,000 mules."),
        TradeOrder::BuyMule => {
            context.buy(id, "A mule", Gp::new(rules.prices.mule_gp))?;
            claim.mules += 1;
        }
        TradeOrder::BuyCart => {
            context.buy(id, "A cart", Gp::new(rules.prices.cart_gp))?;
            works.carts = works.carts.saturating_add(1);
        }
        TradeOrder::BuildSmelter { size, underground } => {
            check_smelter_at(&claim, size, rules)?;
            context.buy(
                id,
                format!("A {size} smelter, with bellows and crucibles"),
                Gp::new(rules.smelters[size].gp),
            )?;
            let vented = claim.smelter.is_some_and(|old| old.vented);
            claim.smelter = Some(Smelter { size, underground: underground || claim.site.deep, vented });
            context.tell(id, News::Work, format!("A {size} smelter is built."));
        }
        TradeOrder::LayRails | TradeOrder::BuildHoist if !context.options().haul || claim.site.is_placer() => {
            return refuse("The haul takes no time here, so that would be no use.");
        }
        TradeOrder::LayRails if claim.has_rails => return refuse("The mine has its rails already."),
        TradeOrder::BuildHoist if claim.has_a_hoist => return refuse("The mine has its hoist already."),
        TradeOrder::LayRails => {
            context.buy(id, "Rails and tubs", Gp::new(rules.haul.rails_gp))?;
            claim.has_rails = true;
        }
        TradeOrder::BuildHoist => {
            context.buy(id, "A hoist", Gp::new(rules.haul.hoist_gp))?;
            claim.has_a_hoist = true;
        }
        TradeOrder::CutVent => {
            let Some(smelter) = claim.smelter.filter(|smelter| smelter.uses_up_the_air()) else {
                return refuse("There is no smelter that needs a vent.");
            };
            context.buy(id, "A vent for the smelter", Gp::new(rules.smelting.vent_gp))?;
            claim.smelter = Some(Smelter { vented: true, ..smelter });
        }
        TradeOrder::SellNow(_) | TradeOrder::Invest(_) => {}
    }
    Ok(())
}
