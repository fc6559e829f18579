//! The space that a place takes up in a mine's rock: its rooms, the straight runs of its corridors, and its stairs.

use crate::dungeon::{Dungeon, Side, Tile};
use crate::grid::{Square, Way};
use shiftboss_rules::digging::{Course, CrossSection};
use shiftboss_rules::exploring::SQUARE_FT;
use shiftboss_rules::units::Feet;
use shiftboss_sim::workings::anchors::Position;
use shiftboss_sim::workings::line::Stretch;
use shiftboss_sim::workings::solids::Solid;
use std::collections::BTreeSet;

/// No part of a place that is built from a seed is further than this from its way in.
pub const REACH_FT: f64 = 300.0;
/// From the floor of one level to that of the next.
pub const LEVEL_FT: f64 = 20.0;
const SQUARE: f64 = SQUARE_FT as f64;
/// A corridor is narrower than its squares, so that rock is left between it and whatever is beside it.
const CORRIDOR: CrossSection = CrossSection { width_ft: 8.0, height_ft: 9.0 };
const ROOM_HEIGHT_FT: f64 = 12.0;
/// Parts that open on each other overlap by this much.
const OVERLAP_FT: f64 = 1.0;

/// In squares.
const WIDEST_PART: i16 = 9;

/// One straight part of a place.
#[derive(Clone, Debug, PartialEq)]
pub struct Hollow {
    pub stretch: Stretch,
    pub size: CrossSection,
    pub room: Option<usize>,
    pub squares: Vec<Square>,
}

impl Hollow {
    pub fn solid(&self) -> Solid {
        Solid::of(&self.stretch, self.size)
    }
}

/// A stretch from the middle of a square, but that it starts this far back.
fn stretch_from(way_in: Position, square: Square, way: Way, back_ft: f64, length_ft: f64) -> Stretch {
    let [right, ahead] = way.step().map(|step| f64::from(step) * -back_ft);
    let start = way_in.offset(
        f64::from(square.x) * SQUARE + right,
        (f64::from(square.y) + 0.5) * SQUARE + ahead,
        -f64::from(square.level) * LEVEL_FT,
    );
    Stretch::starting_at(start, Course::level(way_in.heading_deg + 90.0 * f64::from(way as u8)), Feet::new(length_ft))
}

impl Dungeon {
    /// They are the same, and in the same order, whatever a party has done there.
    pub fn hollows(&self, way_in: Position) -> Vec<Hollow> {
        let mut squares: Vec<_> = self.rooms.iter().map(|_| Vec::with_capacity(16)).collect();
        for (square, tile) in &self.tiles {
            tile.room.and_then(|room| squares.get_mut(room)).into_iter().for_each(|its_own| its_own.push(*square));
        }
        let rooms =
            squares.into_iter().enumerate().flat_map(|(room, squares)| Self::parts_of_a_room(room, squares, way_in));
        let mut hollows: Vec<_> = rooms.collect();
        for (&square, tile) in self.tiles.iter().filter(|(_, tile)| tile.room.is_none()) {
            hollows.extend(self.run_from((square, tile), Way::Ahead, way_in));
            hollows.extend(self.run_from((square, tile), Way::Right, way_in));
        }
        let may_lead_down =
            |tile: &Tile| tile.stairs.is_some() || tile.sides.iter().any(|side| matches!(side, Side::Slope(_)));
        let tops = self.tiles.iter().filter(|(_, tile)| may_lead_down(tile));
        hollows.extend(tops.flat_map(|(square, _)| self.ways_down_from(*square, way_in)));
        hollows
    }

    /// A room that is no rectangle, or is wider than a passage can be, is cut into several that overlap a little.
    /// `left` is its squares, in order.
    fn parts_of_a_room(room: usize, mut left: Vec<Square>, way_in: Position) -> Vec<Hollow> {
        let mut rectangles = Vec::with_capacity(1);
        while let Some(&corner) = left.first() {
            let is_left = |offset| left.binary_search(&corner.moved(offset)).is_ok();
            let along = (0..).take_while(|y| is_left([0, *y])).count() as i16;
            let across = 1 + (1..WIDEST_PART).take_while(|x| (0..along).all(|y| is_left([*x, y]))).count() as i16;
            let is_inside = |square: &mut Square| {
                let [x, y] = square.offset_from(corner);
                square.level == corner.level && x < across && (0..along).contains(&y)
            };
            let mut squares = Vec::with_capacity(across as usize * along as usize);
            squares.extend(left.extract_if(.., is_inside));
            rectangles.push((corner, [across, along].map(|side| f64::from(side) * SQUARE), squares));
        }
        let overlap = if rectangles.len() > 1 { OVERLAP_FT / 4.0 } else { 0.0 };
        let part = |(corner, [across, along], squares): (Square, [f64; 2], _)| {
            let middled = Position { floor: way_in.offset((across - SQUARE) / 2.0, 0.0, 0.0).to_array(), ..way_in };
            let stretch = stretch_from(middled, corner, Way::Ahead, SQUARE / 2.0 + overlap, along + 2.0 * overlap);
            Hollow {
                stretch,
                size: CrossSection { width_ft: across + 2.0 * overlap, height_ft: ROOM_HEIGHT_FT },
                room: Some(room),
                squares,
            }
        };
        rectangles.into_iter().map(part).collect()
    }

