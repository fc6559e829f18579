//! What stands on a square: furniture, stairs, treasure, and the signs and marks of traps.

use crate::scene::below::halls::{cell_rng, stone};
use crate::scene::diorama::party::Below;
use crate::scene::mesh::course::Frame;
use crate::scene::mesh::mesher::Mesher;
use crate::scene::mesh::palette::{FLAME, GOLD, IRON, OLD_TIMBER, RUBBLE, STEEL, TIMBER, hex};
use crate::scene::mesh::visual_rng::VisualRng;
use crate::scene::models::chamber::{BONE, draw_bones};
use bevy::prelude::*;
use shiftboss_game::views::{Cell, CellId, Climb, Clutter, Edge, Glimpse, Hoard, Omen, Snare, Way};
use shiftboss_rules::exploring::DungeonKind;

const CHALK: Vec3 = hex(0xf4f0e4);

pub(super) fn furnish(below: Below, mesher: &mut Mesher, glimpse: Glimpse, cell: &Cell) {
    let (floor, mut rng) = (below.floor(glimpse.offset), cell_rng(glimpse.cell, 7));
    mesher.light = below.light_at(floor.floor);
    let room = cell.room.map(|room| &below.known.chart.rooms[room]);
    let is_free = cell.climb.is_none() && cell.edges.iter().all(|edge| matches!(edge, Edge::Wall | Edge::Open));
    for way in Way::each().filter(|way| cell.edge(*way) == Edge::Wall && glimpse.cell != CellId::BREACH) {
        let (side, mut rng) = (below.side(glimpse, way), cell_rng(glimpse.cell, 10 + way as i64));
        match room.map(|room| room.clutter) {
            Some(Clutter::Furnished | Clutter::Cluttered) if is_free && rng.unit() < 0.55 => {
                draw_furniture(below, mesher, side, rng)
            }
            None if below.known.expedition.kind == DungeonKind::OldWorkings => {
                mesher.beam(
                    side.point(0.0, 0.0, -0.6),
                    side.point(rng.signed(), rng.between(4.0, 9.5), -0.8),
                    side.ahead,
                    0.9,
                    OLD_TIMBER,
                );
            }
            _ => {}
        }
    }
    for _ in 0..if room.is_some_and(|room| room.clutter == Clutter::Cluttered) { 5 } else { 1 } {
        let (at, half) = (floor.point(rng.signed() * 4.4, 0.2, rng.signed() * 4.4), rng.offset().with_y(0.1) * 1.3);
        match rng.unit() {
            ..0.4 if room.is_some() => mesher.beam(at - half, at + half, Vec3::Y, 0.45, OLD_TIMBER),
            _ => mesher.lump(at, Vec3::splat(rng.between(0.25, 0.7)), stone(below) * 0.8, rng),
        }
    }
    cell.omen.filter(|_| !cell.is_sprung).inspect(|omen| draw_omen(mesher, floor, *omen, rng));
    cell.climb.inspect(|climb| draw_climb(below, mesher, floor, *climb));
    cell.snare.inspect(|snare| draw_snare(mesher, floor, *snare, cell.is_sprung));
    if let Some(room) = room.filter(|room| !room.hoard.is_empty() && furthest_in(below, cell.room) == Some(glimpse)) {
        draw_hoard(mesher, floor, &room.hoard, rng);
    }
}

/// The lit square of a room that was seen last, and so is most likely its far end.
pub(super) fn furthest_in(below: Below, room: Option<usize>) -> Option<Glimpse> {
    below
        .lit()
        .filter(|(_, cell)| cell.room == room && cell.climb.is_none())
        .map(|(glimpse, _)| glimpse)
        .max_by_key(|glimpse| glimpse.cell)
}

