//! Fallen rock, and what it cuts off.

use super::cave_in::CaveIn;
use super::muster::Roster;
use super::workings::{Passage, Spot, Workings};
use crate::rules::shoring::Span;
use crate::rules::units::Feet;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

/// Rubble from floor to roof.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heap {
    pub passage: Passage,
    pub span: Span,
}

impl Heap {
    pub fn clear(&mut self, feet: Feet, from_behind: bool) {
        if from_behind { self.span.to -= feet } else { self.span.from += feet }
    }

    pub fn covers(&self, spot: Spot) -> bool {
        self.passage == spot.passage && self.span.covers(spot.at)
    }

    /// Whether it lies on the way from the mouth to this spot, or on it.
    fn is_before(&self, spot: Spot) -> bool {
        if self.passage == spot.passage { self.span.from <= spot.at } else { self.passage == Passage::Shaft }
    }
}

/// Heaps never touch, and are kept in order from the mouth.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rubble {
    pub heaps: Vec<Heap>,
}

impl Rubble {
    /// A fall on or against older rubble makes one heap with it.
    fn add(&mut self, mut fallen: Heap) {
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

    /// Takes away the heaps that have been dug through, and says where they were.
    pub fn remove_cleared(&mut self) -> Vec<Passage> {
        self.heaps.extract_if(.., |heap| heap.span.length() <= Feet::ZERO).map(|heap| heap.passage).collect()
    }

    pub fn first_heap_before(&self, spot: Spot) -> Option<usize> {
        self.heaps.iter().position(|heap| heap.is_before(spot))
    }

    pub fn last_heap_before(&self, spot: Spot) -> Option<usize> {
        self.heaps.iter().rposition(|heap| heap.is_before(spot))
    }

    pub fn covers(&self, spot: Spot) -> bool {
        self.heaps.iter().any(|heap| heap.covers(spot))
    }

    /// How far into a passage one can walk from the mouth, if rubble sets a limit.
    pub fn open_until(&self, passage: Passage) -> Option<Feet> {
        let heap = self.heaps.iter().find(|heap| heap.passage == passage || heap.passage == Passage::Shaft)?;
        Some(if heap.passage == passage { heap.span.from } else { Feet::ZERO })
    }

    /// The length of open workings shut in behind this heap.
    pub fn pocket_behind(&self, heap: usize, workings: &Workings) -> Feet {
        let Heap { passage, span } = self.heaps[heap];
        let next_in =
            |passage| self.heaps[heap + 1..].iter().find(|next| next.passage == passage).map(|next| next.span.from);
        let open_in = |passage| next_in(passage).unwrap_or(workings.dug(passage));
        let reaches_the_drifts = passage == Passage::Shaft && next_in(passage).is_none();
        let drifts =
            if reaches_the_drifts { open_in(Passage::DriftOne) + open_in(Passage::DriftTwo) } else { Feet::ZERO };
        open_in(passage) - span.to + drifts
    }
}

pub fn heap_rubble(mut falls: MessageReader<CaveIn>, mut claims: Query<(&mut Rubble, &mut Roster)>) {
    for fall in falls.read() {
        let Ok((mut rubble, mut roster)) = claims.get_mut(fall.claim) else { continue };
        rubble.add(fall.fall.heap);
        roster.tear_up();
    }
}
