//! Everything that moves, drawn afresh each frame: people, fire, smoke, sparks, water and falling rock.

use crate::scene::below::draw_what_moves;
use crate::scene::cast::roles;
use crate::scene::diorama::Diorama;
use crate::scene::mesh::canvas::Canvas;
use crate::scene::mesh::mesher::{Light, Mesher};
use crate::scene::mesh::paint::{Finish, MeshSpawner, Part};
use crate::scene::mesh::palette::{self, FLAME, LAMPLIGHT, OLD_TIMBER, ROPE, RUBBLE, hex};
use crate::scene::mesh::visual_rng::VisualRng;
use crate::scene::models::build::{Build, Head};
use crate::scene::models::camp::{Camp, PULLEY_HEIGHT_FT};
use crate::scene::models::figure::{Action, Figure};
use crate::scene::models::stream::draw_current;
use crate::scene::models::tunnel::lamp_height;
use crate::scene::rig::Rig;
use crate::scene::scenery::Scenery;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use shiftboss_game::views::{Duty, PassageId, WorkerId, Worksite};
use shiftboss_rules::people::Job;

/// Further off than this, a figure is a pixel or two.
const FIGURES_SEEN_FT: f32 = 1500.0;
/// Further off than this, a figure's limbs are thinner than a pixel.
const LIMBS_SEEN_FT: f32 = 750.0;

#[derive(Component, Default)]
pub struct Live {
    solid: Option<Part>,
    haze: Option<Part>,
}

pub fn animate(
    time: Res<Time>,
    mut spawner: MeshSpawner,
    dioramas: Query<(Entity, &RenderLayers, &mut Diorama, &Rig, &Scenery, &mut Live)>,
) {
    for (entity, layers, mut diorama, rig, scenery, mut live) in dioramas {
        let camp = Camp::of(diorama.mine(), rig.now);
        let mut canvas = Canvas {
            solid: Mesher::lit(camp.light),
            haze: Mesher::lit(Light::NONE),
            pose: rig.now,
            seconds: time.elapsed_secs_wrapped(),
        };
        diorama.figures = match diorama.below() {
            Some(below) => {
                draw_what_moves(below, &mut canvas);
                Vec::new()
            }
            None => canvas.draw_the_mine(&diorama, camp, rig, scenery.shows_the_camp),
        };
        live.solid =
            spawner.show(live.solid.take(), canvas.solid.seen_from(rig.now.eye()), Finish::Solid, (entity, layers));
        live.haze = spawner.show(live.haze.take(), canvas.haze, Finish::Haze, (entity, layers));
    }
}

fn in_sight(rig: &Rig, point: Vec3, within_ft: f32) -> bool {
    rig.now.eye().distance(point) < within_ft
        && rig.project(point).is_some_and(|seen| (seen - 0.5).abs().max_element() < 0.6)
}

impl Canvas {
    /// Returns where each of the crew was drawn.
    fn draw_the_mine(
        &mut self,
        diorama: &Diorama,
        camp: Camp,
        rig: &Rig,
        camp_is_shown: bool,
    ) -> Vec<(WorkerId, Vec3)> {
        if camp_is_shown {
            self.draw_flames(camp.fire(), 1.0);
            self.draw_smoke(camp.fire() + Vec3::Y * 3.5, 17.0, 1.1, hex(0xb9b4bd));
            if diorama.mine().claim.site.is_placer() {
                draw_current(&mut self.solid, self.seconds)
            } else if diorama.mine().has_a_shaft {
                self.draw_bucket(diorama)
            }
        }
        self.draw_lamp_glow(diorama, rig);
        let figures = self.draw_crew(diorama, camp, rig, camp_is_shown);
        self.draw_happenings(diorama, camp, camp_is_shown);
        if let Some(collapse) = diorama.collapse {
            collapse.draw(diorama, &mut self.solid, &mut self.haze, rig.now.rotation());
        }
        figures
    }

    pub fn glow(&mut self, at: Vec3, radius: f32, color: Vec3) {
        // Moved toward the viewer, so that no wall clips the glow.
        let facing = self.pose.rotation();
        self.haze.haze(at + (self.pose.eye() - at).normalize() * radius, radius, color, 0.0, facing);
    }

