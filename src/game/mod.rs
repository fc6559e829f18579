//! The one front door: give an order, advance, undo, save, and read a view.

mod agenda;
pub mod decisions;
pub mod future;
mod history;
mod order;
mod travel;
pub mod troubles;
mod view;

pub use agenda::Reply;
pub use order::Order;
pub use view::{PlayersView, View};

use crate::rules::Rules;
use crate::rules::calendar::ShiftNumber;
use crate::sim::dice::DiceCup;
use crate::sim::founding::{Contradiction, Prospectus};
use crate::sim::journal::Journal;
use crate::sim::office::{Clock, Rulebook};
use crate::sim::schedule::shift_schedule;
use crate::sim::state::State;
use agenda::Agenda;
use bevy_ecs::prelude::*;
use history::History;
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
    agenda: Agenda,
    /// What it was founded from, unless it came from a save. With it, even the opening rolls can be changed.
    origin: Option<Box<Prospectus>>,
}

impl Game {
    pub fn found(prospectus: &Prospectus, seed: u64, rules: Arc<Rules>) -> Result<Self, Contradiction> {
        let (state, journal) = prospectus.found(seed, rules)?;
        Ok(Self { origin: Some(Box::new(prospectus.clone())), ..Self::from_sound(Snapshot { state, journal }) })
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
        Self { world, shift: shift_schedule(), history, agenda: Agenda::default(), origin: None }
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

    /// It gives every secret away.
    pub fn seed(&self) -> u64 {
        self.world.resource::<DiceCup>().seed
    }

    pub fn is_solo(&self) -> bool {
        self.world.resource::<Rulebook>().options.solo
    }

    /// Plays by other rules from now on. What came before can no longer be undone.
    pub fn adopt_rules(&mut self, rules: Arc<Rules>) {
        Rulebook::amend(&mut self.world, |rulebook| rulebook.rules = rules);
        self.history = History::starting_from(State::of(&self.world), self.world.resource::<Journal>().bookmark());
        self.origin = None;
    }

    /// How many systems a shift has, for measuring it against a bare schedule.
    pub fn system_count(&self) -> usize {
        self.shift.systems_len()
    }
}

#[cfg(test)]
mod tests;
