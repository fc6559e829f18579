//! A game being played: its clock, its saves, and what the player has been told.

use crate::files::shelf::{Shelf, Slot};
use crate::game::troubles::{Kind, Trouble, troubles};
use crate::game::{Game, Order, View};
use crate::rules::calendar::{SHIFTS_PER_WEEK, ShiftNumber};
use crate::rules::named::named;
use crate::sim::Verdict;
use crate::sim::cave_in::Fall;
use crate::sim::dice::Question;
use bevy::prelude::Resource;
use std::collections::BTreeSet;
use std::sync::Arc;

/// While it runs, and at most this often.
const AUTOSAVE_SECONDS: f32 = 20.0;
const REMARK_SECONDS: f32 = 5.0;

/// A slow machine plays slower, rather than never finishing a frame.
const MOST_SHIFTS_IN_A_FRAME: f32 = 4.0;

named! {
    Speed { Slow = "slow", Brisk = "brisk", Fast = "fast" }
}

impl Speed {
    pub fn shifts_per_second(self) -> f32 {
        [2.0, 6.0, 21.0][self as usize]
    }
}

/// Something that has stopped the clock, and is shown until the player has seen it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    CaveIn(Fall),
    Ending,
}

/// A line that is shown for a few seconds.
pub struct Remark {
    pub text: String,
    pub is_trouble: bool,
    seconds_left: f32,
}

#[derive(Resource)]
pub struct Session {
    game: Game,
    /// Where it is saved. A game that is only being pictured has none.
    slot: Option<Slot>,
    pub view: Arc<View>,
    pub troubles: Vec<Trouble>,
    /// The troubles whose notices have been put away. One that ends and comes back is told again.
    pub put_away: BTreeSet<Kind>,
    pub moments: Vec<Moment>,
    pub remark: Option<Remark>,
    pub speed: Speed,
    running: bool,
    /// Whether the shifts since the clock was last started have their step of undo yet.
    in_a_step: bool,
    shifts_due: f32,
    /// How long there has been play that no file holds.
    unsaved_seconds: Option<f32>,
}

impl Session {
    pub fn of(game: Game, slot: Option<Slot>) -> Self {
        let view = Arc::new(game.view(false));
        Self {
            troubles: troubles(&view.known),
            put_away: BTreeSet::new(),
            moments: view.known.mine().is_finished().then_some(Moment::Ending).into_iter().collect(),
            remark: None,
            speed: Speed::Slow,
            running: false,
            in_a_step: false,
            shifts_due: 0.0,
            unsaved_seconds: None,
            game,
            slot,
            view,
        }
    }

    pub fn on_new_slot(game: Game, shelf: &Shelf) -> Self {
        let mut session = Self::of(game, None);
        session.slot = Some(shelf.new_slot(&session.view.known.mine().claim.name));
        session
    }

    pub fn is_running(&self) -> bool {
        self.running
    }

    pub fn is_a_picture(&self) -> bool {
        self.slot.is_none()
    }

    pub fn question(&self) -> Option<&Question> {
        self.game.question()
    }

    pub fn can_undo_and_redo(&self) -> [bool; 2] {
        [self.game.can_undo(), self.game.can_redo()]
    }

    pub fn show_secrets(&mut self, shown: bool) {
        self.view = Arc::new(self.game.view(shown));
    }

    pub fn say(&mut self, text: impl ToString, is_trouble: bool) {
        self.remark = Some(Remark { text: text.to_string(), is_trouble, seconds_left: REMARK_SECONDS });
    }

    pub fn run(&mut self, running: bool) {
        (self.running, self.in_a_step, self.shifts_due) = (running, false, 0.5);
        if running {
            self.moments.retain(|moment| *moment == Moment::Ending);
        }
    }

    pub fn give(&mut self, orders: impl IntoIterator<Item = Order>) {
        self.in_a_step = false;
        self.act(|game| game.give(orders));
    }

    pub fn answer(&mut self, total: u32) -> Verdict {
        self.game.answer(total).inspect(|()| self.take_stock())
    }

    /// Plays the shift that was waiting for a die, once it is no longer asked for.
    pub fn give_and_play_on(&mut self, order: Order) {
        self.act(|game| game.give([order]).and_then(|()| game.play_on(1)));
    }

    pub fn undo(&mut self) {
        self.travel(Game::undo);
    }

