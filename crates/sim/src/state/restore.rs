//! Makes a world hold a state.

use crate::claim::Claim;
use crate::claim::index::ClaimIndex;
use crate::common::context::Clock;
use crate::common::places::BayId;
use crate::common::running::run_alone;
use crate::incidents::incident::{BroughtBy, Incident, Incidents};
use crate::people::assignments::Assignments;
use crate::people::hiring::NextWorkerId;
use crate::people::worker::{Crew, Exploring, Worker, WorksAt};
use crate::secrets::Revealed;
use crate::state::workings_state::{FaceState, PassageState, WorkingsState};
use crate::state::{ClaimState, IncidentState, State, WorkerState};
use crate::water::WaterTable;
use crate::workings::landmarks::Landmarks;
use crate::workings::network::Extent;
use crate::workings::obstacles::{Closures, Rubble};
use crate::workings::passages::{Junction, Passage, Workings};
use crate::workings::routes::Routes;
use crate::workings::sets::{Bays, Shoring, ShoringPlan, ShoringSet, StandsIn};
use crate::workings::vein::{Face, SectionOf, Sections, Vein, VeinSegment};
use bevy_ecs::prelude::*;

/// Replaces every mine and worker in the world, and its resources. The journal is left alone.
pub fn restore(state: &State, world: &mut World) {
    // Despawn parents first, so that their lists are not updated as each child is despawned.
    world.insert_resource(ClaimIndex::default());
    run_alone(world, despawn_all::<Or<(With<Claim>, With<Junction>, With<Passage>, With<Face>, With<Vein>)>>);
    run_alone(world, despawn_all::<Or<(With<Worker>, With<Incident>, With<VeinSegment>, With<ShoringSet>)>>);
    world.insert_resource(Clock(state.shift));
    world.insert_resource(state.rulebook.clone());
    world.insert_resource(state.dice.clone());
    world.insert_resource(state.books);
    world.insert_resource(NextWorkerId(state.next_worker_id));
    world.insert_resource(state.owner);
    world.insert_resource(state.land.clone());
    world.insert_resource(state.weather);
    state.claims.iter().for_each(|claim| spawn_claim(claim.clone(), world));
    state.workers.iter().for_each(|worker| spawn_worker(worker.clone(), world));
}

pub fn despawn_all<Filter: bevy_ecs::query::QueryFilter>(mut commands: Commands, entities: Query<Entity, Filter>) {
    entities.iter().for_each(|entity| commands.entity(entity).despawn());
}

/// The claim's id must be the next unused one.
pub fn spawn_claim(state: ClaimState, world: &mut World) {
    let shoring = shoring_of(&state.workings, state.shoring);
    let extent = Extent::of(&state.workings);
    let workings = spawn_workings(state.workings, world);
    let spawn_incident = |IncidentState { incident, presets, band }| {
        let incident = world.spawn((incident, presets)).id();
        band.map(|band| world.spawn((band, BroughtBy(incident))));
        incident
    };
    let under_way = state.incidents.into_iter().map(spawn_incident).collect();
    let claim = world.spawn((
        (
            state.claim,
            workings,
            shoring,
            Rubble { heaps: state.rubble },
            Closures(state.closures),
            Landmarks(state.landmarks),
        ),
        (state.roof, state.water, WaterTable(state.water_table_ft)),
        (state.stock, state.last_week, state.works, state.dues, state.secrecy, state.management, state.standing),
        (
            Incidents { under_way, record: state.incident_record, deserted: state.deserted },
            state.hidden,
            Revealed(state.revealed),
        ),
        (Crew::default(), Routes::default(), Assignments::default(), extent),
    ));
    let claim = claim.id();
    world.resource_mut::<ClaimIndex>().add(claim);
}

fn shoring_of(workings: &WorkingsState, plan: ShoringPlan) -> Shoring {
    let bare = workings.passages.iter().flat_map(|state| {
        let bays = state.sets.iter().zip(&state.ages).enumerate();
        bays.filter(|(_, (set, _))| set.is_none())
            .map(|(nth, (_, age))| (BayId { passage: state.passage.id, nth }, *age))
    });
    Shoring::new(plan, workings.passages.iter().map(|state| state.sets.len()).sum(), bare.collect())
}

fn spawn_workings(state: WorkingsState, world: &mut World) -> Workings {
    let mut workings = Workings {
        junctions: world.spawn_batch(state.junctions).collect(),
        veins: world.spawn_batch(state.veins).collect(),
        passages: Vec::new(),
        faces: Vec::new(),
        inherited: state.inherited,
    };
    for PassageState { passage, ages, sets } in state.passages {
        let passage = world.spawn((passage, Bays::of_ages(ages))).id();
        let stood = sets.iter().enumerate().filter_map(|(bay, set)| Some(((*set)?, StandsIn { passage, bay })));
        // In Bevy 0.19, a batch that is shorter than its size hint can leave one entity id given out twice.
        world.spawn_batch(stood.collect::<Vec<_>>());
        workings.passages.push(passage);
    }
    for FaceState { face, sections, ahead } in state.faces {
        let entity = world.spawn((face, ahead, Sections::default())).id();
        world.spawn_batch(sections.iter().map(|section| (*section, SectionOf(entity))));
        workings.faces.push((face.id, entity));
    }
    workings
}

fn spawn_worker(WorkerState { worker, job }: WorkerState, world: &mut World) {
    let Some(job) = job else {
        world.spawn(worker);
        return;
    };
    let mut entity = world.spawn((worker, WorksAt(job.claim), job.post, job.pay, job.theft));
    job.hurt.map(|hurt| entity.insert(hurt));
    job.caught.map(|caught| entity.insert(caught));
    job.is_exploring.then(|| entity.insert(Exploring));
}
