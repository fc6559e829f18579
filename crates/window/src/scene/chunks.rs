//! The workings are drawn in chunks, and only a chunk that has changed is built again.

use crate::scene::diorama::Diorama;
use crate::scene::mesh::mesher::{Light, Mesher};
use crate::scene::mesh::paint::{Finish, MeshSpawner, Part};
use crate::scene::models::rubble::{draw_rubble, heaps, span_of};
use crate::scene::models::shaft::draw_shaft;
use crate::scene::models::timber::{draw_sets, sets};
use crate::scene::models::tunnel::{Detail, FACE_LIGHT_FT, TunnelPiece};
use crate::scene::rig::Rig;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use shiftboss_game::views::PassageId;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

const CHUNK_FT: u32 = 40;

/// Far from the camera, this much is one chunk.
const DISTANT_CHUNK_FT: u32 = 16 * CHUNK_FT;

/// Maps (passage, start, length) to the chunk's `signature` and its mesh.
#[derive(Component, Default)]
pub struct Chunks {
    built: HashMap<(PassageId, u32, u32), (u64, Option<Part>)>,
    /// How many chunks have ever been built.
    pub builds: u64,
}

pub fn rebuild(mut spawner: MeshSpawner, dioramas: Query<(Entity, &RenderLayers, &Diorama, &Rig, &mut Chunks)>) {
    for (entity, layers, diorama, rig, mut chunks) in dioramas {
        let mut old = std::mem::take(&mut chunks.built);
        for (key, stretch) in stretches(diorama, rig.now.eye()) {
            // An off-screen chunk keeps its old mesh until it comes into view.
            if !may_be_seen(&stretch, rig) {
                chunks.built.extend(old.remove_entry(&key));
                continue;
            }
            let in_the_air = diorama.collapse.map_or(0.0..0.0, |collapse| collapse.in_the_air(stretch.passage));
            let signature = signature(&stretch, !in_the_air.is_empty());
            let (built_from, mut part) = old.remove(&key).unzip();
            if built_from != Some(signature) {
                let mut mesher = Mesher::lit(Light::NONE);
                if stretch.passage == PassageId::SHAFT {
                    draw_shaft(&stretch, &mut mesher)
                } else {
                    stretch.draw_drift(&mut mesher)
                }
                draw_sets(&stretch, &mut mesher);
                draw_rubble(&stretch, &mut mesher, &diorama.view().falls, in_the_air);
                part = Some(spawner.show(part.flatten(), mesher, Finish::Solid, (entity, layers)));
                chunks.builds += 1;
            }
            chunks.built.insert(key, (signature, part.flatten()));
        }
        old.into_values().for_each(|(_, part)| spawner.remove(part));
    }
}

fn may_be_seen(tunnel: &TunnelPiece, rig: &Rig) -> bool {
    let middle = tunnel.layout.middle(tunnel.passage, tunnel.span.start.midpoint(tunnel.span.end));
    rig.may_see(middle, (tunnel.span.end - tunnel.span.start) / 2.0 + 30.0)
}

fn stretches(diorama: &Diorama, eye: Vec3) -> Vec<((PassageId, u32, u32), TunnelPiece<'_>)> {
    let (mine, layout) = (diorama.mine(), &diorama.layout);
    let mut stretches = Vec::new();
    // No chunks while a party is below: its scene draws the nearby workings itself.
    for passage in diorama.mine().passage_ids().filter(|_| diorama.below().is_none()) {
        let shown = layout.shown(passage);
        let stretch = |from: u32, length: u32| {
            let span = from as f32..shown.min((from + length) as f32);
            let nearest = eye.distance(layout.middle(passage, span.start.midpoint(span.end))) - length as f32 / 2.0;
            ((passage, from, length), TunnelPiece { mine, layout, passage, span, detail: Detail::at_distance(nearest) })
        };
        for from in (0..shown.ceil() as u32).step_by(DISTANT_CHUNK_FT as usize) {
            match stretch(from, DISTANT_CHUNK_FT) {
                whole if whole.1.detail == Detail::Distant => stretches.push(whole),
                whole => stretches.extend(
                    (from..whole.1.span.end.ceil() as u32)
                        .step_by(CHUNK_FT as usize)
                        .map(|from| stretch(from, CHUNK_FT)),
                ),
            }
        }
    }
    stretches
}

/// Hashes everything that a chunk's mesh depends on.
fn signature(stretch: &TunnelPiece, rock_is_falling: bool) -> u64 {
    let TunnelPiece { mine, layout, passage, span, detail } = stretch;
    let mut hasher = DefaultHasher::new();
    // In earlier chunks the face affects only the lighting, so round it to 3 ft to rebuild less often.
    let face = layout.shown(*passage).min(span.end + FACE_LIGHT_FT);
    let face = if stretch.ends_at_the_face() { face } else { (face / 3.0).floor() };
    let course =
        [span.start, span.end, span.end + 20.0].map(|along| stretch.frame(along).floor.to_array().map(f32::to_bits));
    (mine.claim.scenery_seed, detail, face.to_bits(), course).hash(&mut hasher);
    if *passage == PassageId::SHAFT {
        layout.shown.iter().for_each(|shown| (*shown > 0.0).hash(&mut hasher));
    }
    if *detail < Detail::Distant {
        sets(stretch).for_each(|(nth, _)| {
            (nth, mine.passage(*passage).sets[nth as usize].map(|set| set.material)).hash(&mut hasher)
        });
    }
    for heap in heaps(stretch).map(span_of) {
        (heap.start.to_bits(), heap.end.to_bits(), rock_is_falling).hash(&mut hasher);
    }
    hasher.finish()
}
