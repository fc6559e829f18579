//! The foreman's sale at each week's end.

use crate::claim::index::Claims;
use crate::claim::standing_orders::{Selling, StandingOrders};
use crate::common::context::ShiftContext;
use crate::common::produce::Produce;
use crate::ore::sale::{Sale, Seller};
use crate::people::assignments::Assignments;
use shiftboss_rules::units::Gp;

pub fn sell_by_standing_order(mut context: ShiftContext, mut claims: Claims<(Seller, &Assignments)>) {
    for (mut seller, assignments) in claims.iter_mut().filter(|(seller, _)| !seller.stock.seems_empty()) {
        let StandingOrders { sell: form, sell_at, reserve, .. } = *seller.standing;
        let purse_is_low = reserve > Gp::ZERO && !context.books.can_afford(reserve);
        // Raw stock waits for the mine's own smelter or cutter, if one is at work.
        let raw_waits = form == Selling::Finished
            && !seller.works.out_of_fuel
            && assignments.on_every_watch().iter().any(|plan| plan.at_the_smelter + plan.cutters > 0);
        let fetches = || {
            let (stock, raw) =
                (&seller.stock, if raw_waits { Produce::default() } else { seller.stock.raw_on_paper() });
            seller.market(context.rules()).quote((&raw, &stock.finished), stock.unsorted, form, 0.0).net()
        };
        let is_time = || sell_at == Gp::ZERO || seller.claim.stage.is_over() || fetches() >= sell_at;
        if purse_is_low || form != Selling::Hold && is_time() {
            seller.sell(Sale { with_raw: purse_is_low || !raw_waits, ..Sale::of_all_the_stock(form) }, &mut context);
        }
    }
}
