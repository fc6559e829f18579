//! The course of an incident: its beginning, its blow and its end.

use crate::claim::index::{ClaimIndex, Claims, part_of, part_of_mut};
use crate::claim::{Claim, Stage};
use crate::common::context::{Clock, ShiftContext, tell_afterwards};
use crate::common::ids::{ClaimId, IncidentId, PassageId};
use crate::common::journal::News;
use crate::common::places::Spot;
use crate::common::rulebook::Rulebook;
use crate::common::running::run;
use crate::hazard_play::pockets::dig_toward_pockets;
use crate::hazard_play::step_runner::{state_of, take_steps};
use crate::incidents::definition::Next;
use crate::incidents::hidden::{HiddenHazards, Pocket, Presets};
use crate::incidents::incident::{At, Incident, IncidentReader, IncidentWriter, Incidents, Phase, Place};
use crate::incidents::kind::HazardKind;
use crate::incidents::steps::OPEN_IT_QUIETLY;
use crate::people;
use crate::people::assignments::Assignments;
use crate::people::rescue::let_out;
use crate::people::worker::{Caught, Crews};
use crate::water::flow::WaterTableReached;
use crate::workings::access::Access;
use crate::workings::anchors::Anchor;
use crate::workings::landmarks::{Landmark, Landmarks, Setting};
use crate::workings::network::{LISTED, Network, Networks};
use crate::workings::obstacles::{Closure, Closures};
use crate::workings::passages::{Passage, Workings};
use crate::workings::routes::{self, Routes};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, SHIFTS_PER_WEEK, ShiftNumber};
use std::collections::BTreeSet;

/// Begins an incident, and returns its id if there is anything to see. A scripted one strikes within its week.
pub fn begin(world: &mut World, claim: ClaimId, kind: HazardKind, presets: Presets) -> Option<IncidentId> {
    let (def, now) = (kind.def(), world.resource::<Clock>().0);
    let warning = kind.row(&world.resource::<Rulebook>().rules).warning * SHIFTS_PER_DAY;
    let due = match presets.scripted {
        false if def.in_the_rock => None,
        false => Some(ShiftNumber(now.0 + warning)),
        true if def.in_the_rock || def.strains => Some(now),
        true => Some(ShiftNumber(now.0 + warning.min(SHIFTS_PER_WEEK - SHIFTS_PER_DAY))),
    };
    let spot = def.needs_a_tunnel.then(|| {
        people::refresh(world);
        run(world, end_of_the_work, (claim, presets))
    });
    let passage = part_of::<Workings>(world, claim).passage(spot.map_or(PassageId::FIRST, |spot| spot.passage));
    let passage = world.get::<Passage>(passage).expect(LISTED);
    let id = IncidentId(part_of::<Incidents>(world, claim).record.len() as u32);
    let incident = Incident {
        id,
        claim,
        kind,
        phase: Phase::Sign,
        due,
        text: String::new(),
        place: spot.map_or(Place::Outskirts, Place::Below),
        passage_name: passage.name.clone(),
        face: passage.face,
        setting: Setting::Nothing,
        holds: None,
        lying_low: false,
        miners_armed: false,
        won: None,
        chosen: None,
    };
    let at = At { claim, incident: world.spawn((incident, presets)).id() };
    match take_steps(world, at, def.sign) {
        Next::Gone => {
            world.despawn(at.incident);
            return None;
        }
        Next::Over => mark_as_past(state_of(world, at), now),
        Next::GoesOn if due != Some(now) => tell_afterwards(claim, News::Sign, state_of(world, at).text.clone())(world),
        Next::GoesOn => {}
    }
    let mut incidents = part_of_mut::<Incidents>(world, claim);
    incidents.record.push((kind, now));
    incidents.under_way.push(at.incident);
    Some(id)
}

pub fn begin_to_seep(event: On<WaterTableReached>, mut commands: Commands) {
    let claim = event.0;
    commands.queue(move |world: &mut World| _ = begin(world, claim, HazardKind::Seepage, Presets::default()));
}

