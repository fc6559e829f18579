//! How fast rock is dug and where the vein goes: Tables 27, 28 and 29.

use super::Rules;
use super::dice::Formula;
use super::rolls::Roller;
use super::table::marked;
use super::units::{CubicFeet, Feet};
use crate::named;
use crate::people::Race;
use crate::rolls::RollName;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// The vein is rolled for, and dug, a section at a time.
pub const SECTION: Feet = Feet::whole(20);

named! {
    Rock { VerySoft = "very soft", Soft = "soft", Hard = "hard" }
}

/// A row of Table 27.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct DiggingRow {
    pub very_soft: u32,
    pub soft: u32,
    pub hard: u32,
    pub at_a_face: u32,
}

marked!(RateShare { rate_percent: u32 });
marked!(Depth { feet: Formula });
marked!(Haul {
    percent_per_100_ft: u32,
    percent_per_100_ft_down: u32,
    most_percent: u32,
    rails_save_percent: u32,
    mules_save_percent: u32,
    hoist_saves_percent: u32,
    rails_gp: f64,
    hoist_gp: f64,
});
marked!(Bends { curve: Formula, shallow: Formula, steep: Formula });

impl RateShare {
    pub fn share(&self) -> f64 {
        f64::from(self.rate_percent) / 100.0
    }
}

/// Table 27: cubic feet in one shift.
pub fn rate(rules: &Rules, race: Race, rock: Rock) -> f64 {
    let row = race.digging(rules);
    f64::from(match rock {
        Rock::VerySoft => row.very_soft,
        Rock::Soft => row.soft,
        Rock::Hard => row.hard,
    })
}

/// A layer of rock, from this far under the first mouth down to the next layer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stratum {
    pub depth: Feet,
    pub rock: Rock,
}

/// What a mine has to shorten the haul of its spoil.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HaulAids {
    pub rails: bool,
    pub mules: bool,
    pub hoist: bool,
}

impl Haul {
    /// The share of a shift that is left for digging, this far from the way out and this far down.
    pub fn share_left(&self, distance_ft: f64, depth_ft: f64, aids: HaulAids) -> f64 {
        let hundreds = |feet: f64| (feet.max(0.0) / 100.0 + 1e-6).floor();
        let left = |has: bool, saves: u32| if has { 1.0 - f64::from(saves) / 100.0 } else { 1.0 };
        let carrying = hundreds(distance_ft) * f64::from(self.percent_per_100_ft);
        let carrying = carrying * left(aids.rails, self.rails_save_percent) * left(aids.mules, self.mules_save_percent);
        let lifting =
            hundreds(depth_ft) * f64::from(self.percent_per_100_ft_down) * left(aids.hoist, self.hoist_saves_percent);
        1.0 - (carrying + lifting).min(self.most_percent.into()) / 100.0
    }
}

pub const WIDTH_FT: RangeInclusive<f64> = 3.0..=100.0;
pub const HEIGHT_FT: RangeInclusive<f64> = 5.0..=50.0;
/// The width and the height of the book's tunnel, which its figures are for.
const USUAL_FT: f64 = 10.0;
/// A fall brings down no more than this width of roof.
const WIDEST_FALL_FT: f64 = 20.0;

/// The size of a passage's face.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CrossSection {
    pub width_ft: f64,
    pub height_ft: f64,
}

impl Default for CrossSection {
    fn default() -> Self {
        Self { width_ft: USUAL_FT, height_ft: USUAL_FT }
    }
}

impl CrossSection {
    pub fn is_possible(self) -> bool {
        WIDTH_FT.contains(&self.width_ft) && HEIGHT_FT.contains(&self.height_ft)
    }

    pub fn square_feet(self) -> f64 {
        self.width_ft * self.height_ft
    }

    #[inline]
    pub fn volume_of(self, length: Feet) -> CubicFeet {
        CubicFeet::new(length.get() * self.square_feet())
    }

    /// How many bays lie side by side in each 10 ft of length.
    pub fn bays_across(self) -> usize {
        (self.width_ft / USUAL_FT).ceil() as usize
    }

    /// The timber in one of its sets, which is two posts and a cap, as a multiple of that in the book's set.
    pub fn timber_share(self) -> f64 {
        (2.0 * self.height_ft + self.width_ft / self.bays_across() as f64) / (3.0 * USUAL_FT)
    }

    pub fn can_be_blocked(self) -> bool {
        self.width_ft <= WIDEST_FALL_FT
    }

    /// The rubble in each foot of a fall, as a multiple of that in the book's tunnel.
    pub fn rubble_share(self) -> f64 {
        (USUAL_FT * self.width_ft.min(WIDEST_FALL_FT)).min(self.square_feet()) / (USUAL_FT * USUAL_FT)
    }