fn draw_furniture(below: Below, mesher: &mut Mesher, side: Frame, mut rng: VisualRng) {
    let (at, along) = (side.point(rng.signed() * 1.5, 0.0, -1.4), side.right());
    let lying = |half: f32, up: f32| [-half, half].map(|right| at + along * right + Vec3::Y * up);
    match (below.known.expedition.kind, rng.unit() < 0.5) {
        (DungeonKind::Tomb, true) => {
            mesher.tapered(lying(3.0, 1.1), Vec3::Y, [vec2(2.2, 2.0), vec2(2.2, 2.6)], stone(below) * 0.8);
            mesher.tapered(lying(3.2, 2.5), Vec3::Y, [vec2(0.6, 2.3), vec2(0.6, 2.9)], hex(0xb0573a));
        }
        (DungeonKind::Tomb, false) => lying(1.4, 0.0).into_iter().for_each(|foot| {
            mesher.turned(foot, 1.6, [0.5, 1.1], 7, hex(0x3f8f86));
            mesher.turned(foot + Vec3::Y * 1.6, 1.1, [1.1, 0.45], 7, hex(0x58a89c));
        }),
        (DungeonKind::Cave, true) => [lying(1.6, 0.0), lying(0.3, 0.0)].concat().into_iter().for_each(|foot| {
            mesher.turned(foot, rng.between(2.0, 6.0), [1.1, 0.0], 5, stone(below));
        }),
        (DungeonKind::Cave, false) => lying(1.3, 0.0).into_iter().for_each(|foot| {
            let tall = rng.between(1.0, 2.8);
            mesher.turned(foot, tall, [0.3, 0.22], 5, BONE);
            mesher.glowing(0.4, |mesher| {
                mesher.turned(
                    foot + Vec3::Y * tall,
                    0.7,
                    [1.1, 0.2],
                    7,
                    hex(0x2fb8a6) * below.brightness(foot).min(0.7),
                )
            });
        }),
        (DungeonKind::OldWorkings, true) => lying(1.2, 0.0).into_iter().for_each(|foot| {
            mesher.turned(foot, 2.8, [1.0, 1.0], 8, TIMBER * 0.8);
            mesher.turned(foot + Vec3::Y * 1.9, 0.25, [1.08, 1.08], 8, IRON);
        }),
        (DungeonKind::OldWorkings, false) => {
            mesher.tapered(
                [at + Vec3::Y * 0.6, at + Vec3::Y * 2.6],
                along,
                [vec2(3.0, 1.8), vec2(3.9, 2.4)],
                hex(0x8a4a2c),
            );
            mesher.lump(at + Vec3::Y * 2.6, vec3(1.3, 0.6, 1.0), RUBBLE, rng);
        }
        (DungeonKind::Outpost, true) => {
            mesher.tapered(lying(2.4, 3.0), Vec3::Y, [Vec2::splat(0.4); 2], OLD_TIMBER);
            [lying(1.9, 0.0), lying(0.6, 0.0)]
                .concat()
                .into_iter()
                .for_each(|foot| mesher.shard(foot, foot + Vec3::Y * 6.0 + side.ahead * 0.8, 0.45, STEEL));
        }
        (DungeonKind::Outpost, false) => {
            mesher.turned(at, 3.0, [0.45, 1.1], 6, IRON);
            mesher.glowing(0.8, |mesher| {
                mesher.shard(at + Vec3::Y * 2.8, at + Vec3::Y * 5.2, 1.3, hex(0xb060ff) * below.brightness(at).min(0.8))
            });
        }
    }
}

fn draw_climb(below: Below, mesher: &mut Mesher, floor: Frame, climb: Climb) {
    let across = |up: f32, ahead: f32, half: f32| [-half, half].map(|right| floor.point(right, up, ahead));
    if climb == Climb::Rug {
        mesher.tapered(across(0.1, 0.0, 3.8), Vec3::Y, [vec2(0.2, 6.0); 2], hex(0xd9a441));
        return mesher.tapered(across(0.15, 0.0, 3.3), Vec3::Y, [vec2(0.2, 5.0); 2], hex(0xa82c34));
    }
    for step in (0..6_u8).map(f32::from) {
        let (up, shade) =
            if climb == Climb::Up { (0.6 + 1.3 * step, 1.0) } else { (-0.9 - 0.9 * (5.0 - step), 0.1 + 0.15 * step) };
        let ahead = if climb == Climb::Up { 1.0 + 0.75 * step } else { 1.2 * step - 3.0 };
        mesher.tapered(across(up, ahead, 3.5), Vec3::Y, [vec2(1.3, 1.25); 2], stone(below) * shade);
    }
}

