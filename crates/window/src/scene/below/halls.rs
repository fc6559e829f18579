//! Floors and walls. A wall that would hide the floor from the viewer is cut down to its first course.

use crate::scene::below::furnishings::furnish;
use crate::scene::diorama::party::Below;
use crate::scene::mesh::course::{Frame, Layout};
use crate::scene::mesh::mesher::{Light, Mesher, normal};
use crate::scene::mesh::palette;
use crate::scene::mesh::palette::{GALLERY, hex};
use crate::scene::mesh::pose::Pose;
use crate::scene::mesh::visual_rng::{VisualRng, ramp};
use crate::scene::models::cavity::{self, Cavity};
use crate::scene::models::cubes::cubes_of;
use crate::scene::models::rock::Rock;
use crate::scene::models::timber::draw_sets;
use crate::scene::models::tunnel::{Detail, TunnelPiece};
use bevy::prelude::*;
use shiftboss_game::views::{Cell, CellId, Climb, Edge, Glimpse, Snare, Spot, Way};
use shiftboss_rules::exploring::DungeonKind;

pub const WALL_FT: f32 = 9.0;
const THICKNESS_FT: f32 = 1.7;
/// How much of the workings is drawn behind the breach.
const DRIFT_FT: f32 = 45.0;

fn is_built(below: Below) -> bool {
    matches!(below.known.expedition.kind, DungeonKind::Tomb | DungeonKind::Outpost)
}

pub(super) fn stone(below: Below) -> Vec3 {
    [hex(0xb9b6a8), hex(0x9c9a98), palette::wall(below.mine.claim.site.rock), hex(0x807a9c)]
        [below.known.expedition.kind as usize]
}

pub(super) fn cell_rng(id: CellId, purpose: i64) -> VisualRng {
    VisualRng::of([120, id.0 as i64, purpose])
}

pub fn draw_halls(below: Below, pose: Pose) -> Mesher {
    let mut mesher = Mesher::lit(Light::NONE);
    for (glimpse, cell) in below.lit() {
        draw_floor(below, &mut mesher, glimpse, cell);
        for way in Way::each().filter(|way| !matches!(cell.edge(*way), Edge::Open | Edge::Door(_))) {
            let is_near = below.direction(way).dot(pose.back()) < -0.15 && !pose.looks_down();
            match glimpse.cell == CellId::BREACH && way == Way::Back {
                true => draw_the_breach(below, &mut mesher, glimpse),
                false => draw_wall(
                    below,
                    &mut mesher,
                    below.side(glimpse, way),
                    is_near && cell.edge(way) == Edge::Wall,
                    cell_rng(glimpse.cell, way as i64),
                ),
            }
        }
        furnish(below, &mut mesher, glimpse, cell);
    }
    // Culls faces turned well away. The mesh is rebuilt before the camera turns far enough to see them.
    let toward_the_camera = pose.rotation() * Vec3::Z;
    mesher.keeping(|corners| normal(corners).dot(toward_the_camera) > -0.6)
}

fn draw_floor(below: Below, mesher: &mut Mesher, glimpse: Glimpse, cell: &Cell) {
    let (floor, mut rng) = (below.floor(glimpse.offset), cell_rng(glimpse.cell, 5));
    let has_a_hole = cell.is_sprung && cell.snare.is_some_and(Snare::is_a_hole) || cell.climb == Some(Climb::Down);
    let lit =
        |at: Vec3, tone: f32| stone(below) * below.tint() * below.brightness(at) * tone + vec3(0.004, 0.005, 0.009);
    let edges = if has_a_hole { [-5.0, -3.6, 3.6, 5.0] } else { [-5.0, -1.67, 1.67, 5.0] };
    let joint = if is_built(below) { 0.09 } else { 0.0 };
    for (across, along) in
        (0..3).flat_map(|across| (0..3).map(move |along| (across, along))).filter(|slab| !has_a_hole || *slab != (1, 1))
    {
        let ([left, right], [near, far]) =
            ([edges[across] + joint, edges[across + 1] - joint], [edges[along] + joint, edges[along + 1] - joint]);
        let [a, b, c, d] = [(left, near), (right, near), (right, far), (left, far)].map(|(right, ahead)| {
            let at = floor.point(right, 0.0, ahead);
            // Seeded by position, so that neighbouring squares meet.
            let rough = VisualRng::of([121, at.x.round() as i64, at.z.round() as i64]).offset() * vec3(0.9, 0.15, 0.9);
            at + rough * f32::from(!is_built(below) && !has_a_hole && right.abs() < 4.9 && ahead.abs() < 4.9)
        });
        let first = rng.between(0.5, 0.68);
        for (corners, tone) in
            [([a, b, c], first), ([a, c, d], if is_built(below) { first } else { rng.between(0.5, 0.68) })]
        {
            mesher.painted(corners, corners.map(|at| lit(at, tone)));
        }
    }
    if has_a_hole {
        for way in Way::each() {
            let wall = Frame::level(floor.floor + below.direction(way) * 3.6, below.direction(way));
            let (top, foot) = (lit(wall.floor, 0.3), Vec3::splat(0.002));
            mesher.painted_quad(
                [wall.at(-3.6, -9.0), wall.at(3.6, -9.0), wall.at(3.6, 0.0), wall.at(-3.6, 0.0)],
                [foot, foot, top, top],
            );
        }
    }
}