    fn draw_crew(&mut self, diorama: &Diorama, camp: Camp, rig: &Rig, camp_is_shown: bool) -> Vec<(WorkerId, Vec3)> {
        let lamp = Light::lamp(Vec3::Y - self.pose.back() * 0.8 + self.pose.right() * 0.45, 1.0);

        let mut drawn = Vec::new();
        for role in roles(diorama, camp, self.seconds) {
            let worker = &role.hand.worker;
            if !in_sight(rig, role.place.floor, FIGURES_SEEN_FT)
                || !if role.underground { rig.slice.holds(role.place.floor.y) } else { camp_is_shown }
            {
                continue;
            }
            let mut rng = VisualRng::of([60, worker.id.0.into()]);
            let beat = self.seconds * rng.between(0.72, 0.9) + rng.unit();
            let mine = diorama.mine();
            let deposit = match role.hand.duty() {
                Duty::Work(Worksite::End(id))
                    if mine.passage(id).face.is_some() && !mine.passage(id).is_unfinished() =>
                {
                    Some(mine.deposit_along(id))
                }
                duty => (duty == Duty::Work(Worksite::Stream)).then_some(&mine.claim.deposit),
            };
            let ore = deposit.map_or(RUBBLE * 0.6, |deposit| rng.pick(&palette::ore(deposit)));
            self.solid.light = if role.underground {
                Light { fill: lamp.fill + vec3(0.05, 0.12, 0.22), ..lamp }
            } else {
                Light { fill: camp.light.fill * 1.5, ..camp.light }
            };
            let build = Build::of(worker.race);
            let build = if role.hand.post.job == Job::Guard { Build { head: Head::Helm, ..build } } else { build };
            let figure = Figure {
                build,
                id: worker.id.0.into(),
                place: role.place,
                action: role.action,
                beat,
                ore,
                underground: role.underground,
            };
            match self.pose.eye().distance(role.place.floor) < LIMBS_SEEN_FT {
                true => figure.draw(&mut self.solid),
                false => figure.draw_from_afar(&mut self.solid),
            }
            if role.action == Action::Swing {
                self.draw_sparks(role.place.point(0.0, build.height * 0.42, 3.6), -role.place.ahead, beat, rng);
            }
            drawn.push((worker.id, role.place.at(0.0, build.height * 0.55)));
        }
        drawn
    }

    /// Chips that fly just after a pick lands.
    fn draw_sparks(&mut self, struck: Vec3, outward: Vec3, beat: f32, mut rng: VisualRng) {
        let age = beat.fract() / 0.35;
        if age < 1.0 {
            for _ in 0..4 {
                let at = struck + (outward * 1.6 + rng.offset() * 2.2 + Vec3::Y * (2.0 - 3.0 * age)) * age;
                self.solid.glowing(0.0, |mesher| mesher.shard(at, at + Vec3::Y * 0.4, 0.3 * (1.0 - age), FLAME));
            }
            self.glow(struck, 2.0, LAMPLIGHT * 0.5 * (1.0 - age));
        }
    }

    /// Draws the shaft's bucket. While there is a crew, it moves up and down the clear part of the shaft.
    fn draw_bucket(&mut self, diorama: &Diorama) {
        let (mine, layout) = (diorama.mine(), &diorama.layout);
        let blocked =
            mine.heaps.first().filter(|heap| heap.passage == PassageId::FIRST).map(|heap| heap.span.from.get() as f32);
        let clear = (blocked.unwrap_or(layout.shown(PassageId::FIRST)).min(200.0) - 9.0).max(-5.0);
        let lowered = if mine.crew.is_empty() { 0.0 } else { 0.5 + 0.5 * (self.seconds * 0.45).cos() };
        let bucket = layout.axis * 2.0 + Vec3::Y * 5.0_f32.lerp(-clear, lowered * 0.8);
        self.solid.light = Light::lamp(Vec3::Y - self.pose.back(), 0.8);
        self.solid.beam(bucket.with_y(PULLEY_HEIGHT_FT), bucket + Vec3::Y * 1.8, layout.axis, 0.16, ROPE);
        self.solid.turned(bucket, 1.8, [0.9, 1.2], 7, OLD_TIMBER);
        self.solid.lump(bucket + Vec3::Y * 1.8, vec3(1.0, 0.6, 1.0), RUBBLE, VisualRng::of([62]));
        self.glow(layout.axis * 3.6 + Vec3::Y * 6.8, 4.0, LAMPLIGHT * 0.45);
    }

    fn draw_lamp_glow(&mut self, diorama: &Diorama, rig: &Rig) {
        let (layout, within_ft) = (&diorama.layout, 420.0);
        if self.pose.distance > within_ft + 100.0 {
            return;
        }
        for drift in diorama.mine().own_passages().map(|passage| passage.id) {
            let mut along = 10.0;
            while along < layout.shown(drift) {
                let lamp = layout.frame(drift, along).at(0.0, lamp_height(layout.size(drift).y));
                let drowned = diorama.mine().passage(drift).water_level_ft.is_some_and(|level| level as f32 > lamp.y);
                let lit = !drowned
                    && !layout.is_upright(drift, along)
                    && !diorama.mine().heaps.iter().any(|heap| {
                        heap.passage == drift && crate::scene::models::rubble::span_of(heap).contains(&along)
                    });
                if lit
                    && rig.slice.holds(layout.frame(drift, along).floor.y)
                    && in_sight(rig, lamp, within_ft)
                    && lamp.y < layout.surface(lamp) - 1.8
                {
                    self.glow(lamp, 4.2, LAMPLIGHT * (0.42 + 0.04 * (self.seconds * 7.0 + along).sin()));
                }
                // Skips lamps that cannot be in range, even if the drift ran straight at the camera.
                along += 20.0 * (((self.pose.eye().distance(lamp) - within_ft) / 20.0).floor()).max(1.0);
            }
        }
    }
}
