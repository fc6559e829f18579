//! The weekly check of the roof. A failed one is a message that timber, rubble, people and the log each read.

use super::claim::{Claim, ClaimId};
use super::dice::ClaimDice;
use super::journal::News;
use super::office::{Clock, Hazard, Office};
use super::rubble::Heap;
use super::shoring::{Material, Timbering};
use super::workings::{Passage, Spot, Workings};
use crate::rules::calendar::{SHIFTS_PER_WEEK, ShiftNumber};
use crate::rules::dice::{D100, Dice};
use crate::rules::named::Named;
use crate::rules::rolls::{RollName, Roller};
use crate::rules::shoring::roll_fall;
use crate::rules::units::Feet;
use crate::rules::words::{count, figure};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roof {
    /// The shift at whose end this week's check falls, until it is made. It is secret.
    pub check_due: Option<ShiftNumber>,
    /// Points added to this week's chance.
    pub strain: u32,
    /// Points that came after this week's check, and so count toward the next.
    #[serde(default)]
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

    pub fn chance(self, from_shoring: u32) -> u32 {
        from_shoring.saturating_add(self.strain).min(100)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fall {
    pub shift: ShiftNumber,
    pub claim: ClaimId,
    /// The place rolled, with the passages laid end to end.
    pub from_mouth: Feet,
    pub spot: Spot,
    /// All that came down, chain falls included.
    pub heap: Heap,
    pub sets_crushed: usize,
}

#[derive(Message)]
pub struct CaveIn {
    pub claim: Entity,
    pub fall: Fall,
}

pub fn draw_the_checks_shift(mut office: Office, mut claims: Query<(&Claim, &mut Roof)>) {
    claims.iter_mut().for_each(|(_, mut roof)| roof.strain = std::mem::take(&mut roof.later_strain));
    if !office.rulebook.options.hazards.contains(&Hazard::CaveIns) {
        return;
    }
    let first = office.now();
    for (claim, mut roof) in claims.into_iter().filter(|(claim, _)| !claim.site.is_placer()) {
        let (_, mut dice) = office.dice(claim.id);
        let due = ShiftNumber(first.0 + dice.roll(RollName::CaveInShift, Dice::one(SHIFTS_PER_WEEK as u16)) - 1);
        dice.note(format!("day {}, watch {}", due.day(), due.watch()));
        roof.check_due = Some(due);
    }
}

pub fn check_is_due(clock: Res<Clock>, roofs: Query<&Roof>) -> bool {
    roofs.iter().any(|roof| roof.check_due == Some(clock.0))
}

pub fn check_the_roof(
    mut office: Office,
    mut falls: MessageWriter<CaveIn>,
    claims: Query<(Entity, &Claim, &mut Roof, &Workings, &Timbering)>,
) {
    let shift = office.now();
    for (entity, claim, mut roof, workings, timbering) in
        claims.into_iter().filter(|(_, _, roof, ..)| roof.check_due == Some(shift))
    {
        roof.check_due = None;
        let (rules, mut dice) = office.dice(claim.id);
        let Some(from_shoring) = rules.cave_in_percent(timbering.bare_count(), timbering.length_count()) else {
            continue;
        };
        let chance = roof.chance(from_shoring);
        let gives_way =
            dice.throw(RollName::CaveIn, D100, &|| format!("On {chance} or less the roof falls.")) <= chance;
        dice.note(format!("the roof {} ({chance}%)", if gives_way { "falls" } else { "holds" }));
        if !gives_way {
            continue;
        }
        let percent = dice.throw(RollName::CaveInPlace, D100, &|| "How far in, from the mouth to the end.".into());
        let from_mouth = workings.length().times(f64::from(percent) / 100.0);
        let spot = workings.spot_at(from_mouth);
        dice.note(match spot.passage {
            Passage::Shaft => spot.to_string(),
            _ => format!("{} ft of the whole {}, which is {spot}", figure(from_mouth.get(), 0), workings.length()),
        });
        falls.write(CaveIn { claim: entity, fall: Fall::at(spot, workings, timbering, &mut dice) });
    }
}

impl Fall {
    /// Rolls how far it spreads.
    pub fn at(spot: Spot, workings: &Workings, timbering: &Timbering, dice: &mut ClaimDice) -> Self {
        let can_spread = timbering.material_at(spot) != Some(Material::Stone);
        let span = roll_fall(spot.at, workings.dug(spot.passage), can_spread, dice.rules, dice);
        let heap = Heap { passage: spot.passage, span };
        let before = Passage::ALL[..spot.passage as usize].iter().map(|&passage| workings.dug(passage));
        let (from_mouth, sets_crushed) = (before.sum::<Feet>() + spot.at, timbering.sets_under(heap).count());
        Self { shift: dice.shift, claim: dice.claim, from_mouth, spot, heap, sets_crushed }
    }
}

pub fn record_falls(mut office: Office, mut falls: MessageReader<CaveIn>) {
    for CaveIn { fall, .. } in falls.read() {
        office.journal.falls.push(*fall);
        let timber = if fall.sets_crushed > 0 {
            format!(", and crushes {}", count(fall.sets_crushed, "set"))
        } else {
            String::new()
        };
        office.tell(
            fall.claim,
            News::CaveIn,
            format!("Cave-in! {} of roof comes down {}{timber}.", fall.heap.span.length(), fall.spot),
        );
    }
}
