//! A trap as it is sprung, whatever holds the party, and a spell as it is cast.

use crate::scene::below::halls::{WALL_FT, stone};
use crate::scene::diorama::party::Below;
use crate::scene::mesh::canvas::Canvas;
use crate::scene::mesh::course::Frame;
use crate::scene::mesh::palette::{FLAME, IRON, STEEL, hex};
use crate::scene::mesh::visual_rng::{VisualRng, ramp};
use crate::scene::models::chamber::BONE;
use crate::scene::models::door::draw_leaf;
use bevy::prelude::*;
use shiftboss_game::orders::Deed;
use shiftboss_game::views::{CAGE, Snare, Spectacle, Spell};

const MAGIC: Vec3 = vec3(0.6, 0.4, 1.3);

pub(super) fn draw_the_spectacle(below: Below, canvas: &mut Canvas) {
    let (it, floor, seconds) =
        (below.known.expedition, Frame::level(below.floor([0, 0]).floor, below.line().ahead), below.march.seconds);
    canvas.solid.light = below.light_at(floor.point(0.0, 0.0, -6.0));
    let sprung = if let Some(Spectacle::Sprung(snare, _)) = it.spectacle { Some(snare) } else { None };
    if let Some(snare) = sprung.or(it.held_by) {
        draw_a_trap(below, canvas, floor, snare, if sprung.is_some() { seconds } else { 9.0 });
    }
    let fading = ramp(0.0, 0.1, seconds) * ramp(1.3, 0.4, seconds);
    match it.last_deed {
        Some(Deed::Cast(Spell::Bolt, _)) if seconds < 0.9 => {
            let mut rng = VisualRng::of([126, (seconds * 12.0) as i64]);
            let joints: Vec<_> =
                (0..7_u8).map(|nth| floor.point(0.0, 4.0, 2.6 * f32::from(nth)) + rng.offset() * 1.4).collect();
            joints.windows(2).for_each(|pair| {
                canvas.solid.glowing(0.0, |mesher| mesher.beam(pair[0], pair[1], Vec3::Y, 0.45, vec3(1.6, 1.9, 2.6)))
            });
            canvas.glow(joints[4], 14.0, vec3(0.4, 0.55, 1.0) * fading);
        }
        Some(Deed::TurnUndead | Deed::Use(_)) if fading > 0.0 => {
            canvas.glow(floor.at(0.0, 4.0), 13.0, vec3(0.9, 0.8, 0.5) * fading)
        }
        Some(Deed::Cast(spell, _)) if fading > 0.0 => canvas.glow(
            floor.at(0.0, 4.0),
            11.0,
            if spell == Spell::Cure { vec3(0.3, 0.8, 0.35) } else { MAGIC * 0.6 } * fading,
        ),
        _ => {}
    }
}

fn draw_a_trap(below: Below, canvas: &mut Canvas, floor: Frame, snare: Snare, seconds: f32) {
    let (fallen, mesher) = (ramp(0.15, 0.5, seconds), &mut canvas.solid);
    let is_held = below.known.expedition.held_by.is_some();
    match snare {
        Snare::Bars | Snare::FloodingRoom if is_held => {
            for ahead in [-6.0, 5.0] {
                draw_leaf(mesher, CAGE, floor.point(-4.0, 9.0 * (1.0 - fallen), ahead), floor.right());
            }
            for (glimpse, _) in
                below.lit().filter(|(_, cell)| snare == Snare::FloodingRoom && cell.room == below.known.here().room)
            {
                let corners = [(-5.0, -5.0), (5.0, -5.0), (5.0, 5.0), (-5.0, 5.0)].map(|(right, ahead)| {
                    below.floor(glimpse.offset).point(right, 2.4 * ramp(0.0, 2.0, seconds), ahead)
                });
                canvas.haze.veil(corners, [hex(0x3f8fd0); 4], 0.55);
            }
        }
        Snare::Blocks if is_held => {
            // The block nearer the camera is cut down, as the walls are.
            for ahead in [-8.0, 7.0] {
                let foot = floor.point(0.0, 12.0 * (1.0 - fallen), ahead);
                let high = if (floor.ahead * ahead).dot(canvas.pose.back()) > 0.0 { WALL_FT } else { 2.5 };
                mesher.tapered([foot, foot + Vec3::Y * high], floor.right(), [vec2(9.6, 3.5); 2], stone(below));
            }
        }
        Snare::ClosingPit if is_held => {
            let lid = [-3.6, -3.6 + 5.6 * ramp(0.8, 1.6, seconds)].map(|right| floor.at(right, -0.2));
            mesher.tapered(lid, Vec3::Y, [vec2(0.4, 7.2); 2], IRON);
        }
        Snare::FallingBlock => {
            let foot = floor.point(0.0, 16.0 * (1.0 - fallen), 5.5);
            mesher.beam(foot, foot + Vec3::Y * 4.0, floor.right() + floor.ahead * 0.3, 4.6, stone(below));
        }
        Snare::Blade => {
            let swing = (seconds * 6.0).cos() * 1.1 * (-seconds * 0.8).exp();
            let (pivot, down) = (floor.point(0.0, 11.0, 4.4), Quat::from_axis_angle(floor.ahead, swing) * Vec3::NEG_Y);
            mesher.beam(pivot, pivot + down * 6.5, floor.ahead, 0.3, IRON);
            mesher.tapered(
                [pivot + down * 6.0, pivot + down * 8.0],
                floor.ahead,
                [vec2(0.3, 1.0), vec2(0.1, 5.0)],
                STEEL * 1.5,
            );
        }
        Snare::Arrows | Snare::Poison => (0..if snare == Snare::Poison { 1 } else { 5 }).for_each(|nth| {
            let mut rng = VisualRng::of([127, nth]);
            let tail = floor.point(
                -6.0 + 8.5 * ramp(0.0, 0.4, seconds - 0.3 * rng.unit()),
                rng.between(2.5, 5.5),
                rng.between(1.0, 4.5),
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
        Snare::FalseFire => canvas.glow(floor.at(0.0, 3.0), 14.0, FLAME * ramp(2.5, 0.0, seconds)),
        _ => {}
    }
    let raises_dust = snare.is_a_hole()
        || snare.is_a_room()
        || matches!(snare, Snare::FallingBlock | Snare::Blocks | Snare::ShiftingWall);
    for puff in (0..9).filter(|_| raises_dust && seconds < 2.5) {
        let (mut rng, opacity) = (VisualRng::of([128, puff]), 0.3 * ramp(0.2, 0.5, seconds) * ramp(2.5, 0.6, seconds));
        let at = floor.at(0.0, 1.0) + rng.offset().with_y(rng.unit()) * (3.5 + 2.0 * seconds);
        canvas.haze.haze(at, 2.2 + seconds, stone(below) * below.tint() * opacity, opacity, canvas.pose.rotation());
    }
}
