//! The shorers' work, and the orders that direct it.

use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::common::books::Account;
use crate::common::context::ShiftContext;
use crate::common::ids::ClaimId;
use crate::common::order::{OrderResult, refuse};
use crate::common::places::BayId;
use crate::people::assignments::Assignments;
use crate::workings::access::{Access, AccessItem};
use crate::workings::network::LISTED;
use crate::workings::obstacles::{Closures, Rubble};
use crate::workings::passages::{Passage, Workings};
use crate::workings::routes::Routes;
use crate::workings::sets::{Material, Shoring, ShoringPriority, ShoringSet};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::HOURS_PER_SHIFT;

/// What decides which bays can be reached.
type WaysIn = (Ref<'static, Routes>, Ref<'static, Rubble>, Ref<'static, Closures>);

/// `out_of_work` is the mines whose bare bays were all out of reach at the last look, as some stay for years.
pub fn stand_sets(
    mut commands: Commands,
    mut context: ShiftContext,
    mut claims: Claims<(&Claim, &Workings, WaysIn, &Assignments, &mut Shoring)>,
    passages: Query<&Passage>,
    mut out_of_work: Local<Vec<ClaimId>>,
) {
    let (now, rules) = (context.now(), context.rules());
    for (claim, workings, (routes, rubble, closures), assignments, mut shoring) in claims.iter_mut() {
        if shoring.is_changed() || routes.is_changed() || rubble.is_changed() || closures.is_changed() {
            out_of_work.retain(|id| *id != claim.id);
        }
        let shorers = assignments.in_shift(now, context.options()).shorers;
        if shorers == 0 || out_of_work.contains(&claim.id) {
            continue;
        }
        let access = AccessItem { routes: &routes, rubble: &rubble, closures: &closures };
        let (man_hours, material) = (rules.shoring.man_hours, shoring.plan.material);
        let item = if material == Material::Stone { "Dressed stone" } else { "Timber" };
        let mut hours = std::mem::take(&mut shoring.plan.hours).saturating_add(shorers * HOURS_PER_SHIFT);
        loop {
            let Some(bay) = shoring.next_to_shore(access) else { break out_of_work.push(claim.id) };
            if hours < man_hours {
                shoring.plan.hours = hours;
                break;
            }
            let passage = passages.get(workings.passage(bay.passage)).expect(LISTED);
            if !context.spend(claim.id, Account::Other, item, material.price(passage.size, rules)) {
                break;
            }
            hours -= man_hours;
            shoring.stand((passage, bay), ShoringSet { stood: now, material }, workings, rules, &mut commands);
            shoring.plan.last_stood = Some((now, bay));
        }
    }
}

pub fn a_mine_has_bare_bays(claims: Query<(&Claim, &Shoring)>) -> bool {
    claims.iter().any(|(claim, shoring)| !claim.crew_paid_off && shoring.bare_count() > 0)
}

/// Timbers every bare bay that can be reached, at once. The work is paid for by whoever calls this.
pub fn shore_everything(
    In(id): In<ClaimId>,
    mut commands: Commands,
    context: ShiftContext,
    mut claims: Claims<(&Workings, Access, &mut Shoring)>,
    passages: Query<&Passage>,
) {
    let (workings, access, mut shoring) = claims.get_mut(id);
    let set = ShoringSet { stood: context.now(), material: Material::Timber };
    for bay in shoring.bare_bays().filter(|bay| access.can_reach(*bay)).collect::<Vec<_>>() {
        let passage = passages.get(workings.passage(bay.passage)).expect(LISTED);
        shoring.stand((passage, bay), set, workings, context.rules(), &mut commands);
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ShoringOrder {
    Prefer(ShoringPriority),
    BuildIn(Material),
    ShoreNext(BayId),
}

pub fn apply(In((id, order)): In<(ClaimId, ShoringOrder)>, mut claims: Claims<(&Claim, &mut Shoring)>) -> OrderResult {
    let (claim, mut shoring) = claims.get_mut(id);
    claim.must_be_open()?;
    match order {
        ShoringOrder::Prefer(priority) => shoring.plan.priority = priority,
        ShoringOrder::BuildIn(material) => shoring.plan.material = material,
        ShoringOrder::ShoreNext(bay) if shoring.is_bare(bay) => {
            shoring.plan.urgent.retain(|urgent| *urgent != bay);
            shoring.plan.urgent.insert(0, bay);
        }
        ShoringOrder::ShoreNext(_) => return refuse("That length is not bare, or is not fully dug."),
    }
    Ok(())
}
