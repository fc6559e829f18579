//! The shaft: four rough walls seen from the inside, open at the foot where a drift leaves it.

use crate::scene::mesh::course::{HALF_WIDTH, HEIGHT};
use crate::scene::mesh::mesher::Mesher;
use crate::scene::mesh::palette::{self, OLD_TIMBER};
use crate::scene::mesh::visual_rng::ramp;
use crate::scene::models::tunnel::{Detail, RIM, RIM_FT, TunnelPiece};
use bevy::prelude::*;
use shiftboss_game::views::{FaceId, PassageId};

const COLUMNS: usize = 4;

/// Wall 0 is toward face 1, and the rest follow clockwise from above.
fn outward(tunnel: &TunnelPiece, wall: usize) -> Vec3 {
    let axis = tunnel.layout.axis;
    [axis, axis.cross(Vec3::Y), -axis, Vec3::Y.cross(axis)][wall % 4]
}

/// How far down this wall goes before a drift opens in it.
fn wall_ends(tunnel: &TunnelPiece, wall: usize) -> f32 {
    let drift = [Some(FaceId::ONE.drift()), None, Some(FaceId::TWO.drift()), None][wall];
    if drift.is_some_and(|drift| tunnel.layout.shown(drift) > 0.0) {
        tunnel.layout.depth - HEIGHT
    } else {
        f32::INFINITY
    }
}

fn shaft_corner(tunnel: &TunnelPiece, wall: usize, column: usize, down: f32) -> Vec3 {
    let across = HALF_WIDTH * (2.0 * column as f32 / COLUMNS as f32 - 1.0);
    // Smooth at the corners, the floor and the lintel, where other surfaces have to meet it.
    let edge =
        (tunnel.layout.shown(PassageId::SHAFT) - down).min((tunnel.layout.depth - HEIGHT - down).abs()).min(down);
    let roughness = ramp(0.0, 2.0, edge) * f32::from(!column.is_multiple_of(COLUMNS));
    let rough = tunnel.rng((wall * COLUMNS + column) as i64, (down / 2.5).ceil() as i64).offset() * roughness;
    outward(tunnel, wall) * (HALF_WIDTH + 0.45 * rough.x)
        + outward(tunnel, wall + 1) * (across + 0.6 * rough.y)
        + Vec3::NEG_Y * (down + 0.5 * rough.z)
}

pub fn draw_shaft_walls(tunnel: &TunnelPiece, mesher: &mut Mesher) {
    let rock = palette::wall(tunnel.mine.claim.site.rock);
    let mut downs = tunnel.rings(tunnel.detail);
    let lintel = tunnel.layout.depth - HEIGHT;
    if tunnel.span.contains(&lintel) && !downs.contains(&lintel) {
        downs.insert(downs.partition_point(|down| *down < lintel), lintel);
    }
    for wall in 0..4 {
        for pair in downs.windows(2).filter(|pair| pair[1] <= wall_ends(tunnel, wall)) {
            let [upper, lower] = [pair[0], pair[1]].map(|down| tunnel.lamplight(down) * 0.92);
            let soil = if tunnel.mine.claim.site.deep { 0.0 } else { ramp(6.0, 0.0, pair[0]) };
            for column in 0..COLUMNS {
                let corner = |column, down| shaft_corner(tunnel, wall, column, down);
                let (a, b, c, d) = (
                    corner(column, pair[1]),
                    corner(column + 1, pair[1]),
                    corner(column + 1, pair[0]),
                    corner(column, pair[0]),
                );
                let mut rng = tunnel.rng(100 + (wall * COLUMNS + column) as i64, (pair[0] / 2.5) as i64);
                let mut color = || {
                    rock.lerp(palette::TRODDEN * 0.7, soil)
                        * rng.between(0.82, 1.08)
                        * if wall % 2 == 0 { 0.72 } else { 1.0 }
                };
                tunnel.paint_rock(mesher, [a, b, c], [lower, lower, upper], color(), outward(tunnel, wall + 1));
                tunnel.paint_rock(mesher, [a, c, d], [lower, upper, upper], color(), outward(tunnel, wall + 1));
            }
        }
    }
    if tunnel.ends_at_the_face() {
        let heart = Vec3::NEG_Y * tunnel.span.end;
        for wall in 0..4 {
            let [left, right] = [0, COLUMNS].map(|column| shaft_corner(tunnel, wall, column, tunnel.span.end));
            tunnel.paint_rock(
                mesher,
                [heart, right, left],
                [1.15, 0.95, 0.95],
                rock * (0.66 + 0.03 * wall as f32),
                tunnel.layout.axis,
            );
        }
    }
}

pub fn draw_shaft(tunnel: &TunnelPiece, mesher: &mut Mesher) {
    draw_shaft_walls(tunnel, mesher);
    let reach = HALF_WIDTH + RIM_FT;
    let foot = tunnel.span.end + if tunnel.ends_at_the_face() { RIM_FT } else { 0.0 };
    let corner = |wall: usize, side: f32, down: f32| {
        (outward(tunnel, wall) + outward(tunnel, wall + 1) * side) * reach + Vec3::NEG_Y * down
    };
    for wall in 0..4 {
        let (top, bottom) = (tunnel.span.start, foot.min(wall_ends(tunnel, wall) - RIM_FT));
        if bottom > top {
            mesher.painted_quad(
                [
                    corner(wall, -1.0, bottom),
                    corner(wall, 1.0, bottom),
                    corner(wall, 1.0, top),
                    corner(wall, -1.0, top),
                ],
                [RIM; 4],
            );
        }
    }
    if tunnel.ends_at_the_face() {
        mesher.painted_quad([3, 2, 1, 0].map(|wall| corner(wall, 1.0, foot)), [RIM; 4]);
    }
    if tunnel.detail == Detail::Fine {
        draw_ladder(tunnel, mesher);
    }
}

/// Draws the ladder in the middle of the shaft's width, so that it shows from either side.
fn draw_ladder(tunnel: &TunnelPiece, mesher: &mut Mesher) {
    let (axis, side) = (tunnel.layout.axis, outward(tunnel, 1));
    let rail = |offset: f32, down: f32| axis * (offset - 2.6) + side * -3.4 + Vec3::NEG_Y * down;
    mesher.light = tunnel.light(tunnel.span.end);
    for offset in [-0.9, 0.9] {
        mesher.beam(rail(offset, tunnel.span.start), rail(offset, tunnel.span.end), axis, 0.3, OLD_TIMBER);
    }
    for (_, down) in tunnel.every(1.5, 0.5) {
        mesher.beam(rail(-0.9, down), rail(0.9, down), Vec3::Y, 0.22, OLD_TIMBER);
    }
}
