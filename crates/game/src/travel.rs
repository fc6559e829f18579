//! Going back: undo, redo, changing a roll that has been made, breaking off a fight, and seeing the past again.

use crate::agenda::Task;
use crate::history::{GoingBack, HistoryBranch, PlayLog, PointInPlay, Timeline, UndoStep};
use crate::{Game, Order, PlayersView, Snapshot};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_sim::common::dice::{DiceOrder, DiceState, RollOverride};
use shiftboss_sim::common::journal::Journal;
use shiftboss_sim::common::order::{OrderResult, Refusal, refuse};
use shiftboss_sim::common::roll_log::RollId;
use shiftboss_sim::founding::new_game::new_game;
use shiftboss_sim::founding::spec::MineSpec;
use shiftboss_sim::schedule::settle;
use shiftboss_sim::state::State;

/// A saved history no longer replays the same way. This happens only if the rules have since been corrected.
struct CannotReplay;

type Replayed<T> = Result<T, CannotReplay>;

const REPLAYS: &str = "the way to the present was played or replayed in this run";

impl Game {
    /// Plays a saved history from its opening to its present. None if the rules no longer allow one of its orders.
    /// Whether it has come to the state that was saved is for the caller to check.
    pub fn replay(Timeline { opening, log }: Timeline) -> Option<Self> {
        let (mut game, present) = (Self::resume(opening).ok()?, log.present);
        game.history.log = PlayLog { present: game.history.log.present, ..log };
        game.replay_to(present).ok()?;
        Some(game)
    }

    pub fn can_undo(&self) -> bool {
        !self.history.log.undo.is_empty() && (self.going_back().is_allowed || !self.undo_goes_past_a_mountains_dice())
    }

    fn undo_goes_past_a_mountains_dice(&self) -> bool {
        self.is_on_a_mountain() && self.history.log.last_step_is_past_dice()
    }

    pub fn going_back(&self) -> GoingBack {
        self.history.log.going_back
    }

    pub fn allow_going_back(&mut self, is_allowed: bool) {
        self.history.log.going_back.is_allowed = is_allowed;
    }

    pub fn can_redo(&self) -> bool {
        !self.history.log.redo.is_empty()
    }

    pub fn undo(&mut self) -> OrderResult {
        self.call_off();
        if self.undo_goes_past_a_mountains_dice() {
            if !self.going_back().is_allowed {
                return refuse("Time has passed over that. The menu can allow going back past the dice.");
            }
            self.history.log.going_back.was_used = true;
        }
        let Some(step) = self.history.log.undo.pop() else { return refuse("There is nothing to undo.") };
        let way_back = self.apply_step_or_drop_history(step)?;
        self.history.log.redo.push(way_back);
        Ok(())
    }

    pub fn redo(&mut self) -> OrderResult {
        self.call_off();
        let Some(step) = self.history.log.redo.pop() else { return refuse("There is nothing to redo.") };
        let way_back = self.apply_step_or_drop_history(step)?;
        self.history.log.undo.push(way_back);
        Ok(())
    }

    /// Takes an undo or redo step. That can fail, since loading a save checks only the path to its present. The game
    /// then stays where it is, and its history is dropped.
    fn apply_step_or_drop_history(&mut self, step: UndoStep) -> Result<UndoStep, Refusal> {
        let present = self.snapshot();
        let way_back = self.take(step).or_else(|CannotReplay| {
            *self = Self::from_validated(present);
            refuse("That was played under rules that have since been corrected, and cannot be played again.")
        })?;

        Ok(way_back)
    }

    /// Takes an undo or redo step, and returns the step that reverses it.
    fn take(&mut self, step: UndoStep) -> Replayed<UndoStep> {
        let present = self.history.log.present;
        let other = match step {
            UndoStep::To(moment) => return self.travel_to(moment).map(|()| UndoStep::To(present)),
            UndoStep::Across(other) => *other,
        };
        let opening_rolls = other.opening_rolls.as_ref().map(|_| self.history.opening().state.dice.overrides.clone());
        if let Some(changes) = other.opening_rolls {
            self.history.begin_again(self.rebuild_opening(changes).or(Err(CannotReplay))?);
        }
        self.history.restore_checkpoint_before(other.fork, &mut self.world);
        let orders = std::mem::replace(&mut self.history.log.orders, other.orders);
        self.replay_to(other.present)?;
        Ok(UndoStep::Across(Box::new(HistoryBranch { fork: other.fork, orders, present, opening_rolls })))
    }

    /// Makes the `nth` roll of the log show another total, and plays everything since then again, as one step of undo.
    pub fn change_roll(&mut self, nth: usize, total: u32) -> OrderResult {
        self.call_off();
        if self.company().is_some() {
            return refuse("A campaign's dice fall as they fall.");
        }
        let log = &self.world.resource::<Journal>().rolls;
        let Some(roll) = log.all.get(nth) else { return refuse("There is no such roll.") };
        if nth < self.history.fixed_rolls() {
            return refuse("That roll was made before this game's history begins. Change what came of it instead.");
        }
        let (id, opening) = (log.id_at(nth, roll.shift, roll.claim, roll.name), self.history.opening());
        let from = log.changed_from.get(&nth).copied().unwrap_or(roll.result);
        let change = RollOverride::Changed { from, to: roll.dice.read(total).or_else(refuse)? };
        let is_an_opening_roll = nth < opening.journal.rolls.all.len();
        let opening_rolls = is_an_opening_roll.then(|| [&opening.state.dice.overrides[..], &[(id, change)]].concat());
        opening_rolls.clone().map(|changes| self.rebuild_opening(changes)).transpose()?;

        self.play_again_with((id, change), opening_rolls)
    }

