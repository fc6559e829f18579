//! The careful bot's standing orders, and its choice of claims and contracts.

use super::BotContext;
use crate::Bot;
use shiftboss_game::Order;
use shiftboss_game::orders::CompanyOrder;
use shiftboss_game::prospects::{Demand, Prospect, crews_pace, weeks_promised, weeks_to_fill};
use shiftboss_game::views::{
    Closure, Contract, IncidentView, Material, Offer, PassageId, Policy, Searching, is_base, likeliest_ground,
    weekly_wage,
};
use shiftboss_rules::campaign::Venture;
use shiftboss_rules::people::Race;
use shiftboss_rules::units::Gp;

/// The crew moves only to a claim with this many times the current one's `promise`.
const WORTH_MOVING: f64 = 1.3;
/// A contract is signed only if its work fits in this share of the time, since a vein may end early.
const TIME_TRUSTED: f64 = 0.9;
const CLAIMS_KEPT_OF_A_METAL: usize = 2;
/// The bot stays near town for this many weeks, since it could not yet afford a raid.
const WEEKS_NEAR_TOWN: u32 = 24;

impl BotContext<'_> {
    pub(super) fn careful_orders(&self) -> Vec<Order> {
        let policy =
            Some(self.policy()).filter(|policy| *policy != self.campaign.company.policy).map(CompanyOrder::Policy);
        let mut wishes: Vec<_> = policy.into_iter().chain(self.sort_the_claims()).map(Order::Company).collect();
        wishes.extend(self.orders_against_dangers());
        wishes.extend(self.sign().map(Order::Company));
        let stands_to_arms = |all: &[IncidentView]| {
            all.iter().any(|it| it.is_a_band_on_its_way()) && all.iter().any(|it| it.miners_armed)
        };
        if !self.view.mines.iter().any(|mine| stands_to_arms(&mine.affairs.incidents)) {
            wishes.extend(self.place_the_crew());
        }
        wishes.extend(self.spend());
        wishes
    }

    fn policy(&self) -> Policy {
        let (campaign, rules) = (self.campaign, &self.view.rules);
        let takings = self
            .prospects
            .iter()
            .filter(|it| it.miners > 0)
            .map(|it| it.mine.affairs.last_week.profit.get())
            .fold(0.0, f64::max);
        let guards = |usual: u32| match self.bot {
            Bot::NeverGuard => 0,
            // Too few guards to be safe, and a varying number, so that the bot meets fights at all odds.
            Bot::AlwaysFight => 2 + self.view.now.week() / 6 % 5,
            _ => usual + 4 * (takings / 2500.0).min(4.0) as u32,
        };
        let stays_near = self.view.now.week() < WEEKS_NEAR_TOWN;
        let near_is_spent = || {
            let when = (&self.view.owner, self.view.weather, self.view.now);
            likeliest_ground(Searching::RuledLand, &self.view.land, when, rules)
                .is_some_and(|area| self.view.land.searches.contains_key(&area))
        };
        Policy {
            shoring: (self.bot != Bot::NeverShore).then_some(Material::Timber),
            guards: [guards(if campaign.company.venture == Venture::TooDeep { 4 } else { 0 }), guards(2)],
            searching: if stays_near && !near_is_spent() { Searching::RuledLand } else { Searching::Wilderness },
            declared_percent: if self.bot == Bot::AlwaysCheat { 0 } else { 100 },
            ..Policy::default()
        }
    }

    pub(super) fn is_worth_working(&self, prospect: &Prospect) -> bool {
        let is_skipped = self.bot == Bot::SkipBaseMetals && is_base(&prospect.mine.claim.deposit);
        !is_skipped && self.a_man_week_at(prospect) > weekly_wage(Race::Human, &self.view.rules)
    }

    pub(super) fn a_man_week_at(&self, prospect: &Prospect) -> Gp {
        prospect.appraisal.net() + if self.bot == Bot::AlwaysCheat { prospect.appraisal.shares } else { Gp::ZERO }
    }

    /// Gives up unworked claims that are poor or have enough better ones of their metal, and keeps the rest.
    fn sort_the_claims(&self) -> impl Iterator<Item = CompanyOrder> {
        self.prospects.iter().filter(|prospect| prospect.miners == 0).filter_map(|prospect| {
            let product = prospect.mine.claim.deposit.product();
            let betters = self.prospects.iter().filter(|other| other.appraisal.net() > prospect.appraisal.net());
            let is_outdone = match prospect.demand {
                Demand::Anyone => false,
                _ => {
                    betters.clone().filter(|other| other.mine.claim.deposit.product() == product).count()
                        >= CLAIMS_KEPT_OF_A_METAL
                }
            };
            let is_poor = prospect.appraisal.net() < weekly_wage(Race::Human, &self.view.rules).times(3.0)
                && betters.count() >= 4;
            if !self.is_worth_working(prospect) || is_outdone || is_poor {
                Some(CompanyOrder::GiveUp(prospect.id()))
            } else {
                self.campaign.stake(prospect.id()).is_new.then_some(CompanyOrder::Keep(prospect.id()))
            }
        })
    }

    /// The contract that pays best for the crew's time, if there is time for it beside those already signed.
    fn sign(&self) -> Option<CompanyOrder> {
        let (view, campaign) = (self.view, self.campaign);
        let weeks = |contract: &Contract| weeks_to_fill(contract, &self.prospects, view, campaign);
        let promised = weeks_promised(&self.prospects, view, campaign);
        let precious =
            self.prospects.iter().filter(|it| it.demand == Demand::Anyone).map(Prospect::promise).fold(0.0, f64::max);
        let pace = crews_pace(campaign, &view.rules);
        let worth = |(offer, contract): (&Offer, &Contract)| {
            let (left, price) =
                (TIME_TRUSTED * view.now.weeks_until(contract.week) - promised, contract.price(&view.rules).get());
            // Also considers filling only half the contract, which pays far more than the forfeit costs.
            let half = Contract { coins: contract.coins.times(0.5), ..contract.clone() };
            let (needed, price) =
                [(weeks(contract), price), (weeks(&half), 0.35 * price)].into_iter().find_map(|(needed, price)| {
                    Some((needed.filter(|needed| *needed == 0.0 || *needed <= left)?, price))
                })?;
            let a_man_week = price / (needed * pace).max(0.1);
            (a_man_week > precious).then_some((offer.id, a_man_week))
        };
        let best = campaign.company.contracts_on_offer().filter_map(worth).max_by(|a, b| a.1.total_cmp(&b.1));
        best.filter(|_| self.bot != Bot::SkipBaseMetals).map(|(id, _)| CompanyOrder::Take(id))
    }

    /// `Prospect::promise`, adjusted for contracts that the bot has declined and for the last quarter.
    fn promise_of(&self, prospect: &Prospect) -> f64 {
        let is_the_last_quarter = self.campaign.company.debt.payments.len() == 1;
        let is_shut =
            prospect.mine.closures.0.iter().any(|(passage, why)| *passage == PassageId::FIRST && *why == Closure::Held);
        let weight = match prospect.demand {
            _ if is_shut && prospect.miners > 0 => 0.5,
            _ if is_shut => 0.0,
            Demand::Anyone => 1.0,
            Demand::Signed(_) => 1.3,
            Demand::Offered(_) | Demand::Later(_) if is_the_last_quarter => 0.05,
            Demand::Offered(_) => 0.55,
            Demand::Later(_) => 1.0,
        };
        prospect.promise() * weight * self.a_man_week_at(prospect).get() / prospect.appraisal.net().get().max(0.01)
    }

    fn place_the_crew(&self) -> Option<Order> {
        let workable = || self.prospects.iter().filter(|prospect| self.is_worth_working(prospect));
        let best = workable().max_by(|a, b| self.promise_of(a).total_cmp(&self.promise_of(b)))?;
        let is_in_trouble = self.view.mines.iter().any(|mine| mine.crew.iter().any(|hand| hand.caught.is_some()));
        let now_at = workable().find(|prospect| Some(prospect.id()) == self.campaign.main_claim());
        let staying = now_at.filter(|at| is_in_trouble || WORTH_MOVING * self.promise_of(at) >= self.promise_of(best));
        staying.unwrap_or(best).send_the_crew(self.campaign)
    }
}
