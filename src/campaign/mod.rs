//! The solo game: a company with a debt, a few miners, contracts and rivals. It is all House, and none of it is secret.

pub mod appraisal;
pub mod contracts;
pub mod debt;
pub mod growth;
pub mod miners;
mod movements;
pub mod offers;
pub mod opening;
mod order;
pub mod policy;
pub mod record;
pub mod rivals;
mod schedule;
pub mod stakes;
mod standing;

pub use order::{CompanyOrder, obey, settle};
pub use schedule::schedule;

use crate::rules::calendar::ShiftNumber;
use crate::rules::campaign::{Asset, Venture};
use crate::rules::find::HIGHEST_QUALITY;
use crate::rules::limits;
use crate::rules::named::named;
use crate::rules::units::Gp;
use crate::sim::claim::ClaimId;
use crate::sim::journal::News;
use crate::sim::office::Office;
use crate::sim::state::State;
use bevy_ecs::prelude::*;
use contracts::Contract;
use debt::Debt;
use miners::Miner;
use offers::{Deal, Offer};
use policy::Policy;
use record::WeekRecord;
use rivals::Rival;
use serde::{Deserialize, Serialize};
use stakes::Stake;
use std::collections::BTreeSet;

named! { Ending { Paid = "paid", Foreclosed = "foreclosed", Ruined = "ruined", Retired = "retired" } }

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Campaign {
    pub venture: Venture,
    pub debt: Debt,
    pub policy: Policy,
    /// Everyone who has ever been on the roll, in the order that they joined.
    pub miners: Vec<Miner>,
    /// One for each claim, in the same order.
    pub stakes: Vec<Stake>,
    /// All that have been signed.
    pub contracts: Vec<Contract>,
    pub offers: Vec<Offer>,
    offers_made: u32,
    pub rivals: [Rival; 2],
    pub assets: BTreeSet<Asset>,
    /// With the ruler, from 0 to 100.
    pub standing: u32,
    /// The part of his share that has been turned into standing.
    share_counted: Gp,
    /// When his clerks last found arrears.
    pub found_out: Option<ShiftNumber>,
    pub weeks: Vec<WeekRecord>,
    pub tutorial: bool,
    pub ending: Option<(Ending, ShiftNumber)>,
}

impl Campaign {
    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    /// Says what is wrong with one from a save, if anything is.
    pub fn check(&self, state: &State) -> Result<(), &'static str> {
        let is_a_claim = |id: ClaimId| (id.0 as usize) < state.claims.len();
        let is_sound = |miner: &Miner| {
            miner.worker.intelligence <= 25 && miner.place.claim().into_iter().chain(miner.set_out_from).all(is_a_claim)
        };
        let can_be_filled = |contract: &Contract| contract.can_be_filled(&state.rulebook.rules);
        let can_be_taken = |offer: &Offer| match &offer.deal {
            Deal::Contract(contract) => can_be_filled(contract),
            Deal::Miner(miner) => is_sound(miner),
            Deal::Claim(area, ore) => {
                (area.0 as usize) < state.land.region.areas.len() && (1..=HIGHEST_QUALITY).contains(&ore.quality)
            }
        };
        let counts = [self.standing, self.policy.declared_percent, self.policy.guards[0], self.policy.guards[1]];
        let is_whole = self.stakes.len() == state.claims.len()
            && state.books.purse.is_some()
            && self.miners.iter().all(|miner| is_sound(miner) && miner.worker.id.0 < state.hirings)
            && self.miners.is_sorted_by(|a, b| a.worker.id < b.worker.id)
            && self.contracts.iter().all(can_be_filled)
            && self.offers.iter().all(|offer| can_be_taken(offer) && offer.price >= Gp::ZERO)
            && self.debt.payments.iter().all(|payment| payment.gp >= Gp::ZERO && payment.week <= limits::WEEKS)
            && counts.iter().all(|count| *count <= 100);
        if is_whole { Ok(()) } else { Err("its company is not one that play could lead to") }
    }
}

/// Whether a d100 for the town comes at or under a chance.
fn comes_up(office: &mut Office, matter: &'static str, nth: u32, percent: u32) -> bool {
    town_die(office, matter, nth) <= percent
}

fn town_die(office: &mut Office, matter: &'static str, nth: u32) -> u32 {
    office.dice(ClaimId::COMPANY).1.for_the_town(matter, nth)
}

fn one_of<T: Copy>(office: &mut Office, matter: &'static str, choices: &[T]) -> Option<T> {
    choices.get((town_die(office, matter, 0) as usize - 1) * choices.len() / 100).copied()
}

fn tell_the_town(office: &mut Office, text: impl Into<String>) {
    office.tell(ClaimId::COMPANY, News::Town, text);
}

/// Runs one of the schedule's systems between shifts.
fn run_now<Marker>(world: &mut World, system: impl IntoSystem<(), (), Marker> + 'static) {
    world.run_system_cached(system).expect("a campaign's world has every resource");
}
