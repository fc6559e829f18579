//! The orders that go to the whole company.

use super::policy::Policy;
use super::{Campaign, Ending, contracts, debt, growth, miners, movements, offers, policy, rivals, stakes, standing};
use crate::rules::calendar::{SHIFTS_PER_WEEK, WEEKS_PER_QUARTER};
use crate::rules::campaign::Asset;
use crate::rules::units::Gp;
use crate::sim::claim::ClaimId;
use crate::sim::crew::WorkerId;
use crate::sim::office::Clock;
use crate::sim::{Verdict, refuse, run};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum CompanyOrder {
    Policy(Policy),
    /// An offer in town, by its id.
    Take(u32),
    Send(BTreeSet<WorkerId>, ClaimId),
    Dismiss(WorkerId),
    /// Pays a miner what a rival has offered him.
    Outbid(WorkerId),
    /// A new claim is kept for later.
    Keep(ClaimId),
    /// It is sold to a rival if nobody has broken ground, and is otherwise abandoned.
    GiveUp(ClaimId),
    /// Spends standing on clear title to a claim.
    Petition(ClaimId),
    Buy(Asset),
    /// All the stock of every mine, to contracts first.
    SellEverything,
    PayOff,
    Retire,
    /// Goes on with no debt, after it has been paid.
    PlayOn,
    EndTheTutorial,
}

pub fn obey(world: &mut World, order: CompanyOrder) -> Verdict {
    let now = world.resource::<Clock>().0;
    let Some(mut campaign) = world.get_resource_mut::<Campaign>() else {
        return refuse("This game is not a campaign.");
    };
    match order {
        CompanyOrder::PlayOn if matches!(campaign.ending, Some((Ending::Paid, _))) => {
            campaign.ending = None;
            // The ending came before this quarter's were posted.
            let has_none =
                campaign.contracts_on_offer().map(|it| it.1).chain(&campaign.contracts).all(|it| it.week <= now.week());
            if has_none && now.0.is_multiple_of(WEEKS_PER_QUARTER * SHIFTS_PER_WEEK) && !campaign.venture.is_scenario()
            {
                campaign.offers.retain(|offer| offer.week > now.week());
                super::run_now(world, contracts::post);
            }
        }
        CompanyOrder::PlayOn => return refuse("Only a company that has just paid its debt can play on."),
        CompanyOrder::EndTheTutorial => campaign.tutorial = false,
        CompanyOrder::Retire if campaign.debt.owed() > Gp::ZERO => return refuse("The debt must be paid first."),
        CompanyOrder::Retire => campaign.ending = Some((Ending::Retired, now)),
        CompanyOrder::Policy(policy) => return run(world, policy::adopt, policy),
        CompanyOrder::Take(id) => return offers::take(world, id),
        CompanyOrder::Send(who, to) => return run(world, movements::send, (who, to)),
        CompanyOrder::Dismiss(who) => return run(world, movements::dismiss, who),
        CompanyOrder::Outbid(who) => return run(world, rivals::outbid, who),
        CompanyOrder::Keep(id) => campaign.stake_mut(id)?.is_new = false,
        CompanyOrder::GiveUp(id) => return run(world, stakes::give_up, id),
        CompanyOrder::Petition(id) => return run(world, standing::petition, id),
        CompanyOrder::Buy(asset) => return growth::buy(world, asset),
        CompanyOrder::SellEverything => return run(world, contracts::sell_everything, ()),
        CompanyOrder::PayOff => return run(world, debt::pay_off, ()),
    }
    Ok(())
}

/// Brings the company's records into line with its mines, after any order.
pub fn settle(world: &mut World) {
    super::run_now(world, miners::call_the_roll);
    super::run_now(world, stakes::register);
    super::run_now(world, stakes::read_the_veins);
    super::run_now(world, movements::arrive);
    super::run_now(world, policy::pass_it_on);
}