    /// Whether one can ever pass this side of a square. A niche is no way through.
    fn opens(&self, (square, tile): (Square, &Tile), way: Way) -> bool {
        (square, way) == (Square::BREACH, Way::Back)
            || match tile.sides[way as usize] {
                Side::Wall => false,
                Side::Door(_) => self.tiles.contains_key(&square.toward(way)),
                Side::Open | Side::Slope(_) => true,
            }
    }

    /// The run of corridor that starts at this square of corridor and goes this way, if one does.
    fn run_from(&self, first: (Square, &Tile), way: Way, way_in: Position) -> Option<Hollow> {
        let next = |here: (Square, &Tile), way| {
            let square = Some(here.0.toward(way)).filter(|_| self.opens(here, way))?;
            Some((square, self.tiles.get(&square).filter(|tile| tile.room.is_none())?))
        };
        let leads_anywhere = self.opens(first, way) || self.opens(first, way.opposite());
        if !leads_anywhere || next(first, way.opposite()).is_some() {
            return None;
        }
        let (mut squares, mut last) = (vec![first.0], first);
        while let Some(further) = next(last, way) {
            squares.push(further.0);
            last = further;
        }
        // How far it goes on from the middle of the square at either end.
        let past = |end: (Square, &Tile), way: Way| match end.1.sides[way as usize] {
            Side::Slope(1..) => SQUARE,
            _ if self.opens(end, way) => SQUARE / 2.0 + OVERLAP_FT,
            _ => CORRIDOR.width_ft / 2.0,
        };
        let (back_ft, on_ft) = (past(first, way.opposite()), past(last, way));
        let stretch =
            stretch_from(way_in, first.0, way, back_ft, back_ft + (squares.len() - 1) as f64 * SQUARE + on_ft);
        Some(Hollow { stretch, size: CORRIDOR, room: None, squares })
    }

    /// A slope is taken for a stair at its foot.
    fn ways_down_from(&self, top: Square, way_in: Position) -> impl Iterator<Item = Hollow> {
        let slopes = Way::each()
            .filter(move |way| matches!(self.side(top, *way), Side::Slope(1..)))
            .filter_map(move |way| self.next(top, way));
        let feet = self.tiles[&top]
            .stairs
            .map(|stairs| stairs.to)
            .filter(|foot| foot.level > top.level)
            .into_iter()
            .chain(slopes);
        feet.map(move |foot| {
            let length_ft = f64::from(foot.level - top.level) * LEVEL_FT + OVERLAP_FT;
            let level = stretch_from(way_in, foot, Way::Ahead, 0.0, length_ft);
            let stretch = Stretch {
                height_ft: level.height_ft + length_ft,
                course: Course { slope_deg: -90.0, ..level.course },
                ..level
            };
            Hollow {
                stretch,
                size: CrossSection { height_ft: CORRIDOR.width_ft, ..CORRIDOR },
                room: None,
                squares: vec![top, foot],
            }
        })
    }

    /// The squares that can be walked to from the way in, without finding anything that is still hidden.
    pub fn plainly_reached(&self) -> BTreeSet<Square> {
        let (mut reached, mut next) = (BTreeSet::new(), vec![Square::BREACH]);
        while let Some(square) = next.pop() {
            let Some(tile) = self.tiles.get(&square).filter(|_| reached.insert(square)) else { continue };
            let beyond = |way: Way| match self.side(square, way) {
                Side::Door(door) => self.doors[door].cover_from(square).is_none().then(|| square.toward(way)),
                _ => self.next(square, way),
            };
            next.extend(
                Way::each()
                    .filter_map(beyond)
                    .chain(tile.stairs.filter(|stairs| !stairs.is_under_a_rug).map(|stairs| stairs.to)),
            );
        }
        reached
    }
}
