//! Which passages water can run between, and how low one must go to get to each. Rubble does not hold water back.

use crate::common::ids::{JunctionId, PassageId};
use crate::water::volume::{Hollow, HollowTable, Vessel};
use crate::workings::network::Network;
use crate::workings::passages::{Junction, Passage};
use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use pathfinding::prelude::dfs_reach;
use shiftboss_rules::units::Feet;
use std::collections::BinaryHeap;

/// Passages that are joined to one another. Water stands at one level in all of them.
#[derive(Clone, Debug)]
pub struct Basin {
    /// The first of its passages.
    pub first: PassageId,
    /// The height of its lowest way out, which takes all the water above that.
    pub spills_at_ft: f64,
    /// These three are of the passages that are finished.
    table: HollowTable,
    uprights: Vec<Hollow>,
    deepest_ft: f64,
    /// The passages that can still grow.
    growing: Vec<PassageId>,
}

impl Basin {
    fn of(passages: &[&Passage], junctions: &[Junction]) -> Self {
        let (growing, finished): (Vec<&Passage>, Vec<_>) =
            passages.iter().partition(|it| it.face.is_some() || it.is_unfinished());
        let hollows = || finished.iter().flat_map(|passage| Hollow::all_of(passage));
        let exits = passages.iter().flat_map(|passage| {
            let exits = passage.stops_reached().iter().filter(|stop| junctions[stop.junction.index()].is_exit);
            exits.map(|stop| passage.stretch_at(stop.at).height_at(stop.at))
        });
        Self {
            first: passages[0].id,
            spills_at_ft: exits.fold(0.0, f64::min),
            table: HollowTable::of(hollows().filter(|hollow| !hollow.is_upright())),
            uprights: hollows().filter(Hollow::is_upright).collect(),
            deepest_ft: finished.iter().filter_map(|passage| passage.lowest_ft()).fold(0.0, f64::min),
            growing: growing.iter().map(|passage| passage.id).collect(),
        }
    }

    pub fn vessel<'a>(&'a self, network: &'a impl Network) -> Vessel<'a> {
        let mut vessel = Vessel {
            table: &self.table,
            hollows: self.uprights.clone(),
            drifts: Vec::new(),
            deepest_ft: self.deepest_ft,
        };
        for passage in self.growing.iter().map(|id| network.passage(*id)) {
            vessel.hollows.extend(Hollow::all_of(passage));
            vessel.drifts.extend(passage.face.map(|_| passage));
            vessel.deepest_ft = passage.lowest_ft().map_or(vessel.deepest_ft, |lowest| lowest.min(vessel.deepest_ft));
        }
        vessel
    }
}

/// It is derived when a mine is first wet and whenever its workings have changed, and never saved.
#[derive(Component, Clone, Debug, Default)]
pub struct Basins {
    /// In the order of their first passages.
    pub all: Vec<Basin>,
    /// For each passage: its basin, and the lowest floor on the driest way to its start.
    /// There is none for one that cannot be begun yet.
    pub ways_in: Vec<Option<(usize, f64)>>,
    /// When the workings that it was made from had last changed.
    pub made_from: Option<Tick>,
}

/// For each junction, the passages that have reached it.
fn passages_at_each(network: &impl Network, junctions: usize) -> Vec<Vec<&Passage>> {
    let mut meeting_at = vec![Vec::new(); junctions];
    for passage in network.passages() {
        passage.stops_reached().iter().for_each(|stop| meeting_at[stop.junction.index()].push(passage));
    }
    meeting_at
}

/// For each passage that has been begun, its basin. They are numbered in the order of their first passages.
pub fn basin_of_each(network: &impl Network, junctions: usize) -> Vec<Option<usize>> {
    let (meeting_at, mut count) = (passages_at_each(network, junctions), 0);
    let mut basins = vec![None; network.passages().count()];
    let neighbours = |id: &PassageId| -> Vec<_> {
        let others = network.passage(*id).stops_reached().iter().flat_map(|stop| &meeting_at[stop.junction.index()]);
        others.filter(|other| other.is_begun()).map(|other| other.id).collect()
    };
    for passage in network.passages().filter(|passage| passage.is_begun()) {
        if basins[passage.id.index()].is_none() {
            dfs_reach(passage.id, neighbours).for_each(|joined| basins[joined.index()] = Some(count));
            count += 1;
        }
    }
    basins
}

/// For each junction, the lowest floor on the way to it from outside that goes least low.
fn driest_ways(network: &impl Network, junctions: &[Junction]) -> Vec<Option<Feet>> {
    let (meeting_at, mut lowest) = (passages_at_each(network, junctions.len()), vec![None; junctions.len()]);
    let mut next: BinaryHeap<(Feet, JunctionId)> =
        junctions.iter().filter(|it| it.is_exit).map(|exit| (Feet::ZERO, exit.id)).collect();
    while let Some((so_far, junction)) = next.pop() {
        if lowest[junction.index()].is_some() {
            continue;
        }
        lowest[junction.index()] = Some(so_far);
        for passage in &meeting_at[junction.index()] {
            for pair in
                passage.stops_reached().windows(2).filter(|pair| pair.iter().any(|stop| stop.junction == junction))
            {
                let between =
                    passage.line.iter_from(passage.line.partition_point(|stretch| stretch.end() < pair[0].at));
                let corners = between
                    .take_while(|stretch| stretch.from <= pair[1].at)
                    .flat_map(|it| pair.iter().map(|stop| it.height_at(stop.at)));
                let low = so_far.min(Feet::new(corners.fold(0.0, f64::min)));
                next.extend(pair.iter().map(|stop| (low, stop.junction)));
            }
        }
    }
    lowest
}

impl Basins {
    pub fn of(network: &impl Network, junctions: &[Junction]) -> Self {
        let (basin_of, lowest) = (basin_of_each(network, junctions.len()), driest_ways(network, junctions));
        let mut members = vec![Vec::new(); basin_of.iter().flatten().max().map_or(0, |last| last + 1)];
        network
            .passages()
            .zip(&basin_of)
            .for_each(|(passage, basin)| basin.iter().for_each(|basin| members[*basin].push(passage)));
        let way_in = |passage: &Passage| {
            let basin = basin_of[passage.id.index()].or_else(|| basin_of[passage.off?.passage.index()])?;
            Some((basin, lowest[passage.stops.first()?.junction.index()]?.get()))
        };
        Self {
            all: members.iter().map(|passages| Basin::of(passages, junctions)).collect(),
            ways_in: network.passages().map(way_in).collect(),
            made_from: None,
        }
    }

    /// Which of them this passage is in, or opens off.
    pub fn holding(&self, passage: PassageId) -> Option<usize> {
        self.ways_in[passage.index()].map(|(basin, _)| basin)
    }
}
