//! The orders given and occasional checkpoints: enough to rebuild any moment of a game.

use crate::agenda::Task;
use crate::{Order, Snapshot};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::{SHIFTS_PER_MONTH, ShiftNumber};
use shiftboss_sim::common::dice::RollOverride;
use shiftboss_sim::common::journal::Journal;
use shiftboss_sim::common::roll_log::RollId;
use shiftboss_sim::founding::spec::MineSpec;
use shiftboss_sim::state::State;

/// After this many shifts and this many orders. Later moments compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct PointInPlay {
    pub shift: ShiftNumber,
    orders: usize,
}

/// Past this many, the older ones are thinned out, so that a long game's history stays small.
const MOST_CHECKPOINTS: usize = 24;

/// One step of undo or redo.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum UndoStep {
    To(PointInPlay),
    /// Switches to the history from before a roll was changed, or back to the one after.
    Across(Box<HistoryBranch>),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct HistoryBranch {
    /// The last point that the other history shares with the current one.
    pub fork: PointInPlay,
    pub orders: Vec<(ShiftNumber, Order)>,
    pub present: PointInPlay,
    /// The other history's overrides of the opening rolls, if those differ too.
    pub opening_rolls: Option<Vec<(RollId, RollOverride)>>,
}

/// Whether undo can go back past time and dice, on a mountain. It always can elsewhere.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct GoingBack {
    pub is_allowed: bool,
    pub was_used: bool,
}

/// All that has been done since a game's opening, and the steps of undo and redo through it.
#[derive(Clone, Serialize, Deserialize)]
pub struct PlayLog {
    /// What the game was founded from, if the log goes back that far. With it, even the opening rolls can be changed.
    pub(crate) origin: Option<Box<MineSpec>>,
    pub(crate) present: PointInPlay,
    /// Each with the shift that it was given after. Those past the present are kept for redo.
    pub(crate) orders: Vec<(ShiftNumber, Order)>,
    pub(crate) undo: Vec<UndoStep>,
    pub(crate) redo: Vec<UndoStep>,
    /// The shift after which the owner last went away. An absence that has been undone is kept for as long as it can be redone.
    pub(crate) absence: Option<ShiftNumber>,
    #[serde(default)]
    pub(crate) going_back: GoingBack,
}

impl PlayLog {
    pub(crate) fn record_order(&mut self, order: Order) {
        self.clear_redo();
        self.orders.push((self.present.shift, order));
        self.present.orders += 1;
    }

    pub(crate) fn clear_redo(&mut self) {
        if !self.redo.is_empty() {
            self.absence.take_if(|began| *began >= self.present.shift);
        }
        self.orders.truncate(self.present.orders);
        self.redo.clear();
    }

    pub(crate) fn mark(&mut self, way_back: UndoStep) {
        self.undo.push(way_back);
        self.redo.clear();
    }

    /// Whether time has passed or dice have been rolled since the last step of undo.
    pub(crate) fn last_step_is_past_dice(&self) -> bool {
        self.undo.last().is_some_and(|step| match step {
            UndoStep::To(then) => {
                then.shift < self.present.shift
                    || self
                        .orders
                        .iter()
                        .take(self.present.orders)
                        .skip(then.orders)
                        .any(|(_, order)| order.tempts_fate())
            }
            UndoStep::Across(_) => true,
        })
    }

    pub(crate) fn orders_up_to(&self, moment: PointInPlay) -> Vec<(ShiftNumber, Order)> {
        self.orders[..moment.orders].to_vec()
    }

    /// The tasks that replay everything from `then` to the present.
    pub(crate) fn tasks_since(&self, then: PointInPlay) -> Vec<Task> {
        let (mut tasks, mut now) = (Vec::new(), then.shift);
        for (given, order) in &self.orders[then.orders..self.present.orders] {
            tasks.extend([Task::Shifts(given.0 - now.0), Task::Again(order.clone())]);
            now = *given;
        }
        tasks.push(Task::Shifts(self.present.shift.0 - now.0));
        tasks
    }

    /// The next order on the way to `goal`, unless a shift comes first.
    pub(crate) fn replay_order(&mut self, goal: PointInPlay) -> Option<Order> {
        let (_, order) =
            self.orders[..goal.orders].get(self.present.orders).filter(|(given, _)| *given == self.present.shift)?;
        self.present.orders += 1;
        Some(order.clone())
    }
}

