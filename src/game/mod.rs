//! The one front door: give an order, advance, undo, save, and read a view.

mod agenda;
pub mod budget;
pub mod decisions;
pub mod epilogue;
mod fair_play;
pub mod future;
mod history;
pub mod maps;
mod order;
pub mod prospects;
mod travel;
pub mod troubles;
pub mod tutorial;
mod view;

pub use agenda::Reply;
pub use order::Order;
pub use view::{PlayersView, View};

use crate::campaign::{self, Campaign};
use crate::delve::{Delving, Known};
use crate::rules::Rules;
use crate::rules::calendar::ShiftNumber;
use crate::rules::campaign::Venture;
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub campaign: Option<Campaign>,
    #[serde(default, skip_serializing_if = "Delving::is_untouched")]
    pub delving: Delving,
}

impl Snapshot {
    /// Says what is wrong with it, if anything is.
    pub fn check(&self) -> Result<(), &'static str> {
        self.state.check(&self.journal)?;
        self.campaign.iter().try_for_each(|campaign| campaign.check(&self.state))?;
        self.delving.check(&self.state)
    }

    fn of_a_sandbox(state: State, journal: Journal) -> Self {
        Self { state, journal, campaign: None, delving: Delving::default() }
    }
}

pub struct Game {
    world: World,
    shift: Schedule,
    /// What a campaign's company does after each shift.
    company: Option<Schedule>,
    history: History,
    agenda: Agenda,
    /// What it was founded from, unless it came from a save. With it, even the opening rolls can be changed.
    origin: Option<Box<Prospectus>>,
}

impl Game {
    pub fn found(prospectus: &Prospectus, seed: u64, rules: Arc<Rules>) -> Result<Self, Contradiction> {
        let (state, journal) = prospectus.found(seed, rules)?;
        Ok(Self {
            origin: Some(Box::new(prospectus.clone())),
            ..Self::from_sound(Snapshot::of_a_sandbox(state, journal))
        })
    }

    /// Begins a campaign or a scenario. `rules` are the venture's own, under any house rules.
    pub fn embark(venture: Venture, seed: u64, tutorial: bool, rules: Arc<Rules>) -> Result<Self, Contradiction> {
        let (state, journal) = venture.first_mine(seed, &rules).found(seed, rules)?;
        let mut game = Self::from_sound(Snapshot::of_a_sandbox(state, journal));
        campaign::opening::found(&mut game.world, venture, tutorial);
        Ok(Self::from_sound(Snapshot { campaign: game.world.remove_resource(), ..game.snapshot() }))
    }

    /// Takes up a saved game, or says what is wrong with it.
    pub fn resume(snapshot: Snapshot) -> Result<Self, &'static str> {
        snapshot.check().map(|()| Self::from_sound(snapshot))
    }

    fn from_sound(Snapshot { mut state, journal, campaign, delving }: Snapshot) -> Self {
        state.rulebook.is_a_campaign = campaign.is_some();
        let mut world = World::new();
        state.restore(&mut world);
        world.insert_resource(journal);
        world.insert_resource(delving);
        let company = campaign.map(|campaign| {
            world.insert_resource(campaign);
            campaign::schedule()
        });
        let history = History::starting_from(state, &world);
        Self { world, shift: shift_schedule(), company, history, agenda: Agenda::default(), origin: None }
    }

    fn run_a_shift(&mut self) {
        self.shift.run(&mut self.world);
        if let Some(company) = &mut self.company {
            company.run(&mut self.world);
        }
    }

    pub fn campaign(&self) -> Option<&Campaign> {
        self.company.as_ref().and_then(|_| self.world.get_resource())
    }

    /// The expedition that is under way or has just ended, as its members know it.
    pub fn below(&self) -> Option<Known<'_>> {
        self.delving().known(self.rules())
    }

    fn delving(&self) -> &Delving {
        self.world.resource()
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            state: State::of(&self.world),
            journal: self.world.resource::<Journal>().clone(),
            campaign: self.campaign().cloned(),
            delving: self.delving().clone(),
        }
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
        self.history = History::starting_from(State::of(&self.world), &self.world);
        self.origin = None;
    }

    /// How many systems a shift has, for measuring it against a bare schedule.
    pub fn system_count(&self) -> usize {
        self.shift.systems_len()
    }
}

#[cfg(test)]
mod tests;
