//! Which passages water can run between. Rubble does not hold water back.

use crate::common::ids::PassageId;
use crate::common::places::Spot;
use crate::water::volume::{Few, Hollow, HollowTable, Vessel};
use crate::workings::network::Network;
use crate::workings::passages::Passage;
use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;

/// Passages that are joined to one another. Water stands at one level in all of them.
#[derive(Clone, Debug)]
pub struct Basin {
    /// The first of its passages.
    pub first: PassageId,
    /// The height of its lowest way out, which takes all the water above that.
    pub spills_at_ft: f64,
    pub(super) finished: Finished,
    /// The passages that can still grow.
    growing: Vec<PassageId>,
}

/// The measurements of some passages that will never change.
#[derive(Clone, Debug, Default)]
pub(super) struct Finished {
    pub passages: Vec<PassageId>,
    /// The lowest floor of each.
    pub lowest_ft: Vec<f64>,
    deepest_ft: f64,
    table: HollowTable,
}

impl Finished {
    /// The measurements of these passages. If its own are the first of them, only the rest are measured.
    fn brought_up_to(self, ids: Vec<PassageId>, network: &impl Network) -> Self {
        let Self { passages, mut lowest_ft, deepest_ft, mut table } =
            if ids.starts_with(&self.passages) { self } else { Self::default() };
        let new = || ids[passages.len()..].iter().map(|id| network.passage(*id));
        if new().next().is_some() {
            lowest_ft.extend(new().map(|passage| passage.lowest_ft().unwrap_or(0.0)));
            table.add(new().flat_map(Hollow::all_of));
        }
        let deepest_ft = lowest_ft[passages.len()..].iter().copied().fold(deepest_ft, f64::min);
        Self { passages: ids, lowest_ft, deepest_ft, table }
    }
}

pub(super) fn can_grow(passage: &Passage) -> bool {
    passage.face.is_some() || passage.is_unfinished()
}

impl Basin {
    pub fn vessel<'a>(&'a self, network: &'a impl Network) -> Vessel<'a> {
        let Finished { ref table, deepest_ft, .. } = self.finished;
        let mut vessel = Vessel { table, hollows: Few::new(), drifts: Few::new(), deepest_ft };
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
    /// When the workings that it was made from had last changed.
    pub made_from: Option<Tick>,
    /// For each passage, the basin that it is in or opens off. There is none for one that cannot be begun yet.
    holding: Vec<Option<usize>>,
}

/// For each passage that has been begun, its basin. They are numbered in the order of their first passages.
pub fn basin_of_each<'a>(passages: impl Iterator<Item = &'a Passage>, junctions: usize) -> Vec<Option<usize>> {
    // Each passage points to an earlier one of its basin, and the first to itself.
    let (mut earlier, mut first_at) = (Vec::<Option<usize>>::new(), vec![None; junctions]);
    let first_of = |mut passage: usize, earlier: &[Option<usize>]| {
        while let Some(before) = earlier[passage].filter(|before| *before != passage) {
            passage = before;
        }
        passage
    };
    for (nth, passage) in passages.enumerate() {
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
    /// `mouths` are where the ways out open.
    pub fn follow_the_digging(&mut self, network: &impl Network, junctions: usize, mouths: &[Spot]) {
        let passages: Vec<_> = network.passages().collect();
        let basin_of = basin_of_each(passages.iter().copied(), junctions);
        let mut measured = std::mem::take(&mut self.all).into_iter().map(|basin| basin.finished);
        self.holding.clear();
        for (&passage, &own_basin) in passages.iter().zip(&basin_of) {
            if let Some(nth) = own_basin {
                if nth == self.all.len() {
                    let (finished, growing) = Default::default();
                    self.all.push(Basin { first: passage.id, spills_at_ft: 0.0, finished, growing });
                }
                let Basin { growing, finished, .. } = &mut self.all[nth];
                if can_grow(passage) { growing } else { &mut finished.passages }.push(passage.id);
            }
            let opens_off = || basin_of[passage.off.filter(|start| network.has_dug_to(*start))?.passage.index()];
            self.holding.push(own_basin.or_else(opens_off));
        }
        for Basin { finished, .. } in &mut self.all {
            let ids = std::mem::take(&mut finished.passages);
            *finished = measured.next().unwrap_or_default().brought_up_to(ids, network);
        }
        for mouth in mouths {
            let height_ft = network.passage(mouth.passage).stretch_at(mouth.at).height_at(mouth.at);
            if let Some(basin) = basin_of[mouth.passage.index()].map(|nth| &mut self.all[nth]) {
                basin.spills_at_ft = basin.spills_at_ft.min(height_ft);
            }
        }
    }

    /// Which of them this passage is in, or opens off.
    pub fn holding(&self, passage: PassageId) -> Option<usize> {
        self.holding[passage.index()]
    }
}
