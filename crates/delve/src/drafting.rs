//! A place on squared paper, while the DM draws or edits it. Every change leaves it whole.

use crate::building::doors::{SECRET, hang};
use crate::dungeon::{Cover, Door, Dungeon, Hoard, Room, Side, Tile};
use crate::grid::{Square, Way};
use crate::snare::{Snare, Trap};
use crate::validation::is_whole;
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::exploring::DungeonKind;
use shiftboss_rules::forcing::Barrier;
use shiftboss_rules::limits;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

pub const MOST_SQUARES_A_SIDE: i16 = 200;
pub const MOST_LEVELS: i16 = 10;
pub const MOST_ROOMS: usize = 500;
pub const MOST_DOORS: usize = 1_000;
/// Of coins, and of gems in gp.
pub const MOST_IN_A_HOARD: u32 = 1_000_000;

/// Says why a place cannot go into a game, if it cannot.
pub fn must_be_playable(dungeon: &Dungeon) -> Result<(), &'static str> {
    let span = |of: fn(&Square) -> i16| {
        let values = || dungeon.tiles.keys().map(|square| i32::from(of(square)));
        values().max().unwrap_or(0) - values().min().unwrap_or(0) + 1
    };
    let texts = dungeon.rooms.iter().map(|room| &room.key_text).chain([&dungeon.key_text]);
    let hoards = dungeon
        .rooms
        .iter()
        .flat_map(|room| [&room.in_view, &room.hidden])
        .chain(dungeon.doors.iter().flat_map(|door| &door.niche));
    let is_too_rich = |hoard: &Hoard| hoard.coins.max(hoard.gems_gp) > MOST_IN_A_HOARD || hoard.relics.len() > 100;
    let faults = [
        (
            span(|it| it.x).max(span(|it| it.y)) > MOST_SQUARES_A_SIDE.into(),
            "A place can be at most 200 squares a side.",
        ),
        (
            dungeon.tiles.keys().any(|square| !(0..MOST_LEVELS).contains(&square.level)),
            "A place can have at most 10 levels.",
        ),
        (
            dungeon.rooms.len() > MOST_ROOMS || dungeon.doors.len() > MOST_DOORS,
            "A place can have at most 500 rooms and 1,000 doors.",
        ),
        (dungeon.rooms.is_empty(), "A place needs a room."),
        (
            dungeon.rooms.iter().any(|room| !(1..=limits::NAME_CHARS).contains(&room.name.trim().chars().count())),
            "A room needs a name, of at most 80 characters.",
        ),
        (
            texts.map(|text| text.chars().count()).any(|length| length > limits::KEY_CHARS),
            "A key's text can have at most 4,000 characters.",
        ),
        (
            hoards.into_iter().any(is_too_rich),
            "A hoard can have at most 1,000,000 coins, as much in gems, and 100 magic things.",
        ),
        (dungeon.rooms.iter().any(|room| room.name.contains(char::is_control)), "A room's name must be on one line."),
        (!is_whole(dungeon), "Its squares, doors and stairs do not join up."),
    ];
    faults.iter().find(|(found, _)| *found).map_or(Ok(()), |(_, why)| Err(why))
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlaceDraft(pub Dungeon);

impl PlaceDraft {
    /// Only the square that the mine breaks into.
    pub fn blank(kind: DungeonKind) -> Self {
        let mut dungeon = Dungeon::solid(kind);
        dungeon.tiles.insert(Square::BREACH, Tile::walled(None));
        Self(dungeon)
    }

    /// Makes these squares a new room, or with `adding_to` a part of that one. A corridor that comes to it opens into it.
    pub fn dig_a_room(&mut self, squares: &[Square], adding_to: Option<usize>) {
        let Some(&first) = squares.first() else { return };
        let room = adding_to.unwrap_or(self.0.rooms.len());
        self.0.rooms.extend(adding_to.is_none().then(|| Room::empty(first)));
        let new: BTreeSet<_> = squares.iter().copied().filter(|square| !self.0.tiles.contains_key(square)).collect();
        squares.iter().for_each(|square| self.0.tiles.entry(*square).or_insert(Tile::walled(None)).room = Some(room));
        for (&square, way) in squares.iter().flat_map(|square| Way::each().map(move |way| (square, way))) {
            let Some(beside) = self.0.tiles.get(&square.toward(way)) else { continue };
            let is_a_dead_end =
                beside.room.is_none() && beside.sides.iter().filter(|side| **side != Side::Wall).count() < 2;
            let leads_in =
                is_a_dead_end && (beside.sides[way as usize] != Side::Wall || square.toward(way) == Square::BREACH);
            if beside.room == Some(room) || leads_in && new.contains(&square) {
                self.0.set_side(square, way, Side::Open);
            }
        }
    }

