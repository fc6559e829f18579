//! The one way to roll: typed values first, then the seed, and every die in the log.

use super::claim::ClaimId;
use super::office::Clock;
use super::workings::VeinSegment;
use super::{Verdict, refuse};
use crate::rules::Rules;
use crate::rules::calendar::{SHIFTS_PER_WEEK, ShiftNumber};
use crate::rules::dice::{D100, Dice};
use crate::rules::digging::roll_table_29;
use crate::rules::named::Named;
use crate::rules::rolls::{RollName, Roller};
use crate::rules::table::Mark;
use bevy_ecs::prelude::*;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// One line of the roll log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    pub shift: ShiftNumber,
    pub claim: ClaimId,
    pub name: RollName,
    pub dice: Dice,
    pub result: u32,
    pub typed: bool,
    /// What it showed before the DM changed it. The players never see this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changed_from: Option<u32>,
    pub mark: Mark,
    /// What the result meant.
    pub row: Cow<'static, str>,
}

/// One roll, told apart from all others in a way that survives a replay.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RollId {
    pub shift: ShiftNumber,
    pub claim: ClaimId,
    pub name: RollName,
    /// Among those of that shift, claim and name.
    nth: usize,
}

impl RollId {
    /// Of the roll that comes after these.
    pub fn after(log: &[Roll], shift: ShiftNumber, claim: ClaimId, name: RollName) -> Self {
        let of_this_shift = log.iter().rev().take_while(|roll| roll.shift == shift);
        Self { shift, claim, name, nth: of_this_shift.filter(|roll| (roll.claim, roll.name) == (claim, name)).count() }
    }
}

/// What has been said of one roll, which comes before typed lists and the seed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Settlement {
    /// It was asked for, and left to the program.
    Waived,
    Typed(u32),
    Changed {
        from: u32,
        to: u32,
    },
}

/// A die that someone at the table has to roll before play can go on.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub roll: RollId,
    pub dice: Dice,
    pub stake: String,
}

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct DiceCup {
    pub seed: u64,
    /// How many rolls of each name each claim has made.
    made: BTreeMap<ClaimId, BTreeMap<RollName, u64>>,
    /// Totals rolled at the table, to be used in order.
    pub typed: BTreeMap<RollName, VecDeque<u32>>,
    /// The rolls that are asked for instead of made.
    pub by_hand: BTreeSet<RollName>,
    #[serde(default)]
    pub settled: Vec<(RollId, Settlement)>,
    /// The first die of this shift that should have been asked for. The game then takes the shift back.
    #[serde(skip)]
    pub question: Option<Question>,
    #[serde(skip)]
    batches: Batches,
}

impl DiceCup {
    pub fn new(seed: u64, typed: BTreeMap<RollName, VecDeque<u32>>) -> Self {
        Self { seed, typed, ..Self::default() }
    }
}

/// The generator makes this many words at once, so single dice are cut from one batch in turn.
const BATCH: u64 = 32;

/// The last batch of each claim's each roll, with its seed and number. It only saves work.
#[derive(Clone, Debug, Default)]
struct Batches(BTreeMap<(ClaimId, u64), ([u64; 2], [u64; BATCH as usize])>);

impl Batches {
    /// A function of the seed, the claim, the name and that name's own count,
    /// so that a new rule shifts no other roll and reloading rerolls nothing.
    fn total(&mut self, seed: u64, claim: ClaimId, (name, nth): (&str, u64), dice: Dice) -> u32 {
        let name = stable_hash(name);
        let generator = |count: u64| {
            let words = [seed, u64::from(claim.0) << 1 | u64::from(dice.count > 1), name, count];
            ChaCha8Rng::from_seed(std::array::from_fn(|byte| words[byte / 8].to_le_bytes()[byte % 8]))
        };
        // Scaled here, since `rand` does not promise its ranges from one version to the next.
        let face = |word: u64| ((u128::from(word) * u128::from(dice.sides)) >> 64) as u32 + 1;
        if dice.count > 1 {
            let mut generator = generator(nth);
            return (0..dice.count).map(|_| face(generator.next_u64())).sum();
        }
        let wanted = [seed, nth / BATCH];
        let make = || {
            let mut generator = generator(nth / BATCH);
            (wanted, std::array::from_fn(|_| generator.next_u64()))
        };
        let batch = self.0.entry((claim, name)).or_insert_with(make);
        if batch.0 != wanted {
            *batch = make();
        }
        face(batch.1[(nth % BATCH) as usize])
    }
}

/// FNV-1a. Saved games depend on it, which rules out the standard library's hasher.
pub fn stable_hash(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// The cup, as one claim rolls from it in one shift.
pub struct ClaimDice<'a> {
    pub cup: &'a mut DiceCup,
    pub log: &'a mut Vec<Roll>,
    pub rules: &'a Rules,
    pub claim: ClaimId,
    pub shift: ShiftNumber,
}

