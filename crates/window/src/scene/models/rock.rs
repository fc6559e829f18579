//! The rough walls of the workings, seen from the inside, with the seam of ore along them and a dark rim behind.

use crate::scene::mesh::course::Layout;
use crate::scene::mesh::mesher::{Mesher, Surface, normal};
use crate::scene::mesh::palette::{self, LAMPLIGHT};
use crate::scene::mesh::visual_rng::{VisualRng, ramp, swell};
use crate::scene::models::cavity::Cavity;
use crate::scene::models::surface::{Block, Vertex};
use crate::scene::models::tunnel::{Detail, lamplight};
use bevy::prelude::*;
use shiftboss_game::views::MineView;

/// The dark edge of cut rock around the workings, and how thick it is.
pub const RIM: Vec3 = palette::hex(0x15100e);
const RIM_FT: f32 = 1.3;
/// The walls of a place that was there before the miners.
const OLD_STONE: Vec3 = palette::hex(0x7f9a94);
/// The seam's lower and upper edges, as shares of a passage's height.
const SEAM: [f32; 2] = [0.37, 0.53];

pub struct Rock<'a> {
    pub mine: &'a MineView,
    pub layout: &'a Layout,
    pub detail: Detail,
}

/// The part of a polygon in which this measure is not negative.
fn clipped(corners: &[Vec3], measure: impl Fn(Vec3) -> f32) -> Vec<Vec3> {
    let mut kept = Vec::new();
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (here, there) = (measure(from), measure(to));
        kept.extend((here >= 0.0).then_some(from));
        kept.extend((here * there < 0.0).then(|| from.lerp(to, here / (here - there))));
    }
    kept
}

