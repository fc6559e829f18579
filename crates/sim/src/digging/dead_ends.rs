//! Walling off a dead end, so that its roof no longer counts, and opening it again.

use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::common::books::Account;
use crate::common::context::ShiftContext;
use crate::common::ids::{ClaimId, JunctionId, PassageId};
use crate::common::journal::News;
use crate::common::order::{OrderResult, refuse};
use crate::common::running::run_later;
use crate::people::worker::Crews;
use crate::workings::access::AccessItem;
use crate::workings::landmarks::Landmarks;
use crate::workings::network::{LISTED, Network, Networks};
use crate::workings::obstacles::{Closure, Closures, Rubble, set_closed};
use crate::workings::passages::{Passage, Workings};
use crate::workings::routes::Routes;
use crate::workings::sets::{Bays, Material, Shoring};
use bevy_ecs::prelude::*;
use shiftboss_rules::units::{Feet, Gp};
use shiftboss_rules::words::capitalised;

/// Why this passage is no dead end, if it is not.
fn leads_on(passage: &Passage, network: &impl Network, access: AccessItem) -> Option<String> {
    if access.routes.mouths.iter().any(|mouth| mouth.passage == passage.id) {
        return Some("is a way out".into());
    }
    let stops = passage.stops_reached().iter().filter(|stop| stop.at > Feet::ZERO);
    let mut others =
        stops.flat_map(|stop| access.routes.meeting_at(stop.junction)).map(|(other, _)| network.passage(other));
    let is_shut = |other: &Passage| {
        other.off.is_some_and(|start| start.passage == passage.id) && access.closures.has(other.id, Closure::WalledOff)
    };
    let open =
        others.find(|other| other.id != passage.id && (other.is_begun() || other.face.is_some()) && !is_shut(other));
    open.map(|other| format!("leads to {}", other.name))
}

pub fn wall_off(
    In((id, passage)): In<(ClaimId, PassageId)>,
    mut commands: Commands,
    mut context: ShiftContext,
    mut claims: Claims<(&Claim, &Workings, &Routes, &Rubble, &Landmarks, &mut Closures, &mut Shoring)>,
    (networks, bays, crews): (Networks, Query<&Bays>, Crews),
) -> OrderResult {
    let (claim, workings, routes, rubble, landmarks, mut closures, mut shoring) = claims.get_mut(id);
    let (network, access) = (networks.of(workings), AccessItem { routes, rubble, closures: &closures });
    let passage = network.passage(passage);
    // On a mountain nobody clears a dead end that has no work in it, so its rubble is walled up with it.
    let must_reach = passage.off.filter(|_| claim.block.is_some()).unwrap_or(passage.end());
    let why_not = match access.closure(passage.id) {
        Some(Closure::WalledOff) => Some("is walled off already".into()),
        Some(Closure::Held | Closure::Flooded) => Some("cannot be got at".into()),
        _ if !passage.is_begun() => Some("has not been dug".into()),
        _ if passage.is_unfinished() => Some("is not finished. Rub out the rest of its plan first".into()),
        _ if passage.used_as.is_some() => Some("is in use".into()),
        _ if access.is_cut_off(must_reach) => Some("has rubble in the way".into()),
        _ if crews.at(id).any(|member| member.caught.is_some_and(|it| it.spot.passage == passage.id)) => {
            Some("has people in it".into())
        }
        _ if landmarks.0.iter().any(|place| place.lies_open() && place.spot.passage == passage.id) => {
            Some("leads to a place that lies open".into())
        }
        _ => leads_on(passage, &network, access),
    };
    if let Some(why) = why_not {
        return refuse(capitalised(format!("{} {why}.", passage.name)));
    }
    let bays = bays.get(workings.passage(passage.id)).expect(LISTED);
    let sets = bays.sets().iter().flatten().filter(|set| set.material == Material::Timber).count();
    let won_back = Material::Timber.price(passage.size, context.rules()).times(sets as f64 / 2.0);
    if won_back > Gp::ZERO {
        context.enter(id, Account::Other, format!("Timber won back from {}", passage.name), won_back);
    }
    shoring.wall_off(passage, bays, &mut commands);
    set_closed(&mut closures, passage.id, Closure::WalledOff, true);
    context.tell(id, News::Work, capitalised(format!("{} is walled off.", passage.name)));
    Ok(())
}

/// Takes down a passage's wall, and any that stand on the way to it.
pub fn reopen(
    In((id, passage)): In<(ClaimId, PassageId)>,
    mut context: ShiftContext,
    mut claims: Claims<(&Workings, &mut Closures, &mut Shoring)>,
    (networks, bays): (Networks, Query<&Bays>),
) {
    let (workings, mut closures, mut shoring) = claims.get_mut(id);
    let network = networks.of(workings);
    for passage in std::iter::successors(Some(network.passage(passage)), |it| Some(network.passage(it.off?.passage))) {
        if set_closed(&mut closures, passage.id, Closure::WalledOff, false) {
            shoring.reopen(passage, bays.get(workings.passage(passage.id)).expect(LISTED));
            context.tell(id, News::Work, format!("The wall across {} is taken down.", passage.name));
        }
    }
}

/// A passage that has been dug from or into, at this junction, is a dead end no longer.
pub fn reopen_those_at(
    In((id, junction)): In<(ClaimId, JunctionId)>,
    mut commands: Commands,
    claims: Claims<(&Workings, &Closures)>,
    networks: Networks,
) {
    let (workings, closures) = claims.get(id);
    let network = networks.of(workings);
    for &(passage, _) in closures.0.iter().filter(|(_, why)| *why == Closure::WalledOff) {
        if network.passage(passage).stops_reached().iter().any(|stop| stop.junction == junction && stop.at > Feet::ZERO)
        {
            run_later(&mut commands, reopen, (id, passage));
        }
    }
}
