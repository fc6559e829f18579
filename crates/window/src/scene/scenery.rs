//! Keeps the ground and the camp up to date with the camera, rebuilding them only when it has moved.

use crate::scene::below::halls::{draw_bedrock, draw_halls};
use crate::scene::diorama::Diorama;
use crate::scene::mesh::mesher::{Light, Mesher};
use crate::scene::mesh::outdoors::Outdoors;
use crate::scene::mesh::paint::{Finish, MeshSpawner, Part};
use crate::scene::mesh::slice::Slice;
use crate::scene::models::buildings::Holdings;
use crate::scene::models::chamber::draw_landmark;
use crate::scene::models::cut::Cut;
use crate::scene::models::fixtures::{BLOCKS_SEEN_FT, draw_fixtures};
use crate::scene::models::flood::{draw_drain, draw_flood};
use crate::scene::models::ghost::draw_plans;
use crate::scene::models::ground::Ground;
use crate::scene::models::open_air::draw_open_air;
use crate::scene::models::sky::draw_sky;
use crate::scene::models::stream::{HALF_SIZE, draw_stream};
use crate::scene::models::village::Village;
use crate::scene::models::works_below::draw_works_below;
use crate::scene::rig::Rig;
use crate::scene::walk::hollow::{Hollow, SIGHT_FT};
use crate::scene::ways::spot_at;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;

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
    ground: Kept<((Outdoors, [i32; 10]), Option<Village>)>,
    sky: Kept<(Outdoors, [i32; 10])>,
    /// What a walker sees out of the nearest mouth.
    open_air: Kept<(Outdoors, Vec3)>,
    /// How far back the sky hangs and what part of it the block hides, across and up, if there is a sky.
    horizon: Option<(f32, Rect)>,
    camp: Kept<(Holdings, Outdoors, Vec3, bool, f32)>,
    stream: Kept<Outdoors>,
    chambers: Kept<(u64, Slice, [bool; 2])>,
    flood: Kept<(u64, [i32; 2], Slice)>,
    plans: Kept<(u64, i32, i32, Slice)>,
    /// Whether the camp is in the part of the block that is on show.
    pub shows_the_camp: bool,
}

type Owner<'a> = (Entity, &'a RenderLayers);

pub fn rebuild(mut spawner: MeshSpawner, dioramas: Query<(Entity, &RenderLayers, &Diorama, &Rig, &mut Scenery)>) {
    for (entity, layers, diorama, rig, scenery) in dioramas {
        let (scenery, spawner, pose, owner) = (scenery.into_inner(), &mut spawner, rig.now, (entity, layers));
        if diorama.below().is_some() || rig.walker.is_some() {
            scenery.ground.clear(spawner);
            scenery.sky.clear(spawner);
            scenery.plans.clear(spawner);
        }
        if rig.walker.is_none() {
            scenery.open_air.clear(spawner);
        }
        if let Some(below) = diorama.below() {
            scenery.camp.clear(spawner);
            scenery.chambers.clear(spawner);
            scenery.flood.clear(spawner);
            let turned = [pose.yaw, pose.pitch].map(|angle| (angle * 8.0).floor() as i32);
            scenery.halls.refresh((diorama.revision, turned, pose.looks_down()), |old| {
                spawner.show(old, draw_halls(below, pose), Finish::Solid, owner)
            });
            scenery.bedrock.refresh(diorama.revision, |old| spawner.show(old, draw_bedrock(below), Finish::Map, owner));
            continue;
        }
        scenery.halls.clear(spawner);
        scenery.bedrock.clear(spawner);
        if rig.walker.is_some() {
            scenery.refresh_the_open_air(spawner, diorama, rig, owner);
        } else {
            scenery.refresh_the_block(spawner, diorama, rig, owner);
        }
        scenery.refresh_the_camp(spawner, diorama, rig, owner);
        scenery.refresh_the_workings(spawner, diorama, rig, owner);
    }
}

