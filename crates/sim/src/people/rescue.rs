//! Those who are caught below: their air, and the moment that they are reached.

use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::common::context::ShiftContext;
use crate::common::ids::{ClaimId, WorkerId};
use crate::common::journal::News;
use crate::common::places::Spot;
use crate::common::rulebook::Rulebook;
use crate::people::departures::Kill;
use crate::people::worker::{Caught, Crews, MemberItem};
use crate::workings::access::Access;
use crate::workings::obstacles::Rubble;
use bevy_ecs::prelude::*;
use shiftboss_rules::calendar::{HOURS_PER_SHIFT, SHIFTS_PER_DAY};
use shiftboss_rules::units::Shifts;
use shiftboss_rules::words::{agree, count};

/// A worker who was caught below has been brought out.
#[derive(Message)]
pub struct Rescued(pub WorkerId);

/// "20 hours", "3 days".
pub fn air_in_words(air: Shifts) -> String {
    match (air.get() * f64::from(HOURS_PER_SHIFT)).ceil() as i64 {
        hours @ ..48 => count(hours, "hour"),
        hours => count(hours / 24, "day"),
    }
}

/// Those who are caught by rock, and not by a beast.
fn trapped_at<'a, 's>(claim: ClaimId, crews: &'a Crews<'_, 's>) -> impl Iterator<Item = (MemberItem<'a, 's>, Caught)> {
    crews.at(claim).filter_map(|member| Some((member, *member.caught.filter(|caught| !caught.cornered)?)))
}

pub fn free_those_reached(
    mut commands: Commands,
    mut context: ShiftContext,
    claims: Claims<(&Claim, Access)>,
    crews: Crews,
    mut rescued: MessageWriter<Rescued>,
) {
    for (claim, access) in claims.iter() {
        let mut freed = Vec::new();
        for (member, _) in trapped_at(claim.id, &crews).filter(|(_, caught)| !access.is_cut_off(caught.spot)) {
            commands.entity(member.entity).remove::<Caught>();
            rescued.write(Rescued(member.worker.id));
            freed.push(member.entity);
        }
        if !freed.is_empty() {
            let text = format!("{} {} brought out alive.", crews.names_of(&freed), agree(freed.len(), "is", "are"));
            context.tell(claim.id, News::Rescue, text);
        }
    }
}

/// It also notes who has been dug free of the heap that buried him, and is now only behind it.
pub fn use_up_air(mut commands: Commands, claims: Claims<(&Claim, &Rubble)>, crews: Crews) {
    for (claim, rubble) in claims.iter() {
        let mut dead = Vec::new();
        for (member, caught) in trapped_at(claim.id, &crews) {
            let air = caught.air - Shifts::whole(1);
            commands.entity(member.entity).insert(Caught { air, buried: rubble.covers(caught.spot), ..caught });
            dead.extend((air <= Shifts::ZERO).then_some(member.entity));
        }
        if !dead.is_empty() {
            commands.trigger(Kill::by(["dies for want of air", "die for want of air"], claim.id, dead));
        }
    }
}

/// Shuts these workers in at a spot, behind a beast.
pub fn corner(
    In((workers, spot)): In<(Vec<Entity>, Spot)>,
    mut commands: Commands,
    rulebook: Res<Rulebook>,
    crews: Crews,
) {
    let air = Shifts::whole((rulebook.rules.rescue.buried_days * SHIFTS_PER_DAY).into());
    for member in crews.among(&workers) {
        commands.entity(member.entity).insert(Caught { spot, buried: false, air, cornered: true });
    }
}

/// The beast no longer keeps him in. [`free_those_reached`] then frees him, unless rubble has come between meanwhile.
pub fn let_out(member: MemberItem, commands: &mut Commands) {
    if let Some(&caught) = member.caught.filter(|caught| caught.cornered) {
        commands.entity(member.entity).insert(Caught { cornered: false, ..caught });
    }
}
