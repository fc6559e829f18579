//! Makes a place of a map from Watabou's One Page Dungeon generator.
//!
//! Such a map is rectangles of floor, with y running down the page. A door has a square to itself.

use crate::drafting::{MOST_DOORS, MOST_ROOMS, MOST_SQUARES_A_SIDE, PlaceDraft, must_be_playable};
use crate::dungeon::{Dungeon, Room, Side, Tile};
use crate::grid::{Square, Way};
use serde::Deserialize;
use serde::de::IgnoredAny;
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::exploring::DungeonKind;
use shiftboss_rules::words::{count, listed};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Deserialize)]
pub struct OnePageDungeon {
    #[serde(default)]
    title: String,
    #[serde(default)]
    story: String,
    rects: Vec<Rectangle>,
    #[serde(default)]
    doors: Vec<MapDoor>,
    #[serde(default)]
    notes: Vec<MapNote>,
    #[serde(default)]
    columns: Vec<IgnoredAny>,
    #[serde(default)]
    water: Vec<IgnoredAny>,
}

#[derive(Deserialize)]
struct Rectangle {
    x: i16,
    y: i16,
    w: u16,
    h: u16,
    #[serde(default)]
    rotunda: bool,
}

#[derive(Deserialize)]
struct Point<Number> {
    x: Number,
    y: Number,
}

#[derive(Deserialize)]
struct MapDoor {
    x: i16,
    y: i16,
    dir: Point<i8>,
    #[serde(rename = "type")]
    kind: u32,
}

#[derive(Deserialize)]
struct MapNote {
    text: String,
    #[serde(default, rename = "ref")]
    number: String,
    pos: Point<f64>,
}

/// The types of door that are no door: a gap, an archway, stairs in from outside, stairs on down, and a few steps.
const GAP: u32 = 0;
const ARCHWAY: u32 = 2;
const STAIRS_IN: u32 = 3;
const STAIRS_DOWN: u32 = 8;
const STEPS: u32 = 9;

/// The kind of door that a type stands for, and its lock. Any that is locked can be chopped down, since the place has no keys.
fn door_of(map_type: u32) -> Option<(DoorKind, Option<u8>)> {
    match map_type {
        GAP | ARCHWAY | STAIRS_IN | STAIRS_DOWN | STEPS => None,
        4 => Some((DoorKind::Portcullis, None)),
        5 => Some((DoorKind::Reinforced, Some(3))),
        6 => Some((DoorKind::Secret, None)),
        7 => Some((DoorKind::Reinforced, Some(2))),
        _ => Some((DoorKind::Wooden, None)),
    }
}

pub struct Imported {
    pub title: String,
    pub dungeon: Dungeon,
    /// What the map has that the place does not, as sentences.
    pub unused: Vec<String>,
}

/// Turns the map so that its entrance is the breach, and leads ahead.
struct Turning {
    entrance: [i32; 2],
    ahead: [i32; 2],
}

impl Turning {
    fn square(&self, [x, y]: [i32; 2]) -> Square {
        let (x, y, [ahead_x, ahead_y]) = (x - self.entrance[0], y - self.entrance[1], self.ahead);
        let within = |squares: i32| squares.clamp(-10_000, 10_000) as i16;
        Square { level: 0, x: within(y * ahead_x - x * ahead_y), y: within(x * ahead_x + y * ahead_y) }
    }
}

impl Rectangle {
    fn cells(&self) -> impl Iterator<Item = [i32; 2]> {
        let from = |start: i16, length: u16| i32::from(start)..i32::from(start) + i32::from(length);
        from(self.x, self.w).flat_map(move |x| from(self.y, self.h).map(move |y| [x, y]))
    }
}

