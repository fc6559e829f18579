//! The one front door: give an order, advance, undo, save, and read a view.

mod history;
mod order;
pub mod troubles;
mod view;

pub use order::Order;
pub use view::{PlayersView, View};

use crate::rules::Rules;
use crate::rules::calendar::ShiftNumber;
use crate::rules::limits;
use crate::sim::dice::{DiceCup, DiceOrder, Question};
use crate::sim::founding::{Contradiction, Prospectus};
use crate::sim::journal::Journal;
use crate::sim::muster::Roster;
use crate::sim::office::{Clock, Rulebook};
use crate::sim::schedule::shift_schedule;
use crate::sim::state::State;
use crate::sim::{Verdict, refuse};
use bevy_ecs::prelude::*;
use history::{History, Moment};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Everything that a save holds.
#[derive(Clone, Serialize, Deserialize)]
pub struct Snapshot {
    pub state: State,
    pub journal: Journal,
}

pub struct Game {
    world: World,
    shift: Schedule,
    history: History,
    question: Option<Question>,
}

impl Game {
    pub fn found(prospectus: &Prospectus, seed: u64, rules: Arc<Rules>) -> Result<Self, Contradiction> {
        let (state, journal) = prospectus.found(seed, rules)?;
        Ok(Self::from_sound(Snapshot { state, journal }))
    }

    /// Takes up a saved game, or says what is wrong with it.
    pub fn resume(snapshot: Snapshot) -> Result<Self, &'static str> {
        snapshot.state.check(&snapshot.journal)?;
        Ok(Self::from_sound(snapshot))
    }

    fn from_sound(Snapshot { state, journal }: Snapshot) -> Self {
        let mut world = World::new();
        state.restore(&mut world);
        let history = History::starting_from(state, journal.bookmark());
        world.insert_resource(journal);
        Self { world, shift: shift_schedule(), history, question: None }
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { state: State::of(&self.world), journal: self.world.resource::<Journal>().clone() }
    }

    /// The last shift played.
    pub fn now(&self) -> ShiftNumber {
        self.world.resource::<Clock>().0
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.world.resource::<Rulebook>().rules
    }

    /// Plays by other rules from now on. What came before can no longer be undone.
    pub fn adopt_rules(&mut self, rules: Arc<Rules>) {
        self.world.resource_mut::<Rulebook>().rules = rules;
        self.world.query::<&mut Roster>().iter_mut(&mut self.world).for_each(|mut roster| roster.tear_up());
        self.history = History::starting_from(State::of(&self.world), self.world.resource::<Journal>().bookmark());
    }

    /// Carries out these orders as one step of undo: all of them, or none.
    pub fn give(&mut self, orders: impl IntoIterator<Item = Order>) -> Verdict {
        let before = self.history.present();
        for order in orders {
            if let Err(refusal) = order.clone().carry_out(&mut self.world) {
                if self.history.present() != before {
                    self.travel_to(before);
                }
                return Err(refusal);
            }
            self.history.record_order(order);
        }
        self.history.mark_step(before);
        self.question = None;
        Ok(())
    }

    /// Plays this many shifts as one step of undo. It stops early at a die that must be rolled by hand.
    pub fn advance(&mut self, shifts: u32) -> Verdict {
        let before = self.history.present();
        self.play_on(shifts)?;
        self.history.mark_step(before);
        Ok(())
    }

    /// As [`Self::advance`], with nobody there to roll by hand: the seed rolls for them this once.
    pub fn advance_unattended(&mut self, shifts: u32) -> Verdict {
        let by_hand = self.world.resource::<DiceCup>().by_hand.clone();
        let asking = |ask| by_hand.iter().map(move |&name| Order::Dice(DiceOrder::RollByHand(name, ask)));
        self.give(asking(false))?;
        let verdict = self.advance(shifts);
        self.give(asking(true)).and(verdict)
    }

    /// As [`Self::advance`], but as part of the last step of undo.
    pub fn play_on(&mut self, shifts: u32) -> Verdict {
        if self.now().0.saturating_add(shifts) > limits::SHIFTS {
            return refuse("A game can run for at most 1,000 years, which is 48,000 weeks.");
        }
        for _ in 0..shifts {
            self.shift.run(&mut self.world);
            self.question = self.world.resource_mut::<DiceCup>().question.take();
            if self.question.is_some() {
                // The shift was played with a stand-in for the die, so it is taken back whole.
                self.travel_to(self.history.present());
                break;
            }
            self.history.record_shift(&self.world);
        }
        Ok(())
    }

    /// The die that the next shift is waiting for.
    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref()
    }

    /// Takes the total that was rolled by hand, and plays the shift that was waiting for it.
    pub fn answer(&mut self, total: u32) -> Verdict {
        let Some(Question { name, dice, .. }) = self.question else { return refuse("No die is being asked for.") };
        self.give([Order::Dice(DiceOrder::Type(name, dice, total))])?;
        self.play_on(1)
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) -> Verdict {
        let Some(moment) = self.history.step_back() else { return refuse("There is nothing to undo.") };
        self.question = None;
        self.travel_to(moment);
        Ok(())
    }

    pub fn redo(&mut self) -> Verdict {
        let Some(moment) = self.history.step_forward() else { return refuse("There is nothing to redo.") };
        self.question = None;
        self.travel_to(moment);
        Ok(())
    }

    /// Restores the last checkpoint before a moment, and replays the orders and shifts since.
    fn travel_to(&mut self, moment: Moment) {
        self.history.restore_checkpoint_before(moment, &mut self.world);
        while self.history.present() != moment {
            match self.history.replay_order(moment) {
                Some(order) => order.carry_out(&mut self.world).expect("an order that was obeyed once is obeyed again"),
                None => {
                    self.shift.run(&mut self.world);
                    self.history.replay_shift(&self.world);
                }
            }
        }
    }

    /// How many systems a shift has, for measuring it against a bare schedule.
    pub fn system_count(&self) -> usize {
        self.shift.systems_len()
    }
}

#[cfg(test)]
mod tests;
