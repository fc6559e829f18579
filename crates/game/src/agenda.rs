//! Orders and shifts, carried out in turn. A die that is rolled by hand holds up the rest until it is answered.

use super::history::PointInPlay;
use super::{Game, Order, Snapshot, fair_play};
use crate::history::{Timeline, UndoStep};
use shiftboss_campaign::company::Company;
use shiftboss_rules::calendar::SHIFTS_PER_WEEK;
use shiftboss_rules::limits;
use shiftboss_sim::claim::land::Owner;
use shiftboss_sim::common::dice::{DiceOrder, DiceState, Question, RollOverride};
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::common::journal::Journal;
use shiftboss_sim::common::order::{OrderResult, refuse};
use shiftboss_sim::foreman::orders::ManagementOrder;
use shiftboss_sim::schedule::settle;
use std::collections::VecDeque;

pub(crate) enum Task {
    /// Orders that are carried out all or none.
    Orders(Vec<Order>),
    /// An order replayed after a past roll was changed. It is dropped if it is no longer possible.
    Again(Order),
    Shifts(u32),
    /// An order that is given even if the other tasks are called off.
    Finally(Order),
}

#[derive(Default)]
pub(super) struct Agenda {
    tasks: VecDeque<Task>,
    question: Option<Question>,
    /// The point that undo will return to. It is recorded once a task has had an effect.
    unmarked: Option<PointInPlay>,
    /// How many orders could not be given again.
    dropped: usize,
    /// The question is about a roll that makes the mine, so its answer founds the game again.
    is_founding: bool,
}

impl Agenda {
    pub fn asking_for_an_opening_roll(question: Option<Question>) -> Self {
        Self { is_founding: question.is_some(), question, ..Self::default() }
    }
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
    pub fn give(&mut self, orders: impl IntoIterator<Item = Order>) -> OrderResult {
        self.take_a_step([Task::Orders(orders.into_iter().collect())])
    }

    /// As [`Self::give`], but as part of the last step of undo.
    pub fn give_more(&mut self, order: Order) -> OrderResult {
        self.call_off();
        self.take_up([Task::Orders(vec![order])])
    }

    /// Plays this many shifts as one step of undo.
    pub fn advance(&mut self, shifts: u32) -> OrderResult {
        self.must_have_time_for(shifts)?;
        self.take_a_step([Task::Shifts(shifts)])
    }

    /// As [`Self::advance`], but as part of the last step of undo.
    pub fn play_on(&mut self, shifts: u32) -> OrderResult {
        self.must_have_time_for(shifts)?;
        self.call_off();
        self.take_up([Task::Shifts(shifts)])
    }

    /// As [`Self::advance`], but dice that are usually rolled by hand are rolled from the seed.
    pub fn advance_unattended(&mut self, shifts: u32) -> OrderResult {
        self.must_have_time_for(shifts)?;
        let by_hand = self.world.resource::<DiceState>().by_hand.clone();
        let asking =
            |ask| Task::Orders(by_hand.iter().map(|&name| Order::Dice(DiceOrder::RollByHand(name, ask))).collect());
        self.take_a_step([asking(false), Task::Shifts(shifts), asking(true)])
    }

    /// Plays on to the week's end, or to the first shift that has any news of weight.
    pub fn play_until_there_is_news(&mut self) -> OrderResult {
        loop {
            let told = self.world.resource::<Journal>().story.len();
            self.play_on(1)?;
            let has_news = self.world.resource::<Journal>().story.iter_from(told).any(|entry| entry.news.weight() > 1);
            if has_news || self.now().ends_week() || self.question().is_some() {
                return Ok(());
            }
        }
    }

    /// Plays these weeks with the owner absent, as one step of undo.
    pub fn go_away(&mut self, weeks: u32) -> OrderResult {
        let shifts = weeks.saturating_mul(SHIFTS_PER_WEEK);
        self.must_have_time_for(shifts)?;
        let away = |away| Order::Management(ClaimId(0), ManagementOrder::BeAway(away));
        let back = away(self.world.resource::<Owner>().away);
        self.history.log.clear_redo();
        self.history.log.absence = Some(self.now());
        self.take_a_step([Task::Orders(vec![away(true)]), Task::Shifts(shifts), Task::Finally(back)])
    }

    /// The die that play is waiting for.
    pub fn question(&self) -> Option<&Question> {
        self.agenda.question.as_ref()
    }

    /// Answers the pending die, and resumes the waiting tasks in the same step of undo.
    pub fn answer(&mut self, reply: Reply) -> OrderResult {
        let Some(&Question { roll, dice, .. }) = self.question() else { return refuse("No die is being asked for.") };
        let order = match reply {
            Reply::Total(total) => DiceOrder::Override(roll, RollOverride::Typed(dice.read(total).or_else(refuse)?)),
            Reply::RollThisOne => DiceOrder::Override(roll, RollOverride::Waived),
            Reply::RollTheseFromNowOn => DiceOrder::RollByHand(roll.name, false),
            Reply::StopHere => {
                self.call_off();
                return Ok(());
            }
        };
        if self.agenda.is_founding {
            return self.found_again_with(order);
        }
        self.agenda.tasks.push_front(Task::Orders(vec![Order::Dice(order)]));
        self.take_up([])
    }

