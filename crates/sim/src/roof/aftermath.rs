//! What a cave-in does to the log, the timber, the rock and the people. Each system reads the same messages.

use crate::claim::index::Claims;
use crate::common::context::ShiftContext;
use crate::common::journal::News;
use crate::common::places::Spot;
use crate::people::departures::Kill;
use crate::people::injury::{Wound, is_fatal};
use crate::people::location::those_below;
use crate::people::rescue::air_in_words;
use crate::people::worker::{Caught, Crews, Location};
use crate::roof::cave_in::{CaveIn, columns_that_fall};
use crate::workings::access::{Access, Reach};
use crate::workings::network::{LISTED, Network, Networks};
use crate::workings::obstacles::Rubble;
use crate::workings::passages::{Passage, Workings};
use crate::workings::sets::{Bays, Shoring};
use bevy_ecs::prelude::*;
use shiftboss_rules::calendar::SHIFTS_PER_DAY;
use shiftboss_rules::campaign::Trait;

use shiftboss_rules::shoring::roll_falling_rock;
use shiftboss_rules::units::{CubicFeet, Shifts};
use shiftboss_rules::words::{agree, count, listed};
use std::collections::BTreeMap;

pub fn record_falls(
    mut context: ShiftContext,
    mut falls: MessageReader<CaveIn>,
    claims: Claims<&Workings>,
    networks: Networks,
) {
    for CaveIn(fall) in falls.read() {
        context.journal.falls.push(*fall);
        let crushed = (fall.sets_crushed > 0).then(|| format!(", and crushes {}", count(fall.sets_crushed, "set")));
        let (length, crushed) = (fall.heap.span.length(), crushed.unwrap_or_default());
        let place = networks.of(claims.get(fall.claim)).place_in_words(fall.spot);
        context.tell(fall.claim, News::CaveIn, format!("Cave-in! {length} of roof comes down {place}{crushed}."));
    }
}

pub fn crush_sets(
    mut commands: Commands,
    mut falls: MessageReader<CaveIn>,
    mut claims: Claims<(&Workings, &mut Shoring)>,
    passages: Query<(&Passage, &Bays)>,
) {
    for CaveIn(fall) in falls.read() {
        let (workings, mut shoring) = claims.get_mut(fall.claim);
        let (passage, bays) = passages.get(workings.passage(fall.heap.passage)).expect(LISTED);
        let crushed = bays.sets_in(passage, fall.heap.span, columns_that_fall(passage)).map(|(place, _)| place);
        shoring.break_sets((passage, bays), crushed, &mut commands);
    }
}

pub fn heap_rubble(mut falls: MessageReader<CaveIn>, mut claims: Claims<&mut Rubble>) {
    for CaveIn(fall) in falls.read() {
        claims.get_mut(fall.claim).add(fall.heap);
    }
}

pub fn strike_those_under(
    mut commands: Commands,
    mut context: ShiftContext,
    mut falls: MessageReader<CaveIn>,
    crews: Crews,
    locations: Query<&Location>,
) {
    let rules = context.rules();
    for CaveIn(fall) in falls.read() {
        let mut dead = Vec::new();
        for (member, _) in those_below(fall.claim, &crews, &locations).filter(|(_, spot)| fall.heap.covers(*spot)) {
            let worker = member.worker;
            let share = if worker.character == Some(Trait::RoofWise) { rules.traits.roof_wise_percent } else { 100 };
            let damage =
                roll_falling_rock(&worker.name, rules, &mut context.dice(fall.claim)).saturating_mul(share) / 100;
            if is_fatal(damage, member, rules) {
                dead.push(member.entity);
            } else if damage > 0 {
                commands.trigger(Wound { worker: member.entity, damage });
            }
        }
        commands.trigger(Kill::by(["is killed by the fall", "are killed by the fall"], fall.claim, dead));
    }
}

pub fn shut_in_those_behind(
    mut commands: Commands,
    mut context: ShiftContext,
    mut falls: MessageReader<CaveIn>,
    claims: Claims<(&Workings, Access)>,
    networks: Networks,
    crews: Crews,
    locations: Query<&Location>,
) {
    let rule = &context.rules().rescue;
    for CaveIn(fall) in falls.read() {
        let (workings, access) = claims.get(fall.claim);
        // Survivors are grouped by the heap that they are under, or else by all that they can walk to.
        let (mut groups, mut pockets) = (BTreeMap::<_, Vec<_>>::new(), Vec::<(Spot, Vec<Reach>)>::new());
        for (member, spot) in those_below(fall.claim, &crews, &locations) {
            let Some(heap) = access.first_heap_from(spot) else { continue };
            if access.rubble.covers(spot) {
                groups.entry((heap.heap, None)).or_default().push((member, spot));
                continue;
            }
            let known = pockets.iter().position(|(other, _)| *other == spot).unwrap_or_else(|| {
                pockets.push((spot, access.reaches_around(spot)));
                pockets.len() - 1
            });
            groups.entry((usize::MAX, Some(pockets[known].1.clone()))).or_default().push((member, spot));
        }
        // The trapped are told of before the buried.
        let (under, behind): (Vec<_>, Vec<_>) = groups.into_iter().partition(|((_, pocket), _)| pocket.is_none());
        for ((_, pocket), group) in behind.into_iter().chain(under) {
            let volume_of = |reach @ (passage, _): Reach| {
                let (size, dug) = (networks.of(workings).passage(passage).size, networks.of(workings).dug(passage));
                size.volume_of(access.length_of(reach, dug))
            };
            let buried = pocket.is_none();
            let days = pocket.map_or(rule.buried_days.into(), |pocket| {
                pocket.into_iter().map(volume_of).sum::<CubicFeet>().get()
                    / f64::from(rule.cu_ft_per_day)
                    / group.len() as f64
            });
            let (air, mut names) = (Shifts::new(days * f64::from(SHIFTS_PER_DAY)), Vec::new());
            for (member, spot) in group {
                let before = member.caught.filter(|caught| !caught.cornered);
                let air = before.map_or(air, |caught| caught.air.min(air));
                commands.entity(member.entity).insert(Caught { spot, buried, air, cornered: false });
                if before.is_none_or(|caught| caught.buried != buried) {
                    names.push(member.worker.name.clone());
                }
            }
            if !names.is_empty() {
                let plight = if buried { "buried alive" } else { "trapped behind it" };
                let (who, verb) = (listed(&names), agree(names.len(), "is", "are"));
                let text = format!("{who} {verb} {plight}, with air for {}.", air_in_words(air));
                context.tell(fall.claim, News::Peril, text);
            }
        }
    }
}
