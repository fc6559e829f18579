//! One possible future of a game. Many of them make a forecast.

use super::{Game, Order, PlayersView, Snapshot};
use crate::rules::calendar::ShiftNumber;
use crate::rules::named::named;
use crate::rules::people::Job;
use crate::rules::rolls::RollName;
use crate::rules::scramble::{Scratch, scramble};
use crate::rules::units::Gp;
use crate::sim::books::Books;
use crate::sim::claim::{Claim, ClaimId};
use crate::sim::crew::{CrewOrder, Post, Worker};
use crate::sim::dice::DiceCup;
use crate::sim::journal::{Bookmark, Journal};
use crate::sim::payroll::Pay;
use crate::sim::standing::{Selling, StandingOrders};
use crate::sim::state::{State, all};
use crate::sim::stock::Stock;
use std::collections::BTreeSet;

/// The guards that the guarded plan keeps.
const GUARDS: u32 = 6;

named! {
    /// One change to how a mine is run.
    Plan {
        AsItIs = "as it is",
        Shored = "shored",
        Bare = "bare",
        Guarded = "guarded",
        Dry = "dry",
        ThreeWatches = "three watches",
        Finished = "sell finished",
    }
}

impl Plan {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::AsItIs => "The crew and the orders stay as they are.",
            Self::Shored => "The foreman hires shorers, and keeps the roof shored.",
            Self::Bare => "The shorers are dismissed, and no more sets are stood.",
            Self::Guarded => "At least six guards are kept.",
            Self::Dry => "The foreman hires bailers and buys pumps as they are needed.",
            Self::ThreeWatches => "The faces are kept full, day and night.",
            Self::Finished => "Everything is smelted or cut, and sold each week.",
        }
    }

    fn orders(self, known: &PlayersView) -> Vec<Order> {
        let (mine, mut dismissed) = (known.mine(), BTreeSet::new());
        let mut standing: StandingOrders = mine.affairs.standing.clone();
        match self {
            Self::AsItIs => {}
            Self::Shored => standing.keep_shored = true,
            Self::Bare => {
                standing.keep_shored = false;
                let shores = |job| job == Job::Shore || job == Job::Help && mine.claim.smelter.is_none();
                let shorers = mine.crew.iter().filter(|hand| shores(hand.post.job) && hand.caught.is_none());
                dismissed.extend(shorers.map(|hand| hand.worker.id));
            }
            Self::Guarded => standing.guards = standing.guards.max(GUARDS),
            Self::Dry => standing.keep_dry = true,
            Self::ThreeWatches => standing.full_watches = 3,
            Self::Finished => standing.sell = Selling::Finished,
        }
        let dismissal = (!dismissed.is_empty()).then_some(Order::Crew(known.focus, CrewOrder::Dismiss(dismissed)));
        [Order::Standing(known.focus, standing)].into_iter().chain(dismissal).collect()
    }
}

/// Where all the futures of one plan start from.
#[derive(Clone)]
pub struct Outset {
    state: State,
    mine: ClaimId,
    seed: u64,
    /// For the players: whether each mine has had this week's cave-in check. The secrets are then drawn afresh.
    guessing: Option<Vec<bool>>,
}

impl Outset {
    /// So that it differs from the other by less than their luck.
    pub fn with_the_dice_of(self, other: &Self) -> Self {
        Self { seed: other.seed, ..self }
    }
}

/// How one future went.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    /// The company's, with its stock at the raw price and less the wages that it owes.
    pub profit: Gp,
    /// Whether the roof fell while the mine was being worked.
    pub cave_in: bool,
    pub deaths: usize,
    /// The week in which the mine ended, counted from the outset. It is 0 if it was over already.
    pub ended_in_week: Option<u32>,
}