/// What a save needs besides the present, for undo and the rest to work when it is opened.
pub struct Timeline {
    /// The game's first snapshot. Its journal is a prefix of the present one's.
    pub opening: Snapshot,
    pub log: PlayLog,
}

pub(crate) struct History {
    pub log: PlayLog,
    /// Never empty, and none is later than the present.
    checkpoints: Vec<(PointInPlay, Snapshot)>,
    next_checkpoint: u32,
}

impl History {
    pub fn starting_from(opening: Snapshot) -> Self {
        let present = PointInPlay { shift: opening.state.shift, orders: 0 };
        let log = PlayLog {
            origin: None,
            present,
            orders: Vec::new(),
            undo: Vec::new(),
            redo: Vec::new(),
            absence: None,
            going_back: GoingBack::default(),
        };
        Self { log, next_checkpoint: due_after(&opening.state), checkpoints: vec![(present, opening)] }
    }

    pub fn opening(&self) -> &Snapshot {
        &self.checkpoints[0].1
    }

    /// How many of the first rolls cannot be changed.
    pub fn fixed_rolls(&self) -> usize {
        if self.log.origin.is_some() { 0 } else { self.opening().journal.rolls.all.len() }
    }

    /// Replaces the opening snapshot, and drops the other checkpoints. The caller must then restore a checkpoint.
    pub fn begin_again(&mut self, opening: Snapshot) {
        self.checkpoints.truncate(1);
        self.checkpoints[0].1 = opening;
    }

    /// The point just before `shift` is played, after all earlier orders. Never earlier than the opening.
    pub fn last_moment_before(&self, shift: ShiftNumber) -> PointInPlay {
        let orders = self.log.orders[..self.log.present.orders].partition_point(|(given, _)| *given < shift);
        PointInPlay { shift: ShiftNumber(shift.0.saturating_sub(1)), orders }.max(self.checkpoints[0].0)
    }

    /// Later checkpoints are dropped, since what follows may now go another way.
    pub fn restore_checkpoint_before(&mut self, moment: PointInPlay, world: &mut World) {
        self.checkpoints.truncate(self.checkpoints.partition_point(|(taken, _)| *taken <= moment));
        let (taken, snapshot) = self.checkpoints.last().expect("no moment is earlier than the opening");
        snapshot.restore(world);
        (self.log.present, self.next_checkpoint) = (*taken, due_after(&snapshot.state));
    }

    /// Notes that a shift has been played or replayed, and takes a checkpoint if one is due.
    pub fn count_a_shift(&mut self, world: &mut World) {
        self.log.present.shift = self.log.present.shift.next();
        if self.log.present.shift.0 >= self.next_checkpoint {
            // Publishes the rolls now, or each restore of this checkpoint would sort them again.
            world.resource_mut::<Journal>().rolls.publish();
            let snapshot = Snapshot::capture(world);
            self.next_checkpoint = due_after(&snapshot.state);
            self.checkpoints.push((self.log.present, snapshot));
            if self.checkpoints.len() > MOST_CHECKPOINTS {
                self.drop_a_checkpoint();
            }
        }
    }

    /// Drops the checkpoint whose loss leaves the smallest gap for its age, since undo seldom goes far back.
    fn drop_a_checkpoint(&mut self) {
        let shift = |nth: usize| f64::from(self.checkpoints[nth].0.shift.0);
        let loss =
            |nth: &usize| (shift(nth + 1) - shift(nth - 1)) / (f64::from(self.log.present.shift.0) - shift(nth - 1));
        let least_missed = (1..self.checkpoints.len() - 1).min_by(|a, b| loss(a).total_cmp(&loss(b)));
        self.checkpoints.remove(least_missed.expect("there are more than two"));
    }
}

/// When the next checkpoint is due. Undo replays the shifts since the last one, and a mine's shifts cost more as it
/// grows. So the first comes after a year, and each year they come a month closer, until there are four a year.
fn due_after(state: &State) -> u32 {
    let years = state.shift.0 / (12 * SHIFTS_PER_MONTH);
    state.shift.0 + 12_u32.saturating_sub(years).max(3) * SHIFTS_PER_MONTH
}
