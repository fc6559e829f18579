//! The orders given and occasional checkpoints: enough to rebuild any moment of this sitting.

use super::agenda::Task;
use super::{Order, Snapshot};
use crate::campaign::Campaign;
use crate::delve::Delving;
use crate::rules::calendar::{SHIFTS_PER_MONTH, ShiftNumber};
use crate::sim::journal::{Bookmark, Journal};
use crate::sim::state::State;
use bevy_ecs::prelude::*;

/// After this many shifts and this many orders. Later moments compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    shift: ShiftNumber,
    orders: usize,
}

/// Past this many, the older ones are thinned out, so that a long game's history stays small.
const MOST_CHECKPOINTS: usize = 24;

/// One step of undo or redo.
pub enum Step {
    To(Moment),
    /// To how things went before a roll was changed, or after.
    Across(Box<OtherPast>),
}

pub struct OtherPast {
    /// The last moment that it shares with this one.
    pub fork: Moment,
    pub orders: Vec<(ShiftNumber, Order)>,
    pub present: Moment,
    /// If even its opening rolls were different.
    pub opening: Option<Snapshot>,
}

struct Checkpoint {
    moment: Moment,
    state: State,
    campaign: Option<Campaign>,
    delving: Delving,
    bookmark: Bookmark,
}

impl Checkpoint {
    /// `state` is the world's own.
    fn of(moment: Moment, state: State, world: &World) -> Self {
        let (campaign, delving) = (world.get_resource().cloned(), world.resource::<Delving>().clone());
        Self { moment, state, campaign, delving, bookmark: world.resource::<Journal>().bookmark() }
    }
}

pub struct History {
    present: Moment,
    /// Each with the shift that it was given after. Those past the present are kept for redo.
    pub orders: Vec<(ShiftNumber, Order)>,
    /// Never empty, and none is later than the present.
    checkpoints: Vec<Checkpoint>,
    next_checkpoint: u32,
    pub undo: Vec<Step>,
    pub redo: Vec<Step>,
}

impl History {
    pub fn starting_from(state: State, world: &World) -> Self {
        let present = Moment { shift: state.shift, orders: 0 };
        let next_checkpoint = due_after(&state);
        let checkpoints = vec![Checkpoint::of(present, state, world)];
        Self { present, orders: Vec::new(), checkpoints, next_checkpoint, undo: Vec::new(), redo: Vec::new() }
    }

    pub fn present(&self) -> Moment {
        self.present
    }

    pub fn record_order(&mut self, order: Order) {
        self.forget_the_future();
        self.orders.push((self.present.shift, order));
        self.present.orders += 1;
    }

    pub fn record_shift(&mut self, world: &World) {
        self.forget_the_future();
        self.replay_shift(world);
    }

    fn forget_the_future(&mut self) {
        self.orders.truncate(self.present.orders);
        self.redo.clear();
    }

    pub fn mark(&mut self, way_back: Step) {
        self.undo.push(way_back);
        self.redo.clear();
    }

    pub fn opening(&self) -> (&State, Bookmark) {
        (&self.checkpoints[0].state, self.checkpoints[0].bookmark)
    }

    /// Puts another opening in the place of the first checkpoint, and returns the old one.
    pub fn begin_again(&mut self, state: State, bookmark: Bookmark) -> (State, Bookmark) {
        self.checkpoints.truncate(1);
        let first = &mut self.checkpoints[0];
        (std::mem::replace(&mut first.state, state), std::mem::replace(&mut first.bookmark, bookmark))
    }

    /// After every order that came before this shift, or else the opening.
    pub fn last_moment_before(&self, shift: ShiftNumber) -> Moment {
        let orders = self.orders[..self.present.orders].partition_point(|(given, _)| *given < shift);
        Moment { shift: ShiftNumber(shift.0.saturating_sub(1)), orders }.max(self.checkpoints[0].moment)
    }

    pub fn orders_up_to(&self, moment: Moment) -> Vec<(ShiftNumber, Order)> {
        self.orders[..moment.orders].to_vec()
    }

    /// All that was done from then to the present.
    pub fn tasks_since(&self, then: Moment) -> Vec<Task> {
        let (mut tasks, mut now) = (Vec::new(), then.shift);
        for (given, order) in &self.orders[then.orders..self.present.orders] {
            tasks.extend([Task::Shifts(given.0 - now.0), Task::Again(order.clone())]);
            now = *given;
        }
        tasks.push(Task::Shifts(self.present.shift.0 - now.0));
        tasks
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn restore_checkpoint_before(&mut self, moment: Moment, world: &mut World) {
        // Later checkpoints go, since the journal that they point into is cut short.
        self.checkpoints.truncate(self.checkpoints.partition_point(|checkpoint| checkpoint.moment <= moment));
        let checkpoint = self.checkpoints.last().expect("no moment is earlier than the first checkpoint");
        checkpoint.state.restore(world);
        checkpoint.campaign.iter().for_each(|campaign| world.insert_resource(campaign.clone()));
        world.insert_resource(checkpoint.delving.clone());
        world.resource_mut::<Journal>().turn_back_to(checkpoint.bookmark);
        self.present = checkpoint.moment;
        self.next_checkpoint = due_after(&checkpoint.state);
    }

    /// The next order on the way to `goal`, unless a shift comes first.
    pub fn replay_order(&mut self, goal: Moment) -> Option<Order> {
        let (_, order) =
            self.orders[..goal.orders].get(self.present.orders).filter(|(given, _)| *given == self.present.shift)?;
        self.present.orders += 1;
        Some(order.clone())
    }

    pub fn replay_shift(&mut self, world: &World) {
        self.present.shift = self.present.shift.next();
        if self.present.shift.0 >= self.next_checkpoint {
            let state = State::of(world);
            self.next_checkpoint = due_after(&state);
            self.checkpoints.push(Checkpoint::of(self.present, state, world));
            if self.checkpoints.len() > MOST_CHECKPOINTS {
                self.drop_a_checkpoint();
            }
        }
    }
}

impl History {
    /// The one whose loss leaves the smallest gap for its age, since undo seldom goes far back.
    fn drop_a_checkpoint(&mut self) {
        let shift = |nth: usize| f64::from(self.checkpoints[nth].moment.shift.0);
        let loss = |nth: &usize| (shift(nth + 1) - shift(nth - 1)) / (f64::from(self.present.shift.0) - shift(nth - 1));
        let least_missed = (1..self.checkpoints.len() - 1).min_by(|a, b| loss(a).total_cmp(&loss(b)));
        self.checkpoints.remove(least_missed.expect("there are more than two"));
    }
}

/// Yearly, so that undo costs the same in an old game. A vast one is copied less often, or copying would outweigh play.
fn due_after(state: &State) -> u32 {
    state.shift.0 + (12 * SHIFTS_PER_MONTH).max(state.size() as u32 / 8)
}
