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
    /// These two are worked out when they are first asked for.
    every_stop: OnceLock<StopsByJunction>,
    /// The stops at each junction that is a way out, or offers a choice of ways to other junctions.
    forks: OnceLock<StopsByJunction>,
}

/// Some stops, each as its passage and its index there.
#[derive(Clone, Debug)]
struct StopsByJunction {
    stops: Vec<(PassageId, usize)>,
    /// Where each junction's begin, and then where the last one's end.
    starts: Vec<u32>,
}

impl StopsByJunction {
    fn at(&self, junction: JunctionId) -> &[(PassageId, usize)] {
        &self.stops[self.starts[junction.index()] as usize..self.starts[junction.index() + 1] as usize]
    }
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
            (self.every_stop, self.forks) = Default::default();
        }
        has_changed
    }

    pub fn stops(&self, passage: PassageId) -> &[Stop] {
        &self.stops[passage.index()]
    }

    /// The stops that pass this test, each with its passage and its index there.
    fn stops_where(&self, is_wanted: impl Fn(JunctionId, &[Stop]) -> bool) -> Vec<(JunctionId, PassageId, usize)> {
        let mut wanted = Vec::new();
        for (passage, stops) in self.stops.iter().enumerate() {
            for (nth, stop) in stops.iter().enumerate() {
                if is_wanted(stop.junction, stops) {
                    wanted.push((stop.junction, PassageId(passage as u32), nth));
                }
            }
        }
        wanted
    }

    fn by_junction(&self, listed: &[(JunctionId, PassageId, usize)]) -> StopsByJunction {
        let (mut starts, mut total) = (vec![0; self.junction_count() + 1], 0);
        listed.iter().for_each(|(junction, ..)| starts[junction.index()] += 1);
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // Each junction's part is filled from its end, which leaves `starts` at its start.
        let mut stops = vec![(PassageId::FIRST, 0); listed.len()];
        for &(junction, passage, nth) in listed.iter().rev() {
            starts[junction.index()] -= 1;
            stops[starts[junction.index()] as usize] = (passage, nth);
        }
        StopsByJunction { stops, starts }
    }

    /// Where each passage has come to a way out, in the order of their junctions.
    pub fn exits(&self) -> Vec<Spot> {
        let mut exits = self.stops_where(|junction, _| self.is_exit[junction.index()]);
        exits.sort_unstable();
        exits.into_iter().map(|(_, passage, nth)| Spot { passage, at: self.stops(passage)[nth].at }).collect()
    }

    /// Each passage that has reached this junction, with its stop there.
    pub fn meeting_at(&self, junction: JunctionId) -> impl Iterator<Item = (PassageId, Stop)> {
        let all = self.every_stop.get_or_init(|| self.by_junction(&self.stops_where(|_, _| true)));
        all.at(junction).iter().map(|&(passage, nth)| (passage, self.stops(passage)[nth]))
    }

    fn find_the_forks(&self) -> StopsByJunction {
        let (mut is_fork, mut is_passed) = (self.is_exit.clone(), vec![false; self.junction_count()]);
        for stops in self.stops.iter().filter(|stops| stops.len() > 1) {
            for junction in stops.iter().map(|stop| stop.junction.index()) {
                is_fork[junction] |= std::mem::replace(&mut is_passed[junction], true);
            }
        }
        self.by_junction(&self.stops_where(|junction, stops| stops.len() > 1 && is_fork[junction.index()]))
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
        let forks = self.forks.get_or_init(|| self.find_the_forks());
        while let Some(Reverse((cost_here, here))) = waiting.pop() {
            let Some(so_far) = ways[here.index()].filter(|way| cost(way) == cost_here) else { continue };
            for ((passage, start), step) in forks.at(here).iter().flat_map(|&stop| [(stop, -1), (stop, 1)]) {
                let (stops, mut way, mut from) = (self.stops(passage), so_far, start);
                while let Some(to) = from.checked_add_signed(step).filter(|to| *to < stops.len()) {
                    let next = stops[to].junction;
                    (way, from) = (go_on(way, Hop { passage, from, to }), to);
                    if ways[next.index()].as_ref().is_some_and(|best| cost(best) <= cost(&way)) {
                        break;
                    }
                    ways[next.index()] = Some(way);
                    if !forks.at(next).is_empty() {
                        waiting.push(Reverse((cost(&way), next)));
                        break;
                    }
                }
            }
        }
        ways
    }
}
