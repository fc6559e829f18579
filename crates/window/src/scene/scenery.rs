//! Keeps the ground and the camp up to date with the camera, rebuilding them only when it has moved.

use crate::scene::below::halls::{draw_bedrock, draw_halls};
use crate::scene::diorama::Diorama;
use crate::scene::mesh::mesher::{Light, Mesher};
use crate::scene::mesh::paint::{Finish, MeshSpawner, Part};
use crate::scene::mesh::slice::Slice;
use crate::scene::models::camp::Camp;
use crate::scene::models::chamber::draw_landmark;
use crate::scene::models::cut::Cut;
use crate::scene::models::fixtures::draw_fixtures;
use crate::scene::models::flood::{draw_drain, draw_flood};
use crate::scene::models::ghost::draw_plans;
use crate::scene::models::ground::Ground;
use crate::scene::models::sky::draw_sky;
use crate::scene::models::stream::{HALF_SIZE, draw_stream};
use crate::scene::rig::Rig;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use shiftboss_rules::weather::Weather;

/// Only the latest are drawn, so that an old mine costs no more than a young one.
const MOST_CHAMBERS: usize = 8;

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

    fn clear(&mut self, spawner: &mut MeshSpawner) {
        spawner.remove(std::mem::take(self).part);
    }
}

#[derive(Component, Default)]
pub struct Scenery {
    /// The rooms and passages that a party's light reaches.
    halls: Kept<(u64, [i32; 2], bool)>,
    bedrock: Kept<u64>,
    ground: Kept<(u64, [i32; 9])>,
    sky: Kept<(u64, [i32; 9])>,
    /// How far back the sky hangs and what part of it the block hides, across, if there is a sky.
    horizon: Option<(f32, [f32; 2])>,
    camp: Kept<(u64, i32, bool)>,
    stream: Kept<(u64, bool)>,
    chambers: Kept<(u64, Slice)>,
    flood: Kept<(u64, i32, Slice)>,
    plans: Kept<(u64, i32, i32, Slice)>,
    /// Whether the camp is in the part of the block that is on show.
    pub shows_the_camp: bool,
}

