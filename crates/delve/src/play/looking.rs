//! What the light reaches, and how it gets onto the map, rightly or not.

use super::{Deed, Delve};
use crate::chart::{Cell, CellId, Chart, ChartedRoom, Climb, Edge, SeenDoor};
use crate::dungeon::{Cover, Dungeon, Side};
use crate::expedition::{Glimpse, Tone};
use crate::grid::{Square, Way};
use crate::play::searching::find_traps_within;
use crate::snare::{Sense, Snare};
use serde::{Deserialize, Serialize};
use shiftboss_rules::dice::D100;
use shiftboss_rules::exploring::SQUARE_FT;
use shiftboss_rules::named::Named;
use shiftboss_rules::rolls::{RollName, Roller};
use std::collections::{BTreeMap, BTreeSet};

/// Warped space is drawn this many squares too long.
pub const WARP_SQUARES: i16 = 4;
/// By mere miscounting, the map is never more than this many squares out in either direction.
const MOST_SLIP: i16 = 2;

/// One map square's true position, and the mapping errors that carry on from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bearing {
    pub square: Square,
    /// The mappers' error of direction, in quarter turns.
    pub turn: u8,
    /// Squares that they are about to add to this passage, or to leave out of it.
    pub owed: i16,
    /// The mappers' accumulated error of position, in squares.
    pub slip: [i16; 2],
}

/// Which true square each square of the map is, and which true room each room. It is secret.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bearings {
    pub cells: Vec<Bearing>,
    pub ids: BTreeMap<Square, CellId>,
    pub rooms: Vec<usize>,
}

impl Bearings {
    pub fn square_of(&self, id: CellId) -> Square {
        self.cells[id.0].square
    }

    pub fn id_of(&self, square: Square) -> Option<CellId> {
        self.ids.get(&square).copied()
    }

    pub(super) fn turn_about(&mut self, id: CellId) {
        self.cells[id.0].turn = self.cells[id.0].turn % 4 + 1;
    }

    pub fn is_consistent_with(&self, chart: &Chart, dungeon: &Dungeon) -> bool {
        let is_right = |(nth, bearing): (usize, &Bearing)| {
            dungeon.tiles.contains_key(&bearing.square)
                && self.id_of(bearing.square) == Some(CellId(nth))
                && [bearing.owed, bearing.slip[0], bearing.slip[1]].iter().all(|it| it.unsigned_abs() < 100)
        };
        [self.cells.len(), self.ids.len()] == [chart.cells.len(); 2]
            && self.cells.iter().enumerate().all(is_right)
            && self.rooms.len() == chart.rooms.len()
            && self.rooms.iter().all(|room| *room < dungeon.rooms.len())
    }
}

/// One side of a square as it looks from there.
pub fn seen_edge(dungeon: &Dungeon, square: Square, way: Way) -> Edge {
    let door = match dungeon.side(square, way) {
        Side::Wall if dungeon.tiles[&square].trap.is_some_and(|trap| trap.wall == Some(way) && !trap.is_known) => {
            return Edge::Open;
        }
        Side::Wall => return Edge::Wall,
        Side::Open | Side::Slope(_) => return Edge::Open,
        Side::Door(door) => &dungeon.doors[door],
    };
    match door.cover_from(square) {
        _ if door.is_one_way && square == door.inside && !door.hang.is_open() => Edge::Wall,
        Some(Cover::Curtain) => Edge::Curtain,
        Some(_) if !door.has_rung_hollow => Edge::Wall,
        Some(Cover::Plaster) => Edge::Plaster,
        Some(Cover::Secret { catch, .. }) => Edge::Hollow(catch.map(|(_, motion)| motion)),
        None => Edge::Door(SeenDoor {
            barrier: door.barrier_from(square),
            hang: door.hang,
            heard: door.heard,
            is_checked: door.is_checked,
            trap: door.trap.filter(|trap| trap.is_known).map(|trap| trap.snare),
        }),
    }
}

/// The steps of a straight line to a square. `across_first` breaks the tie where it passes through a corner.
fn line_to([x, y]: [i16; 2], across_first: bool) -> impl Iterator<Item = Way> {
    let (across, along) = (if x < 0 { Way::Left } else { Way::Right }, if y < 0 { Way::Back } else { Way::Ahead });
    let (mut gone_across, mut gone_along) = (0, 0);
    (0..x.abs() + y.abs()).map(move |_| {
        let lead = (2 * gone_across + 1) * y.abs() - (2 * gone_along + 1) * x.abs();
        if lead < 0 || lead == 0 && across_first {
            gone_across += 1;
            across
        } else {
            gone_along += 1;
            along
        }
    })
}

