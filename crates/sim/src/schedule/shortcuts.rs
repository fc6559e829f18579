//! Most shifts hold nothing but digging, shoring and bailing. These two conditions find that out in one look each, which is far
//! cheaper than asking every condition in the schedule. Each must hold whenever a system behind it has work,
//! and may hold at other times too.

use crate::claim::Claim;
use crate::claim::land::Land;
use crate::common::context::Clock;
use crate::common::rulebook::Rulebook;
use crate::foreman::staffing::Staffing;

use crate::hazard_play::course::Hazards;
use crate::incidents::incident::Incident;
use crate::ore::finishing;
use crate::people::assignments::Assignments;
use crate::people::management::Management;
use crate::people::worker::Crew;
use crate::roof::cave_in::Roof;

use crate::workings::network::Networks;
use crate::workings::obstacles::{Closures, Rubble};
use crate::workings::passages::Workings;
use crate::workings::plans::Plans;
use bevy_ecs::prelude::*;
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, Watch};

type AssignedFrom =
    (Ref<'static, Crew>, Ref<'static, Plans>, Ref<'static, Workings>, Ref<'static, Rubble>, Ref<'static, Closures>);

pub fn there_is_work_before_digging(
    clock: Res<Clock>,
    rulebook: Res<Rulebook>,
    claims: Query<(Ref<Claim>, Ref<Management>, AssignedFrom, Staffing)>,
) -> bool {
    let a_day_begins = clock.0.watch() == Watch::First;
    clock.0.of_week() == 1
        || rulebook.is_changed()
        || claims.iter().any(|(claim, management, (crew, plans, workings, rubble, closures), staffing)| {
            let layout_has_changed = workings.is_changed() || rubble.is_changed() || closures.is_changed();
            claim.is_changed()
                || management.is_changed()
                || crew.is_changed()
                || plans.is_changed()
                || layout_has_changed
                || claim.lacks_equipment()
                || a_day_begins && staffing.may_have_work(&rulebook.rules)
        })
}

pub fn there_is_work_at_the_shifts_end(
    clock: Res<Clock>,
    (rulebook, land): (Res<Rulebook>, Res<Land>),
    claims: Query<(Hazards, &Assignments, &Roof)>,
    incidents: Query<&Incident>,
    networks: Networks,
) -> bool {
    let now = clock.0;
    let has_work = claims.iter().any(|(hazards, assignments, roof)| {
        let (claim, network) = (hazards.claim, networks.of(hazards.workings));
        assignments.headcount.caught > 0
            || assignments.headcount.hurt > 0 && now.0.is_multiple_of(SHIFTS_PER_DAY)
            || roof.check_due == Some(now)
            || claim.is_winding_up()
            || finishing::can_finish(claim)
            || hazards.something_is_due(now, &incidents, &network, &rulebook.rules)
    });
    has_work || now.ends_week() || land.search_ends().is_some_and(|ends| ends <= now)
}
