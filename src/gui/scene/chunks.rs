//! The workings are drawn in chunks, and only a chunk that has changed is built again.

use super::Diorama;
use super::mesher::{Light, Mesher};
use super::paint::{Easel, Finish, Part};
use super::rig::Rig;
use super::rubble::span_of;
use super::tunnel::{Detail, FACE_LIGHT_FT, Stretch};
use crate::rules::named::Named;
use crate::sim::workings::Passage;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

const CHUNK_FT: u32 = 40;

/// Far from the camera, this much is one chunk.
const DISTANT_CHUNK_FT: u32 = 16 * CHUNK_FT;

/// By passage, start and length: what each chunk was built from, and its mesh.
#[derive(Component, Default)]
pub struct Chunks {
    built: HashMap<(Passage, u32, u32), (u64, Option<Part>)>,
    /// How many chunks have ever been built.
    pub builds: u64,
}

pub fn rebuild(mut easel: Easel, dioramas: Query<(Entity, &RenderLayers, &Diorama, &Rig, &mut Chunks)>) {
    for (entity, layers, diorama, rig, mut chunks) in dioramas {
        let mut old = std::mem::take(&mut chunks.built);
        for (key, stretch) in stretches(diorama, rig.now.eye()) {
            // What cannot be seen stays as it was, until the camera comes to it.
            if !stretch.may_be_seen(rig) {
                chunks.built.extend(old.remove_entry(&key));
                continue;
            }
            let in_the_air = diorama.collapse.map_or(0.0..0.0, |collapse| collapse.in_the_air(stretch.passage));
            let signature = signature(&stretch, !in_the_air.is_empty());
            let (built_from, mut part) = old.remove(&key).unzip();
            if built_from != Some(signature) {
                let mut mesher = Mesher::lit(Light::NONE);
                if stretch.passage == Passage::Shaft {
                    stretch.draw_shaft(&mut mesher)
                } else {
                    stretch.draw_drift(&mut mesher)
                }
                stretch.draw_sets(&mut mesher);
                stretch.draw_rubble(&mut mesher, &diorama.view().falls, in_the_air);
                part = Some(easel.show(part.flatten(), mesher, Finish::Solid, (entity, layers)));
                chunks.builds += 1;
            }
            chunks.built.insert(key, (signature, part.flatten()));
        }
        old.into_values().for_each(|(_, part)| easel.remove(part));
    }
}

impl Stretch<'_> {
    fn may_be_seen(&self, rig: &Rig) -> bool {
        let middle = self.layout.middle(self.passage, self.span.start.midpoint(self.span.end));
        rig.may_see(middle, (self.span.end - self.span.start) / 2.0 + 30.0)
    }
}

fn stretches(diorama: &Diorama, eye: Vec3) -> Vec<((Passage, u32, u32), Stretch<'_>)> {
    let (mine, layout) = (diorama.mine(), &diorama.layout);
    let mut stretches = Vec::new();
    // A party's own scene draws as much of the workings as its light reaches.
    for &passage in Passage::ALL.iter().filter(|_| diorama.below().is_none()) {
        let shown = layout.shown(passage);
        let stretch = |from: u32, length: u32| {
            let span = from as f32..shown.min((from + length) as f32);
            let nearest = eye.distance(layout.middle(passage, span.start.midpoint(span.end))) - length as f32 / 2.0;
            ((passage, from, length), Stretch { mine, layout, passage, span, detail: Detail::at_distance(nearest) })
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

/// Sums up everything that a chunk's mesh depends on.
fn signature(stretch: &Stretch, rock_is_falling: bool) -> u64 {
    let Stretch { mine, layout, passage, span, detail } = stretch;
    let mut hasher = DefaultHasher::new();
    // Behind the last chunk only the light changes, and that can go by whole yards.
    let face = layout.shown(*passage).min(span.end + FACE_LIGHT_FT);
    let face = if stretch.ends_at_the_face() { face } else { (face / 3.0).floor() };
    let course =
        [span.start, span.end, span.end + 20.0].map(|along| stretch.frame(along).floor.to_array().map(f32::to_bits));
    (mine.claim.scenery_seed, detail, face.to_bits(), course).hash(&mut hasher);
    if *passage == Passage::Shaft {
        layout.shown.map(|shown| shown > 0.0).hash(&mut hasher);
    }
    if *detail < Detail::Distant {
        stretch.sets().for_each(|(nth, _)| {
            (nth, mine.passage(*passage).sets[nth as usize].map(|set| set.material)).hash(&mut hasher)
        });
    }
    for heap in stretch.heaps().map(span_of) {
        (heap.start.to_bits(), heap.end.to_bits(), rock_is_falling).hash(&mut hasher);
    }
    hasher.finish()
}
