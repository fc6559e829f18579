//! What keeps people from part of a mine: rubble, and passages that are closed.

use crate::common::ids::PassageId;
use crate::common::places::{Heap, Spot};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::shoring::Span;
use shiftboss_rules::units::Feet;
use std::collections::BTreeSet;

/// A mine's heaps of fallen rock. They never touch, and are kept in order by passage and distance.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rubble {
    pub heaps: Vec<Heap>,
}

/// One end of a heap, which can be dug at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct HeapEnd {
    /// Its place in [`Rubble::heaps`].
    pub heap: usize,
    /// It is the end that is further from the passage's start.
    pub is_far_end: bool,
}

impl HeapEnd {
    pub fn opposite(self) -> Self {
        Self { is_far_end: !self.is_far_end, ..self }
    }
}

impl Rubble {
    /// A fall on or against older rubble makes one heap with it.
    pub fn add(&mut self, mut fallen: Heap) {
        self.heaps.retain(|heap| {
            let apart =
                heap.passage != fallen.passage || heap.span.to < fallen.span.from || fallen.span.to < heap.span.from;
            if !apart {
                fallen.span = Span { from: fallen.span.from.min(heap.span.from), to: fallen.span.to.max(heap.span.to) };
            }
            apart
        });
        let place =
            self.heaps.partition_point(|heap| (heap.passage, heap.span.from) < (fallen.passage, fallen.span.from));
        self.heaps.insert(place, fallen);
    }

    pub fn dig(&mut self, end: HeapEnd, feet: Feet) {
        let span = &mut self.heaps[end.heap].span;
        if end.is_far_end { span.to -= feet } else { span.from += feet }
    }

    /// Takes away the heaps that have been dug through, and says where they were.
    pub fn remove_cleared(&mut self) -> Vec<PassageId> {
        self.heaps.extract_if(.., |heap| heap.span.length() <= Feet::ZERO).map(|heap| heap.passage).collect()
    }

    pub fn covers(&self, spot: Spot) -> bool {
        self.heaps.iter().any(|heap| heap.covers(spot))
    }

    /// The heaps in one passage from its start on, each with its place in the list.
    pub fn in_passage(&self, passage: PassageId) -> impl DoubleEndedIterator<Item = (usize, Span)> + Clone {
        let first = self.heaps.partition_point(|heap| heap.passage < passage);
        (first..self.heaps.partition_point(|heap| heap.passage <= passage)).map(|nth| (nth, self.heaps[nth].span))
    }
}

/// Why nobody works in a passage. Lying low and foul air close the whole mine, and a band closes all that lies past it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Closure {
    /// By a band of creatures.
    Held,
    LyingLow,
    Flooded,
    FoulAir,
    /// At its end, against what lies beyond.
    WalledUp,
    /// At its start. It is a dead end whose bays no longer count.
    WalledOff,
    /// Until the DM takes out the marker that it has come to.
    AtAMarker,
    /// By the owner's order, for fear of what it has opened.
    Abandoned,
}

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Closures(pub BTreeSet<(PassageId, Closure)>);

impl Closures {
    pub fn has(&self, passage: PassageId, why: Closure) -> bool {
        self.0.contains(&(passage, why))
    }

    /// What closes this passage itself, the most pressing first.
    pub fn of(&self, passage: PassageId) -> impl Iterator<Item = Closure> {
        self.0.range((passage, Closure::Held)..=(passage, Closure::Abandoned)).map(|(_, why)| *why)
    }

    pub fn is_walled_up(&self, passage: PassageId) -> bool {
        self.has(passage, Closure::WalledUp) || self.has(passage, Closure::WalledOff)
    }
}

/// Closes or opens a passage, and returns whether that changed anything. If not, change detection sees nothing either.
pub fn set_closed(closures: &mut Mut<Closures>, passage: PassageId, why: Closure, closed: bool) -> bool {
    closures.has(passage, why) != closed
        && if closed { closures.0.insert((passage, why)) } else { closures.0.remove(&(passage, why)) }
}
