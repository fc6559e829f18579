//! A region of 4-mile areas around one town.

use super::relief::Relief;
use crate::claim::Country;
use crate::digging::Rock;
use crate::{Rules, named};
use serde::{Deserialize, Serialize};
use std::fmt;

pub const COLUMNS: u32 = 11;
pub const ROWS: u32 = 8;
pub const MILES_ACROSS: f64 = 4.0;

/// Counted along each row from the northwest corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct AreaId(pub u32);

impl AreaId {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..COLUMNS * ROWS).map(Self)
    }

    pub fn column_and_row(self) -> [i32; 2] {
        [(self.0 % COLUMNS) as i32, (self.0 / COLUMNS) as i32]
    }

    pub fn at([column, row]: [i32; 2]) -> Option<Self> {
        let on_the_map = (0..COLUMNS as i32).contains(&column) && (0..ROWS as i32).contains(&row);
        on_the_map.then(|| Self(row as u32 * COLUMNS + column as u32))
    }

    /// Reads a name such as "C4".
    pub fn parse(text: &str) -> Option<Self> {
        Self::all().find(|area| area.to_string().eq_ignore_ascii_case(&text.replace([' ', '-'], "")))
    }

    pub fn miles_to(self, other: Self) -> f64 {
        let ([x, y], [their_x, their_y]) = (self.column_and_row(), other.column_and_row());
        f64::from((x - their_x).pow(2) + (y - their_y).pow(2)).sqrt() * MILES_ACROSS
    }
}

impl fmt::Display for AreaId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [column, row] = self.column_and_row();
        write!(f, "{}{}", char::from(b'A' + column as u8), row + 1)
    }
}

named! {
    Terrain {
        Fields = "fields",
        Forest = "forest",
        Hills = "hills",
        Mountains = "mountains",
        Sand = "deep sand",
        Dirt = "deep dirt",
        Lava = "hardened lava",
    }
}

impl Terrain {
    /// It holds nothing, though a stream through it may carry traces.
    pub fn is_barren(self) -> bool {
        matches!(self, Self::Sand | Self::Dirt | Self::Lava)
    }

    pub fn is_rough(self) -> bool {
        matches!(self, Self::Mountains | Self::Lava)
    }

    pub fn rock(self) -> Rock {
        match self {
            Self::Fields | Self::Sand | Self::Dirt => Rock::VerySoft,
            Self::Forest | Self::Hills => Rock::Soft,
            Self::Mountains | Self::Lava => Rock::Hard,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Area {
    pub terrain: Terrain,
    /// The step, in columns and rows, that its stream takes next.
    pub stream: Option<[i32; 2]>,
    /// The ground at a mine here.
    pub relief: Relief,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ruler {
    pub name: String,
    pub strong: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Region {
    pub seed: u64,
    pub town: AreaId,
    pub town_name: String,
    pub ruler: Ruler,
    pub areas: Vec<Area>,
}

/// Where a mine lies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    pub area: AreaId,
    pub country: Country,
    pub miles_to_town: u32,
    pub relief: Relief,
}

impl Ruler {
    /// The ruler's share under a charter, unless another is agreed.
    pub fn share_percent(&self, rules: &Rules) -> u32 {
        if self.strong { rules.charter.share_percent } else { rules.charter.weak_percent }
    }
}

impl Region {
    pub fn area(&self, id: AreaId) -> &Area {
        &self.areas[id.0 as usize]
    }

    pub fn plot(&self, area: AreaId) -> Plot {
        let miles = area.miles_to(self.town);
        let country = match miles {
            ..6.0 => Country::Settled,
            ..15.0 => Country::Frontier,
            ..27.0 => Country::Wild,
            _ => Country::Remote,
        };
        Plot { area, country, miles_to_town: (miles.round() as u32).max(1), relief: self.area(area).relief }
    }

    /// The area that best fits a mine that a sheet describes.
    pub fn area_like(&self, country: Country, rock: Rock, stream: bool) -> AreaId {
        let misfit = |id: &AreaId| {
            let area = self.area(*id);
            let wrong_ground = if stream { area.stream.is_none() } else { area.terrain.is_barren() };
            (
                self.plot(*id).country != country,
                *id == self.town,
                wrong_ground,
                area.terrain.rock() != rock,
                self.plot(*id).miles_to_town,
            )
        };
        AreaId::all().min_by_key(misfit).expect("there are areas")
    }

    pub fn is_whole(&self) -> bool {
        self.areas.len() == AreaId::all().count() && (self.town.0 as usize) < self.areas.len()
    }
}
