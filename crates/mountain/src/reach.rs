//! Which parts of a mine rubble has cut off, worked out from the players' view.

use pathfinding::prelude::dfs_reach;
use shiftboss_rules::units::Feet;
use shiftboss_sim::common::ids::JunctionId;
use shiftboss_sim::common::places::Spot;
use shiftboss_sim::view::mine::MineView;
use std::collections::BTreeSet;

pub struct OpenWays<'a> {
    mine: &'a MineView,
    /// Those that can be walked to from outside.
    junctions: BTreeSet<JunctionId>,
}

/// The junctions of its own passage that can be walked to from a spot.
fn junctions_around(Spot { passage, at }: Spot, mine: &MineView) -> impl Iterator<Item = JunctionId> {
    let is_clear_to = move |other: Feet| {
        !mine
            .heaps
            .iter()
            .any(|heap| heap.passage == passage && heap.span.from <= at.max(other) && at.min(other) <= heap.span.to)
    };
    let passage = mine.passage(passage);
    passage
        .stops
        .iter()
        .filter(move |stop| stop.at <= passage.dug && (stop.at == at || is_clear_to(stop.at)))
        .map(|stop| stop.junction)
}

impl<'a> OpenWays<'a> {
    pub fn of(mine: &'a MineView) -> Self {
        let exits = mine
            .junctions
            .iter()
            .zip(0..)
            .filter(|(junction, _)| junction.is_exit)
            .map(|(_, nth)| Some(JunctionId(nth)));
        let onward = |from: &Option<JunctionId>| -> Vec<_> {
            let Some(from) = from else { return exits.clone().collect() };
            let dug =
                mine.junctions[from.index()].spots.iter().filter(|spot| spot.at <= mine.passage(spot.passage).dug);
            dug.flat_map(|spot| junctions_around(*spot, mine)).map(Some).collect()
        };
        Self { mine, junctions: dfs_reach(None, onward).flatten().collect() }
    }

    pub fn is_cut_off(&self, spot: Spot) -> bool {
        let is_under_a_heap = self.mine.heaps.iter().any(|heap| heap.covers(spot));
        is_under_a_heap
            || !self.mine.heaps.is_empty() && !junctions_around(spot, self.mine).any(|id| self.junctions.contains(&id))
    }
}