pub(super) fn look(delve: &mut Delve) {
    let reach = (delve.expedition.sight_ft(delve.rules) / SQUARE_FT) as i16;
    let mut lit = BTreeMap::from([([0, 0], delve.expedition.here)]);
    let targets = (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| [x, y]));
    for target in targets.filter(|[x, y]| x * x + y * y <= reach * (reach + 1)) {
        for across_first in [true, false] {
            let (mut id, mut at) = (delve.expedition.here, Square::BREACH);
            for way in line_to(target, across_first) {
                let Some(next) = see_beyond(delve, id, way) else { break };
                (id, at) = (next, at.toward(way));
                lit.entry([at.x, at.y]).or_insert(id);
            }
        }
    }
    delve.expedition.lit = lit.into_iter().map(|(offset, cell)| Glimpse { cell, offset }).collect();
    if let Some(breach) = delve.expedition.lit.iter().find(|glimpse| glimpse.cell == CellId::BREACH) {
        delve.expedition.felt = Square::BREACH.moved(breach.offset.map(|squares| -squares));
    }
    if delve.expedition.finds_traps_until > delve.expedition.now {
        find_traps_within(delve, delve.rules.spells.find_traps_ft, Sense::Traps, 1);
    }
    delve.expedition.lit.clone().into_iter().for_each(|glimpse| redraw(delve, glimpse.cell));
}

/// Brings one square of the map up to date.
pub(super) fn redraw(delve: &mut Delve, id: CellId) {
    let square = delve.bearings.square_of(id);
    let (tile, can_map) =
        (&delve.dungeon.tiles[&square], delve.expedition.flame.is_some() && delve.expedition.party.mappers() > 0);
    let room_is_mapped = delve.chart[id].room.is_none_or(|room| delve.chart.rooms[room].is_mapped);
    let (cell, trap) = (&mut delve.chart[id], tile.trap.filter(|trap| trap.is_known));
    cell.edges = std::array::from_fn(|nth| seen_edge(delve.dungeon, square, Way::ALL[nth]));
    (cell.omen, cell.snare, cell.is_sprung) =
        (tile.omen, trap.map(|trap| trap.snare), trap.is_some_and(|trap| trap.is_sprung));
    if tile.trap.is_some_and(|trap| trap.snare == Snare::FalsePit && !trap.is_known) {
        (cell.snare, cell.is_sprung) = (Some(Snare::Pit), true);
    }
    cell.climb = tile.stairs.map(|stairs| match () {
        _ if stairs.is_under_a_rug => Climb::Rug,
        _ if stairs.to.level > square.level => Climb::Down,
        _ => Climb::Up,
    });
    cell.is_inked |= can_map && room_is_mapped;
}

/// Puts a square on the map, where the mappers take it to be.
pub(super) fn chart_a_square(delve: &mut Delve, square: Square, drawn: Square, turn: u8) -> CellId {
    let (id, rooms) = (CellId(delve.chart.cells.len()), &mut delve.bearings.rooms);
    let room = delve.dungeon.tiles[&square].room.map(|room| {
        rooms.iter().position(|charted| *charted == room).unwrap_or_else(|| {
            rooms.push(room);
            delve.chart.rooms.push(ChartedRoom::of(&delve.dungeon.rooms[room]));
            rooms.len() - 1
        })
    });
    delve.chart.cells.push(Cell { room, ..Cell::blank(drawn, turn) });
    delve.bearings.cells.push(Bearing { square, turn, ..Bearing::default() });
    delve.bearings.ids.insert(square, id);
    redraw(delve, id);
    id
}

/// The map cell for a square that the party was moved to. A new one is drawn at `levels` and `offset` from the last.
pub(super) fn find_or_add_cell(delve: &mut Delve, square: Square, levels: i16, offset: [i16; 2]) -> CellId {
    delve.bearings.id_of(square).unwrap_or_else(|| {
        let (drawn, from) = (
            delve.chart[delve.expedition.here].drawn.lowered(levels).moved(offset),
            delve.bearings.cells[delve.expedition.here.0],
        );
        let id = chart_a_square(delve, square, drawn, from.turn);
        delve.bearings.cells[id.0].slip = from.slip;
        id
    })
}

