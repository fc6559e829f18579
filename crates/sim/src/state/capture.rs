//! Copies a world's state out of it.

use crate::claim::index::ClaimIndex;
use crate::claim::land::Land;
use crate::common::context::Clock;
use crate::common::dice::DiceState;
use crate::common::rulebook::Rulebook;
use crate::incidents::hidden::Bestiary;
use crate::incidents::incident::{Brought, Incidents};
use crate::people::hiring::NextWorkerId;
use crate::people::party::Partnership;
use crate::people::worker::{Exploring, Worker, WorksAt};
use crate::secrets::Revealed;
use crate::state::workings_state::{FaceState, PassageState, WorkingsState};
use crate::state::{ClaimState, IncidentState, JobState, State, WorkerState};
use crate::water::{Pools, WaterTable};
use crate::workings::anchors::BuriedVeins;
use crate::workings::landmarks::Landmarks;
use crate::workings::obstacles::{Closures, Rubble};
use crate::workings::passages::Workings;
use crate::workings::sets::{Bays, Shoring};
use bevy_ecs::prelude::*;

pub fn capture(world: &World) -> State {
    let mut workers = world.try_query::<(Entity, &Worker)>();
    let workers = workers.iter_mut().flat_map(|workers| workers.iter(world));
    let mut workers: Vec<_> = workers
        .map(|(entity, worker)| WorkerState { worker: worker.clone(), job: job_of(world.entity(entity)) })
        .collect();
    workers.sort_unstable_by_key(|state| state.worker.id);
    let index = world.resource::<ClaimIndex>();
    State {
        shift: world.resource::<Clock>().0,
        rulebook: world.resource::<Rulebook>().clone(),
        dice: world.resource::<DiceState>().clone(),
        books: *world.resource(),
        next_worker_id: world.resource::<NextWorkerId>().0,
        owner: *world.resource(),
        partnership: world.resource::<Partnership>().clone(),
        bestiary: world.resource::<Bestiary>().clone(),
        land: world.resource::<Land>().clone(),
        weather: *world.resource(),
        claims: index.ids().filter_map(|id| index.entity(id)).map(|claim| claim_of(world, claim)).collect(),
        workers,
    }
}

fn part<Part: Component>(world: &World, entity: Entity) -> &Part {
    world.get(entity).expect("each kind of entity is spawned with all its components")
}

fn copy<Part: Component + Clone>(world: &World, entity: Entity) -> Part {
    part::<Part>(world, entity).clone()
}

fn job_of(worker: EntityRef) -> Option<JobState> {
    Some(JobState {
        claim: worker.get::<WorksAt>()?.0,
        post: *worker.get()?,
        pay: *worker.get()?,
        theft: worker.get().cloned()?,
        hurt: worker.get().copied(),
        caught: worker.get().copied(),
        is_exploring: worker.contains::<Exploring>(),
    })
}

pub fn claim_of(world: &World, claim: Entity) -> ClaimState {
    let incidents = part::<Incidents>(world, claim);
    let incident = |&entity: &Entity| IncidentState {
        incident: copy(world, entity),
        presets: copy(world, entity),
        band: world.get::<Brought>(entity).map(|brought| copy(world, brought.band())),
    };
    ClaimState {
        claim: copy(world, claim),
        workings: workings_of(world, part(world, claim)),
        plans: copy(world, claim),
        pools: copy::<Pools>(world, claim).0,
        shoring: part::<Shoring>(world, claim).plan.clone(),
        rubble: copy::<Rubble>(world, claim).heaps,
        closures: copy::<Closures>(world, claim).0,
        landmarks: copy::<Landmarks>(world, claim).0,
        roof: copy(world, claim),
        water: copy(world, claim),
        water_table_ft: copy::<WaterTable>(world, claim).0,
        stocks: copy(world, claim),
        fixtures: copy(world, claim),
        buried_veins: copy::<BuriedVeins>(world, claim).0,
        last_week: copy(world, claim),
        works: copy(world, claim),
        dues: copy(world, claim),
        secrecy: copy(world, claim),
        management: copy(world, claim),
        standing: copy(world, claim),
        incidents: incidents.under_way.iter().map(incident).collect(),
        incident_record: incidents.record.clone(),
        deserted: incidents.deserted,
        hidden: copy(world, claim),
        revealed: copy::<Revealed>(world, claim).0,
    }
}

fn workings_of(world: &World, workings: &Workings) -> WorkingsState {
    let passage = |&entity: &Entity| {
        let bays = part::<Bays>(world, entity);
        PassageState { passage: copy(world, entity), ages: bays.ages().clone(), sets: bays.sets().clone() }
    };
    let face = |&entity: &Entity| FaceState { face: copy(world, entity), ahead: copy(world, entity) };
    WorkingsState {
        junctions: workings.junctions.iter().map(|entity| copy(world, *entity)).collect(),
        passages: workings.passages.iter().map(passage).collect(),
        faces: workings.faces.iter().map(face).collect(),
        veins: workings.veins.iter().map(|entity| copy(world, *entity)).collect(),
        origin: workings.origin,
    }
}
