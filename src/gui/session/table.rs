//! What a DM does with a session: weeks away, typed dice, changed rolls and the time-lapse.

use super::Session;
use crate::game::{Game, Reply};
use crate::gui::audience::Reel;
use crate::rules::calendar::SHIFTS_PER_DAY;
use crate::rules::words::{agree, count};
use std::sync::Arc;

/// A time-lapse has a frame for each day, up to this many.
const MOST_FRAMES: u32 = 90;

impl Session {
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn go_away(&mut self, weeks: u32) {
        self.absence = Some(self.view.known.clone());
        self.leap(|game| game.go_away(weeks));
    }

    pub fn change_roll(&mut self, nth: usize, total: u32) {
        self.leap(|game| game.change_roll(nth, total));
    }

    /// Time passes with no stop for what happens on the way, which is told afterwards.
    fn leap(&mut self, through_time: impl FnOnce(&mut Game) -> crate::sim::Verdict) {
        self.run(false);
        self.moments.clear();
        self.is_leaping = true;
        self.act(through_time);
        self.land_if_it_can();
    }

    pub fn answer(&mut self, reply: Reply) {
        self.running &= reply != Reply::StopHere;
        self.act(|game| game.answer(reply));
        self.land_if_it_can();
    }

    fn land_if_it_can(&mut self) {
        if self.question().is_some() {
            return;
        }
        self.is_leaping = false;
        self.absence.take_if(|before| before.now >= self.view.known.now);
        if let dropped @ 1.. = self.game.take_dropped_orders() {
            let was = agree(dropped, "was", "were");
            self.say(format!("{} could no longer be carried out, and {was} dropped.", count(dropped, "order")), true);
        }
    }

    /// The last absence, for the players to watch.
    pub fn reel(&mut self) -> Option<Reel> {
        let (start, focus) = (self.absence.as_ref()?.now, self.view.known.focus);
        let days = self.game.now().0.saturating_sub(start.0).div_ceil(SHIFTS_PER_DAY);
        let views = self.game.views_since(start, days.clamp(1, MOST_FRAMES));
        Reel::of(views.iter().map(|view| Arc::new(view.looking_at(focus))).collect())
    }
}
