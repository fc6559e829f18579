//! The course of an incident: its beginning, its blow and its end.

use crate::claim::index::{ClaimIndex, Claims, part_of, part_of_mut};
use crate::claim::{Claim, Stage};
use crate::common::context::{Clock, ShiftContext, tell_afterwards};
use crate::common::ids::{ClaimId, FaceId, IncidentId, PassageId};
use crate::common::journal::News;
use crate::common::places::Spot;
use crate::common::rulebook::Rulebook;
use crate::common::running::run;
use crate::hazard_play::pockets::dig_toward_pockets;
use crate::hazard_play::step_runner::{state_of, take_steps};
use crate::incidents::definition::Next;
use crate::incidents::hidden::{HiddenHazards, Presets};
use crate::incidents::incident::{At, Incident, IncidentReader, IncidentWriter, Incidents, Phase, Place};
use crate::incidents::kind::HazardKind;
use crate::people;
use crate::people::assignments::Assignments;
use crate::people::rescue::let_out;
use crate::people::worker::{Caught, Crews};
use crate::water::flow::WaterTableReached;
use crate::workings::landmarks::{Landmark, Landmarks, Setting};
use crate::workings::network::{Network, Networks};
use crate::workings::obstacles::{Closure, Closures};
use crate::workings::passages::Workings;
use crate::workings::routes::Access;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, SHIFTS_PER_WEEK, ShiftNumber};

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
    let place = if def.needs_a_tunnel {
        people::refresh(world);
        Place::Below(run(world, end_of_the_work, (claim, presets.face)))
    } else {
        Place::Outskirts
    };
    let id = IncidentId(part_of::<Incidents>(world, claim).record.len() as u32);
    let incident = Incident {
        id,
        claim,
        kind,
        phase: Phase::Sign,
        due,
        text: String::new(),
        place,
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

/// The faces that someone digs at, on any watch.
pub fn faces_at_work(network: &impl Network, assignments: &Assignments) -> Vec<FaceId> {
    let is_worked =
        |face: &FaceId| assignments.on_every_watch().iter().any(|plan| plan.passages_dug.contains(&face.drift()));
    network.faces().map(|face| face.id).filter(is_worked).collect()
}

/// The end of the shaft while that is being sunk. After that, the end of the face that was given,
/// or else of one that is being dug, or else of the longest drift.
fn end_of_the_work(
    In((id, given)): In<(ClaimId, Option<FaceId>)>,
    mut context: ShiftContext,
    claims: Claims<(&Claim, &Workings, &Assignments)>,
    networks: Networks,
) -> Spot {
    let (claim, workings, assignments) = claims.get(id);
    let network = networks.of(workings);
    let mut faces = given.map_or_else(|| faces_at_work(&network, assignments), |face| vec![face]);
    if faces.is_empty() {
        faces.extend(network.faces().map(|face| face.id).max_by_key(|face| network.dug(face.drift())));
    }
    network.end_of(if claim.stage == Stage::Sinking {
        PassageId::SHAFT
    } else {
        context.dice(id).one_of(&faces).drift()
    })
}

/// The parts of a claim that say whether any hazard has come to a head.
#[derive(QueryData)]
pub struct Hazards {
    pub claim: &'static Claim,
    pub workings: &'static Workings,
    incidents: &'static Incidents,
    hidden: &'static HiddenHazards,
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
        let is_due = |incident: &Incident| {
            stage.is_over() && incident.phase != Phase::Past || incident.due.is_none_or(|due| due <= now)
        };
        self.incidents.under_way.iter().any(|entity| incidents.get(*entity).is_ok_and(is_due))
            || stage == Stage::Working && self.hidden.pockets.iter().any(|pocket| pocket.is_near(network, rules))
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
        if part_of::<Claim>(world, claim).stage == Stage::Working {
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
    let steps = state_of(world, at).kind.def().strike;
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
    let ((workings, mut landmarks), lay_at) = (claims.get_mut(at.claim), incidents.presets(at).lay_at);
    let incident = incidents.state(at);
    incident.phase = Phase::Upon;
    incident.due = Some(ShiftNumber(context.now().0 + incident.kind.row(context.rules()).stays_days * SHIFTS_PER_DAY));
    if incident.kind.def().needs_a_tunnel {
        incident.place = Place::Below(networks.of(workings).end_of(incident.passage()));
    }
    match incident.place {
        Place::Below(spot) if incident.kind.def().in_the_rock => {
            landmarks.0.push(Landmark { lay_at: lay_at.unwrap_or(spot.at), ..Landmark::at(spot, incident.setting) });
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
    run(world, close_what_is_held, at.claim);
    if held_a_passage && next != Next::GoesOn {
        run(world, release_the_cornered, at.claim);
    }
}

fn mark_as_past(incident: &mut Incident, now: ShiftNumber) {
    (incident.phase, incident.holds, incident.lying_low) = (Phase::Past, None, false);
    incident.due = Some(ShiftNumber(now.0 + SHIFTS_PER_DAY));
}

fn close_what_is_held(In(id): In<ClaimId>, incidents: IncidentReader, mut claims: Claims<&mut Closures>) {
    let mut closures = claims.get_mut(id);
    let lasting = closures.0.iter().copied().filter(|(_, why)| !matches!(why, Closure::Held | Closure::LyingLow));
    let held = incidents.at(id).filter_map(|(_, incident)| Some((incident.holds?, Closure::Held)));
    let lying_low = incidents.at(id).any(|(_, incident)| incident.stops_the_work());
    closures.set_if_neq(Closures(
        lasting.chain(held).chain(lying_low.then_some((PassageId::SHAFT, Closure::LyingLow))).collect(),
    ));
}

fn release_the_cornered(In(id): In<ClaimId>, mut commands: Commands, claims: Claims<Access>, crews: Crews) {
    let is_free = |caught: &Caught| claims.get(id).closure(caught.spot.passage) != Some(Closure::Held);
    crews.at(id).filter(|member| member.caught.is_some_and(is_free)).for_each(|member| let_out(member, &mut commands));
}
