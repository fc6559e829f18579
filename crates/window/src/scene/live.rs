//! Everything that moves, drawn afresh each frame: people, fire, smoke, sparks, water and falling rock.

use crate::scene::below::draw_what_moves;
use crate::scene::diorama::Diorama;
use crate::scene::events::battle::draw_the_battle;
use crate::scene::events::camp_life::{draw_camp_life, draw_the_stock};
use crate::scene::events::incidents::draw_incidents;
use crate::scene::events::underground::{draw_the_passages, draw_the_surge};
use crate::scene::events::weather::draw_weather;
use crate::scene::mesh::canvas::Canvas;
use crate::scene::mesh::paint::{Finish, Lighting, MeshSpawner, Part};
use crate::scene::mesh::visual_rng::ramp;
use crate::scene::people::crowd::Crowd;
use crate::scene::people::drawing::draw_the_crew;
use crate::scene::rig::{Aim, Rig};
use crate::scene::scenery::Scenery;
use crate::settings::preferences::Preferences;
use crate::settings::quality::Quality;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use shiftboss_files::settings::Level;

#[derive(Component, Default)]
pub struct Live {
    pub crowd: Crowd,
    solid: Option<Part>,
    buried: Option<Part>,
    haze: Option<Part>,
}

pub fn animate(
    time: Res<Time>,
    (quality, preferences): (Res<Quality>, Res<Preferences>),
    mut spawner: MeshSpawner,
    dioramas: Query<(Entity, &RenderLayers, &mut Diorama, &Rig, &Scenery, &mut Live)>,
) {
    let level = quality.level(&preferences.settings);
    for (entity, layers, mut diorama, rig, scenery, mut live) in dioramas {
        let camp = rig.camp(&diorama);
        let mut canvas = Canvas::new(camp.light, rig.now, time.elapsed_secs_wrapped());
        if let Some(below) = diorama.below() {
            draw_what_moves(below, &mut canvas);
            diorama.figures.clear();
        } else {
            let camp_on_show = Some(camp).filter(|_| scenery.shows_the_camp);
            live.crowd.pass(time.delta_secs(), &diorama, camp);
            if scenery.shows_the_camp {
                draw_camp_life(&mut canvas, &diorama, camp);
                draw_weather(&mut canvas, &diorama, camp);
            }
            draw_the_stock(&mut canvas, &diorama, camp_on_show);
            draw_the_passages(&mut canvas, &diorama, rig, level > Level::Plain);
            draw_the_surge(&mut canvas, &diorama);
            draw_incidents(&mut canvas, &diorama, camp_on_show);
            if let Some(collapse) = diorama.collapse {
                collapse.draw(&diorama, &mut canvas.solid, &mut canvas.haze, rig.now.rotation());
            }
            diorama.figures = draw_the_crew(&mut canvas, &live.crowd, &diorama, rig, camp_on_show);
            diorama.hits =
                diorama.replay.iter().flat_map(|it| draw_the_battle(&mut canvas, it, &diorama, camp)).collect();
            let followed = if let Aim::Worker(id) = rig.aim { live.crowd.actors.get(&id) } else { None };
            diorama.followed_at = followed.map(|actor| actor.stand.place.floor);
        }
        spawner.light(entity, &lighting_of(&mut canvas, &diorama, rig, level));
        let (eye, owner) = (rig.now.eye(), (entity, layers));
        let solid = canvas.solid.seen_from(eye).without_specks(|at| at.distance(eye));
        live.solid = spawner.show(live.solid.take(), solid, Finish::Solid, owner);
        live.buried = spawner.show(live.buried.take(), canvas.buried.seen_from(eye), Finish::Buried, owner);
        live.haze = spawner.show(live.haze.take(), canvas.haze, Finish::Haze, owner);
    }
}

/// As many as there is room for, of those nearest to a point.
fn nearest<const N: usize>(all: &mut [Vec4], point: Vec3) -> [Vec4; N] {
    all.sort_by(|one, other| one.xyz().distance_squared(point).total_cmp(&other.xyz().distance_squared(point)));
    std::array::from_fn(|nth| all.get(nth).copied().unwrap_or_default())
}

fn lighting_of(canvas: &mut Canvas, diorama: &Diorama, rig: &Rig, level: Level) -> Lighting {
    let (eye, middle) = (rig.now.eye(), rig.middle_of_interest());
    let depth_ft = diorama.layout.surface(eye).min(0.0) - eye.y;
    let darkness = if rig.walker.is_some() { ramp(-2.0, 14.0, depth_ft) } else { 0.0 };
    let plain = Lighting { level: Some(level), darkness, ..default() };
    if level == Level::Plain {
        return plain;
    }
    // A walker holds his lamp low and to his right, so that he can see the shadows that it throws.
    canvas
        .lamps
        .extend(rig.walker.as_ref().map(|_| (eye + rig.now.right() * 1.0 - Vec3::Y * 0.9).extend(1.1 * darkness)));
    Lighting { lamps: nearest(&mut canvas.lamps, middle), blockers: nearest(&mut canvas.blockers, middle), ..plain }
}
