//! The best way from outside to each junction. [`access`](super::access) answers questions with it.

use crate::common::ids::{JunctionId, PassageId};
use crate::common::places::Spot;
use crate::common::running::run_alone;
use crate::workings::obstacles::{Closure, Closures, Rubble};
use crate::workings::passages::{Junction, Passage, Stop, Workings};
use bevy_ecs::prelude::*;
use pathfinding::prelude::dijkstra_all;
use shiftboss_rules::units::Feet;

/// What a route costs is its length in feet, and these. So any way round is better than a passage that a band holds,
/// and that is better than rubble.
const HELD_COST: u64 = 1 << 24;
pub(super) const HEAP_COST: u64 = 1 << 42;

/// A passage, as far as routes are concerned.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Link {
    /// Those that it has been dug as far as.
    pub stops: Vec<Stop>,
    /// It is narrow enough for a fall to block it.
    pub can_be_blocked: bool,
    is_held: bool,
}

/// A walk along one passage, which can be toward its start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Walk {
    pub passage: PassageId,
    pub from: Stop,
    pub to: Feet,
}

/// The last walk of the best route to a junction, and what that whole route costs. An exit has no walk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Approach {
    pub walk: Option<Walk>,
    pub cost: u64,
}

/// It is derived by [`update`], and never saved.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Routes {
    links: Vec<Link>,
    /// For each junction, the passages that have reached it, each with the index of its stop there.
    meeting_at: Vec<Vec<(PassageId, usize)>>,
    approaches: Vec<Option<Approach>>,
    /// Each heap's passage, and how many of its stops come before each end of the heap. The routes change only if this does.
    heaps: Vec<(PassageId, [usize; 2])>,
    /// Where each way out that has been dug opens.
    pub mouths: Vec<Spot>,
    /// How many ways out have been dug, and are not stopped with rubble.
    pub open_exits: usize,
    /// What stops the work in the whole mine.
    pub mine_closed_by: Option<Closure>,
}

