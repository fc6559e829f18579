//! Doors in their frames, as they swing, shudder or fly apart; and what covers or hints at one.

use super::Below;
use super::furnishings::GOLD;
use crate::delve::chart::{Edge, SeenDoor};
use crate::delve::deed::Deed;
use crate::delve::dungeon::Hang;
use crate::delve::grid::Way;
use crate::gui::scene::chamber::BONE;
use crate::gui::scene::course::Frame;
use crate::gui::scene::grain::{Grain, ramp};
use crate::gui::scene::live::Canvas;
use crate::gui::scene::mesher::Mesher;
use crate::gui::scene::palette::{CANVAS, IRON, RUBBLE, STEEL, TIMBER, hex};
use crate::rules::doors::DoorKind;
use crate::rules::forcing::Barrier;
use bevy::prelude::*;

const DOOR_FT: f32 = 7.6;

/// From its hinge, along `across`.
pub fn draw_leaf(mesher: &mut Mesher, barrier: Barrier, hinge: Vec3, across: Vec3) {
    let (width, at) = (barrier.width_ft.min(8) as f32, |along: f32, up: f32| hinge + across * along + Vec3::Y * up);
    let (color, gap, thick) = match barrier.kind {
        DoorKind::Portcullis => (IRON * 1.3, 0.7, 0.35),
        DoorKind::Iron => (STEEL * 0.5, 0.03, 0.5),
        DoorKind::Secret => (RUBBLE * 1.2, 0.03, 1.1),
        _ => (TIMBER, 0.09, if barrier.is_heavy { 1.1 } else { 0.5 }),
    };
    for plank in (0..width as u8).map(f32::from) {
        let tone = color * (0.85 + 0.15 * (plank * 2.4).sin());
        mesher.tapered([at(plank + 0.5, 0.0), at(plank + 0.5, DOOR_FT)], across, [vec2(1.0 - gap, thick); 2], tone);
    }
    let bands: &[f32] = match barrier.kind {
        DoorKind::Secret => &[],
        DoorKind::Wooden | DoorKind::Trap => &[1.5, 6.0],
        _ => &[0.8, 2.8, 4.8, 6.8],
    };
    bands.iter().for_each(|&up| {
        mesher.tapered([at(0.0, up), at(width, up)], Vec3::Y, [vec2(0.45, thick + 0.2); 2], IRON * 0.7)
    });
    if barrier.lock.is_some() {
        mesher.tapered([at(width - 1.0, 3.1), at(width - 1.0, 4.5)], across, [vec2(1.2, thick + 0.7); 2], GOLD * 0.9);
    }
}

impl Below<'_> {
    pub(super) fn draw_doors(self, canvas: &mut Canvas) {
        for (glimpse, cell) in self.lit() {
            for way in Way::each() {
                let (side, mesher) = (self.side(glimpse, way), &mut canvas.solid);
                mesher.light = self.light_at(side.floor - side.ahead * 2.0);
                mesher.light.fill *= 1.6;
                // One that is seen from both sides is drawn from the side that was seen first.
                let is_drawn_already = cell
                    .link(way)
                    .is_some_and(|beyond| beyond < glimpse.cell && self.lit().any(|(other, _)| other.cell == beyond));
                match cell.edge(way) {
                    Edge::Door(door) if !is_drawn_already => {
                        let is_at_it = glimpse.cell == self.known.it.here
                            && self.known.it.last_deed.and_then(Deed::way) == Some(way);
                        self.draw_door(mesher, side, door, self.known.it.last_deed.filter(|_| is_at_it));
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

    /// `deed` is what has just been done to it.
    fn draw_door(self, mesher: &mut Mesher, side: Frame, door: SeenDoor, deed: Option<Deed>) {
        let (half, seconds) = (door.barrier.width_ft.min(8) as f32 / 2.0, self.march.seconds);
        for jamb in [-1.0, 1.0] {
            let foot = side.at(jamb * (half + 5.0) / 2.0, 0.0);
            mesher.tapered(
                [foot, foot + Vec3::Y * (DOOR_FT + 0.6)],
                side.right(),
                [vec2(5.0 - half, 1.6); 2],
                self.stone() * 0.85,
            );
        }
        let has_just_moved =
            matches!(deed, Some(Deed::Force(_) | Deed::Chop(_) | Deed::Cast(..) | Deed::Seek(_) | Deed::Work(..)));
        let progress = if has_just_moved { ramp(0.2, 0.65, seconds) } else { 1.0 };
        let hinge = side.at(-half, 0.0);
        match door.hang {
            Hang::Wrecked => (0..8).for_each(|plank| {
                let mut grain = Grain::of([124, plank]);
                let stood = side.at(grain.signed() * half, DOOR_FT / 2.0);
                let at = stood.lerp(side.point(grain.signed() * 4.0, 0.3, grain.between(-1.0, 5.0)), progress);
                let along = Vec3::Y.lerp(grain.offset().with_y(0.08), progress) * grain.between(1.5, 3.0);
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
                let shudder = f32::from(has_just_moved)
                    * ramp(0.15, 0.2, seconds)
                    * ramp(0.7, 0.2, seconds)
                    * (seconds * 50.0).sin();
                draw_leaf(mesher, door.barrier, hinge + side.ahead * 0.3 * shudder, side.right());
            }
        }
        if matches!(door.hang, Hang::SpikedOpen | Hang::SpikedShut) {
            mesher.shard(side.point(1.0 - half, 1.2, -1.4), side.point(1.0 - half, -0.2, -0.2), 0.6, STEEL * 1.4);
        }
    }
}

/// Its outline in chalk, and the sconce, the face and the stone that might work it.
fn draw_a_hollow(mesher: &mut Mesher, side: Frame, has_fittings: bool) {
    let on = |right: f32, up: f32| side.point(right, up, -0.9);
    for pair in [on(-2.2, 0.0), on(-2.2, 7.0), on(2.2, 7.0), on(2.2, 0.0)].windows(2) {
        mesher.beam(pair[0], pair[1], side.ahead, 0.25, BONE * 1.6);
    }
    if has_fittings {
        mesher.turned(on(-3.6, 4.6), 1.4, [0.15, 0.6], 5, IRON * 1.5);
        mesher.lump(on(3.6, 5.2), vec3(0.8, 1.0, 0.8), BONE, Grain::of([125]));
        mesher.beam(on(3.0, 2.0), on(4.4, 2.0), Vec3::Y, 1.0, hex(0x58a89c));
    }
}
