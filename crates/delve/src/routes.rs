//! Ways across the party's map, and the places on it that are still to be explored.

use super::Known;
use super::chart::{Cell, CellId, Climb, Edge, SeenDoor};
use super::deed::{Deed, STAIRS};
use crate::grid::Way;
use crate::party::Spell;
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::exploring::{SQUARE_FT, Ticks};
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

/// Where a walk is bound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Cell(CellId),
    /// To this square at the edge of the map, and on for as long as a passage leads on from it.
    Beyond(CellId),
}

/// Somewhere that is still to be explored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WayOn {
    pub cell: CellId,
    pub what: Unexplored,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unexplored {
    Passage(Way),
    Door(Way),
    /// A curtain, plaster or a hollow.
    Wall(Way),
    Room,
    Climb(Climb),
}

/// How a square is best reached: at what cost in squares, from where, and by which side unless by stairs.
type Arrival = (u32, CellId, Option<Way>);

/// The ways from one square to every other that the map shows one to.
pub struct MapRoutes<'a> {
    known: Known<'a>,
    from: CellId,
    arrivals: Vec<Option<Arrival>>,
}

impl<'a> Known<'a> {
    pub fn routes(self) -> MapRoutes<'a> {
        self.routes_from(self.expedition.here)
    }

    /// Finds the routes from a square, avoiding occupied rooms where possible.
    fn routes_from(self, from: CellId) -> MapRoutes<'a> {
        let (chart, mut arrivals) = (self.chart, vec![None; self.chart.cells.len()]);
        let mut nearest = BinaryHeap::from([Reverse((0, from, from, None))]);
        while let Some(Reverse((cost, id, previous, by))) = nearest.pop() {
            if arrivals[id.0].is_some() {
                continue;
            }
            arrivals[id.0] = Some((cost, previous, by));
            let cell = &chart[id];
            let passable = Way::each().filter(|way| matches!(cell.edge(*way), Edge::Open | Edge::Door(_)));
            let sides = passable.filter_map(|way| Some((cell.link(way)?, Some(way))));
            for (next, by) in sides.chain(cell.climbs_to.map(|next| (next, None))) {
                let is_held = chart[next].room.is_some_and(|room| chart.rooms[room].band.is_some());
                let more = 1
                    + 40 * u32::from(is_held)
                    + 3 * u32::from(chart[next].is_suspect() || chart[next].snare.is_some());
                nearest.push(Reverse((cost + more, next, id, by)));
            }
        }
        MapRoutes { known: self, from, arrivals }
    }

    pub fn unexplored_at(self, cell: &Cell) -> Option<Unexplored> {
        let can_open = |door: SeenDoor| {
            let party = &self.expedition.party;
            door.barrier.kind != DoorKind::Iron
                || door.barrier.lock.is_none()
                || party.knows(Spell::Knock) + party.knows(Spell::Bolt) > 0
        };
        let side = |way: Way| match cell.edge(way) {
            Edge::Curtain | Edge::Plaster | Edge::Hollow(_) => Some(Unexplored::Wall(way)),
            edge if edge == Edge::Wall || cell.link(way).is_some() => None,
            edge if edge.is_open() => Some(Unexplored::Passage(way)),
            edge => edge.shut_door().filter(|door| can_open(*door)).map(|_| Unexplored::Door(way)),
        };
        let room = cell.room.filter(|room| !self.chart.rooms[*room].is_entered).map(|_| Unexplored::Room);
        room.or_else(|| Way::each().find_map(side))
            .or(cell.climb.filter(|_| cell.climbs_to.is_none()).map(Unexplored::Climb))
    }

    /// The next deed on the way. None once it is there, or if the map shows no way.
    pub fn toward(self, goal: Goal) -> Option<Deed> {
        let to = match goal {
            Goal::Cell(cell) => cell,
            Goal::Beyond(cell) => {
                let is_further = |lead: &WayOn| lead.cell >= cell;
                let lead = self.routes_from(cell).every_lead().into_iter().find(is_further)?;
                if let (true, Unexplored::Passage(way)) = (lead.cell == self.expedition.here, lead.what) {
                    return Some(Deed::Step(way));
                }
                lead.cell
            }
        };
        Some(match self.routes().steps_to(to)?.first()?.1 {
            None => Deed::Climb,
            Some(way) if self.here().edge(way).is_open() => Deed::Step(way),
            Some(way) => Deed::Force(way),
        })
    }

    pub fn has_a_retreat(self) -> bool {
        self.expedition.here == CellId::BREACH || self.here().climbs_to.is_some() || !self.way_of_flight().is_empty()
    }

    /// An escape route: up to four trodden squares, with no door to force, away from the foes' room.
    pub fn way_of_flight(self) -> Vec<Way> {
        let theirs =
            self.expedition.foes.as_ref().and_then(|foes| foes.room).filter(|room| self.here().room != Some(*room));
        let mut paths = vec![(self.expedition.here, Vec::new())];
        let mut nth = 0;
        while let Some((id, path)) = paths.get(nth).filter(|(_, path)| path.len() < 4).cloned() {
            for way in Way::each().filter(|way| self.chart[id].edge(*way).is_open()) {
                let is_safe = |next: &CellId| {
                    self.chart[*next].is_trodden && (theirs.is_none() || self.chart[*next].room != theirs)
                };
                if let Some(next) =
                    self.chart[id].link(way).filter(|next| is_safe(next) && paths.iter().all(|(seen, _)| seen != next))
                {
                    paths.push((next, [&path[..], &[way]].concat()));
                }
            }
            nth += 1;
        }
        // Breaks ties by the lowest id, since the squares seen first are nearest the breach.
        paths
            .into_iter()
            .max_by_key(|(id, path)| (path.len().min(3), Reverse(*id)))
            .map(|(_, path)| path)
            .unwrap_or_default()
    }
}

