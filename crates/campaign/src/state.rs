//! What a campaign adds to the simulation's state, as plain data.

use crate::company::Company;
use crate::contracts::{Contract, ContractList, spawn_contract};
use crate::miners::{Miner, MinerList, Whereabouts, enrol};
use crate::offers::{Deal, Offer};
use crate::stakes::{Stake, add_a_stake};
use bevy_ecs::prelude::*;
use shiftboss_rules::find::HIGHEST_QUALITY;
use shiftboss_rules::limits;
use shiftboss_rules::units::Gp;
use shiftboss_sim::claim::index::{ClaimIndex, part_of};
use shiftboss_sim::common::ids::{ClaimId, WorkerId};
use shiftboss_sim::common::running::run_alone;
use shiftboss_sim::people::worker::Worker;
use shiftboss_sim::state::State;
use shiftboss_sim::state::restore::despawn_all;
use shiftboss_sim::state::validation::Validity;
use std::collections::BTreeMap;

#[derive(Clone)]
pub struct CampaignState {
    pub company: Company,
    /// In the order that they joined. The rest of each is among the simulation's workers.
    pub miners: Vec<(WorkerId, Miner)>,
    /// One for each claim, in the same order.
    pub stakes: Vec<Stake>,
    /// Every signed contract, in the order of signing.
    pub contracts: Vec<Contract>,
}

impl CampaignState {
    /// None if the game is not a campaign.
    pub fn capture(world: &World) -> Option<Self> {
        let company = world.get_resource::<Company>()?.clone();
        let miner = |&entity: &Entity| Some((world.get::<Worker>(entity)?.id, world.get::<Miner>(entity)?.clone()));
        Some(Self {
            company,
            miners: world.resource::<MinerList>().0.iter().filter_map(miner).collect(),
            stakes: stakes_in(world),
            contracts: contracts_in(world),
        })
    }

    /// The simulation's state must have been restored first.
    pub fn restore(&self, world: &mut World) {
        run_alone(world, despawn_all::<With<Contract>>);
        world.insert_resource(self.company.clone());
        world.insert_resource(MinerList::default());
        world.insert_resource(ContractList::default());
        let workers: BTreeMap<_, _> =
            world.query::<(&Worker, Entity)>().iter(world).map(|(worker, entity)| (worker.id, entity)).collect();
        self.miners.iter().for_each(|(id, miner)| enrol(world, workers[id], miner.clone()));
        self.stakes.iter().zip(0..).for_each(|(stake, id)| add_a_stake(world, ClaimId(id), stake.clone()));
        self.contracts.iter().for_each(|contract| spawn_contract(world, contract.clone()));
    }

    pub fn validate(&self, state: &State) -> Validity {
        let Company { offers, debt, standing, policy, .. } = &self.company;
        let is_a_claim = |id: ClaimId| (id.0 as usize) < state.claims.len();
        let is_possible = |(id, miner): &(WorkerId, Miner)| {
            let found = state.workers.binary_search_by_key(id, |state| state.worker.id);
            found.is_ok_and(|nth| state.workers[nth].job.is_some() == miner.away.is_none())
                && !matches!(miner.away, Some(Whereabouts::At(_)))
                && miner
                    .away
                    .and_then(Whereabouts::claim)
                    .into_iter()
                    .chain(miner.set_out_from)
                    .chain([miner.last_mine])
                    .all(is_a_claim)
        };
        let can_be_filled = |contract: &Contract| contract.can_be_filled(&state.rulebook.rules);
        let can_be_taken = |offer: &Offer| match &offer.deal {
            Deal::Contract(contract) => can_be_filled(contract),
            Deal::Miner(applicant) => applicant.worker.intelligence <= 25,
            Deal::Claim(area, ore) => {
                (area.0 as usize) < state.land.region.areas.len() && (1..=HIGHEST_QUALITY).contains(&ore.quality)
            }
        };
        let counts = [*standing, policy.declared_percent, policy.guards[0], policy.guards[1]];
        let is_whole = self.stakes.len() == state.claims.len()
            && state.books.purse.is_some()
            && state.rulebook.options.solo
            && state.claims.iter().all(|mine| mine.management.pending_deaths.is_empty())
            && self.miners.iter().all(is_possible)
            && self.miners.is_sorted_by(|a, b| a.0 < b.0)
            && self.contracts.iter().all(can_be_filled)
            && offers.iter().all(|offer| can_be_taken(offer) && offer.price >= Gp::ZERO)
            && debt.payments.iter().all(|payment| payment.gp >= Gp::ZERO && payment.week <= limits::WEEKS)
            && counts.iter().all(|count| *count <= 100);
        if is_whole { Ok(()) } else { Err("its company is not one that play could lead to") }
    }
}

pub(crate) fn stakes_in(world: &World) -> Vec<Stake> {
    world.resource::<ClaimIndex>().ids().map(|id| part_of::<Stake>(world, id).clone()).collect()
}

pub(crate) fn contracts_in(world: &World) -> Vec<Contract> {
    world.resource::<ContractList>().0.iter().filter_map(|entity| world.get(*entity).cloned()).collect()
}
