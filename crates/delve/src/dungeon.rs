//! A place as it really is. All of this is secret.

use super::grid::Square;
use super::snare::Trap;
use crate::grid::Way;
use crate::party::Boon;
use crate::snare::{Omen, Snare};
use serde::{Deserialize, Serialize};
use shiftboss_rules::exploring::{DungeonKind, Ticks};
use shiftboss_rules::forcing::Barrier;
use shiftboss_rules::named;
use shiftboss_rules::named::Named;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::{count, listed, with_an_article};
use shiftboss_sim::incidents::incident::Band;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Side {
    Wall,
    Open,
    /// An opening onto a square this many levels lower. The party does not notice the slope.
    Slope(i16),
    Door(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Hang {
    Shut,
    Open,
    SpikedOpen,
    SpikedShut,
    Wrecked,
}

impl Hang {
    pub fn is_open(self) -> bool {
        !matches!(self, Self::Shut | Self::SpikedShut)
    }
}

named! {
    Fitting { Sconce = "sconce", Face = "carved face", Stone = "odd stone" }
}

named! {
    Motion { Turn = "turn", Slide = "slide", Press = "press", Pull = "pull" }
}

impl Motion {
    /// Describes the wear that this motion leaves on the wall.
    pub fn clue(self) -> &'static str {
        match self {
            Self::Turn => "The scratches on the wall here run in circles.",
            Self::Slide => "A level groove has been worn along the wall here.",
            Self::Press => "Something here has been polished by the flat of many hands.",
            Self::Pull => "Fingernails have scraped behind the edge of something here.",
        }
    }
}

/// What hides a door from the outside.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cover {
    Curtain,
    Plaster,
    /// A secret door: the sides of the die that finds it, and its catch if it has one.
    Secret {
        sides: u16,
        catch: Option<(Fitting, Motion)>,
    },
}

impl Cover {
    pub const USUAL_SECRET: Self = Self::Secret { sides: 6, catch: None };
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Door {
    pub barrier: Barrier,
    pub hang: Hang,
    /// When it swings shut by itself, or its spike slips.
    pub swings_at: Option<Ticks>,
    pub cover: Option<Cover>,
    /// The square on the side away from the breach. From there the door is visible and unlocked, so nobody is shut in.
    pub inside: Square,
    /// From the inside it is a blank wall.
    pub is_one_way: bool,
    pub trap: Option<Trap>,
    /// A second destination, which the door leads to on every other opening.
    pub elsewhere: Option<Square>,
    pub openings: u32,
    /// Or else where it leads goes by how it is worked: by the first of these to its own square, and by the second elsewhere.
    pub two_catches: Option<[(Fitting, Motion); 2]>,
    /// If set, this is not a real door but a niche holding this hoard.
    pub niche: Option<Hoard>,
    pub has_rung_hollow: bool,
    /// Whether listening at the door heard anything. `None` if nobody has listened.
    pub heard: Option<bool>,
    pub is_checked: bool,
}

impl Door {
    pub fn shut(barrier: Barrier, inside: Square) -> Self {
        Self {
            barrier,
            hang: Hang::Shut,
            swings_at: None,
            cover: None,
            inside,
            is_one_way: false,
            trap: None,
            elsewhere: None,
            openings: 0,
            two_catches: None,
            niche: None,
            has_rung_hollow: false,
            heard: None,
            is_checked: false,
        }
    }

    /// The trap on it that has yet to be found or sprung. False sounds are neither.
    pub fn hidden_trap(&mut self) -> Option<&mut Trap> {
        self.trap.as_mut().filter(|trap| !trap.is_known && trap.snare != Snare::FalseSounds)
    }

    pub fn barrier_from(&self, square: Square) -> Barrier {
        Barrier { lock: self.barrier.lock.filter(|_| square != self.inside), ..self.barrier }
    }

    pub fn cover_from(&self, square: Square) -> Option<Cover> {
        self.cover.filter(|_| square != self.inside)
    }
}

named! {
    Relic {
        Sword = "magic sword",
        Ring = "magic ring",
        Wand = "wand",
        Cloak = "elven cloak",
        Healing = "potion of healing",
        Speed = "potion of speed",
        Might = "potion of strength",
    }
}

impl Relic {
    pub const LASTING: [Self; 4] = [Self::Sword, Self::Ring, Self::Wand, Self::Cloak];
    pub const POTIONS: [Self; 3] = [Self::Healing, Self::Speed, Self::Might];

    /// What it sells for.
    pub fn gp(self) -> u32 {
        if Self::POTIONS.contains(&self) { 100 } else { 400 }
    }

