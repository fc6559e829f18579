//! The party's own map: each square that it has seen, as it last saw it and where it believes it to be.

use super::dungeon::{Hang, Hoard, Room};
use super::grid::Square;
use crate::dungeon::{Clutter, Motion};
use crate::grid::Way;
use crate::snare::{Omen, Snare};
use serde::{Deserialize, Serialize};
use shiftboss_rules::digging::Course;
use shiftboss_rules::forcing::Barrier;
use shiftboss_sim::incidents::incident::Band;
use std::collections::BTreeSet;

/// A square, by the order in which it was first seen. The breach is the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CellId(pub usize);

impl CellId {
    pub const BREACH: Self = Self(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeenDoor {
    pub barrier: Barrier,
    pub hang: Hang,
    pub heard: Option<bool>,
    pub is_checked: bool,
    pub trap: Option<Snare>,
}

/// One side of a square, as it looks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edge {
    Wall,
    Open,
    Curtain,
    /// A wall that sounded hollow when tapped, and is only plaster.
    Plaster,
    /// A wall that sounded hollow. Holds the motion suggested by the wear on its fittings, if it has any.
    Hollow(Option<Motion>),
    Door(SeenDoor),
}

impl Edge {
    pub fn is_open(self) -> bool {
        self == Self::Open || matches!(self, Self::Door(door) if door.hang.is_open())
    }

    pub fn shut_door(self) -> Option<SeenDoor> {
        if let Self::Door(door) = self { Some(door).filter(|door| !door.hang.is_open()) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Climb {
    Up,
    Down,
    /// A rug, which may or may not hide a trap door.
    Rug,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    /// Where the square is drawn on the map. `turn` is the mappers' error in quarter turns.
    pub drawn: Square,
    pub turn: u8,
    pub room: Option<usize>,
    pub edges: [Edge; 4],
    /// What has been seen beyond each side.
    pub links: [Option<CellId>; 4],
    pub climb: Option<Climb>,
    pub climbs_to: Option<CellId>,
    pub omen: Option<Omen>,
    pub snare: Option<Snare>,
    pub is_sprung: bool,
    /// Mapped properly, and not just glimpsed.
    pub is_inked: bool,
    pub is_trodden: bool,
    pub is_probed: bool,
    pub is_tapped: bool,
}

impl Cell {
    pub fn blank(drawn: Square, turn: u8) -> Self {
        Self {
            drawn,
            turn,
            room: None,
            edges: [Edge::Wall; 4],
            links: [None; 4],
            climb: None,
            climbs_to: None,
            omen: None,
            snare: None,
            is_sprung: false,
            is_inked: false,
            is_trodden: false,
            is_probed: false,
            is_tapped: false,
        }
    }

    pub fn edge(&self, way: Way) -> Edge {
        self.edges[way as usize]
    }

    pub fn link(&self, way: Way) -> Option<CellId> {
        self.links[way as usize]
    }

    /// Whether the square shows a sign of a trap that nobody has checked.
    pub fn is_suspect(&self) -> bool {
        self.omen.is_some() && self.snare.is_none() && !self.is_probed && !self.is_trodden
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChartedRoom {
    pub name: String,
    pub squares: u32,
    pub clutter: Clutter,
    pub is_entered: bool,
    pub is_mapped: bool,
    pub is_searched: bool,
    pub band: Option<Band>,
    /// Found, and not yet taken.
    pub hoard: Hoard,
}

impl ChartedRoom {
    /// What a glance shows.
    pub fn of(Room { name, squares, clutter, .. }: &Room) -> Self {
        Self {
            name: name.clone(),
            squares: *squares,
            clutter: *clutter,
            is_entered: false,
            is_mapped: false,
            is_searched: false,
            band: None,
            hoard: Hoard::default(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    /// The compass heading of `Way::Ahead`.
    pub heading_deg: f64,
    pub cells: Vec<Cell>,
    pub rooms: Vec<ChartedRoom>,
}

impl Chart {
    pub fn each(&self) -> impl Iterator<Item = (CellId, &Cell)> {
        self.cells.iter().enumerate().map(|(nth, cell)| (CellId(nth), cell))
    }

    pub fn compass(&self, way: Way) -> &'static str {
        Course::level(self.heading_deg + 90.0 * f64::from(way as u8)).compass_point()
    }

    pub fn levels(&self) -> BTreeSet<i16> {
        self.cells.iter().map(|cell| cell.drawn.level).collect()
    }
}

impl std::ops::Index<CellId> for Chart {
    type Output = Cell;

    fn index(&self, id: CellId) -> &Cell {
        &self.cells[id.0]
    }
}

impl std::ops::IndexMut<CellId> for Chart {
    fn index_mut(&mut self, id: CellId) -> &mut Cell {
        &mut self.cells[id.0]
    }
}
