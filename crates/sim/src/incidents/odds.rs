//! The chance of winning a fight.

use shiftboss_rules::Rules;
use shiftboss_rules::fight::{FightRule, Fighter, roll_fight};
use shiftboss_rules::scramble::UnloggedRng;
use std::cell::RefCell;

/// Trial fights are fought this many at a time, until the chance is known well enough.
const TRIALS_IN_A_BATCH: u32 = 25;
/// The target error of a quoted chance, in percentage points. Even odds take 625 trials, and a sure thing 50.
const STANDARD_ERROR: f64 = 2.0;

/// The size of the cache of trials: enough for each choice against a few bands at once.
const FIGHTS_REMEMBERED: usize = 48;

/// All that a trial's result depends on, and how far it has been fought.
struct Tried {
    fight: (Vec<Fighter>, Vec<Fighter>, u32, FightRule),
    dice: UnloggedRng,
    /// The wins so far, after each batch.
    wins: Vec<u32>,
}

thread_local! {
    /// A cache, since every view quotes the odds and they seldom change between shifts. It changes no result.
    static LATEST: RefCell<Vec<Tried>> = const { RefCell::new(Vec::new()) };
}

/// A fight that is tried out many times, with dice that are not the game's.
pub struct Trial<'a> {
    pub(super) ours: Vec<Fighter>,
    pub(super) theirs: Vec<Fighter>,
    pub(super) abreast: u32,
    pub(super) rules: &'a Rules,
}

impl Trial<'_> {
    /// The chance of winning, in percent.
    pub fn chance(&self) -> u32 {
        self.fight_until(|_, _| false)
    }

    /// Almost always equals `chance() >= percent`, with far fewer trials.
    pub fn has_a_chance_of(&self, percent: u32) -> bool {
        self.fight_until(|chance, error| (chance - f64::from(percent)).abs() > 3.0 * error) >= percent
    }

    /// `is_enough` is given the chance so far and its standard error, both in points.
    fn fight_until(&self, is_enough: impl Fn(f64, f64) -> bool) -> u32 {
        if self.ours.is_empty() {
            return 0;
        }
        LATEST.with_borrow_mut(|latest| {
            let is_it = |Tried { fight: (ours, theirs, abreast, rule), .. }: &Tried| {
                (ours, theirs, *abreast, rule) == (&self.ours, &self.theirs, self.abreast, &self.rules.fight)
            };
            let mut tried = latest.iter().position(is_it).map(|nth| latest.remove(nth)).unwrap_or_else(|| {
                let fight = (self.ours.clone(), self.theirs.clone(), self.abreast, self.rules.fight.clone());
                Tried { fight, dice: UnloggedRng::of([]), wins: Vec::new() }
            });
            let chance = self.go_on_until(&mut tried, is_enough);
            latest.insert(0, tried);
            latest.truncate(FIGHTS_REMEMBERED);
            chance
        })
    }

    fn go_on_until(&self, tried: &mut Tried, is_enough: impl Fn(f64, f64) -> bool) -> u32 {
        let (mut ours, mut theirs, mut batch) = (Vec::new(), Vec::new(), 0);
        loop {
            if batch == tried.wins.len() {
                let won = |_: &u32| {
                    ours.clone_from(&self.ours);
                    theirs.clone_from(&self.theirs);
                    roll_fight(&mut ours, &mut theirs, self.abreast, self.rules, &mut tried.dice)
                };
                let wins = (0..TRIALS_IN_A_BATCH).filter(won).count() as u32;
                tried.wins.push(tried.wins.last().unwrap_or(&0) + wins);
            }
            let (wins, trials) = (tried.wins[batch], (batch as u32 + 1) * TRIALS_IN_A_BATCH);
            // With one win and one loss added, so that a run of wins still has an error.
            let share = f64::from(wins + 1) / f64::from(trials + 2);
            let error = 100.0 * (share * (1.0 - share) / f64::from(trials)).sqrt();
            if error <= STANDARD_ERROR || is_enough(100.0 * share, error) {
                return (100 * wins + trials / 2) / trials;
            }
            batch += 1;
        }
    }
}
