//! Which passages water can run between, and how low one must go to get to each. Rubble does not hold water back.

use crate::common::ids::PassageId;
use crate::water::volume::{Hollow, HollowTable, Vessel};
use crate::workings::graph::{Graph, Hop};
use crate::workings::network::Network;
use crate::workings::passages::{Junction, Passage};
use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use shiftboss_rules::units::Feet;
use std::cmp::Reverse;

/// A flooded passage reopens only at this share of the depth that closes it, so that it does not do both in every shift.
pub const REOPENS_AT: f64 = 0.5;

/// Passages that are joined to one another. Water stands at one level in all of them.
#[derive(Clone, Debug)]
pub struct Basin {
    /// The first of its passages.
    pub first: PassageId,
    /// The height of its lowest way out, which takes all the water above that.
    pub spills_at_ft: f64,
    finished: Finished,
    /// The lowest floor in each finished passage or on the way to it, the lowest first.
    low_points: Vec<(f64, PassageId)>,
    /// The passages that can still grow.
    growing: Vec<PassageId>,
}

/// The measurements of some passages that will never change.
#[derive(Clone, Debug, Default)]
struct Finished {
    passages: Vec<PassageId>,
    /// The lowest floor of each.
    lowest_ft: Vec<f64>,
    deepest_ft: f64,
    table: HollowTable,
}

impl Finished {
    fn of(ids: Vec<PassageId>, network: &impl Network) -> Self {
        let passages = || ids.iter().map(|id| network.passage(*id));
        let lowest_ft: Vec<_> = passages().map(|passage| passage.lowest_ft().unwrap_or(0.0)).collect();
        let (deepest_ft, table) =
            (lowest_ft.iter().copied().fold(0.0, f64::min), HollowTable::of(passages().flat_map(Hollow::all_of)));
        Self { passages: ids, lowest_ft, deepest_ft, table }
    }
}

fn can_grow(passage: &Passage) -> bool {
    passage.face.is_some() || passage.is_unfinished()
}

impl Basin {
    pub fn vessel<'a>(&'a self, network: &'a impl Network) -> Vessel<'a> {
        let Finished { ref table, deepest_ft, .. } = self.finished;
        let mut vessel = Vessel { table, hollows: Vec::new(), drifts: Vec::new(), deepest_ft };
        for passage in self.growing.iter().map(|id| network.passage(*id)) {
            vessel.hollows.extend(Hollow::all_of(passage));
            vessel.drifts.extend(passage.face.map(|_| passage));
            vessel.deepest_ft = passage.lowest_ft().map_or(vessel.deepest_ft, |lowest| lowest.min(vessel.deepest_ft));
        }
        vessel
    }

    /// The finished passages whose low points lie between these two heights.
    fn with_a_low_point_in(&self, [one, other]: [f64; 2]) -> impl Iterator<Item = PassageId> {
        // A depth and a height can round differently.
        let (low, high) = (one.min(other) - 1e-6, one.max(other) + 1e-6);
        let from_there = &self.low_points[self.low_points.partition_point(|(height, _)| *height < low)..];
        from_there.iter().take_while(move |(height, _)| *height <= high).map(|(_, passage)| *passage)
    }
}

/// How one passage is got to.
#[derive(Clone, Copy, Debug)]
struct WayIn {
    basin: usize,
    /// The lowest floor on the driest way to its start and, if it is finished, in it.
    lowest_ft: f64,
    can_grow: bool,
}

/// It is derived when a mine is first wet and whenever its workings have changed, and never saved.
#[derive(Component, Clone, Debug, Default)]
pub struct Basins {
    /// In the order of their first passages.
    pub all: Vec<Basin>,
    /// When the workings that it was made from had last changed.
    pub made_from: Option<Tick>,
    graph: Graph,
    /// For each passage. There is none for one that cannot be begun yet.
    ways_in: Vec<Option<WayIn>>,
    /// Every passage that can still grow, begun or not.
    growing: Vec<PassageId>,
    /// Each basin's level, and the wading depth, when the flooded passages were last closed.
    last_levels: Option<(Vec<Option<f64>>, f64)>,
}

/// For each passage that has been begun, its basin. They are numbered in the order of their first passages.
pub fn basin_of_each(network: &impl Network, junctions: usize) -> Vec<Option<usize>> {
    // Each passage points to an earlier one of its basin, and the first to itself.
    let (mut earlier, mut first_at) = (Vec::<Option<usize>>::new(), vec![None; junctions]);
    let first_of = |mut passage: usize, earlier: &[Option<usize>]| {
        while let Some(before) = earlier[passage].filter(|before| *before != passage) {
            passage = before;
        }
        passage
    };
    for (nth, passage) in network.passages().enumerate() {
        earlier.push(passage.is_begun().then_some(nth));
        for stop in passage.stops_reached().iter().filter(|_| passage.is_begun()) {
            let other = *first_at[stop.junction.index()].get_or_insert(nth);
            let firsts = [nth, other].map(|passage| first_of(passage, &earlier));
            for joined in [nth, other, firsts[0], firsts[1]] {
                earlier[joined] = Some(firsts[0].min(firsts[1]));
            }
        }
    }
    let (mut basins, mut numbers) = (Vec::with_capacity(earlier.len()), 0..);
    for (nth, before) in earlier.into_iter().enumerate() {
        basins.push(before.and_then(|before| if before == nth { numbers.next() } else { basins[before] }));
    }
    basins
}