/// The passages that someone digs at, on any watch.
pub fn passages_at_work(assignments: &Assignments) -> Vec<PassageId> {
    let at_work: BTreeSet<_> =
        assignments.on_every_watch().iter().flat_map(|rota| &rota.passages_dug).copied().collect();
    at_work.into_iter().collect()
}

/// The end of the shaft while that is being sunk. After that, the end of the face or the passage that was given,
/// or else of a passage that is being dug, or else of the longest drift, or else of the longest passage.
fn end_of_the_work(
    In((id, given)): In<(ClaimId, Presets)>,
    mut context: ShiftContext,
    claims: Claims<(&Claim, &Workings, &Assignments)>,
    networks: Networks,
) -> Spot {
    let (claim, workings, assignments) = claims.get(id);
    let network = networks.of(workings);
    if claim.stage == Stage::Sinking && given.anchor.is_none() {
        return network.end_of(PassageId::FIRST);
    }
    let given = given
        .face
        .map(|face| network.face(face).passage)
        .or(given.passage.filter(|id| network.passage(*id).is_begun() || given.anchor.is_some()));
    let mut passages = given.map_or_else(|| passages_at_work(assignments), |passage| vec![passage]);
    if passages.is_empty() {
        passages.extend(
            network.passages().max_by_key(|it| (it.face.is_some(), it.length_mined())).map(|longest| longest.id),
        );
    }
    network.end_of(context.dice(id).one_of(&passages))
}

/// The parts of a claim that say whether any hazard has come to a head.
#[derive(QueryData)]
pub struct Hazards {
    pub claim: &'static Claim,
    pub workings: &'static Workings,
    incidents: &'static Incidents,
    hidden: &'static HiddenHazards,
    closures: &'static Closures,
}

impl HazardsItem<'_, '_> {
    pub fn something_is_due(
        &self,
        now: ShiftNumber,
        incidents: &Query<&Incident>,
        network: &impl Network,
        rules: &Rules,
    ) -> bool {
        let stage = self.claim.stage;
        let can_show = |pocket: &Pocket| pocket.incident.is_some() || !pocket.is_out_of_reach(network, self.closures);
        let is_due = |incident: &Incident| {
            stage.is_over() && incident.phase != Phase::Past || incident.due.is_none_or(|due| due <= now)
        };
        self.incidents.under_way.iter().any(|entity| incidents.get(*entity).is_ok_and(is_due))
            || !stage.is_over()
                && self.hidden.pockets.iter().any(|pocket| pocket.is_near(network, rules) && can_show(pocket))
    }
}

/// Whether there is anything for [`play_incidents`] to do.
pub fn something_is_due(
    clock: Res<Clock>,
    rulebook: Res<Rulebook>,
    claims: Query<Hazards>,
    incidents: Query<&Incident>,
    networks: Networks,
) -> bool {
    claims.iter().any(|it| it.something_is_due(clock.0, &incidents, &networks.of(it.workings), &rulebook.rules))
}

pub fn play_incidents(world: &mut World) {
    let now = world.resource::<Clock>().0;
    for claim in world.resource::<ClaimIndex>().ids() {
        if !part_of::<Claim>(world, claim).stage.is_over() {
            dig_toward_pockets(world, claim);
        }
        for incident in part_of::<Incidents>(world, claim).under_way.clone() {
            let (at, mine_is_over) = (At { claim, incident }, part_of::<Claim>(world, claim).stage.is_over());
            let Incident { kind, phase, due, .. } = *state_of(world, at);
            let next = match phase {
                // A quake or a storm still shakes the roof of a mine that everyone has left.
                Phase::Sign if due == Some(now) && kind.def().strains => strike(world, at),
                Phase::Sign | Phase::Upon if mine_is_over => Next::Gone,
                _ if due.is_none_or(|due| due > now) => continue,
                Phase::Sign => strike(world, at),
                Phase::Upon => {
                    take_steps(world, at, kind.def().leave);
                    Next::Gone
                }
                Phase::Past => Next::Gone,
            };
            conclude(world, at, next);
        }
    }
}

