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
/// From this far, the second finest cubes have only `ROUGH_CELLS` to a side, which is the fewest that keep a tunnel its true width.
const ROUGH_FROM_FT: f32 = 700.0;
const ROUGH_CELLS: i32 = 24;
/// The largest cubes are 2 to this power times as wide as the smallest.
const COARSEST: u32 = 7;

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

    pub fn block(self) -> Block {
        let first = IVec3::from(self.place) * CELLS - (SHIFT >> self.scale);
        Block { cell_ft: FINEST_CELL_FT * (1 << self.scale) as f32, cells: [first, first + CELLS] }
    }

    pub fn block_of_the_walls(self, detail: Detail) -> Block {
        if detail == Detail::Close {
            let Block { cell_ft, cells } = self.block();
            return Block { cell_ft: cell_ft / 2.0, cells: cells.map(|cell| cell * 2) };
        }
        if detail != Detail::Rough {
            return self.block();
        }
        let cell_ft = Self::side_ft(self.scale) / ROUGH_CELLS as f32;
        Block { cell_ft, cells: self.bounds().map(|corner| (corner / cell_ft).round().as_ivec3()) }
    }

    /// Whether the other touches it and is meshed more finely, so that there would be a crack between them.
    pub fn is_beside_a_finer(self, other: Self, eye: Vec3) -> bool {
        let ([least, most], [its_least, its_most]) = (self.bounds(), other.bounds());
        least.cmple(its_most).all()
            && its_least.cmple(most).all()
            && (other.scale, other.detail_from(eye)) < (self.scale, self.detail_from(eye))
    }

    pub fn detail_from(self, eye: Vec3) -> Detail {
        match self.scale {
            0 => Detail::Fine,
            1 if self.distance_from(eye) < ROUGH_FROM_FT => Detail::Coarse,
            1 => Detail::Rough,
            _ => Detail::Distant,
        }
    }

    /// The cubes of a scale that a cavity's walls and rim can reach into.
    fn all_near(cavity: &Cavity, scale: u32) -> impl Iterator<Item = Self> {
        let block = Self { scale, place: [0; 3] }.block();
        let ([least, most], margin) = (cavity.bounds(block.least_ft(0.0).max(9.0)), 7.0 + 4.0 * block.cell_ft);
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

    pub fn distance_from(self, eye: Vec3) -> f32 {
        let [least, most] = self.bounds();
        eye.distance(eye.clamp(least, most))
    }

    pub fn is_fine_enough_from(self, eye: Vec3) -> bool {
        self.scale <= coarsest_scale_at(self.distance_from(eye))
    }
}

/// The scale of the largest cubes that are fine enough at this distance from the eye.
pub fn coarsest_scale_at(distance_ft: f32) -> u32 {
    let from_ft = |scale: u32| if scale == 1 { 330.0 } else { 275.0 * (1 << scale) as f32 };
    (1..=COARSEST).rfind(|scale| distance_ft > from_ft(*scale)).unwrap_or(0)
}

/// The cubes of one scale that these cavities reach into, each with those that do.
pub fn cubes_of<'a>(cavities: impl Iterator<Item = &'a Cavity>, scale: u32) -> BTreeMap<Cube, Vec<&'a Cavity>> {
    let mut cubes = BTreeMap::<_, Vec<_>>::new();
    cavities
        .for_each(|cavity| Cube::all_near(cavity, scale).for_each(|cube| cubes.entry(cube).or_default().push(cavity)));
    cubes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_cube_that_touches_a_finer_one_has_a_crack_to_hide() {
        let (cube, eye) = (|scale, place| Cube { scale, place }, Vec3::splat(-5000.0));
        let coarse = cube(2, [0, 0, 0]);
        assert!(coarse.is_beside_a_finer(cube(1, [2, 1, 0]), eye));
        assert!(!coarse.is_beside_a_finer(cube(1, [3, 1, 0]), eye));
        assert!(!coarse.is_beside_a_finer(cube(2, [1, 0, 0]), eye));
        assert!(!cube(1, [2, 1, 0]).is_beside_a_finer(coarse, eye));
    }

    #[test]
    fn neighbours_of_one_fineness_meet_with_no_gap_or_overlap() {
        for (scale, detail) in [(0, Detail::Fine), (1, Detail::Coarse), (1, Detail::Rough), (3, Detail::Distant)] {
            for x in -3..3 {
                let [one, next] = [x, x + 1].map(|x| Cube { scale, place: [x, 0, 0] }.block_of_the_walls(detail));
                assert_eq!(one.cells[1].x, next.cells[0].x);
            }
        }
    }
}