    /// Digs through these squares in turn. It joins whatever it runs into, and keeps any door that is in its way.
    pub fn dig_a_corridor(&mut self, path: &[Square]) {
        path.iter().for_each(|square| _ = self.0.tiles.entry(*square).or_insert(Tile::walled(None)));
        for pair in path.windows(2) {
            let is_walled = |way: &Way| pair[0].toward(*way) == pair[1] && self.0.side(pair[0], *way) == Side::Wall;
            Way::each().find(is_walled).inspect(|way| self.0.set_side(pair[0], *way, Side::Open));
        }
    }

    /// Turns these squares back to rock, except the breach.
    pub fn fill_in(&mut self, squares: &[Square]) {
        squares.iter().filter(|square| **square != Square::BREACH).for_each(|square| _ = self.0.tiles.remove(square));
    }

    /// Opens the side between two squares that are both dug, or walls up whatever is there.
    pub fn set_open(&mut self, square: Square, way: Way, is_open: bool) {
        if self.has_both_sides(square, way) || !is_open && self.0.tiles.contains_key(&square) {
            self.0.set_side(square, way, if is_open { Side::Open } else { Side::Wall });
        }
    }

    fn has_both_sides(&self, square: Square, way: Way) -> bool {
        [square, square.toward(way)].iter().all(|square| self.0.tiles.contains_key(square))
    }

    /// Replaces whatever is between two squares that are both dug.
    pub fn hang_a_door(&mut self, square: Square, way: Way, kind: DoorKind) -> Option<&mut Door> {
        let width_ft = if kind == DoorKind::Secret { 4 } else { Barrier::WOODEN.width_ft };
        let barrier = Barrier { kind, width_ft, is_heavy: kind == DoorKind::Portcullis, lock: None };
        let door = self.has_both_sides(square, way).then(|| hang(&mut self.0, (square, way), barrier))?;
        door.cover = (kind == DoorKind::Secret).then_some(Cover::USUAL_SECRET);
        Some(door)
    }

    /// Whether this side is a plain wall with rock behind it. Behind the breach is the mine.
    fn is_an_outer_wall(&self, square: Square, way: Way) -> bool {
        self.0.tiles.get(&square).is_some_and(|tile| tile.sides[way as usize] == Side::Wall)
            && !self.0.tiles.contains_key(&square.toward(way))
            && (square, way) != (Square::BREACH, Way::Back)
    }

    /// An empty hiding place in an outer wall, which is found as a secret door is.
    pub fn cut_a_niche(&mut self, square: Square, way: Way) {
        if self.is_an_outer_wall(square, way) {
            let niche = hang(&mut self.0, (square, way), SECRET);
            (niche.cover, niche.niche) = (Some(Cover::USUAL_SECRET), Some(Hoard::default()));
        }
    }

    /// Through an outer wall to the square beyond it on the next level down, which is dug if it is not.
    pub fn dig_a_slope(&mut self, top: Square, way: Way) {
        let (foot, back) = (top.toward(way).lowered(1), way.opposite() as usize);
        let has_room = self.0.tiles.get(&foot).is_none_or(|tile| tile.sides[back] == Side::Wall);
        if self.is_an_outer_wall(top, way) && foot.level < MOST_LEVELS && has_room {
            self.0.tiles.entry(foot).or_insert(Tile::walled(None)).sides[back] = Side::Slope(-1);
            self.0.tile_mut(top).sides[way as usize] = Side::Slope(1);
            self.set_a_trap(top, Some(Snare::Slope));
        }
    }

    /// To the square beneath, which is dug if it is not.
    pub fn dig_stairs_down(&mut self, top: Square) {
        if self.0.tiles.contains_key(&top) && top.level + 1 < MOST_LEVELS {
            self.0.tiles.entry(top.lowered(1)).or_insert(Tile::walled(None));
            self.take_out_the_stairs(top);
            self.take_out_the_stairs(top.lowered(1));
            self.0.join_by_stairs(top, top.lowered(1), false);
        }
    }

    pub fn take_out_the_stairs(&mut self, square: Square) {
        let other_end = self.0.tiles.get_mut(&square).and_then(|tile| tile.stairs.take());
        other_end.and_then(|stairs| self.0.tiles.get_mut(&stairs.to)).into_iter().for_each(|tile| tile.stairs = None);
    }

    /// One that carries the party off takes it to the breach, until it is told where.
    pub fn set_a_trap(&mut self, square: Square, snare: Option<Snare>) {
        let Some(tile) = self.0.tiles.get_mut(&square) else { return };
        let wall = Way::each().find(|way| tile.sides[*way as usize] == Side::Wall);
        tile.trap = snare.map(|snare| Trap {
            to: snare.carries().then_some(Square::BREACH),
            wall: wall.filter(|_| snare == Snare::Illusion),
            ..Trap::of(snare)
        });
    }

