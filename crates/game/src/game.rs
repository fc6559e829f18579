//! How a game is made, and what can be read from it. `agenda` plays it forward, and `travel` takes it back.

use crate::agenda::Agenda;
use crate::history::History;
use crate::viewer::Viewer;
use crate::{PlayersView, Snapshot, View};
use bevy_ecs::prelude::*;
use shiftboss_campaign::company::Company;
use shiftboss_campaign::opening::found_a_company;
use shiftboss_campaign::schedule::company_schedule;
use shiftboss_campaign::ventures::first_mine;
use shiftboss_delve::drawn::DrawnPlaces;
use shiftboss_delve::in_the_mine::digging_into_places;
use shiftboss_delve::{Delving, Known};
use shiftboss_mountain::mountain::Mountain;
use shiftboss_mountain::opening::NewMountain;
use shiftboss_mountain::schedule::mountain_schedule;
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::campaign::Venture;
use shiftboss_rules::named::Named;
use shiftboss_sim::common::context::Clock;
use shiftboss_sim::common::dice::DiceState;
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::common::routine::Routine;
use shiftboss_sim::common::rulebook::Rulebook;
use shiftboss_sim::dm::dials::Dial;
use shiftboss_sim::founding::new_game::new_game;
use shiftboss_sim::founding::spec::{Contradiction, MineSpec};
use shiftboss_sim::schedule::{new_world, settle, shift_schedule};
use shiftboss_sim::state::capture::capture;
use shiftboss_sim::view::mine::MineView;
use std::sync::Arc;

pub struct Game {
    pub(crate) world: World,
    pub(crate) shift: Routine,
    /// Opens the places that a shift has dug into.
    places: Routine,
    /// What a campaign's company does after each shift.
    company: Option<Routine>,
    pub(crate) history: History,
    pub(crate) agenda: Agenda,
    viewer: Viewer,
}

impl Game {
    pub fn found(spec: &MineSpec, seed: u64, rules: Arc<Rules>) -> Result<Self, Contradiction> {
        Self::found_with_places(spec, DrawnPlaces::default(), seed, rules)
    }

    /// If an opening roll is one that the DM makes, the game begins by asking for it.
    pub fn found_with_places(
        spec: &MineSpec,
        drawn: DrawnPlaces,
        seed: u64,
        rules: Arc<Rules>,
    ) -> Result<Self, Contradiction> {
        let mut opening = Snapshot::of_a_sandbox(new_game(spec, seed, rules)?);
        let question = opening.state.dice.question.take();
        opening.delving.drawn = drawn;
        let mut game = Self { agenda: Agenda::asking_for_an_opening_roll(question), ..Self::from_validated(opening) };
        game.history.log.origin = Some(Box::new(spec.clone()));
        Ok(game)
    }

    /// Begins a campaign, a scenario or a mountain. `rules` are the venture's own, under any house rules.
    pub fn embark(venture: Venture, seed: u64, tutorial: bool, rules: Arc<Rules>) -> Result<Self, Contradiction> {
        let mut world = new_world();
        if venture.is_a_mountain() {
            let mountain = NewMountain::of(venture, seed, rules)?;
            Snapshot::of_a_sandbox(mountain.mine.clone()).restore(&mut world);
            mountain.found_a_company(&mut world, venture, tutorial);
        } else {
            Snapshot::of_a_sandbox(new_game(&first_mine(venture, seed, &rules), seed, rules)?).restore(&mut world);
            found_a_company(&mut world, venture, tutorial);
        }
        Ok(Self::from_validated(Snapshot::capture(&world)))
    }

    /// Takes up a game with no history, or says what is wrong with it.
    pub fn resume(snapshot: Snapshot) -> Result<Self, &'static str> {
        snapshot.validate().map(|()| Self::from_validated(snapshot))
    }

    pub(crate) fn from_validated(snapshot: Snapshot) -> Self {
        let mut world = new_world();
        snapshot.restore(&mut world);
        settle(&mut world);
        let schedule = if snapshot.mountain.is_some() { mountain_schedule } else { company_schedule };
        let (company, viewer) = (snapshot.campaign.is_some().then(schedule), Viewer::new(&mut world));
        let history = History::starting_from(Snapshot::capture(&world));
        Self {
            world,
            shift: shift_schedule(),
            places: digging_into_places(),
            company,
            history,
            agenda: Agenda::default(),
            viewer,
        }
    }

    pub(crate) fn run_a_shift(&mut self) {
        self.shift.run(&mut self.world);
        self.places.run(&mut self.world);
        if let Some(company) = &mut self.company {
            company.run(&mut self.world);
        }
    }

    /// Plays by other rules from now on. What came before can no longer be undone.
    pub fn adopt_rules(&mut self, rules: Arc<Rules>) {
        self.world.resource_mut::<Rulebook>().rules = rules;
        settle(&mut self.world);
        self.history = History::starting_from(self.snapshot());
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::capture(&self.world)
    }

    /// The last shift played.
    pub fn now(&self) -> ShiftNumber {
        self.world.resource::<Clock>().0
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.world.resource::<Rulebook>().rules
    }

    /// The dice's seed. Every secret can be derived from it.
    pub fn seed(&self) -> u64 {
        self.world.resource::<DiceState>().seed
    }

    pub fn is_solo(&self) -> bool {
        self.world.resource::<Rulebook>().options.solo
    }

    /// None unless this is a campaign. A view has the rest of the campaign.
    pub fn company(&self) -> Option<&Company> {
        self.company.as_ref().and_then(|_| self.world.get_resource())
    }

    pub fn is_on_a_mountain(&self) -> bool {
        self.world.contains_resource::<Mountain>()
    }

    /// The expedition that is under way or has just ended, as its members know it.
    pub fn below(&self) -> Option<Known<'_>> {
        self.delving().known(self.rules())
    }

    pub(crate) fn delving(&self) -> &Delving {
        self.world.resource()
    }

    pub fn players_view(&self) -> PlayersView {
        self.players_view_reusing(&[])
    }

    /// As `players_view`, but reuses the entries in `earlier` for mines that are finished and empty.
    pub fn players_view_reusing(&self, earlier: &[Arc<MineView>]) -> PlayersView {
        self.viewer.players_view(&self.world, earlier)
    }

    pub fn view(&self, with_secrets: bool) -> View {
        self.view_of(ClaimId(0), with_secrets)
    }

    /// A view focused on one mine, or on the latest if that mine does not exist, as after an undo.
    pub fn view_of(&self, focus: ClaimId, with_secrets: bool) -> View {
        let secrets = with_secrets.then(|| self.viewer.secrets(&self.world, self.history.fixed_rolls()));
        View { known: Arc::new(self.players_view().into_looking_at(focus)), secrets }
    }

    /// The values of a mine that a DM can set, as they stand.
    pub fn dials(&self, claim: ClaimId) -> Vec<(Dial, Option<f64>)> {
        let state = capture(&self.world);
        Dial::ALL.iter().filter_map(|&dial| Some((dial, dial.read(&state, claim)?))).collect()
    }
}
