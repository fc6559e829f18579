//! How low one must go to get through each passage, and so which passages the water closes.

use crate::common::ids::PassageId;
use crate::water::basins::{Basins, can_grow};
use crate::workings::graph::{Graph, Hop, Measure};
use crate::workings::line::Stretch;
use crate::workings::network::Network;
use crate::workings::passages::Passage;
use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use shiftboss_rules::units::Feet;
use std::cmp::Reverse;

/// A flooded passage reopens only at this share of the depth that closes it, so that it does not do both in every shift.
pub const REOPENS_AT: f64 = 0.5;

/// How one passage is got to.
#[derive(Clone, Copy, Debug)]
struct WayIn {
    basin: usize,
    /// The lowest floor on the driest way to its start and, if it is finished, in it.
    lowest_ft: f64,
    can_grow: bool,
}

/// It is derived only while water stands in a mine, and never saved.
#[derive(Component, Clone, Debug, Default)]
pub struct Wading {
    /// As [`Basins::made_from`].
    made_from: Option<Tick>,
    dryness: Dryness,
    /// For each passage. There is none for one that cannot be begun yet.
    ways_in: Vec<Option<WayIn>>,
    /// For each basin, the lowest floor in each finished passage or on the way to it, the lowest first.
    low_points: Vec<Vec<(f64, PassageId)>>,
    /// Every passage that can still grow, begun or not.
    growing: Vec<PassageId>,
    /// Each basin's level, and the wading depth, when the flooded passages were last closed.
    last_levels: Option<(Vec<Option<f64>>, f64)>,
}

/// Measures a way by its lowest floor, so that the best is the one that goes least low.
/// For each passage, it holds where each two neighbouring stops are, and the lowest floor between them.
#[derive(Clone, Debug, Default)]
struct Dryness(Vec<Vec<([Feet; 2], Feet)>>);

impl Dryness {
    /// A floor that has been dug never moves, so only what lies next to a new stop is measured.
    fn catch_up(&mut self, passages: &[&Passage]) {
        self.0.resize(passages.len(), Vec::new());
        for (known, passage) in self.0.iter_mut().zip(passages) {
            let spans = passage.stops_reached().windows(2).map(|pair| [pair[0].at, pair[1].at]);
            if !spans.clone().eq(known.iter().map(|(span, _)| *span)) {
                let mut first = 0;
                let measured = |span| match known.binary_search_by_key(&span, |(span, _)| *span) {
                    Ok(nth) => known[nth],
                    Err(_) => (span, lowest_between(span, passage, &mut first)),
                };
                *known = spans.map(measured).collect();
            }
        }
    }
}

/// `first` is a stretch of the passage that is not past `near`. It is moved on to the one that holds it.
fn lowest_between([near, far]: [Feet; 2], passage: &Passage, first: &mut usize) -> Feet {
    let is_before = |stretch: &Stretch| stretch.end() < near;
    // The next stop is most often within a stretch or two.
    let close_by = passage.line.iter_from(*first).take(3).position(|stretch| !is_before(stretch));
    *first = close_by.map_or_else(|| passage.line.partition_point(is_before), |passed| *first + passed);
    let stretches = passage.line.iter_from(*first).take_while(|stretch| stretch.from <= far);
    // Each stretch starts at the height where the last one ends, and a sine costs more than all the rest.
    Feet::new(stretches.fold(0.0, |lowest: f64, stretch| {
        let start_ft = if stretch.from < near { stretch.height_at(near) } else { stretch.height_ft };
        lowest.min(start_ft).min(if far <= stretch.end() { stretch.height_at(far) } else { start_ft })
    }))
}

impl Measure for Dryness {
    type Way = Feet;
    type Cost = Reverse<Feet>;

    const AT_AN_EXIT: Feet = Feet::ZERO;

    fn go_on(&self, so_far: Feet, Hop { passage, from, to }: Hop) -> Feet {
        self.0[passage.index()][from.min(to)..from.max(to)].iter().map(|(_, lowest)| *lowest).fold(so_far, Feet::min)
    }

    fn cost(lowest: &Feet) -> Reverse<Feet> {
        Reverse(*lowest)
    }
}

impl Wading {
    /// The basins and the graph must be up to date.
    pub fn follow(&mut self, basins: &Basins, graph: &Graph, network: &impl Network) {
        if self.made_from == basins.made_from {
            return;
        }
        *self = Self { made_from: basins.made_from, dryness: std::mem::take(&mut self.dryness), ..Self::default() };
        let passages: Vec<_> = network.passages().collect();
        self.dryness.catch_up(&passages);
        let driest = graph.ways_to_every_junction(&self.dryness);
        for passage in passages {
            let (basin, can_grow) = (basins.holding(passage.id), can_grow(passage));
            let on_the_way = passage.stops.first().and_then(|start| driest[start.junction.index()]).map(Feet::get);
            self.ways_in.push(basin.zip(on_the_way).map(|(basin, lowest_ft)| WayIn { basin, lowest_ft, can_grow }));
            self.growing.extend(can_grow.then_some(passage.id));
        }
        for finished in basins.all.iter().map(|basin| &basin.finished) {
            let low_point = |(id, own_ft): (&PassageId, &f64)| {
                let way = self.ways_in[id.index()].as_mut()?;
                way.lowest_ft = way.lowest_ft.min(*own_ft);
                Some((way.lowest_ft, *id))
            };
            let mut low_points: Vec<_> =
                finished.passages.iter().zip(&finished.lowest_ft).filter_map(low_point).collect();
            low_points.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
            self.low_points.push(low_points);
        }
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
        for (low_points, (was, is)) in self.low_points.iter().zip(before.iter().zip(levels)) {
            for depth_ft in [wading_ft, wading_ft * REOPENS_AT].into_iter().filter(|_| was != is) {
                passages.extend(between(low_points, [was, is].map(|level| level.unwrap_or(f64::MIN) - depth_ft)));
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

/// The passages whose low points lie between these two heights.
fn between(low_points: &[(f64, PassageId)], [one, other]: [f64; 2]) -> impl Iterator<Item = PassageId> {
    // A depth and a height can round differently.
    let (low, high) = (one.min(other) - 1e-6, one.max(other) + 1e-6);
    let from_there = &low_points[low_points.partition_point(|(height, _)| *height < low)..];
    from_there.iter().take_while(move |(height, _)| *height <= high).map(|(_, passage)| *passage)
}
