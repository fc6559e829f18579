//! The orders that go to the whole company.

use crate::company::{Company, Ending};
use crate::contracts::Contract;
use crate::policy::Policy;
use crate::stakes::Stake;
use crate::{assets, contracts, debt, labour, movements, offers, policy, rivals, stakes, standing};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::{SHIFTS_PER_WEEK, WEEKS_PER_QUARTER};
use shiftboss_rules::campaign::Asset;
use shiftboss_rules::units::Gp;
use shiftboss_sim::claim::index::{ClaimIndex, part_of_mut};
use shiftboss_sim::common::context::Clock;
use shiftboss_sim::common::ids::{ClaimId, WorkerId};
use shiftboss_sim::common::order::{OrderResult, refuse};
use shiftboss_sim::common::running::{run, run_alone};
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

pub fn apply(world: &mut World, order: CompanyOrder) -> OrderResult {
    if let CompanyOrder::Send(_, id) | CompanyOrder::Keep(id) | CompanyOrder::GiveUp(id) | CompanyOrder::Petition(id) =
        order
    {
        world.resource::<ClaimIndex>().must_have(id)?;
    }
    let now = world.resource::<Clock>().0;
    let Some(mut company) = world.get_resource_mut::<Company>() else { return refuse("This game is not a campaign.") };
    match order {
        CompanyOrder::PlayOn => return run_alone(world, play_on),
        CompanyOrder::EndTheTutorial => company.tutorial = false,
        CompanyOrder::Retire if company.debt.owed() > Gp::ZERO => return refuse("The debt must be paid first."),
        CompanyOrder::Retire => company.ending = Some((Ending::Retired, now)),
        CompanyOrder::Policy(policy) => company.policy = policy.checked()?,
        CompanyOrder::Take(id) => return offers::take(world, id),
        CompanyOrder::Send(who, to) => return run(world, movements::send, (who, to)),
        CompanyOrder::Dismiss(who) => return run(world, movements::dismiss, who),
        CompanyOrder::Outbid(who) => return run(world, rivals::outbid, who),
        CompanyOrder::Keep(id) => part_of_mut::<Stake>(world, id).is_new = false,
        CompanyOrder::GiveUp(id) => return run(world, stakes::give_up, id),
        CompanyOrder::Petition(id) => return run(world, standing::petition, id),
        CompanyOrder::Buy(asset) => return assets::buy(world, asset),
        CompanyOrder::SellEverything => return run_alone(world, contracts::sell_everything),
        CompanyOrder::PayOff => return run_alone(world, debt::pay_off),
    }
    Ok(())
}

fn play_on(
    mut commands: Commands,
    clock: Res<Clock>,
    mut company: ResMut<Company>,
    signed: Query<&Contract>,
) -> OrderResult {
    if company.ending.take_if(|(ending, _)| *ending == Ending::Paid).is_none() {
        return refuse("Only a company that has just paid its debt can play on.");
    }
    // If the debt was paid at a quarter's end, the ending came before the next quarter's contracts were posted.
    let now = clock.0;
    let none_is_current = company.contracts_on_offer().map(|(_, it)| it).chain(signed).all(|it| it.week <= now.week());
    if none_is_current && now.0.is_multiple_of(WEEKS_PER_QUARTER * SHIFTS_PER_WEEK) && !company.venture.is_scenario() {
        company.offers.retain(|offer| offer.week > now.week());
        commands.run_system_cached(contracts::post);
    }
    Ok(())
}

/// Syncs the company's records with the mines, and the mines with its policy. Run after every order.
pub fn catch_up(world: &mut World) {
    run_alone(world, labour::note_departures);
    run_alone(world, labour::note_mishaps);
    run_alone(world, stakes::register_finds);
    run_alone(world, stakes::read_the_veins);
    run_alone(world, movements::arrive);
    run_alone(world, policy::apply_policy_to_mines);
}
