//! The whole world as plain data, which undo, forecasts and saves work with.

pub mod capture;
mod layout_validation;
mod party_validation;
pub mod restore;
pub mod validation;
pub mod workings_state;

use crate::claim::Claim;
use crate::claim::land::{Land, Owner};
use crate::claim::standing_orders::StandingOrders;
use crate::claim::weather::WeatherState;
use crate::common::books::Books;
use crate::common::dice::DiceState;
use crate::common::ids::{ClaimId, PassageId, WorkerId};
use crate::common::names::TakenNames;
use crate::common::order::{OrderResult, refuse};
use crate::common::places::Heap;
use crate::common::rulebook::Rulebook;
use crate::common::shared_vec::SharedVec;
use crate::incidents::hidden::{Bestiary, HiddenHazards, Presets};
use crate::incidents::incident::{Band, Incident};
use crate::incidents::kind::HazardKind;
use crate::ore::dues::Dues;
use crate::ore::finishing::Works;
use crate::ore::output::WeeklyOutput;
use crate::ore::secrecy::Secrecy;
use crate::ore::stock::Stocks;
use crate::people::management::Management;
use crate::people::party::Partnership;
use crate::people::worker::{Caught, Hurt, Pay, Post, TheftState, Worker};
use crate::roof::cave_in::Roof;
use crate::secrets::Secret;
use crate::state::workings_state::WorkingsState;
use crate::water::{Pool, Water};
use crate::workings::anchors::BuriedVein;
use crate::workings::fixtures::Fixtures;
use crate::workings::landmarks::Landmark;
use crate::workings::obstacles::Closure;
use crate::workings::plans::Plans;
use crate::workings::sets::ShoringPlan;
use shiftboss_rules::calendar::ShiftNumber;
use std::collections::BTreeSet;

#[derive(Clone)]
pub struct State {
    pub shift: ShiftNumber,
    pub rulebook: Rulebook,
    pub dice: DiceState,
    pub books: Books,
    pub next_worker_id: u32,
    pub owner: Owner,
    pub partnership: Partnership,
    pub bestiary: Bestiary,
    pub land: Land,
    pub weather: WeatherState,
    /// In the order of their ids, as the workers are.
    pub claims: Vec<ClaimState>,
    pub workers: Vec<WorkerState>,
}

#[derive(Clone)]
pub struct ClaimState {
    pub claim: Claim,
    pub workings: WorkingsState,
    pub plans: Plans,
    pub fixtures: Fixtures,
    pub buried_veins: Vec<BuriedVein>,
    pub shoring: ShoringPlan,
    pub rubble: Vec<Heap>,
    pub closures: BTreeSet<(PassageId, Closure)>,
    pub landmarks: Vec<Landmark>,
    pub roof: Roof,
    pub water: Water,
    pub pools: Vec<Pool>,
    pub water_table_ft: Option<f64>,
    pub stocks: Stocks,
    pub last_week: WeeklyOutput,
    pub works: Works,
    pub dues: Dues,
    pub secrecy: Secrecy,
    pub management: Management,
    pub standing: StandingOrders,
    pub incidents: Vec<IncidentState>,
    pub incident_record: SharedVec<(HazardKind, ShiftNumber)>,
    pub deserted: bool,
    pub hidden: HiddenHazards,
    pub revealed: Vec<Secret>,
}

#[derive(Clone)]
pub struct IncidentState {
    pub incident: Incident,
    pub presets: Presets,
    pub band: Option<Band>,
}

#[derive(Clone)]
pub struct WorkerState {
    pub worker: Worker,
    pub job: Option<JobState>,
}

#[derive(Clone)]
pub struct JobState {
    pub claim: ClaimId,
    pub post: Post,
    pub pay: Pay,
    pub theft: TheftState,
    pub hurt: Option<Hurt>,
    pub caught: Option<Caught>,
    pub is_exploring: bool,
}

impl JobState {
    pub fn starting(claim: ClaimId, post: Post, now: ShiftNumber) -> Self {
        let (pay, theft) = (Pay::starting(now), TheftState::default());
        Self { claim, post, pay, theft, hurt: None, caught: None, is_exploring: false }
    }
}

impl State {
    /// The living, the dead and the missing.
    pub fn everyone(&self) -> impl Iterator<Item = &Worker> {
        let lost = self.claims.iter().flat_map(|mine| &mine.management.lost).map(|lost| &lost.worker);
        self.workers.iter().map(|it| &it.worker).chain(lost)
    }

    /// Refuses a name that anyone has but this worker.
    pub fn must_not_know(&self, name: &str, but: WorkerId) -> OrderResult {
        let taken: TakenNames = self.everyone().filter(|worker| worker.id != but).map(|worker| &worker.name).collect();
        if taken.has(name) { refuse(format!("Someone is called {name} already.")) } else { Ok(()) }
    }

    /// Puts him in the place of the one with his id, living or not.
    pub fn replace_worker(&mut self, worker: Worker) {
        for management in self.claims.iter_mut().map(|mine| &mut mine.management) {
            let nth = management.lost.iter().position(|lost| lost.worker.id == worker.id);
            nth.and_then(|nth| management.lost.get_mut(nth)).into_iter().for_each(|lost| lost.worker = worker.clone());
            management
                .pending_deaths
                .iter_mut()
                .filter(|death| death.worker == worker.id)
                .for_each(|death| death.name = worker.name.clone());
        }
        self.workers.iter_mut().filter(|it| it.worker.id == worker.id).for_each(|it| it.worker = worker.clone());
    }
}
