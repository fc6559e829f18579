//! What the light reaches, and how it gets onto the map, rightly or not.

use super::{Deed, Delve};
use crate::delve::chart::{Cell, CellId, Chart, ChartedRoom, Climb, Edge, SeenDoor};
use crate::delve::dungeon::{Cover, Dungeon, Side};
use crate::delve::expedition::{Glimpse, Tone};
use crate::delve::grid::{Square, Way};
use crate::delve::snare::{Sense, Snare};
use crate::rules::dice::D100;
use crate::rules::exploring::SQUARE_FT;
use crate::rules::named::Named;
use crate::rules::rolls::{RollName, Roller};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// Warped space is drawn this many squares too long.
pub const WARP_SQUARES: i16 = 4;
/// By mere miscounting, the map is never more than this many squares out in either direction.
const MOST_SLIP: i16 = 2;

/// How the mappers go on from one square of the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Bearing {
    square: Square,
    /// By how many quarters they have been turned about.
    turn: u8,
    /// Squares that they are about to add to this passage, or to leave out of it.
    owed: i16,
    /// How far out their miscounting has put them.
    slip: [i16; 2],
}

/// Which true square each square of the map is, and which true room each room. It is secret.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bearings {
    cells: Vec<Bearing>,
    ids: BTreeMap<Square, CellId>,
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

    pub fn match_up(&self, chart: &Chart, dungeon: &Dungeon) -> bool {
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

/// The sides that a straight line crosses on its way to a square. At a corner it keeps to one hand or the other.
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

impl Delve<'_> {
    pub(super) fn look(&mut self) {
        let reach = (self.it.sight_ft(self.rules) / SQUARE_FT) as i16;
        let mut lit = BTreeMap::from([([0, 0], self.it.here)]);
        let targets = (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| [x, y]));
        for target in targets.filter(|[x, y]| x * x + y * y <= reach * (reach + 1)) {
            for across_first in [true, false] {
                let (mut id, mut at) = (self.it.here, Square::BREACH);
                for way in line_to(target, across_first) {
                    let Some(next) = self.see_beyond(id, way) else { break };
                    (id, at) = (next, at.toward(way));
                    lit.entry([at.x, at.y]).or_insert(id);
                }
            }
        }
        self.it.lit = lit.into_iter().map(|(offset, cell)| Glimpse { cell, offset }).collect();
        if let Some(breach) = self.it.lit.iter().find(|glimpse| glimpse.cell == CellId::BREACH) {
            self.it.felt = Square::BREACH.moved(breach.offset.map(|squares| -squares));
        }
        if self.it.finds_traps_until > self.it.now {
            self.find_traps_within(self.rules.spells.find_traps_ft, Sense::Traps, 1);
        }
        self.it.lit.clone().into_iter().for_each(|glimpse| self.redraw(glimpse.cell));
    }

    /// Brings one square of the map up to date.
    pub(super) fn redraw(&mut self, id: CellId) {
        let square = self.bearings.square_of(id);
        let (tile, can_map) = (&self.dungeon.tiles[&square], self.it.flame.is_some() && self.it.party.mappers() > 0);
        let room_is_mapped = self.chart[id].room.is_none_or(|room| self.chart.rooms[room].is_mapped);
        let (cell, trap) = (&mut self.chart[id], tile.trap.filter(|trap| trap.is_known));
        cell.edges = std::array::from_fn(|nth| seen_edge(self.dungeon, square, Way::ALL[nth]));
        (cell.omen, cell.snare, cell.is_sprung) =
            (tile.omen, trap.map(|trap| trap.snare), trap.is_some_and(|trap| trap.is_sprung));
        cell.climb = tile.stairs.map(|stairs| match () {
            _ if stairs.is_under_a_rug => Climb::Rug,
            _ if stairs.to.level > square.level => Climb::Down,
            _ => Climb::Up,
        });
        cell.is_inked |= can_map && room_is_mapped;
    }

    /// Puts a square on the map, where the mappers take it to be.
    pub(super) fn chart_a_square(&mut self, square: Square, drawn: Square, turn: u8) -> CellId {
        let (id, rooms) = (CellId(self.chart.cells.len()), &mut self.bearings.rooms);
        let room = self.dungeon.tiles[&square].room.map(|room| {
            rooms.iter().position(|charted| *charted == room).unwrap_or_else(|| {
                rooms.push(room);
                self.chart.rooms.push(ChartedRoom::of(&self.dungeon.rooms[room]));
                rooms.len() - 1
            })
        });
        self.chart.cells.push(Cell { room, ..Cell::blank(drawn, turn) });
        self.bearings.cells.push(Bearing { square, turn, ..Bearing::default() });
        self.bearings.ids.insert(square, id);
        self.redraw(id);
        id
    }

    /// A square that the party has been set down on. Unless it knows it again, it draws it this far from the last.
    pub(super) fn find_itself_at(&mut self, square: Square, levels: i16, offset: [i16; 2]) -> CellId {
        self.bearings.id_of(square).unwrap_or_else(|| {
            let (drawn, from) =
                (self.chart[self.it.here].drawn.lowered(levels).moved(offset), self.bearings.cells[self.it.here.0]);
            let id = self.chart_a_square(square, drawn, from.turn);
            self.bearings.cells[id.0].slip = from.slip;
            id
        })
    }

    /// The square past one side, if nothing is in the way. It goes on the map if it is new.
    pub(super) fn see_beyond(&mut self, from: CellId, way: Way) -> Option<CellId> {
        let square = self.bearings.square_of(from);
        let next = self.dungeon.next(square, way)?;
        let id = self.bearings.id_of(next).unwrap_or_else(|| self.draw_onward(from, way, next));
        self.chart[from].links[way as usize] = Some(id);
        if self.dungeon.next(next, way.opposite()) == Some(square) {
            self.chart[id].links[way.opposite() as usize] = Some(from);
        }
        Some(id)
    }

    fn draw_onward(&mut self, from: CellId, way: Way, next: Square) -> CellId {
        let Bearing { square, turn, mut owed, mut slip } = self.bearings.cells[from.0];
        let (behind, tile) = (&self.dungeon.tiles[&square], &self.dungeon.tiles[&next]);
        let (leaves_a_room, in_a_passage) = (behind.room.is_some(), tile.room.is_none());
        let runs_straight =
            behind.sides[way.opposite() as usize] != Side::Wall && tile.sides[way as usize] != Side::Wall;
        let is_warped = tile.trap.is_some_and(|trap| trap.snare == Snare::WarpedSpace);
        let (step, axis) = (way.turned(turn).step(), usize::from(way.turned(turn).step()[0] == 0));
        let mut squares = 1 + i16::from(is_warped) * WARP_SQUARES;
        match (leaves_a_room, in_a_passage) {
            (true, true) => owed = self.miscount(),
            (false, true) if owed > 0 || owed < 0 && runs_straight => {
                if (slip[axis] + owed.signum() * step[axis]).abs() <= MOST_SLIP {
                    (squares, slip[axis]) = (squares + owed.signum(), slip[axis] + owed.signum() * step[axis]);
                }
                owed -= owed.signum();
            }
            (_, false) => owed = 0,
            _ => {}
        }
        let id = self.chart_a_square(next, self.chart[from].drawn.moved(step.map(|step| step * squares)), turn);
        self.bearings.cells[id.0] = Bearing { square: next, turn, owed, slip };
        id
    }

    /// How many squares too long or too short a new passage will be drawn. While a room is unmapped, it can only guess.
    fn miscount(&mut self) -> i16 {
        // A passage that is seen in the moment of entering a room is seen before there was any chance to map that.
        let has_walked_on =
            !matches!(self.it.last_deed, Some(Deed::Step(_) | Deed::Climb)) || self.known().room().is_none();
        let is_guessing = has_walked_on && self.chart.rooms.iter().any(|room| room.is_entered && !room.is_mapped);
        let mappers = if is_guessing || self.it.flame.is_none() { 0 } else { self.it.party.mappers().min(2) };
        let percent = self.rules.mapping.wrong_percent[mappers];
        let roll =
            self.dice.throw(RollName::Mapping, D100, &|| format!("On {percent} or less, this passage is drawn wrong."));
        let squares = if roll <= percent { [1, -1, 2, -2][roll as usize % 4] } else { 0 };
        self.dice.note(match squares {
            0 => "drawn right".into(),
            _ => format!("up to {} ft too {}", 10 * i16::abs(squares), if squares > 0 { "long" } else { "short" }),
        });
        squares
    }

    /// Marks on the map who is seen in a room, or that it is empty now.
    pub(super) fn notice_bands(&mut self) {
        let rooms: BTreeSet<_> = self.it.lit.iter().filter_map(|glimpse| self.chart[glimpse.cell].room).collect();
        for charted in rooms {
            let room = &mut self.dungeon.rooms[self.bearings.rooms[charted]];
            let (band, was_expected) = (room.dwellers, std::mem::replace(&mut room.is_expected, true));
            let is_news = std::mem::replace(&mut self.chart.rooms[charted].band, band).is_none() && !was_expected;
            if let Some(band) = band.filter(|_| is_news && self.it.foes.is_none()) {
                self.tell(Tone::Danger, format!("At the edge of the light: {band}."));
            }
        }
    }
}