fn draw_wall(below: Below, mesher: &mut Mesher, side: Frame, is_cut_down: bool, mut rng: VisualRng) {
    // Rough stones overlap, and overdraw is costly, so they are few and large.
    let courses: u8 = if is_built(below) { 4 } else { 2 };
    let course_ft = WALL_FT / f32::from(courses);
    for course in 0..if is_cut_down { 1 } else { courses } {
        let is_staggered = course % 2 == 1 && is_built(below);
        let joints: &[f32] = if is_staggered { &[-5.0, -3.3, 0.0, 3.3, 5.0] } else { &[-5.0, -1.7, 1.7, 5.0] };
        let (up, high) = if is_cut_down { (0.6, 1.2) } else { ((f32::from(course) + 0.5) * course_ft, course_ft) };
        for pair in joints.windows(2) {
            let ends = [pair[0] + 0.06, pair[1] - 0.06]
                .map(|right| side.point(right, up, THICKNESS_FT / 2.0 + 0.12 * rng.signed()));
            let color = stone(below) * rng.between(0.72, 1.05) * (1.0 - 0.36 * f32::from(course) / f32::from(courses));
            mesher.light = below.light_at(ends[0].midpoint(ends[1]));
            if is_built(below) {
                mesher.tapered(ends, Vec3::Y, [vec2(high - 0.12, THICKNESS_FT); 2], color);
            } else {
                let size = rng.between(2.3, 3.0);
                mesher.lump(
                    ends[0].midpoint(ends[1]) + side.ahead * 0.7,
                    vec3(size, (high * 0.95).min(3.9), size),
                    color,
                    rng,
                );
            }
        }
    }
}

/// The end of the workings, with their own timber and lamps, and the stones that the picks knocked through.
fn draw_the_breach(below: Below, mesher: &mut Mesher, glimpse: Glimpse) {
    let (mut layout, Spot { passage, at }) = (Layout::of(below.mine), below.spot);
    let (end, drawn) = (at.get() as f32, mesher.positions.len());
    // Extends a drift past the breach, so that no face is drawn across it.
    layout.shown[passage.index()] = end + if layout.is_upright(passage, end) { 0.0 } else { 8.0 };
    let is_near = |cavity: &Cavity| cavity.middle().distance(below.breach.floor) < DRIFT_FT + 20.0;
    let cavities: Vec<_> =
        cavity::on_show(&cavity::all_of(below.mine), &layout.shown).into_iter().filter(is_near).collect();
    let (mine, layout, detail) = (below.mine, &layout, Detail::Fine);
    let (rock, mut walls) = (Rock { mine, layout, detail }, Mesher::lit(mesher.light));
    for (cube, near) in cubes_of(cavities.iter(), 0) {
        rock.draw_walls(cube.block(), &near, &mut walls);
        rock.draw_rim(cube.block(), &near, &mut walls);
    }
    let is_this_side = |corner: &Vec3| (*corner - below.breach.floor).dot(below.breach.ahead) < 0.2;
    mesher.append(
        walls.keeping(|corners| corners.iter().any(is_this_side) && corners[0].distance(below.breach.floor) < DRIFT_FT),
    );
    let stretch = TunnelPiece { mine, layout, passage, span: (end - DRIFT_FT).max(0.0)..end, detail };
    stretch.draw_fittings(mesher);
    draw_sets(&stretch, mesher);
    mesher.dim_from(drawn, |at| ramp(DRIFT_FT, 12.0, at.distance(below.breach.floor)));
    let (side, mut rng) = (below.side(glimpse, Way::Back), cell_rng(glimpse.cell, 6));
    mesher.light = below.light_at(side.floor);
    for _ in 0..14 {
        let at = side.point(rng.pick(&[-1.0, 1.0]) * rng.between(2.8, 5.2), 0.3, rng.between(-3.5, 1.0));
        mesher.lump(at, Vec3::splat(rng.between(0.5, 1.3)), stone(below), rng);
    }
}

/// Draws uniform dark rock around the party, which reveals nothing about unseen squares.
pub fn draw_bedrock(below: Below) -> Mesher {
    const CELL_FT: f32 = 9.0;
    const CELLS: i32 = 11;
    let (mut mesher, centre) = (Mesher::lit(Light::NONE), below.floor([0, 0]).floor);
    let middle = (centre.xz() / CELL_FT).round().as_ivec2();
    let corner = |x: i32, z: i32| {
        let rough = VisualRng::of([122, x.into(), z.into()]).offset() * 0.34;
        vec3((x as f32 + rough.x) * CELL_FT, centre.y - 0.5, (z as f32 + rough.z) * CELL_FT)
    };
    let rock = palette::strata(below.mine.claim.site.rock);
    for (x, z) in
        (middle.x - CELLS..middle.x + CELLS).flat_map(|x| (middle.y - CELLS..middle.y + CELLS).map(move |z| (x, z)))
    {
        let (mut rng, [a, b, c, d]) = (
            VisualRng::of([123, x.into(), z.into()]),
            [corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z), corner(x, z)],
        );
        for corners in [[a, b, c], [a, c, d]] {
            let color = rng.pick(&rock) * rng.between(0.22, 0.3) * (Vec3::ONE + below.tint() * 0.5);
            mesher.painted(corners, corners.map(|at| GALLERY.lerp(color, ramp(80.0, 10.0, at.distance(centre)))));
        }
    }
    mesher
}
