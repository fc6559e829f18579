//! Public randomness for names, scenery and maps. It never uses the secret seed.

use super::dice::Dice;
use super::rolls::Roller;
use crate::roll_note::RollNote;
use crate::rolls::RollName;

/// SplitMix64's finaliser: neighbouring inputs give unrelated outputs.
pub fn scramble(seed: u64) -> u64 {
    let mixed = (seed ^ (seed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}

/// Dice that decide nothing in play and are not logged.
pub struct UnloggedRng(u64);

impl UnloggedRng {
    pub fn of<const N: usize>(keys: [u64; N]) -> Self {
        Self(keys.iter().fold(1, |mixed, key| scramble(mixed ^ key).wrapping_add(1)))
    }

    /// From 0 to one less than `count`.
    pub fn below(&mut self, count: u32) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        (((scramble(self.0) >> 32) * u64::from(count)) >> 32) as u32
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    pub fn total(&mut self, dice: Dice) -> u32 {
        (0..dice.count).map(|_| self.below(dice.sides.into()) + 1).sum()
    }

    pub fn ability_score(&mut self) -> u32 {
        self.total(Dice { count: 3, sides: 6 })
    }
}

impl Roller for UnloggedRng {
    fn throw(&mut self, _: RollName, dice: Dice, _: &dyn Fn() -> String) -> u32 {
        self.total(dice)
    }

    fn note(&mut self, _: impl Into<RollNote>) {}

    fn note_house(&mut self) {}
}