    fn found_again_with(&mut self, answer: DiceOrder) -> OrderResult {
        let mut spec = *self.history.log.origin.clone().expect("only a founded game asks for its opening rolls");
        match answer {
            DiceOrder::Override(roll, decided) => spec.roll_overrides.push((roll, decided)),
            DiceOrder::RollByHand(name, _) => _ = spec.by_hand.remove(&name),
            DiceOrder::Reseed(_) => {}
        }
        let founded = Self::found_with_places(&spec, self.delving().drawn.clone(), self.seed(), self.rules().clone());
        *self = founded.or_else(|why| refuse(format!("With that roll the sheet cannot be so: {}.", why.what)))?;
        Ok(())
    }

    /// What a save holds: the game and its history, as they would be if whatever waits for a die were called off.
    pub fn at_rest(&self) -> (Snapshot, Timeline) {
        let (mut snapshot, mut log) = (self.snapshot(), self.history.log.clone());
        for task in &self.agenda.tasks {
            if let Task::Finally(order) = task {
                let mut copy = Self::from_validated(snapshot);
                copy.give([order.clone()]).iter().for_each(|()| log.record_order(order.clone()));
                snapshot = copy.snapshot();
            }
        }
        (snapshot, Timeline { opening: self.history.opening().clone(), log })
    }

    /// How many orders a change of the past has made impossible, since this was last asked.
    pub fn take_dropped_orders(&mut self) -> usize {
        std::mem::take(&mut self.agenda.dropped)
    }

    fn must_have_time_for(&self, shifts: u32) -> OrderResult {
        if shifts > 0 && self.company().is_some_and(Company::is_over) {
            return refuse(fair_play::CAMPAIGN_OVER_MESSAGE);
        }
        if shifts > 0 && self.delving().is_under_way() {
            return refuse(fair_play::A_PARTY_IS_BELOW);
        }
        if self.now().0.saturating_add(shifts) > limits::SHIFTS {
            return refuse("A game can run for at most 1,000 years, which is 48,000 weeks.");
        }
        Ok(())
    }

    /// Drops whatever waits for a die, except the orders that must be given in any case.
    pub(crate) fn call_off(&mut self) {
        if self.agenda.tasks.is_empty() && !self.agenda.is_founding {
            return;
        }
        self.agenda.tasks.retain(|task| matches!(task, Task::Finally(_)));
        _ = self.take_up([]);
    }

    fn take_a_step(&mut self, tasks: impl IntoIterator<Item = Task>) -> OrderResult {
        self.call_off();
        self.agenda.unmarked = Some(self.history.log.present);
        self.take_up(tasks)
    }

    pub(super) fn take_up(&mut self, tasks: impl IntoIterator<Item = Task>) -> OrderResult {
        (self.agenda.question, self.agenda.is_founding) = (None, false);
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
                        self.drop_tasks_after_refusal(order);
                    }
                }
                Task::Shifts(left) => self.play(left),
            }
            if self.agenda.question.is_some() {
                self.agenda.tasks.push_front(task);
            }
        }
        if let Some(before) = self.agenda.unmarked.take_if(|before| *before != self.history.log.present) {
            self.history.log.mark(UndoStep::To(before));
        }
        self.agenda.unmarked.take_if(|_| self.agenda.question.is_none());
        settle(&mut self.world);
        verdict
    }

    /// Counts a refused replay. A refused deed drops the remaining tasks, which would start from the wrong square.
    fn drop_tasks_after_refusal(&mut self, refused: &Order) {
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

    /// Whether a die must be rolled by hand. If so, rolls back what was played with a placeholder for it.
    fn is_held_up(&mut self) -> bool {
        self.agenda.question = self.world.resource_mut::<DiceState>().question.take();
        self.agenda.question.is_some() && {
            self.return_to_the_present();
            true
        }
    }

    fn attempt(&mut self, orders: &[Order]) -> OrderResult {
        for (nth, order) in orders.iter().enumerate() {
            if let Err(refusal) = order.clone().carry_out(&mut self.world) {
                if nth > 0 {
                    self.return_to_the_present();
                }
                return Err(refusal);
            }
        }
        if !self.is_held_up() {
            orders.iter().cloned().for_each(|order| self.history.log.record_order(order));
        }
        Ok(())
    }

    fn play(&mut self, shifts_left: &mut u32) {
        while *shifts_left > 0 && !self.company().is_some_and(Company::is_over) {
            self.run_a_shift();
            if self.is_held_up() {
                return;
            }
            self.history.log.clear_redo();
            self.history.count_a_shift(&mut self.world);
            *shifts_left -= 1;
        }
    }
}
