//! What a click or a drag on the paper does to a place.

use crate::ui::widgets::icon;
use shiftboss_game::orders::PlaceDraft;
use shiftboss_game::views::Side;
use shiftboss_game::views::{Snare, Square, Way};
use shiftboss_rules::doors::DoorKind;

#[derive(Clone, Copy, PartialEq)]
pub enum Chosen {
    Nothing,
    Square(Square),
    Side(Square, Way),
}

/// A click or a drag.
pub struct Stroke {
    /// Each square that it has passed over, every one beside the last. Never empty.
    pub path: Vec<Square>,
    /// The side of its last square that it ended nearest to, and whether that was nearer than the square's middle.
    pub side: (Way, bool),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Choose,
    Room,
    Corridor,
    Door,
    Wall,
    Niche,
    Trap,
    Stairs,
    Slope,
    FillIn,
    /// These two are taken up from the fields of what is chosen, for one stroke.
    AddToTheRoom,
    PointTheWay,
}

impl Stroke {
    fn last(&self) -> Square {
        self.path[self.path.len() - 1]
    }

    /// The squares of the box that has its ends for corners.
    pub fn boxed(&self) -> Vec<Square> {
        let (from, to) = (self.path[0], self.last());
        let between = |one: i16, other: i16| one.min(other)..=one.max(other);
        between(from.x, to.x).flat_map(|x| between(from.y, to.y).map(move |y| Square { x, y, ..from })).collect()
    }
}

impl Tool {
    pub const OFFERED: [Self; 10] = [
        Self::Choose,
        Self::Room,
        Self::Corridor,
        Self::Door,
        Self::Wall,
        Self::Niche,
        Self::Trap,
        Self::Stairs,
        Self::Slope,
        Self::FillIn,
    ];

    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Choose => [icon::CURSOR, "Choose", "Click a room, a square or a door. Drag to move the paper."],
            Self::Room => {
                [icon::SQUARE, "Room", "Drag from corner to corner. The mine breaks in at the marked square."]
            }
            Self::Corridor => [icon::PATH, "Corridor", "Drag along its course. It opens into whatever it meets."],
            Self::Door => [icon::DOOR, "Door", "Click the line between two squares."],
            Self::Wall => [icon::WALL, "Wall", "Click the line between two squares, to wall it or to open it."],
            Self::Niche => {
                [icon::TREASURE_CHEST, "Niche", "Click a wall that has rock behind it, to hide treasure there."]
            }
            Self::Slope => [
                icon::TREND_DOWN,
                "Slope",
                "Click a wall that has rock behind it. A party goes down a level, and does not notice.",
            ],
            Self::Trap => [icon::X, "Trap", "Click a square, and then say which trap or trick it is."],
            Self::Stairs => [icon::STAIRS, "Stairs", "Click a square for stairs down to the next level."],
            Self::FillIn => [icon::ERASER, "Fill in", "Drag over what is to be rock again."],
            Self::AddToTheRoom => ["", "", "Drag over the squares that are to be a part of this room."],
            Self::PointTheWay => ["", "", "Click the square that it leads to, on any level."],
        }
    }

    pub fn label(self) -> String {
        self.words()[..2].join(" ")
    }

    pub fn hint(self) -> &'static str {
        self.words()[2]
    }

    pub fn draws_a_box(self) -> bool {
        matches!(self, Self::Room | Self::FillIn | Self::AddToTheRoom)
    }

    pub fn works_on_a_side(self) -> bool {
        matches!(self, Self::Door | Self::Wall | Self::Niche | Self::Slope)
    }

    /// Returns what is chosen afterwards, and the tool that is then in hand.
    pub fn apply(self, stroke: &Stroke, draft: &mut PlaceDraft, chosen: Chosen) -> (Chosen, Self) {
        let (mut square, (mut way, is_at_the_side)) = (stroke.last(), stroke.side);
        // A click on an outer wall can land on the rock's side of the line.
        let is_dug = |square| draft.0.tiles.contains_key(&square);
        let is_for_a_side = self.works_on_a_side() || self == Self::Choose && is_at_the_side;
        if is_for_a_side && !is_dug(square) && is_dug(square.toward(way)) {
            (square, way) = (square.toward(way), way.opposite());
        }
        let side = draft.0.tiles.get(&square).map(|tile| tile.sides[way as usize]);
        let has_a_door = matches!(side, Some(Side::Door(_)));
        match self {
            Self::Room => draft.dig_a_room(&stroke.boxed(), None),
            Self::Corridor => draft.dig_a_corridor(&stroke.path),
            Self::Door if !has_a_door => _ = draft.hang_a_door(square, way, DoorKind::Wooden),
            Self::Wall => draft.set_open(square, way, side == Some(Side::Wall)),
            Self::Trap if draft.0.tiles.get(&square).is_some_and(|tile| tile.trap.is_none()) => {
                draft.set_a_trap(square, Some(Snare::Pit))
            }
            Self::Niche => draft.cut_a_niche(square, way),
            Self::Slope => draft.dig_a_slope(square, way),
            Self::Stairs => draft.dig_stairs_down(square),
            Self::FillIn => draft.fill_in(&stroke.boxed()),
            Self::AddToTheRoom if let Chosen::Square(part) = chosen => {
                let room = draft.0.tiles.get(&part).and_then(|tile| tile.room);
                draft.dig_a_room(&stroke.boxed(), room);
            }
            Self::PointTheWay if side.is_some() => point_the_way(draft, chosen, square),
            Self::Choose => {
                return (
                    if has_a_door && is_at_the_side { Chosen::Side(square, way) } else { Chosen::Square(square) },
                    self,
                );
            }
            _ => {}
        }
        draft.tidy();
        match self {
            Self::AddToTheRoom | Self::PointTheWay => (chosen, Self::Choose),
            Self::Door | Self::Niche => (Chosen::Side(square, way), self),
            Self::Room | Self::Trap | Self::Stairs | Self::Slope => (Chosen::Square(square), self),
            _ => (Chosen::Nothing, self),
        }
    }
}

/// Has the trap or the door that is chosen lead to this square.
fn point_the_way(PlaceDraft(dungeon): &mut PlaceDraft, chosen: Chosen, to: Square) {
    match chosen {
        Chosen::Square(from) if let Some(trap) = dungeon.tiles.get_mut(&from).and_then(|tile| tile.trap.as_mut()) => {
            trap.to = trap.to.and(Some(to))
        }
        Chosen::Side(from, way)
            if dungeon.tiles.contains_key(&from)
                && let Some(door) = dungeon.door_at(from, way) =>
        {
            dungeon.doors[door].elsewhere = Some(to)
        }
        _ => {}
    }
}
