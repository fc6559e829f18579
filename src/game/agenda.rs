//! Orders and shifts, carried out in turn. A die that is rolled by hand holds up the rest until it is answered.

use super::history::{Moment, Step};
use super::{Game, Order, Snapshot, fair_play};
use crate::campaign::Campaign;
use crate::rules::calendar::SHIFTS_PER_WEEK;
use crate::rules::limits;
use crate::sim::claim::ClaimId;
use crate::sim::dice::{DiceCup, DiceOrder, Question, Settlement};
use crate::sim::journal::Journal;
use crate::sim::management::{ManagementOrder, Owner};
use crate::sim::{Verdict, refuse};
use std::collections::VecDeque;

pub(super) enum Task {
    /// All of them, or none.
    Orders(Vec<Order>),
    /// An order of a past that has since been changed, and that may no longer be possible.
    Again(Order),
    Shifts(u32),
    /// Given even if the rest is called off.
    Finally(Order),
}

#[derive(Default)]
pub(super) struct Agenda {
    tasks: VecDeque<Task>,
    question: Option<Question>,
    /// Where undo will come back to, once anything has happened.
    unmarked: Option<Moment>,
    /// How many orders could not be given again.
    dropped: usize,
}

/// What can be said when a die is asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reply {
    Total(u32),
    RollThisOne,
    RollTheseFromNowOn,
    /// What has been played stays, and the rest is not played.
    StopHere,
}

impl Game {
    /// Carries out these orders as one step of undo: all of them, or none.
    pub fn give(&mut self, orders: impl IntoIterator<Item = Order>) -> Verdict {
        self.take_a_step([Task::Orders(orders.into_iter().collect())])
    }

    /// As [`Self::give`], but as part of the last step of undo.
    pub fn give_more(&mut self, order: Order) -> Verdict {
        self.call_off();
        self.take_up([Task::Orders(vec![order])])
    }

    /// Plays this many shifts as one step of undo.
    pub fn advance(&mut self, shifts: u32) -> Verdict {
        self.must_have_time_for(shifts)?;
        self.take_a_step([Task::Shifts(shifts)])
    }

    /// As [`Self::advance`], but as part of the last step of undo.
    pub fn play_on(&mut self, shifts: u32) -> Verdict {
        self.must_have_time_for(shifts)?;
        self.call_off();
        self.take_up([Task::Shifts(shifts)])
    }

    /// As [`Self::advance`], with nobody there to roll by hand: the seed rolls for them this once.
    pub fn advance_unattended(&mut self, shifts: u32) -> Verdict {
        self.must_have_time_for(shifts)?;
        let by_hand = self.world.resource::<DiceCup>().by_hand.clone();
        let asking =
            |ask| Task::Orders(by_hand.iter().map(|&name| Order::Dice(DiceOrder::RollByHand(name, ask))).collect());
        self.take_a_step([asking(false), Task::Shifts(shifts), asking(true)])
    }

    /// Plays on to the week's end, or to the first shift that has any news of weight.
    pub fn play_until_there_is_news(&mut self) -> Verdict {
        loop {
            let told = self.world.resource::<Journal>().story.len();
            self.play_on(1)?;
            let has_news = self.world.resource::<Journal>().story[told..].iter().any(|entry| entry.news.weight() > 1);
            if has_news || self.now().ends_week() || self.question().is_some() {
                return Ok(());
            }
        }
    }

    /// Plays these weeks with the owner absent, as one step of undo.
    pub fn go_away(&mut self, weeks: u32) -> Verdict {
        let shifts = weeks.saturating_mul(SHIFTS_PER_WEEK);
        self.must_have_time_for(shifts)?;
        let away = |away| Order::Management(ClaimId(0), ManagementOrder::BeAway(away));
        let back = away(self.world.resource::<Owner>().away);
        self.take_a_step([Task::Orders(vec![away(true)]), Task::Shifts(shifts), Task::Finally(back)])
    }

    /// The die that play is waiting for.
    pub fn question(&self) -> Option<&Question> {
        self.agenda.question.as_ref()
    }

    /// Answers it, and goes on with what was held up, in the same step of undo.
    pub fn answer(&mut self, reply: Reply) -> Verdict {
        let Some(&Question { roll, dice, .. }) = self.question() else { return refuse("No die is being asked for.") };
        let order = match reply {
            Reply::Total(total) => DiceOrder::Settle(roll, Settlement::Typed(dice.read(total).or_else(refuse)?)),
            Reply::RollThisOne => DiceOrder::Settle(roll, Settlement::Waived),
            Reply::RollTheseFromNowOn => DiceOrder::RollByHand(roll.name, false),
            Reply::StopHere => {
                self.call_off();
                return Ok(());
            }
        };
        self.agenda.tasks.push_front(Task::Orders(vec![Order::Dice(order)]));
        self.take_up([])
    }

