//! What lies in the rock: its sign shows as a passage comes near, and it strikes when it is dug into.

use crate::claim::Claim;
use crate::claim::index::{Claims, part_of, part_of_mut};
use crate::common::context::Clock;
use crate::common::ids::ClaimId;
use crate::common::places::Spot;
use crate::common::rulebook::Rulebook;
use crate::common::running::run;
use crate::hazard_play::course::begin;
use crate::incidents::hidden::{HiddenHazards, MOST_POCKETS, Pocket, Presets};
use crate::incidents::incident::{Incident, Incidents, Phase};
use crate::workings::anchors::{Anchor, DugThisShift, Position};
use crate::workings::foresight::Foresight;
use crate::workings::landmarks::Landmarks;
use crate::workings::network::{Network, Networks};
use crate::workings::obstacles::Closures;
use crate::workings::passages::Workings;
use crate::workings::solids::Solids;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use std::sync::Arc;

/// Finds where the passages that are being dug come to pockets that do not lie along them.
#[derive(SystemParam)]
pub struct PocketFinder<'w, 's> {
    rulebook: Res<'w, Rulebook>,
    claims: Query<'w, 's, (&'static Claim, &'static Workings, &'static DugThisShift, &'static mut HiddenHazards)>,
    networks: Networks<'w, 's>,
    foresight: Foresight<'w, 's>,
}

impl PocketFinder<'_, '_> {
    /// It looks at the pockets that are `wanted`. `shape` gives the space of one, which is within `reach_ft` of its position.
    pub fn look(
        &mut self,
        wanted: impl Fn(&Pocket) -> bool,
        reach_ft: f64,
        mut shape: impl FnMut(ClaimId, &Pocket, Position) -> Arc<Solids>,
    ) {
        for (claim, workings, dug, mut hidden) in &mut self.claims {
            let others = |pocket: &Pocket| {
                let own = pocket.anchor.along.map(|spot| spot.passage);
                dug.0.iter().filter(move |before| Some(before.passage) != own)
            };
            let is_wanted = |pocket: &Pocket| wanted(pocket) && others(pocket).next().is_some();
            let anchors: Vec<_> =
                hidden.pockets.iter().filter(|pocket| is_wanted(pocket)).map(|pocket| pocket.anchor).collect();
            if anchors.is_empty() {
                continue;
            }
            let (network, positions) =
                (self.networks.of(workings), self.foresight.positions(claim, workings, &anchors));
            for (pocket, position) in hidden.pockets.iter_mut().filter(|pocket| is_wanted(pocket)).zip(positions) {
                let (Some(position), warning) = (position, pocket.warning(&self.rulebook.rules)) else { continue };
                let is_near = |before: &&Spot| {
                    let passage = network.passage(before.passage);
                    let range_ft = passage.range_ft([before.at, passage.dug + warning]) + reach_ft;
                    passage.floor_at(before.at).distance(position.floor.into()) <= range_ft
                };
                let mut near = others(pocket).filter(is_near).peekable();
                let Some(solids) = near.peek().map(|_| shape(claim.id, pocket, position)) else { continue };
                let touches = near.flat_map(|before| {
                    let passage = network.passage(before.passage);
                    let span = [before.at, passage.dug + warning];
                    passage.may_touch(span, &solids).filter_map(move |(_, solid)| passage.first_touch(span, solid))
                });
                if let Some(spot) = touches.min_by_key(|spot| spot.at - network.dug(spot.passage)) {
                    pocket.be_met_at(spot, &network);
                }
            }
        }
    }
}

/// The crate that builds places does the same for those.
pub fn look_for_water_and_gates(mut finder: PocketFinder) {
    let shape = |_, _: &Pocket, position: Position| Arc::new([position.solid(Pocket::SIDE_FT)].into_iter().collect());
    finder.look(|pocket| pocket.kind.opens().is_none(), 2.0 * Pocket::SIDE_FT, shape);
}

