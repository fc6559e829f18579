//! The best way from outside to each junction. [`access`](super::access) answers questions with it.

use crate::common::ids::{JunctionId, PassageId};
use crate::common::places::Spot;
use crate::common::running::run_alone;
use crate::workings::graph::{BestWays, Graph, Hop, Measure};
use crate::workings::network::LISTED;
use crate::workings::obstacles::{Closure, Closures, Rubble};
use crate::workings::passages::{Junction, Passage, Stop, Workings};
use bevy_ecs::prelude::*;
use shiftboss_rules::units::Feet;
use std::collections::BTreeSet;
use std::sync::OnceLock;

/// What a route costs is its length in feet, and these. So any way round is better than a passage that a band holds,
/// and that is better than rubble.
pub(super) const HELD_COST: u64 = 1 << 24;
pub(super) const HEAP_COST: u64 = 1 << 42;

/// A walk along one passage, which can be toward its start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Walk {
    pub passage: PassageId,
    pub from: Stop,
    pub to: Feet,
}

impl Walk {
    pub fn length(self) -> Feet {
        self.to.max(self.from.at) - self.to.min(self.from.at)
    }
}

/// The last walk of the best route to a junction, and what that whole route costs. An exit has no walk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Approach {
    pub(super) walk: Option<Walk>,
    pub(super) cost: u64,
}

/// All that makes one route cost more than its length.
#[derive(Clone, Debug, Default, PartialEq)]
struct InTheWay {
    /// The passages that a band holds, in order.
    held: Vec<PassageId>,
    /// Each heap's passage, and how many of its stops come before each end of the heap.
    /// A heap that is being dug changes in every shift, but seldom so as to change this.
    heaps: Vec<(PassageId, [usize; 2])>,
}

/// It is derived by [`update`], and never saved.
#[derive(Component, Clone, Debug, Default)]
pub struct Routes {
    graph: Graph,
    /// For each passage, whether it is narrow enough for a fall to block it.
    can_be_blocked: Vec<bool>,
    in_the_way: InTheWay,
    /// They are searched for only when they are asked for, since most changes to a mine leave nothing in the way.
    to_the_forks: OnceLock<BestWays<Approach>>,
    /// Where each way out that has been dug opens.
    pub mouths: Vec<Spot>,
    /// How many ways out have been dug, and are not stopped with rubble.
    pub open_exits: usize,
    /// What stops the work in the whole mine.
    pub mine_closed_by: Option<Closure>,
}

