//! Doors in their frames, as they swing, shudder or fly apart; and what covers or hints at one.

use crate::scene::below::halls::stone;
use crate::scene::diorama::party::Below;
use crate::scene::mesh::canvas::Canvas;
use crate::scene::mesh::course::Frame;
use crate::scene::mesh::mesher::Mesher;
use crate::scene::mesh::palette::{CANVAS, IRON, STEEL, TIMBER, hex};
use crate::scene::mesh::visual_rng::{VisualRng, ramp};
use crate::scene::models::chamber::BONE;
use crate::scene::models::door::{DOOR_FT, draw_leaf};
use bevy::prelude::*;
use shiftboss_game::orders::Deed;
use shiftboss_game::views::{Edge, Hang, SeenDoor, Way};
use shiftboss_rules::doors::DoorKind;

pub(super) fn draw_doors(below: Below, canvas: &mut Canvas) {
    for (glimpse, cell) in below.lit() {
        for way in Way::each() {
            let (side, mesher) = (below.side(glimpse, way), &mut canvas.solid);
            mesher.light = below.light_at(side.floor - side.ahead * 2.0);
            mesher.light.fill *= 1.6;
            // A door lit from both sides is drawn once, from the side that was seen first.
            let is_drawn_already = cell
                .link(way)
                .is_some_and(|beyond| beyond < glimpse.cell && below.lit().any(|(other, _)| other.cell == beyond));
            match cell.edge(way) {
                Edge::Door(door) if !is_drawn_already => {
                    let is_at_it = glimpse.cell == below.known.expedition.here
                        && below.known.expedition.last_deed.and_then(Deed::way) == Some(way);
                    draw_door(below, mesher, side, door, below.known.expedition.last_deed.filter(|_| is_at_it));
                }
                Edge::Curtain => (0..8_u8).map(f32::from).for_each(|fold| {
                    let foot = side.point(
                        fold - 3.5,
                        0.2,
                        -0.5 - 0.3 * (fold % 2.0) + 0.1 * (canvas.seconds * 1.5 + fold).sin(),
                    );
                    mesher.tapered(
                        [foot, side.point(fold - 3.5, 8.4, -0.4)],
                        side.right(),
                        [vec2(1.05, 0.3); 2],
                        hex(0xa82c34) * (1.0 - 0.3 * (fold % 2.0)),
                    );
                }),
                Edge::Plaster => mesher.tapered(
                    [side.point(0.0, 0.0, -0.6), side.point(0.0, 8.0, -0.6)],
                    side.right(),
                    [vec2(7.0, 0.3); 2],
                    CANVAS,
                ),
                Edge::Hollow(wear) => draw_a_hollow(mesher, side, wear.is_some()),
                _ => {}
            }
        }
    }
}

/// Draws a door. `deed` is what the party has just done to it.
fn draw_door(below: Below, mesher: &mut Mesher, side: Frame, door: SeenDoor, deed: Option<Deed>) {
    let (half, seconds) = (door.barrier.width_ft.min(8) as f32 / 2.0, below.march.seconds);
    for jamb in [-1.0, 1.0] {
        let foot = side.at(jamb * (half + 5.0) / 2.0, 0.0);
        mesher.tapered(
            [foot, foot + Vec3::Y * (DOOR_FT + 0.6)],
            side.right(),
            [vec2(5.0 - half, 1.6); 2],
            stone(below) * 0.85,
        );
    }
    let has_just_moved =
        matches!(deed, Some(Deed::Force(_) | Deed::Chop(_) | Deed::Cast(..) | Deed::Seek(_) | Deed::Work(..)));
    let progress = if has_just_moved { ramp(0.2, 0.65, seconds) } else { 1.0 };
    let hinge = side.at(-half, 0.0);
    match door.hang {
        Hang::Wrecked => (0..8).for_each(|plank| {
            let mut rng = VisualRng::of([124, plank]);
            let stood = side.at(rng.signed() * half, DOOR_FT / 2.0);
            let at = stood.lerp(side.point(rng.signed() * 4.0, 0.3, rng.between(-1.0, 5.0)), progress);
            let along = Vec3::Y.lerp(rng.offset().with_y(0.08), progress) * rng.between(1.5, 3.0);
            mesher.beam(
                at - along,
                at + along,
                side.ahead,
                0.6,
                if door.barrier.kind == DoorKind::Iron { IRON } else { TIMBER },
            );
        }),
        Hang::Open | Hang::SpikedOpen if door.barrier.kind == DoorKind::Portcullis => {
            draw_leaf(mesher, door.barrier, hinge + Vec3::Y * 6.6 * progress, side.right())
        }
        Hang::Open | Hang::SpikedOpen => {
            draw_leaf(mesher, door.barrier, hinge, Quat::from_rotation_y(1.5 * progress) * side.right())
        }
        Hang::Shut | Hang::SpikedShut => {
            let shudder =
                f32::from(has_just_moved) * ramp(0.15, 0.2, seconds) * ramp(0.7, 0.2, seconds) * (seconds * 50.0).sin();
            draw_leaf(mesher, door.barrier, hinge + side.ahead * 0.3 * shudder, side.right());
        }
    }
    if matches!(door.hang, Hang::SpikedOpen | Hang::SpikedShut) {
        mesher.shard(side.point(1.0 - half, 1.2, -1.4), side.point(1.0 - half, -0.2, -0.2), 0.6, STEEL * 1.4);
    }
}

/// Draws a hollow wall's chalk outline, and any fittings that might open it: a sconce, a face and a stone.
fn draw_a_hollow(mesher: &mut Mesher, side: Frame, has_fittings: bool) {
    let on = |right: f32, up: f32| side.point(right, up, -0.9);
    for pair in [on(-2.2, 0.0), on(-2.2, 7.0), on(2.2, 7.0), on(2.2, 0.0)].windows(2) {
        mesher.beam(pair[0], pair[1], side.ahead, 0.25, BONE * 1.6);
    }
    if has_fittings {
        mesher.turned(on(-3.6, 4.6), 1.4, [0.15, 0.6], 5, IRON * 1.5);
        mesher.lump(on(3.6, 5.2), vec3(0.8, 1.0, 0.8), BONE, VisualRng::of([125]));
        mesher.beam(on(3.0, 2.0), on(4.4, 2.0), Vec3::Y, 1.0, hex(0x58a89c));
    }
}
