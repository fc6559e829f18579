//! The DM's rulings on one worker: a wound, a death, and a fall down the shaft.

use super::Logged;
use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::common::context::ShiftContext;
use crate::common::ids::{ClaimId, PassageId, WorkerId};
use crate::common::journal::News;
use crate::common::order::refuse;
use crate::common::rulebook::Rulebook;
use crate::common::running::run;
use crate::dm::consent;
use crate::people::departures::{Kill, waits_for_the_dm};
use crate::people::injury::{Wound, is_fatal};
use crate::people::worker::{Crews, Hurt};
use crate::water::Water;
use crate::workings::network::{Network, Networks};
use crate::workings::passages::Workings;
use bevy_ecs::prelude::*;
use shiftboss_rules::exploring::{Landing, roll_falling};

pub(super) fn set_damage(
    In((claim, id, damage)): In<(ClaimId, WorkerId, u32)>,
    mut commands: Commands,
    crews: Crews,
) -> Logged {
    let member = crews.find(claim, id)?;
    match damage {
        0 => commands.entity(member.entity).remove::<Hurt>(),
        _ => commands.entity(member.entity).insert(Hurt { damage }),
    };
    let before = member.hurt.map_or(0, |hurt| hurt.damage);
    Ok(format!("{}'s damage: {before} changed to {damage}.", member.worker.name))
}

pub(super) fn strike_dead(
    In((claim, id)): In<(ClaimId, WorkerId)>,
    mut commands: Commands,
    rulebook: Res<Rulebook>,
    crews: Crews,
) -> Logged {
    let member = crews.find(claim, id)?;
    commands.trigger(Kill::by(["is killed", "are killed"], claim, vec![member.entity]));
    // The DM has said so himself, and is not asked again.
    if waits_for_the_dm(member.worker, &rulebook.options) {
        commands.queue(move |world: &mut World| _ = run(world, consent::decide_a_death, (claim, id, true)));
    }
    Ok(format!("Ruled that {} is killed.", member.worker.name))
}

pub(super) fn drop_down_the_shaft(
    In((id, worker)): In<(ClaimId, WorkerId)>,
    mut commands: Commands,
    mut context: ShiftContext,
    claims: Claims<(&Claim, &Workings, &Water)>,
    networks: Networks,
    crews: Crews,
) -> Logged {
    let (claim, workings, water) = claims.get(id);
    claim.must_have_a_tunnel()?;
    if !workings.origin.has_a_shaft {
        return refuse("This mine has no shaft.");
    }
    let (member, floor) = (crews.find(id, worker)?, networks.of(workings).height_of_end(PassageId::FIRST));
    let (height, landing) = match water.level_ft.filter(|level| *level > floor) {
        Some(level) => (level, Landing::Water),
        None => (floor, Landing::Stone),
    };
    let (feet, name, rules) = (-height as u32, &member.worker.name, context.rules());
    let damage = roll_falling(feet, landing, rules, &mut context.dice(id));
    context.tell(id, News::Peril, format!("{name} falls {feet} ft down the shaft, onto {landing}."));
    if is_fatal(damage, member, rules) {
        commands.trigger(Kill::by(["is killed by the fall", "are killed by the fall"], id, vec![member.entity]));
    } else if damage > 0 {
        commands.trigger(Wound { worker: member.entity, damage });
    }
    Ok(format!("Ruled that {name} falls down the shaft, for {damage} damage."))
}
