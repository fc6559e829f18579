//! The chance of winning a fight.

use crate::rules::Rules;
use crate::rules::fight::{Fighter, roll_fight};
use crate::rules::scramble::Scratch;

/// Trial fights are fought this many at a time, until the chance is known well enough.
const TRIALS_IN_A_BATCH: u32 = 25;
/// Of a chance that is quoted, in points. Even odds take 625 trials, and a sure thing 50.
const STANDARD_ERROR: f64 = 2.0;

/// A fight that is tried out many times, with dice that are not the game's.
pub struct Trial<'a> {
    pub(super) ours: Vec<Fighter>,
    pub(super) theirs: Vec<Fighter>,
    pub(super) abreast: u32,
    pub(super) rules: &'a Rules,
}

impl Trial<'_> {
    /// Of winning, in percent.
    pub fn chance(&self) -> u32 {
        self.fight_until(|_, _| false)
    }

    /// The same answer as from `chance`, all but always, and with far fewer trials.
    pub fn has_a_chance_of(&self, percent: u32) -> bool {
        self.fight_until(|chance, error| (chance - f64::from(percent)).abs() > 3.0 * error) >= percent
    }

    /// `is_enough` is given the chance so far and its standard error, both in points.
    fn fight_until(&self, is_enough: impl Fn(f64, f64) -> bool) -> u32 {
        let (dice, mut wins, mut trials) = (&mut Scratch::of([]), 0, 0);
        while !self.ours.is_empty() {
            let won =
                |_: &u32| roll_fight(&mut self.ours.clone(), &mut self.theirs.clone(), self.abreast, self.rules, dice);
            wins += (0..TRIALS_IN_A_BATCH).filter(won).count() as u32;
            trials += TRIALS_IN_A_BATCH;
            // With one win and one loss added, so that a run of wins still has an error.
            let share = f64::from(wins + 1) / f64::from(trials + 2);
            let error = 100.0 * (share * (1.0 - share) / f64::from(trials)).sqrt();
            if error <= STANDARD_ERROR || is_enough(100.0 * share, error) {
                return (100 * wins + trials / 2) / trials;
            }
        }
        0
    }
}
