//! Rooms, passages and stairs. Each room has a plot of its own, with rock between it and any other.

use super::{Builder, Corridor, RoomRole};
use crate::dungeon::{Dungeon, Room, Side, Stairs, Tile};
use crate::grid::{Square, Way};
use crate::snare::{Snare, Trap};
use shiftboss_rules::exploring::DungeonKind;
use shiftboss_rules::named::Named;
use std::collections::{BTreeMap, BTreeSet};

/// A plot is this many squares each way. Passages bend only on the lines between plots.
const PLOT: i16 = 8;

/// A plot's position: its level, and its column and row in a 3 × 3 grid.
type RoomPlot = Square;

#[derive(Clone, Copy)]
struct Placed {
    plot: RoomPlot,
    room: usize,
    /// Its near left square, and its size.
    corner: Square,
    size: [i16; 2],
}

fn middle_of(plot: RoomPlot) -> Square {
    Square { x: plot.x * PLOT, y: plot.y * PLOT + 5, ..plot }
}

impl Dungeon {
    pub(crate) fn solid(kind: DungeonKind) -> Self {
        Self {
            kind,
            tiles: BTreeMap::new(),
            rooms: Vec::new(),
            doors: Vec::new(),
            key_text: String::new(),
            foes_are_false: false,
        }
    }

    fn hollow_out(&mut self, square: Square, room: Option<usize>) -> &mut Tile {
        self.tiles.entry(square).or_insert(Tile::walled(room))
    }

    /// Returns its number.
    pub(crate) fn dig_a_room(&mut self, corner: Square, [across, along]: [i16; 2]) -> usize {
        let room = self.rooms.len();
        for (x, y) in (0..across).flat_map(|x| (0..along).map(move |y| (x, y))) {
            let sides = &mut self.hollow_out(corner.moved([x, y]), Some(room)).sides;
            let inner =
                [(Way::Ahead, y + 1 < along), (Way::Right, x + 1 < across), (Way::Back, y > 0), (Way::Left, x > 0)];
            for (way, _) in inner.into_iter().filter(|(_, is_inner)| *is_inner) {
                sides[way as usize] = Side::Open;
            }
        }
        self.rooms
            .push(Room { squares: (across * along) as u32, ..Room::empty(corner.moved([across / 2, along / 2])) });
        room
    }

    /// Digs straight from each corner to the next. Any change of level is made on the first step of a leg.
    pub(crate) fn dig_a_passage(&mut self, corners: &[Square]) -> Vec<(Square, Way)> {
        let (mut at, mut squares) = (corners[0], Vec::with_capacity(2 * PLOT as usize));
        let mut tile = self.hollow_out(at, None);
        for &corner in &corners[1..] {
            while let Some(way) = Way::each().find(|way| way.step() == corner.offset_from(at).map(i16::signum)) {
                let next = Square { level: corner.level, ..at.toward(way) };
                let side = |levels| if levels == 0 { Side::Open } else { Side::Slope(levels) };
                tile.sides[way as usize] = side(next.level - at.level);
                tile = self.hollow_out(next, None);
                tile.sides[way.opposite() as usize] = side(at.level - next.level);
                squares.push((std::mem::replace(&mut at, next), way));
            }
        }
        squares.extend(squares.last().map(|(_, way)| (at, *way)));
        squares
    }

    pub(crate) fn join_by_stairs(&mut self, top: Square, foot: Square, is_under_a_rug: bool) {
        self.tile_mut(top).stairs = Some(Stairs { to: foot, is_under_a_rug });
        self.tile_mut(foot).stairs = Some(Stairs { to: top, is_under_a_rug: false });
    }
}

/// The rooms so far, and which plots have a passage between them.
#[derive(Default)]
struct FloorPlan {
    rooms: Vec<Placed>,
    joined: BTreeSet<(RoomPlot, Way)>,
}

impl FloorPlan {
    fn on(&self, level: i16) -> impl Iterator<Item = Placed> {
        self.rooms.iter().copied().filter(move |placed| placed.plot.level == level)
    }

    fn at(&self, plot: RoomPlot) -> Option<Placed> {
        self.rooms.iter().copied().find(|placed| placed.plot == plot)
    }

    /// Each room of this level that has an empty plot beside it, with the way there.
    fn room_to_grow(&self, level: i16) -> Vec<(Placed, Way)> {
        let is_free =
            |plot: RoomPlot| (-1..=1).contains(&plot.x) && (0..=2).contains(&plot.y) && self.at(plot).is_none();
        let sides = self.on(level).flat_map(|placed| Way::each().map(move |way| (placed, way)));
        sides.filter(|(placed, way)| is_free(placed.plot.toward(*way))).collect()
    }
}