impl OnePageDungeon {
    pub fn import(&self, kind: DungeonKind) -> Result<Imported, &'static str> {
        self.check_its_size()?;
        let (turning, mut unused) = (self.turning(), Vec::new());
        let at = |door: &MapDoor| turning.square([door.x.into(), door.y.into()]);
        let noted =
            |note: &MapNote| turning.square([note.pos.x, note.pos.y].map(|it| it.floor().clamp(-1e6, 1e6) as i32));
        let mut draft = self.lay_the_floor(kind, &turning, &self.notes.iter().map(noted).collect());
        let steps = draft.steps_from_the_breach();
        let mut unhung = 0;
        for (door, (kind, lock)) in self.doors.iter().filter_map(|door| Some((door, door_of(door.kind)?))) {
            // It goes on the side of its square that is come to first, so that a secret door shows no alcove.
            let square = at(door);
            let is_free =
                |way: &Way| draft.0.tiles.get(&square).is_some_and(|tile| tile.sides[*way as usize] == Side::Open);
            let way =
                Way::each().filter(is_free).min_by_key(|way| steps.get(&square.toward(*way)).unwrap_or(&u32::MAX));
            match way.and_then(|way| draft.hang_a_door(square, way, kind)) {
                Some(hung) => hung.barrier.lock = lock,
                None => unhung += 1,
            }
        }
        draft.0.key_text = [self.title.trim(), self.story.trim()]
            .into_iter()
            .filter(|it| !it.is_empty())
            .collect::<Vec<_>>()
            .join(". ");
        let mut strays = 0;
        for note in &self.notes {
            let room = draft.0.tiles.get(&noted(note)).and_then(|tile| tile.room);
            strays += usize::from(room.is_none());
            let key = room.map_or(&mut draft.0.key_text, |room| &mut draft.0.rooms[room].key_text);
            let number = if note.number.is_empty() { String::new() } else { format!("(Note {}) ", note.number) };
            *key = format!("{key} {number}{}", note.text).trim().into();
        }
        draft.tidy();
        must_be_playable(&draft.0)?;
        self.say_what_is_unused([unhung, strays], &draft, &mut unused);
        Ok(Imported { title: self.title.trim().into(), dungeon: draft.0, unused })
    }

    /// Checked before any square is laid, so that a huge map is refused at once.
    fn check_its_size(&self) -> Result<(), &'static str> {
        let span = |of: fn(&Rectangle) -> (i16, u16)| {
            let ends = self.rects.iter().map(of).map(|(start, length)| i32::from(start) + i32::from(length));
            ends.max().unwrap_or(0) - self.rects.iter().map(|it| i32::from(of(it).0)).min().unwrap_or(0)
        };
        let area: u64 = self.rects.iter().map(|it| u64::from(it.w) * u64::from(it.h)).sum();
        match span(|it| (it.x, it.w)).max(span(|it| (it.y, it.h))) {
            _ if area == 0 => Err("It has no floor."),
            side if side > MOST_SQUARES_A_SIDE.into() => Err("A place can be at most 200 squares a side."),
            _ if area > 200_000 => Err("Its rooms lie on top of one another."),
            _ if self.doors.len() > 4 * MOST_DOORS || self.notes.len() > 4 * MOST_ROOMS => {
                Err("It has too many doors or notes.")
            }
            _ => Ok(()),
        }
    }

    /// With no stairs in, the mine comes to the square that is lowest on the page.
    fn turning(&self) -> Turning {
        let floor: BTreeSet<_> = self.rects.iter().flat_map(Rectangle::cells).collect();
        let turning = |door: &MapDoor| Turning {
            entrance: [door.x.into(), door.y.into()],
            ahead: [door.dir.x.into(), door.dir.y.into()],
        };
        let ways_in = self.doors.iter().filter(|door| door.kind == STAIRS_IN).map(turning);
        let usable = ways_in.filter(|it| floor.contains(&it.entrance) && it.ahead[0].abs() + it.ahead[1].abs() == 1);
        let lowest =
            || Turning { entrance: floor.iter().copied().max_by_key(|[_, y]| *y).unwrap_or_default(), ahead: [0, -1] };
        usable.min_by_key(|it| it.entrance != [0, 0]).unwrap_or_else(lowest)
    }

    /// A rectangle is a room if it is over a square wide each way, or has a note. All that touches is open, but for a door's flanks.
    fn lay_the_floor(&self, kind: DungeonKind, turning: &Turning, noted: &BTreeSet<Square>) -> PlaceDraft {
        let mut dungeon = Dungeon::solid(kind);
        let mut rects: Vec<_> =
            self.rects.iter().map(|it| (it, it.cells().map(|cell| turning.square(cell)).collect::<Vec<_>>())).collect();
        // The first room is the one that is nearest to the breach.
        rects.sort_by_key(|(_, squares)| squares.iter().map(|square| square.x.abs() + square.y.abs()).min());
        for (rect, squares) in rects.into_iter().filter(|(_, squares)| !squares.is_empty()) {
            let is_a_room = rect.w.min(rect.h) > 1 || squares.iter().any(|square| noted.contains(square));
            let room = is_a_room.then_some(dungeon.rooms.len());
            let name = if rect.rotunda { "round room" } else { "room" }.into();
            dungeon.rooms.extend(room.map(|_| Room { name, ..Room::empty(squares[0]) }));
            for square in squares {
                let tile = dungeon.tiles.entry(square).or_insert(Tile::walled(None));
                tile.room = tile.room.or(room);
            }
        }
        let runs_across = |door: &MapDoor| {
            let [here, beyond] = [0, 1].map(|by| {
                turning.square([
                    i32::from(door.x) + by * i32::from(door.dir.x),
                    i32::from(door.y) + by * i32::from(door.dir.y),
                ])
            });
            (here, here.x != beyond.x)
        };
        let doors: BTreeMap<_, _> = self.doors.iter().map(runs_across).collect();
        let mut draft = PlaceDraft(dungeon);
        for square in draft.0.tiles.keys().copied().collect::<Vec<_>>() {
            for way in [Way::Ahead, Way::Right] {
                let is_a_flank =
                    |square: Square| doors.get(&square).is_some_and(|across| *across != (way == Way::Right));
                draft.set_open(square, way, !is_a_flank(square) && !is_a_flank(square.toward(way)));
            }
        }
        draft
    }

    fn say_what_is_unused(&self, [unhung, strays]: [usize; 2], draft: &PlaceDraft, unused: &mut Vec<String>) {
        let doors = |kind: u32| self.doors.iter().filter(|door| door.kind == kind).count();
        let things = [
            (doors(STAIRS_IN).saturating_sub(1), "other entrance", "Each is a dead end, since the mine is the way in"),
            (doors(STAIRS_DOWN), "stair to a lower level", "Each is a dead end until you draw that level"),
            (doors(STEPS), "flight of steps", "The floor is level there"),
            (self.rects.iter().filter(|it| it.rotunda).count(), "round room", "Each is drawn square"),
            (self.columns.len(), "column", "None is drawn"),
            (self.water.len(), "square of water", "The floor is dry there"),
            (
                self.doors.iter().filter(|door| door.kind > STEPS).count(),
                "door of an unknown type",
                "Each is a wooden door",
            ),
            (unhung, "door with no floor on one side", "None is hung"),
            (strays, "note outside any room", "Each is in the key of the whole place"),
        ];
        let counted = |how_many: usize, what: &str| match what
            .split_once(' ')
            .filter(|(first, _)| !matches!(*first, "other" | "round"))
        {
            Some((noun, rest)) => format!("{} {rest}", count(how_many, noun)),
            None => count(how_many, what),
        };
        unused.extend(
            things
                .iter()
                .filter(|(how_many, ..)| *how_many > 0)
                .map(|(how_many, what, so)| format!("{}. {so}.", counted(*how_many, what))),
        );
        let apart: Vec<_> = draft.rooms_out_of_reach().iter().map(usize::to_string).collect();
        unused.extend((!apart.is_empty()).then(|| format!("No way leads to these rooms: {}.", listed(&apart))));
    }
}
