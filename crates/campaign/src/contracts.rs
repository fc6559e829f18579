//! Contracts for base metals: their posting, the deliveries, and the forfeits.

use crate::appraisal::is_base;
use crate::company::Company;
use crate::offers::Deal;
use crate::town::{tell_the_town, town_die};
use bevy_ecs::entity::EntityIndexSet;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use serde::{Deserialize, Serialize};
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::{SHIFTS_PER_WEEK, WEEKS_PER_QUARTER};
use shiftboss_rules::find::Metal;
use shiftboss_rules::money::metal_worth;
use shiftboss_rules::trade::haulage;
use shiftboss_rules::units::{Coins, Gp};
use shiftboss_rules::words::figure;
use shiftboss_sim::claim::Claim;
use shiftboss_sim::claim::index::Claims;
use shiftboss_sim::claim::standing_orders::Selling;
use shiftboss_sim::common::context::ShiftContext;
use shiftboss_sim::common::ids::VeinId;
use shiftboss_sim::common::journal::News;
use shiftboss_sim::common::order::{OrderResult, refuse};
use shiftboss_sim::ore::market::Quote;
use shiftboss_sim::ore::sale::{Sale, Seller, SellerItem};
use shiftboss_sim::ore::stock::Fate;

/// Each base metal, and who wants it.
const BUYERS: [(Metal, [&str; 3]); 4] = [
    (Metal::Copper, ["the mint", "the shipwrights", "the bell-founders"]),
    (Metal::Tin, ["the pewterers", "the bronze-casters", "the tinkers' guild"]),
    (Metal::Lead, ["the cathedral's roofers", "the conduit-masters", "the glaziers"]),
    (Metal::Iron, ["the garrison", "the smiths' guild", "the bridge-wardens"]),
];

/// Signed contracts are numbered from 0, in the order that they were signed.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ContractId(pub u32);

/// It is an entity from the day that it is signed.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contract {
    pub buyer: String,
    pub metal: Metal,
    /// The amount of smelted metal ordered.
    pub coins: Coins,
    pub delivered: Coins,
    /// The price, as a multiple of the list price.
    pub multiple: f64,
    /// It closes at this week's end.
    pub week: u32,
    pub is_closed: bool,
}

impl Contract {
    pub fn wanted(&self) -> Coins {
        self.coins - self.delivered
    }

    pub fn price_of(&self, coins: Coins, rules: &Rules) -> Gp {
        metal_worth(rules, self.metal, coins).times(self.multiple)
    }

    pub fn price(&self, rules: &Rules) -> Gp {
        self.price_of(self.coins, rules).rounded()
    }

    pub fn forfeit(&self, rules: &Rules) -> Gp {
        self.price_of(self.wanted(), rules).percent(rules.contracts.forfeit_percent).rounded()
    }

    /// With what a shrewd miner on the roll adds to its price.
    pub(crate) fn as_signed(&self, by_a_shrewd_miner: bool, rules: &Rules) -> Self {
        let more = if by_a_shrewd_miner { rules.traits.shrewd_percent } else { 0 };
        Self { multiple: self.multiple * f64::from(100 + more) / 100.0, ..self.clone() }
    }

    pub(crate) fn can_be_filled(&self, rules: &Rules) -> bool {
        rules.contract_multiples.get(self.metal).is_some()
            && (Coins::ZERO..=self.coins).contains(&self.delivered)
            && (0.0..=1e7).contains(&self.multiple)
    }
}

/// The entity of each signed contract, by its id.
#[derive(Resource, Default)]
pub(crate) struct ContractList(pub EntityIndexSet);

pub(crate) fn spawn_contract(world: &mut World, contract: Contract) {
    let id = ContractId(world.resource::<ContractList>().0.len() as u32);
    let entity = world.spawn((id, contract)).id();
    world.resource_mut::<ContractList>().0.insert(entity);
}

#[derive(SystemParam)]
pub(crate) struct Contracts<'w, 's> {
    list: Res<'w, ContractList>,
    query: Query<'w, 's, &'static mut Contract>,
}

impl Contracts<'_, '_> {
    /// The contracts that are neither filled nor expired, in the order of signing.
    fn open(&mut self) -> impl Iterator<Item = Mut<'_, Contract>> {
        self.query.iter_many_unique_mut(&self.list.0).filter(|contract| !contract.is_closed)
    }
}

pub(crate) fn post(mut context: ShiftContext, mut company: ResMut<Company>) {
    let (rules, now) = (context.rules(), context.now());
    let week = now.0 / SHIFTS_PER_WEEK + WEEKS_PER_QUARTER;
    for (nth, (metal, buyers)) in (0..).zip(BUYERS) {
        let [size, price] =
            ["a contract's size", "a contract's price"].map(|matter| town_die(&mut context, matter, nth));
        let varied =
            |roll: u32| 1.0 + (f64::from(roll) - 50.5) / 49.5 * f64::from(rules.contracts.spread_percent) / 100.0;
        let multiple = (2.0 * f64::from(rules.contract_multiples[metal]) * varied(price)).ceil() / 2.0;
        let hundreds = company.usual_contract(now, rules).get() * varied(size)
            / (metal_worth(rules, metal, Coins::whole(100)).get() * multiple).max(0.01);
        let contract = Contract {
            buyer: buyers[size as usize % buyers.len()].into(),
            metal,
            coins: Coins::new(100.0 * hundreds.ceil()),
            delivered: Coins::ZERO,
            multiple,
            week,
            is_closed: false,
        };
        company.add_offer(Deal::Contract(contract), Gp::ZERO, week - 1);
    }
    tell_the_town(&mut context, format!("New contracts are posted, to be filled by week {week}."));
}

