//! What waits for the DM's yes: an upheaval, and the death of someone whom he named.

use super::Logged;
use crate::claim::Claim;
use crate::claim::index::{part_of, part_of_mut};
use crate::common::context::ShiftContext;
use crate::common::ids::{ClaimId, WorkerId};
use crate::common::journal::News;
use crate::common::order::refuse;
use crate::hazard_play::checks::trigger_hazard;
use crate::incidents::hidden::HiddenHazards;
use crate::incidents::kind::HazardKind;
use crate::people::departures::Graves;
use crate::people::hiring::{job_at, must_have_room_for};
use crate::people::worker::{Crews, Hurt, Pay, Post, Worker, WorksAt};
use bevy_ecs::prelude::*;
use shiftboss_rules::people::Job;

const NOT_WAITING: &str = "That is not waiting for a decision.";

pub(super) fn decide_an_upheaval(world: &mut World, claim: ClaimId, kind: HazardKind, yes: bool) -> Logged {
    let Some(nth) = part_of::<HiddenHazards>(world, claim).proposed.iter().position(|proposed| *proposed == kind)
    else {
        return refuse(NOT_WAITING);
    };
    if yes {
        part_of::<Claim>(world, claim).must_be_open()?;
        trigger_hazard(world, claim, kind);
    }
    part_of_mut::<HiddenHazards>(world, claim).proposed.remove(nth);
    Ok(format!("{}: said {}.", kind.def().title, if yes { "yes" } else { "no" }))
}

/// One who is spared goes back to his post, badly hurt, if there is still a crew to go back to.
pub(super) fn decide_a_death(
    In((claim, id, dies)): In<(ClaimId, WorkerId, bool)>,
    mut commands: Commands,
    mut context: ShiftContext,
    mut graves: Graves,
    jobless: Query<(Entity, &Worker), Without<WorksAt>>,
    crews: Crews,
) -> Logged {
    let found = jobless.iter().find(|(_, worker)| worker.id == id);
    let Some(((entity, worker), death)) = found.and_then(|found| Some((found, graves.take_pending_death(claim, id)?)))
    else {
        return refuse(NOT_WAITING);
    };
    if dies {
        graves.bury(claim, &[(worker, death.post)], &death.how, &mut context);
        commands.entity(entity).despawn();
        return Ok(format!("Let {} die.", worker.name));
    }
    context.tell(claim, News::Rescue, format!("{} is barely alive, and will recover.", worker.name));
    let has_no_place = graves.claim(claim).crew_paid_off || must_have_room_for(1, &crews).is_err();
    if has_no_place && worker.player.is_none() {
        commands.entity(entity).despawn();
    } else {
        let hurt = Hurt { damage: worker.hit_points(context.rules()) };
        let post = if has_no_place { Post::of(Job::AtLeisure) } else { death.post };
        commands.entity(entity).insert((job_at(claim, post, Pay { since: context.now(), ..death.pay }), hurt));
    }
    Ok(format!("Spared {}.", worker.name))
}