pub fn rebuild(mut spawner: MeshSpawner, dioramas: Query<(Entity, &RenderLayers, &Diorama, &Rig, &mut Scenery)>) {
    for (entity, layers, diorama, rig, scenery) in dioramas {
        let Scenery { halls, bedrock, ground, sky, horizon, camp, stream, chambers, flood, plans, shows_the_camp } =
            scenery.into_inner();
        let (mine, layout, pose, owner) = (diorama.mine(), &diorama.layout, rig.now, (entity, layers));
        if let Some(below) = diorama.below() {
            [&mut *ground, sky].into_iter().for_each(|kept| kept.clear(&mut spawner));
            camp.clear(&mut spawner);
            chambers.clear(&mut spawner);
            flood.clear(&mut spawner);
            plans.clear(&mut spawner);
            let turned = [pose.yaw, pose.pitch].map(|angle| (angle * 8.0).floor() as i32);
            halls.refresh((diorama.revision, turned, pose.looks_down()), |old| {
                spawner.show(old, draw_halls(below, pose), Finish::Solid, owner)
            });
            bedrock.refresh(diorama.revision, |old| spawner.show(old, draw_bedrock(below), Finish::Map, owner));
            continue;
        }
        halls.clear(&mut spawner);
        bedrock.clear(&mut spawner);
        let (claim, seed) = (&mine.claim, mine.claim.scenery_seed);
        let placer = claim.site.is_placer();
        let snow: u8 = match diorama.view().weather.this_week {
            Weather::ThinSnow => 6,
            Weather::DeepSnow => 10,
            _ => 0,
        };

        let yaw = (pose.yaw * 400.0) as i32;
        // A rebuild key, quantised to `share` of the camera's distance, since smaller moves hardly change the picture.
        let seen = |share: f32| {
            let step = (pose.distance * share).log2().ceil().exp2();
            let [x, y, z] = (pose.focus / step).as_ivec3().to_array();
            let dug = (layout.shown.iter().sum::<f32>() / step.max(4.0)) as i32;
            let distance = (pose.distance.ln() / share * 0.4) as i32;
            (
                seed,
                [
                    x,
                    y,
                    z,
                    yaw,
                    distance,
                    pose.looks_down().into(),
                    dug,
                    (rig.aspect * 2.0 * rig.reach().x * 20.0) as i32,
                    snow.into(),
                ],
            )
        };
        ground.refresh(seen(0.03), |old| {
            let mut mesher = Mesher::lit(Light::dusk(pose.right()));
            let cut = Cut::through(layout, pose, rig.aspect * 2.0 * rig.reach().x);
            let ground = Ground { cut: &cut, claim, layout, snow: f32::from(snow) / 10.0 };
            *horizon = match () {
                _ if placer => Some(((pose.back().xz().abs() * HALF_SIZE).element_sum() + 4.0, [0.0; 2])),
                _ if pose.looks_down() => {
                    ground.draw_map(&mut mesher);
                    None
                }
                _ => {
                    ground.draw_block(&mut mesher);
                    (cut.shows_the_surface() || cut.shows_an_end())
                        .then_some((cut.farthest_back() + cut.thickness, cut.sides))
                }
            };
            sky.key = None;
            *shows_the_camp = placer || !pose.looks_down() && cut.shows_the_camp() && cut.shows_the_surface();
            spawner.show(old, mesher, if pose.looks_down() { Finish::Map } else { Finish::Ground }, owner)
        });
        sky.refresh(seen(0.004), |old| {
            let (mut mesher, across) = (Mesher::lit(Light::NONE), pose.focus.dot(pose.right()));
            if let Some((back, hidden)) = horizon.filter(|_| !claim.site.deep && !pose.looks_down()) {
                draw_sky(
                    &mut mesher,
                    pose,
                    pose.right() * across + pose.back() * back,
                    seed,
                    (layout.foot() == 0.0).then(|| hidden.map(|side| side - across)),
                );
            }
            spawner.show(old, mesher, Finish::Ground, owner)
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
            spawner.show(old, mesher, Finish::Solid, owner)
        });

        let sliced = |mesher: Mesher| match rig.slice {
            Slice::WHOLE => mesher,
            slice => mesher.keeping(|corners| corners.iter().any(|corner| slice.holds(corner.y))),
        };
        chambers.refresh((diorama.revision, rig.slice), |old| {
            let mut mesher = Mesher::lit(Light::NONE);
            draw_fixtures(&mut mesher, mine, layout);
            mine.affairs
                .landmarks
                .iter()
                .rev()
                .take(MOST_CHAMBERS)
                .filter(|landmark| !mine.shows_the_parts_of(**landmark))
                .for_each(|landmark| draw_landmark(&mut mesher, layout, *landmark));
            draw_drain(
                &mut mesher,
                mine,
                mine.affairs.water.drain.is_some_and(|drain| drain.ready <= diorama.view().now),
            );
            spawner.show(old, sliced(mesher), Finish::Solid, owner)
        });
        flood.refresh((diorama.revision, layout.shown.iter().sum::<f32>() as i32, rig.slice), |old| {
            let mut mesher = Mesher::lit(Light::NONE);
            draw_flood(&mut mesher, mine, layout);
            spawner.show(old, sliced(mesher), Finish::Haze, owner)
        });
        // A chalk line keeps to about the same width on the screen.
        let thickness = (pose.distance / 900.0).max(0.12).log2().round();
        let being_dug: f32 = mine.plans.waiting.iter().map(|plan| layout.shown(plan.passage)).sum();
        plans.refresh((diorama.revision, thickness as i32, (2.0 * being_dug) as i32, rig.slice), |old| {
            let mut mesher = Mesher::lit(Light::NONE);
            draw_plans(mine, layout, thickness.exp2(), &mut mesher);
            spawner.show(old, sliced(mesher), Finish::Solid, owner)
        });
        stream.refresh((seed, placer), |old| {
            let mut mesher = Mesher::lit(if claim.site.deep { camp_site.light } else { Light::dusk(Vec3::X) });
            if placer {
                draw_stream(&mut mesher, claim);
            }
            spawner.show(old, mesher, Finish::Solid, owner)
        });
    }
}
