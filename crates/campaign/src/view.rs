//! A campaign as the player sees it, which is all of it.

use crate::appraisal::weekly_wage;
use crate::company::Company;
use crate::contracts::Contract;
use crate::labour::{applicant_odds, percent_of};
use crate::miners::{Miner, MinerList, MinerPartsReadOnly, Whereabouts, in_brief, main_claim, reads_the_rock};
use crate::rivals::RivalId;
use crate::stakes::Stake;
use crate::state::{contracts_in, stakes_in};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::campaign::Trait;
use shiftboss_rules::find::Metal;
use shiftboss_rules::units::Gp;
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::people::worker::Worker;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CampaignView {
    pub company: Company,
    /// Everyone who has ever been on the roll, in the order that they joined.
    pub miners: Vec<MinerView>,
    /// One for each claim, in the same order.
    pub stakes: Vec<Stake>,
    /// Every signed contract, in the order of signing.
    pub contracts: Vec<Contract>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MinerView {
    pub worker: Worker,
    pub past: String,
    pub place: Whereabouts,
    /// The mine that he last worked at, or the company's first if he has worked at none.
    pub last_mine: ClaimId,
    pub joined: ShiftNumber,
    pub is_veteran: bool,
    pub history: Vec<(ShiftNumber, String)>,
    /// A rival's offer, and the week at whose end he takes it.
    pub tempted: Option<(RivalId, u32)>,
    pub is_trapped: bool,
    pub fit_after: ShiftNumber,
}

impl MinerView {
    fn of(entity: EntityRef) -> Option<Self> {
        let parts = entity.get_components::<MinerPartsReadOnly>().ok()?;
        let Miner { past, last_mine, joined, is_veteran, history, tempted, fit_after, .. } = parts.record.clone();
        let (worker, place, is_trapped) = (parts.worker.clone(), parts.place(), parts.is_trapped);
        Some(Self { worker, past, place, last_mine, joined, is_veteran, history, tempted, is_trapped, fit_after })
    }

    pub fn is_on_the_roll(&self) -> bool {
        self.place.is_on_the_roll()
    }

    pub fn is_dead(&self) -> bool {
        matches!(self.place, Whereabouts::Dead(_))
    }

    pub fn is(&self, character: Trait) -> bool {
        self.worker.character == Some(character)
    }

    pub fn reads_the_rock(&self) -> bool {
        self.is_on_the_roll() && reads_the_rock(&self.worker, self.is_veteran)
    }

    /// "Dwarf, roof-wise, veteran".
    pub fn in_brief(&self) -> String {
        in_brief(&self.worker, self.is_veteran)
    }
}

impl CampaignView {
    /// None if the game is not a campaign.
    pub fn of(world: &World) -> Option<Self> {
        Some(Self {
            company: world.get_resource::<Company>()?.clone(),
            miners: world
                .resource::<MinerList>()
                .0
                .iter()
                .filter_map(|entity| MinerView::of(world.entity(*entity)))
                .collect(),
            stakes: stakes_in(world),
            contracts: contracts_in(world),
        })
    }

    pub fn stake(&self, id: ClaimId) -> &Stake {
        &self.stakes[id.0 as usize]
    }

    pub fn on_the_roll(&self) -> impl Iterator<Item = &MinerView> {
        self.miners.iter().filter(|miner| miner.is_on_the_roll())
    }

    pub fn weekly_wages(&self, rules: &Rules) -> Gp {
        self.on_the_roll().map(|miner| weekly_wage(miner.worker.race, rules)).sum()
    }

    /// Those who are there, or on their way.
    pub fn crew_of(&self, claim: ClaimId) -> impl Iterator<Item = &MinerView> {
        self.miners.iter().filter(move |miner| miner.place.claim() == Some(claim))
    }

    /// The claim that has the most miners.
    pub fn main_claim(&self) -> Option<ClaimId> {
        main_claim(&self.places())
    }

    pub fn has_one_who_is(&self, character: Trait) -> bool {
        self.on_the_roll().any(|miner| miner.is(character))
    }

    /// The weekly chance that someone asks for work, as points with their reasons.
    pub fn applicant_odds(&self, now: ShiftNumber, rules: &Rules) -> [(&'static str, i64); 3] {
        applicant_odds(&self.places(), self.has_one_who_is(Trait::WellLiked), now, rules)
    }

    pub fn applicant_percent(&self, now: ShiftNumber, rules: &Rules) -> u32 {
        percent_of(self.applicant_odds(now, rules))
    }

    /// The signed contracts that are neither filled nor expired.
    pub fn open_contracts(&self) -> impl DoubleEndedIterator<Item = &Contract> {
        self.contracts.iter().filter(|contract| !contract.is_closed)
    }

    /// The open contract for this metal.
    pub fn contract_for(&self, metal: Metal) -> Option<&Contract> {
        self.open_contracts().rfind(|contract| contract.metal == metal)
    }

    /// As it would be signed, with what a shrewd miner adds.
    pub fn as_signed(&self, contract: &Contract, rules: &Rules) -> Contract {
        contract.as_signed(self.has_one_who_is(Trait::Shrewd), rules)
    }

    fn places(&self) -> Vec<Whereabouts> {
        self.miners.iter().map(|miner| miner.place).collect()
    }
}