/// The square past one side, if nothing is in the way. It goes on the map if it is new.
pub(super) fn see_beyond(delve: &mut Delve, from: CellId, way: Way) -> Option<CellId> {
    let square = delve.bearings.square_of(from);
    let next = delve.dungeon.next(square, way)?;
    let id = delve.bearings.id_of(next).unwrap_or_else(|| draw_onward(delve, from, way, next));
    delve.chart[from].links[way as usize] = Some(id);
    if delve.dungeon.next(next, way.opposite()) == Some(square) {
        delve.chart[id].links[way.opposite() as usize] = Some(from);
    }
    Some(id)
}

fn draw_onward(delve: &mut Delve, from: CellId, way: Way, next: Square) -> CellId {
    let Bearing { square, turn, mut owed, mut slip } = delve.bearings.cells[from.0];
    let (behind, tile) = (&delve.dungeon.tiles[&square], &delve.dungeon.tiles[&next]);
    let (leaves_a_room, in_a_passage) = (behind.room.is_some(), tile.room.is_none());
    let runs_straight = behind.sides[way.opposite() as usize] != Side::Wall && tile.sides[way as usize] != Side::Wall;
    let is_warped = tile.trap.is_some_and(|trap| trap.snare == Snare::WarpedSpace);
    let (step, axis) = (way.turned(turn).step(), usize::from(way.turned(turn).step()[0] == 0));
    let mut squares = 1 + i16::from(is_warped) * WARP_SQUARES;
    match (leaves_a_room, in_a_passage) {
        (true, true) => owed = miscount(delve),
        (false, true) if owed > 0 || owed < 0 && runs_straight => {
            if (slip[axis] + owed.signum() * step[axis]).abs() <= MOST_SLIP {
                (squares, slip[axis]) = (squares + owed.signum(), slip[axis] + owed.signum() * step[axis]);
            }
            owed -= owed.signum();
        }
        (_, false) => owed = 0,
        _ => {}
    }
    let id = chart_a_square(delve, next, delve.chart[from].drawn.moved(step.map(|step| step * squares)), turn);
    delve.bearings.cells[id.0] = Bearing { square: next, turn, owed, slip };
    id
}

/// How many squares too long or short a new passage is drawn. Mappers do not help while an entered room is unmapped.
fn miscount(delve: &mut Delve) -> i16 {
    // No penalty on the step that enters a room, since there has been no chance to map it yet.
    let has_walked_on =
        !matches!(delve.expedition.last_deed, Some(Deed::Step(_) | Deed::Climb)) || delve.known().room().is_none();
    let is_guessing = has_walked_on && delve.chart.rooms.iter().any(|room| room.is_entered && !room.is_mapped);
    let mappers =
        if is_guessing || delve.expedition.flame.is_none() { 0 } else { delve.expedition.party.mappers().min(2) };
    let percent = delve.rules.mapping.wrong_percent[mappers];
    let roll =
        delve.dice.throw(RollName::Mapping, D100, &|| format!("On {percent} or less, this passage is drawn wrong."));
    let squares = if roll <= percent { [1, -1, 2, -2][roll as usize % 4] } else { 0 };
    delve.dice.note(match squares {
        0 => "drawn right".into(),
        _ => format!("up to {} ft too {}", 10 * i16::abs(squares), if squares > 0 { "long" } else { "short" }),
    });
    squares
}

/// Marks on the map who is seen in a room, or that it is empty now.
pub(super) fn notice_bands(delve: &mut Delve) {
    let rooms: BTreeSet<_> = delve.expedition.lit.iter().filter_map(|glimpse| delve.chart[glimpse.cell].room).collect();
    for charted in rooms {
        let room = &mut delve.dungeon.rooms[delve.bearings.rooms[charted]];
        let (band, was_expected) = (room.dwellers, std::mem::replace(&mut room.is_expected, true));
        let is_news = std::mem::replace(&mut delve.chart.rooms[charted].band, band).is_none() && !was_expected;
        if let Some(band) = band.filter(|_| is_news && delve.expedition.foes.is_none()) {
            delve.tell(Tone::Danger, format!("At the edge of the light: {band}."));
        }
    }
}
