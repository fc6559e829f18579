//! The bot that works every find as it comes, sells at once, and heeds no warning.

use super::BotContext;
use shiftboss_game::Order;
use shiftboss_game::orders::CompanyOrder;
use shiftboss_game::views::{Policy, Searching};

impl BotContext<'_> {
    pub(super) fn careless_orders(&self) -> Vec<Order> {
        let policy = Policy { searching: Searching::RuledLand, sells_the_surplus: true, ..Policy::default() };
        let mut wishes: Vec<_> =
            (policy != self.campaign.company.policy).then_some(CompanyOrder::Policy(policy)).into_iter().collect();
        let oldest = self.prospects.iter().min_by_key(|prospect| prospect.id());
        let is_being_dug = |metal| oldest.is_some_and(|it| it.mine.claim.deposit.is_of(metal));
        let contracts = self
            .campaign
            .company
            .contracts_on_offer()
            .filter(|(_, contract)| is_being_dug(contract.metal))
            .map(|(offer, _)| offer);
        let applicants = self.campaign.company.applicants().map(|(offer, _)| offer);
        wishes.extend(contracts.chain(applicants).map(|offer| CompanyOrder::Take(offer.id)));
        wishes
            .into_iter()
            .map(Order::Company)
            .chain(oldest.and_then(|prospect| prospect.send_the_crew(self.campaign)))
            .collect()
    }
}