/// Every mine's stock, and the contracts that it can go to.
#[derive(SystemParam)]
pub(crate) struct Outlets<'w, 's> {
    pub sellers: Claims<'w, 's, Seller>,
    contracts: Contracts<'w, 's>,
}

impl Outlets<'_, '_> {
    /// The stock from each vein goes to the latest open contract for its metal.
    fn deliver(&mut self, company: &mut Company, context: &mut ShiftContext) {
        let veins: Vec<_> = self
            .sellers
            .iter()
            .flat_map(|seller| base_veins(seller.claim).map(|vein| (seller.claim.id, vein)))
            .collect();
        for (claim, vein) in veins {
            let mut seller = self.sellers.get_mut(claim);
            let metal = seller.claim.deposit_of(vein).ore().map(|ore| ore.metal);
            let Some(mut contract) = self.contracts.open().filter(|contract| Some(contract.metal) == metal).last()
            else {
                continue;
            };
            deliver_from((&mut seller, vein), &mut contract, context);
            // Treat a remainder left by rounding as delivered.
            if contract.wanted() < Coins::new(0.01) {
                (contract.delivered, contract.is_closed) = (contract.coins, true);
                let text = format!(
                    "The contract for {} is filled, and has paid {}.",
                    contract.metal,
                    contract.price(context.rules())
                );
                tell_the_town(context, text);
                company.change_standing(context.rules().standing.filled.into());
            }
        }
    }

    /// Sells all the stock, to contracts first. Returns whether anything was left to sell after them.
    pub fn sell_out(&mut self, company: &mut Company, context: &mut ShiftContext) -> bool {
        self.deliver(company, context);
        let sale = Sale { may_hold_back: false, ..Sale::of_all_the_stock(Selling::Finished) };
        let mut sold = false;
        for mut seller in self.sellers.iter_mut() {
            sold |= seller.sell(sale, context);
        }
        sold
    }
}

fn base_veins(claim: &Claim) -> impl Iterator<Item = VeinId> {
    claim.deposits().filter(|(_, deposit)| is_base(deposit)).map(|(vein, _)| vein)
}

/// Smelted metal goes first, and then ore through the town's smelter.
fn deliver_from((seller, vein): (&mut SellerItem, VeinId), contract: &mut Contract, context: &mut ShiftContext) {
    let rules = context.rules();
    let market = seller.market(vein, rules);
    let (yielded, road) = (1.0 - f64::from(market.town_percent().unwrap_or(0)) / 100.0, market.road());
    let mut lot = seller.stocks[vein].finished.take_up_to(contract.wanted(), 0);
    let ore_wanted = if yielded > 0.0 { (contract.wanted() - lot.coins).times(1.0 / yielded) } else { Coins::ZERO };
    let mut ore = seller.stocks[vein].raw.take_up_to(ore_wanted, 0);
    let haulage = if ore.is_empty() { Gp::ZERO } else { haulage(rules, ore.coins, road) };
    seller.output.used_a_finisher |= !ore.is_empty();
    let towns = ore.take(1.0 - yielded);
    seller.stocks[vein].write_off(&towns, Fate::Shared);
    lot.absorb(&ore);
    if lot.is_empty() {
        return;
    }
    contract.delivered = (contract.delivered + lot.coins).min(contract.coins);
    let (price, what) =
        (contract.price_of(lot.coins, rules), format!("{} coins of {}", figure(lot.coins.get(), 0), contract.metal));
    seller.book_a_sale((vein, lot), format!("{what}, to {}", contract.buyer), Quote { price, haulage }, context);
    // On a mountain, ore is told by its worth alone.
    let what = if seller.claim.block.is_some() { contract.metal.to_string() } else { what };
    context.tell(seller.claim.id, News::Money, format!("Delivered {what} for {}.", price.rounded()));
}

pub(crate) fn deliver(mut context: ShiftContext, mut company: ResMut<Company>, mut outlets: Outlets) {
    outlets.deliver(&mut company, &mut context);
}

pub(crate) fn sell_the_surplus(mut context: ShiftContext, company: Res<Company>, mut sellers: Claims<Seller>) {
    for mut seller in sellers.iter_mut().filter(|_| company.policy.sells_the_surplus) {
        for vein in base_veins(seller.claim) {
            seller.sell_from(vein, Sale::of_all_the_stock(Selling::Finished), &mut context);
        }
    }
}

pub(crate) fn sell_everything(
    mut context: ShiftContext,
    mut company: ResMut<Company>,
    mut outlets: Outlets,
) -> OrderResult {
    // Every sale and delivery adds a line to the story.
    let told = context.journal.story.len();
    outlets.sell_out(&mut company, &mut context);
    if context.journal.story.len() == told { refuse("There is nothing in stock to sell.") } else { Ok(()) }
}

pub(crate) fn close_those_due(mut context: ShiftContext, mut company: ResMut<Company>, mut contracts: Contracts) {
    let (rules, week) = (context.rules(), context.now().week());
    for mut contract in contracts.open().filter(|contract| contract.week <= week) {
        let (forfeit, short) = (contract.forfeit(rules), figure(contract.wanted().get().ceil(), 0));
        company.debt.pay_or_borrow(format!("Forfeit to {}", contract.buyer), forfeit, &mut context);
        let text =
            format!("The contract for {} closes {short} coins short, for a forfeit of {forfeit}.", contract.metal);
        tell_the_town(&mut context, text);
        contract.is_closed = true;
        company.change_standing(-i64::from(rules.standing.defaulted));
    }
}
