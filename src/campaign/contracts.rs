//! Contracts for base metals: their posting, the deliveries, and the forfeits.

use super::appraisal::is_base;
use super::offers::Deal;
use super::{Campaign, tell_the_town, town_die};
use crate::rules::Rules;
use crate::rules::calendar::{SHIFTS_PER_WEEK, ShiftNumber, WEEKS_PER_QUARTER};
use crate::rules::campaign::Trait;
use crate::rules::find::Metal;
use crate::rules::units::{Coins, Gp};
use crate::rules::words::figure;
use crate::sim::field::{Field, Mine};
use crate::sim::journal::News;
use crate::sim::office::Office;
use crate::sim::sale::Quote;
use crate::sim::standing::Selling;
use crate::sim::stock::Fate;
use crate::sim::{Verdict, refuse};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

/// Each base metal, and who wants it.
const BUYERS: [(Metal, [&str; 3]); 4] = [
    (Metal::Copper, ["the mint", "the shipwrights", "the bell-founders"]),
    (Metal::Tin, ["the pewterers", "the bronze-casters", "the tinkers' guild"]),
    (Metal::Lead, ["the cathedral's roofers", "the conduit-masters", "the glaziers"]),
    (Metal::Iron, ["the garrison", "the smiths' guild", "the bridge-wardens"]),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contract {
    pub buyer: String,
    pub metal: Metal,
    /// Of smelted metal.
    pub coins: Coins,
    pub delivered: Coins,
    /// Of the list price.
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
        rules.metal_worth(self.metal, coins).times(self.multiple)
    }

    pub fn price(&self, rules: &Rules) -> Gp {
        self.price_of(self.coins, rules).rounded()
    }

    pub fn forfeit(&self, rules: &Rules) -> Gp {
        self.price_of(self.wanted(), rules).percent(rules.contracts.forfeit_percent).rounded()
    }

    pub(super) fn can_be_filled(&self, rules: &Rules) -> bool {
        rules.contract_multiples.get(self.metal).is_some()
            && (Coins::ZERO..=self.coins).contains(&self.delivered)
            && (0.0..=1e7).contains(&self.multiple)
    }
}

impl Campaign {
    /// Those that have been signed, and are not yet filled or past.
    pub fn open_contracts(&self) -> impl DoubleEndedIterator<Item = &Contract> {
        self.contracts.iter().filter(|contract| !contract.is_closed)
    }

    /// The one that has been signed for this metal, and is not yet filled or past.
    pub fn contract_for(&self, metal: Metal) -> Option<&Contract> {
        self.open_contracts().rfind(|contract| contract.metal == metal)
    }

    /// What a contract posted after this shift is worth, before its dice.
    pub fn usual_contract(&self, now: ShiftNumber, rules: &Rules) -> Gp {
        let (rule, quarters) = (&rules.contracts, now.0 / SHIFTS_PER_WEEK / WEEKS_PER_QUARTER);
        let gp = (rule.gp + rule.more_each_quarter_gp * f64::from(quarters)).min(rule.most_gp);
        Gp::new(gp * (1.0 + rule.percent_per_standing * f64::from(self.standing) / 100.0))
    }

    /// As it would be signed, with what a shrewd miner adds.
    pub fn as_signed(&self, contract: &Contract, rules: &Rules) -> Contract {
        let more = if self.has_one_who_is(Trait::Shrewd) { rules.traits.shrewd_percent } else { 0 };
        Contract { multiple: contract.multiple * f64::from(100 + more) / 100.0, ..contract.clone() }
    }
}

pub fn post(mut office: Office, mut campaign: ResMut<Campaign>) {
    let (rules, now) = (office.rulebook.rules.clone(), office.now());
    let week = now.0 / SHIFTS_PER_WEEK + WEEKS_PER_QUARTER;
    for (nth, (metal, buyers)) in (0..).zip(BUYERS) {
        let [size, price] =
            ["a contract's size", "a contract's price"].map(|matter| town_die(&mut office, matter, nth));
        let varied =
            |roll: u32| 1.0 + (f64::from(roll) - 50.5) / 49.5 * f64::from(rules.contracts.spread_percent) / 100.0;
        let multiple = (2.0 * f64::from(rules.contract_multiples[metal]) * varied(price)).ceil() / 2.0;
        let hundreds = campaign.usual_contract(now, &rules).get() * varied(size)
            / (rules.metal_worth(metal, Coins::whole(100)).get() * multiple).max(0.01);
        let contract = Contract {
            buyer: buyers[size as usize % buyers.len()].into(),
            metal,
            coins: Coins::new(100.0 * hundreds.ceil()),
            delivered: Coins::ZERO,
            multiple,
            week,
            is_closed: false,
        };
        campaign.put_up(Deal::Contract(contract), Gp::ZERO, week - 1);
    }
    tell_the_town(&mut office, format!("New contracts are posted, to be filled by week {week}."));
}

