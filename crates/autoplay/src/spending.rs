//! What the careful bot buys: miners, claims, titles and the company's works.

use super::BotContext;
use crate::Bot;
use shiftboss_game::Order;
use shiftboss_game::budget::Budget;
use shiftboss_game::orders::{CompanyOrder, DuesOrder};
use shiftboss_game::prospects::{Prospect, crews_pace};
use shiftboss_game::views::{Applicant, Appraisal, Offer, Tenure, title_price, weekly_gain, weekly_wage};
use shiftboss_rules::Rules;
use shiftboss_rules::campaign::Asset;
use shiftboss_rules::find::{Ore, Site};
use shiftboss_rules::land::region::AreaId;
use shiftboss_rules::named::Named;
use shiftboss_rules::people::Race;
use shiftboss_rules::units::Gp;

/// A miner is on the vein for about this much of his time. The rest is shafts, roads and waiting.
const TIME_ON_THE_VEIN: f64 = 0.75;

/// The race that earns the most net of its wage, among those that apply for work.
pub fn best_hire(site: Site, a_man_week: Gp, rules: &Rules) -> Race {
    let races = rules.applicants.dice().totals().map(|roll| rules.applicants.row(roll));
    races.max_by_key(|race| weekly_gain(*race, site, a_man_week.times(TIME_ON_THE_VEIN), rules)).unwrap_or(Race::Human)
}