    pub fn redo(&mut self) {
        self.travel(Game::redo);
    }

    fn travel(&mut self, through_time: fn(&mut Game) -> Verdict) {
        self.run(false);
        self.act(through_time);
        self.moments.clear();
    }

    pub fn step_a_shift(&mut self) {
        self.step_until(|_| true);
    }

    pub fn step_a_week(&mut self) {
        self.step_until(ShiftNumber::ends_week);
    }

    fn step_until(&mut self, far_enough: impl Fn(ShiftNumber) -> bool) {
        self.run(true);
        while self.running {
            self.play_a_shift();
            self.running &= !far_enough(self.game.now()) && self.question().is_none();
        }
    }

    fn play_a_shift(&mut self) {
        let play = if std::mem::replace(&mut self.in_a_step, true) { Game::play_on } else { Game::advance };
        self.act(|game| play(game, 1));
    }

    fn act(&mut self, on_the_game: impl FnOnce(&mut Game) -> Verdict) {
        match on_the_game(&mut self.game) {
            Ok(()) => self.take_stock(),
            Err(refusal) => {
                self.running = false;
                self.say(refusal, true);
            }
        }
    }

    /// Reads the game afresh, and stops the clock for anything new that needs the player.
    fn take_stock(&mut self) {
        let (before, troubles_before) = (self.view.known.clone(), std::mem::take(&mut self.troubles));
        self.show_secrets(self.view.secrets.is_some());
        let mine = self.view.known.mine();
        if mine.claim.crew_paid_off && !mine.is_finished() && self.game.now() >= before.now {
            // Only the last week's stones are left to count, which nobody should have to wait for.
            _ = self.game.play_on(SHIFTS_PER_WEEK - self.game.now().of_week());
            self.show_secrets(self.view.secrets.is_some());
        }
        let known = self.view.known.clone();
        self.troubles = troubles(&known);
        self.put_away.retain(|kind| self.troubles.iter().any(|trouble| trouble.kind == *kind));
        self.unsaved_seconds.get_or_insert(0.0);

        let seen = self.moments.len();
        self.moments.extend(known.falls.iter().skip(before.falls.len()).copied().map(Moment::CaveIn));
        self.moments.extend((known.mine().is_finished() && !before.mine().is_finished()).then_some(Moment::Ending));
        let is_new = |trouble: &Trouble| troubles_before.iter().all(|old| old.kind != trouble.kind);
        let work_stops = self.troubles.iter().any(|trouble| trouble.kind.stops_the_clock() && is_new(trouble));
        self.running &= self.moments.len() == seen && !work_stops;
    }

    /// Lets this much real time go by. While `held`, as under a menu, no shift is played.
    pub fn pass(&mut self, seconds: f32, held: bool) {
        if self.running && !held {
            self.shifts_due = (self.shifts_due + seconds * self.speed.shifts_per_second()).min(MOST_SHIFTS_IN_A_FRAME);
            while self.running && self.shifts_due >= 1.0 && self.question().is_none() {
                self.shifts_due -= 1.0;
                self.play_a_shift();
            }
        }
        self.remark.take_if(|remark| {
            remark.seconds_left -= seconds;
            remark.seconds_left < 0.0
        });
        self.unsaved_seconds = self.unsaved_seconds.map(|waited| waited + seconds);
        if self.unsaved_seconds > Some(AUTOSAVE_SECONDS) {
            self.autosave();
        }
    }

    /// Returns whether all that has been played is now in a file.
    pub fn autosave(&mut self) -> bool {
        let Some(slot) = self.slot.as_ref().filter(|_| self.unsaved_seconds.is_some()) else { return true };
        let failure = slot.autosave(&self.game).err();
        self.unsaved_seconds = failure.as_ref().map(|_| 0.0);
        failure.inspect(|fault| self.say(format!("The autosave failed. {fault}"), true)).is_none()
    }

    pub fn save(&mut self) {
        match self.slot.as_ref().map(|slot| slot.save(&self.game)) {
            Some(Ok(path)) => {
                self.unsaved_seconds = None;
                self.say(format!("Saved as {}", path.display()), false);
            }
            Some(Err(fault)) => self.say(format!("Not saved. {fault}"), true),
            None => {}
        }
    }
}

#[cfg(test)]
mod tests;