    /// How many of this race can work at it side by side.
    pub fn room_for(self, race: Race, rules: &Rules) -> u32 {
        let is_too_narrow = race.is_larger_than_a_man() && self.width_ft < USUAL_FT;
        if is_too_narrow { 0 } else { (f64::from(race.digging(rules).at_a_face) * self.width_ft / USUAL_FT) as u32 }
    }
}

/// The room at one face on one watch. Each miner takes his share of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct FaceRoom {
    size: CrossSection,
    taken: f64,
}

impl FaceRoom {
    pub fn of(size: CrossSection) -> Self {
        Self { size, taken: 0.0 }
    }

    /// Gives a miner a place, if there is one.
    pub fn admit(&mut self, race: Race, rules: &Rules) -> bool {
        let taken = self.taken + 1.0 / f64::from(self.size.room_for(race, rules));
        // Twelve twelfths can add up to a hair over one.
        let fits = taken <= 1.0 + 1e-9;
        if fits {
            self.taken = taken;
        }
        fits
    }
}

named! {
    /// The rows of Table 28.
    Direction {
        NorthSouth = "north-south",
        EastWest = "east-west",
        NortheastSouthwest = "northeast-southwest",
        NorthwestSoutheast = "northwest-southeast",
    }
}

impl Direction {
    /// Face 1 sets out toward the first-named point.
    pub fn heading_deg(self) -> f64 {
        match self {
            Self::NorthSouth => 0.0,
            Self::EastWest => 90.0,
            Self::NortheastSouthwest => 45.0,
            Self::NorthwestSoutheast => 315.0,
        }
    }
}

named! {
    /// The rows of Table 29.
    VeinPath {
        SteepDescent = "steep descent",
        ShallowDescent = "shallow descent",
        Right = "right",
        Left = "left",
        StraightOn = "straight on",
        ShallowAscent = "shallow ascent",
        SteepAscent = "steep ascent",
    }
}

/// The way a section runs. North is 0, east is 90, and up is positive.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Course {
    pub heading_deg: f64,
    pub slope_deg: f64,
}

impl Course {
    pub fn level(heading_deg: f64) -> Self {
        Self { heading_deg: heading_deg.rem_euclid(360.0), slope_deg: 0.0 }
    }

    /// Straight up or straight down.
    pub fn is_upright(self) -> bool {
        self.slope_deg.abs() == 90.0
    }

    /// The height gained for each foot along the slope.
    pub fn rise(self) -> f64 {
        if self.is_upright() { self.slope_deg.signum() } else { libm::sin(self.slope_deg.to_radians()) }
    }

    /// How far east and north this many feet along the slope go.
    pub fn run(self, feet: f64) -> (f64, f64) {
        let (east, north) = libm::sincos(self.heading_deg.to_radians());
        let level = feet * libm::cos(self.slope_deg.to_radians());
        (east * level, north * level)
    }

    pub fn compass_point(self) -> &'static str {
        const POINTS: [&str; 8] =
            ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];
        POINTS[(self.heading_deg / 45.0).round() as usize % 8]
    }
}

pub fn roll_depth(rules: &Rules, dice: &mut impl Roller) -> Feet {
    Feet::whole(dice.reckon(RollName::Depth, rules.depth.feet, " ft down").into())
}

/// The course of the section after one that ran toward `heading_deg`.
pub fn roll_table_29(heading_deg: f64, rules: &Rules, dice: &mut impl Roller) -> Course {
    let path = dice.look_up(RollName::VeinPath, &rules.vein_path);
    let mut angle = |name, formula| f64::from(dice.reckon(name, formula, "°"));
    let (turn, slope_deg) = match path {
        VeinPath::SteepDescent => (0.0, -angle(RollName::Steep, rules.bends.steep)),
        VeinPath::ShallowDescent => (0.0, -angle(RollName::Shallow, rules.bends.shallow)),
        VeinPath::Right => (angle(RollName::Curve, rules.bends.curve), 0.0),
        VeinPath::Left => (-angle(RollName::Curve, rules.bends.curve), 0.0),
        VeinPath::StraightOn => (0.0, 0.0),
        VeinPath::ShallowAscent => (0.0, angle(RollName::Shallow, rules.bends.shallow)),
        VeinPath::SteepAscent => (0.0, angle(RollName::Steep, rules.bends.steep)),
    };
    Course { slope_deg, ..Course::level(heading_deg + turn) }
}

/// How far along a stretch its floor line rises above the surface, if it does. Touching is not enough.
pub fn breaks_surface(start_height_ft: f64, course: Course, length: Feet) -> Option<Feet> {
    let end_height_ft = start_height_ft + course.rise() * length.get();
    (end_height_ft > 1e-6).then(|| Feet::new(-start_height_ft / course.rise()).clamp(Feet::ZERO, length))
}
