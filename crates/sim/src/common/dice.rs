//! The one way to roll. A value from the table comes before the seed, and every die goes into the log.

use crate::common::context::Clock;
use crate::common::ids::ClaimId;
use crate::common::order::{OrderResult, refuse};
use crate::common::roll_log::{Roll, RollId, RollLog};
use crate::common::seeded::BatchCache;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::Rules;
use shiftboss_rules::by_name::ByName;
use shiftboss_rules::calendar::{SHIFTS_PER_WEEK, ShiftNumber};
use shiftboss_rules::dice::{D100, Dice};
use shiftboss_rules::named::Named;
use shiftboss_rules::roll_note::RollNote;
use shiftboss_rules::rolls::{RollName, Roller};
use shiftboss_rules::table::Mark;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// What has been decided about one roll. It comes before typed lists and the seed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RollOverride {
    /// The table was asked for this roll, and left it to the program.
    Waived,
    Typed(u32),
    Changed {
        from: u32,
        to: u32,
    },
    /// It would begin a round of a fight, and the defenders are called off before that.
    BrokenOff,
}

/// A die that someone at the table has to roll before play can go on.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub roll: RollId,
    pub dice: Dice,
    pub stake: String,
}

#[derive(Resource, Clone, Debug, Default)]
pub struct DiceState {
    pub seed: u64,
    /// How many rolls of each name each claim has made.
    pub made: BTreeMap<ClaimId, ByName<RollName, u64>>,
    /// Totals rolled at the table, to be used in order.
    pub typed: BTreeMap<RollName, VecDeque<u32>>,
    /// The rolls that are asked for instead of made.
    pub by_hand: BTreeSet<RollName>,
    pub overrides: Vec<(RollId, RollOverride)>,
    /// The first die of this shift that should have been asked for. The game then takes the shift back.
    pub question: Option<Question>,
    pub cache: BatchCache,
}

impl DiceState {
    pub fn new(seed: u64, typed: BTreeMap<RollName, VecDeque<u32>>) -> Self {
        Self { seed, typed, ..Self::default() }
    }
}

/// The dice, as one claim rolls them in one shift.
pub struct ClaimDice<'a> {
    pub state: &'a mut DiceState,
    pub log: &'a mut RollLog,
    pub rules: &'a Rules,
    pub claim: ClaimId,
    pub shift: ShiftNumber,
}

/// Calls `roll` with temporary dice that match a game of this seed. The game's dice and log are untouched.
pub fn with_spare_dice<T>(seed: u64, claim: ClaimId, rules: &Rules, roll: impl FnOnce(&mut ClaimDice) -> T) -> T {
    let (state, log) = (&mut DiceState::new(seed, BTreeMap::new()), &mut RollLog::default());
    roll(&mut ClaimDice { state, log, rules, claim, shift: ShiftNumber(0) })
}

impl<'a> ClaimDice<'a> {
    /// One hazard's weekly check. The die is keyed by hazard and week, so adding a hazard changes no other roll.
    pub fn hazard_check(&mut self, hazard: &'static str, per_mille: u32) -> bool {
        let stake = || format!("On {per_mille} or less: {hazard}.");
        let week = self.shift.week().into();
        let comes = self.cast(RollName::Hazard, (hazard, week), Dice::one(1000), &stake) <= per_mille;
        self.note(RollNote::Hazard(hazard, per_mille, comes));
        comes
    }

    /// A d100 for a campaign's town, keyed by `matter`, week and `nth`, so the same seed gives the same offers.
    pub fn for_the_town(&mut self, matter: &'static str, nth: u32) -> u32 {
        let place = u64::from(self.shift.0 / SHIFTS_PER_WEEK) << 32 | u64::from(nth);
        let roll = self.cast(RollName::Town, (matter, place), D100, &|| matter.into());
        self.note(matter);
        roll
    }