impl Game {
    pub fn outset(&self, mine: ClaimId, plan: Plan, with_secrets: bool) -> Outset {
        let view = self.view_of(mine, with_secrets);
        let known = &view.known;
        let mut trial = Self::from_sound(Snapshot::of_a_sandbox(State::of(&self.world), Journal::default()));
        // A mine that is over takes no orders, and has the same future under any plan.
        _ = trial.give(plan.orders(known));
        let mut state = State::of(&trial.world);
        // Nobody is there to be asked, so what would wait for a yes is counted as happening.
        state.rulebook.options.solo = true;
        state.claims.iter_mut().for_each(|mine| mine.claim.delving.clear());
        for (mine, secrets) in state.claims.iter_mut().zip(view.secrets.iter().flat_map(|secrets| &secrets.mines)) {
            mine.affairs.hidden.chart(&secrets.listed);
        }
        let of_this_week = || known.rolls.iter().rev().take_while(|roll| roll.shift.week() == known.now.week());
        let checked = |id| of_this_week().any(|roll| roll.name == RollName::CaveIn && roll.claim == id);
        let guessing = (!with_secrets).then(|| known.mines.iter().map(|mine| checked(mine.claim.id)).collect());
        let seed = if with_secrets { state.dice.seed } else { known.mine().claim.scenery_seed };
        state.dice = DiceCup::new(0, if with_secrets { state.dice.typed } else { Default::default() });
        Outset { state, mine: known.focus, seed, guessing }
    }
}

/// Plays futures one after another, in a world that is built only once.
pub struct Seer<'a> {
    outset: &'a Outset,
    game: Game,
    /// The company's worth and its dead, at the outset.
    before: (Gp, usize),
}

impl<'a> Seer<'a> {
    pub fn from(outset: &'a Outset) -> Self {
        let game = Game::from_sound(Snapshot::of_a_sandbox(outset.state.clone(), Journal::default()));
        Self { outset, game, before: (Gp::ZERO, 0) }
    }

    pub fn foresee(&mut self, nth: u32, shifts: u32) -> Outcome {
        self.begin(nth);
        self.play(shifts);
        self.outcome()
    }

    /// The `nth` future has the same dice under every plan, so that plans differ by less than their luck.
    pub fn begin(&mut self, nth: u32) {
        let Outset { state, seed, guessing, .. } = self.outset;
        let (world, seed) = (&mut self.game.world, scramble(scramble(*seed) ^ u64::from(nth)));
        match guessing {
            Some(checked) => {
                let mut guess = state.clone();
                guess.redraw_secrets(checked, &mut Scratch::of([seed]));
                guess.restore(world);
            }
            None => state.restore(world),
        }
        world.resource_mut::<DiceCup>().seed = seed;
        world.resource_mut::<Journal>().turn_back_to(Bookmark::default());
        self.before = self.worth_and_dead();
    }

    pub fn play(&mut self, shifts: u32) {
        (0..shifts).for_each(|_| self.game.shift.run(&mut self.game.world));
    }

    fn outcome(&self) -> Outcome {
        let (world, start) = (&self.game.world, self.outset.state.shift);
        let (worth, dead) = self.worth_and_dead();
        let ended = all::<&Claim>(world)[self.outset.mine.0 as usize].ended;
        let mut falls = world.resource::<Journal>().falls.iter();
        Outcome {
            profit: worth - self.before.0,
            cave_in: falls.any(|fall| fall.claim == self.outset.mine && ended.is_none_or(|ended| fall.shift <= ended)),
            deaths: dead - self.before.1,
            ended_in_week: ended.map(|ended| if ended > start { ShiftNumber(ended.0 - start.0).week() } else { 0 }),
        }
    }

    fn worth_and_dead(&self) -> (Gp, usize) {
        let (world, rules, now) = (&self.game.world, self.game.rules(), self.game.now());
        let (mut worth, mut dead) = (world.resource::<Books>().net(), 0);
        for (claim, stock) in all::<(&Claim, &Stock)>(world) {
            let fetches =
                stock.raw.worth(&claim.deposit, rules).raw + stock.finished.worth(&claim.deposit, rules).finished;
            worth += fetches.percent(100 - claim.ruler_percent);
            dead += claim.dead.len();
        }
        let owed = all::<(&Worker, &Post, &Pay)>(world)
            .into_iter()
            .map(|(worker, post, pay)| pay.owed(worker, *post, now, rules));
        (worth - owed.sum(), dead)
    }
}