impl Routes {
    pub fn find<'a>(
        junctions: &'a [Junction],
        passages: impl Iterator<Item = &'a Passage>,
        rubble: &Rubble,
        closures: &Closures,
    ) -> Self {
        let (mut routes, passages) = (Self::default(), passages.collect::<Vec<_>>());
        routes.follow_the_digging(junctions.iter(), passages.iter().copied(), |id| passages[id.index()]);
        routes.see_what_is_in_the_way(passages.iter().copied(), rubble, closures);
        routes
    }

    /// It need be given only the passages that are new or have changed.
    fn follow_the_digging<'a>(
        &mut self,
        new_junctions: impl Iterator<Item = &'a Junction>,
        changed: impl Iterator<Item = &'a Passage>,
        passage: impl Fn(PassageId) -> &'a Passage,
    ) {
        let mut a_width_has_changed = false;
        let changed = changed.inspect(|passage| {
            let (nth, can_be_blocked) = (passage.id.index(), passage.size.can_be_blocked());
            self.can_be_blocked.resize(self.can_be_blocked.len().max(nth + 1), false);
            a_width_has_changed |= std::mem::replace(&mut self.can_be_blocked[nth], can_be_blocked) != can_be_blocked;
        });
        if self.graph.catch_up(new_junctions, changed) || a_width_has_changed {
            self.to_the_forks.take();
        }
        self.mouths = self.graph.exits().filter(|mouth| passage(mouth.passage).is_begun()).collect();
    }

    fn see_what_is_in_the_way<'a>(
        &mut self,
        passages: impl Iterator<Item = &'a Passage>,
        rubble: &Rubble,
        closures: &Closures,
    ) {
        let held = closures.0.iter().filter(|(_, why)| *why == Closure::Held).map(|(passage, _)| *passage);
        let in_the_way = InTheWay { held: held.collect(), heaps: self.places_of(rubble) };
        if in_the_way != self.in_the_way {
            self.in_the_way = in_the_way;
            self.to_the_forks.take();
        }
        let is_open = |mouth: &&Spot| !self.can_be_blocked(mouth.passage) || !rubble.covers(**mouth);
        self.open_exits = self.mouths.iter().filter(is_open).count();

        // A plan from the surface is somewhere dry to work.
        let mut workplaces =
            passages.filter(|passage| passage.is_begun() || passage.off.is_none() && passage.is_unfinished());
        let closes_it_all = |why: &Closure| match why {
            Closure::Held => self.mouths.iter().all(|mouth| closures.has(mouth.passage, *why)),
            Closure::Flooded => workplaces.all(|passage| closures.has(passage.id, *why)),
            Closure::LyingLow | Closure::FoulAir => true,
            Closure::WalledUp | Closure::WalledOff | Closure::AtAMarker | Closure::Abandoned => false,
        };
        let of_a_mouth = self.mouths.first().into_iter().flat_map(|mouth| closures.of(mouth.passage));
        let reasons: BTreeSet<_> = closures.of(PassageId::FIRST).chain(of_a_mouth).collect();
        self.mine_closed_by = reasons.into_iter().find(closes_it_all);
    }

    fn places_of(&self, rubble: &Rubble) -> Vec<(PassageId, [usize; 2])> {
        let stops_before = |passage, at| self.stops(passage).partition_point(|stop| stop.at < at);
        let stops_up_to = |passage, at| self.stops(passage).partition_point(|stop| stop.at <= at);
        let heaps = rubble.heaps.iter();
        heaps
            .map(|heap| {
                (heap.passage, [stops_up_to(heap.passage, heap.span.from), stops_before(heap.passage, heap.span.to)])
            })
            .collect()
    }

    fn heaps_on(&self, Hop { passage, from, to }: Hop) -> usize {
        let heaps = &self.in_the_way.heaps;
        let its_own = heaps[heaps.partition_point(|heap| heap.0 < passage)..].iter();
        let lies_between = |(_, [first, last]): &&(_, [usize; 2])| *first <= from.max(to) && from.min(to) < *last;
        its_own.take_while(|heap| heap.0 == passage).filter(lies_between).count()
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// Those that a passage has been dug as far as.
    pub(super) fn stops(&self, passage: PassageId) -> &[Stop] {
        self.graph.stops(passage)
    }

    pub(super) fn can_be_blocked(&self, passage: PassageId) -> bool {
        self.can_be_blocked[passage.index()]
    }

    pub(super) fn a_band_holds_a_passage(&self) -> bool {
        !self.in_the_way.held.is_empty()
    }

    /// There is none to a junction that no dug passage leads to.
    pub(super) fn approach(&self, junction: JunctionId) -> Option<Approach> {
        self.graph.way_to(junction, self.to_the_forks.get_or_init(|| self.graph.ways_to_the_forks(self)), self)
    }

    /// Each passage that has reached this junction, with its stop there.
    pub fn meeting_at(&self, junction: JunctionId) -> impl Iterator<Item = (PassageId, Stop)> {
        self.graph.meeting_at(junction)
    }

    /// The cost of a walk that passes this many heaps.
    pub(super) fn cost_of(&self, walk: Walk, heaps: usize) -> u64 {
        let heaps = if self.can_be_blocked(walk.passage) { heaps as u64 } else { 0 };
        let is_held = self.in_the_way.held.binary_search(&walk.passage).is_ok();
        heaps * HEAP_COST + u64::from(is_held) * HELD_COST + walk.length().split().0 as u64
    }
}

impl Measure for Routes {
    type Way = Approach;
    type Cost = u64;

    const AT_AN_EXIT: Approach = Approach { walk: None, cost: 0 };

    fn go_on(&self, so_far: Approach, hop: Hop) -> Approach {
        let stops = self.stops(hop.passage);
        let walk = Walk { passage: hop.passage, from: stops[hop.from], to: stops[hop.to].at };
        // Hops along one passage make one walk, so that a route is as few walks as it has passages.
        let before = so_far.walk.filter(|before| (before.passage, before.to) == (walk.passage, walk.from.at));
        Approach {
            walk: Some(Walk { from: before.map_or(walk.from, |before| before.from), ..walk }),
            cost: so_far.cost + self.cost_of(walk, self.heaps_on(hop)),
        }
    }

    fn cost(approach: &Approach) -> u64 {
        approach.cost
    }
}

/// Finds the routes again in each mine that has changed since the last call.
pub fn refresh(world: &mut World) {
    run_alone(world, update);
}

pub fn update(
    claims: Query<(Ref<Workings>, Ref<Rubble>, Ref<Closures>, &mut Routes)>,
    junctions: Query<&Junction>,
    passages: Query<&Passage>,
    changed: Query<(Entity, &Passage), Changed<Passage>>,
) {
    for (workings, rubble, closures, mut routes) in claims {
        if workings.is_changed() {
            let new_junctions = junctions.iter_many(&workings.junctions[routes.graph.junction_count()..]);
            let passage = |id| passages.get(workings.passage(id)).expect(LISTED);
            let is_its_own =
                |(entity, passage): &(Entity, &Passage)| workings.passages.get(passage.id.index()) == Some(entity);
            routes.follow_the_digging(new_junctions, changed.iter().filter(is_its_own).map(|(_, it)| it), passage);
        }
        if workings.is_changed()
            || closures.is_changed()
            || rubble.is_changed() && routes.places_of(&rubble) != routes.in_the_way.heaps
        {
            routes.see_what_is_in_the_way(passages.iter_many(&workings.passages), &rubble, &closures);
        }
    }
}

#[cfg(test)]
mod tests;
