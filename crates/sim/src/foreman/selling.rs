//! The foreman's sale at each week's end.

use crate::claim::index::Claims;
use crate::claim::standing_orders::{Selling, StandingOrders};
use crate::common::context::ShiftContext;
use crate::common::ids::VeinId;
use crate::common::produce::Produce;
use crate::ore::sale::{Sale, Seller, SellerItem};
use crate::ore::trade::check_smelter;
use crate::people::assignments::{Assignments, Rota};
use shiftboss_rules::units::Gp;

pub fn sell_by_standing_order(mut context: ShiftContext, mut claims: Claims<(Seller, &Assignments)>) {
    for (mut seller, assignments) in claims.iter_mut() {
        for vein in seller.stocks.veins() {
            if !seller.stocks[vein].seems_empty() {
                sell_if_it_is_time(&mut seller, vein, assignments, &mut context);
            }
        }
    }
}

fn sell_if_it_is_time(seller: &mut SellerItem, vein: VeinId, assignments: &Assignments, context: &mut ShiftContext) {
    let StandingOrders { sell: form, sell_at, reserve, .. } = *seller.standing;
    let purse_is_low = reserve > Gp::ZERO && !context.books.can_afford(reserve);
    let (deposit, rules) = (seller.claim.deposit_of(vein), context.rules());
    let can_be_smelted =
        seller.claim.smelter.is_some_and(|smelter| check_smelter(smelter.size, deposit, rules).is_ok());
    let finishes_it =
        |rota: &Rota| rota.at_the_smelter > 0 && can_be_smelted || rota.cutters > 0 && deposit.ore().is_none();
    // Raw stock waits for the mine's own smelter or cutter, if one is at work.
    let raw_waits =
        form == Selling::Finished && !seller.works.out_of_fuel && assignments.on_every_watch().iter().any(finishes_it);
    let fetches = || {
        let stock = &seller.stocks[vein];
        let raw = if raw_waits { Produce::default() } else { stock.raw_on_paper() };
        seller.market(vein, rules).quote((&raw, &stock.finished), stock.unsorted, form, 0.0).net()
    };
    let is_time = || sell_at == Gp::ZERO || seller.claim.stage.is_over() || fetches() >= sell_at;
    if purse_is_low || form != Selling::Hold && is_time() {
        seller.sell_from(vein, Sale { with_raw: purse_is_low || !raw_waits, ..Sale::of_all_the_stock(form) }, context);
    }
}
