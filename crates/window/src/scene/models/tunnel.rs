//! A drift's rough walls, seen from the inside, with the seam of ore along them and their lamplight.

use crate::scene::mesh::course::{Frame, HALF_WIDTH, HEIGHT, Layout};
use crate::scene::mesh::mesher::{Light, Mesher, normal};
use crate::scene::mesh::palette::{self, FLAME, IRON, LAMPLIGHT, OLD_TIMBER};
use crate::scene::mesh::visual_rng::{VisualRng, ramp, swell};
use bevy::prelude::*;
use shiftboss_game::views::{MineView, PassageId};
use shiftboss_rules::find::Deposit;
use std::ops::Range;

/// The face's lamps light this far back.
pub const FACE_LIGHT_FT: f32 = 24.0;
const LAMP_SPACING_FT: f32 = 20.0;

/// The dark edge of cut rock around the workings, and how thick it is.
pub const RIM: Vec3 = palette::hex(0x15100e);
pub const RIM_FT: f32 = 1.0;

/// The right half of the cross-section, from the floor's middle to the crown: as dug, and where it meets the shaft.
const PROFILE: [(Vec2, Vec2); 10] = [
    (vec2(0.0, 0.0), vec2(0.0, 0.0)),
    (vec2(2.6, 0.0), vec2(2.5, 0.0)),
    (vec2(5.0, 0.1), vec2(HALF_WIDTH, 0.0)),
    (vec2(5.4, 1.9), vec2(HALF_WIDTH, 1.9)),
    (vec2(5.4, 3.7), vec2(HALF_WIDTH, 3.7)),
    (vec2(5.4, 5.1), vec2(HALF_WIDTH, 5.1)),
    (vec2(5.3, 7.4), vec2(HALF_WIDTH, 7.4)),
    (vec2(4.6, 9.6), vec2(HALF_WIDTH, HEIGHT)),
    (vec2(2.2, 10.4), vec2(2.2, HEIGHT)),
    (vec2(0.0, 10.6), vec2(0.0, HEIGHT)),
];
const FLOOR_EDGE: usize = 2;
const SEAM: [usize; 2] = [4, 5];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Detail {
    Fine,
    Coarse,
    Distant,
}

impl Detail {
    pub fn at_distance(feet: f32) -> Self {
        match feet {
            ..340.0 => Self::Fine,
            ..1100.0 => Self::Coarse,
            _ => Self::Distant,
        }
    }

    pub fn ring_spacing(self) -> f32 {
        [2.5, 5.0, 20.0][self as usize]
    }

    /// The points of the profile that are kept.
    fn profile(self) -> &'static [usize] {
        [&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9][..], &[2, 4, 5, 7], &[2, 7]][self as usize]
    }
}

/// A stretch of one passage that is drawn as one mesh.
pub struct TunnelPiece<'a> {
    pub mine: &'a MineView,
    pub layout: &'a Layout,
    pub passage: PassageId,
    pub span: Range<f32>,
    pub detail: Detail,
}

/// A corner of the wall, and which point of the profile it is.
#[derive(Clone, Copy)]
struct Corner {
    at: Vec3,
    point: usize,
    lamplight: f32,
}