impl MapRoutes<'_> {
    /// Each square on the way, with the side that it is entered by.
    pub fn steps_to(&self, mut to: CellId) -> Option<Vec<(CellId, Option<Way>)>> {
        let mut steps = Vec::new();
        while to != self.from {
            let (_, previous, by) = (*self.arrivals.get(to.0)?)?;
            steps.push((std::mem::replace(&mut to, previous), by));
        }
        steps.reverse();
        Some(steps)
    }

    /// The feet and the time, if no door has to be forced on the way.
    pub fn measure(&self, to: CellId) -> Option<(u32, Ticks)> {
        let (steps, known) = (self.steps_to(to)?, self.known);
        let time =
            |&(id, by): &(CellId, Option<Way>)| by.map_or(STAIRS, |_| known.time_to_enter(Some(&known.chart[id])));
        Some((steps.len() as u32 * SQUARE_FT, steps.iter().map(time).fold(Ticks::NONE, std::ops::Add::add)))
    }

    fn every_lead(&self) -> Vec<WayOn> {
        let reached = self.known.chart.each().filter(|(id, _)| self.arrivals[id.0].is_some());
        let mut leads: Vec<_> =
            reached.filter_map(|(id, cell)| Some(WayOn { cell: id, what: self.known.unexplored_at(cell)? })).collect();
        leads.sort_by_key(|lead| self.arrivals[lead.cell.0].map(|(cost, ..)| cost));
        leads
    }

    /// The nearest lead. Stairs come last, unless they go up and the party is lost.
    pub fn likeliest_lead(&self) -> Option<WayOn> {
        let is_lost = self.arrivals[CellId::BREACH.0].is_none();
        let rank = |lead: &WayOn| match lead.what {
            Unexplored::Climb(Climb::Up) => {
                if is_lost {
                    0
                } else {
                    3
                }
            }
            Unexplored::Climb(_) => 2,
            _ => 1,
        };
        self.leads().into_iter().min_by_key(rank)
    }

    /// The nearest first. A room that has not been entered counts once, with all that leads on from it.
    pub fn leads(&self) -> Vec<WayOn> {
        let (chart, mut rooms) = (self.known.chart, BTreeSet::new());
        let is_unentered = |id: CellId| chart[id].room.is_some_and(|room| !chart.rooms[room].is_entered);
        let is_past_one = |lead: &WayOn| {
            self.steps_to(lead.cell).unwrap_or_default().iter().rev().skip(1).any(|(id, _)| is_unentered(*id))
        };
        let mut leads = self.every_lead();
        leads.retain(|lead| {
            !is_past_one(lead) && (lead.what != Unexplored::Room || rooms.insert(chart[lead.cell].room))
        });
        leads
    }
}