    /// The game as it would be if whatever waits for a die were called off. A save holds nothing half done.
    pub fn snapshot_at_rest(&self) -> Snapshot {
        let last_order = |task: &Task| if let Task::Finally(order) = task { Some(order.clone()) } else { None };
        let last_orders: Vec<_> = self.agenda.tasks.iter().filter_map(last_order).collect();
        if last_orders.is_empty() {
            return self.snapshot();
        }
        let mut copy = Self::from_sound(self.snapshot());
        _ = copy.take_up(last_orders.into_iter().map(Task::Finally));
        copy.snapshot()
    }

    /// How many orders a change of the past has made impossible, since this was last asked.
    pub fn take_dropped_orders(&mut self) -> usize {
        std::mem::take(&mut self.agenda.dropped)
    }

    fn must_have_time_for(&self, shifts: u32) -> Verdict {
        if shifts > 0 && self.campaign().is_some_and(Campaign::is_over) {
            return refuse(fair_play::IT_IS_OVER);
        }
        if shifts > 0 && self.delving().is_under_way() {
            return refuse(fair_play::A_PARTY_IS_BELOW);
        }
        if self.now().0.saturating_add(shifts) > limits::SHIFTS {
            return refuse("A game can run for at most 1,000 years, which is 48,000 weeks.");
        }
        Ok(())
    }

    pub(super) fn call_off(&mut self) {
        self.agenda.tasks.retain(|task| matches!(task, Task::Finally(_)));
        _ = self.take_up([]);
    }

    fn take_a_step(&mut self, tasks: impl IntoIterator<Item = Task>) -> Verdict {
        self.call_off();
        self.agenda.unmarked = Some(self.history.present());
        self.take_up(tasks)
    }

    pub(super) fn take_up(&mut self, tasks: impl IntoIterator<Item = Task>) -> Verdict {
        self.agenda.question = None;
        self.agenda.tasks.extend(tasks);
        let mut verdict = Ok(());
        while self.agenda.question.is_none()
            && let Some(mut task) = self.agenda.tasks.pop_front()
        {
            match &mut task {
                Task::Orders(orders) => {
                    verdict = verdict.and(self.attempt(orders));
                    self.keep_pace_with_the_party(orders);
                }
                Task::Again(order) | Task::Finally(order) => {
                    if self.attempt(std::slice::from_ref(order)).is_err() {
                        self.drop_what_cannot_follow(order);
                    }
                }
                Task::Shifts(left) => self.play(left),
            }
            if self.agenda.question.is_some() {
                self.agenda.tasks.push_front(task);
            }
        }
        if let Some(before) = self.agenda.unmarked.take_if(|before| *before != self.history.present()) {
            self.history.mark(Step::To(before));
        }
        self.agenda.unmarked.take_if(|_| self.agenda.question.is_none());
        verdict
    }

    /// Once a party's past has gone another way, the rest of its steps would be taken from the wrong squares.
    fn drop_what_cannot_follow(&mut self, refused: &Order) {
        self.agenda.dropped += 1;
        if matches!(refused, Order::Delve(_)) && self.delving().is_under_way() {
            self.agenda.dropped += self.agenda.tasks.drain(..).filter(|task| matches!(task, Task::Again(_))).count();
            self.keep_pace_with_the_party(std::slice::from_ref(refused));
        }
    }

    fn keep_pace_with_the_party(&mut self, given: &[Order]) {
        if self.agenda.question.is_none() && given.iter().any(|order| matches!(order, Order::Delve(_))) {
            self.agenda.tasks.push_front(Task::Shifts(self.delving().shifts_due(self.now())));
        }
    }

    /// What was played with a stand-in for a die is taken back whole.
    fn is_held_up(&mut self) -> bool {
        self.agenda.question = self.world.resource_mut::<DiceCup>().question.take();
        self.agenda.question.is_some() && {
            self.rewind_to(self.history.present());
            true
        }
    }

    fn attempt(&mut self, orders: &[Order]) -> Verdict {
        for (nth, order) in orders.iter().enumerate() {
            if let Err(refusal) = order.clone().carry_out(&mut self.world) {
                if nth > 0 {
                    self.rewind_to(self.history.present());
                }
                return Err(refusal);
            }
        }
        if !self.is_held_up() {
            orders.iter().cloned().for_each(|order| self.history.record_order(order));
        }
        Ok(())
    }

    fn play(&mut self, shifts_left: &mut u32) {
        while *shifts_left > 0 && !self.campaign().is_some_and(Campaign::is_over) {
            self.run_a_shift();
            if self.is_held_up() {
                return;
            }
            self.history.record_shift(&self.world);
            *shifts_left -= 1;
        }
    }
}
