//! Shoring, the chance of a cave-in, and how far a fall reaches.

use super::Rules;
use super::dice::{D100, Dice, Formula};
use super::people::Strength;
use super::rolls::Roller;
use super::table::marked;
use super::units::Feet;
use crate::people::Race;
use crate::rolls::RollName;
use serde::{Deserialize, Serialize};

/// A bay is this long, and at most this wide.
pub const LENGTH_FT: i64 = 10;

marked!(Shoring { bracing_ft: u32, man_hours: u32, strength_alone: Strength });
marked!(CaveIn { shored_percent: u32, bare_percent: u32, fall_ft: u32 });
marked!(Strain { quake: Formula, rain: Formula, per_hit_die: u32 });
marked!(Chain { percent: u32, rubble_cu_ft_per_ft: u32 });
marked!(Injury { damage: Formula, save_on: u32, dead_below_zero: u32, healed_per_day: u32 });
marked!(Rescue { cu_ft_per_day: u32, buried_days: u32, all_hands: bool });

/// A stretch of one passage, measured from its start.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub from: Feet,
    pub to: Feet,
}

impl Span {
    pub fn length(self) -> Feet {
        self.to - self.from
    }

    pub fn covers(self, place: Feet) -> bool {
        self.from <= place && place <= self.to
    }

    /// The rows of bays that it overlaps. Meeting one end to end is no overlap.
    pub fn rows(self) -> std::ops::Range<usize> {
        let lengths = |feet: Feet| feet.get() / LENGTH_FT as f64;
        lengths(self.from).floor() as usize..lengths(self.to).ceil() as usize
    }
}

pub fn shores_alone(rules: &Rules, race: Race, strength: Strength) -> bool {
    race.is_huge() || strength >= rules.shoring.strength_alone
}

/// The weekly chance from the shoring alone, halves rounded up. None before the first full length.
pub fn cave_in_percent(rules: &Rules, bare: usize, lengths: usize) -> Option<u32> {
    let (bare, lengths) = (bare as u64, lengths as u64);
    let points =
        u64::from(rules.cave_in.shored_percent) * (lengths - bare) + u64::from(rules.cave_in.bare_percent) * bare;
    (2 * points + lengths).checked_div(2 * lengths).map(|percent| percent as u32)
}

/// The roof that comes down for a fall at `place` in a passage of this length, with its chain falls.
pub fn roll_fall(place: Feet, passage: Feet, can_spread: bool, rules: &Rules, dice: &mut impl Roller) -> Span {
    let fall = Feet::whole(rules.cave_in.fall_ft.into());
    let from = (place - fall.times(0.5)).min(passage - fall).max(Feet::ZERO);
    let to = (from + fall).min(passage);
    let mut spread = |room: Feet, side: &str| {
        let mut reach = Feet::ZERO;
        let mut chance = if can_spread { rules.chain.percent } else { 0 };
        while reach < room && chance > 0 {
            let stake = || format!("On {chance} or less the fall spreads {side}.");
            let spreads = dice.throw(RollName::Chain, D100, &stake) <= chance;
            dice.note(format!("{} {side} ({chance}%)", if spreads { "spreads" } else { "stops" }));
            if !spreads {
                break;
            }
            reach = (reach + fall).min(room);
            chance /= 2;
        }
        reach
    };
    let outward = spread(from, "toward the mouth");
    let inward = spread(passage - to, "toward the face");
    Span { from: from - outward, to: to + inward }
}

/// The damage that someone under a fall takes, after his save.
pub fn roll_falling_rock(who: &str, rules: &Rules, dice: &mut impl Roller) -> u32 {
    let injury = &rules.injury;
    let damage =
        injury.damage.of(dice.throw(RollName::CaveInDamage, injury.damage.dice, &|| format!("The damage to {who}.")));
    dice.note(format!("{damage} damage to {who}"));
    let stake = || format!("On {} or more {who} takes half.", injury.save_on);
    let saved = dice.throw(RollName::CaveInSave, Dice::one(20), &stake) >= injury.save_on;
    dice.note(format!("{who} takes {}", if saved { "half" } else { "it all" }));
    if saved { damage / 2 } else { damage }
}
