//! Rooms, passages and stairs. Each room has a plot of its own, with rock between it and any other.

use super::{Builder, Corridor, Role};
use crate::delve::dungeon::{Clutter, Dungeon, Hoard, Room, Side, Stairs, Tile};
use crate::delve::grid::{Square, Way};
use crate::delve::snare::{Snare, Trap};
use crate::rules::exploring::DungeonKind;
use crate::rules::named::Named;
use std::collections::{BTreeMap, BTreeSet};

/// A plot is this many squares each way. Passages bend only on the lines between plots.
const PLOT: i16 = 8;

/// A level, and a column and a row of three.
type Plot = Square;

#[derive(Clone, Copy)]
struct Placed {
    plot: Plot,
    room: usize,
    /// Its near left square, and its size.
    corner: Square,
    size: [i16; 2],
}

fn middle_of(plot: Plot) -> Square {
    Square { x: plot.x * PLOT, y: plot.y * PLOT + 5, ..plot }
}

impl Dungeon {
    pub(in crate::delve) fn solid(kind: DungeonKind) -> Self {
        Self { kind, tiles: BTreeMap::new(), rooms: Vec::new(), doors: Vec::new() }
    }

    fn hollow_out(&mut self, square: Square, room: Option<usize>) {
        self.tiles.entry(square).or_insert(Tile { room, sides: [Side::Wall; 4], trap: None, omen: None, stairs: None });
    }

    /// Returns its number.
    pub(in crate::delve) fn dig_a_room(&mut self, corner: Square, [across, along]: [i16; 2]) -> usize {
        let room = self.rooms.len();
        for (x, y) in (0..across).flat_map(|x| (0..along).map(move |y| (x, y))) {
            let square = corner.moved([x, y]);
            self.hollow_out(square, Some(room));
            for (_, way) in [(x, Way::Left), (y, Way::Back)].into_iter().filter(|(nth, _)| *nth > 0) {
                self.set_side(square, way, Side::Open);
            }
        }
        self.rooms.push(Room {
            name: "room".into(),
            middle: corner.moved([across / 2, along / 2]),
            squares: (across * along) as u32,
            clutter: Clutter::Furnished,
            dwellers: None,
            is_alert: false,
            is_expected: false,
            in_view: Hoard::default(),
            hidden: Hoard::default(),
        });
        room
    }

    /// Straight from each of these corners to the next, taking up each one's level as it leaves the one before.
    pub(in crate::delve) fn dig_a_passage(&mut self, corners: &[Square]) -> Vec<(Square, Way)> {
        let (mut at, mut squares) = (corners[0], Vec::new());
        self.hollow_out(at, None);
        for &corner in &corners[1..] {
            while let Some(way) = Way::each().find(|way| way.step() == corner.offset_from(at).map(i16::signum)) {
                let next = Square { level: corner.level, ..at.toward(way) };
                let side = |levels| if levels == 0 { Side::Open } else { Side::Slope(levels) };
                self.hollow_out(next, None);
                self.tile_mut(at).sides[way as usize] = side(next.level - at.level);
                self.tile_mut(next).sides[way.opposite() as usize] = side(at.level - next.level);
                squares.push((std::mem::replace(&mut at, next), way));
            }
        }
        squares.extend(squares.last().map(|(_, way)| (at, *way)));
        squares
    }

    pub(in crate::delve) fn join_by_stairs(&mut self, top: Square, foot: Square, is_under_a_rug: bool) {
        self.tile_mut(top).stairs = Some(Stairs { to: foot, is_under_a_rug });
        self.tile_mut(foot).stairs = Some(Stairs { to: top, is_under_a_rug: false });
    }
}

/// The rooms so far, and which plots have a passage between them.
#[derive(Default)]
struct Plan {
    rooms: Vec<Placed>,
    joined: BTreeSet<(Plot, Way)>,
}

impl Plan {
    fn on(&self, level: i16) -> impl Iterator<Item = Placed> {
        self.rooms.iter().copied().filter(move |placed| placed.plot.level == level)
    }

    fn at(&self, plot: Plot) -> Option<Placed> {
        self.rooms.iter().copied().find(|placed| placed.plot == plot)
    }

    /// Each room of this level that has an empty plot beside it, with the way there.
    fn room_to_grow(&self, level: i16) -> Vec<(Placed, Way)> {
        let is_free = |plot: Plot| (-1..=1).contains(&plot.x) && (0..=2).contains(&plot.y) && self.at(plot).is_none();
        let sides = self.on(level).flat_map(|placed| Way::each().map(move |way| (placed, way)));
        sides.filter(|(placed, way)| is_free(placed.plot.toward(*way))).collect()
    }
}

