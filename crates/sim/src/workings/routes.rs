//! The questions that are put to the graph: how a place is reached from outside, and what is in the way.

use crate::common::ids::{JunctionId, PassageId};
use crate::common::places::{BayId, Spot};
use crate::common::running::run_alone;
use crate::workings::obstacles::{Closure, Closures, HeapEnd, Rubble};
use crate::workings::passages::{Junction, Passage, Workings};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use pathfinding::prelude::{dfs_reach, dijkstra_all};
use shiftboss_rules::units::Feet;
use std::ops::Range;

/// What a route costs is its length in feet, and these. So any way round is better than a closed passage,
/// and any closed passage is better than rubble.
const CLOSURE_COST: u64 = 1 << 24;
const HEAP_COST: u64 = 1 << 42;

/// A passage, and the end that it is entered by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct WayIn {
    passage: PassageId,
    by_the_far_end: bool,
}

/// A passage, as far as routes are concerned.
#[derive(Clone, Debug, PartialEq)]
struct Link {
    from: JunctionId,
    /// The junction at its far end, and its length to there.
    to: Option<(JunctionId, Feet)>,
    heaps: usize,
    is_closed: bool,
    /// For its start and for its far end: the passage that the best route to there comes by, and what that route costs.
    approaches: [Option<(Option<WayIn>, u64)>; 2],
}

/// The best way from an exit to each end of each passage. It is derived by [`update`], and never saved.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Routes {
    edges: Vec<Link>,
    /// For each junction, the passages that can be entered from it.
    ways_on: Vec<Vec<WayIn>>,
}

impl Routes {
    pub fn find<'a>(
        junctions: &[Junction],
        passages: impl Iterator<Item = &'a Passage>,
        rubble: &Rubble,
        closures: &Closures,
    ) -> Self {
        let mut routes = Self { edges: Vec::new(), ways_on: vec![Vec::new(); junctions.len()] };
        for passage in passages {
            for (junction, by_the_far_end) in [(Some(passage.from), false), (passage.to, true)] {
                let way = WayIn { passage: passage.id, by_the_far_end };
                junction.inspect(|junction| routes.ways_on[junction.0 as usize].push(way));
            }
            routes.edges.push(Link {
                from: passage.from,
                to: passage.to.map(|junction| (junction, passage.planned_length().unwrap_or(passage.dug))),
                heaps: rubble.in_passage(passage.id).count(),
                is_closed: closures.of(passage.id).next().is_some(),
                approaches: [None; 2],
            });
        }
        let exits = junctions.iter().filter(|junction| junction.is_exit);
        let from_outside: Vec<_> = exits.flat_map(|exit| routes.ways_from(exit.id)).map(|way| (Some(way), 0)).collect();
        let best = dijkstra_all(&None, |way| way.map_or_else(|| from_outside.clone(), |way| routes.steps_after(way)));
        for (way, approach) in best.into_iter().filter_map(|(way, approach)| Some((way?, approach))) {
            routes.edges[way.passage.0 as usize].approaches[usize::from(way.by_the_far_end)] = Some(approach);
        }
        routes
    }

    fn edge(&self, passage: PassageId) -> &Link {
        &self.edges[passage.0 as usize]
    }

    fn approach(&self, way: WayIn) -> Option<(Option<WayIn>, u64)> {
        self.edge(way.passage).approaches[usize::from(way.by_the_far_end)]
    }

    fn ways_from(&self, junction: JunctionId) -> impl Iterator<Item = WayIn> {
        self.ways_on[junction.0 as usize].iter().copied()
    }

    /// The junction that one comes out at, having gone right through.
    fn junction_after(&self, way: WayIn) -> Option<JunctionId> {
        let edge = self.edge(way.passage);
        if way.by_the_far_end { Some(edge.from) } else { edge.to.map(|(junction, _)| junction) }
    }

    /// The passages that can be entered next, each with the cost of going right through this one.
    fn steps_after(&self, way: WayIn) -> Vec<(Option<WayIn>, u64)> {
        let edge = self.edge(way.passage);
        let feet = edge.to.map_or(0, |(_, length)| length.split().0 as u64);
        let cost = edge.heaps as u64 * HEAP_COST + u64::from(edge.is_closed) * CLOSURE_COST + feet;
        let next = self.junction_after(way).into_iter().flat_map(|junction| self.ways_from(junction));
        next.map(|next| (Some(next), cost)).collect()
    }

    /// This way in and each one before it, back to the exit.
    fn back_from(&self, way: WayIn) -> impl Iterator<Item = WayIn> {
        std::iter::successors(Some(way), |way| self.approach(*way)?.0)
    }
}

/// Finds the routes again in each mine that has changed since the last call.
pub fn refresh(world: &mut World) {
    run_alone(world, update);
}

pub fn update(
    claims: Query<
        (&Workings, &Rubble, &Closures, &mut Routes),
        Or<(Changed<Workings>, Changed<Rubble>, Changed<Closures>)>,
    >,
    junctions: Query<&Junction>,
    passages: Query<&Passage>,
) {
    for (workings, rubble, closures, mut routes) in claims {
        let junctions: Vec<_> = junctions.iter_many(&workings.junctions).copied().collect();
        routes.set_if_neq(Routes::find(&junctions, passages.iter_many(&workings.passages), rubble, closures));
    }
}

/// The parts of a claim that say where one can go in it.
#[derive(QueryData)]
#[query_data(derive(Clone, Copy))]
pub struct Access {
    pub routes: &'static Routes,
    pub rubble: &'static Rubble,
    pub closures: &'static Closures,
}

