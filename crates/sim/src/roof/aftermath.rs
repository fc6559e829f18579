//! What a cave-in does to the log, the timber, the rock and the people. Each system reads the same messages.

use crate::claim::index::Claims;
use crate::common::context::ShiftContext;
use crate::common::journal::News;
use crate::people::departures::Kill;
use crate::people::injury::{Wound, is_fatal};
use crate::people::location::those_below;
use crate::people::rescue::air_in_words;
use crate::people::worker::{Caught, Crews, Location};
use crate::roof::cave_in::CaveIn;
use crate::workings::network::{LISTED, Network, Networks};
use crate::workings::obstacles::Rubble;
use crate::workings::passages::Workings;
use crate::workings::routes::Access;
use crate::workings::sets::{Bays, Material, Shoring};
use bevy_ecs::prelude::*;
use shiftboss_rules::calendar::SHIFTS_PER_DAY;
use shiftboss_rules::campaign::Trait;
use shiftboss_rules::named::Named;
use shiftboss_rules::shoring::roll_falling_rock;
use shiftboss_rules::units::Shifts;
use shiftboss_rules::words::{agree, count, listed};
use std::collections::BTreeMap;

pub fn record_falls(mut context: ShiftContext, mut falls: MessageReader<CaveIn>) {
    for CaveIn(fall) in falls.read() {
        context.journal.falls.push(*fall);
        let crushed = (fall.sets_crushed > 0).then(|| format!(", and crushes {}", count(fall.sets_crushed, "set")));
        let (length, crushed) = (fall.heap.span.length(), crushed.unwrap_or_default());
        context.tell(fall.claim, News::CaveIn, format!("Cave-in! {length} of roof comes down {}{crushed}.", fall.spot));
    }
}

pub fn crush_sets(
    mut commands: Commands,
    mut falls: MessageReader<CaveIn>,
    mut claims: Claims<(&Workings, &mut Shoring)>,
    bays: Query<&Bays>,
) {
    for CaveIn(fall) in falls.read() {
        let (workings, mut shoring) = claims.get_mut(fall.claim);
        let bays = bays.get(workings.passage(fall.heap.passage)).expect(LISTED);
        shoring.break_sets(fall.heap, Material::ALL, bays, &mut commands);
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
        // Survivors are grouped by the heap that holds them, and by whether they are under it.
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (member, spot) in those_below(fall.claim, &crews, &locations) {
            if let Some(heap) = access.first_heap_from(spot) {
                groups.entry((heap, access.rubble.covers(spot))).or_default().push((member, spot));
            }
        }
        for ((_, buried), group) in groups {
            let days = if buried {
                rule.buried_days.into()
            } else {
                let pocket = access.open_length_around(group[0].1, |passage| networks.of(workings).dug(passage));
                pocket.cubic_feet() / f64::from(rule.cu_ft_per_day) / group.len() as f64
            };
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
