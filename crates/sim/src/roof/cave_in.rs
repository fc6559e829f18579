//! The weekly check of the roof. A failed one is a [`CaveIn`] message, which the systems of `aftermath` read.

use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::common::context::{Clock, ShiftContext};
use crate::common::dice::ClaimDice;
use crate::common::ids::PassageId;
use crate::common::journal::Fall;
use crate::common::places::{BayId, Heap, Spot};
use crate::common::rulebook::HazardFamily;
use crate::workings::network::{LISTED, Network, Networks};
use crate::workings::passages::{Passage, Workings};
use crate::workings::sets::{Bays, Material, Shoring};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::{SHIFTS_PER_WEEK, ShiftNumber};
use shiftboss_rules::dice::{D100, Dice};
use shiftboss_rules::rolls::{RollName, Roller};
use shiftboss_rules::shoring::roll_fall;
use shiftboss_rules::words::figure;
use std::ops::Range;

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roof {
    /// The shift at whose end this week's check falls, until it is made. It is secret.
    pub check_due: Option<ShiftNumber>,
    /// Points added to this week's chance.
    pub strain: u32,
    /// Points that came after this week's check, and so count toward the next.
    pub later_strain: u32,
}

impl Roof {
    pub fn is_checked(self, now: ShiftNumber) -> bool {
        self.check_due.is_none_or(|due| due < now)
    }

    /// The points that the next check will add, whichever week it falls in.
    pub fn coming_strain(&mut self, now: ShiftNumber) -> &mut u32 {
        if self.is_checked(now) { &mut self.later_strain } else { &mut self.strain }
    }

    /// Adds to the chance of the next check. Returns that in words, if this mine's roof is checked at all.
    pub fn add_strain(&mut self, points: u32, claim: &Claim, context: &ShiftContext) -> Option<String> {
        let week = if self.is_checked(context.now()) { "next" } else { "this" };
        let strain = self.coming_strain(context.now());
        *strain = strain.saturating_add(points);
        let matters = context.options().plays(HazardFamily::CaveIns) && !claim.site.is_placer();
        matters.then(|| format!("+{points} to {week} week's chance of a cave-in"))
    }

    pub fn chance(self, from_shoring: u32) -> u32 {
        from_shoring.saturating_add(self.strain).min(100)
    }
}

#[derive(Message)]
pub struct CaveIn(pub Fall);

pub fn draw_the_shift_of_the_check(mut context: ShiftContext, mut claims: Claims<(&Claim, &mut Roof)>) {
    let first = context.now();
    for (claim, mut roof) in claims.iter_mut() {
        roof.strain = std::mem::take(&mut roof.later_strain);
        if context.options().plays(HazardFamily::CaveIns) && !claim.site.is_placer() {
            let mut dice = context.dice(claim.id);
            let due = ShiftNumber(first.0 + dice.roll(RollName::CaveInShift, Dice::one(SHIFTS_PER_WEEK as u16)) - 1);
            dice.note(format!("day {}, watch {}", due.day(), due.watch()));
            roof.check_due = Some(due);
        }
    }
}

pub fn a_check_is_due(clock: Res<Clock>, roofs: Query<&Roof>) -> bool {
    roofs.iter().any(|roof| roof.check_due == Some(clock.0))
}

pub fn check_the_roof(
    mut context: ShiftContext,
    mut claims: Claims<(&Claim, &mut Roof, &Workings, &Shoring)>,
    networks: Networks,
    bays: Query<&Bays>,
    mut falls: MessageWriter<CaveIn>,
) {
    let now = context.now();
    for (claim, mut roof, workings, shoring) in claims.iter_mut().filter(|(_, roof, ..)| roof.check_due == Some(now)) {
        roof.check_due = None;
        let Some(from_shoring) = shoring.cave_in_percent(context.rules()) else { continue };
        let (chance, mut dice) = (roof.chance(from_shoring), context.dice(claim.id));
        let gives_way =
            dice.throw(RollName::CaveIn, D100, &|| format!("On {chance} or less the roof falls.")) <= chance;
        dice.note(format!("the roof {} ({chance}%)", if gives_way { "falls" } else { "holds" }));
        if !gives_way {
            continue;
        }
        let network = networks.of(workings);
        let percent = dice.throw(RollName::CaveInPlace, D100, &|| "How far in, from the mouth to the end.".into());
        let from_mouth = network.length().times(f64::from(percent) / 100.0);
        let spot = network.spot_at(from_mouth);
        let place = network.place_in_words(spot);
        dice.note(match spot.passage {
            PassageId::FIRST => place,
            _ => format!("{} ft of the whole {}, which is {place}", figure(from_mouth.get(), 0), network.length()),
        });
        let bays = bays.get(workings.passage(spot.passage)).expect(LISTED);
        falls.write(CaveIn(roll_a_fall_at(spot, &network, bays, &mut dice)));
    }
}

/// Rolls how far a fall spreads. `bays` are those of the spot's passage.
pub fn roll_a_fall_at(spot: Spot, network: &impl Network, bays: &Bays, dice: &mut ClaimDice) -> Fall {
    let passage = network.passage(spot.passage);
    let middle_bay = BayId { column: columns_that_fall(passage).start, ..BayId::at(spot) };
    let set = bays.sets().get(passage.place_of(middle_bay)).copied().flatten();
    let can_spread = set.is_none_or(|set| set.material != Material::Stone);
    let span = roll_fall(spot.at, network.dug(spot.passage), can_spread, dice.rules, dice);
    Fall {
        shift: dice.shift,
        claim: dice.claim,
        from_mouth: network.distance_to(spot),
        spot,
        heap: Heap { passage: spot.passage, span },
        sets_crushed: bays.sets_in(passage, span, columns_that_fall(passage)).count(),
    }
}

/// A fall takes at most 20 ft of a passage's width, which is two bays, from its middle.
pub fn columns_that_fall(passage: &Passage) -> Range<usize> {
    let across = passage.size.bays_across();
    across.saturating_sub(2) / 2..(across / 2 + 1).min(across)
}