/// What lay along a vein has no position of its own, and needs one once another passage has broken into it.
pub(super) fn fix_the_landmarks(
    In(id): In<ClaimId>,
    mut claims: Claims<(&Claim, &Workings, &mut Landmarks)>,
    networks: Networks,
    foresight: Foresight,
) {
    let (claim, workings, mut landmarks) = claims.get_mut(id);
    let is_adrift = |anchor: &Anchor| anchor.position.is_none() && anchor.reached(&networks.of(workings)).is_none();
    let newest = landmarks.bypass_change_detection().0.last_mut().map(|landmark| &mut landmark.anchor);
    if let Some(anchor) = newest.filter(|anchor| is_adrift(anchor)) {
        anchor.position = foresight.positions(claim, workings, &[*anchor])[0];
    }
}

pub fn dig_toward_pockets(world: &mut World, claim: ClaimId) {
    let pockets = &part_of::<HiddenHazards>(world, claim).pockets;
    if pockets.is_empty() {
        return;
    }
    let all_show_signs = pockets.iter().all(|pocket| pocket.incident.is_some());
    for (nth, pocket) in if all_show_signs { Vec::new() } else { run(world, pockets_newly_near, claim) } {
        let passage = pocket.met_at.map(|spot| spot.passage);
        let sign = begin(
            world,
            claim,
            pocket.kind,
            Presets { face: None, passage, anchor: Some(pocket.anchor), ..pocket.presets },
        );
        part_of_mut::<HiddenHazards>(world, claim).pockets[nth].incident = sign;
    }
    run(world, update_pocket_signs, claim);
}

/// The pockets that a passage has just come near, each with its index.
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
            && !pocket.is_out_of_reach(&network, closures)
            && pocket.is_near(&network, &rulebook.rules)
    };
    hidden.pockets.iter().copied().enumerate().filter(is_newly_near).collect()
}

/// Each sign keeps to the end of its passage, and falls due when that reaches its pocket. A pocket is dropped when it is
/// dug into, when its incident has been dealt with, and when the vein that it lay along has run out before it.
/// One that has only been walled up or given a wide berth stays in the rock.
fn update_pocket_signs(
    In(id): In<ClaimId>,
    clock: Res<Clock>,
    mut claims: Claims<(&Workings, &Closures, &Incidents, &mut HiddenHazards)>,
    networks: Networks,
    mut incidents: Query<&mut Incident>,
) {
    let (workings, closures, list, mut hidden) = claims.get_mut(id);
    let (network, has_room) = (networks.of(workings), hidden.pockets.len() < MOST_POCKETS);
    hidden.pockets.retain_mut(|pocket| {
        pocket.met_at = pocket.anchor.reached(&network).or(pocket.met_at);
        let is_its_sign = |it: &Incident| Some(it.id) == pocket.incident && it.phase == Phase::Sign;
        let sign = list.under_way.iter().find(|entity| incidents.get(**entity).is_ok_and(is_its_sign));
        let is_out_of_reach = pocket.is_out_of_reach(&network, closures);
        match sign.and_then(|entity| incidents.get_mut(*entity).ok()).zip(pocket.met_at) {
            Some((mut sign, spot)) => {
                let passage = network.passage(spot.passage);
                sign.move_to(passage, passage.dug);
                if passage.dug >= spot.at {
                    sign.due = Some(clock.0);
                    return false;
                }
                if is_out_of_reach {
                    (sign.phase, sign.due) = (Phase::Past, Some(clock.0));
                }
            }
            None if pocket.incident.is_some() && !is_out_of_reach => return false,
            None => {}
        }
        if is_out_of_reach {
            (pocket.met_at, pocket.incident) = (pocket.anchor.along, None);
        }
        let own_face = pocket
            .anchor
            .along
            .filter(|_| pocket.anchor.position.is_none())
            .and_then(|spot| network.passage(spot.passage).face);
        let is_kept = has_room || pocket.anchor.along.is_none();
        !is_out_of_reach || is_kept && !own_face.is_some_and(|face| network.has_run_out(network.face(face)))
    });
}
