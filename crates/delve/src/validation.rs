//! What must be true of the places and the party in a save, which may have been edited.

use super::chart::{Cell, CellId, Edge};
use super::dungeon::{Cover, Door, Dungeon, Side, Tile};
use super::expedition::{Expedition, Foes};
use super::grid::Square;
use super::party::{Delver, LARGEST_PARTY};
use super::play::seen_edge;
use super::recruits::MOST_GEAR;
use super::{Delving, Visited};
use crate::grid::Way;
use shiftboss_rules::exploring::Ticks;
use shiftboss_rules::forcing::Barrier;
use shiftboss_rules::limits;
use shiftboss_sim::incidents::incident::Band;
use shiftboss_sim::state::State;
use shiftboss_sim::workings::landmarks::OpeningId;

/// No real place comes near this many squares from its breach, and no sum overflows within it.
const FURTHEST: u16 = 1000;

fn is_within_reach(square: Square) -> bool {
    [square.level, square.x, square.y].iter().all(|it| it.unsigned_abs() <= FURTHEST)
}

fn is_a_band(band: Option<Band>) -> bool {
    band.is_none_or(|band| (1..=limits::BAND).contains(&band.count))
}

fn is_a_barrier(barrier: Barrier) -> bool {
    barrier.lock.is_none_or(|ones| (1..=3).contains(&ones))
}

pub(super) fn is_whole(dungeon: &Dungeon) -> bool {
    let has = |square: Square| dungeon.tiles.contains_key(&square);
    let leads_somewhere = |square: Square, way: Way| match dungeon.side(square, way) {
        Side::Wall => true,
        Side::Open | Side::Slope(_) => dungeon.next(square, way).is_some_and(has),
        Side::Door(door) => dungeon.doors.get(door).is_some_and(|door| {
            let is_a_niche = door.niche.is_some() && door.cover_from(square).is_some() && !door.hang.is_open();
            is_a_niche || has(square.toward(way))
        }),
    };
    let is_a_tile = |(&square, tile): (&Square, &Tile)| {
        is_within_reach(square)
            && Way::each().all(|way| leads_somewhere(square, way))
            && tile.room.is_none_or(|room| room < dungeon.rooms.len())
            && tile.trap.and_then(|trap| trap.to).into_iter().chain(tile.stairs.map(|stairs| stairs.to)).all(has)
    };
    let is_a_door = |door: &Door| {
        is_a_barrier(door.barrier)
            && door.elsewhere.into_iter().chain(door.trap.and_then(|trap| trap.to)).all(has)
            && !matches!(door.cover, Some(Cover::Secret { sides: 0, .. }))
    };
    has(Square::BREACH)
        && !dungeon.rooms.is_empty()
        && dungeon.tiles.iter().all(is_a_tile)
        && dungeon.doors.iter().all(is_a_door)
        && dungeon.rooms.iter().all(|room| is_a_band(room.dwellers) && room.squares <= 1_000_000 && has(room.middle))
}

impl Visited {
    pub(super) fn is_whole(&self) -> bool {
        let (chart, has) = (&self.chart, |id: &CellId| id.0 < self.chart.cells.len());
        let is_a_cell = |cell: &Cell| {
            is_within_reach(cell.drawn)
                && cell.links.iter().chain([&cell.climbs_to]).flatten().all(has)
                && cell.room.is_none_or(|room| room < chart.rooms.len())
                && cell.edges.iter().all(|edge| !matches!(edge, Edge::Door(door) if !is_a_barrier(door.barrier)))
        };
        is_whole(&self.dungeon)
            && self.bearings.is_consistent_with(chart, &self.dungeon)
            && chart.cells.iter().all(is_a_cell)
            && chart.rooms.iter().all(|room| is_a_band(room.band))
    }

    /// Whether an expedition fits this place. Its square must match the map, which decides the legal deeds.
    pub(super) fn holds(&self, it: &Expedition) -> bool {
        let has = |id: CellId| id.0 < self.chart.cells.len();
        let is_as_drawn = || {
            let (cell, square) = (&self.chart[it.here], self.bearings.square_of(it.here));
            Way::each().all(|way| cell.edge(way) == seen_edge(&self.dungeon, square, way))
                && cell.climb.is_some() == self.dungeon.tiles[&square].stairs.is_some()
        };
        let is_possible = |foes: &Foes| {
            (1..=limits::BAND as usize).contains(&foes.damage.len())
                && foes.room.is_none_or(|room| room < self.chart.rooms.len())
        };
        let is_a_delver = |member: &Delver| {
            let figures = [
                member.hit_points,
                member.inches,
                member.row.hit_dice,
                member.row.armour_class.unsigned_abs(),
                member.row.blow,
                member.scores.constitution,
            ];
            figures.iter().all(|figure| *figure <= 2_000_000)
        };
        has(it.here)
            && (it.ending.is_some() || is_as_drawn() && it.party.standing().next().is_some())
            && it.lit.iter().all(|glimpse| has(glimpse.cell) && is_within_reach(Square::BREACH.moved(glimpse.offset)))
            && it.foes.iter().all(is_possible)
            && it.party.members.len() <= LARGEST_PARTY
            && it.party.members.iter().all(is_a_delver)
            && it.party.gear.values().all(|count| *count <= MOST_GEAR)
            && it.now < Ticks(u32::MAX / 2)
            && it.now.since(it.next_check) <= Ticks::TURN.times(100_000)
    }
}

impl Delving {
    /// Says what is wrong, if anything is.
    pub fn validate(&self, state: &State) -> Result<(), &'static str> {
        let is_opened = |OpeningId(claim, nth): OpeningId| {
            state.claims.get(claim.0 as usize).and_then(|mine| mine.landmarks.get(nth)?.kind()).is_some()
        };
        let is_below = |it: &Expedition| {
            self.visit_to(it.opening).is_some_and(|visited| visited.holds(it))
                && it.began <= state.shift
                && self.shifts_due(state.shift) <= 1000
        };
        let is_whole = self.visited.iter().all(|visited| is_opened(visited.opening) && visited.is_whole())
            && self.expedition.iter().all(is_below)
            && self.drawn.0.iter().all(|place| is_whole(&place.dungeon))
            && (self.is_under_way()
                || state.workers.iter().filter_map(|worker| worker.job.as_ref()).all(|job| !job.is_exploring));
        if is_whole { Ok(()) } else { Err("its expeditions are not ones that play could lead to") }
    }
}