impl ClaimDice<'_> {
    /// One hazard's check for this week. Its die goes by the hazard and the week, so a new hazard shifts no other.
    pub fn hazard_check(&mut self, hazard: &'static str, per_mille: u32) -> bool {
        let stake = || format!("On {per_mille} or less: {hazard}.");
        let week = self.shift.week().into();
        let comes = self.cast(RollName::Hazard, (hazard, week), Dice::one(1000), &stake) <= per_mille;
        self.note(if comes {
            format!("{hazard}: it comes (at or under {per_mille})")
        } else {
            format!("no {hazard} (over {per_mille})")
        });
        comes
    }

    /// A d100 for a campaign's town. It goes by the matter and the week, so a shared seed brings the same offers.
    pub fn for_the_town(&mut self, matter: &'static str, nth: u32) -> u32 {
        let place = u64::from(self.shift.0 / SHIFTS_PER_WEEK) << 32 | u64::from(nth);
        let roll = self.cast(RollName::Town, (matter, place), D100, &|| matter.into());
        self.note(matter);
        roll
    }

    /// The section after this one. Its dice go by its place, so the vein lies where it does whoever digs first.
    pub fn section_after(self, lead: &VeinSegment) -> VeinSegment {
        let (rules, place) = (self.rules, (16.0 * lead.end().get()) as u64 * 2 + lead.face as u64);
        lead.followed_by(roll_table_29(lead.course.heading_deg, rules, &mut AtPlace(self, place)))
    }

    fn next_id(&self, name: RollName) -> RollId {
        RollId::after(self.log, self.shift, self.claim, name)
    }

    /// A change outranks an answer, and a later one an earlier. What these dice cannot show is passed over.
    fn settlement(&self, name: RollName, dice: Dice) -> Option<Settlement> {
        let this = self.cup.settled.iter().filter(|(id, _)| id.shift == self.shift && *id == self.next_id(name));
        let possible = this.map(|(_, said)| *said).filter(|said| match said {
            Settlement::Waived => true,
            Settlement::Typed(total) | Settlement::Changed { to: total, .. } => dice.totals().contains(total),
        });
        possible.max_by_key(|said| matches!(said, Settlement::Changed { .. }))
    }

    fn cast(&mut self, name: RollName, (stream, nth): (&str, u64), dice: Dice, stake: &dyn Fn() -> String) -> u32 {
        // House rules laid over a save can leave a waiting value that the new dice cannot show.
        let listed =
            self.cup.typed.get_mut(&name).and_then(VecDeque::pop_front).and_then(|total| dice.read(total).ok());
        let settlement = self.settlement(name, dice);
        if listed.is_none() && settlement.is_none() && self.cup.question.is_none() && self.cup.by_hand.contains(&name) {
            self.cup.question = Some(Question { roll: self.next_id(name), dice, stake: stake() });
        }
        let (given, typed, changed_from) = match settlement {
            Some(Settlement::Changed { from, to }) => {
                (Some(to), listed.is_some() || self.cup.by_hand.contains(&name), Some(from))
            }
            Some(Settlement::Typed(total)) => (Some(total), true, None),
            _ => (listed, listed.is_some(), None),
        };
        let result = given.unwrap_or_else(|| self.cup.batches.total(self.cup.seed, self.claim, (stream, nth), dice));
        let (shift, claim, mark) = (self.shift, self.claim, self.rules.roll(name).1);
        self.log.push(Roll { shift, claim, name, dice, result, typed, changed_from, mark, row: "".into() });
        result
    }
}

struct AtPlace<'a>(ClaimDice<'a>, u64);

impl Roller for AtPlace<'_> {
    fn throw(&mut self, name: RollName, dice: Dice, stake: &dyn Fn() -> String) -> u32 {
        self.0.cast(name, (name.name(), self.1), dice, stake)
    }

    fn note(&mut self, row: impl Into<Cow<'static, str>>) {
        self.0.note(row);
    }

    fn note_house(&mut self) {
        self.0.note_house();
    }
}

impl Roller for ClaimDice<'_> {
    fn throw(&mut self, name: RollName, dice: Dice, stake: &dyn Fn() -> String) -> u32 {
        let made = self.cup.made.entry(self.claim).or_default().entry(name).or_default();
        let nth = std::mem::replace(made, made.wrapping_add(1));
        self.cast(name, (name.name(), nth), dice, stake)
    }

    fn note(&mut self, row: impl Into<Cow<'static, str>>) {
        if let Some(roll) = self.log.last_mut() {
            roll.row = row.into();
        }
    }

    fn note_house(&mut self) {
        if let Some(roll) = self.log.last_mut() {
            roll.mark = Mark::House;
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum DiceOrder {
    /// Whether this roll is asked for from now on.
    RollByHand(RollName, bool),
    Settle(RollId, Settlement),
    Reseed(u64),
}

pub fn obey(In(order): In<DiceOrder>, mut cup: ResMut<DiceCup>, clock: Res<Clock>) -> Verdict {
    match order {
        DiceOrder::RollByHand(name, true) => drop(cup.by_hand.insert(name)),
        DiceOrder::RollByHand(name, false) => drop(cup.by_hand.remove(&name)),
        DiceOrder::Settle(roll, _) if roll.shift < clock.0 => return refuse("That roll is past."),
        DiceOrder::Settle(roll, settlement) => {
            cup.settled.retain(|(old, _)| old.shift >= clock.0);
            cup.settled.push((roll, settlement));
        }
        DiceOrder::Reseed(seed) => cup.seed = seed,
    }
    Ok(())
}