    /// One of these, by a secret d100.
    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        if choices.len() == 1 {
            return choices[0];
        }
        let nth = (self.roll(RollName::Omen, D100) as usize - 1) * choices.len() / 100;
        self.note(format!("choice {} of {}", nth + 1, choices.len()));
        choices[nth]
    }

    /// Dice keyed by a number for a place in the rock, instead of by how many rolls came before.
    pub fn at_place(&mut self, place: u64) -> impl Roller + use<'_, 'a> {
        AtPlace { dice: self, place }
    }

    /// Whether the fight is to be broken off before its next roll to hit.
    pub fn is_broken_off(&self) -> bool {
        let mut decided = self.state.overrides.iter();
        decided.any(|(id, how)| *how == RollOverride::BrokenOff && *id == self.next_id(RollName::Attack))
    }

    pub fn next_id(&self, name: RollName) -> RollId {
        self.log.id_at(self.log.all.len(), self.shift, self.claim, name)
    }

    /// A change outranks an answer, and a later one an earlier. One that these dice cannot show is ignored.
    fn override_for(&self, name: RollName, dice: Dice) -> Option<RollOverride> {
        let these = self.state.overrides.iter().filter(|(id, _)| id.shift == self.shift && *id == self.next_id(name));
        let possible = these.map(|(_, decided)| *decided).filter(|decided| match decided {
            RollOverride::Waived => true,
            RollOverride::BrokenOff => false,
            RollOverride::Typed(total) | RollOverride::Changed { to: total, .. } => dice.totals().contains(total),
        });
        possible.max_by_key(|decided| matches!(decided, RollOverride::Changed { .. }))
    }

    /// Makes and logs the `nth` roll of a stream of random numbers.
    fn cast(&mut self, name: RollName, (stream, nth): (&str, u64), dice: Dice, stake: &dyn Fn() -> String) -> u32 {
        // House rules laid over a save can leave a waiting value that the new dice cannot show.
        let listed =
            self.state.typed.get_mut(&name).and_then(VecDeque::pop_front).and_then(|total| dice.read(total).ok());
        let decided = if self.state.overrides.is_empty() { None } else { self.override_for(name, dice) };
        let is_by_hand = self.state.by_hand.contains(&name);
        if is_by_hand && listed.is_none() && decided.is_none() && self.state.question.is_none() {
            self.state.question = Some(Question { roll: self.next_id(name), dice, stake: stake() });
        }
        let (given, typed) = match decided {
            Some(RollOverride::Changed { from, to }) => {
                self.log.changed_from.insert(self.log.all.len(), from);
                (Some(to), listed.is_some() || is_by_hand)
            }
            Some(RollOverride::Typed(total)) => (Some(total), true),
            _ => (listed, listed.is_some()),
        };
        let (shift, claim, mark) = (self.shift, self.claim, self.rules.roll(name).1);
        let result = given.unwrap_or_else(|| self.state.cache.total(self.state.seed, claim, (stream, nth), dice));
        self.log.all.push(Roll { shift, claim, name, dice, result, typed, mark, row: "".into() });
        result
    }
}

struct AtPlace<'b, 'a> {
    dice: &'b mut ClaimDice<'a>,
    place: u64,
}

impl Roller for AtPlace<'_, '_> {
    fn throw(&mut self, name: RollName, dice: Dice, stake: &dyn Fn() -> String) -> u32 {
        self.dice.cast(name, (name.name(), self.place), dice, stake)
    }

    fn note(&mut self, row: impl Into<RollNote>) {
        self.dice.note(row);
    }

    fn note_house(&mut self) {
        self.dice.note_house();
    }
}

impl Roller for ClaimDice<'_> {
    fn throw(&mut self, name: RollName, dice: Dice, stake: &dyn Fn() -> String) -> u32 {
        let made = self.state.made.entry(self.claim).or_default().slot(name).get_or_insert(0);
        let nth = std::mem::replace(made, made.wrapping_add(1));
        self.cast(name, (name.name(), nth), dice, stake)
    }

    fn note(&mut self, row: impl Into<RollNote>) {
        if let Some(roll) = self.log.all.last_mut() {
            roll.row = row.into();
        }
    }

    fn note_house(&mut self) {
        if let Some(roll) = self.log.all.last_mut() {
            roll.mark = Mark::House;
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum DiceOrder {
    /// Whether this roll is asked for from now on.
    RollByHand(RollName, bool),
    Override(RollId, RollOverride),
    Reseed(u64),
}

pub fn apply(In(order): In<DiceOrder>, mut dice: ResMut<DiceState>, clock: Res<Clock>) -> OrderResult {
    match order {
        DiceOrder::RollByHand(name, true) => _ = dice.by_hand.insert(name),
        DiceOrder::RollByHand(name, false) => _ = dice.by_hand.remove(&name),
        DiceOrder::Override(roll, _) if roll.shift < clock.0 => return refuse("That roll is past."),
        DiceOrder::Override(roll, decided) => {
            dice.overrides.retain(|(old, _)| old.shift >= clock.0);
            dice.overrides.push((roll, decided));
        }
        DiceOrder::Reseed(seed) => dice.seed = seed,
    }
    Ok(())
}
