//! The careful bot's standing orders, and its choice of claims and contracts.

use super::{Bot, Seat};
use crate::campaign::CompanyOrder;
use crate::campaign::appraisal::{is_base, weekly_wage};
use crate::campaign::contracts::Contract;
use crate::campaign::offers::Offer;
use crate::campaign::policy::{Policy, Searching, likeliest_ground};
use crate::game::Order;
use crate::game::prospects::{Demand, Prospect, crews_pace, weeks_promised, weeks_to_fill};
use crate::rules::campaign::Venture;
use crate::rules::people::Race;
use crate::rules::units::Gp;
use crate::sim::claim::Closure;
use crate::sim::hazards::Perils;
use crate::sim::shoring::Material;
use crate::sim::workings::Passage;

/// It moves the crew only for this much more promise.
const WORTH_MOVING: f64 = 1.3;
/// It signs only if the work would fit in this much of the time, since a vein may end early.
const TIME_TRUSTED: f64 = 0.9;
const CLAIMS_KEPT_OF_A_METAL: usize = 2;
/// Until then it could not stand the loss of a raid.
const WEEKS_NEAR_TOWN: u32 = 24;

impl Seat<'_> {
    pub(super) fn wish_carefully(&self) -> Vec<Order> {
        let policy = Some(self.policy()).filter(|policy| *policy != self.campaign.policy).map(CompanyOrder::Policy);
        let mut wishes: Vec<_> = policy.into_iter().chain(self.sort_the_claims()).map(Order::Company).collect();
        wishes.extend(self.meet_the_dangers());
        wishes.extend(self.sign().map(Order::Company));
        let stands_to_arms =
            |perils: &Perils| perils.a_band_is_coming() && perils.incidents.iter().any(|it| it.miners_armed);
        if !self.view.mines.iter().any(|mine| stands_to_arms(&mine.affairs.perils)) {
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
            .map(|it| it.mine.affairs.takings.profit.get())
            .fold(0.0, f64::max);
        let guards = |usual: u32| match self.bot {
            Bot::NeverGuard => 0,
            // Too few to be safe, and in changing numbers, so that it meets fights at all odds.
            Bot::AlwaysFight => 2 + self.view.now.week() / 6 % 5,
            _ => usual + 4 * (takings / 2500.0).min(4.0) as u32,
        };
        let stays_near = self.view.now.week() < WEEKS_NEAR_TOWN;
        let near_is_spent = || {
            let when = (&self.view.owner, self.view.sky, self.view.now);
            likeliest_ground(Searching::RuledLand, &self.view.land, when, rules)
                .is_some_and(|area| self.view.land.searches.contains_key(&area))
        };
        Policy {
            shoring: (self.bot != Bot::NeverShore).then_some(Material::Timber),
            guards: [guards(if campaign.venture == Venture::TooDeep { 4 } else { 0 }), guards(2)],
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

    /// It keeps the best of each metal, and any at all while it has few.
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
            // Half of one pays far more than its forfeit costs.
            let half = Contract { coins: contract.coins.times(0.5), ..contract.clone() };
            let (needed, price) =
                [(weeks(contract), price), (weeks(&half), 0.35 * price)].into_iter().find_map(|(needed, price)| {
                    Some((needed.filter(|needed| *needed == 0.0 || *needed <= left)?, price))
                })?;
            let a_man_week = price / (needed * pace).max(0.1);
            (a_man_week > precious).then_some((offer.id, a_man_week))
        };
        let best = campaign.contracts_on_offer().filter_map(worth).max_by(|a, b| a.1.total_cmp(&b.1));
        best.filter(|_| self.bot != Bot::SkipBaseMetals).map(|(id, _)| CompanyOrder::Take(id))
    }

    /// As its promise, but knowing what it has chosen not to sign, and that the last quarter has no next.
    fn promise_of(&self, prospect: &Prospect) -> f64 {
        let is_the_last_quarter = self.campaign.debt.payments.len() == 1;
        let is_shut =
            prospect.mine.claim.closed.iter().any(|(passage, why)| *passage == Passage::Shaft && *why == Closure::Held);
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
