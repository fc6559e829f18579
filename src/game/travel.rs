//! Going back: undo, redo, changing a roll that has been made, and seeing the past again.

use super::agenda::Task;
use super::history::{Moment, OtherPast, Step};
use super::{Game, Order, PlayersView, Snapshot};
use crate::rules::calendar::ShiftNumber;
use crate::sim::dice::{DiceOrder, RollId, Settlement};
use crate::sim::journal::Journal;
use crate::sim::{Refusal, Verdict, refuse};

impl Game {
    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) -> Verdict {
        self.call_off();
        let Some(step) = self.history.undo.pop() else { return refuse("There is nothing to undo.") };
        let way_back = self.take(step);
        self.history.redo.push(way_back);
        Ok(())
    }

    pub fn redo(&mut self) -> Verdict {
        self.call_off();
        let Some(step) = self.history.redo.pop() else { return refuse("There is nothing to redo.") };
        let way_back = self.take(step);
        self.history.undo.push(way_back);
        Ok(())
    }

    /// Returns the step that leads back again.
    fn take(&mut self, step: Step) -> Step {
        let present = self.history.present();
        let other = match step {
            Step::To(moment) => {
                self.travel_to(moment);
                return Step::To(present);
            }
            Step::Across(other) => *other,
        };
        let opening = other.opening.map(|Snapshot { state, journal, .. }| {
            let (old_state, bookmark) = self.history.begin_again(state, journal.bookmark());
            let mut old_journal = std::mem::replace(&mut *self.world.resource_mut::<Journal>(), journal);
            old_journal.turn_back_to(bookmark);
            Snapshot::of_a_sandbox(old_state, old_journal)
        });
        self.rewind_to(other.fork);
        let orders = std::mem::replace(&mut self.history.orders, other.orders);
        self.travel_to(other.present);
        Step::Across(Box::new(OtherPast { fork: other.fork, orders, present, opening }))
    }

    pub(super) fn fixed_rolls(&self) -> usize {
        if self.origin.is_some() { 0 } else { self.history.opening().1.rolls() }
    }

    /// Makes the `nth` roll of the log show another total, and plays everything since then again, as one step of undo.
    pub fn change_roll(&mut self, nth: usize, total: u32) -> Verdict {
        self.call_off();
        if self.campaign().is_some() {
            return refuse("A campaign's dice fall as they fall.");
        }
        let log = &self.world.resource::<Journal>().rolls;
        let Some(roll) = log.get(nth) else { return refuse("There is no such roll.") };
        if nth < self.fixed_rolls() {
            return refuse("That roll was made before this game was opened. Change what came of it instead.");
        }
        let id = RollId::after(&log[..nth], roll.shift, roll.claim, roll.name);
        let to = roll.dice.read(total).or_else(refuse)?;
        let change = Settlement::Changed { from: roll.changed_from.unwrap_or(roll.result), to };
        let opening = (nth < self.history.opening().1.rolls()).then(|| self.found_again((id, change))).transpose()?;
        let fork = self.history.last_moment_before(id.shift);
        let settle = opening.is_none().then_some(Task::Again(Order::Dice(DiceOrder::Settle(id, change))));
        let tasks: Vec<_> = settle.into_iter().chain(self.history.tasks_since(fork)).collect();
        let orders = self.history.orders_up_to(fork);
        let way_back = self.take(Step::Across(Box::new(OtherPast { fork, orders, present: fork, opening })));
        self.history.mark(way_back);
        self.take_up(tasks)
    }

    fn found_again(&self, change: (RollId, Settlement)) -> Result<Snapshot, Refusal> {
        let (first, _) = self.history.opening();
        let mut prospectus = self.origin.clone().expect("only a founded game's opening rolls are open to change");
        prospectus.settled = first.dice.settled.iter().copied().chain([change]).collect();
        match prospectus.found(first.dice.seed, first.rulebook.rules.clone()) {
            Ok((state, journal)) => Ok(Snapshot::of_a_sandbox(state, journal)),
            Err(contradiction) => refuse(format!("With that roll the sheet cannot be so: {}.", contradiction.what)),
        }
    }

    /// What the players could see at evenly spaced times from then to now: at most one more than `most` views.
    pub fn views_since(&mut self, then: ShiftNumber, most: u32) -> Vec<PlayersView> {
        let present = self.history.present();
        let shifts = (then.0..self.now().0).step_by(self.now().0.saturating_sub(then.0).div_ceil(most).max(1) as usize);
        let moments: Vec<_> = shifts.map(|shift| self.history.last_moment_before(ShiftNumber(shift + 1))).collect();
        let view_at = |moment| {
            self.travel_to(moment);
            self.players_view()
        };
        moments.into_iter().chain([present]).map(view_at).collect()
    }

    fn travel_to(&mut self, moment: Moment) {
        if moment < self.history.present() { self.rewind_to(moment) } else { self.replay_to(moment) }
    }

    /// Restores the last checkpoint before a moment, and replays the orders and shifts since.
    pub(super) fn rewind_to(&mut self, moment: Moment) {
        self.history.restore_checkpoint_before(moment, &mut self.world);
        self.replay_to(moment);
    }

    fn replay_to(&mut self, moment: Moment) {
        while self.history.present() != moment {
            match self.history.replay_order(moment) {
                Some(order) => order.carry_out(&mut self.world).expect("an order that was obeyed once is obeyed again"),
                None => {
                    self.run_a_shift();
                    self.history.replay_shift(&self.world);
                }
            }
        }
    }
}
