//! The ways through the workings on foot, for figures and for the tour.

pub mod route;

use crate::scene::mesh::course::Layout;
use crate::scene::ways::route::Route;
use pathfinding::prelude::{build_path, dijkstra_all};
use shiftboss_game::views::{MineView, PassageId, Spot};
use shiftboss_rules::units::Feet;
use std::collections::HashMap;

fn hundredths_between(one: Feet, other: Feet) -> i64 {
    ((one - other).get().abs() * 100.0).round() as i64
}

pub fn spot_at(passage: PassageId, along: f32) -> Spot {
    Spot { passage, at: Feet::new(along.max(0.0).into()) }
}

/// Whether there is no rubble and no wall between two places of one passage.
fn is_open(mine: &MineView, passage: PassageId, [one, other]: [Feet; 2]) -> bool {
    let (from, to) = (one.min(other), one.max(other));
    let is_rubble = mine.heaps.iter().any(|it| it.passage == passage && it.span.from < to && from < it.span.to);
    from == to || !is_rubble && !mine.is_walled_off(passage)
}

/// The junctions next to a spot along its passage, or at it, that can be walked to.
fn stops_beside(mine: &MineView, spot: Spot) -> impl Iterator<Item = Spot> {
    let passage = mine.passage(spot.passage);
    let (before, after) =
        (passage.stops.partition_point(|it| it.at < spot.at), passage.stops.partition_point(|it| it.at <= spot.at));
    let near = passage.stops.iter().take(after + 1).skip(before.saturating_sub(1));
    near.filter(move |stop| stop.at <= passage.dug && is_open(mine, spot.passage, [stop.at, spot.at]))
        .map(move |stop| Spot { at: stop.at, ..spot })
}

/// The mouths that have been dug to.
pub fn mouths(mine: &MineView) -> impl Iterator<Item = Spot> {
    let spots = mine.junctions.iter().filter(|junction| junction.is_exit).flat_map(|junction| &junction.spots);
    spots.copied().filter(|spot| spot.at <= mine.passage(spot.passage).dug)
}

/// The shortest way to everywhere, from the nearest of some spots.
pub struct Ways {
    sources: Vec<Spot>,
    /// For each spot where a way can turn: the one before it, and how far it is in hundredths of a foot. None stands before the sources.
    reached: HashMap<Option<Spot>, (Option<Spot>, i64)>,
}

impl Ways {
    pub fn from_outside(mine: &MineView) -> Self {
        Self::from(mine, mouths(mine).collect())
    }

    pub fn from(mine: &MineView, sources: Vec<Spot>) -> Self {
        let onward = |turning: &Option<Spot>| -> Vec<_> {
            let Some(here) = *turning else { return sources.iter().map(|it| (Some(*it), 0)).collect() };
            let along = stops_beside(mine, here).map(|next| (Some(next), hundredths_between(next.at, here.at)));
            let meeting = mine.passage(here.passage).stops.iter().filter(|stop| stop.at == here.at);
            let others = meeting.flat_map(|stop| &mine.junctions[stop.junction.index()].spots);
            let others = others.filter(|spot| spot.at <= mine.passage(spot.passage).dug);
            along.chain(others.map(|spot| (Some(*spot), 1))).collect()
        };
        let reached = dijkstra_all(&None, onward).into_iter().collect();
        Self { sources, reached }
    }

    /// The last turning on the way to a spot, and the whole distance.
    fn last_turning(&self, mine: &MineView, goal: Spot) -> Option<(Spot, i64)> {
        let is_beside = |it: &Spot| it.passage == goal.passage && is_open(mine, goal.passage, [it.at, goal.at]);
        let near = stops_beside(mine, goal).chain(self.sources.iter().copied().filter(is_beside));
        let by_way_of = |it: Spot| Some((it, self.reached.get(&Some(it))?.1 + hundredths_between(it.at, goal.at)));
        near.filter_map(by_way_of).min_by_key(|(_, distance)| *distance)
    }

    pub fn distance_ft(&self, mine: &MineView, goal: Spot) -> Option<f32> {
        self.last_turning(mine, goal).map(|(_, hundredths)| hundredths as f32 / 100.0)
    }

    pub fn route_to(&self, mine: &MineView, layout: &Layout, goal: Spot) -> Option<Route> {
        let turnings = build_path(&Some(self.last_turning(mine, goal)?.0), &self.reached);
        let spots: Vec<_> = turnings.into_iter().flatten().chain([goal]).collect();
        Some(Route::through(&spots, mine, layout))
    }
}
