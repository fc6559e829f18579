//! Those caught under or behind a fall: their air, and the moment that they are reached.

use super::cave_in::CaveIn;
use super::claim::Claim;
use super::crew::{Post, Worker};
use super::injury::mourn;
use super::journal::News;
use super::management::Management;
use super::muster::{Duty, Ground, Hands, Roster};
use super::office::{Clock, Office, Rulebook};
use super::payroll::Pay;
use super::rubble::Rubble;
use super::shoring::Timbering;
use super::workings::{Spot, Workings};
use crate::rules::calendar::{HOURS_PER_SHIFT, SHIFTS_PER_DAY};
use crate::rules::units::Shifts;
use crate::rules::words::{agree, count, listed};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Caught {
    pub spot: Spot,
    /// Under the rubble, rather than behind it.
    pub buried: bool,
    pub air: Shifts,
    /// Kept from the way out by a beast and not by rock, and so with all the air he needs.
    pub cornered: bool,
}

/// Where everyone underground stood when the roof came down. It means nothing outside that moment.
#[derive(Component, Default)]
pub struct Below(pub Vec<(Entity, Spot)>);

/// "20 hours", "3 days".
pub fn air_in_words(air: Shifts) -> String {
    match (air.get() * f64::from(HOURS_PER_SHIFT)).ceil() as i64 {
        hours @ ..48 => count(hours, "hour"),
        hours => count(hours / 24, "day"),
    }
}

pub fn find_who_was_below(
    clock: Res<Clock>,
    rulebook: Res<Rulebook>,
    mut falls: MessageReader<CaveIn>,
    mut claims: Query<((&Claim, &Workings, &Rubble, &Timbering, &Management), &mut Roster, &mut Below)>,
    hands: Hands,
) {
    for fall in falls.read() {
        let Ok(((claim, workings, rubble, timbering, management), mut roster, mut below)) = claims.get_mut(fall.claim)
        else {
            continue;
        };
        let ground = Ground { claim, workings, rubble, searched: management.searches, rulebook: &rulebook };
        let shorers = timbering.shorers_in(clock.0);
        let whereabouts = |&(entity, duty): &(Entity, Duty)| {
            Some((entity, ground.whereabouts(duty, hands.get(entity).ok()?.caught.copied(), shorers)?))
        };
        below.0 = roster
            .plan(rulebook.options.watch_on(clock.0), ground, &hands)
            .duties
            .iter()
            .filter_map(whereabouts)
            .collect();
    }
}

pub fn shut_in_those_behind(
    mut commands: Commands,
    mut office: Office,
    mut falls: MessageReader<CaveIn>,
    claims: Query<(&Rubble, &Workings, &Below)>,
    hands: Hands,
) {
    for CaveIn { claim, fall } in falls.read() {
        let Ok((rubble, workings, below)) = claims.get(*claim) else { continue };
        // Survivors are grouped by the heap that holds them, and by whether they are under it.
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for &(entity, spot) in &below.0 {
            if let (Ok(hand), Some(heap)) = (hands.get(entity), rubble.last_heap_before(spot)) {
                groups.entry((heap, rubble.covers(spot))).or_default().push((hand, spot));
            }
        }
        for ((heap, buried), group) in groups {
            let rule = &office.rules().rescue;
            let pocket_days =
                rubble.pocket_behind(heap, workings).cubic_feet() / f64::from(rule.cu_ft_per_day) / group.len() as f64;
            let air =
                Shifts::new(if buried { rule.buried_days.into() } else { pocket_days } * f64::from(SHIFTS_PER_DAY));
            let mut names = Vec::new();
            for (hand, spot) in group {
                let before = hand.caught.filter(|caught| !caught.cornered);
                let air = before.map_or(air, |caught| caught.air.min(air));
                commands.entity(hand.entity).insert(Caught { spot, buried, air, cornered: false });
                if before.is_none_or(|caught| caught.buried != buried) {
                    names.push(hand.worker.name.clone());
                }
            }
            if !names.is_empty() {
                let plight = if buried { "buried alive" } else { "trapped behind it" };
                let (who, verb) = (listed(&names), agree(names.len(), "is", "are"));
                office.tell(
                    fall.claim,
                    News::Peril,
                    format!("{who} {verb} {plight}, with air for {}.", air_in_words(air)),
                );
            }
        }
    }
}

pub fn free_those_reached(
    mut commands: Commands,
    mut office: Office,
    claims: Query<(&Claim, &Rubble, &mut Roster)>,
    mut victims: Query<(Entity, &Worker, &mut Caught)>,
) {
    for (claim, rubble, mut roster) in claims {
        let mut freed = Vec::new();
        let victims = victims.iter_mut().sort_by_key::<&Worker, _>(|worker| worker.id);
        for (entity, worker, mut caught) in
            victims.filter(|(_, worker, caught)| worker.claim == claim.id && !caught.cornered)
        {
            if rubble.first_heap_before(caught.spot).is_none() {
                commands.entity(entity).remove::<Caught>();
                freed.push(worker.name.clone());
            }
            caught.buried = rubble.covers(caught.spot);
            // The rescuers' target moves as heaps shrink past people.
            roster.tear_up();
        }
        if !freed.is_empty() {
            office.tell(
                claim.id,
                News::Rescue,
                format!("{} {} brought out alive.", listed(&freed), agree(freed.len(), "is", "are")),
            );
        }
    }
}

pub fn use_up_air(
    mut commands: Commands,
    mut office: Office,
    claims: Query<(&mut Claim, &mut Management)>,
    mut victims: Query<((Entity, &Worker, &Post, &Pay), &mut Caught)>,
) {
    for (mut claim, mut management) in claims {
        let mut dead = Vec::new();
        for (payee, mut caught) in
            victims.iter_mut().filter(|((_, worker, ..), caught)| worker.claim == claim.id && !caught.cornered)
        {
            caught.air -= Shifts::whole(1);
            if caught.air <= Shifts::ZERO {
                dead.push(payee);
            }
        }
        dead.sort_unstable_by_key(|(_, worker, ..)| worker.id);
        mourn(
            &dead,
            ["dies for want of air", "die for want of air"],
            (&mut claim, &mut management),
            &mut commands,
            &mut office,
        );
    }
}