    /// It must follow any change of shape. It drops what leads nowhere or has no square, and measures the rooms again.
    pub fn tidy(&mut self) {
        self.drop_broken_slopes();
        let dug: BTreeSet<_> = self.0.tiles.keys().copied().collect();
        let (mut rooms, mut doors) = (BTreeMap::<usize, Vec<Square>>::new(), BTreeSet::new());
        for (&square, tile) in &mut self.0.tiles {
            for (way, side) in Way::each().zip(&mut tile.sides) {
                let is_a_niche = matches!(*side, Side::Door(door) if self.0.doors[door].niche.is_some());
                match *side {
                    Side::Slope(_) => {}
                    _ if dug.contains(&square.toward(way)) == is_a_niche => *side = Side::Wall,
                    Side::Door(door) => _ = doors.insert(door),
                    _ => {}
                }
            }
            tile.stairs.take_if(|stairs| !dug.contains(&stairs.to));
            tile.trap.take_if(|trap| trap.to.is_some_and(|to| !dug.contains(&to)));
            tile.room.inspect(|room| rooms.entry(*room).or_default().push(square));
        }
        let (kept_rooms, kept_doors): (Vec<_>, Vec<_>) = (rooms.keys().copied().collect(), doors.into_iter().collect());
        for tile in self.0.tiles.values_mut() {
            tile.room = tile.room.and_then(|room| kept_rooms.binary_search(&room).ok());
            for side in &mut tile.sides {
                if let Side::Door(door) = side {
                    *door = kept_doors.partition_point(|other| other < door);
                }
            }
        }
        let measured = |(room, squares): (usize, Vec<Square>)| {
            let old = self.0.rooms[room].clone();
            let is_as_it_was = old.squares as usize == squares.len() && squares.contains(&old.middle);
            Room {
                middle: if is_as_it_was { old.middle } else { squares[squares.len() / 2] },
                squares: squares.len() as u32,
                ..old
            }
        };
        self.0.rooms = rooms.into_iter().map(measured).collect();
        self.0.doors = kept_doors.into_iter().map(|door| self.0.doors[door].clone()).collect();
        self.0.doors.iter_mut().for_each(|door| _ = door.elsewhere.take_if(|square| !dug.contains(square)));
        self.face_the_doors();
    }

    /// Walls up each slope that has lost its other end, and takes its mark off the square at its top.
    fn drop_broken_slopes(&mut self) {
        let tiles = &self.0.tiles;
        let is_broken = |&(square, way): &(Square, Way)| {
            let Side::Slope(levels) = self.0.side(square, way) else { return false };
            let other_end = tiles.get(&square.toward(way).lowered(levels));
            other_end.is_none_or(|tile| tile.sides[way.opposite() as usize] != Side::Slope(-levels))
        };
        let broken: Vec<_> =
            tiles.keys().flat_map(|&square| Way::each().map(move |way| (square, way))).filter(is_broken).collect();
        broken.into_iter().for_each(|(square, way)| self.0.tile_mut(square).sides[way as usize] = Side::Wall);
        for tile in self.0.tiles.values_mut().filter(|tile| tile.slopes_down().is_none()) {
            tile.trap.take_if(|trap| trap.snare == Snare::Slope);
        }
    }

    /// Puts each door's inside on the side that is further from the breach.
    fn face_the_doors(&mut self) {
        let steps = self.steps_from_the_breach();
        for (&square, tile) in &self.0.tiles {
            for (way, side) in Way::each().zip(tile.sides) {
                if let Side::Door(door) = side
                    && let Some((near, far)) = steps.get(&square).zip(steps.get(&square.toward(way)))
                    && near < far
                    && !self.0.doors[door].is_one_way
                {
                    self.0.doors[door].inside = square.toward(way);
                }
            }
        }
    }

    /// For each square that can be come to, by any door, stair or trick.
    pub fn steps_from_the_breach(&self) -> BTreeMap<Square, u32> {
        let (mut steps, mut next) = (BTreeMap::new(), VecDeque::from([(Square::BREACH, 0)]));
        while let Some((square, taken)) = next.pop_front() {
            let Some(tile) = self.0.tiles.get(&square).filter(|_| !steps.contains_key(&square)) else { continue };
            steps.insert(square, taken);
            let beyond = Way::each().flat_map(|way| match self.0.door_at(square, way) {
                Some(door) => [Some(square.toward(way)), self.0.doors[door].elsewhere],
                None => [self.0.next(square, way), None],
            });
            let others = [tile.stairs.map(|stairs| stairs.to), tile.trap.and_then(|trap| trap.to)];
            next.extend(beyond.chain(others).flatten().map(|square| (square, taken + 1)));
        }
        steps
    }

    /// The numbers of the rooms that no party could come to.
    pub fn rooms_out_of_reach(&self) -> Vec<usize> {
        let reached: BTreeSet<_> =
            self.steps_from_the_breach().keys().filter_map(|square| self.0.tiles[square].room).collect();
        (0..self.0.rooms.len()).filter(|room| !reached.contains(room)).map(|room| room + 1).collect()
    }
}