impl AccessItem<'_, '_> {
    /// The heaps that are passed between a passage's way in and this point of it, the nearest to the point first.
    /// Each is given by the end that faces the way in. A heap that covers the point is among them.
    fn heaps_within(self, way: WayIn, point: Option<Feet>) -> Vec<HeapEnd> {
        let heaps = self.rubble.in_passage(way.passage);
        let end = |(heap, _)| HeapEnd { heap, is_far_end: way.by_the_far_end };
        if way.by_the_far_end {
            heaps.filter(|(_, span)| point.is_none_or(|point| span.to >= point)).map(end).collect()
        } else {
            heaps.filter(|(_, span)| point.is_none_or(|point| span.from <= point)).rev().map(end).collect()
        }
    }

    /// The end by which the best route to this spot enters its passage.
    fn way_to(self, spot: Spot) -> WayIn {
        let [near, far] = [false, true].map(|by_the_far_end| WayIn { passage: spot.passage, by_the_far_end });
        let Some((_, length)) = self.routes.edge(spot.passage).to else { return near };
        let cost = |way: WayIn, feet: Feet| {
            let within = self.heaps_within(way, Some(spot.at)).len() as u64 * HEAP_COST + feet.split().0.max(0) as u64;
            self.routes.approach(way).map_or(u64::MAX, |(_, cost)| cost + within)
        };
        if cost(far, length - spot.at) < cost(near, spot.at) { far } else { near }
    }

    /// The passages on the best route to a passage's start: that passage first, and the one at the exit last.
    pub fn route_to(self, passage: PassageId) -> impl Iterator<Item = PassageId> {
        self.routes.back_from(self.way_to(Spot { passage, at: Feet::ZERO })).map(|way| way.passage)
    }

    /// Every heap on the best route from outside, the nearest to the spot first, each by the end that faces the exit.
    fn heaps_before(self, spot: Spot) -> Vec<HeapEnd> {
        if self.rubble.heaps.is_empty() {
            return Vec::new();
        }
        let ways = self.routes.back_from(self.way_to(spot)).enumerate();
        ways.flat_map(|(nth, way)| self.heaps_within(way, (nth == 0).then_some(spot.at))).collect()
    }

    /// Whether every route between this spot and the outside has rubble on it.
    pub fn is_cut_off(self, spot: Spot) -> bool {
        !self.heaps_before(spot).is_empty()
    }

    /// Where someone who comes from outside has to dig, to get to this spot.
    pub fn first_heap_before(self, spot: Spot) -> Option<HeapEnd> {
        self.heaps_before(spot).pop()
    }

    /// Where someone at this spot has to dig, to get out.
    pub fn first_heap_from(self, spot: Spot) -> Option<HeapEnd> {
        self.heaps_before(spot).first().map(|end| end.opposite())
    }

    /// What closes this passage or one that leads to it. If several do, it is the first that is met from outside.
    pub fn closure(self, passage: PassageId) -> Option<Closure> {
        if self.closures.0.is_empty() {
            return None;
        }
        self.route_to(passage).filter_map(|passage| self.closures.of(passage).next()).last()
    }

    pub fn is_flooded_on_the_way_to(self, passage: PassageId) -> bool {
        self.route_to(passage).any(|passage| self.closures.has(passage, Closure::Flooded))
    }

    /// The bays of a passage that shorers can get at: those next to its start, and those next to its far end.
    pub fn bays_within_reach(self, passage: PassageId) -> [Range<usize>; 2] {
        if !matches!(self.closure(passage), None | Some(Closure::WalledUp | Closure::Abandoned)) {
            return [0..0, 0..0];
        }
        let is_open = |by_the_far_end| {
            self.routes.approach(WayIn { passage, by_the_far_end }).is_some_and(|(_, cost)| cost < HEAP_COST)
        };
        let mut heaps = self.rubble.in_passage(passage).map(|(_, span)| span);
        let near = 0..heaps.clone().next().map_or(usize::MAX, |first| BayId::count_in(first.from));
        let far = heaps.next_back().map_or(0, |last| last.lengths().end)..usize::MAX;
        [if is_open(false) { near } else { 0..0 }, if is_open(true) { far } else { 0..0 }]
    }

    pub fn can_reach(self, bay: BayId) -> bool {
        self.bays_within_reach(bay.passage).iter().any(|bays| bays.contains(&bay.nth))
    }

    /// The length of all the passage that someone at this spot can walk without crossing rubble.
    pub fn open_length_around(self, spot: Spot, dug: impl Fn(PassageId) -> Feet) -> Feet {
        // A stretch is a passage and how many of its heaps lie before the stretch.
        let heaps_in = |passage| self.rubble.in_passage(passage).map(|(_, span)| span);
        let neighbours = |&(passage, heaps_before): &(PassageId, usize)| {
            let edge = self.routes.edge(passage);
            let at_the_start = (heaps_before == 0).then_some(edge.from);
            let at_the_end =
                edge.to.filter(|_| heaps_before == heaps_in(passage).count()).map(|(junction, _)| junction);
            let ways = at_the_start.into_iter().chain(at_the_end).flat_map(|junction| self.routes.ways_from(junction));
            ways.map(|way| (way.passage, if way.by_the_far_end { heaps_in(way.passage).count() } else { 0 }))
                .collect::<Vec<_>>()
        };
        let length = |(passage, heaps_before): (PassageId, usize)| {
            let from = heaps_in(passage).take(heaps_before).last().map_or(Feet::ZERO, |span| span.to);
            heaps_in(passage).nth(heaps_before).map_or_else(|| dug(passage), |span| span.from) - from
        };
        let start = (spot.passage, heaps_in(spot.passage).filter(|span| span.from <= spot.at).count());
        dfs_reach(start, neighbours).map(length).sum()
    }
}

#[cfg(test)]
mod tests;
