//! Which junction is next to which, along what has been dug, and a search of that from the ways out.

use crate::common::ids::{JunctionId, PassageId};
use crate::common::places::Spot;
use crate::workings::passages::{Junction, Passage, Stop};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;

/// A move along a passage, from one of its stops to another. The stops are given by their indices.
#[derive(Clone, Copy)]
pub struct Hop {
    pub passage: PassageId,
    pub from: usize,
    pub to: usize,
}

/// A passage, and the index of one of its stops.
type StopId = (PassageId, u32);

#[derive(Clone, Debug, Default)]
pub struct Graph {
    /// For each passage, those that it has been dug as far as.
    stops: Vec<Vec<Stop>>,
    /// For each junction.
    is_exit: Vec<bool>,
    /// The stops at ways out, in order.
    exits: Vec<(JunctionId, StopId)>,
    /// These two are worked out when they are first asked for.
    every_stop: OnceLock<StopIndex>,
    forks: OnceLock<Forks>,
}

/// Some of a mine's stops, by passage and by junction.
#[derive(Clone, Debug)]
struct StopIndex {
    /// In order, so that neighbours along a passage are neighbours here.
    stops: Vec<StopId>,
    /// Places in that list, in the order of their junctions.
    by_junction: Vec<u32>,
    /// Where each junction's part of `by_junction` begins, and then where the last one's ends.
    starts: Vec<u32>,
}

impl StopIndex {
    /// The places in `stops` of those at this junction.
    fn at(&self, junction: JunctionId) -> impl Iterator<Item = usize> {
        let ends = self.starts.get(junction.index()..junction.index() + 2);
        let part = ends.map_or(0..0, |ends| ends[0] as usize..ends[1] as usize);
        self.by_junction[part].iter().map(|place| *place as usize)
    }
}

/// A fork is a way out, or a junction that offers a choice of ways to other junctions.
/// Most junctions are neither, since they open only on dead ends.
#[derive(Clone, Debug)]
struct Forks {
    index: StopIndex,
    /// For each junction, a passage that goes on from it to another junction.
    passed_by: Vec<Option<StopId>>,
}

/// What a search minimises. A way must not get cheaper by going on.
pub trait Measure {
    type Way: Copy;
    type Cost: Ord;

    const AT_AN_EXIT: Self::Way;

    fn go_on(&self, so_far: Self::Way, hop: Hop) -> Self::Way;

    fn cost(way: &Self::Way) -> Self::Cost;
}

/// For each junction that was searched for, the cheapest way to it from outside, if there is any.
pub type BestWays<Way> = Vec<Option<Way>>;

impl Graph {
    pub fn junction_count(&self) -> usize {
        self.is_exit.len()
    }

