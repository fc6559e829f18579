//! The questions that are put to the routes: how a place is reached from outside, and what is in the way.

use crate::common::ids::PassageId;
use crate::common::places::{BayId, Spot};
use crate::workings::obstacles::{Closure, Closures, HeapEnd, Rubble};
use crate::workings::passages::Stop;
use crate::workings::routes::{HEAP_COST, HELD_COST, Routes, Walk};
use bevy_ecs::query::QueryData;
use pathfinding::prelude::dfs_reach;
use shiftboss_rules::shoring::Span;
use shiftboss_rules::units::Feet;
use std::ops::Range;

/// The parts of a claim that say where one can go in it.
#[derive(QueryData)]
#[query_data(derive(Clone, Copy))]
pub struct Access {
    pub routes: &'static Routes,
    pub rubble: &'static Rubble,
    pub closures: &'static Closures,
}

/// A part of a passage with no rubble in the way: the passage, and how many of its heaps lie before the part.
pub type Reach = (PassageId, usize);

impl AccessItem<'_, '_> {
    /// The heaps that block a passage, in order, each with its place in the list.
    fn blocking(self, passage: PassageId) -> impl DoubleEndedIterator<Item = (usize, Span)> + Clone {
        let can_be_blocked = self.routes.can_be_blocked(passage);
        self.rubble.in_passage(passage).filter(move |_| can_be_blocked)
    }

    /// The heaps that a walk passes, the last first, each by the end that the walk meets.
    fn heaps_on(self, walk: Walk) -> Vec<HeapEnd> {
        let (near, far, goes_back) = (walk.from.at.min(walk.to), walk.from.at.max(walk.to), walk.to < walk.from.at);
        let passed = self.blocking(walk.passage).filter(|(_, span)| span.from < far && near < span.to);
        let ends = passed.map(|(heap, _)| HeapEnd { heap, is_far_end: goes_back });
        if goes_back { ends.collect() } else { ends.rev().collect() }
    }

    /// Whether no rubble blocks a passage between these two points.
    pub fn is_clear(self, passage: PassageId, one: Feet, other: Feet) -> bool {
        !self.blocking(passage).any(|(_, span)| span.from < one.max(other) && one.min(other) < span.to)
    }

    /// The cost and the last walk of the best route to this spot. There is none to a passage that cannot be begun yet.
    fn route_to(self, spot: Spot) -> Option<(u64, Walk)> {
        let stops = self.routes.stops(spot.passage);
        let after = stops.partition_point(|stop| stop.at <= spot.at);
        let either_side = stops[..after].last().into_iter().chain(stops.get(after));
        let cost = |from: &Stop| {
            let walk = Walk { passage: spot.passage, from: *from, to: spot.at };
            Some((
                self.routes.approach(from.junction)?.cost + self.routes.cost_of(walk, self.heaps_on(walk).len()),
                walk,
            ))
        };
        either_side.filter_map(cost).min_by_key(|(cost, _)| *cost)
    }

    fn walk_to(self, spot: Spot) -> Option<Walk> {
        self.route_to(spot).map(|(_, walk)| walk)
    }

    /// The walks of the best route to this spot, from the last back to the one from the exit.
    fn walks_to(self, spot: Spot) -> impl Iterator<Item = Walk> {
        std::iter::successors(self.walk_to(spot), move |walk| self.routes.approach(walk.from.junction)?.walk)
    }

    /// How far it is from this spot to the way out that is easiest to reach.
    pub fn distance_out(self, spot: Spot) -> Feet {
        self.walks_to(spot).map(Walk::length).sum()
    }

    /// Every heap on the best route from outside, the nearest to the spot first, each by the end that faces the exit.
    /// A heap that covers the spot is among them, however wide its passage is.
    fn heaps_before(self, spot: Spot) -> Vec<HeapEnd> {
        if self.rubble.heaps.is_empty() {
            return Vec::new();
        }
        let mut heaps: Vec<_> = self.walks_to(spot).flat_map(|walk| self.heaps_on(walk)).collect();
        let over_it = self.rubble.in_passage(spot.passage).find(|(_, span)| span.covers(spot.at));
        if let Some((heap, _)) = over_it.filter(|(heap, _)| heaps.first().is_none_or(|first| first.heap != *heap)) {
            heaps
                .insert(0, HeapEnd { heap, is_far_end: self.walk_to(spot).is_some_and(|walk| walk.to < walk.from.at) });
        }
        heaps.dedup_by_key(|end| end.heap);
        heaps
    }

