//! What grows and lies about on the surface.

use crate::scene::mesh::mesher::Mesher;
use crate::scene::mesh::outdoors::Outdoors;
use crate::scene::mesh::palette::{OLD_TIMBER, hex};
use crate::scene::mesh::visual_rng::VisualRng;
use bevy::prelude::*;
use shiftboss_rules::land::region::Terrain;
use shiftboss_rules::weather::Season;

/// The colours of leaves in spring, summer and autumn.
const LEAVES: [[Vec3; 3]; 3] = [
    [hex(0x76a048), hex(0x8aac52), hex(0xb4c468)],
    [hex(0x6b9444), hex(0x86a048), hex(0x5c8a48)],
    [hex(0xd89030), hex(0xc2582c), hex(0xd8b440)],
];

/// A tree with a chance of `woodiness` in the hills, and otherwise perhaps a bush, a stone or a tuft.
pub fn draw_growth(
    mesher: &mut Mesher,
    at: Vec3,
    scale: f32,
    (outdoors, woodiness): (Outdoors, f32),
    mut rng: VisualRng,
) {
    let size = scale * rng.between(0.75, 1.25);
    let (is_tree, kind) = (rng.unit() < woodiness * outdoors.woodedness(), rng.unit());
    let conifers = [0.1, 0.55, 0.6, 1.0, 0.0, 0.0, 0.0][outdoors.terrain as usize];
    let is_stony = matches!(outdoors.terrain, Terrain::Mountains | Terrain::Lava);
    match kind {
        _ if is_tree && kind < conifers => {
            let needles = hex(0x2f6144).lerp(hex(0x467445), rng.unit()).lerp(Vec3::ONE, 0.4 * outdoors.snow());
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
        _ if is_tree && outdoors.season == Season::Winter => {
            mesher.turned(at, 11.0 * size, [0.75 * size, 0.0], 4, OLD_TIMBER * 0.8);
            for fork in [4.0, 5.5, 7.0].map(|up| at + Vec3::Y * up * size) {
                let tip = fork + (rng.offset().with_y(0.0).normalize_or(Vec3::X) * 3.6 + Vec3::Y * 4.5) * size;
                mesher.shard(fork, tip, 0.6 * size, OLD_TIMBER * 0.8);
            }
        }
        _ if is_tree => {
            let leaves = rng.pick(&LEAVES[outdoors.season as usize]);
            mesher.turned(at, 6.5 * size, [0.75 * size, 0.45 * size], 4, OLD_TIMBER * 0.8);
            mesher.lump(at + Vec3::Y * 9.5 * size, vec3(4.8, 4.4, 4.8) * size, leaves, rng);
            mesher.lump(
                at + (vec3(0.0, 7.0, 0.0) + rng.offset() * vec3(3.5, 1.0, 3.5)) * size,
                Vec3::splat(3.1 * size),
                leaves * 0.8,
                rng,
            );
        }
        ..0.2 if is_stony => {
            let crag = outdoors.ground(1.0) * 0.8;
            mesher.lump(at + Vec3::Y * size, vec3(2.6, 2.0 + 16.0 * kind, 2.4) * size, crag, rng)
        }
        _ if outdoors.terrain.is_barren() && kind > 0.1 => {}
        ..0.04 if outdoors.terrain == Terrain::Fields => {
            mesher.turned(at, 2.6 * size, [2.4 * size, 2.2 * size], 6, hex(0xd2b45a));
            mesher.turned(at + Vec3::Y * 2.6 * size, 3.0 * size, [2.6 * size, 0.0], 6, hex(0xdcc068));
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
