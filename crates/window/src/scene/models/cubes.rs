//! The cubes that the rock is meshed in, at several scales.

use crate::scene::models::cavity::Cavity;
use crate::scene::models::surface::Block;
use crate::scene::models::tunnel::Detail;
use bevy::prelude::*;
use std::collections::BTreeMap;

const CELLS: i32 = 32;
const FINEST_CELL_FT: f32 = 2.5;
/// The cubes' corners are this many cells off the origin, so that the shaft and level drifts lie inside cubes and not between them.
const SHIFT: i32 = 16;
/// The largest cubes are 2 to this power times as wide as the smallest.
pub const COARSEST: u32 = 7;

/// A cube of the world. Each of one scale is eight of the scale below.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cube {
    pub scale: u32,
    pub place: [i32; 3],
}

impl Cube {
    fn side_ft(scale: u32) -> f32 {
        FINEST_CELL_FT * (CELLS << scale) as f32
    }

    /// Its least and greatest corners.
    pub fn bounds(self) -> [Vec3; 2] {
        let least = IVec3::from(self.place).as_vec3() * Self::side_ft(self.scale) - FINEST_CELL_FT * SHIFT as f32;
        [least, least + Self::side_ft(self.scale)]
    }

    /// A coarse cube reaches a cell into its neighbours, to hide the crack between it and a finer one.
    pub fn block(self) -> Block {
        let (first, spare) =
            (IVec3::from(self.place) * CELLS - (SHIFT >> self.scale), if self.scale > 0 { 2 } else { 0 });
        Block { cell_ft: FINEST_CELL_FT * (1 << self.scale) as f32, cells: [first - spare, first + CELLS + spare] }
    }

    pub fn detail(self) -> Detail {
        [Detail::Fine, Detail::Coarse, Detail::Distant][self.scale.min(2) as usize]
    }

    /// The cubes of a scale that a cavity's walls and rim can reach into.
    fn all_near(cavity: &Cavity, scale: u32) -> impl Iterator<Item = Self> {
        let block = Self { scale, place: [0; 3] }.block();
        let ([least, most], margin) = (cavity.bounds(block.least_ft().max(9.0)), 6.0 + 4.0 * block.cell_ft);
        let place_of =
            |corner: Vec3| ((corner + FINEST_CELL_FT * SHIFT as f32) / Self::side_ft(scale)).floor().as_ivec3();
        let (least, most) = (place_of(least - margin), place_of(most + margin));
        let rows = (least.x..=most.x).flat_map(move |x| (least.y..=most.y).map(move |y| (x, y)));
        rows.flat_map(move |(x, y)| (least.z..=most.z).map(move |z| Self { scale, place: [x, y, z] }))
    }

    pub fn holds(self, place: Vec3) -> bool {
        let [least, most] = self.bounds();
        place.cmpge(least).all() && place.cmplt(most).all()
    }

    pub fn is_fine_enough_from(self, eye: Vec3) -> bool {
        let [least, most] = self.bounds();
        self.scale == 0
            || eye.distance(eye.clamp(least, most))
                > if self.scale == 1 { 330.0 } else { 275.0 * (1 << self.scale) as f32 }
    }
}

/// The cubes of one scale that these cavities reach into, each with those that do.
pub fn cubes_of<'a>(cavities: impl Iterator<Item = &'a Cavity>, scale: u32) -> BTreeMap<Cube, Vec<&'a Cavity>> {
    let mut cubes = BTreeMap::<_, Vec<_>>::new();
    cavities
        .for_each(|cavity| Cube::all_near(cavity, scale).for_each(|cube| cubes.entry(cube).or_default().push(cavity)));
    cubes
}
