//! The shaft: four rough walls seen from the inside, open at the foot where a drift leaves it.

use super::course::{HALF_WIDTH, HEIGHT};
use super::grain::ramp;
use super::mesher::Mesher;
use super::palette::{self, OLD_TIMBER};
use super::tunnel::{Detail, RIM, RIM_FT, Stretch};
use crate::sim::workings::Passage;
use bevy::prelude::*;

const COLUMNS: usize = 4;

impl Stretch<'_> {
    /// Wall 0 is toward face 1, and the rest follow clockwise from above.
    fn outward(&self, wall: usize) -> Vec3 {
        let axis = self.layout.axis;
        [axis, axis.cross(Vec3::Y), -axis, Vec3::Y.cross(axis)][wall % 4]
    }

    /// How far down this wall goes before a drift opens in it.
    fn wall_ends(&self, wall: usize) -> f32 {
        let drift = [Some(Passage::DriftOne), None, Some(Passage::DriftTwo), None][wall];
        if drift.is_some_and(|drift| self.layout.shown(drift) > 0.0) {
            self.layout.depth - HEIGHT
        } else {
            f32::INFINITY
        }
    }

    fn shaft_corner(&self, wall: usize, column: usize, down: f32) -> Vec3 {
        let across = HALF_WIDTH * (2.0 * column as f32 / COLUMNS as f32 - 1.0);
        // Smooth at the corners, the floor and the lintel, where other surfaces have to meet it.
        let edge = (self.layout.shown(Passage::Shaft) - down).min((self.layout.depth - HEIGHT - down).abs()).min(down);
        let roughness = ramp(0.0, 2.0, edge) * f32::from(!column.is_multiple_of(COLUMNS));
        let rough = self.grain((wall * COLUMNS + column) as i64, (down / 2.5).ceil() as i64).offset() * roughness;
        self.outward(wall) * (HALF_WIDTH + 0.45 * rough.x)
            + self.outward(wall + 1) * (across + 0.6 * rough.y)
            + Vec3::NEG_Y * (down + 0.5 * rough.z)
    }

    pub fn draw_shaft_walls(&self, mesher: &mut Mesher) {
        let rock = palette::wall(self.mine.claim.site.rock);
        let mut downs = self.rings(self.detail);
        let lintel = self.layout.depth - HEIGHT;
        if self.span.contains(&lintel) && !downs.contains(&lintel) {
            downs.insert(downs.partition_point(|down| *down < lintel), lintel);
        }
        for wall in 0..4 {
            for pair in downs.windows(2).filter(|pair| pair[1] <= self.wall_ends(wall)) {
                let [upper, lower] = [pair[0], pair[1]].map(|down| self.lamplight(down) * 0.92);
                let soil = if self.mine.claim.site.deep { 0.0 } else { ramp(6.0, 0.0, pair[0]) };
                for column in 0..COLUMNS {
                    let corner = |column, down| self.shaft_corner(wall, column, down);
                    let (a, b, c, d) = (
                        corner(column, pair[1]),
                        corner(column + 1, pair[1]),
                        corner(column + 1, pair[0]),
                        corner(column, pair[0]),
                    );
                    let mut grain = self.grain(100 + (wall * COLUMNS + column) as i64, (pair[0] / 2.5) as i64);
                    let mut color = || {
                        rock.lerp(palette::TRODDEN * 0.7, soil)
                            * grain.between(0.82, 1.08)
                            * if wall % 2 == 0 { 0.72 } else { 1.0 }
                    };
                    self.paint_rock(mesher, [a, b, c], [lower, lower, upper], color(), self.outward(wall + 1));
                    self.paint_rock(mesher, [a, c, d], [lower, upper, upper], color(), self.outward(wall + 1));
                }
            }
        }
        if self.ends_at_the_face() {
            let heart = Vec3::NEG_Y * self.span.end;
            for wall in 0..4 {
                let [left, right] = [0, COLUMNS].map(|column| self.shaft_corner(wall, column, self.span.end));
                self.paint_rock(
                    mesher,
                    [heart, right, left],
                    [1.15, 0.95, 0.95],
                    rock * (0.66 + 0.03 * wall as f32),
                    self.layout.axis,
                );
            }
        }
    }

    pub fn draw_shaft(&self, mesher: &mut Mesher) {
        self.draw_shaft_walls(mesher);
        let reach = HALF_WIDTH + RIM_FT;
        let foot = self.span.end + if self.ends_at_the_face() { RIM_FT } else { 0.0 };
        let corner = |wall: usize, side: f32, down: f32| {
            (self.outward(wall) + self.outward(wall + 1) * side) * reach + Vec3::NEG_Y * down
        };
        for wall in 0..4 {
            let (top, bottom) = (self.span.start, foot.min(self.wall_ends(wall) - RIM_FT));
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
        if self.ends_at_the_face() {
            mesher.painted_quad([3, 2, 1, 0].map(|wall| corner(wall, 1.0, foot)), [RIM; 4]);
        }
        if self.detail == Detail::Fine {
            self.draw_ladder(mesher);
        }
    }

    /// In the middle of the shaft's width, so that it shows from either side.
    fn draw_ladder(&self, mesher: &mut Mesher) {
        let (axis, side) = (self.layout.axis, self.outward(1));
        let rail = |offset: f32, down: f32| axis * (offset - 2.6) + side * -3.4 + Vec3::NEG_Y * down;
        mesher.light = self.light(self.span.end);
        for offset in [-0.9, 0.9] {
            mesher.beam(rail(offset, self.span.start), rail(offset, self.span.end), axis, 0.3, OLD_TIMBER);
        }
        for (_, down) in self.every(1.5, 0.5) {
            mesher.beam(rail(-0.9, down), rail(0.9, down), Vec3::Y, 0.22, OLD_TIMBER);
        }
    }
}