impl Routes {
    pub fn find<'a>(
        junctions: &[Junction],
        passages: impl Iterator<Item = &'a Passage>,
        rubble: &Rubble,
        closures: &Closures,
    ) -> Self {
        let passages: Vec<_> = passages.collect();
        let mut routes = Self { meeting_at: vec![Vec::new(); junctions.len()], ..Self::default() };
        for passage in &passages {
            for (nth, stop) in passage.stops_reached().iter().enumerate() {
                routes.meeting_at[stop.junction.index()].push((passage.id, nth));
            }
            routes.links.push(Link {
                stops: passage.stops_reached().to_vec(),
                can_be_blocked: passage.size.can_be_blocked(),
                is_held: closures.has(passage.id, Closure::Held),
            });
        }
        routes.heaps = routes.places_of(rubble);
        let exits: Vec<_> = junctions.iter().filter(|junction| junction.is_exit).map(|exit| exit.id).collect();
        routes.approaches = routes.best_approaches(&exits, rubble);

        let mouths = exits.iter().flat_map(|exit| &routes.meeting_at[exit.index()]);
        let mouths: Vec<_> = mouths.filter(|(id, _)| passages[id.index()].is_begun()).collect();
        let is_open = |(id, nth): &&&(PassageId, usize)| {
            let (link, at) = (routes.link(*id), routes.link(*id).stops[*nth].at);
            !link.can_be_blocked || !rubble.in_passage(*id).any(|(_, span)| span.covers(at))
        };
        let open_exits = mouths.iter().filter(is_open).count();
        // A plan from the surface is somewhere dry to work.
        let workplaces =
            || passages.iter().filter(|passage| passage.is_begun() || passage.off.is_none() && passage.is_unfinished());
        let closes_it_all = |why: &Closure| match why {
            Closure::Held => mouths.iter().all(|(id, _)| closures.has(*id, *why)),
            Closure::Flooded => workplaces().all(|passage| closures.has(passage.id, *why)),
            Closure::LyingLow | Closure::FoulAir => true,
            Closure::WalledUp | Closure::WalledOff | Closure::Abandoned => false,
        };
        let of_a_mouth = mouths.first().into_iter().flat_map(|(id, _)| closures.of(*id));
        let mine_closed_by = closures.of(PassageId::FIRST).chain(of_a_mouth).filter(closes_it_all).min();
        let mouths =
            mouths.iter().map(|&&(passage, nth)| Spot { passage, at: routes.link(passage).stops[nth].at }).collect();
        Self { mouths, open_exits, mine_closed_by, ..routes }
    }

    fn places_of(&self, rubble: &Rubble) -> Vec<(PassageId, [usize; 2])> {
        let stops_before = |passage, at| self.link(passage).stops.partition_point(|stop| stop.at < at);
        let stops_up_to = |passage, at| self.link(passage).stops.partition_point(|stop| stop.at <= at);
        let heaps = rubble.heaps.iter();
        heaps
            .map(|heap| {
                (heap.passage, [stops_up_to(heap.passage, heap.span.from), stops_before(heap.passage, heap.span.to)])
            })
            .collect()
    }

    fn best_approaches(&self, exits: &[JunctionId], rubble: &Rubble) -> Vec<Option<Approach>> {
        let steps_from = |junction: &Option<JunctionId>| -> Vec<_> {
            match *junction {
                None => exits.iter().map(|exit| (Some(*exit), 0)).collect(),
                Some(here) => {
                    self.walks_from(here).map(|(walk, next)| (Some(next), self.cost_of(walk, rubble))).collect()
                }
            }
        };
        let mut approaches = vec![None; self.meeting_at.len()];
        for (junction, (before, cost)) in dijkstra_all(&None, steps_from) {
            let walks = before.into_iter().flat_map(|before| self.walks_from(before));
            let walk = walks.filter(|(_, next)| Some(*next) == junction).map(|(walk, _)| walk);
            let walk = walk.min_by_key(|walk| self.cost_of(*walk, rubble));
            junction.inspect(|junction| approaches[junction.index()] = Some(Approach { walk, cost }));
        }
        approaches
    }

    pub(super) fn link(&self, passage: PassageId) -> &Link {
        &self.links[passage.index()]
    }

    /// There is none to a junction that no dug passage leads to.
    pub(super) fn approach(&self, junction: JunctionId) -> Option<Approach> {
        self.approaches[junction.index()]
    }

    /// Each passage that has reached this junction, with its stop there.
    pub fn meeting_at(&self, junction: JunctionId) -> impl Iterator<Item = (PassageId, Stop)> {
        self.meeting_at[junction.index()].iter().map(|&(passage, nth)| (passage, self.link(passage).stops[nth]))
    }

    /// The walk to each junction that is next to this one.
    pub(super) fn walks_from(&self, junction: JunctionId) -> impl Iterator<Item = (Walk, JunctionId)> {
        self.meeting_at[junction.index()].iter().flat_map(|&(passage, nth)| {
            let stops = &self.link(passage).stops;
            let neighbours = nth.checked_sub(1).map(|before| &stops[before]).into_iter().chain(stops.get(nth + 1));
            neighbours.map(move |next| (Walk { passage, from: stops[nth], to: next.at }, next.junction))
        })
    }

    pub(super) fn cost_of(&self, walk: Walk, rubble: &Rubble) -> u64 {
        let (link, near, far) = (self.link(walk.passage), walk.from.at.min(walk.to), walk.from.at.max(walk.to));
        let heaps = rubble
            .in_passage(walk.passage)
            .filter(|(_, span)| link.can_be_blocked && span.from < far && near < span.to);
        heaps.count() as u64 * HEAP_COST + u64::from(link.is_held) * HELD_COST + (far - near).split().0 as u64
    }
}

/// Finds the routes again in each mine that has changed since the last call.
pub fn refresh(world: &mut World) {
    run_alone(world, update);
}

pub fn update(
    claims: Query<(Ref<Workings>, Ref<Rubble>, Ref<Closures>, &mut Routes)>,
    junctions: Query<&Junction>,
    passages: Query<&Passage>,
) {
    for (workings, rubble, closures, mut routes) in claims {
        // A heap that is being dug changes in every shift, but seldom so as to change a route.
        if workings.is_changed()
            || closures.is_changed()
            || rubble.is_changed() && routes.places_of(&rubble) != routes.heaps
        {
            let junctions: Vec<_> = junctions.iter_many(&workings.junctions).copied().collect();
            routes.set_if_neq(Routes::find(&junctions, passages.iter_many(&workings.passages), &rubble, &closures));
        }
    }
}

#[cfg(test)]
mod tests;
