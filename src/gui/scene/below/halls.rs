//! Floors and walls. A wall that would hide the floor from the viewer is cut down to its first course.

use super::Below;
use crate::delve::chart::{Cell, CellId, Climb, Edge};
use crate::delve::expedition::Glimpse;
use crate::delve::grid::Way;
use crate::delve::snare::Snare;
use crate::gui::scene::course::Frame;
use crate::gui::scene::grain::{Grain, ramp};
use crate::gui::scene::mesher::{Light, Mesher, normal};
use crate::gui::scene::palette::{GALLERY, hex};
use crate::gui::scene::rig::Pose;
use crate::gui::scene::tunnel::{Detail, Stretch};
use crate::gui::scene::{Layout, palette};
use crate::rules::exploring::DungeonKind;
use crate::sim::workings::{Passage, Spot};
use bevy::prelude::*;

pub const WALL_FT: f32 = 9.0;
const THICKNESS_FT: f32 = 1.7;
/// So much of the workings is drawn behind the breach.
const DRIFT_FT: f32 = 45.0;

impl Below<'_> {
    fn is_built(self) -> bool {
        matches!(self.known.it.kind, DungeonKind::Tomb | DungeonKind::Outpost)
    }

    pub(super) fn stone(self) -> Vec3 {
        [hex(0xb9b6a8), hex(0x9c9a98), palette::wall(self.mine.claim.site.rock), hex(0x807a9c)]
            [self.known.it.kind as usize]
    }

    pub(super) fn grain(self, id: CellId, purpose: i64) -> Grain {
        Grain::of([120, id.0 as i64, purpose])
    }

    pub fn draw_halls(self, pose: Pose) -> Mesher {
        let mut mesher = Mesher::lit(Light::NONE);
        for (glimpse, cell) in self.lit() {
            self.draw_floor(&mut mesher, glimpse, cell);
            for way in Way::each().filter(|way| !matches!(cell.edge(*way), Edge::Open | Edge::Door(_))) {
                let is_near = self.direction(way).dot(pose.back()) < -0.15 && !pose.looks_down();
                match glimpse.cell == CellId::BREACH && way == Way::Back {
                    true => self.draw_the_breach(&mut mesher, glimpse),
                    false => self.draw_wall(
                        &mut mesher,
                        self.side(glimpse, way),
                        is_near && cell.edge(way) == Edge::Wall,
                        self.grain(glimpse.cell, way as i64),
                    ),
                }
            }
            self.furnish(&mut mesher, glimpse, cell);
        }
        // What is turned well away stays hidden until the camera has turned enough for this to be built again.
        let toward_the_camera = pose.rotation() * Vec3::Z;
        mesher.keeping(|corners| normal(corners).dot(toward_the_camera) > -0.6)
    }

    fn draw_floor(self, mesher: &mut Mesher, glimpse: Glimpse, cell: &Cell) {
        let (floor, mut grain) = (self.floor(glimpse.offset), self.grain(glimpse.cell, 5));
        let has_a_hole = cell.is_sprung && cell.snare.is_some_and(Snare::is_a_hole) || cell.climb == Some(Climb::Down);
        let lit =
            |at: Vec3, tone: f32| self.stone() * self.tint() * self.brightness(at) * tone + vec3(0.004, 0.005, 0.009);
        let edges = if has_a_hole { [-5.0, -3.6, 3.6, 5.0] } else { [-5.0, -1.67, 1.67, 5.0] };
        let joint = if self.is_built() { 0.09 } else { 0.0 };
        for (across, along) in (0..3)
            .flat_map(|across| (0..3).map(move |along| (across, along)))
            .filter(|slab| !has_a_hole || *slab != (1, 1))
        {
            let ([left, right], [near, far]) =
                ([edges[across] + joint, edges[across + 1] - joint], [edges[along] + joint, edges[along + 1] - joint]);
            let [a, b, c, d] = [(left, near), (right, near), (right, far), (left, far)].map(|(right, ahead)| {
                let at = floor.point(right, 0.0, ahead);
                // By its place, so that neighbouring squares meet.
                let rough = Grain::of([121, at.x.round() as i64, at.z.round() as i64]).offset() * vec3(0.9, 0.15, 0.9);
                at + rough * f32::from(!self.is_built() && !has_a_hole && right.abs() < 4.9 && ahead.abs() < 4.9)
            });
            let first = grain.between(0.5, 0.68);
            for (corners, tone) in
                [([a, b, c], first), ([a, c, d], if self.is_built() { first } else { grain.between(0.5, 0.68) })]
            {
                mesher.painted(corners, corners.map(|at| lit(at, tone)));
            }
        }
        if has_a_hole {
            for way in Way::each() {
                let wall = Frame::level(floor.floor + self.direction(way) * 3.6, self.direction(way));
                let (top, foot) = (lit(wall.floor, 0.3), Vec3::splat(0.002));
                mesher.painted_quad(
                    [wall.at(-3.6, -9.0), wall.at(3.6, -9.0), wall.at(3.6, 0.0), wall.at(-3.6, 0.0)],
                    [foot, foot, top, top],
                );
            }
        }
    }

    fn draw_wall(self, mesher: &mut Mesher, side: Frame, is_cut_down: bool, mut grain: Grain) {
        // Rough stones overlap, and a pixel costs as often as it is drawn, so they are few and large.
        let courses: u8 = if self.is_built() { 4 } else { 2 };
        let course_ft = WALL_FT / f32::from(courses);
        for course in 0..if is_cut_down { 1 } else { courses } {
            let is_staggered = course % 2 == 1 && self.is_built();
            let joints: &[f32] = if is_staggered { &[-5.0, -3.3, 0.0, 3.3, 5.0] } else { &[-5.0, -1.7, 1.7, 5.0] };
            let (up, high) = if is_cut_down { (0.6, 1.2) } else { ((f32::from(course) + 0.5) * course_ft, course_ft) };
            for pair in joints.windows(2) {
                let ends = [pair[0] + 0.06, pair[1] - 0.06]
                    .map(|right| side.point(right, up, THICKNESS_FT / 2.0 + 0.12 * grain.signed()));
                let color =
                    self.stone() * grain.between(0.72, 1.05) * (1.0 - 0.36 * f32::from(course) / f32::from(courses));
                mesher.light = self.light_at(ends[0].midpoint(ends[1]));
                if self.is_built() {
                    mesher.tapered(ends, Vec3::Y, [vec2(high - 0.12, THICKNESS_FT); 2], color);
                } else {
                    let size = grain.between(2.3, 3.0);
                    mesher.lump(
                        ends[0].midpoint(ends[1]) + side.ahead * 0.7,
                        vec3(size, (high * 0.95).min(3.9), size),
                        color,
                        grain,
                    );
                }
            }
        }
    }

    /// The end of the workings, with their own timber and lamps, and the stones that the picks knocked through.
    fn draw_the_breach(self, mesher: &mut Mesher, glimpse: Glimpse) {
        let (mut layout, Spot { passage, at }) = (Layout::of(self.mine), self.spot);
        let (end, drawn) = (at.get() as f32, mesher.positions.len());
        // Drawn as if it went on, so that it has no face.
        layout.shown[passage as usize] = end + f32::from(passage != Passage::Shaft);
        let stretch = Stretch {
            mine: self.mine,
            layout: &layout,
            passage,
            span: (end - DRIFT_FT).max(0.0)..end,
            detail: Detail::Fine,
        };
        if passage == Passage::Shaft {
            stretch.draw_shaft(mesher)
        } else {
            stretch.draw_drift(mesher)
        }
        stretch.draw_sets(mesher);
        mesher.dim_from(drawn, |at| ramp(DRIFT_FT, 12.0, at.distance(self.breach.floor)));
        let (side, mut grain) = (self.side(glimpse, Way::Back), self.grain(glimpse.cell, 6));
        mesher.light = self.light_at(side.floor);
        for _ in 0..14 {
            let at = side.point(grain.pick(&[-1.0, 1.0]) * grain.between(2.8, 5.2), 0.3, grain.between(-3.5, 1.0));
            mesher.lump(at, Vec3::splat(grain.between(0.5, 1.3)), self.stone(), grain);
        }
    }

    /// The same dark rock whatever lies in it, so that it gives nothing away.
    pub fn draw_bedrock(self) -> Mesher {
        const CELL_FT: f32 = 9.0;
        const CELLS: i32 = 11;
        let (mut mesher, centre) = (Mesher::lit(Light::NONE), self.floor([0, 0]).floor);
        let middle = (centre.xz() / CELL_FT).round().as_ivec2();
        let corner = |x: i32, z: i32| {
            let rough = Grain::of([122, x.into(), z.into()]).offset() * 0.34;
            vec3((x as f32 + rough.x) * CELL_FT, centre.y - 0.5, (z as f32 + rough.z) * CELL_FT)
        };
        let rock = palette::strata(self.mine.claim.site.rock);
        for (x, z) in
            (middle.x - CELLS..middle.x + CELLS).flat_map(|x| (middle.y - CELLS..middle.y + CELLS).map(move |z| (x, z)))
        {
            let (mut grain, [a, b, c, d]) = (
                Grain::of([123, x.into(), z.into()]),
                [corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z), corner(x, z)],
            );
            for corners in [[a, b, c], [a, c, d]] {
                let color = grain.pick(&rock) * grain.between(0.22, 0.3) * (Vec3::ONE + self.tint() * 0.5);
                mesher.painted(corners, corners.map(|at| GALLERY.lerp(color, ramp(80.0, 10.0, at.distance(centre)))));
            }
        }
        mesher
    }
}
