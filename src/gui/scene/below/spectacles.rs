//! A trap as it is sprung, whatever holds the party, and a spell as it is cast.

use super::halls::WALL_FT;
use super::{Below, draw_leaf};
use crate::delve::deed::{CAGE, Deed};
use crate::delve::expedition::Spectacle;
use crate::delve::party::Spell;
use crate::delve::snare::Snare;
use crate::gui::scene::chamber::BONE;
use crate::gui::scene::course::Frame;
use crate::gui::scene::grain::{Grain, ramp};
use crate::gui::scene::live::Canvas;
use crate::gui::scene::palette::{IRON, STEEL, hex};
use bevy::prelude::*;

const MAGIC: Vec3 = vec3(0.6, 0.4, 1.3);

impl Below<'_> {
    pub(super) fn draw_the_spectacle(self, canvas: &mut Canvas) {
        let (it, floor, seconds) =
            (self.known.it, Frame::level(self.floor([0, 0]).floor, self.line().ahead), self.march.seconds);
        canvas.solid.light = self.light_at(floor.point(0.0, 0.0, -6.0));
        let sprung = if let Some(Spectacle::Sprung(snare, _)) = it.spectacle { Some(snare) } else { None };
        if let Some(snare) = sprung.or(it.held_by) {
            self.draw_a_trap(canvas, floor, snare, if sprung.is_some() { seconds } else { 9.0 });
        }
        let fading = ramp(0.0, 0.1, seconds) * ramp(1.3, 0.4, seconds);
        match it.last_deed {
            Some(Deed::Cast(Spell::Bolt, _)) if seconds < 0.9 => {
                let mut grain = Grain::of([126, (seconds * 12.0) as i64]);
                let joints: Vec<_> =
                    (0..7_u8).map(|nth| floor.point(0.0, 4.0, 2.6 * f32::from(nth)) + grain.offset() * 1.4).collect();
                joints.windows(2).for_each(|pair| {
                    canvas
                        .solid
                        .glowing(0.0, |mesher| mesher.beam(pair[0], pair[1], Vec3::Y, 0.45, vec3(1.6, 1.9, 2.6)))
                });
                canvas.glow(joints[4], 14.0, vec3(0.4, 0.55, 1.0) * fading);
            }
            Some(Deed::Cast(spell, _)) if fading > 0.0 => canvas.glow(
                floor.at(0.0, 4.0),
                11.0,
                if spell == Spell::Cure { vec3(0.3, 0.8, 0.35) } else { MAGIC * 0.6 } * fading,
            ),
            _ => {}
        }
    }

    fn draw_a_trap(self, canvas: &mut Canvas, floor: Frame, snare: Snare, seconds: f32) {
        let (fallen, mesher) = (ramp(0.15, 0.5, seconds), &mut canvas.solid);
        let is_held = self.known.it.held_by.is_some();
        match snare {
            Snare::Bars | Snare::FloodingRoom if is_held => {
                for ahead in [-6.0, 5.0] {
                    draw_leaf(mesher, CAGE, floor.point(-4.0, 9.0 * (1.0 - fallen), ahead), floor.right());
                }
                for (glimpse, _) in
                    self.lit().filter(|(_, cell)| snare == Snare::FloodingRoom && cell.room == self.known.here().room)
                {
                    let corners = [(-5.0, -5.0), (5.0, -5.0), (5.0, 5.0), (-5.0, 5.0)].map(|(right, ahead)| {
                        self.floor(glimpse.offset).point(right, 2.4 * ramp(0.0, 2.0, seconds), ahead)
                    });
                    canvas.haze.veil(corners, [hex(0x3f8fd0); 4], 0.55);
                }
            }
            Snare::Blocks if is_held => {
                // The near one is drawn low, as the walls are.
                for ahead in [-8.0, 7.0] {
                    let foot = floor.point(0.0, 12.0 * (1.0 - fallen), ahead);
                    let high = if (floor.ahead * ahead).dot(canvas.pose.back()) > 0.0 { WALL_FT } else { 2.5 };
                    mesher.tapered([foot, foot + Vec3::Y * high], floor.right(), [vec2(9.6, 3.5); 2], self.stone());
                }
            }
            Snare::ClosingPit if is_held => {
                let lid = [-3.6, -3.6 + 5.6 * ramp(0.8, 1.6, seconds)].map(|right| floor.at(right, -0.2));
                mesher.tapered(lid, Vec3::Y, [vec2(0.4, 7.2); 2], IRON);
            }
            Snare::FallingBlock => {
                let foot = floor.point(0.0, 16.0 * (1.0 - fallen), 5.5);
                mesher.beam(foot, foot + Vec3::Y * 4.0, floor.right() + floor.ahead * 0.3, 4.6, self.stone());
            }
            Snare::Blade => {
                let swing = (seconds * 6.0).cos() * 1.1 * (-seconds * 0.8).exp();
                let (pivot, down) =
                    (floor.point(0.0, 11.0, 4.4), Quat::from_axis_angle(floor.ahead, swing) * Vec3::NEG_Y);
                mesher.beam(pivot, pivot + down * 6.5, floor.ahead, 0.3, IRON);
                mesher.tapered(
                    [pivot + down * 6.0, pivot + down * 8.0],
                    floor.ahead,
                    [vec2(0.3, 1.0), vec2(0.1, 5.0)],
                    STEEL * 1.5,
                );
            }
            Snare::Arrows | Snare::Poison => (0..if snare == Snare::Poison { 1 } else { 5 }).for_each(|nth| {
                let mut grain = Grain::of([127, nth]);
                let tail = floor.point(
                    -6.0 + 8.5 * ramp(0.0, 0.4, seconds - 0.3 * grain.unit()),
                    grain.between(2.5, 5.5),
                    grain.between(1.0, 4.5),
                );
                mesher.shard(
                    tail,
                    tail + floor.right() * 2.6,
                    0.35,
                    if snare == Snare::Poison { hex(0x7fe030) } else { BONE * 1.4 },
                );
            }),
            Snare::Spears => [-3.0, -1.5, 0.0, 1.5, 3.0].into_iter().for_each(|right: f32| {
                let foot = floor.point(right, 0.0, 4.2 - 0.3 * right.abs());
                mesher.shard(foot, foot + Vec3::Y * (0.1 + 6.5 * ramp(0.15, 0.25, seconds)), 0.55, STEEL * 1.3);
            }),
            Snare::Teleporter => canvas.glow(floor.at(0.0, 4.0), 16.0, MAGIC * ramp(2.0, 0.0, seconds)),
            _ => {}
        }
        let raises_dust = snare.is_a_hole()
            || snare.is_a_room()
            || matches!(snare, Snare::FallingBlock | Snare::Blocks | Snare::ShiftingWall);
        for puff in (0..9).filter(|_| raises_dust && seconds < 2.5) {
            let (mut grain, opacity) =
                (Grain::of([128, puff]), 0.3 * ramp(0.2, 0.5, seconds) * ramp(2.5, 0.6, seconds));
            let at = floor.at(0.0, 1.0) + grain.offset().with_y(grain.unit()) * (3.5 + 2.0 * seconds);
            canvas.haze.haze(at, 2.2 + seconds, self.stone() * self.tint() * opacity, opacity, canvas.pose.rotation());
        }
    }
}
