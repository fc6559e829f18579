//! The orders given and occasional checkpoints: enough to rebuild any moment of this sitting.

use super::Order;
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

struct Checkpoint {
    moment: Moment,
    state: State,
    bookmark: Bookmark,
}

pub struct History {
    present: Moment,
    /// Each with the shift that it was given after. Those past the present are kept for redo.
    orders: Vec<(ShiftNumber, Order)>,
    /// Never empty, and none is later than the present.
    checkpoints: Vec<Checkpoint>,
    next_checkpoint: u32,
    undo: Vec<Moment>,
    redo: Vec<Moment>,
}

impl History {
    pub fn starting_from(state: State, bookmark: Bookmark) -> Self {
        let present = Moment { shift: state.shift, orders: 0 };
        let next_checkpoint = due_after(&state);
        let checkpoints = vec![Checkpoint { moment: present, state, bookmark }];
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

    /// Makes all that has happened since `before` one step of undo.
    pub fn mark_step(&mut self, before: Moment) {
        if before != self.present {
            self.undo.push(before);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn step_back(&mut self) -> Option<Moment> {
        self.undo.pop().inspect(|_| self.redo.push(self.present))
    }

    pub fn step_forward(&mut self) -> Option<Moment> {
        self.redo.pop().inspect(|_| self.undo.push(self.present))
    }

    pub fn restore_checkpoint_before(&mut self, moment: Moment, world: &mut World) {
        // Later checkpoints go, since the journal that they point into is cut short.
        self.checkpoints.truncate(self.checkpoints.partition_point(|checkpoint| checkpoint.moment <= moment));
        let checkpoint = self.checkpoints.last().expect("no moment is earlier than the first checkpoint");
        checkpoint.state.restore(world);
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
            self.checkpoints.push(Checkpoint {
                moment: self.present,
                state,
                bookmark: world.resource::<Journal>().bookmark(),
            });
        }
    }
}

/// Bigger games are copied less often, so that checkpoints cost each shift the same at any size.
fn due_after(state: &State) -> u32 {
    state.shift.0 + 12 * SHIFTS_PER_MONTH + 2 * state.size() as u32
}
