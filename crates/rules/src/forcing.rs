//! Forcing and chopping doors, for a party and for what comes up at the mine's own.

use super::Rules;
use super::exploring::D6;
use super::odds::Odds;
use super::people::Strength;
use super::rolls::Roller;
use super::table::marked;
use crate::doors::DoorKind;
use crate::rolls::RollName;
use serde::{Deserialize, Serialize};

marked!(Forcing { ordinary: u32, most: u32, wide_ft: u32, narrow_ft: u32, chop_turns: u32, chop_checks: u32 });
marked!(DoorStrength { weak: Strength, strong: [Strength; 3], reinforced_times: u32, tries: u32 });

/// A door, as whoever pushes at it finds it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Barrier {
    pub kind: DoorKind,
    pub width_ft: u32,
    pub is_heavy: bool,
    /// If it is locked or barred, how many pushers must roll a 1 at once to force it.
    pub lock: Option<u8>,
}

impl Barrier {
    pub const WOODEN: Self = Self { kind: DoorKind::Wooden, width_ft: 8, is_heavy: false, lock: None };

    /// A door bought for a mine: of the usual width, and barred or winched down from the miners' side.
    pub fn bought(kind: DoorKind, rules: &Rules) -> Self {
        let lock = match kind {
            DoorKind::Iron | DoorKind::Portcullis => Some(3),
            DoorKind::Wooden | DoorKind::Reinforced => Some(2),
            DoorKind::Secret | DoorKind::Trap => None,
        };
        Self { kind, width_ft: rules.doors[kind].feet[0], is_heavy: false, lock }
    }

    /// "locked iron door", "very heavy reinforced door".
    pub fn in_words(self) -> String {
        let locked = if self.lock.is_some() { "locked " } else { "" };
        format!("{locked}{}{}", if self.is_heavy { "very heavy " } else { "" }, self.kind.in_full())
    }

    pub fn room_for(self, rules: &Rules) -> usize {
        let rule = &rules.forcing;
        match self.width_ft {
            width if width >= rule.wide_ft => rule.most as usize,
            width if width <= rule.narrow_ft => 1,
            _ => (rule.most as usize).div_ceil(2),
        }
    }

    /// None for stone and metal.
    pub fn turns_to_chop(self, rules: &Rules) -> Option<u32> {
        match self.kind {
            DoorKind::Wooden | DoorKind::Trap => Some(rules.forcing.chop_turns),
            DoorKind::Reinforced => Some(rules.forcing.chop_turns * rules.door_strength.reinforced_times),
            _ => None,
        }
    }

    /// The chance that one shove opens it, by as many of `pushers` as have room.
    pub fn odds(self, pushers: &[Strength], rules: &Rules) -> Odds {
        let pushers = &pushers[..pushers.len().min(self.room_for(rules))];
        let alone = |strength: &Strength| Odds::in_6(forces_on(rules, *strength));
        match self.lock {
            Some(ones) => Odds::of_ones(ones.into(), pushers.len() as u32),
            None if self.is_heavy => Odds::any_of(pushers.iter().map(alone).map(Odds::halved)),
            None => Odds::any_of(pushers.iter().map(alone)),
        }
    }

    /// One shove: a d6 for each who has room. Returns whether it gives.
    pub fn roll(self, pushers: &[Strength], rules: &Rules, dice: &mut impl Roller) -> bool {
        let mut successes = 0;
        for &strength in pushers.iter().take(self.room_for(rules)) {
            let passes = match self.lock {
                Some(ones) => dice.check_worded(
                    RollName::ForceDoor,
                    D6,
                    1,
                    [&format!("one of the {ones} that break the lock"), "it holds"],
                ),
                None => {
                    dice.check(RollName::ForceDoor, D6, forces_on(rules, strength), ["it gives", "it holds"])
                        && (!self.is_heavy || dice.check(RollName::HeavyDoor, D6, 3, ["it moves", "it is too heavy"]))
                }
            };
            successes += u8::from(passes);
        }
        successes >= self.lock.unwrap_or(1)
    }
}

/// The highest d6 on which someone of this Strength opens a stuck door.
pub fn forces_on(rules: &Rules, strength: Strength) -> u32 {
    let rule = &rules.door_strength;
    let more = rule.strong.iter().filter(|least| strength >= **least).count() as u32;
    (rules.forcing.ordinary + more - u32::from(strength <= rule.weak)).max(1)
}
