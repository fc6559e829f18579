//! Leading a party: single deeds, and walks, which are played a square at a time so that they can be watched.

use crate::session::{Order, Session};
use shiftboss_game::orders::{Deed, DelveOrder};
use shiftboss_game::views::{Advice, Goal, Known, Tone};

pub const SECONDS_A_SQUARE: f32 = 0.24;

pub(super) struct Walk {
    goal: Goal,
    /// Seconds until the next step. `None` before the first, which is taken at once.
    seconds: Option<f32>,
}

impl Session {
    pub fn lead(&mut self, deed: Deed) {
        self.walk = None;
        self.give([Order::Delve(DelveOrder::Do(deed))]);
    }

    pub fn walk_to(&mut self, goal: Goal) {
        self.walk = Some(Walk { goal, seconds: None });
    }

    pub fn follow(&mut self, advice: Advice) {
        match advice {
            Advice::Do(deed) => self.lead(deed),
            Advice::Go(goal) => self.walk_to(goal),
        }
    }

    pub fn is_walking(&self) -> bool {
        self.walk.is_some()
    }

    pub fn halt(&mut self) {
        self.walk = None;
    }

    /// A walk is one step of undo. It stops for any news, for a rest, and short of a sign on the floor.
    pub(super) fn walk_on(&mut self, seconds: f32) {
        let Some(Walk { goal, seconds: wait }) = self.walk.take() else { return };
        if let Some(wait) = wait.map(|wait| wait - seconds).filter(|wait| *wait > 0.0) {
            self.walk = Some(Walk { goal, seconds: Some(wait) });
            return;
        }
        let Some(known) = self.game.below() else { return };
        let (next, was_tired) = (known.toward(goal).filter(|deed| known.can(*deed)), known.expedition.needs_a_rest());
        let Some(deed) = next.filter(|deed| wait.is_none() || known.warily(*deed) == *deed) else { return };
        let order = Order::Delve(DelveOrder::Do(deed));
        self.act(|game| if wait.is_some() { game.give_more(order) } else { game.give([order]) });
        let goes_on = |known: Known| {
            let is_quiet = known.expedition.news().iter().all(|line| line.tone == Tone::Plain)
                && known.expedition.needs_a_rest() == was_tired;
            is_quiet && known.toward(goal).is_some()
        };
        if self.question().is_none() && self.game.below().is_some_and(goes_on) {
            let squares = if matches!(deed, Deed::Step(_)) { 1.0 } else { 2.5 };
            self.walk = Some(Walk { goal, seconds: Some(squares * SECONDS_A_SQUARE) });
        }
    }
}