pub(super) fn lay_out(builder: &mut Builder) {
    let mut plan = FloorPlan::default();
    let first = place_a_room(builder, RoomPlot::default());
    builder.dungeon.dig_a_passage(&[Square::BREACH, middle_of(first.plot)]);
    plan.rooms.push(first);
    let levels = if builder.chance(40) { 3 } else { 2 };
    for level in 0..levels {
        for _ in 0..[4, 2, 1][level as usize] + builder.dice.below(2) {
            let grown = grow(builder, &mut plan, level, RoomRole::Trunk);
            plan.rooms.push(grown);
        }
        add_loops(builder, &mut plan, level);
        // A vault is left out of the plan, so that nothing else ever leads to it.
        let vault = grow(builder, &mut plan, level, RoomRole::Vault);
        builder.vaults.push(vault.room);
        if level + 1 < levels {
            let top = *plan.rooms.last().expect("the level has rooms");
            let foot = place_a_room(builder, top.plot.lowered(1));
            builder.dungeon.join_by_stairs(top.corner, foot.corner, false);
            plan.rooms.push(foot);
        }
    }
    add_other_ways_down(builder, &mut plan);
}

/// Digs a room of random size that covers the middle of its plot.
fn place_a_room(builder: &mut Builder, plot: RoomPlot) -> Placed {
    let size = builder.dice.pick(&[[2, 2], [3, 2], [2, 3], [3, 3], [3, 3], [4, 3], [3, 4], [4, 2]]);
    let back = size.map(|side: i16| builder.dice.pick(&[(side - 1) / 2, side / 2]));
    let corner = middle_of(plot).moved(back.map(|squares| -squares));
    builder.rectangles.push((corner, size));
    Placed { plot, room: builder.dungeon.dig_a_room(corner, size), corner, size }
}

fn grow(builder: &mut Builder, plan: &mut FloorPlan, level: i16, role: RoomRole) -> Placed {
    let (from, way) = builder.dice.pick(&plan.room_to_grow(level));
    let to = place_a_room(builder, from.plot.toward(way));
    join(builder, plan, [from, to], way, role);
    to
}

fn join(builder: &mut Builder, plan: &mut FloorPlan, [from, to]: [Placed; 2], way: Way, role: RoomRole) {
    let (along, across) = if way.step()[0] == 0 { (1, 0) } else { (0, 1) };
    let is_straight = builder.chance(45);
    let mut doorway = |placed: Placed, outward: Way| {
        let mut offset = middle_of(placed.plot).offset_from(placed.corner);
        offset[along] = if outward.step()[along] > 0 { placed.size[along] - 1 } else { 0 };
        if !is_straight {
            offset[across] = builder.dice.below(placed.size[across] as u32) as i16;
        }
        placed.corner.moved(offset)
    };
    let (start, end) = (doorway(from, way), doorway(to, way.opposite()));
    let line = middle_of(from.plot).moved(way.step().map(|step| step * PLOT / 2));
    let bend = |door: Square| if along == 0 { Square { y: door.y, ..line } } else { Square { x: door.x, ..line } };
    let squares = builder.dungeon.dig_a_passage(&[start, bend(start), bend(end), end]);
    builder.passages.push(Corridor { squares, role });
    for level in [from.plot.level, to.plot.level] {
        plan.joined.extend([(RoomPlot { level, ..from.plot }, way), (RoomPlot { level, ..to.plot }, way.opposite())]);
    }
}

fn add_loops(builder: &mut Builder, plan: &mut FloorPlan, level: i16) {
    for from in plan.on(level).collect::<Vec<_>>() {
        for way in [Way::Ahead, Way::Right] {
            let beside = plan.at(from.plot.toward(way)).filter(|_| !plan.joined.contains(&(from.plot, way)));
            if let Some(to) = beside.filter(|_| builder.chance(65)) {
                let is_reversed = builder.chance(50);
                let (rooms, way) = if is_reversed { ([to, from], way.opposite()) } else { ([from, to], way) };
                join(builder, plan, rooms, way, RoomRole::Loop);
            }
        }
    }
}

/// A trap door under a rug, and a passage that sinks a whole level unnoticed.
fn add_other_ways_down(builder: &mut Builder, plan: &mut FloorPlan) {
    let upper: Vec<_> = plan.on(0).skip(1).collect();
    let top = builder.dice.pick(&upper);
    let far_corner = |placed: Placed| placed.corner.moved(placed.size.map(|side| side - 1));
    if let Some(foot) = plan.at(top.plot.lowered(1)).filter(|_| builder.dungeon.kind != DungeonKind::Cave) {
        builder.dungeon.join_by_stairs(far_corner(top), far_corner(foot), true);
    }
    let (from, way) = (builder.dice.pick(&upper), builder.dice.pick(Way::ALL));
    let is_clear = [0, 1].iter().all(|&down| !plan.joined.contains(&(from.plot.lowered(down), way)));
    if let Some(to) = plan.at(from.plot.toward(way).lowered(1)).filter(|_| is_clear) {
        join(builder, plan, [from, to], way, RoomRole::Trunk);
        let slope = builder.passages.pop().expect("it has just been dug");
        let (brow, _) = *slope.squares.iter().rfind(|(square, _)| square.level == 0).expect("it starts there");
        builder.dungeon.tile_mut(brow).trap = Some(Trap::of(Snare::Slope));
    }
}
