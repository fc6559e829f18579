//! Plays a forecast's futures while the window goes on drawing: on other threads, or in a browser between frames.

use crate::IN_A_BROWSER;
use bevy::platform::cell::SyncCell;
use bevy::platform::time::Instant;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use shiftboss_autoplay::forecast::{Forecast, ForecastInSteps, Progress};
use shiftboss_game::future::{ForecastPlan, ForecastStart};
use std::sync::Arc;
use std::time::Duration;

/// Long enough to get on, and short enough for a tap on Cancel to be seen at once.
const SHARE_OF_A_FRAME: Duration = Duration::from_millis(60);

type Results = Vec<(ForecastPlan, Forecast)>;

enum Player {
    OtherThreads(Task<Results>),
    /// The plans that are left, the next last, and the results so far.
    BetweenFrames(SyncCell<Vec<(ForecastPlan, ForecastInSteps)>>, Results),
}

/// Dropping it cancels it.
pub struct Work {
    pub progress: Arc<Progress>,
    player: Player,
}

impl Drop for Work {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl Work {
    pub fn begin(outsets: Vec<(ForecastPlan, ForecastStart)>, weeks: u32, runs: u32) -> Self {
        let progress = Arc::<Progress>::default();
        let player = if IN_A_BROWSER {
            let plans =
                outsets.into_iter().rev().map(|(plan, outset)| (plan, ForecastInSteps::of(outset, weeks, runs)));
            Player::BetweenFrames(SyncCell::new(plans.collect()), Vec::new())
        } else {
            let shared = progress.clone();
            let play = move |(plan, outset)| Some((plan, Forecast::play(&outset, weeks, runs, &shared)?));
            let all = async move { outsets.into_iter().filter_map(play).collect() };
            Player::OtherThreads(AsyncComputeTaskPool::get().spawn(all))
        };
        Self { progress, player }
    }

    /// Call it once in a frame, until it gives the results.
    pub fn go_on(&mut self) -> Option<Results> {
        let (plans, results) = match &mut self.player {
            Player::OtherThreads(task) => return check_ready(task),
            Player::BetweenFrames(plans, results) => (plans.get(), results),
        };
        let start = Instant::now();
        while let Some((plan, steps)) = plans.last_mut().filter(|_| start.elapsed() < SHARE_OF_A_FRAME) {
            if let Some(forecast) = steps.play_a_week(&self.progress) {
                results.push((*plan, forecast));
                plans.pop();
            }
        }
        plans.is_empty().then(|| std::mem::take(results))
    }
}
