//! Many futures of a game, played on all cores and summed up.

use rayon::prelude::*;
use shiftboss_game::future::{ForecastStart, Forecaster, Outcome};
use shiftboss_game::views::{OrderResult, refuse};
use shiftboss_rules::calendar::{SHIFTS_PER_WEEK, ShiftNumber};
use shiftboss_rules::limits;
use shiftboss_rules::units::Gp;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

pub const USUAL_RUNS: u32 = 2000;
const MOST_RUNS: u32 = 1_000_000;
const MOST_WEEKS_IN_ALL: u64 = 20_000_000;

/// Shared with whoever waits for a forecast.
#[derive(Default)]
pub struct Progress {
    played: AtomicU32,
    cancelled: AtomicBool,
}

impl Progress {
    pub fn played(&self) -> u32 {
        self.played.load(Ordering::Relaxed)
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    pub weeks: u32,
    /// From the worst profit to the best.
    outcomes: Vec<Outcome>,
}

pub fn check_limits(now: ShiftNumber, weeks: u32, runs: u32) -> OrderResult {
    match () {
        _ if weeks == 0 || runs == 0 => refuse("A forecast needs at least 1 week and 1 run."),
        _ if runs > MOST_RUNS => refuse("A forecast can have at most 1,000,000 runs."),
        _ if weeks > (limits::SHIFTS - now.0) / SHIFTS_PER_WEEK => refuse("A game can run for at most 1,000 years."),
        _ if u64::from(weeks) * u64::from(runs) > MOST_WEEKS_IN_ALL => {
            refuse("A forecast's weeks times its runs can be at most 20,000,000.")
        }
        _ => Ok(()),
    }
}

/// The same forecast, played a week at a time by a caller that has no other thread to give it.
pub struct ForecastInSteps {
    forecaster: Forecaster<ForecastStart>,
    weeks: u32,
    runs: u32,
    /// Of the future that is being played.
    weeks_played: u32,
    outcomes: Vec<(u32, Outcome)>,
}

impl ForecastInSteps {
    pub fn of(outset: ForecastStart, weeks: u32, runs: u32) -> Self {
        Self { forecaster: Forecaster::from(outset), weeks, runs, weeks_played: 0, outcomes: Vec::new() }
    }

    /// Returns the forecast after its last week.
    pub fn play_a_week(&mut self, progress: &Progress) -> Option<Forecast> {
        let nth = self.outcomes.len() as u32;
        if self.weeks_played == 0 {
            self.forecaster.begin(nth);
        }
        self.forecaster.play(SHIFTS_PER_WEEK);
        self.weeks_played = (self.weeks_played + 1) % self.weeks;
        if self.weeks_played == 0 {
            self.outcomes.push((nth, self.forecaster.outcome()));
            progress.played.fetch_add(1, Ordering::Relaxed);
        }
        (self.outcomes.len() == self.runs as usize)
            .then(|| Forecast::of(self.weeks, std::mem::take(&mut self.outcomes)))
    }
}

impl Forecast {
    /// Plays the futures. `None` if cancelled. The result does not depend on the number of cores.
    pub fn play(outset: &ForecastStart, weeks: u32, runs: u32, progress: &Progress) -> Option<Self> {
        let next = AtomicU32::new(0);
        // One long task for each core, so that each builds only one world.
        let play_a_share = |_| {
            let (mut forecaster, mut outcomes) = (Forecaster::from(outset), Vec::new());
            while !progress.cancelled.load(Ordering::Relaxed)
                && let nth = next.fetch_add(1, Ordering::Relaxed)
                && nth < runs
            {
                outcomes.push((nth, forecaster.foresee(nth, weeks * SHIFTS_PER_WEEK)));
                progress.played.fetch_add(1, Ordering::Relaxed);
            }
            outcomes
        };
        let outcomes: Vec<_> = (0..rayon::current_num_threads()).into_par_iter().flat_map_iter(play_a_share).collect();
        (outcomes.len() == runs as usize).then(|| Self::of(weeks, outcomes))
    }

    /// Each outcome comes with the number of its future.
    fn of(weeks: u32, mut outcomes: Vec<(u32, Outcome)>) -> Self {
        outcomes.sort_unstable_by_key(|(nth, outcome)| (outcome.profit, *nth));
        Self { weeks, outcomes: outcomes.into_iter().map(|it| it.1).collect() }
    }

    pub fn runs(&self) -> usize {
        self.outcomes.len()
    }

    /// The share of the futures, from 0 to 1, in which this is so.
    pub fn chance(&self, is_so: impl Fn(&Outcome) -> bool) -> f64 {
        self.mean(|outcome| f64::from(is_so(outcome)))
    }

    pub fn mean(&self, figure: impl Fn(&Outcome) -> f64) -> f64 {
        self.outcomes.iter().map(figure).sum::<f64>() / self.runs() as f64
    }

    fn rank(&self, percentile: usize) -> usize {
        (self.runs() * percentile).div_ceil(100).max(1) - 1
    }

    /// The profit at this percentile.
    pub fn profit_at(&self, percentile: usize) -> Gp {
        self.outcomes[self.rank(percentile)].profit
    }

    /// The week by which the mine has ended in this many futures in a hundred, if it has within the forecast.
    pub fn ended_by(&self, percentile: usize) -> Option<u32> {
        let mut weeks: Vec<_> = self.outcomes.iter().filter_map(|outcome| outcome.ended_in_week).collect();
        weeks.sort_unstable();
        weeks.get(self.rank(percentile)).copied()
    }
}
