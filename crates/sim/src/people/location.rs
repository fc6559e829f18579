//! Puts each worker where his duty in this shift takes him.

use crate::common::context::Clock;
use crate::common::ids::ClaimId;
use crate::common::places::Spot;
use crate::common::rulebook::Rulebook;
use crate::people::assignments::{Assignments, Duty, Worksite};
use crate::people::worker::{Caught, Crews, Location, MemberItem};
use crate::workings::access::{Access, AccessItem};
use crate::workings::network::{Network, Networks};
use crate::workings::passages::Workings;
use crate::workings::sets::Shoring;
use bevy_ecs::prelude::*;
use shiftboss_rules::units::Feet;

/// A party stands this far back from the rock.
const PACE: Feet = Feet::whole(5);

/// The crews must have been assigned. It is run before anything reads a [`Location`], and not in every shift.
pub fn update(
    clock: Res<Clock>,
    rulebook: Res<Rulebook>,
    claims: Query<(&Assignments, &Workings, &Shoring, Access)>,
    networks: Networks,
    mut workers: Query<(&mut Location, Option<&Caught>)>,
) {
    for (assignments, workings, shoring, access) in claims {
        let rota = assignments.in_shift(clock.0, &rulebook.options);
        let parties: Vec<_> = rota
            .parties
            .iter()
            .map(|party| (party.site, spot_of(party.site, &networks.of(workings), access)))
            .collect();
        for &(entity, duty) in &rota.duties {
            let Ok((mut location, caught)) = workers.get_mut(entity) else { continue };
            let spot = match (caught, duty) {
                (Some(caught), _) => Some(caught.spot),
                (None, Duty::Work(site)) => {
                    parties.iter().find(|(other, _)| *other == site).and_then(|(_, spot)| *spot)
                }
                (None, Duty::Shore | Duty::Help) => shoring.shorers_in(clock.0),
                (None, _) => None,
            };
            let elsewhere = match duty {
                Duty::Delving => Location::Exploring,
                Duty::Absent => Location::Away,
                _ => Location::Camp,
            };
            *location = spot.map_or(elsewhere, Location::Below);
        }
    }
}

/// Where those at a worksite stand. None is out of doors.
fn spot_of(site: Worksite, network: &impl Network, access: AccessItem) -> Option<Spot> {
    let (passage, at) = match site {
        Worksite::Stream => return None,
        Worksite::End(passage) => (passage, network.dug(passage) - PACE),
        Worksite::Heap(end) => {
            let heap = access.rubble.heaps.get(end.heap)?;
            (heap.passage, if end.is_far_end { heap.span.to + PACE } else { heap.span.from - PACE })
        }
    };
    match at.min(network.dug(passage)) {
        at if at > Feet::ZERO => Some(Spot { passage, at }),
        // There is no room for them in the passage yet, so they stand in the one before it.
        _ => network.passage(passage).off,
    }
}

/// The workers of a mine who are underground, each with his spot, in the order that they were hired.
pub fn those_below<'a, 's>(
    claim: ClaimId,
    crews: &'a Crews<'_, 's>,
    locations: &Query<&Location>,
) -> impl Iterator<Item = (MemberItem<'a, 's>, Spot)> {
    crews.at(claim).filter_map(|member| match locations.get(member.entity) {
        Ok(Location::Below(spot)) => Some((member, *spot)),
        _ => None,
    })
}
