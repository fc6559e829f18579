//! Ten-foot squares, and the four ways out of one.

use serde::{Deserialize, Serialize};
use shiftboss_rules::named;
use shiftboss_rules::named::Named;
use std::cmp::Ordering;

named! {
    /// A direction, relative to someone entering by the breach. Ahead is the top of the map.
    Way { Ahead = "ahead", Right = "right", Back = "back", Left = "left" }
}

impl Way {
    /// Rotates clockwise by this many quarter turns.
    pub fn turned(self, quarters: u8) -> Self {
        Self::ALL[(self as usize + usize::from(quarters)) % 4]
    }

    pub fn opposite(self) -> Self {
        self.turned(2)
    }

    pub fn step(self) -> [i16; 2] {
        [[0, 1], [1, 0], [0, -1], [-1, 0]][self as usize]
    }

    pub fn each() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied()
    }
}

/// The first level is 0, and the breach is at the middle of its near edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Square {
    pub level: i16,
    pub x: i16,
    pub y: i16,
}

impl Square {
    pub const BREACH: Self = Self { level: 0, x: 0, y: 0 };

    pub fn moved(self, [x, y]: [i16; 2]) -> Self {
        Self { x: self.x.saturating_add(x), y: self.y.saturating_add(y), ..self }
    }

    pub fn toward(self, way: Way) -> Self {
        self.moved(way.step())
    }

    pub fn lowered(self, levels: i16) -> Self {
        Self { level: self.level.saturating_add(levels), ..self }
    }

    pub fn offset_from(self, other: Self) -> [i16; 2] {
        [self.x.saturating_sub(other.x), self.y.saturating_sub(other.y)]
    }
}

/// By level, then `x`, then `y`. They are compared as one number, since a place is built by looking squares up.
impl Ord for Square {
    fn cmp(&self, other: &Self) -> Ordering {
        let as_one = |Self { level, x, y }: Self| (i64::from(level) << 32) + (i64::from(x) << 16) + i64::from(y);
        as_one(*self).cmp(&as_one(*other))
    }
}

impl PartialOrd for Square {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

// As text, so that squares can be the keys of a map in a save.
impl From<Square> for String {
    fn from(Square { level, x, y }: Square) -> Self {
        format!("{level} {x} {y}")
    }
}

impl TryFrom<String> for Square {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match text.split(' ').map(str::parse).collect::<Result<Vec<i16>, _>>().as_deref() {
            Ok(&[level, x, y]) => Ok(Self { level, x, y }),
            _ => Err("a square is three whole numbers"),
        }
    }
}