    /// Takes in the junctions that it does not have yet, and every passage that is new or may have changed.
    /// Returns whether any passage has come to other stops. A junction that none has come to changes no way.
    pub fn catch_up<'a>(
        &mut self,
        new_junctions: impl Iterator<Item = &'a Junction>,
        passages: impl Iterator<Item = &'a Passage>,
    ) -> bool {
        self.is_exit.extend(new_junctions.map(|junction| junction.is_exit));
        let mut has_changed = false;
        for passage in passages {
            let (id, reached) = (passage.id, passage.stops_reached());
            if self.stops.len() <= id.index() {
                self.stops.resize_with(id.index() + 1, Vec::new);
            }
            if self.stops[id.index()] != reached {
                reached.clone_into(&mut self.stops[id.index()]);
                self.exits.retain(|(_, (passage, _))| *passage != id);
                let exits = reached.iter().zip(0..).filter(|(stop, _)| self.is_exit[stop.junction.index()]);
                self.exits.extend(exits.map(|(stop, nth)| (stop.junction, (id, nth))));
                has_changed = true;
            }
        }
        if has_changed {
            self.exits.sort_unstable();
            (self.every_stop, self.forks) = Default::default();
        }
        has_changed
    }

    pub fn stops(&self, passage: PassageId) -> &[Stop] {
        &self.stops[passage.index()]
    }

    fn stop(&self, (passage, nth): StopId) -> Stop {
        self.stops(passage)[nth as usize]
    }

    /// Calls `visit` with each stop of every passage that has at least this many, in order.
    fn visit_stops(&self, fewest: usize, mut visit: impl FnMut(JunctionId, StopId)) {
        for (stops, passage) in self.stops.iter().zip(0..).filter(|(stops, _)| stops.len() >= fewest) {
            stops.iter().zip(0..).for_each(|(stop, nth)| visit(stop.junction, (PassageId(passage), nth)));
        }
    }

    fn index_of(&self, stops: Vec<StopId>) -> StopIndex {
        let (mut starts, mut total) = (vec![0; self.junction_count() + 1], 0);
        stops.iter().for_each(|id| starts[self.stop(*id).junction.index()] += 1);
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // Each junction's part is filled from its end, which leaves `starts` at its start.
        let mut by_junction = vec![0; stops.len()];
        for (place, id) in stops.iter().enumerate().rev() {
            let start = &mut starts[self.stop(*id).junction.index()];
            *start -= 1;
            by_junction[*start as usize] = place as u32;
        }
        StopIndex { stops, by_junction, starts }
    }

    fn every_stop(&self) -> &StopIndex {
        self.every_stop.get_or_init(|| {
            let mut stops = Vec::new();
            self.visit_stops(1, |_, id| stops.push(id));
            self.index_of(stops)
        })
    }

    fn forks(&self) -> &Forks {
        self.forks.get_or_init(|| {
            let (mut passed_by, mut stops) = (vec![None; self.junction_count()], Vec::new());
            self.visit_stops(2, |junction, id| {
                if let Some(other) = passed_by[junction.index()].replace(id) {
                    stops.extend([other, id]);
                }
            });
            stops.extend(self.exits.iter().map(|(_, id)| *id));
            stops.sort_unstable();
            stops.dedup();
            Forks { index: self.index_of(stops), passed_by }
        })
    }

    /// Where each passage has come to a way out, in the order of their junctions.
    pub fn exits(&self) -> impl Iterator<Item = Spot> {
        self.exits.iter().map(|&(_, id)| Spot { passage: id.0, at: self.stop(id).at })
    }

    /// Each passage that has reached this junction, with its stop there.
    pub fn meeting_at(&self, junction: JunctionId) -> impl Iterator<Item = (PassageId, Stop)> {
        let index = self.every_stop();
        index.at(junction).map(|place| index.stops[place]).map(|id| (id.0, self.stop(id)))
    }

    pub fn ways_to_every_junction<By: Measure>(&self, by: &By) -> BestWays<By::Way> {
        self.search(self.every_stop(), by)
    }

    /// [`Self::way_to`] finds the way to any other junction from these.
    pub fn ways_to_the_forks<By: Measure>(&self, by: &By) -> BestWays<By::Way> {
        self.search(&self.forks().index, by)
    }

    pub fn way_to<By: Measure>(&self, junction: JunctionId, to_forks: &BestWays<By::Way>, by: &By) -> Option<By::Way> {
        (*to_forks.get(junction.index())?).or_else(|| {
            let Forks { index, passed_by } = self.forks();
            let here @ (passage, to) = (*passed_by.get(junction.index())?)?;
            let next = index.stops.partition_point(|fork| *fork < here);
            let either_side = index.stops[next.saturating_sub(1)..].iter().take(2).filter(|fork| fork.0 == passage);
            let by_way_of = |&fork: &StopId| {
                let hop = Hop { passage, from: fork.1 as usize, to: to as usize };
                Some(by.go_on(to_forks[self.stop(fork).junction.index()]?, hop))
            };
            either_side.filter_map(by_way_of).min_by(|one, other| By::cost(one).cmp(&By::cost(other)))
        })
    }

    /// Dijkstra's search, among these stops.
    fn search<By: Measure>(&self, index: &StopIndex, by: &By) -> BestWays<By::Way> {
        let (mut ways, mut waiting) = (vec![None; self.junction_count()], BinaryHeap::new());
        for &(exit, _) in &self.exits {
            ways[exit.index()] = Some(By::AT_AN_EXIT);
            waiting.push(Reverse((By::cost(&By::AT_AN_EXIT), exit)));
        }
        // What costs no more than the junction before it is next in any case, and need not wait.
        let mut as_cheap = Vec::new();
        while let Some(Reverse((cost_here, here))) = as_cheap.pop().or_else(|| waiting.pop()) {
            let Some(so_far) = ways[here.index()].filter(|way| By::cost(way) == cost_here) else { continue };
            for (place, step) in index.at(here).flat_map(|place| [(place, -1), (place, 1)]) {
                let (passage, from) = index.stops[place];
                let neighbour = place.checked_add_signed(step).and_then(|place| index.stops.get(place));
                let Some(&next) = neighbour.filter(|next| next.0 == passage) else { continue };
                let (junction, hop) =
                    (self.stop(next).junction, Hop { passage, from: from as usize, to: next.1 as usize });
                let best = &mut ways[junction.index()];
                if best.is_some_and(|best| By::cost(&best) <= cost_here) {
                    continue;
                }
                let way = by.go_on(so_far, hop);
                if best.is_none_or(|best| By::cost(&way) < By::cost(&best)) {
                    *best = Some(way);
                    let entry = Reverse((By::cost(&way), junction));
                    if By::cost(&way) == cost_here { as_cheap.push(entry) } else { waiting.push(entry) }
                }
            }
        }
        ways
    }
}
