//! Which junction is next to which, along what has been dug, and a search of that from the ways out.

use crate::common::ids::{JunctionId, PassageId};
use crate::common::places::Spot;
use crate::workings::passages::{Junction, Passage, Stop};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;

/// A move along a passage, from one of its stops to the one before or after. The stops are given by their indices.
#[derive(Clone, Copy)]
pub struct Hop {
    pub passage: PassageId,
    pub from: usize,
    pub to: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Graph {
    /// For each passage, those that it has been dug as far as.
    stops: Vec<Vec<Stop>>,
    /// For each junction.
    is_exit: Vec<bool>,
    /// Every stop, as `stops_where` gives them.
    by_junction: OnceLock<Vec<(JunctionId, PassageId, usize)>>,
}

impl Graph {
    pub fn junction_count(&self) -> usize {
        self.is_exit.len()
    }

    /// Takes in the junctions that it does not have yet, and all the passages. Returns whether anything was new.
    pub fn catch_up<'a>(
        &mut self,
        new_junctions: impl Iterator<Item = &'a Junction>,
        passages: impl Iterator<Item = &'a Passage>,
    ) -> bool {
        let junctions_before = self.junction_count();
        self.is_exit.extend(new_junctions.map(|junction| junction.is_exit));
        let mut has_changed = self.junction_count() != junctions_before;
        for (nth, reached) in passages.map(Passage::stops_reached).enumerate() {
            match self.stops.get_mut(nth) {
                Some(known) if known == reached => continue,
                Some(known) => reached.clone_into(known),
                None => self.stops.push(reached.to_vec()),
            }
            has_changed = true;
        }
        if has_changed {
            self.by_junction.take();
        }
        has_changed
    }

    pub fn stops(&self, passage: PassageId) -> &[Stop] {
        &self.stops[passage.index()]
    }

    /// The stops that pass this test, each with its passage and its index there, in the order of their junctions.
    fn stops_where(&self, is_wanted: impl Fn(JunctionId, &[Stop]) -> bool) -> Vec<(JunctionId, PassageId, usize)> {
        let mut wanted = Vec::new();
        for (passage, stops) in (0..).map(PassageId).zip(&self.stops) {
            for (nth, stop) in stops.iter().enumerate() {
                if is_wanted(stop.junction, stops) {
                    wanted.push((stop.junction, passage, nth));
                }
            }
        }
        wanted.sort_unstable();
        wanted
    }

    /// Where each passage has come to a way out, in the order of their junctions.
    pub fn exits(&self) -> Vec<Spot> {
        let exits = self.stops_where(|junction, _| self.is_exit[junction.index()]).into_iter();
        exits.map(|(_, passage, nth)| Spot { passage, at: self.stops(passage)[nth].at }).collect()
    }

    /// Each passage that has reached this junction, with its stop there.
    pub fn meeting_at(&self, junction: JunctionId) -> impl Iterator<Item = (PassageId, Stop)> {
        let all = self.by_junction.get_or_init(|| self.stops_where(|_, _| true));
        stops_at(all, junction).map(|(passage, nth)| (passage, self.stops(passage)[nth]))
    }

    /// For each junction, whether it is a way out or offers a choice of ways to some other junction.
    fn forks(&self) -> Vec<bool> {
        let (mut is_fork, mut is_passed) = (self.is_exit.clone(), vec![false; self.junction_count()]);
        for stops in self.stops.iter().filter(|stops| stops.len() > 1) {
            for junction in stops.iter().map(|stop| stop.junction.index()) {
                is_fork[junction] |= std::mem::replace(&mut is_passed[junction], true);
            }
        }
        is_fork
    }
    /// The cheapest way from outside to each junction that has one. A way must not get cheaper by going on.
    ///
    /// It is Dijkstra's search, but that it goes straight past each junction that opens only on dead ends, as most do.
    pub fn cheapest_ways<Way: Copy, Cost: Ord>(
        &self,
        at_an_exit: Way,
        go_on: impl Fn(Way, Hop) -> Way,
        cost: impl Fn(&Way) -> Cost,
    ) -> Vec<Option<Way>> {
        let mut ways: Vec<_> = self.is_exit.iter().map(|is_exit| is_exit.then_some(at_an_exit)).collect();
        let exits = (0..).map(JunctionId).zip(&self.is_exit).filter(|(_, is_exit)| **is_exit);
        let mut waiting: BinaryHeap<_> = exits.map(|(exit, _)| Reverse((cost(&at_an_exit), exit))).collect();
        let is_fork = self.forks();
        let forks = self.stops_where(|junction, stops| stops.len() > 1 && is_fork[junction.index()]);
        while let Some(Reverse((cost_here, here))) = waiting.pop() {
            let Some(so_far) = ways[here.index()].filter(|way| cost(way) == cost_here) else { continue };
            for ((passage, start), step) in stops_at(&forks, here).flat_map(|stop| [(stop, -1), (stop, 1)]) {
                let (stops, mut way, mut from) = (self.stops(passage), so_far, start);
                while let Some(to) = from.checked_add_signed(step).filter(|to| *to < stops.len()) {
                    let next = stops[to].junction;
                    (way, from) = (go_on(way, Hop { passage, from, to }), to);
                    if ways[next.index()].as_ref().is_some_and(|best| cost(best) <= cost(&way)) {
                        break;
                    }
                    ways[next.index()] = Some(way);
                    if is_fork[next.index()] {
                        waiting.push(Reverse((cost(&way), next)));
                        break;
                    }
                }
            }
        }
        ways
    }
}

/// Of stops that are in the order of their junctions, those at this one.
fn stops_at(
    stops: &[(JunctionId, PassageId, usize)],
    junction: JunctionId,
) -> impl Iterator<Item = (PassageId, usize)> {
    let from_there = stops[stops.partition_point(|stop| stop.0 < junction)..].iter();
    from_there.take_while(move |stop| stop.0 == junction).map(|&(_, passage, nth)| (passage, nth))
}
