//! Selling a mine's stock.

use crate::claim::Claim;
use crate::claim::standing_orders::{Selling, StandingOrders};
use crate::common::books::Account;
use crate::common::context::ShiftContext;
use crate::common::ids::VeinId;
use crate::common::journal::News;
use crate::common::produce::Produce;
use crate::ore::dues::Dues;
use crate::ore::finishing::Works;
use crate::ore::market::{Market, Quote};
use crate::ore::output::WeeklyOutput;
use crate::ore::stock::{Fate, Stocks};
use crate::people::management::{Ability, Management};
use bevy_ecs::query::QueryData;
use shiftboss_rules::Rules;
use shiftboss_rules::dice::Dice;
use shiftboss_rules::find::Deposit;
use shiftboss_rules::rolls::{RollName, Roller};
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::{capitalised, figure};

/// Small lots stop at this share of a big one, so that good haggling cannot tip them over.
const SMALL_LOT: f64 = 0.6;

/// The parts of a claim that a sale reads and changes.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Seller {
    pub claim: &'static Claim,
    pub works: &'static Works,
    pub standing: &'static StandingOrders,
    management: &'static Management,
    pub stocks: &'static mut Stocks,
    pub output: &'static mut WeeklyOutput,
    dues: &'static mut Dues,
}

/// What to put up for sale.
#[derive(Clone, Copy)]
pub struct Sale {
    /// `Finished` sends the raw stock through the town's smelter or cutter.
    pub form: Selling,
    /// The finished stock is always sold. This says whether the raw stock is too.
    pub with_raw: bool,
    /// A standing order to sell only small lots is heeded.
    pub may_hold_back: bool,
}

impl Sale {
    pub fn of_all_the_stock(form: Selling) -> Self {
        Self { form, with_raw: true, may_hold_back: true }
    }
}

impl SellerItem<'_, '_> {
    pub fn market<'a>(&'a self, vein: VeinId, rules: &'a Rules) -> Market<'a> {
        Market {
            claim: self.claim,
            deposit: self.claim.deposit_of(vein),
            works: self.works,
            standing: self.standing,
            rules,
        }
    }

    /// Sells a lot from each vein's stock. Returns whether anything was sold.
    pub fn sell(&mut self, sale: Sale, context: &mut ShiftContext) -> bool {
        self.stocks.veins().filter(|vein| self.sell_from(*vein, sale, context)).count() > 0
    }

    pub fn sell_from(
        &mut self,
        vein: VeinId,
        Sale { form, with_raw, may_hold_back }: Sale,
        context: &mut ShiftContext,
    ) -> bool {
        if if with_raw { self.stocks[vein].seems_empty() } else { self.stocks[vein].finished.is_empty() } {
            return false;
        }
        if with_raw {
            self.stocks[vein].count(self.claim, context);
        }
        let deposit = self.claim.deposit_of(vein);
        let market =
            Market { claim: self.claim, deposit, works: self.works, standing: self.standing, rules: context.rules() };
        let (stock, nothing) = (&mut self.stocks[vein], Produce::default());
        let whole =
            market.quote((if with_raw { &stock.raw } else { &nothing }, &stock.finished), stock.unsorted, form, 0.0);
        // Ore that would not pay for its own haulage is sold as it is.
        let via_town = market.town_percent().filter(|_| form == Selling::Finished && whole.net() > Gp::ZERO);
        let form = if via_town.is_some() { Selling::Finished } else { Selling::Raw };
        let is_small = may_hold_back && self.standing.small_lots && !self.claim.stage.is_over();
        let share = if is_small { (SMALL_LOT * market.big_lot().get() / whole.price.get()).min(1.0) } else { 1.0 };
        let mut raw = if with_raw { stock.raw.take(share) } else { nothing };
        let mut finished = stock.finished.take(share);
        // No lot is smaller than one stone, whatever that fetches.
        if raw.is_empty() && finished.is_empty() {
            if stock.finished.is_empty() {
                raw = stock.raw.take_a_stone()
            } else {
                finished = stock.finished.take_a_stone()
            }
        }
        let unsorted = (stock.unsorted as f64 * share) as i64;
        let points = if form == Selling::Raw && !raw.is_empty() { self.haggle(deposit, context) } else { 0.0 };
        let quote = market.quote((&raw, &finished), unsorted, form, points);
        let what = describe_lot(deposit, &raw, &finished, via_town.is_some());
        let mut lot = raw;
        if let Some(kept) = via_town.filter(|_| !lot.is_empty()) {
            let towns = lot.take(f64::from(kept) / 100.0);
            self.stocks[vein].write_off(&towns, Fate::Shared);
            self.output.used_a_finisher = true;
        }
        lot.absorb(&finished);
        if lot.is_empty() {
            return false;
        }
        self.book_a_sale((vein, lot), capitalised(&what), quote, context);
        self.output.biggest_lot = self.output.biggest_lot.max(quote.price.get() / market.big_lot().get().max(1.0));
        context.tell(self.claim.id, News::Money, format!("Sold {what} for {}.", quote.price));
        true
    }

    /// Enters the price, pays the carrier and everyone's share, and writes the lot off.
    pub fn book_a_sale(
        &mut self,
        (vein, mut lot): (VeinId, Produce),
        item: String,
        quote: Quote,
        context: &mut ShiftContext,
    ) {
        context.enter(self.claim.id, Account::Sales, item, quote.price);
        context.pay_toward(self.claim.id, Account::Other, "Haulage", quote.haulage);
        let others = lot.take(self.dues.pay_shares_of(quote.price, self.claim, context));
        self.stocks[vein].write_off(&others, Fate::Shared);
        self.stocks[vein].write_off(&lot, Fate::Sold);
    }

    /// Returns the points of the price that the foreman wins or loses.
    fn haggle(&self, deposit: &Deposit, context: &mut ShiftContext) -> f64 {
        if !self.standing.haggle || deposit.ore().is_some_and(|ore| !ore.needs_smelting()) {
            return 0.0;
        }
        let (charisma, rule) = (self.management.foreman.score(Ability::Charisma), &context.rules().haggling);
        let outcomes = ["a better price", "a worse price"];
        let won = context.dice(self.claim.id).check(RollName::Haggle, Dice::one(20), charisma, outcomes);
        if won { rule.won.into() } else { -f64::from(rule.lost) }
    }
}

fn describe_lot(deposit: &Deposit, raw: &Produce, finished: &Produce, via_town: bool) -> String {
    let town = if deposit.ore().is_some() { " through the town smelter" } else { " through the town cutter" };
    let raw = (!raw.is_empty()).then(|| raw.describe(deposit) + if via_town { town } else { "" });
    let finished = (!finished.is_empty()).then(|| match deposit.ore() {
        Some(ore) => format!("{} coins of smelted {}", figure(finished.coins.get(), 1), ore.metal),
        None => finished.describe(deposit).replace("rough", "cut"),
    });
    raw.into_iter().chain(finished).reduce(|raw, finished| raw + " and " + &finished).unwrap_or_default()
}
