//! One moment of a game, as plain data.

use bevy_ecs::prelude::*;
use shiftboss_campaign::state::CampaignState;
use shiftboss_delve::Delving;
use shiftboss_mountain::state::MountainState;
use shiftboss_sim::common::journal::Journal;
use shiftboss_sim::common::rulebook::Rulebook;
use shiftboss_sim::state::State;
use shiftboss_sim::state::capture::capture;
use shiftboss_sim::state::restore::restore;
use shiftboss_sim::state::validation::{Validity, validate};

/// A game's state at one moment. It shares the game's logs, so it is cheap however long the game is.
#[derive(Clone)]
pub struct Snapshot {
    pub state: State,
    pub journal: Journal,
    pub campaign: Option<CampaignState>,
    pub delving: Delving,
    pub mountain: Option<MountainState>,
}

impl Snapshot {
    pub(crate) fn of_a_sandbox((state, journal): (State, Journal)) -> Self {
        Self { state, journal, campaign: None, delving: Delving::default(), mountain: None }
    }

    pub fn capture(world: &World) -> Self {
        Self {
            state: capture(world),
            journal: world.resource::<Journal>().clone(),
            campaign: CampaignState::capture(world),
            delving: world.resource::<Delving>().clone(),
            mountain: MountainState::capture(world),
        }
    }

    pub fn restore(&self, world: &mut World) {
        restore(&self.state, world);
        world.resource_mut::<Rulebook>().is_a_campaign = self.campaign.is_some();
        world.insert_resource(self.journal.clone());
        world.insert_resource(self.delving.clone());
        self.campaign.iter().for_each(|campaign| campaign.restore(world));
        self.mountain.iter().for_each(|mountain| mountain.restore(world));
    }

    /// Says what is wrong with it, if anything is.
    pub fn validate(&self) -> Validity {
        validate(&self.state, &self.journal)?;
        self.campaign.iter().try_for_each(|campaign| campaign.validate(&self.state))?;
        if self.campaign.as_ref().is_some_and(|campaign| campaign.company.venture.is_a_mountain())
            != self.mountain.is_some()
        {
            return Err("its mountain and its company do not go together");
        }
        self.mountain.iter().try_for_each(|mountain| mountain.validate(&self.state))?;
        self.delving.validate(&self.state)
    }
}