    pub fn boon(self) -> Option<Boon> {
        match self {
            Self::Sword => Some(Boon::Sword),
            Self::Ring => Some(Boon::Ring),
            Self::Cloak => Some(Boon::Cloak),
            Self::Speed => Some(Boon::Haste),
            Self::Might => Some(Boon::Strength),
            Self::Wand | Self::Healing => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hoard {
    /// Gold coins, the only treasure that has weight.
    pub coins: u32,
    pub gems_gp: u32,
    pub relics: Vec<Relic>,
}

impl Hoard {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn absorb(&mut self, more: Self) {
        (self.coins, self.gems_gp) = (self.coins.saturating_add(more.coins), self.gems_gp.saturating_add(more.gems_gp));
        self.relics.extend(more.relics);
    }

    pub fn worth(&self) -> Gp {
        Gp::whole(
            i64::from(self.coins)
                + i64::from(self.gems_gp)
                + self.relics.iter().map(|relic| i64::from(relic.gp())).sum::<i64>(),
        )
    }
}

impl std::fmt::Display for Hoard {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let coins = (self.coins > 0).then(|| count(self.coins, "gold coin"));
        let gems = (self.gems_gp > 0).then(|| format!("gems worth {}", Gp::whole(self.gems_gp.into())));
        let relics = self.relics.iter().map(|relic| with_an_article(relic.name()));
        let parts: Vec<_> = coins.into_iter().chain(gems).chain(relics).collect();
        f.write_str(&if parts.is_empty() { "nothing".into() } else { listed(&parts) })
    }
}

named! {
    Clutter { Bare = "bare", Furnished = "furnished", Cluttered = "cluttered" }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Room {
    pub name: String,
    pub middle: Square,
    pub squares: u32,
    pub clutter: Clutter,
    pub dwellers: Option<Band>,
    /// Whether the dwellers know that the party is coming. `is_expected` is whether the party knows of them.
    pub is_alert: bool,
    pub is_expected: bool,
    pub in_view: Hoard,
    /// Only a thorough search finds it.
    pub hidden: Hoard,
    /// The DM's own words for it. The players are never shown them.
    pub key_text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stairs {
    pub to: Square,
    pub is_under_a_rug: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tile {
    /// None in a passage.
    pub room: Option<usize>,
    pub sides: [Side; 4],
    pub trap: Option<Trap>,
    pub omen: Option<Omen>,
    pub stairs: Option<Stairs>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dungeon {
    pub kind: DungeonKind,
    pub tiles: BTreeMap<Square, Tile>,
    /// The first is the one that the breach leads to.
    pub rooms: Vec<Room>,
    pub doors: Vec<Door>,
    /// The DM's own words for the whole place.
    pub key_text: String,
    /// What the party is fighting is an illusion.
    pub foes_are_false: bool,
}

impl Room {
    /// With no squares yet, and nothing in it.
    pub fn empty(middle: Square) -> Self {
        Self {
            name: "room".into(),
            middle,
            squares: 0,
            clutter: Clutter::Furnished,
            dwellers: None,
            is_alert: false,
            is_expected: false,
            in_view: Hoard::default(),
            hidden: Hoard::default(),
            key_text: String::new(),
        }
    }
}

impl Tile {
    pub fn walled(room: Option<usize>) -> Self {
        Self { room, sides: [Side::Wall; 4], trap: None, omen: None, stairs: None }
    }

    /// The side by which a hidden slope goes down from it, if one does.
    pub fn slopes_down(&self) -> Option<Way> {
        Way::each().find(|way| matches!(self.sides[*way as usize], Side::Slope(1..)))
    }
}

impl Dungeon {
    pub fn side(&self, square: Square, way: Way) -> Side {
        self.tiles[&square].sides[way as usize]
    }

    pub fn tile_mut(&mut self, square: Square) -> &mut Tile {
        self.tiles.get_mut(&square).expect("only squares of the place are asked for")
    }

    pub fn door_at(&self, square: Square, way: Way) -> Option<usize> {
        if let Side::Door(door) = self.side(square, way) { Some(door) } else { None }
    }

    /// The square that can be seen and walked into from here, as the doors now stand.
    pub fn next(&self, square: Square, way: Way) -> Option<Square> {
        match self.side(square, way) {
            Side::Wall => None,
            Side::Open => Some(square.toward(way)),
            Side::Slope(levels) => Some(square.toward(way).lowered(levels)),
            Side::Door(door) => {
                let door = &self.doors[door];
                let elsewhere = door.elsewhere.filter(|_| door.openings % 2 == 1 && square != door.inside);
                door.hang.is_open().then(|| elsewhere.unwrap_or(square.toward(way)))
            }
        }
    }

    /// Makes both faces of one side the same.
    pub fn set_side(&mut self, square: Square, way: Way, side: Side) {
        self.tile_mut(square).sides[way as usize] = side;
        if let Some(beyond) = self.tiles.get_mut(&square.toward(way)) {
            beyond.sides[way.opposite() as usize] = side;
        }
    }

    pub fn levels(&self) -> i16 {
        self.tiles.keys().next_back().map_or(0, |square| square.level.saturating_add(1))
    }

    pub fn bands_mut(&mut self) -> impl Iterator<Item = &mut Band> {
        self.rooms.iter_mut().filter_map(|room| room.dwellers.as_mut())
    }

    pub fn is_cleared(&self) -> bool {
        self.rooms.iter().all(|room| room.dwellers.is_none())
    }
}