impl BotContext<'_> {
    fn weeks_left(&self) -> f64 {
        self.campaign.company.debt.payments.last().map_or(48.0, |last| self.view.now.weeks_until(last.week))
    }

    /// The site and the worth of a man-week that a new miner would mostly see: those of its best three claims.
    fn usual_work(&self) -> Option<(Site, Gp)> {
        let best: Vec<_> = self.prospects.iter().filter(|it| self.is_worth_working(it)).take(3).collect();
        let mean = best.iter().map(|it| self.a_man_week_at(it)).sum::<Gp>().times(1.0 / best.len().max(1) as f64);
        // With little left to dig, more hands would only wait.
        let weeks_of_work =
            best.iter().map(|it| it.life).sum::<f64>() / crews_pace(self.campaign, &self.view.rules).max(1.0);
        Some((best.first()?.mine.claim.site, mean.times((weeks_of_work / 8.0).min(1.0))))
    }

    pub(super) fn spend(&self) -> Vec<Order> {
        let (spare, rules, campaign) =
            (Budget::of(&self.prospects, self.view, self.campaign).spare(), &self.view.rules, self.campaign);
        let mut wishes: Vec<_> = self
            .hire()
            .into_iter()
            .chain(self.buy_a_claim())
            .filter(|(price, _)| *price <= spare.max(Gp::ZERO))
            .collect();
        let tempted = campaign.on_the_roll().filter(|miner| miner.tempted.is_some() && self.weeks_left() > 12.0);
        wishes.extend(tempted.map(|miner| (Gp::new(rules.rivals.tempt_gp), CompanyOrder::Outbid(miner.worker.id))));
        let assets = Asset::ALL.iter().filter(|asset| campaign.company.can_buy(**asset) && self.would_repay(**asset));
        wishes.extend(assets.map(|asset| (Gp::new(rules.assets[*asset].gp), CompanyOrder::Buy(*asset))));
        let affordable =
            wishes.into_iter().filter(|(price, _)| *price <= spare).map(|(_, order)| Order::Company(order));
        self.seek_a_title(spare).into_iter().chain(affordable).collect()
    }

    fn hire(&self) -> Option<(Gp, CompanyOrder)> {
        let ((site, a_man_week), rules) = (self.usual_work()?, &self.view.rules);
        let gain = |race| weekly_gain(race, site, a_man_week.times(TIME_ON_THE_VEIN), rules);
        let worth = |(offer, miner): &(&Offer, &Applicant)| {
            gain(miner.worker.race).times(self.weeks_left().min(24.0)) - offer.price
        };
        // Does not spend a bunk on a miner who would earn far less, net, than a human.
        let will_do = |(_, miner): &(&Offer, &Applicant)| gain(miner.worker.race) >= gain(Race::Human).times(0.7);
        let (offer, _) =
            self.campaign.company.applicants().filter(|it| will_do(it) && worth(it) > Gp::ZERO).max_by_key(worth)?;
        (self.campaign.on_the_roll().count() < self.campaign.company.bunks(rules))
            .then_some((offer.price, CompanyOrder::Take(offer.id)))
    }

    fn buy_a_claim(&self) -> Option<(Gp, CompanyOrder)> {
        let (view, wage) = (self.view, weekly_wage(Race::Human, &self.view.rules));
        let is_needed = |(_, area, ore): &(&Offer, AreaId, Ore)| {
            let ours = self.prospects.iter().filter(|it| it.mine.claim.deposit.is_of(ore.metal));
            let best = ours.map(|it| it.appraisal.net()).max().unwrap_or_default().max(wage.times(2.0));
            Appraisal::of_ore_at(*area, *ore, &view.land.region, &view.rules).net() > best.times(1.6)
        };
        let (offer, ..) = self
            .campaign
            .company
            .claims_for_sale()
            .find(is_needed)
            .filter(|_| self.bot != Bot::SkipBaseMetals && self.weeks_left() > 8.0)?;
        Some((offer.price, CompanyOrder::Take(offer.id)))
    }

    fn would_repay(&self, asset: Asset) -> bool {
        let (rules, weeks) = (&self.view.rules, self.weeks_left());
        let (row, pace) = (rules.assets[asset], crews_pace(self.campaign, rules));
        let cost = row.gp + row.upkeep_gp * weeks;
        let saved = |of_stones: bool, keeps: u32| -> f64 {
            let ours = self
                .prospects
                .iter()
                .filter(|it| self.is_worth_working(it) && it.mine.claim.deposit.ore().is_none() == of_stones);
            let share = f64::from(keeps.saturating_sub(row.gives)) / f64::from(keeps.max(1));
            ours.map(|it| it.appraisal.finishing.get() * share * it.life.min(pace * weeks)).sum()
        };
        let has_contracts = !self.campaign.company.venture.is_scenario() && self.bot != Bot::SkipBaseMetals;
        let is_full = self.campaign.on_the_roll().count() >= self.campaign.company.bunks(rules);
        let a_miner = self
            .usual_work()
            .map_or(0.0, |(site, worth)| weekly_gain(Race::Human, site, worth.times(TIME_ON_THE_VEIN), rules).get());
        match asset {
            Asset::Smelter => has_contracts && weeks > 20.0 || saved(false, rules.town.smelter_percent) > 2.0 * cost,
            Asset::Cutter => saved(true, rules.town.cutter_percent) > 1.5 * cost,
            Asset::Mules => has_contracts && weeks > 24.0 && self.campaign.company.assets.contains(&Asset::Smelter),
            // A second bunkhouse is useless unless some claim has weeks of work left for the crew.
            Asset::SecondBunkhouse if self.prospects.iter().all(|it| it.life < 8.0 * pace) => false,
            Asset::Bunkhouse | Asset::SecondBunkhouse => {
                is_full && f64::from(row.gives) * a_miner * (weeks - 8.0) > 1.5 * cost
            }
        }
    }

    /// Seeks a title for the claim where the ruler would otherwise take the most.
    fn seek_a_title(&self, spare: Gp) -> Option<Order> {
        let (rules, work_left) = (&self.view.rules, crews_pace(self.campaign, &self.view.rules) * self.weeks_left());
        let saving = |it: &&Prospect| it.appraisal.shares.times(it.life.min(work_left));
        let chartered = self.prospects.iter().filter(|it| it.miners > 0 && it.mine.claim.tenure == Tenure::Charter);
        let best = chartered.max_by_key(saving).filter(|_| self.bot != Bot::AlwaysCheat)?;
        if self.campaign.company.standing >= rules.standing.favour && saving(&best) > Gp::whole(3000) {
            return Some(Order::Company(CompanyOrder::Petition(best.id())));
        }
        let price = title_price(best.mine.claim.plot.country, rules)?;
        (price <= spare && saving(&best) > price.times(1.5)).then_some(Order::Dues(best.id(), DuesOrder::BuyTitle))
    }
}
