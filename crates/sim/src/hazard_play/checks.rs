//! At each week's start: what the sheet has scripted, and then a check for each hazard.

use crate::claim::index::{ClaimIndex, Claims, part_of, part_of_mut};
use crate::claim::{Claim, Stage};
use crate::common::context::{Clock, ShiftContext};
use crate::common::ids::ClaimId;
use crate::common::ids::PassageId;
use crate::common::places::Spot;
use crate::common::rulebook::Rulebook;
use crate::common::running::run;
use crate::hazard_play::course::{begin, passages_at_work};
use crate::incidents::facts::FactReader;
use crate::incidents::hidden::MOST_POCKETS;
use crate::incidents::hidden::{HiddenHazards, Pocket, Presets};
use crate::incidents::incident::{IncidentReader, Incidents, Phase};
use crate::incidents::kind::HazardKind;
use crate::ore::output::WeeklyOutput;
use crate::people;
use crate::people::assignments::Assignments;
use crate::workings::anchors::Anchor;
use crate::workings::network::{Network, Networks};
use crate::workings::passages::Workings;
use bevy_ecs::prelude::*;
use shiftboss_rules::named::Named;
use shiftboss_rules::units::Feet;

/// Each hazard that is still to be checked for, with its chance in thousandths. The last is checked next.
type Chances = Vec<(HazardKind, u32)>;

pub fn check_for_hazards(world: &mut World) {
    let week = world.resource::<Clock>().0.week();
    for claim in world.resource::<ClaimIndex>().ids() {
        let script = &mut part_of_mut::<HiddenHazards>(world, claim).into_inner().script;
        for event in script.drain(..script.partition_point(|event| event.week <= week)).collect::<Vec<_>>() {
            begin(world, claim, event.kind, Presets { scripted: true, ..event.presets });
        }
        if part_of::<Claim>(world, claim).stage.is_over() || part_of::<Incidents>(world, claim).deserted {
            continue;
        }
        let mut chances = None;
        while let Some((kind, rest)) = run(world, check_until_one_comes, (claim, chances.take())) {
            if kind.def().upheaval && !world.resource::<Rulebook>().options.solo {
                part_of_mut::<HiddenHazards>(world, claim).proposed.push(kind);
            } else {
                trigger_hazard(world, claim, kind);
            }
            chances = Some(rest);
        }
    }
}

/// Returns the first hazard whose check comes up, and those that are left to check. All the chances are worked out
/// at the first call, so that one hazard's coming does not change the chance of the next.
fn check_until_one_comes(
    In((id, left)): In<(ClaimId, Option<Chances>)>,
    mut commands: Commands,
    mut context: ShiftContext,
    (facts, incidents): (FactReader, IncidentReader),
    claims: Claims<(Entity, &Workings, &HiddenHazards)>,
    networks: Networks,
) -> Option<(HazardKind, Chances)> {
    let ((entity, workings, hidden), facts) = (claims.get(id), facts.of(id));
    if facts.claim.stage == Stage::Sinking && networks.of(workings).length() == Feet::ZERO {
        return None;
    }
    let chance = |&kind: &HazardKind| Some((kind, kind.per_mille(&facts))).filter(|(_, per_mille)| *per_mille > 0);
    let mut left = left.unwrap_or_else(|| HazardKind::ALL.iter().rev().filter_map(chance).collect());
    // A hazard that has struck and holds no passage, such as rain, can recur while it is still under way.
    let is_on_its_way = |kind| {
        incidents.at(id).any(|(_, it)| it.kind == kind && (it.phase == Phase::Sign || it.holds.is_some()))
            || hidden.pockets.iter().any(|pocket| {
                pocket.kind == kind && !pocket.is_out_of_reach(&networks.of(workings), facts.access.closures)
            })
            || hidden.proposed.contains(&kind)
    };
    while let Some((kind, per_mille)) = left.pop() {
        if !is_on_its_way(kind) && context.dice(id).hazard_check(kind.name(), per_mille) {
            return Some((kind, left));
        }
    }
    // What the sales since the last check gave away has now been rolled for.
    let forget = |mut output: Mut<WeeklyOutput>| (output.biggest_lot, output.used_a_finisher) = (0.0, false);
    commands.entity(entity).entry::<WeeklyOutput>().and_modify(forget);
    None
}

/// Starts a hazard whose check has come up, once any approval that it needs has been given.
pub fn trigger_hazard(world: &mut World, claim: ClaimId, kind: HazardKind) {
    if kind.def().in_the_rock {
        people::refresh(world);
        run(world, put_in_the_rock, (claim, kind));
    } else {
        begin(world, claim, kind, Presets::default());
    }
}

/// Places a pocket ahead of a passage that is being dug, too far off for its sign to show yet.
fn put_in_the_rock(
    In((id, kind)): In<(ClaimId, HazardKind)>,
    mut context: ShiftContext,
    mut claims: Claims<(&Workings, &Assignments, &mut HiddenHazards)>,
    networks: Networks,
) {
    let (workings, assignments, mut hidden) = claims.get_mut(id);
    let (network, warning) = (networks.of(workings), kind.row(context.rules()).warning);
    let mut passages = passages_at_work(assignments);
    passages.retain(|passage| !network.is_sinking() || *passage != PassageId::FIRST);
    if passages.is_empty() {
        passages.extend(network.faces().map(|face| face.passage));
    }
    if passages.is_empty() || hidden.pockets.len() >= MOST_POCKETS + HazardKind::ALL.len() {
        return;
    }
    let mut dice = context.dice(id);
    let (passage, further) = (dice.one_of(&passages), dice.one_of(&[5, 15, 25, 35]));
    let spot = Spot { passage, at: network.dug(passage) + Feet::whole(i64::from(warning) + further) };
    hidden.pockets.push(Pocket::new(kind, Anchor::along(spot).fixed(&network)));
}
