//! Keeps the ground and the camp up to date with the camera, rebuilding them only when it has moved.

use super::Diorama;
use super::camp::Camp;
use super::cut::Cut;
use super::ground::Ground;
use super::mesher::{Light, Mesher};
use super::paint::{Easel, Finish, Part};
use super::rig::Rig;
use super::sky::draw_sky;
use super::stream::{HALF_SIZE, draw_stream};
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;

/// A mesh, and what it was built from.
struct Kept<Key> {
    key: Option<Key>,
    part: Option<Part>,
}

impl<Key> Default for Kept<Key> {
    fn default() -> Self {
        Self { key: None, part: None }
    }
}

impl<Key: PartialEq> Kept<Key> {
    fn refresh(&mut self, key: Key, show: impl FnOnce(Option<Part>) -> Option<Part>) {
        if self.key.as_ref() != Some(&key) {
            (self.key, self.part) = (Some(key), show(self.part.take()));
        }
    }
}

#[derive(Component, Default)]
pub struct Scenery {
    ground: Kept<(u64, [i32; 9])>,
    camp: Kept<(u64, i32, bool)>,
    stream: Kept<(u64, bool)>,
    /// Whether the camp is in the part of the block that is on show.
    pub shows_the_camp: bool,
}

pub fn rebuild(mut easel: Easel, dioramas: Query<(Entity, &RenderLayers, &Diorama, &Rig, &mut Scenery)>) {
    for (entity, layers, diorama, rig, scenery) in dioramas {
        let Scenery { ground, camp, stream, shows_the_camp } = scenery.into_inner();
        let (mine, layout, pose, owner) = (diorama.mine(), &diorama.layout, rig.now, (entity, layers));
        let (claim, seed) = (&mine.claim, mine.claim.scenery_seed);
        let placer = claim.site.is_placer();

        // Movements smaller than these steps would change the picture by less than a pixel or two.
        let (step, yaw) = (pose.distance / 200.0, (pose.yaw * 400.0) as i32);
        let [x, y, z] = (pose.focus / step.log2().ceil().exp2()).as_ivec3().to_array();
        let dug = (layout.shown.iter().sum::<f32>() / step.max(2.0).log2().ceil().exp2()) as i32;
        let seen = [
            x,
            y,
            z,
            yaw,
            (pose.distance.ln() * 80.0) as i32,
            pose.looks_down().into(),
            dug,
            (rig.aspect * 20.0) as i32,
            placer.into(),
        ];
        ground.refresh((seed, seen), |old| {
            let mut mesher = Mesher::lit(Light::dusk(pose.right()));
            let cut = Cut::through(layout, pose, rig.aspect);
            let (ground, across) = (Ground { cut: &cut, claim }, pose.focus.dot(pose.right()));
            let sky = match () {
                _ if placer => Some(((pose.back().xz().abs() * HALF_SIZE).element_sum() + 4.0, [0.0; 2])),
                _ if pose.looks_down() => {
                    ground.draw_map(&mut mesher);
                    None
                }
                _ => {
                    ground.draw_block(&mut mesher);
                    Some((cut.farthest_back() + cut.thickness, cut.sides.map(|side| side - across)))
                }
            };
            if let Some((back, hidden)) = sky.filter(|_| !claim.site.deep && !pose.looks_down()) {
                draw_sky(&mut mesher, pose, cut.place(across, 0.0, back), seed, hidden);
            }
            *shows_the_camp = placer || !pose.looks_down() && cut.shows_the_camp();
            easel.show(old, mesher, if pose.looks_down() { Finish::Map } else { Finish::Ground }, owner)
        });

        let camp_site = Camp::of(mine, pose);
        camp.refresh((diorama.revision, yaw, *shows_the_camp), |old| {
            let mut mesher = Mesher::lit(camp_site.light);
            if *shows_the_camp {
                if claim.site.deep && !placer {
                    camp_site.draw_cavern(&mut mesher, mine);
                }
                camp_site.draw(&mut mesher, mine, layout.axis);
            }
            easel.show(old, mesher, Finish::Solid, owner)
        });

        stream.refresh((seed, placer), |old| {
            let mut mesher = Mesher::lit(if claim.site.deep { camp_site.light } else { Light::dusk(Vec3::X) });
            if placer {
                draw_stream(&mut mesher, claim);
            }
            easel.show(old, mesher, Finish::Solid, owner)
        });
    }
}
