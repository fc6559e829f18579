//! One possible future of a game. Many of them make a forecast.

use crate::{Game, Order, PlayersView, Snapshot};
use bevy_ecs::prelude::*;
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::named;
use shiftboss_rules::people::Job;
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::scramble::{UnloggedRng, scramble};
use shiftboss_rules::units::Gp;
use shiftboss_sim::claim::Claim;
use shiftboss_sim::claim::index::part_of;
use shiftboss_sim::claim::standing_orders::{Selling, StandingOrders};
use shiftboss_sim::common::context::ShiftContext;
use shiftboss_sim::common::dice::DiceState;
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::common::journal::Journal;
use shiftboss_sim::common::routine::Routine;
use shiftboss_sim::common::running::run_alone;
use shiftboss_sim::dm::redraw::{redraw_secrets, take_the_vein_as_known};
use shiftboss_sim::ore::stock::Stock;
use shiftboss_sim::ore::stock::Stocks;
use shiftboss_sim::people::hiring::CrewOrder;
use shiftboss_sim::people::worker::{Pay, Post, Worker};
use shiftboss_sim::schedule::{new_world, shift_schedule};
use shiftboss_sim::state::State;
use shiftboss_sim::state::capture::capture;
use shiftboss_sim::state::restore::restore;
use std::borrow::Borrow;
use std::collections::BTreeSet;

/// The guards that the guarded plan keeps.
const GUARDS: u32 = 6;

named! {
    /// One change to how a mine is run.
    ForecastPlan {
        AsItIs = "as it is",
        Shored = "shored",
        Bare = "bare",
        Guarded = "guarded",
        Dry = "dry",
        ThreeWatches = "three watches",
        Finished = "sell finished",
    }
}

impl ForecastPlan {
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
pub struct ForecastStart {
    state: State,
    mine: ClaimId,
    seed: u64,
    /// Set for a players' forecast, which rerolls the secrets: whether each mine has had this week's cave-in check.
    guessing: Option<Vec<bool>>,
}

/// How one future went.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    /// The company's profit, with its stock at the raw price and less the wages that it owes.
    pub profit: Gp,
    /// Whether the roof fell while the mine was being worked.
    pub cave_in: bool,
    pub deaths: usize,
    /// The week in which the mine ended, counted from the outset. It is 0 if it was over already.
    pub ended_in_week: Option<u32>,
}

impl ForecastStart {
    /// The game as it stands, with the plan's orders given at one mine.
    pub fn of(game: &Game, mine: ClaimId, plan: ForecastPlan, with_secrets: bool) -> Self {
        let view = game.view_of(mine, with_secrets);
        let known = &view.known;
        let mut trial = Game::from_validated(Snapshot::of_a_sandbox((capture(&game.world), Journal::default())));
        // A mine that is over takes no orders, and has the same future under any plan.
        _ = trial.give(plan.orders(known));
        let mut state = capture(&trial.world);
        // No DM can be asked in a forecast, so events that need approval just happen.
        state.rulebook.options.solo = true;
        state.workers.iter_mut().filter_map(|worker| worker.job.as_mut()).for_each(|job| job.is_exploring = false);
        for (mine, secrets) in state.claims.iter_mut().zip(view.secrets.iter().flat_map(|secrets| &secrets.mines)) {
            take_the_vein_as_known(&mut mine.workings, &secrets.listed);
        }
        let of_this_week = || known.rolls.iter().rev().take_while(|roll| roll.shift.week() == known.now.week());
        let checked = |id| of_this_week().any(|roll| roll.name == RollName::CaveIn && roll.claim == id);
        let guessing = (!with_secrets).then(|| known.mines.iter().map(|mine| checked(mine.claim.id)).collect());
        let seed = if with_secrets { state.dice.seed } else { known.mine().claim.scenery_seed };
        state.dice = DiceState::new(0, if with_secrets { state.dice.typed } else { Default::default() });
        Self { state, mine: known.focus, seed, guessing }
    }

    /// Uses `other`'s seed, so that two plans are compared on the same dice.
    pub fn with_the_dice_of(self, other: &Self) -> Self {
        Self { seed: other.seed, ..self }
    }
}

/// Plays futures one after another, in a world that is built only once.
pub struct Forecaster<Start> {
    start: Start,
    world: World,
    shift: Routine,
    /// The company's worth and its dead, at the start.
    before: (Gp, usize),
}

impl<Start: Borrow<ForecastStart>> Forecaster<Start> {
    pub fn from(start: Start) -> Self {
        Self { start, world: new_world(), shift: shift_schedule(), before: (Gp::ZERO, 0) }
    }

    pub fn foresee(&mut self, nth: u32, shifts: u32) -> Outcome {
        self.begin(nth);
        self.play(shifts);
        self.outcome()
    }

    /// Starts the `nth` future. It has the same dice under every plan, so that luck does not skew a comparison.
    pub fn begin(&mut self, nth: u32) {
        let ForecastStart { state, seed, guessing, .. } = self.start.borrow();
        let seed = scramble(scramble(*seed) ^ u64::from(nth));
        match guessing {
            Some(checked) => {
                let mut guess = state.clone();
                redraw_secrets(&mut guess, checked, &mut UnloggedRng::of([seed]));
                restore(&guess, &mut self.world);
            }
            None => restore(state, &mut self.world),
        }
        self.world.resource_mut::<DiceState>().seed = seed;
        self.world.insert_resource(Journal::default());
        self.before = run_alone(&mut self.world, worth_and_dead);
    }

    pub fn play(&mut self, shifts: u32) {
        (0..shifts).for_each(|_| self.shift.run(&mut self.world));
    }

    pub fn outcome(&mut self) -> Outcome {
        let (worth, dead) = run_alone(&mut self.world, worth_and_dead);
        let (mine, start) = (self.start.borrow().mine, self.start.borrow().state.shift);
        let ended = part_of::<Claim>(&self.world, mine).ended;
        let mut falls = self.world.resource::<Journal>().falls.iter();
        Outcome {
            profit: worth - self.before.0,
            cave_in: falls.any(|fall| fall.claim == mine && ended.is_none_or(|ended| fall.shift <= ended)),
            deaths: dead - self.before.1,
            ended_in_week: ended.map(|ended| if ended > start { ShiftNumber(ended.0 - start.0).week() } else { 0 }),
        }
    }
}

fn worth_and_dead(
    context: ShiftContext,
    claims: Query<(&Claim, &Stocks)>,
    workers: Query<(&Worker, &Post, &Pay)>,
) -> (Gp, usize) {
    let (rules, mut worth, mut dead) = (context.rules(), context.books.net(), 0);
    for (claim, stocks) in claims {
        let fetches = |((_, deposit), stock): (_, &Stock)| {
            stock.raw.worth(deposit, rules).raw + stock.finished.worth(deposit, rules).finished
        };
        worth += claim.deposits().zip(&stocks.0).map(fetches).sum::<Gp>().percent(100 - claim.ruler_percent);
        dead += claim.dead.len();
    }
    (worth - workers.iter().map(|(worker, post, pay)| pay.owed(worker, *post, context.now(), rules)).sum(), dead)
}