pub fn deliver(mut field: Field, mut campaign: ResMut<Campaign>) {
    deliver_from(&mut field, &mut campaign);
}

fn deliver_from(field: &mut Field, campaign: &mut Campaign) {
    field.each(|mine| {
        let metal = mine.it.claim.deposit.ore().map(|ore| ore.metal);
        let Some(contract) = campaign.contracts.iter_mut().rfind(|it| Some(it.metal) == metal && !it.is_closed) else {
            return;
        };
        mine.deliver_to(contract);
        // Rounding can leave a crumb, which no buyer would miss.
        if contract.wanted() < Coins::new(0.01) {
            (contract.delivered, contract.is_closed) = (contract.coins, true);
            let text =
                format!("The contract for {} is filled, and has paid {}.", contract.metal, contract.price(&mine.rules));
            tell_the_town(mine.office, text);
            campaign.change_standing(mine.rules.standing.filled.into());
        }
    });
}

impl Mine<'_, '_, '_> {
    /// Smelted metal goes first, and then ore through the town's smelter.
    fn deliver_to(&mut self, contract: &mut Contract) {
        let market = self.market();
        let (yielded, road) = (1.0 - f64::from(market.town_percent().unwrap_or(0)) / 100.0, market.road());
        let mut lot = self.it.stock.finished.take_up_to(contract.wanted(), 0);
        let ore_wanted = if yielded > 0.0 { (contract.wanted() - lot.coins).times(1.0 / yielded) } else { Coins::ZERO };
        let mut ore = self.it.stock.raw.take_up_to(ore_wanted, 0);
        let haulage = if ore.is_empty() { Gp::ZERO } else { self.rules.haulage(ore.coins, road) };
        self.it.takings.used_a_finisher |= !ore.is_empty();
        let towns = ore.take(1.0 - yielded);
        self.it.stock.write_off(&towns, Fate::Shared);
        lot.absorb(&ore);
        if lot.is_empty() {
            return;
        }
        contract.delivered = (contract.delivered + lot.coins).min(contract.coins);
        let (price, what) = (
            contract.price_of(lot.coins, &self.rules),
            format!("{} coins of {}", figure(lot.coins.get(), 0), contract.metal),
        );
        self.book_a_sale(lot, format!("{what}, to {}", contract.buyer), Quote { price, haulage });
        self.tell(News::Money, format!("Delivered {what} for {}.", price.rounded()));
    }
}

pub fn sell_the_surplus(mut field: Field, campaign: Res<Campaign>) {
    if campaign.policy.sells_the_surplus {
        field.each(|mine| _ = is_base(&mine.it.claim.deposit) && mine.sell(Selling::Finished, true));
    }
}

/// Returns whether anything was left to sell once the contracts had had theirs.
pub(super) fn sell_out(field: &mut Field, campaign: &mut Campaign) -> bool {
    deliver_from(field, campaign);
    let mut sold = false;
    field.each(|mine| {
        let small_lots = std::mem::take(&mut mine.it.standing.small_lots);
        sold |= mine.sell(Selling::Finished, true);
        mine.it.standing.small_lots = small_lots;
    });
    sold
}

pub fn sell_everything(_: In<()>, mut field: Field, mut campaign: ResMut<Campaign>) -> Verdict {
    // Every sale and delivery is told.
    let told = field.office.journal.story.len();
    sell_out(&mut field, &mut campaign);
    if field.office.journal.story.len() == told {
        return refuse("There is nothing in stock to sell.");
    }
    Ok(())
}

pub fn close_those_due(mut office: Office, mut campaign: ResMut<Campaign>) {
    let (rules, week, mut defaults) = (office.rulebook.rules.clone(), office.now().week(), 0);
    let Campaign { contracts, debt, .. } = &mut *campaign;
    for contract in contracts.iter_mut().filter(|contract| !contract.is_closed && contract.week <= week) {
        let forfeit = contract.forfeit(&rules);
        debt.pay_or_borrow(format!("Forfeit to {}", contract.buyer), forfeit, &mut office);
        let short = figure(contract.wanted().get().ceil(), 0);
        tell_the_town(
            &mut office,
            format!("The contract for {} closes {short} coins short, for a forfeit of {forfeit}.", contract.metal),
        );
        contract.is_closed = true;
        defaults += 1;
    }
    campaign.change_standing(-defaults * i64::from(rules.standing.defaulted));
}