impl TunnelPiece<'_> {
    pub fn frame(&self, along: f32) -> Frame {
        self.layout.frame(self.passage, along)
    }

    pub fn rng(&self, purpose: i64, nth: i64) -> VisualRng {
        VisualRng::of([self.mine.claim.scenery_seed as i64, self.passage.index() as i64, purpose, nth])
    }

    /// The places in this stretch that are `first` and some whole number of `spacing` along the passage.
    pub fn every(&self, spacing: f32, first: f32) -> impl Iterator<Item = (i64, f32)> + use<> {
        let nth = |along: f32| ((along - first) / spacing).ceil() as i64;
        (nth(self.span.start)..nth(self.span.end)).map(move |nth| (nth, first + nth as f32 * spacing))
    }

    /// Where the wall has a ring of corners. Neighbouring stretches share one, so they meet.
    pub fn rings(&self, detail: Detail) -> Vec<f32> {
        let inner =
            self.every(detail.ring_spacing(), 0.0).map(|(_, along)| along).filter(|along| *along > self.span.start);
        [self.span.start].into_iter().chain(inner).chain([self.span.end]).collect()
    }

    pub fn ends_at_the_face(&self) -> bool {
        self.span.end >= self.layout.shown(self.passage)
    }

    /// How bright it is this far along: pools under the lamps, and most of all at the face.
    pub fn lamplight(&self, along: f32) -> f32 {
        let from_lamp = (along.rem_euclid(LAMP_SPACING_FT) - LAMP_SPACING_FT / 2.0).abs();
        let pools = if self.detail == Detail::Distant { 0.8 } else { 0.40 + 0.62 / (1.0 + (from_lamp / 4.5).powi(2)) };
        pools.max(1.22 * ramp(FACE_LIGHT_FT, 3.0, self.layout.shown(self.passage) - along))
    }

    /// The light on something standing in the passage.
    pub fn light(&self, along: f32) -> Light {
        let frame = self.frame(along);
        Light::lamp(Vec3::Y + frame.ahead * 0.5 + frame.right() * 0.2, 0.25 + 0.7 * self.lamplight(along))
    }

    /// Clamps a point to ground level, so that a drift near the surface is drawn as an open trench.
    pub fn grounded(&self, point: Vec3) -> Vec3 {
        if self.layout.surface(point) == 0.0 { point.with_y(point.y.min(0.3)) } else { point }
    }

    /// Whether a triangle is outside a cliff or a hillside, where no wall is drawn.
    fn is_in_the_open(&self, corners: [Vec3; 3]) -> bool {
        let middle = corners.iter().sum::<Vec3>() / 3.0;
        let surface = self.layout.surface(middle);
        if surface == 0.0 { corners.iter().all(|corner| corner.y > 0.0) } else { middle.y > surface }
    }

    fn ring(&self, along: f32, detail: Detail, rim: bool) -> Vec<Corner> {
        let (frame, worn, lamplight) = (self.frame(along), ramp(0.0, 4.0, along), self.lamplight(along));
        let wander = swell(vec2(along, self.passage.index() as f32 * 40.0), 17.0, self.mine.claim.scenery_seed);
        let swelling = swell(vec2(along, 90.0), 7.0, self.mine.claim.scenery_seed);
        let corner = |point: usize, side: f32| {
            let (dug, square) = PROFILE[point];
            let mut rng = self.rng(point as i64 * side as i64 * (dug.x > 0.0) as i64, (along / 2.5).ceil() as i64);
            let mut shape = dug + vec2(0.0, if (3..=6).contains(&point) { wander * 1.1 } else { 0.0 });
            shape.y += if point == SEAM[1] { swelling * 0.55 } else { 0.0 };
            let roughness = if point < FLOOR_EDGE { vec3(0.4, 0.08, 0.5) } else { vec3(0.42, 0.3, 0.6) };
            let rough = rng.offset() * roughness * worn;
            let mut shape = square.lerp(shape + rough.xy() * vec2(f32::from(dug.x > 0.0), 1.0), worn);
            if rim {
                shape += vec2(RIM_FT + 0.4, if point <= FLOOR_EDGE { -RIM_FT } else { RIM_FT + 0.7 });
            }
            Corner { at: self.grounded(frame.point(shape.x * side, shape.y, rough.z)), point, lamplight }
        };
        let left =
            detail.profile().iter().rev().filter(|point| PROFILE[**point].0.x > 0.0).map(|&point| corner(point, -1.0));
        detail.profile().iter().map(|&point| corner(point, 1.0)).chain(left).collect()
    }

    /// The rock of one facet, shaded by how it is turned.
    pub fn paint_rock(&self, mesher: &mut Mesher, corners: [Vec3; 3], lamplight: [f32; 3], color: Vec3, ahead: Vec3) {
        let facing = normal(corners);
        let shade = 0.86 + 0.30 * facing.y + 0.55 * facing.dot(ahead) * f32::from(facing.dot(ahead).abs() < 0.6);
        mesher.painted(
            corners,
            lamplight.map(|light| color * shade * (LAMPLIGHT * light * light * 0.95 + vec3(0.15, 0.11, 0.10))),
        );
    }

    fn paint_wall(&self, mesher: &mut Mesher, corners: [Corner; 3], ores: &[Vec3], ahead: Vec3, rng: &mut VisualRng) {
        let places = corners.map(|corner| corner.at);
        if self.is_in_the_open(places) {
            return;
        }
        let in_seam = corners.iter().all(|corner| SEAM.contains(&corner.point));
        if in_seam {
            // Stones lie in pale quartz; a metal colours the whole seam.
            let ore = rng.pick(ores);
            let color =
                if self.mine.claim.deposit.ore().is_some() { ore } else { ore.lerp(palette::hex(0xd8d2c8), 0.22) };
            let (tone, glint) = (rng.between(0.62, 1.1), rng.between(0.1, 0.9));
            mesher.glowing(glint, |mesher| {
                mesher.painted(places, corners.map(|corner| color * tone * (0.32 + 0.62 * corner.lamplight)))
            });
            return;
        }
        let on_floor = corners.iter().all(|corner| corner.point <= FLOOR_EDGE);
        let color =
            palette::wall(self.mine.claim.site.rock) * rng.between(0.86, 1.1) * if on_floor { 0.72 } else { 1.0 };
        // The corners and the roof are further from the lamps.
        let nook = |corner: Corner| [1.0, 0.98, 0.78, 0.9, 1.0, 1.0, 1.0, 0.8, 0.7, 0.7][corner.point];
        let lamplight =
            corners.map(|corner| corner.lamplight * if self.detail == Detail::Distant { 1.25 } else { nook(corner) });
        self.paint_rock(mesher, places, lamplight, color, ahead);
    }

    /// Calls `paint` with each triangle of a tube, and of the face if this stretch has it.
    fn tube(&self, detail: Detail, rim: bool, mut paint: impl FnMut([Corner; 3], f32, usize)) {
        let alongs = self.rings(detail);
        let rings: Vec<_> = alongs.iter().map(|&along| self.ring(along, detail, rim)).collect();
        for (pair, &along) in rings.windows(2).zip(&alongs) {
            for nth in 0..pair[0].len() {
                let next = (nth + 1) % pair[0].len();
                let (a, b, c, d) = (pair[0][nth], pair[0][next], pair[1][next], pair[1][nth]);
                let flipped = (nth + (along / detail.ring_spacing()) as usize).is_multiple_of(2);
                let [first, second] = if flipped { [[a, b, d], [b, c, d]] } else { [[a, b, c], [a, c, d]] };
                paint(first, along, 2 * nth);
                paint(second, along, 2 * nth + 1);
            }
        }
        if let Some(ring) = rings.last().filter(|_| self.ends_at_the_face()) {
            let bulge = if rim { 2.2 + RIM_FT * 2.0 } else { 2.2 };
            let heart = Corner {
                at: self.grounded(self.frame(self.span.end).point(0.0, 4.6, bulge)),
                point: SEAM[0],
                ..ring[0]
            };
            for nth in 0..ring.len() {
                paint([ring[nth], ring[(nth + 1) % ring.len()], heart], self.span.end, 100 + nth);
            }
        }
    }

    pub fn draw_drift_walls(&self, mesher: &mut Mesher) {
        let ores = palette::ore(&self.mine.claim.deposit);
        let mut frame = (f32::NAN, self.frame(0.0));
        self.tube(self.detail, false, |corners, along, nth| {
            if frame.0 != along {
                frame = (along, self.frame(along));
            }
            let mut rng = self.rng(1000 + nth as i64, if nth < 100 { (along / 2.5) as i64 } else { 0 });
            self.paint_wall(mesher, corners, &ores, frame.1.ahead, &mut rng);
        });
    }

    pub fn draw_drift(&self, mesher: &mut Mesher) {
        self.draw_drift_walls(mesher);
        if self.detail < Detail::Distant {
            self.tube(Detail::Coarse, true, |corners, _, _| {
                if !self.is_in_the_open(corners.map(|corner| corner.at)) {
                    mesher.painted(corners.map(|corner| corner.at), [RIM; 3]);
                }
            });
        }
        if self.detail == Detail::Fine {
            self.draw_crystals(mesher);
            self.draw_track(mesher);
            self.draw_lamps(mesher);
        }
    }

    /// Nuggets and crystals that stand out of the seam, and loose stones at the walls' foot.
    fn draw_crystals(&self, mesher: &mut Mesher) {
        let ores = palette::ore(&self.mine.claim.deposit);
        let size = if matches!(self.mine.claim.deposit, Deposit::Gems(_)) { 1.9 } else { 1.0 };
        for (nth, along) in self.every(1.7, 2.0).filter(|(nth, _)| *nth >= 0) {
            let (mut rng, frame) = (self.rng(2000, nth), self.frame(along));
            let side = if nth % 2 == 0 { 1.0 } else { -1.0 };
            let root = frame.at(side * 5.5, rng.between(2.6, 6.2));
            mesher.light = self.light(along);
            if root.y < self.layout.surface(root) {
                let tip =
                    root + (frame.right() * -side + rng.offset() * 0.8).normalize() * size * rng.between(0.7, 1.3);
                mesher.glowing(1.0, |mesher| mesher.shard(root, tip, 0.5 + 0.2 * size, rng.pick(&ores)));
            }
            if rng.unit() < 0.3 {
                let stone = palette::wall(self.mine.claim.site.rock) * 0.6;
                mesher.lump(
                    frame.at(-side * rng.between(3.6, 4.7), 0.2),
                    Vec3::splat(rng.between(0.35, 0.8)),
                    stone,
                    rng,
                );
            }
        }
    }

    /// The plank rails that the tubs run on, which stop short of the face.
    fn draw_track(&self, mesher: &mut Mesher) {
        for (_, along) in self.every(2.5, 0.0).filter(|(_, along)| along + 9.0 < self.layout.shown(self.passage)) {
            let (here, next) = (self.frame(along), self.frame(along + 2.5));
            mesher.light = self.light(along);
            let flat = |left: f32, right: f32, ends: [Frame; 2], height: f32| {
                [
                    ends[0].at(left, height),
                    ends[0].at(right, height),
                    ends[1].at(right, height),
                    ends[1].at(left, height),
                ]
            };

            mesher.quad(flat(-1.9, 1.9, [here, self.frame(along + 0.8)], 0.16), OLD_TIMBER * 0.55);
            for rail in [-1.3, 1.3] {
                mesher.quad(flat(rail - 0.22, rail + 0.22, [here, next], 0.3), IRON * 0.8);
            }
        }
    }

    /// Lanterns hang from the crown, where neither wall hides them.
    fn draw_lamps(&self, mesher: &mut Mesher) {
        for (_, along) in self.every(LAMP_SPACING_FT, LAMP_SPACING_FT / 2.0) {
            let frame = self.frame(along);
            if frame.at(0.0, HEIGHT).y < self.layout.surface(frame.floor) {
                mesher.light = self.light(along);
                mesher.beam(frame.at(0.0, 10.4), frame.at(0.0, 8.8), frame.ahead, 0.12, IRON * 0.4);
                draw_lantern(mesher, frame.at(0.0, 7.7));
            }
        }
    }
}

pub fn draw_lantern(mesher: &mut Mesher, base: Vec3) {
    mesher.glowing(0.12, |mesher| mesher.turned(base, 0.95, [0.42, 0.36], 5, FLAME));
    mesher.turned(base + Vec3::Y * 0.95, 0.5, [0.58, 0.0], 5, IRON * 0.4);
    mesher.turned(base - Vec3::Y * 0.16, 0.16, [0.5, 0.5], 5, IRON * 0.4);
}