/// Ends the warning and runs the hazard's `strike` steps. Pass the result to [`conclude`].
pub fn strike(world: &mut World, at: At) -> Next {
    run(world, arrive, at);
    run(world, super::pockets::fix_the_landmarks, at.claim);
    let is_quiet = world.get::<Presets>(at.incident).is_some_and(|presets| presets.is_quiet);
    let kind = state_of(world, at).kind;
    let steps = if is_quiet && kind.opens().is_some() { OPEN_IT_QUIETLY } else { kind.def().strike };
    take_steps(world, at, steps)
}

/// Moves an incident to where it strikes. One that lay in the rock leaves a landmark there.
fn arrive(
    In(at): In<At>,
    context: ShiftContext,
    mut incidents: IncidentWriter,
    mut claims: Claims<(&Workings, &mut Landmarks)>,
    networks: Networks,
) {
    let ((workings, mut landmarks), Presets { anchor, name, .. }) = (claims.get_mut(at.claim), *incidents.presets(at));
    let incident = incidents.state(at);
    incident.phase = Phase::Upon;
    incident.due = Some(ShiftNumber(context.now().0 + incident.kind.row(context.rules()).stays_days * SHIFTS_PER_DAY));
    if incident.kind.def().needs_a_tunnel {
        incident.place = Place::Below(networks.of(workings).end_of(incident.passage()));
    }
    match incident.place {
        Place::Below(spot) if incident.kind.def().in_the_rock => {
            landmarks.0.push(Landmark {
                anchor: anchor.unwrap_or(Anchor::along(spot)),
                name,
                ..Landmark::at(spot, incident.setting)
            });
        }
        Place::Outskirts => incident.place = Place::Camp,
        _ => {}
    }
}

/// Applies `next` to an incident, and then updates which passages the incidents close.
pub fn conclude(world: &mut World, at: At, next: Next) {
    let now = world.resource::<Clock>().0;
    let held_a_passage = state_of(world, at).holds.is_some();
    match next {
        Next::GoesOn => {}
        Next::Over => mark_as_past(state_of(world, at), now),
        Next::Gone => {
            part_of_mut::<Incidents>(world, at.claim).under_way.retain(|other| *other != at.incident);
            world.despawn(at.incident);
        }
    }
    routes::refresh(world);
    run(world, close_what_is_held, at.claim);
    if held_a_passage && next != Next::GoesOn {
        routes::refresh(world);
        run(world, release_the_cornered, at.claim);
    }
}

fn mark_as_past(incident: &mut Incident, now: ShiftNumber) {
    (incident.phase, incident.holds, incident.lying_low) = (Phase::Past, None, false);
    incident.due = Some(ShiftNumber(now.0 + SHIFTS_PER_DAY));
}

fn close_what_is_held(In(id): In<ClaimId>, incidents: IncidentReader, mut claims: Claims<(&Routes, &mut Closures)>) {
    let (routes, mut closures) = claims.get_mut(id);
    let lasting = closures.0.iter().copied().filter(|(_, why)| !matches!(why, Closure::Held | Closure::LyingLow));
    let holding = || incidents.at(id).map(|(_, incident)| incident).filter(|incident| incident.holds.is_some());
    // A band that holds the camp holds every way in.
    let mouths =
        routes.mouths.iter().map(|mouth| mouth.passage).filter(|_| holding().any(|incident| incident.spot().is_none()));
    let held = holding().filter_map(|incident| incident.holds).chain(mouths).map(|passage| (passage, Closure::Held));
    let lying_low = incidents.at(id).any(|(_, incident)| incident.stops_the_work());
    closures.set_if_neq(Closures(
        lasting.chain(held).chain(lying_low.then_some((PassageId::FIRST, Closure::LyingLow))).collect(),
    ));
}

fn release_the_cornered(In(id): In<ClaimId>, mut commands: Commands, claims: Claims<Access>, crews: Crews) {
    let is_free = |caught: &Caught| claims.get(id).closure(caught.spot.passage) != Some(Closure::Held);
    crews.at(id).filter(|member| member.caught.is_some_and(is_free)).for_each(|member| let_out(member, &mut commands));
}
