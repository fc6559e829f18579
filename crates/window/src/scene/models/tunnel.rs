//! A part of one passage, its lamplight, and what is fixed in it: lamps, rails, ladders and crystals.

use crate::scene::mesh::course::{Frame, Layout};
use crate::scene::mesh::mesher::{Light, Mesher, Surface};
use crate::scene::mesh::palette::{self, FLAME, IRON, OLD_TIMBER};
use crate::scene::mesh::visual_rng::{VisualRng, ramp};
use bevy::prelude::*;
use shiftboss_game::views::{MineView, PassageId, Stop};
use shiftboss_rules::find::Deposit;
use std::ops::Range;

/// The face's lamps light this far back.
pub const FACE_LIGHT_FT: f32 = 24.0;
pub const LAMP_SPACING_FT: f32 = 20.0;
/// A track is laid in no passage that is narrower or wider than this.
const WIDTHS_WITH_A_TRACK: Range<f32> = 6.0..21.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Detail {
    /// For a walker.
    Close,
    Fine,
    Coarse,
    /// As `Coarse`, but with the walls in larger facets.
    Rough,
    Distant,
}

/// How bright it is this far along a passage: pools under the lamps, and most of all at the face.
pub fn lamplight(layout: &Layout, passage: PassageId, along: f32, detail: Detail) -> f32 {
    let from_lamp = (along.rem_euclid(LAMP_SPACING_FT) - LAMP_SPACING_FT / 2.0).abs();
    // A room's lamps hang further from its walls, and light them more evenly.
    let spread = 0.45 * layout.size(passage).x.clamp(10.0, 22.0);
    let pools = if detail == Detail::Distant { 0.8 } else { 0.40 + 0.62 / (1.0 + (from_lamp / spread).powi(2)) };
    let at_the_end = if layout.is_lit_at_its_end(passage) { 1.22 } else { 0.0 };
    pools.max(at_the_end * ramp(FACE_LIGHT_FT, 3.0, layout.shown(passage) - along))
}
pub struct TunnelPiece<'a> {
    pub mine: &'a MineView,
    pub layout: &'a Layout,
    pub passage: PassageId,
    pub span: Range<f32>,
    pub detail: Detail,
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

    /// Its width and its height.
    pub fn size(&self) -> Vec2 {
        self.layout.size(self.passage)
    }

    pub fn is_upright(&self, along: f32) -> bool {
        self.layout.is_upright(self.passage, along)
    }

    /// The light on something standing in the passage.
    pub fn light(&self, along: f32) -> Light {
        let frame = self.frame(along);
        Light::lamp(
            Vec3::Y + frame.ahead * 0.5 + frame.right() * 0.2,
            0.25 + 0.7 * lamplight(self.layout, self.passage, along, self.detail),
        )
    }

    /// Clamps a point to ground level, so that a drift near the surface is drawn as an open trench.
    pub fn grounded(&self, point: Vec3) -> Vec3 {
        if self.layout.surface(point) == 0.0 { point.with_y(point.y.min(0.3)) } else { point }
    }

    /// They are too small to be worth drawing from far off.
    pub fn draw_fittings(&self, mesher: &mut Mesher) {
        if self.detail > Detail::Fine {
            return;
        }
        if self.is_upright(self.span.start.midpoint(self.span.end)) {
            return self.draw_ladder(mesher);
        }
        if self.mine.passage(self.passage).part_of.is_some() {
            return;
        }
        self.draw_crystals(mesher);
        self.draw_lamps(mesher);
        if WIDTHS_WITH_A_TRACK.contains(&self.size().x) {
            self.draw_track(mesher);
        }
    }

    fn draw_ladder(&self, mesher: &mut Mesher) {
        let rail =
            |aside: f32, along: f32| self.layout.ladder(self.passage, along.max(self.span.start + 0.01)).at(aside, 0.0);
        mesher.light = self.light(self.span.end);
        for aside in [-0.9, 0.9] {
            let across = self.frame(self.span.end).ahead;
            mesher.timber(rail(aside, self.span.start), rail(aside, self.span.end), across, 0.3, OLD_TIMBER);
        }
        for (_, along) in self.every(1.5, 0.5) {
            mesher.timber(rail(-0.9, along), rail(0.9, along), Vec3::Y, 0.22, OLD_TIMBER);
        }
    }

    /// Nuggets and crystals that stand out of the seam, and loose stones at the walls' foot.
    fn draw_crystals(&self, mesher: &mut Mesher) {
        let deposit = self.mine.deposit_along(self.passage);
        let ores = palette::ore(deposit);
        let size = if matches!(deposit, Deposit::Gems(_)) { 1.9 } else { 1.0 };
        for (nth, along) in self.every(1.7, 2.0).filter(|(nth, _)| *nth >= 0) {
            let (mut rng, frame) = (self.rng(2000, nth), self.frame(along));
            let side = if nth % 2 == 0 { 1.0 } else { -1.0 };
            let (half_width, planned) = (self.size().x / 2.0, self.mine.passage(self.passage).planned.get() as f32);
            let root = frame.at(side * (half_width + 0.4), self.size().y * rng.between(0.36, 0.56));
            let is_at_an_opening = |stop: &Stop| (stop.at.get() as f32 - along).abs() < 7.0 && stop.at.get() > 0.0;
            if self.mine.passage(self.passage).stops.iter().any(is_at_an_opening) {
                continue;
            }
            mesher.light = self.light(along);
            if along > planned && root.y < self.layout.surface(root) {
                let tip =
                    root + (frame.right() * -side + rng.offset() * 0.8).normalize() * size * rng.between(0.7, 1.3);
                mesher.glowing(1.0, |mesher| mesher.shard(root, tip, 0.5 + 0.2 * size, rng.pick(&ores)));
            }
            if rng.unit() < 0.3 {
                let stone = palette::wall(self.mine.claim.site.rock) * 0.6;
                let (at, size) = (frame.at(-side * (half_width - rng.between(0.3, 1.4)), 0.2), rng.between(0.35, 0.8));
                mesher.made_of(Surface::Rock, |mesher| mesher.lump(at, Vec3::splat(size), stone, rng));
            }
        }
    }

    /// Planks for the barrows, or rails if those have been bought. It stops short of the face.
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
            if !self.mine.claim.has_rails {
                let color = OLD_TIMBER * self.rng(2500, (along / 7.5) as i64).between(0.6, 0.9);
                mesher.made_of(Surface::Wood(here.ahead), |it| it.quad(flat(-0.8, 0.8, [here, next], 0.2), color));
                continue;
            }
            mesher.quad(flat(-1.9, 1.9, [here, self.frame(along + 0.8)], 0.16), OLD_TIMBER * 0.55);
            for rail in [-1.3, 1.3] {
                mesher.quad(flat(rail - 0.22, rail + 0.22, [here, next], 0.3), IRON * 0.8);
            }
        }
    }

    /// Lanterns hang from the crown, where neither wall hides them.
    fn draw_lamps(&self, mesher: &mut Mesher) {
        for (_, along) in self.every(LAMP_SPACING_FT, LAMP_SPACING_FT / 2.0) {
            let (frame, height) = (self.frame(along), self.size().y);
            if frame.at(0.0, height).y < self.layout.surface(frame.floor) {
                mesher.light = self.light(along);
                mesher.beam(
                    frame.at(0.0, height + 0.4),
                    frame.at(0.0, lamp_height(height) + 0.6),
                    frame.ahead,
                    0.12,
                    IRON * 0.4,
                );
                draw_lantern(mesher, frame.at(0.0, lamp_height(height) - 0.5));
            }
        }
    }
}

/// How far over the floor a lamp's flame hangs, in a passage of this height.
pub fn lamp_height(height: f32) -> f32 {
    (height - 1.8).min(11.0)
}

pub fn draw_lantern(mesher: &mut Mesher, base: Vec3) {
    mesher.glowing(0.12, |mesher| mesher.turned(base, 0.95, [0.42, 0.36], 5, FLAME));
    mesher.turned(base + Vec3::Y * 0.95, 0.5, [0.58, 0.0], 5, IRON * 0.4);
    mesher.turned(base - Vec3::Y * 0.16, 0.16, [0.5, 0.5], 5, IRON * 0.4);
}
