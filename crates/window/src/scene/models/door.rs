//! The leaf of a door.

use crate::scene::mesh::mesher::Mesher;
use crate::scene::mesh::palette::{GOLD, IRON, RUBBLE, STEEL, TIMBER};
use bevy::prelude::*;
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::forcing::Barrier;

pub const DOOR_FT: f32 = 7.6;

/// Draws a door's leaf from `hinge`, along `across`.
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