    /// Calls the defenders off after this many rounds of the `nth` fight, which must be of the present shift.
    /// Those rounds stand as they were rolled.
    pub fn break_off(&mut self, nth: usize, rounds: usize) -> OrderResult {
        self.call_off();
        let is_in_the_history = nth >= self.history.opening().journal.fights.len();
        let fight = self.world.resource::<Journal>().fights.get(nth);
        match fight.filter(|it| is_in_the_history && it.shift == self.now() && (1..it.rounds.len()).contains(&rounds)) {
            Some(fight) => self.play_again_with((fight.first_roll_of(rounds), RollOverride::BrokenOff), None),
            None => refuse("That fight is over."),
        }
    }

    /// Plays everything since a roll again with this override of it, as one step of undo. If the roll is one of the
    /// opening's, `opening_rolls` has all the overrides of those.
    fn play_again_with(
        &mut self,
        (id, change): (RollId, RollOverride),
        opening_rolls: Option<Vec<(RollId, RollOverride)>>,
    ) -> OrderResult {
        let fork = self.history.last_moment_before(id.shift);
        let order = opening_rolls.is_none().then_some(Task::Again(Order::Dice(DiceOrder::Override(id, change))));
        let tasks: Vec<_> = order.into_iter().chain(self.history.log.tasks_since(fork)).collect();
        let other = HistoryBranch { fork, orders: self.history.log.orders_up_to(fork), present: fork, opening_rolls };
        let way_back = self.take(UndoStep::Across(Box::new(other))).ok().expect(REPLAYS);
        self.history.log.mark(way_back);
        self.take_up(tasks)
    }

    /// The game's opening, with these changes to its rolls.
    fn rebuild_opening(&self, roll_overrides: Vec<(RollId, RollOverride)>) -> Result<Snapshot, Refusal> {
        let origin =
            self.history.log.origin.as_deref().expect("only a founded game's opening rolls are open to change");
        let first = &self.history.opening().state;
        let founded =
            new_game(&MineSpec { roll_overrides, ..origin.clone() }, first.dice.seed, first.rulebook.rules.clone());
        let with_its_places = |(mut state, journal): (State, Journal)| {
            state.dice.question = None;
            Snapshot { delving: self.history.opening().delving.clone(), ..Snapshot::of_a_sandbox((state, journal)) }
        };
        founded
            .map(with_its_places)
            .or_else(|why| refuse(format!("With that roll the sheet cannot be so: {}.", why.what)))
    }

    /// What the players could see when the owner last went away, unless that has been undone.
    pub fn view_before_the_absence(&mut self) -> Option<PlayersView> {
        let began = self.history.log.absence.filter(|began| *began < self.now())?;
        self.views_since(began, 1).into_iter().next()
    }

    /// What the players could see at evenly spaced times from then to now: at most one more than `most` views.
    pub fn views_since(&mut self, then: ShiftNumber, most: u32) -> Vec<PlayersView> {
        let present = self.history.log.present;
        let shifts = (then.0..self.now().0).step_by(self.now().0.saturating_sub(then.0).div_ceil(most).max(1) as usize);
        let moments: Vec<_> = shifts.map(|shift| self.history.last_moment_before(ShiftNumber(shift + 1))).collect();
        let view_at = |moment| {
            self.travel_to(moment).ok().expect(REPLAYS);
            self.players_view()
        };
        moments.into_iter().chain([present]).map(view_at).collect()
    }

    /// Takes back whatever has been played since the present was last recorded.
    pub(crate) fn return_to_the_present(&mut self) {
        let present = self.history.log.present;
        self.history.restore_checkpoint_before(present, &mut self.world);
        self.replay_to(present).ok().expect(REPLAYS);
    }

    fn travel_to(&mut self, moment: PointInPlay) -> Replayed<()> {
        if moment < self.history.log.present {
            self.history.restore_checkpoint_before(moment, &mut self.world);
        }
        self.replay_to(moment)
    }

    fn replay_to(&mut self, moment: PointInPlay) -> Replayed<()> {
        while self.history.log.present != moment {
            match self.history.log.replay_order(moment) {
                Some(order) => order.carry_out(&mut self.world).or(Err(CannotReplay))?,
                None => {
                    self.run_a_shift();
                    self.history.count_a_shift(&mut self.world);
                }
            }
        }
        settle(&mut self.world);
        // The recorded orders answer every die rolled by hand, so a pending question means that the replay diverged.
        self.world.resource_mut::<DiceState>().question.take().map_or(Ok(()), |_| Err(CannotReplay))
    }
}
