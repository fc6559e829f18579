//! Makes a world hold a state.

use crate::claim::Claim;
use crate::claim::index::ClaimIndex;
use crate::common::context::Clock;
use crate::common::ids::PassageId;
use crate::common::running::{run, run_alone};
use crate::incidents::incident::{BroughtBy, Incident, Incidents};
use crate::people::assignments::Assignments;
use crate::people::hiring::NextWorkerId;
use crate::people::party::follow_the_owner;
use crate::people::worker::{Crew, Exploring, Worker, WorksAt};
use crate::secrets::Revealed;
use crate::state::workings_state::{FaceState, PassageState, WorkingsState};
use crate::state::{ClaimState, IncidentState, State, WorkerState};
use crate::water::basins::Basins;
use crate::water::wading::Wading;
use crate::water::{Pools, WaterTable};
use crate::workings::anchors::{BuriedVeins, DugThisShift};
use crate::workings::landmarks::Landmarks;
use crate::workings::meetings::PieceIndex;
use crate::workings::network::Extent;
use crate::workings::obstacles::{Closure, Closures, Rubble};
use crate::workings::passages::{Junction, Passage, Workings};
use crate::workings::routes::Routes;
use crate::workings::sets::{Bays, Shoring, ShoringPlan, ShoringSet, StandsIn};
use crate::workings::vein::{Face, LastSection, SectionOf, Vein, VeinSegment};
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use std::collections::BTreeSet;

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
    world.insert_resource(state.partnership.clone());
    world.insert_resource(state.bestiary.clone());
    world.insert_resource(state.land.clone());
    world.insert_resource(state.weather);
    state.claims.iter().for_each(|claim| spawn_claim(claim.clone(), world));
    state.workers.iter().for_each(|worker| spawn_worker(worker.clone(), world));
    follow_the_owner(world);
}

pub fn despawn_all<Filter: bevy_ecs::query::QueryFilter>(mut commands: Commands, entities: Query<Entity, Filter>) {
    entities.iter().for_each(|entity| commands.entity(entity).despawn());
}

/// The claim's id must be the next unused one.
pub fn spawn_claim(state: ClaimState, world: &mut World) {
    let workings = spawn_with_what_is_derived(state.workings, state.shoring, &state.closures, world);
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
            state.fixtures,
            BuriedVeins(state.buried_veins),
            Rubble { heaps: state.rubble },
            Closures(state.closures),
            Landmarks(state.landmarks),
        ),
        (state.plans, state.roof, state.water, Pools(state.pools), WaterTable(state.water_table_ft)),
        (state.stocks, state.last_week, state.works, state.dues, state.secrecy, state.management, state.standing),
        (
            Incidents { under_way, record: state.incident_record, deserted: state.deserted },
            state.hidden,
            Revealed(state.revealed),
        ),
        (Crew::default(), Assignments::default(), DugThisShift::default()),
    ));
    let claim = claim.id();
    world.resource_mut::<ClaimIndex>().add(claim);
}

/// Gives a claim the workings and the veins of this state, and leaves its people and its incidents as they are.
pub fn restore_the_veins(state: ClaimState, world: &mut World) {
    let claim = world.resource::<ClaimIndex>().entity(state.claim.id).expect("the state was captured from this world");
    run(world, despawn_the_workings, claim);
    let workings = spawn_with_what_is_derived(state.workings, state.shoring, &state.closures, world);
    world.entity_mut(claim).insert((workings, state.claim, state.stocks, BuriedVeins(state.buried_veins)));
}

fn despawn_the_workings(
    In(claim): In<Entity>,
    mut commands: Commands,
    claims: Query<&Workings>,
    (sets, sections): (Query<(Entity, &StandsIn)>, Query<(Entity, &SectionOf)>),
) {
    let Ok(Workings { junctions, passages, veins, faces, .. }) = claims.get(claim) else { return };
    let own: EntityHashSet = passages.iter().copied().collect();
    let parts =
        sets.iter().map(|(set, it)| (set, it.passage)).chain(sections.iter().map(|(section, it)| (section, it.0)));
    let parts = parts.filter(|(_, passage)| own.contains(passage)).map(|(part, _)| part);
    [junctions, passages, veins, faces]
        .into_iter()
        .flatten()
        .copied()
        .chain(parts)
        .for_each(|entity| commands.entity(entity).despawn());
}

/// Returns the claim's components that go with its workings.
fn spawn_with_what_is_derived(
    workings: WorkingsState,
    plan: ShoringPlan,
    closures: &BTreeSet<(PassageId, Closure)>,
    world: &mut World,
) -> impl Bundle + use<> {
    let is_walled_off = |state: &&PassageState| closures.contains(&(state.passage.id, Closure::WalledOff));
    let bare = workings.passages.iter().filter(|state| !is_walled_off(state)).flat_map(|state| {
        let bays = state.sets.iter().zip(&state.ages).enumerate();
        bays.filter(|(_, (set, _))| set.is_none()).map(|(nth, (_, age))| (state.passage.bay(nth), *age))
    });
    let bays = |state: &PassageState| state.sets.len();
    let counts =
        [workings.passages.iter().map(bays).sum(), workings.passages.iter().filter(is_walled_off).map(bays).sum()];
    let derived = (Shoring::new(plan, counts, bare.collect()), Extent::of(&workings), PieceIndex::of_all(&workings));
    (spawn_workings(workings, world), derived, Routes::default(), Basins::default(), Wading::default())
}

fn spawn_workings(state: WorkingsState, world: &mut World) -> Workings {
    let mut workings = Workings {
        junctions: world.spawn_batch(state.junctions).collect(),
        veins: world.spawn_batch(state.veins).collect(),
        passages: Vec::new(),
        faces: Vec::new(),
        origin: state.origin,
    };
    for PassageState { mut passage, ages, sets } in state.passages {
        // Each section puts itself back on the line as it is spawned.
        let sections: Vec<_> = passage.sections().copied().map(VeinSegment).collect();
        passage.line.truncate(passage.line.len() - sections.len());
        let passage = world.spawn((passage, Bays::of_ages(ages), LastSection::default())).id();
        world.spawn_batch(sections.into_iter().map(|section| (section, SectionOf(passage))));
        let stood = sets.iter().enumerate().filter_map(|(bay, set)| Some(((*set)?, StandsIn { passage, bay })));
        // In Bevy 0.19, a batch that is shorter than its size hint can leave one entity id given out twice.
        world.spawn_batch(stood.collect::<Vec<_>>());
        workings.passages.push(passage);
    }
    workings.faces = state.faces.into_iter().map(|FaceState { face, ahead }| world.spawn((face, ahead)).id()).collect();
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