impl Scenery {
    fn refresh_the_block(&mut self, spawner: &mut MeshSpawner, diorama: &Diorama, rig: &Rig, owner: Owner) {
        let (claim, layout, pose, outdoors) = (&diorama.mine().claim, &diorama.layout, rig.now, diorama.outdoors());
        let (is_a_placer, width) = (claim.site.is_placer(), rig.aspect * 2.0 * rig.reach().x);
        // A rebuild key, quantised to `share` of the camera's distance, since smaller moves hardly change the picture.
        let seen = |share: f32| {
            let step = (pose.distance * share).log2().ceil().exp2();
            let [x, y, z] = (pose.focus / step).as_ivec3().to_array();
            let dug = (layout.shown.iter().sum::<f32>() / step.max(4.0)) as i32;
            let (yaw, distance) = ((pose.yaw * 400.0) as i32, (pose.distance.ln() / share * 0.4) as i32);
            (
                outdoors,
                [
                    x,
                    y,
                    z,
                    yaw,
                    distance,
                    pose.looks_down().into(),
                    dug,
                    (width * 20.0) as i32,
                    (rig.reach().y * 40.0) as i32,
                    (pose.pitch / share) as i32,
                ],
            )
        };
        let village = Village::of(diorama.view());
        self.ground.refresh((seen(0.03), village.clone()), |old| {
            let (mut mesher, cut) = (Mesher::lit(outdoors.light(pose.right())), Cut::through(layout, pose, width));
            // It is kept until the camera has moved by less than this.
            let may_be_seen = |at: Vec3, radius: f32| rig.may_see(at, radius + 0.07 * pose.distance);
            let ground =
                Ground { cut: &cut, claim, layout, outdoors, village: village.as_ref(), may_be_seen: &may_be_seen };
            self.horizon = match () {
                _ if is_a_placer => Some(((pose.back().xz().abs() * HALF_SIZE).element_sum() + 4.0, Rect::default())),
                _ if pose.looks_down() => {
                    ground.draw_map(&mut mesher);
                    None
                }
                _ => {
                    ground.draw_block(&mut mesher);
                    mesher = mesher.seen_from_near(pose.eye(), 0.15);
                    ground
                        .leaves_room_for_the_sky()
                        .then_some((cut.farthest_back() + cut.thickness, cut.what_it_hides()))
                }
            };
            self.sky.key = None;
            self.shows_the_camp = is_a_placer || !pose.looks_down() && cut.shows_the_camp() && cut.shows_the_surface();
            spawner.show(old, mesher, if pose.looks_down() { Finish::Map } else { Finish::Ground }, owner)
        });
        self.sky.refresh(seen(0.004), |old| {
            let (mut mesher, across) = (Mesher::lit(Light::NONE), pose.focus.dot(pose.right()));
            if let Some((back, hidden)) = self.horizon.filter(|_| !claim.site.deep && !pose.looks_down()) {
                let hidden = Rect { min: hidden.min - Vec2::X * across, max: hidden.max - Vec2::X * across };
                let horizon = pose.right() * across + pose.back() * back;
                draw_sky(&mut mesher, pose, horizon, (outdoors, claim.scenery_seed), hidden);
            }
            spawner.show(old, mesher, Finish::Ground, owner)
        });
    }

    fn refresh_the_open_air(&mut self, spawner: &mut MeshSpawner, diorama: &Diorama, rig: &Rig, owner: Owner) {
        let (layout, eye, outdoors) = (&diorama.layout, rig.now.eye(), diorama.outdoors());
        let nearest = layout.mouths.iter().copied().min_by_key(|mouth| mouth.distance(eye) as u32);
        // From deep in the mine it is hidden, and would only be drawn over.
        let is_in_sight = |mouth: &Vec3| {
            mouth.xz().distance(eye.xz()) < 25.0 || mouth.distance(eye) < SIGHT_FT && eye.y > mouth.y - 20.0
        };
        let mouth = nearest.filter(is_in_sight);
        self.shows_the_camp = mouth.is_some_and(|mouth| eye.y > mouth.y - 30.0);
        let Some(mouth) = mouth.filter(|_| !diorama.mine().claim.site.deep) else {
            return self.open_air.clear(spawner);
        };
        self.open_air.refresh((outdoors, mouth), |old| {
            let (mut mesher, near) = (Mesher::lit(rig.camp(diorama).light), Hollow::around(mouth, diorama));
            draw_open_air(&mut mesher, mouth, layout, outdoors, |point| near.holds(point));
            spawner.show(old, mesher, Finish::Daylit, owner)
        });
    }

