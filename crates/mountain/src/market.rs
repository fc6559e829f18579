//! What ore is worth, how much of it the town will buy, and the dealer who takes the rest.

use crate::mountain::{Mountain, THE_MINE};
use bevy_ecs::prelude::*;
use shiftboss_campaign::company::Company;
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::WEEKS_PER_QUARTER;
use shiftboss_rules::find::Deposit;
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::named::Named;
use shiftboss_rules::units::{Coins, Gp};
use shiftboss_rules::words::capitalised;
use shiftboss_sim::claim::Claim;
use shiftboss_sim::common::context::ShiftContext;
use shiftboss_sim::common::journal::News;
use shiftboss_sim::common::order::{OrderResult, refuse};
use shiftboss_sim::common::produce::Produce;
use shiftboss_sim::ore::market::Quote;
use shiftboss_sim::ore::sale::{Seller, SellerItem};
use shiftboss_sim::ore::stock::{Fate, Stocks};

/// The share of a vein's produce that is left after the smelter or the cutter.
pub fn share_kept(deposit: &Deposit, rules: &Rules) -> f64 {
    let lost = match deposit.ore() {
        Some(ore) => rules.town.smelter_percent * u32::from(ore.needs_smelting()),
        None => rules.town.cutter_percent,
    };
    1.0 - f64::from(lost) / 100.0
}

/// What the town would pay for it.
pub fn worth_of(produce: &Produce, deposit: &Deposit, rules: &Rules) -> Gp {
    produce.worth(deposit, rules).finished.times(rules.buyers[Ware::of(deposit)].multiple * share_kept(deposit, rules))
}

pub fn worth_of_a_man_week(deposit: &Deposit, rules: &Rules) -> Gp {
    let coins = Coins::new(deposit.ore().map_or(0.0, |ore| ore.coins_per_man_week(rules)));
    worth_of(
        &Produce { coins, stones_value: deposit.stones_of_a_man_week(rules), ..Produce::default() },
        deposit,
        rules,
    )
}

/// How much of a ware the town buys in this week.
pub fn demand_for(ware: Ware, week: u32, rules: &Rules) -> Gp {
    let quarters = (week.saturating_sub(1) / WEEKS_PER_QUARTER).min(rules.demand.quarters);
    Gp::new(rules.buyers[ware].gp * (1.0 + f64::from(quarters) * f64::from(rules.demand.growth_percent) / 100.0))
}

/// The worth of all that is in the store.
pub(crate) fn worth_in_store(claim: &Claim, stocks: &Stocks, rules: &Rules) -> Gp {
    claim.deposits().map(|(vein, deposit)| worth_of(&stocks[vein].raw, deposit, rules)).sum()
}

/// Sells up to so much of a ware, at a share of its worth. Returns what that brings.
fn sell(
    ware: Ware,
    mut most: Gp,
    (percent, buyer): (u32, &str),
    seller: &mut SellerItem,
    context: &mut ShiftContext,
) -> Gp {
    let (claim, rules, mut takings) = (seller.claim, context.rules(), Gp::ZERO);
    for (vein, deposit) in claim.deposits().filter(|(_, deposit)| Ware::of(deposit) == ware) {
        let (stock, worth) =
            (&mut seller.stocks.bypass_change_detection()[vein], |it: &Produce| worth_of(it, deposit, rules));
        if stock.raw.is_empty() || most < Gp::whole(1) {
            continue;
        }
        let share = most.get() / worth(&stock.raw).get().max(0.01);
        // No lot is smaller than one stone.
        let mut lot =
            Some(stock.raw.take(share)).filter(|lot| !lot.is_empty()).unwrap_or_else(|| stock.raw.take_a_stone());
        let quote = Quote { price: worth(&lot).percent(percent), haulage: Gp::ZERO };
        (most, takings) = (most - worth(&lot), takings + quote.price);
        stock.write_off(&lot.take(1.0 - share_kept(deposit, rules)), Fate::Shared);
        seller.book_a_sale((vein, lot), format!("{}, to {buyer}", capitalised(ware)), quote, context);
    }
    takings
}

pub(crate) fn sell_to_the_town(mut context: ShiftContext, mountain: Res<Mountain>, seller: Single<Seller>) {
    let (mut seller, week) = (seller.into_inner(), context.now().week());
    for &ware in Ware::ALL.iter().filter(|ware| !mountain.kept.contains(ware)) {
        sell(ware, demand_for(ware, week, context.rules()), (100, "the town"), &mut seller, &mut context);
    }
}

pub(crate) fn sell_to_the_dealer(In(ware): In<Ware>, mut context: ShiftContext, seller: Single<Seller>) -> OrderResult {
    let (mut seller, rules) = (seller.into_inner(), context.rules());
    let all = worth_in_store(seller.claim, &seller.stocks, rules) + Gp::whole(1);
    if seller.claim.deposits().all(|(vein, deposit)| Ware::of(deposit) != ware || seller.stocks[vein].raw.is_empty()) {
        return refuse(format!("There is no {ware} in the store."));
    }
    let takings = sell(ware, all, (rules.demand.dealer_percent, "the dealer"), &mut seller, &mut context);
    context.tell(THE_MINE, News::Money, format!("The dealer takes all the {ware}, for {}.", takings.rounded()));
    Ok(())
}

/// The dealer is called in for as much as the payment lacks, unless the lender will wait and the store could not cover it.
pub(crate) fn raise_the_payment(mut context: ShiftContext, company: Res<Company>, seller: Single<Seller>) {
    let Some(due) = company.debt.due_in(context.now().week()).filter(|due| !context.books.can_afford(due.gp)) else {
        return;
    };
    let (mut seller, percent, mut takings) = (seller.into_inner(), context.rules().demand.dealer_percent, Gp::ZERO);
    let short = due.gp - context.books.purse.unwrap_or_default() + Gp::whole(1);
    if company.debt.can_wait() && worth_in_store(seller.claim, &seller.stocks, context.rules()).percent(percent) < short
    {
        return;
    }
    for &ware in Ware::ALL {
        let most = (short - takings).times(100.0 / f64::from(percent.max(1)));
        takings += sell(ware, most, (percent, "the dealer"), &mut seller, &mut context);
    }
    if takings > Gp::ZERO {
        context.tell(
            THE_MINE,
            News::Town,
            format!("The purse is short, so the dealer is sold ore for {}.", takings.rounded()),
        );
    }
}
