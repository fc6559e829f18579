//! The orders that set how a mine is managed.

use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::claim::land::Owner;
use crate::claim::standing_orders::StandingOrders;
use crate::common::context::ShiftContext;
use crate::common::ids::ClaimId;
use crate::common::journal::News;
use crate::common::order::{OrderResult, refuse};
use crate::common::running::run_later;
use crate::ore::theft::search_the_bunks;
use crate::people::management::{Foreman, Justice, MOST_PAY_MULTIPLE, Management};
use crate::people::worker::Worker;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::units::Gp;

pub fn set_standing_orders(
    In((id, orders)): In<(ClaimId, StandingOrders)>,
    mut claims: Claims<(&mut StandingOrders, &mut Management)>,
) -> OrderResult {
    if !orders.are_possible() {
        return refuse("Those orders are past the game's limits.");
    }
    let (mut standing, mut management) = claims.get_mut(id);
    // Only those who are lost from now on are replaced.
    if orders.replace_losses && !standing.replace_losses {
        management.vacancies.clear();
    }
    *standing = orders;
    Ok(())
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ManagementOrder {
    SearchEachShift(bool),
    SearchTheBunks,
    Pay(u32),
    Justice(Justice),
    /// One of this month's candidates.
    Appoint(usize),
    /// The owner moves to this mine, or leaves it.
    Attend(bool),
    /// He is away from all his mines, or back.
    BeAway(bool),
}

pub fn apply(
    In((id, order)): In<(ClaimId, ManagementOrder)>,
    mut commands: Commands,
    mut context: ShiftContext,
    mut claims: Claims<(&Claim, &mut Management)>,
    mut owner: ResMut<Owner>,
    everyone: Query<&Worker>,
) -> OrderResult {
    let (claim, mut management) = claims.get_mut(id);
    if !matches!(order, ManagementOrder::BeAway(_)) {
        claim.must_be_open()?;
    }
    match order {
        ManagementOrder::SearchEachShift(searches) => management.searches = searches,
        ManagementOrder::SearchTheBunks => run_later(&mut commands, search_the_bunks, id),
        ManagementOrder::Pay(multiple @ 1..=MOST_PAY_MULTIPLE) => management.pay_multiple = multiple,
        ManagementOrder::Pay(_) => return refuse("Pay is from 1 to 1,000 times the usual wage."),
        ManagementOrder::Justice(justice) => management.justice = justice,
        ManagementOrder::Appoint(nth) => {
            let candidate = Foreman::candidates(claim, context.now()).into_iter().nth(nth);
            let Some(mut foreman) = candidate.filter(|foreman| foreman.scores != management.foreman.scores) else {
                return refuse("No such foreman is offering himself.");
            };
            context.buy(id, "A new foreman's fee", Gp::new(context.rules().thieves.foreman_fee_gp))?;
            foreman.name = management.names_taken(claim, everyone.iter()).take(foreman.name);
            context.tell(id, News::Crew, format!("{} is the new foreman.", foreman.name));
            management.foreman = foreman;
        }
        ManagementOrder::Attend(here) => (owner.home, owner.away) = (id, !here),
        ManagementOrder::BeAway(away) => owner.away = away,
    }
    Ok(())
}