impl Basins {
    /// For each junction, the lowest floor on the way to it from outside that goes least low.
    fn driest_ways(&self, network: &impl Network) -> Vec<Option<Feet>> {
        let go_on = |so_far: Feet, Hop { passage, from, to }| {
            let ends = [from.min(to), from.max(to)].map(|nth| self.graph.stops(passage)[nth].at);
            let line = &network.passage(passage).line;
            let between = line.iter_from(line.partition_point(|stretch| stretch.end() < ends[0]));
            let corners =
                between.take_while(|stretch| stretch.from <= ends[1]).flat_map(|it| ends.map(|at| it.height_at(at)));
            so_far.min(Feet::new(corners.fold(0.0, f64::min)))
        };
        self.graph.cheapest_ways(Feet::ZERO, go_on, |lowest| Reverse(*lowest))
    }

    pub fn follow_the_digging<'a>(&mut self, network: &'a impl Network, junctions: impl Iterator<Item = &'a Junction>) {
        self.graph.catch_up(junctions.skip(self.graph.junction_count()), network.passages());
        let (basin_of, driest) = (basin_of_each(network, self.graph.junction_count()), self.driest_ways(network));
        let mut measured = std::mem::take(&mut self.all).into_iter().map(|basin| basin.finished);
        (self.ways_in, self.growing, self.last_levels) = Default::default();
        for (passage, own_basin) in network.passages().zip(&basin_of) {
            let (id, can_grow) = (passage.id, can_grow(passage));
            if let Some(nth) = *own_basin {
                if nth == self.all.len() {
                    let (finished, low_points, growing) = Default::default();
                    self.all.push(Basin { first: id, spills_at_ft: 0.0, finished, low_points, growing });
                }
                if can_grow { self.all[nth].growing.push(id) } else { self.all[nth].finished.passages.push(id) }
            }
            let basin = own_basin.or_else(|| basin_of[passage.off?.passage.index()]);
            let on_the_way = passage.stops.first().and_then(|start| driest[start.junction.index()]).map(Feet::get);
            self.ways_in.push(basin.zip(on_the_way).map(|(basin, lowest_ft)| WayIn { basin, lowest_ft, can_grow }));
            self.growing.extend(can_grow.then_some(id));
        }
        for Basin { finished, low_points, .. } in &mut self.all {
            let ids = std::mem::take(&mut finished.passages);
            *finished = measured.next().filter(|it| it.passages == ids).unwrap_or_else(|| Finished::of(ids, network));
            for (id, own_ft) in finished.passages.iter().zip(&finished.lowest_ft) {
                if let Some(way) = &mut self.ways_in[id.index()] {
                    way.lowest_ft = way.lowest_ft.min(*own_ft);
                    low_points.push((way.lowest_ft, *id));
                }
            }
            low_points.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
        }
        for exit in self.graph.exits() {
            let height_ft = network.passage(exit.passage).stretch_at(exit.at).height_at(exit.at);
            if let Some(basin) = basin_of[exit.passage.index()].map(|nth| &mut self.all[nth]) {
                basin.spills_at_ft = basin.spills_at_ft.min(height_ft);
            }
        }
    }

    /// Which of them this passage is in, or opens off.
    pub fn holding(&self, passage: PassageId) -> Option<usize> {
        self.ways_in[passage.index()].map(|way| way.basin)
    }

    /// The deepest water that must be waded to get to the end of a passage, with the basins at these levels.
    pub fn depth_on_the_way_through(
        &self,
        id: PassageId,
        levels: &[Option<f64>],
        network: &impl Network,
    ) -> Option<f64> {
        let way = self.ways_in[id.index()]?;
        let in_it = if way.can_grow { network.passage(id).lowest_ft() } else { None };
        Some(levels[way.basin]? - in_it.map_or(way.lowest_ft, |lowest| lowest.min(way.lowest_ft)))
    }

    /// The passages, in order, that the water may have closed or opened since the last call.
    pub fn may_flood_or_drain(&mut self, levels: &[Option<f64>], wading_ft: f64) -> Vec<PassageId> {
        let last = self.last_levels.replace((levels.to_vec(), wading_ft));
        let Some((before, _)) = last.filter(|(_, was_wading_ft)| *was_wading_ft == wading_ft) else {
            return (0..self.ways_in.len() as u32).map(PassageId).collect();
        };
        let mut passages = self.growing.clone();
        for (basin, (was, is)) in self.all.iter().zip(before.iter().zip(levels)).filter(|(_, (was, is))| was != is) {
            for depth_ft in [wading_ft, wading_ft * REOPENS_AT] {
                passages.extend(basin.with_a_low_point_in([was, is].map(|level| level.unwrap_or(f64::MIN) - depth_ft)));
            }
        }
        passages.sort_unstable();
        passages.dedup();
        passages
    }

    /// Has the next [`Self::may_flood_or_drain`] give every passage.
    pub fn forget_the_levels(&mut self) {
        self.last_levels = None;
    }
}
