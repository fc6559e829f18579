//! What grows and lies about on the surface.

use crate::scene::mesh::mesher::Mesher;
use crate::scene::mesh::palette::{OLD_TIMBER, hex};
use crate::scene::mesh::visual_rng::VisualRng;
use bevy::prelude::*;

/// A tree with a chance of `woodiness`, and otherwise perhaps a bush, a stone or a tuft.
pub fn draw_growth(mesher: &mut Mesher, at: Vec3, scale: f32, woodiness: f32, mut rng: VisualRng) {
    let size = scale * rng.between(0.75, 1.25);
    let (is_tree, kind) = (rng.unit() < woodiness, rng.unit());
    match kind {
        ..0.72 if is_tree => {
            let needles = hex(0x2f6144).lerp(hex(0x467445), rng.unit());
            mesher.turned(at, 4.0 * size, [0.6 * size, 0.45 * size], 4, OLD_TIMBER * 0.7);
            for tier in 0..3 {
                let tier = tier as f32;
                let base = at + Vec3::Y * (2.6 + 3.7 * tier) * size;
                mesher.turned(
                    base,
                    (7.2 - 0.5 * tier) * size,
                    [(4.2 - 1.0 * tier) * size, 0.0],
                    6,
                    needles * (0.85 + 0.14 * tier),
                );
            }
        }
        _ if is_tree => {
            let leaves = rng.pick(&[hex(0x6b9444), hex(0x86a048), hex(0xc79038), hex(0x5c8a48)]);
            mesher.turned(at, 6.5 * size, [0.75 * size, 0.45 * size], 4, OLD_TIMBER * 0.8);
            mesher.lump(at + Vec3::Y * 9.5 * size, vec3(4.8, 4.4, 4.8) * size, leaves, rng);
            mesher.lump(
                at + (vec3(0.0, 7.0, 0.0) + rng.offset() * vec3(3.5, 1.0, 3.5)) * size,
                Vec3::splat(3.1 * size),
                leaves * 0.8,
                rng,
            );
        }
        ..0.09 => mesher.lump(at + Vec3::Y * 0.8 * size, vec3(2.0, 1.5, 2.0) * size, hex(0x4b7840), rng),
        ..0.15 => mesher.lump(at + Vec3::Y * 0.3 * size, vec3(1.7, 1.1, 1.4) * size, hex(0x8a8d92), rng),
        ..0.4 if scale < 1.5 => {
            for _ in 0..2 {
                mesher.shard(at, at + rng.offset() * 0.6 + Vec3::Y * 1.6, 0.5, hex(0x8fae58));
            }
        }
        _ => {}
    }
}
