//! The time-lapse: views of the past, shown in turn.

use shiftboss_game::PlayersView;
use shiftboss_rules::calendar::ShiftNumber;
use std::sync::Arc;

/// How long a frame stays: a quiet one, one with something to see, and the last, with its accounts.
const QUIET_SECONDS: f32 = 0.35;
const EVENTFUL_SECONDS: f32 = 3.5;
const LAST_SECONDS: f32 = 10.0;

pub struct TimeLapse {
    /// Never empty.
    frames: Vec<Arc<PlayersView>>,
    nth: usize,
    seconds: f32,
}

impl TimeLapse {
    pub fn of(frames: Vec<Arc<PlayersView>>) -> Option<Self> {
        (!frames.is_empty()).then_some(Self { frames, nth: 0, seconds: -1.0 })
    }

    pub fn frame(&self) -> &Arc<PlayersView> {
        &self.frames[self.nth]
    }

    pub fn start(&self) -> ShiftNumber {
        self.frames[0].now
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.nth + 1) as f32 / self.frames.len() as f32
    }

    pub fn is_at_the_end(&self) -> bool {
        self.nth + 1 == self.frames.len()
    }

    pub fn is_eventful(view: &PlayersView, since: ShiftNumber) -> bool {
        let new = view.story.iter().rev().take_while(|entry| entry.shift > since);
        new.filter(|entry| entry.claim == view.focus).any(|entry| entry.news.weight() > 0)
    }

    /// How long a frame stays, after one of that shift.
    pub fn seconds_for(view: &PlayersView, before: Option<ShiftNumber>) -> f32 {
        if before.is_some_and(|before| Self::is_eventful(view, before)) { EVENTFUL_SECONDS } else { QUIET_SECONDS }
    }

    /// Advances the time-lapse. Returns whether it is still playing.
    pub fn run(&mut self, seconds: f32) -> bool {
        self.seconds += seconds;
        if self.is_at_the_end() {
            return self.seconds < LAST_SECONDS;
        }
        let stays = Self::seconds_for(self.frame(), self.nth.checked_sub(1).map(|before| self.frames[before].now));
        if self.seconds >= stays {
            (self.nth, self.seconds) = (self.nth + 1, 0.0);
        }
        true
    }
}
