//! The boundary of all that has been dug, found from a distance field. Junctions, rooms and crossings need no special case.

use crate::scene::models::cavity::Cavity;
use bevy::prelude::*;
use fast_surface_nets::ndshape::{RuntimeShape, Shape};
use fast_surface_nets::{SurfaceNetsBuffer, surface_nets};

/// The grid's points lie between the round figures at which floors and walls usually are.
const GRID_OFFSET: Vec3 = vec3(0.37, 0.53, 0.41);
/// A cavity is drawn at least this many cells across, or the grid could miss it.
const LEAST_CELLS: f32 = 1.75;

/// A box of a grid that is the same everywhere. The surfaces in two neighbouring blocks meet exactly.
#[derive(Clone, Copy)]
pub struct Block {
    pub cell_ft: f32,
    /// Its first cell, and the one past its last.
    pub cells: [IVec3; 2],
}

#[derive(Clone, Copy)]
pub struct Vertex {
    pub at: Vec3,
    /// Toward the rock.
    pub outward: Vec3,
    /// The grid's cell that it is in, which is the same in whichever block it is found.
    pub cell: IVec3,
    /// Which of the cavities it is nearest to.
    pub cavity: usize,
}

pub struct Surface {
    pub vertices: Vec<Vertex>,
    /// Each is seen from inside the workings.
    pub triangles: Vec<[usize; 3]>,
}

impl Block {
    /// The least block that holds these corners.
    pub fn around([least, most]: [Vec3; 2], cell_ft: f32) -> Self {
        let cell_of = |place: Vec3| place / cell_ft - GRID_OFFSET;
        Self { cell_ft, cells: [cell_of(least).floor().as_ivec3(), cell_of(most).ceil().as_ivec3()] }
    }

    pub fn grown_by(self, cells: i32) -> Self {
        Self { cells: [self.cells[0] - cells, self.cells[1] + cells], ..self }
    }

    fn place(self, cell: Vec3) -> Vec3 {
        (cell + GRID_OFFSET) * self.cell_ft
    }

    /// The least width of a cavity that is then drawn this much larger than it is.
    pub fn least_ft(self, swell_ft: f32) -> f32 {
        LEAST_CELLS * self.cell_ft - 2.0 * swell_ft
    }

    /// The grid's points that a cavity's surface can depend on, when it is drawn this much larger than it is.
    fn points_near(self, cavity: &Cavity, swell_ft: f32) -> [IVec3; 2] {
        let [least, most] = cavity.bounds(self.least_ft(swell_ft));
        let margin = Vec3::splat(1.75 * swell_ft + 2.0 * self.cell_ft);
        Self::around([least - margin, most + margin], self.cell_ft).cells
    }

    /// The surface that lies `swell_ft` outside these cavities, within this block.
    pub fn surface(self, cavities: &[&Cavity], swell_ft: f32) -> Surface {
        // One more layer of cells is needed before the block, for the faces that join it to its neighbours.
        let within = |[least, most]: [IVec3; 2]| [least.max(self.cells[0] - 1), most.min(self.cells[1])];
        let reaches: Vec<_> = cavities.iter().map(|cavity| within(self.points_near(cavity, swell_ft))).collect();
        let is_here = |[least, most]: &&[IVec3; 2]| least.cmple(*most).all();
        let [first, last] = reaches
            .iter()
            .filter(is_here)
            .fold([IVec3::MAX, IVec3::MIN], |all, it| [all[0].min(it[0]), all[1].max(it[1])]);
        if !first.cmplt(last).all() {
            return Surface { vertices: Vec::new(), triangles: Vec::new() };
        }
        let shape = RuntimeShape::<u32, 3>::new((last - first + 1).as_uvec3().to_array());
        // Capped, so that a point's value does not depend on whether a cavity that is far from it was looked at.
        let (mut field, mut nearest) = (vec![1.75 * self.cell_ft; shape.usize()], vec![0; shape.usize()]);
        for (nth, &[least, most]) in reaches.iter().enumerate().filter(|(_, reach)| is_here(reach)) {
            let distance = cavities[nth].field(self.least_ft(swell_ft));
            for (y, z) in (least.z..=most.z).flat_map(|z| (least.y..=most.y).map(move |y| (y, z))) {
                let row = shape.linearize((ivec3(least.x, y, z) - first).as_uvec3().to_array()) as usize;
                for (point, x) in (row..).zip(least.x..=most.x) {
                    let here = distance(self.place(ivec3(x, y, z).as_vec3())) - swell_ft;
                    if here < field[point] {
                        (field[point], nearest[point]) = (here, nth);
                    }
                }
            }
        }
        let mut found = SurfaceNetsBuffer::default();
        surface_nets(&field, &shape, [0; 3], (last - first).as_uvec3().to_array(), &mut found);
        let vertex = |((position, normal), point): ((&[f32; 3], &[f32; 3]), &[u32; 3])| {
            let corners =
                (0..8).map(|corner| shape.linearize([0, 1, 2].map(|axis| point[axis] + (corner >> axis & 1))) as usize);
            let deepest = corners.min_by(|one, other| field[*one].total_cmp(&field[*other])).unwrap_or_default();
            let (cell, within) =
                (first + UVec3::from(*point).as_ivec3(), Vec3::from(*position) - UVec3::from(*point).as_vec3());
            // Rounded, so that two blocks agree on it whatever their own origins are.
            let at = self.place(cell.as_vec3() + (within * 256.0).round() / 256.0);
            Vertex { at, outward: Vec3::from(*normal).normalize_or(Vec3::Y), cell, cavity: nearest[deepest] }
        };
        Surface {
            vertices: found.positions.iter().zip(&found.normals).zip(&found.surface_points).map(vertex).collect(),
            triangles: found.indices.as_chunks().0.iter().map(|&[a, b, c]| [a, c, b].map(|nth| nth as usize)).collect(),
        }
    }
}