impl Builder<'_> {
    pub(super) fn lay_out(&mut self) {
        let mut plan = Plan::default();
        let first = self.place_a_room(Plot::default());
        self.dungeon.dig_a_passage(&[Square::BREACH, middle_of(first.plot)]);
        plan.rooms.push(first);
        let levels = if self.chance(40) { 3 } else { 2 };
        for level in 0..levels {
            for _ in 0..[4, 2, 1][level as usize] + self.dice.below(2) {
                let grown = self.grow(&mut plan, level, Role::Trunk);
                plan.rooms.push(grown);
            }
            self.add_loops(&mut plan, level);
            // A vault is left out of the plan, so that nothing else ever leads to it.
            let vault = self.grow(&mut plan, level, Role::Vault);
            self.vaults.push(vault.room);
            if level + 1 < levels {
                let top = *plan.rooms.last().expect("the level has rooms");
                let foot = self.place_a_room(top.plot.lowered(1));
                self.dungeon.join_by_stairs(top.corner, foot.corner, false);
                plan.rooms.push(foot);
            }
        }
        self.add_other_ways_down(&mut plan);
    }

    /// Whatever its size, it covers the middle of its plot.
    fn place_a_room(&mut self, plot: Plot) -> Placed {
        let size = self.dice.pick(&[[2, 2], [3, 2], [2, 3], [3, 3], [3, 3], [4, 3], [3, 4], [4, 2]]);
        let back = size.map(|side: i16| self.dice.pick(&[(side - 1) / 2, side / 2]));
        let corner = middle_of(plot).moved(back.map(|squares| -squares));
        Placed { plot, room: self.dungeon.dig_a_room(corner, size), corner, size }
    }

    fn grow(&mut self, plan: &mut Plan, level: i16, role: Role) -> Placed {
        let (from, way) = self.dice.pick(&plan.room_to_grow(level));
        let to = self.place_a_room(from.plot.toward(way));
        self.join(plan, [from, to], way, role);
        to
    }

    fn join(&mut self, plan: &mut Plan, [from, to]: [Placed; 2], way: Way, role: Role) {
        let (along, across) = if way.step()[0] == 0 { (1, 0) } else { (0, 1) };
        let is_straight = self.chance(45);
        let mut doorway = |placed: Placed, outward: Way| {
            let mut offset = middle_of(placed.plot).offset_from(placed.corner);
            offset[along] = if outward.step()[along] > 0 { placed.size[along] - 1 } else { 0 };
            if !is_straight {
                offset[across] = self.dice.below(placed.size[across] as u32) as i16;
            }
            placed.corner.moved(offset)
        };
        let (start, end) = (doorway(from, way), doorway(to, way.opposite()));
        let line = middle_of(from.plot).moved(way.step().map(|step| step * PLOT / 2));
        let bend = |door: Square| if along == 0 { Square { y: door.y, ..line } } else { Square { x: door.x, ..line } };
        let squares = self.dungeon.dig_a_passage(&[start, bend(start), bend(end), end]);
        self.passages.push(Corridor { squares, role });
        for level in [from.plot.level, to.plot.level] {
            plan.joined.extend([(Plot { level, ..from.plot }, way), (Plot { level, ..to.plot }, way.opposite())]);
        }
    }

    fn add_loops(&mut self, plan: &mut Plan, level: i16) {
        for from in plan.on(level).collect::<Vec<_>>() {
            for way in [Way::Ahead, Way::Right] {
                let beside = plan.at(from.plot.toward(way)).filter(|_| !plan.joined.contains(&(from.plot, way)));
                if let Some(to) = beside.filter(|_| self.chance(65)) {
                    let is_reversed = self.chance(50);
                    let (rooms, way) = if is_reversed { ([to, from], way.opposite()) } else { ([from, to], way) };
                    self.join(plan, rooms, way, Role::Loop);
                }
            }
        }
    }

    /// A trap door under a rug, and a passage that sinks a whole level unnoticed.
    fn add_other_ways_down(&mut self, plan: &mut Plan) {
        let upper: Vec<_> = plan.on(0).skip(1).collect();
        let top = self.dice.pick(&upper);
        let far_corner = |placed: Placed| placed.corner.moved(placed.size.map(|side| side - 1));
        if let Some(foot) = plan.at(top.plot.lowered(1)).filter(|_| self.dungeon.kind != DungeonKind::Cave) {
            self.dungeon.join_by_stairs(far_corner(top), far_corner(foot), true);
        }
        let (from, way) = (self.dice.pick(&upper), self.dice.pick(Way::ALL));
        let is_clear = [0, 1].iter().all(|&down| !plan.joined.contains(&(from.plot.lowered(down), way)));
        if let Some(to) = plan.at(from.plot.toward(way).lowered(1)).filter(|_| is_clear) {
            self.join(plan, [from, to], way, Role::Trunk);
            let slope = self.passages.pop().expect("it has just been dug");
            let (brow, _) = *slope.squares.iter().rfind(|(square, _)| square.level == 0).expect("it starts there");
            self.dungeon.tile_mut(brow).trap = Some(Trap::of(Snare::Slope));
        }
    }
}
