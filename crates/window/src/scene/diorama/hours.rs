//! The time of day that a scene shows. A running game plays several shifts a second, which is too fast to watch,
//! so the scene then goes through the watches at a pace of its own.

use shiftboss_game::PlayersView;
use shiftboss_game::views::{Duty, MineView};

/// The game counts as paused once no shift has been played for this long: if it has a player, and if it plays itself.
const AT_REST_SECONDS: [f32; 2] = [0.8, 4.0];
const SECONDS_A_WATCH: f32 = 24.0;
/// Of a watch on which nobody works.
const SECONDS_AN_EMPTY_WATCH: f32 = 8.0;
const SECONDS_FOR_THE_SKY_TO_TURN: f32 = 1.5;

#[derive(Clone, Copy)]
pub struct Hours {
    /// The watch whose duties the crew is seen at.
    pub crews_watch: usize,
    /// Nobody plays it a shift at a time, though it may go as slowly as that.
    pub plays_itself: bool,
    skys_watch: usize,
    /// In watches. It follows `skys_watch` round the day.
    pub sky: f32,
    seconds_on_this_watch: f32,
    seconds_since_a_shift: f32,
    shifts_since_a_rest: u32,
}

fn is_worked(mine: &MineView, watch: usize) -> bool {
    mine.crew.iter().any(|hand| matches!(hand.duties[watch], Duty::Work(_) | Duty::Shore))
}

fn coming_watch(view: &PlayersView) -> usize {
    view.now.next().watch() as usize
}

/// This watch if anyone works on it, or else the latest before it on which anyone does, or else the first that has a crew.
fn latest_worked(mine: &MineView, watch: usize) -> usize {
    let has_a_crew = || mine.crew.iter().map(|hand| hand.post.watch as usize).min().unwrap_or(0);
    (0..3).map(|ago| (watch + 3 - ago) % 3).find(|watch| is_worked(mine, *watch)).unwrap_or_else(has_a_crew)
}

impl Hours {
    pub fn of(view: &PlayersView) -> Self {
        let watch = latest_worked(view.mine(), coming_watch(view));
        Self {
            crews_watch: watch,
            plays_itself: true,
            skys_watch: watch,
            sky: watch as f32,
            seconds_on_this_watch: 0.0,
            seconds_since_a_shift: f32::INFINITY,
            shifts_since_a_rest: 0,
        }
    }

    pub fn count_shifts(&mut self, shifts: u32) {
        if shifts > 0 {
            (self.seconds_since_a_shift, self.shifts_since_a_rest) = (0.0, self.shifts_since_a_rest + shifts);
        }
    }

    fn show(&mut self, crews_watch: usize, skys_watch: usize) {
        (self.crews_watch, self.skys_watch, self.seconds_on_this_watch) = (crews_watch, skys_watch, 0.0);
    }

    pub fn pass(&mut self, seconds: f32, view: &PlayersView) {
        let (mine, coming) = (view.mine(), coming_watch(view));
        self.seconds_since_a_shift += seconds;
        if self.seconds_since_a_shift < AT_REST_SECONDS[usize::from(self.plays_itself)] {
            self.seconds_on_this_watch += seconds;
            let lasts = if is_worked(mine, self.skys_watch) { SECONDS_A_WATCH } else { SECONDS_AN_EMPTY_WATCH };
            if self.seconds_on_this_watch > lasts {
                self.show(self.crews_watch, (self.skys_watch + 1) % 3);
            }
            if self.shifts_since_a_rest > 1 {
                self.crews_watch = latest_worked(mine, self.skys_watch);
            }
        } else {
            match std::mem::take(&mut self.shifts_since_a_rest) {
                0 => {}
                // One who plays a shift at a time sees each watch as it is, even if nobody works on it. A rescue stays in sight.
                1 if !self.plays_itself && mine.trapped() == 0 => self.show(coming, coming),
                _ => self.show(latest_worked(mine, coming), latest_worked(mine, coming)),
            }
        }
        let to_go = (self.skys_watch as f32 - self.sky + 1.5).rem_euclid(3.0) - 1.5;
        let step = seconds / SECONDS_FOR_THE_SKY_TO_TURN;
        self.sky = if to_go.abs() <= step { self.skys_watch as f32 } else { self.sky + step.copysign(to_go) };
    }
}