    fn refresh_the_camp(&mut self, spawner: &mut MeshSpawner, diorama: &Diorama, rig: &Rig, owner: Owner) {
        let (mine, camp, outdoors) = (diorama.mine(), rig.camp(diorama), diorama.outdoors());
        let (site, holdings) = (mine.claim.site, Holdings::of(diorama.view()));
        let facing = (camp.light.from * 400.0).round();
        // It is rounded down, so that the camp is seldom built again as the camera draws back.
        let away_ft = (rig.now.eye().distance(camp.frame.floor) / 300.0).floor().min(10.0) * 300.0;
        self.camp.refresh((holdings.clone(), outdoors, facing, self.shows_the_camp, away_ft), |old| {
            let mut mesher = Mesher::lit(camp.light);
            if self.shows_the_camp {
                if site.deep && !site.is_placer() {
                    camp.draw_cavern(&mut mesher, mine);
                }
                camp.draw(&mut mesher, mine, &holdings, diorama.layout.axis);
            }
            spawner.show(old, mesher.without_specks(|_| away_ft), Finish::Solid, owner)
        });
        self.stream.refresh(outdoors, |old| {
            let mut mesher = Mesher::lit(if site.deep { camp.light } else { outdoors.light(Vec3::X) });
            if site.is_placer() {
                draw_stream(&mut mesher, &mine.claim, outdoors);
            }
            spawner.show(old, mesher, Finish::Solid, owner)
        });
    }

    /// What is in the workings besides their rock and timber: doors, chambers, water and plans.
    fn refresh_the_workings(&mut self, spawner: &mut MeshSpawner, diorama: &Diorama, rig: &Rig, owner: Owner) {
        let (mine, layout, is_on_foot) = (diorama.mine(), &diorama.layout, rig.walker.is_some());
        let sliced = |mesher: Mesher| match rig.slice {
            Slice::WHOLE => mesher,
            slice => mesher.keeping(|corners| corners.iter().any(|corner| slice.holds(corner.y))),
        };
        let is_far_off = !is_on_foot && rig.now.distance > BLOCKS_SEEN_FT;
        self.chambers.refresh((diorama.revision, rig.slice, [is_on_foot, is_far_off]), |old| {
            let mut mesher = Mesher::lit(Light::NONE);
            draw_fixtures(&mut mesher, mine, layout, is_far_off);
            diorama.view().mountain.iter().for_each(|mountain| draw_works_below(&mut mesher, mountain, layout));
            let latest = mine.affairs.landmarks.iter().rev().take(MOST_CHAMBERS);
            latest
                .filter(|it| !mine.shows_the_parts_of(**it))
                .for_each(|it| draw_landmark(&mut mesher, layout, *it, is_on_foot));
            draw_drain(&mut mesher, mine, mine.affairs.water.drain.is_some_and(|it| it.ready <= diorama.view().now));
            spawner.show(
                old,
                sliced(mesher).without_specks(|_| if is_far_off { BLOCKS_SEEN_FT } else { 0.0 }),
                Finish::Solid,
                owner,
            )
        });
        let (surge, dug) = (diorama.surge.as_ref(), layout.shown.iter().sum::<f32>());
        let reached = [dug, surge.map_or(-1.0, |surge| 4.0 * surge.reach_ft())].map(|feet| feet as i32);
        self.flood.refresh((diorama.revision, reached, rig.slice), |old| {
            let mut mesher = Mesher::lit(Light::NONE);
            let deepest_ft =
                |passage, along| surge.map_or(f32::INFINITY, |it| it.deepest_ft(mine, spot_at(passage, along)));
            draw_flood(&mut mesher, mine, layout, deepest_ft);
            spawner.show(old, sliced(mesher), Finish::Haze, owner)
        });
        if is_on_foot {
            return;
        }
        // A chalk line keeps to about the same width on the screen.
        let thickness = (rig.now.distance / 900.0).max(0.12).log2().round();
        let being_dug: f32 = mine.plans.waiting.iter().map(|plan| layout.shown(plan.passage)).sum();
        self.plans.refresh((diorama.revision, thickness as i32, (2.0 * being_dug) as i32, rig.slice), |old| {
            let mut mesher = Mesher::lit(Light::NONE);
            draw_plans(mine, layout, thickness.exp2(), &mut mesher);
            spawner.show(old, sliced(mesher), Finish::Solid, owner)
        });
    }
}
