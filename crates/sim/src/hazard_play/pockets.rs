//! What lies in the rock: its sign shows as a face comes near, and it strikes when it is dug into.

use crate::claim::index::{Claims, part_of, part_of_mut};
use crate::common::context::Clock;
use crate::common::ids::ClaimId;
use crate::common::rulebook::Rulebook;
use crate::common::running::run;
use crate::hazard_play::course::begin;
use crate::incidents::hidden::{HiddenHazards, Pocket, Presets};
use crate::incidents::incident::{Incident, Incidents, Phase, Place};
use crate::workings::network::{Network, Networks};
use crate::workings::obstacles::Closures;
use crate::workings::passages::Workings;
use bevy_ecs::prelude::*;

pub fn dig_toward_pockets(world: &mut World, claim: ClaimId) {
    let pockets = &part_of::<HiddenHazards>(world, claim).pockets;
    if pockets.is_empty() {
        return;
    }
    let all_show_signs = pockets.iter().all(|pocket| pocket.incident.is_some());
    for (nth, pocket) in if all_show_signs { Vec::new() } else { run(world, pockets_newly_near, claim) } {
        let presets = Presets { face: Some(pocket.face), lay_at: Some(pocket.at), ..pocket.presets };
        let sign = begin(world, claim, pocket.kind, presets);
        part_of_mut::<HiddenHazards>(world, claim).pockets[nth].incident = sign;
    }
    run(world, update_pocket_signs, claim);
}

/// Whether a pocket's face will never get any further.
fn is_out_of_reach(pocket: &Pocket, network: &impl Network, closures: &Closures) -> bool {
    network.has_run_out(network.face(pocket.face)) || closures.is_walled_up(pocket.face)
}

/// The pockets that a face has just come near, each with its index.
fn pockets_newly_near(
    In(id): In<ClaimId>,
    rulebook: Res<Rulebook>,
    claims: Claims<(&Workings, &Closures, &HiddenHazards)>,
    networks: Networks,
) -> Vec<(usize, Pocket)> {
    let (workings, closures, hidden) = claims.get(id);
    let network = networks.of(workings);
    let is_newly_near = |(_, pocket): &(usize, Pocket)| {
        pocket.incident.is_none()
            && !is_out_of_reach(pocket, &network, closures)
            && pocket.is_near(&network, &rulebook.rules)
    };
    hidden.pockets.iter().copied().enumerate().filter(is_newly_near).collect()
}

/// Each sign keeps to its face, and falls due when the face reaches its pocket. A pocket is dropped when it is
/// dug into, when it is out of reach, and when its incident has been dealt with.
fn update_pocket_signs(
    In(id): In<ClaimId>,
    clock: Res<Clock>,
    mut claims: Claims<(&Workings, &Closures, &Incidents, &mut HiddenHazards)>,
    networks: Networks,
    mut incidents: Query<&mut Incident>,
) {
    let (workings, closures, list, mut hidden) = claims.get_mut(id);
    let network = networks.of(workings);
    hidden.pockets.retain(|pocket| {
        let (end, is_out_of_reach) = (network.end_of(pocket.face.drift()), is_out_of_reach(pocket, &network, closures));
        let is_its_sign = |it: &Incident| Some(it.id) == pocket.incident && it.phase == Phase::Sign;
        let sign = list.under_way.iter().find(|entity| incidents.get(**entity).is_ok_and(is_its_sign));
        let Some(mut sign) = sign.and_then(|entity| incidents.get_mut(*entity).ok()) else {
            return pocket.incident.is_none() && !is_out_of_reach;
        };
        match () {
            _ if end.at >= pocket.at => (sign.place, sign.due) = (Place::Below(end), Some(clock.0)),
            _ if is_out_of_reach => (sign.phase, sign.due) = (Phase::Past, Some(clock.0)),
            _ => sign.place = Place::Below(end),
        }
        end.at < pocket.at && !is_out_of_reach
    });
}