fn draw_omen(mesher: &mut Mesher, floor: Frame, omen: Omen, mut rng: VisualRng) {
    for nth in [-1.0, 0.0, 1.0] {
        let at = floor.point(nth * 1.9 + rng.signed() * 0.5, 0.1, rng.signed() * 2.0);
        match omen {
            Omen::Bones => draw_bones(mesher, at, rng),
            Omen::Stains => mesher.turned(at, 0.1 + 0.02 * nth, [rng.between(1.2, 2.0); 2], 7, hex(0x6e1414)),
            Omen::Scratches => mesher.tapered(
                [floor.point(nth * 1.3 - 1.5, 0.1, -3.0), floor.point(nth * 1.3 + 1.5, 0.1, 3.0)],
                Vec3::Y,
                [vec2(0.2, 0.5), vec2(0.2, 0.15)],
                hex(0x1a1512),
            ),
        }
    }
}

/// Draws what a sprung trap has left, or a chalk cross on a trap that has been found.
fn draw_snare(mesher: &mut Mesher, floor: Frame, snare: Snare, is_sprung: bool) {
    let spots = [[-2.0, -1.5], [0.0, 0.5], [2.0, -1.0], [-1.5, 2.2], [1.8, 2.3]];
    match snare {
        Snare::SpikedPit | Snare::PoisonedSpikes if is_sprung => spots
            .into_iter()
            .for_each(|[right, ahead]| mesher.turned(floor.point(right, -6.0, ahead), 3.6, [0.5, 0.0], 4, STEEL)),
        Snare::FireChute | Snare::TiltingFloor if is_sprung => {
            let color = if snare == Snare::FireChute { FLAME * vec3(0.6, 0.25, 0.1) } else { hex(0x7fe030) };
            mesher
                .glowing(0.8, |mesher| mesher.beam(floor.at(0.0, -4.2), floor.at(0.0, -4.0), floor.ahead, 7.0, color));
        }
        _ if is_sprung && snare.is_a_hole() => {}
        _ => [-2.8, 2.8].into_iter().for_each(|slant| {
            mesher.tapered(
                [floor.point(-2.8, 0.15, -slant), floor.point(2.8, 0.15, slant)],
                Vec3::Y,
                [vec2(0.2, 0.5); 2],
                CHALK * 1.4,
            )
        }),
    }
}

fn draw_hoard(mesher: &mut Mesher, floor: Frame, hoard: &Hoard, mut rng: VisualRng) {
    let size = 1.2 + (hoard.worth().get() as f32 / 500.0).sqrt().min(1.6);
    mesher.tapered([floor.point(-1.6, 1.0, 2.6), floor.point(1.6, 1.0, 2.6)], Vec3::Y, [Vec2::splat(2.0); 2], TIMBER);
    mesher.glowing(1.0, |mesher| {
        mesher.lump(floor.point(0.0, 2.0, 2.6), vec3(1.4, 0.6, 0.9), GOLD, rng);
        mesher.lump(floor.floor, vec3(size, size * 0.55, size), GOLD * 0.8, rng);
        for _ in 0..12 {
            let at = floor.point(rng.signed() * 3.4, 0.1, rng.signed() * 2.8);
            let color =
                if hoard.gems_gp > 0 { rng.pick(&[GOLD, hex(0xff2a4a), hex(0x1fd672), hex(0x3a6bff)]) } else { GOLD };
            mesher.shard(at, at + Vec3::Y * 0.8, 0.7, color);
        }
    });
}
