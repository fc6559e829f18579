//! The look of the open air: the hour, the weather, the season and the kind of country.

use crate::scene::mesh::mesher::Light;
use crate::scene::mesh::palette::{DRY_GRASS, GRASS, hex};
use bevy::prelude::*;
use shiftboss_game::PlayersView;
use shiftboss_rules::land::region::Terrain;
use shiftboss_rules::weather::{Season, Weather};

/// The sky changes from one watch's look to the next in this many steps.
const STEPS_IN_A_WATCH: f32 = 12.0;

/// Of each watch: the day, the evening and the night.
const FILL: [Vec3; 3] = [vec3(0.31, 0.34, 0.44), vec3(0.26, 0.30, 0.44), vec3(0.10, 0.13, 0.27)];
const KEY: [Vec3; 3] = [vec3(0.95, 0.73, 0.47), vec3(0.80, 0.60, 0.42), vec3(0.11, 0.15, 0.27)];
/// From the horizon up.
const SKY: [[Vec3; 5]; 3] = [
    [hex(0xf5cf90), hex(0xe0c8a4), hex(0x9cb0c4), hex(0x547cb0), hex(0x284a84)],
    [hex(0xe9aa70), hex(0xd79a80), hex(0x84799f), hex(0x3a4a7c), hex(0x141b38)],
    [hex(0x3a4672), hex(0x2c365e), hex(0x1c2446), hex(0x121830), hex(0x090c1c)],
];
const HILLS_TINT: [Vec3; 3] = [vec3(1.25, 1.55, 1.45), Vec3::ONE, vec3(0.16, 0.2, 0.3)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outdoors {
    /// In watches: 0 is the day, 1 the evening and 2 the night.
    hour: f32,
    pub weather: Weather,
    pub season: Season,
    pub terrain: Terrain,
}

impl Outdoors {
    pub fn of(view: &PlayersView, hour: f32) -> Self {
        Self {
            hour: ((hour * STEPS_IN_A_WATCH).round() / STEPS_IN_A_WATCH).rem_euclid(3.0),
            weather: view.weather.this_week,
            season: view.season(),
            terrain: view.land.region.area(view.mine().claim.plot.area).terrain,
        }
    }

    fn by_the_hour(self, of_a_watch: impl Fn(usize) -> Vec3) -> Vec3 {
        let watch = self.hour as usize % 3;
        let color = of_a_watch(watch).lerp(of_a_watch((watch + 1) % 3), self.hour.fract());
        let overcast = [0.0, 0.6, 0.85, 0.4, 0.6][self.weather as usize];
        color.lerp(vec3(0.2, 0.22, 0.27) * color.element_sum(), overcast)
    }

    /// From 0 by day to 1 at night.
    pub fn darkness(self) -> f32 {
        if self.hour <= 2.0 { self.hour / 2.0 } else { 3.0 - self.hour }
    }

    /// The sun or the moon is over the viewer's left shoulder.
    pub fn light(self, right: Vec3) -> Light {
        let from = (Vec3::Y * 0.7 - right * 0.65 + right.cross(Vec3::Y) * 0.35).normalize();
        Light { fill: self.by_the_hour(|watch| FILL[watch]), key: self.by_the_hour(|watch| KEY[watch]), from }
    }

    /// From the horizon up.
    pub fn sky(self) -> [Vec3; 5] {
        std::array::from_fn(|band| self.by_the_hour(|watch| SKY[watch][band]))
    }

    /// The colour now of something far off, given its colour in the evening.
    pub fn far_off(self, color: Vec3) -> Vec3 {
        self.by_the_hour(|watch| color * HILLS_TINT[watch])
    }

    /// How much of the ground is under snow, from 0 to 1.
    pub fn snow(self) -> f32 {
        [0.0, 0.0, 0.0, 0.6, 1.0][self.weather as usize]
    }

    /// `dry` is from 0 to 1.
    pub fn ground(self, dry: f32) -> Vec3 {
        let in_season = |[lush, parched]: [Vec3; 2]| {
            let (tint, share) =
                [(0x6fb04c, 0.35), (0x9aa040, 0.2), (0xa8823c, 0.5), (0x8f9488, 0.7)][self.season as usize];
            lush.lerp(parched, dry).lerp(hex(tint), share)
        };
        let bare = match self.terrain {
            Terrain::Fields => in_season([GRASS * 1.15, hex(0xc2ac54)]),
            Terrain::Forest => in_season([GRASS * 0.6, hex(0x5c6a38)]),
            Terrain::Hills => in_season([GRASS, DRY_GRASS]),
            Terrain::Mountains => in_season([GRASS * 0.8, DRY_GRASS]).lerp(hex(0x8a8c92), dry * 0.85),
            Terrain::Sand => hex(0xd9b878).lerp(hex(0xe6cf9c), dry),
            Terrain::Dirt => hex(0x8a6240).lerp(hex(0xa88458), dry),
            Terrain::Lava => hex(0x38343a).lerp(hex(0x5a4440), dry),
        };
        bare.lerp(hex(0xeef3ff) * 1.3, self.snow() * (1.0 - 0.4 * dry))
    }

    /// How thickly trees grow, against the hills.
    pub fn woodedness(self) -> f32 {
        [0.35, 1.9, 1.0, 0.7, 0.0, 0.2, 0.0][self.terrain as usize]
    }

    /// How high the skyline is, against the hills.
    pub fn ruggedness(self) -> f32 {
        [0.35, 0.6, 1.0, 1.9, 0.4, 0.3, 1.4][self.terrain as usize]
    }
}