impl Rock<'_> {
    fn rng(&self, purpose: i64, cell: IVec3) -> VisualRng {
        VisualRng::of([self.mine.claim.scenery_seed as i64, purpose, cell.x.into(), cell.y.into(), cell.z.into()])
    }

    /// A floor stays nearly flat.
    fn roughened(&self, vertex: Vertex, cell_ft: f32) -> Vec3 {
        let flatness = ramp(-0.5, -0.95, vertex.outward.y);
        let rough = self.rng(1, vertex.cell).offset() * vec3(0.55, 0.42_f32.lerp(0.07, flatness), 0.55);
        if self.detail != Detail::Close {
            return vertex.at + rough * (cell_ft / 2.5).sqrt();
        }
        // From close by the walls show the beds of the rock, as ledges.
        let bed = swell(vec2(0.22 * (vertex.at.x + vertex.at.z), vertex.at.y), 2.3, self.mine.claim.scenery_seed);
        vertex.at + rough * 0.5 + vertex.outward.with_y(0.0) * (0.2 + 0.5 * bed)
    }

    /// The corners of each triangle that is not out in the open, those that are outside being brought to the ground.
    fn underground(&self, places: Vec<Vec3>, triangles: &[[usize; 3]]) -> impl Iterator<Item = (usize, [Vec3; 3])> {
        let grounded: Vec<_> =
            places.into_iter().map(|place| (place, self.layout.brought_to_the_ground(place))).collect();
        let corners = move |triangle: &[usize; 3]| triangle.map(|nth| grounded[nth]);
        let kept = triangles
            .iter()
            .map(corners)
            .enumerate()
            .filter(|(_, corners)| corners.iter().any(|(_, moved)| moved.is_none()));
        kept.map(|(nth, corners)| (nth, corners.map(|(place, moved)| moved.unwrap_or(place))))
    }

    pub fn draw_walls(&self, block: Block, cavities: &[&Cavity], mesher: &mut Mesher) {
        let surface = block.surface(cavities, 0.0);
        let ores: Vec<_> =
            cavities.iter().map(|cavity| palette::ore(self.mine.deposit_along(cavity.passage))).collect();
        let places: Vec<_> = surface.vertices.iter().map(|vertex| self.roughened(*vertex, block.cell_ft)).collect();
        let light: Vec<_> =
            surface.vertices.iter().map(|vertex| self.light_at(vertex.at, cavities[vertex.cavity])).collect();
        for (nth, corners) in self.underground(places, &surface.triangles) {
            let (triangle, facing) = (surface.triangles[nth], normal(corners));
            let [first, second, _] = triangle.map(|nth| surface.vertices[nth]);
            let (cavity, mut rng) = (cavities[first.cavity], self.rng(2, first.cell * 3 + second.cell));
            let is_floor = facing.y > 0.8 || !cavity.is_upright && facing.dot(cavity.axes[2]) > 0.8;
            let soil = if self.mine.claim.site.deep {
                0.0
            } else {
                ramp(6.0, 0.0, self.layout.surface(first.at) - first.at.y)
            };
            let is_built = self.mine.passage(cavity.passage).part_of.is_some();
            let color = if is_built { OLD_STONE } else { palette::wall(self.mine.claim.rock_at(first.at.y.into())) };
            let color = color.lerp(palette::TRODDEN * 0.7, soil * f32::from(cavity.is_upright));
            let sideways = facing.dot(cavity.axes[usize::from(cavity.is_upright)]);
            let shade = 0.86 + 0.30 * facing.y + if sideways.abs() < 0.6 { 0.55 * sideways } else { -0.12 };
            let color = color * shade * rng.between(0.86, 1.1) * if is_floor { 0.72 } else { 1.0 };
            let light = triangle.map(|nth| light[nth]);
            let colors = light.map(|light| color * (LAMPLIGHT * light * light * 0.95 + vec3(0.15, 0.11, 0.10)));
            let material = if self.is_wet(first.at, cavity) { Surface::WetRock } else { Surface::Rock };
            mesher.made_of(material, |mesher| mesher.painted(corners, colors));
            if cavity.is_on_a_vein && !is_floor && self.detail < Detail::Distant {
                self.draw_the_seam(corners, cavity, (rng.pick(&ores[first.cavity]), light[0]), &mut rng, mesher);
            }
        }
    }

    /// Rock is wet wherever there is water in the workings, and in damp patches elsewhere.
    fn is_wet(&self, place: Vec3, cavity: &Cavity) -> bool {
        self.mine.passage(cavity.passage).water_level_ft.is_some()
            || swell(place.xz(), 30.0, self.mine.claim.scenery_seed + 3) > 0.25
    }

    /// The corners and the roof are further from the lamps.
    fn light_at(&self, place: Vec3, cavity: &Cavity) -> f32 {
        let [along, right, up] = cavity.local(place).to_array();
        let light = lamplight(
            self.layout,
            cavity.passage,
            along.clamp(cavity.span.start - 5.0, cavity.span.end + 5.0).max(0.0),
            self.detail,
        );
        if self.detail == Detail::Distant || cavity.is_upright {
            return light * if cavity.is_upright { 0.92 } else { 1.25 };
        }
        let (beside, height) = (right.abs() / (cavity.size.x / 2.0), up / cavity.size.y);
        let corner = ramp(0.25, 0.0, height) * ramp(0.55, 1.0, beside);
        light * (1.0 - 0.22 * corner - 0.3 * ramp(0.7, 1.0, height))
    }

    /// Paints the part of a triangle that the seam runs through, just in front of the rock.
    fn draw_the_seam(
        &self,
        corners: [Vec3; 3],
        cavity: &Cavity,
        (ore, light): (Vec3, f32),
        rng: &mut VisualRng,
        mesher: &mut Mesher,
    ) {
        let heights = corners.map(|corner| cavity.local(corner).z / cavity.size.y);
        if heights.iter().all(|it| *it < SEAM[0] - 0.15) || heights.iter().all(|it| *it > SEAM[1] + 0.2) {
            return;
        }
        let seed = self.mine.claim.scenery_seed;
        let above = |edge: usize, place: Vec3| {
            let [along, _, up] = cavity.local(place).to_array();
            let wander = swell(vec2(along, cavity.passage.index() as f32 * 40.0), 17.0, seed) * 1.1;
            up - SEAM[edge] * cavity.size.y - wander - edge as f32 * swell(vec2(along, 90.0), 7.0, seed) * 0.55
        };
        let band = clipped(&clipped(&corners, |place| above(0, place)), |place| -above(1, place));
        // Stones lie in pale quartz; a metal colours the whole seam.
        let color = if self.mine.deposit_along(cavity.passage).ore().is_some() {
            ore
        } else {
            ore.lerp(palette::hex(0xd8d2c8), 0.22)
        };
        let (shade, glint) = (rng.between(0.62, 1.1), rng.between(0.1, 0.9));
        // From close by the ore is seen to lie in streaks, in quartz.
        let color_at = |corner: Vec3| {
            if self.detail != Detail::Close {
                return color * shade * (0.32 + 0.62 * light);
            }
            let streak = swell(vec2(0.5 * (corner.x + corner.z), 1.5 * corner.y), 1.1, seed);
            (palette::hex(0xd8b080) * 0.6).lerp(color * LAMPLIGHT.lerp(Vec3::ONE, 0.45), ramp(-0.35, -0.15, streak))
                * (0.3 + 0.55 * light)
        };
        // Neighbouring triangles are lifted alike, so that no crack shows between them.
        let lifted = |corner: Vec3| corner.move_towards(cavity.nearest_on_its_axis(corner), 0.08);
        mesher.made_of(if self.detail == Detail::Close { Surface::Seam } else { Surface::Glinting(glint) }, |mesher| {
            for pair in band.windows(2).skip(1) {
                let corners = [band[0], pair[0], pair[1]];
                mesher.painted(corners.map(lifted), corners.map(color_at));
            }
        });
    }

    /// It is of half the walls' fineness. The block must start and end at even cells.
    pub fn draw_rim(&self, block: Block, cavities: &[&Cavity], mesher: &mut Mesher) {
        let coarser = Block { cell_ft: 2.0 * block.cell_ft, cells: block.cells.map(|cell| cell / 2) };
        let surface = coarser.surface(cavities, RIM_FT);
        // It is moved outward, or its rounded corners would come through the walls and the floor.
        let places = surface
            .vertices
            .iter()
            .map(|vertex| vertex.at + vertex.outward * 0.9 + Vec3::Y * 0.3 * vertex.outward.y.min(0.0))
            .collect();
        self.underground(places, &surface.triangles).for_each(|(_, corners)| mesher.painted(corners, [RIM; 3]));
    }
}