    /// Whether this spot is under rubble, or every route between it and the outside has rubble on it.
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

    /// What stops the work in this passage: what closes the whole mine, or a band on the way, or what closes the passage itself.
    pub fn closure(self, passage: PassageId) -> Option<Closure> {
        if self.closures.0.is_empty() {
            return None;
        }
        let band_on_the_way = || {
            let route = || self.route_to(Spot { passage, at: Feet::ZERO });
            let is_any_held = || route().is_some_and(|(cost, _)| cost % HEAP_COST >= HELD_COST);
            (self.routes.a_band_holds_a_passage() && is_any_held()).then_some(Closure::Held)
        };
        self.routes.mine_closed_by.or_else(band_on_the_way).or_else(|| self.closures.of(passage).next())
    }

    /// The parts of a passage that lie between its heaps. The last has no end.
    fn reaches_of(self, passage: PassageId) -> impl Iterator<Item = (Feet, Option<Feet>)> {
        let starts = [Feet::ZERO].into_iter().chain(self.blocking(passage).map(|(_, span)| span.to));
        starts.zip(self.blocking(passage).map(|(_, span)| Some(span.from)).chain([None]))
    }

    /// The stops that open off one of those parts.
    fn stops_in(self, passage: PassageId, (from, to): (Feet, Option<Feet>)) -> impl Iterator<Item = Stop> {
        let stops = self.routes.stops(passage);
        let from_there = stops[stops.partition_point(|stop| stop.at < from)..].iter().copied();
        from_there.take_while(move |stop| to.is_none_or(|to| stop.at <= to))
    }

    /// The rows of a passage's bays that shorers can get at.
    pub fn rows_within_reach(self, passage: PassageId) -> impl Iterator<Item = Range<usize>> {
        let is_open = matches!(self.closure(passage), None | Some(Closure::WalledUp | Closure::Abandoned));
        let leads_out = move |stop: Stop| {
            self.rubble.heaps.is_empty() || self.routes.approach(stop.junction).is_some_and(|way| way.cost < HEAP_COST)
        };
        let reaches =
            self.reaches_of(passage).filter(move |reach| is_open && self.stops_in(passage, *reach).any(leads_out));
        reaches
            .map(|(from, to)| Span { from: Feet::ZERO, to: from }.rows().end..to.map_or(usize::MAX, BayId::rows_in))
            .filter(|rows| !rows.is_empty())
    }

    pub fn can_reach(self, bay: BayId) -> bool {
        self.rows_within_reach(bay.passage).any(|rows| rows.contains(&bay.row))
    }

    /// Whether nothing at all keeps anyone from any part of the mine.
    pub fn is_all_open(self) -> bool {
        self.rubble.heaps.is_empty() && self.closures.0.is_empty()
    }

    /// Every part of a passage that someone at this spot can walk to without crossing rubble, in order.
    pub fn reaches_around(self, spot: Spot) -> Vec<Reach> {
        let reach_at = |passage, at| (passage, self.blocking(passage).filter(|(_, span)| span.to <= at).count());
        let is_clear = |passage, at| !self.blocking(passage).any(|(_, span)| span.from < at && at < span.to);
        let neighbours = |&(passage, nth): &Reach| -> Vec<_> {
            let stops = self.reaches_of(passage).nth(nth).into_iter().flat_map(|reach| self.stops_in(passage, reach));
            let others = stops.flat_map(|stop| self.routes.meeting_at(stop.junction));
            others
                .filter(|(other, stop)| is_clear(*other, stop.at))
                .map(|(other, stop)| reach_at(other, stop.at))
                .collect()
        };
        let mut reaches: Vec<_> = dfs_reach(reach_at(spot.passage, spot.at), neighbours).collect();
        reaches.sort_unstable();
        reaches
    }

    /// The length of one such part, in a passage that has been dug this far.
    pub fn length_of(self, (passage, nth): Reach, dug: Feet) -> Feet {
        self.reaches_of(passage).nth(nth).map_or(Feet::ZERO, |(from, to)| to.unwrap_or(dug) - from)
    }
}
