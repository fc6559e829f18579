//! The 3D diorama. It is drawn from the players' view alone, and any number can exist at once.

pub mod below;
pub mod chunks;
pub mod diorama;
pub mod events;
pub mod live;
pub mod mesh;
pub mod models;
pub mod people;
pub mod rig;
pub mod scenery;
pub mod walk;
pub mod ways;

#[cfg(test)]
mod tests;

use crate::scene::diorama::{Diorama, grow};
use crate::scene::mesh::paint::{Paints, Parts, drop_the_paints_of_closed_windows};
use crate::scene::mesh::pose::FIELD_OF_VIEW;
use crate::scene::rig::Rig;
use crate::settings::preferences::Preferences;
use crate::settings::quality::Quality;
use bevy::camera::CompositingSpace;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::cluster::ClusterConfig;
use bevy::prelude::*;
use bevy::render::view::NoIndirectDrawing;

pub fn plugin(app: &mut App) {
    app.register_required_components::<Diorama, Rig>()
        .register_required_components::<Diorama, chunks::Chunks>()
        .register_required_components::<Diorama, scenery::Scenery>()
        .register_required_components::<Diorama, live::Live>();
    app.init_resource::<Paints>().init_resource::<Preferences>().init_resource::<Quality>();
    app.add_systems(Last, drop_the_paints_of_closed_windows).add_systems(
        Update,
        (grow, rig::move_cameras, chunks::rebuild, scenery::rebuild, live::animate).chain().in_set(Drawing),
    );
}

/// The systems that bring each diorama's meshes up to date with its view.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Drawing;

/// Puts a diorama on a camera, in place of any that was there.
pub fn mount(mut camera: EntityCommands, diorama: Diorama, rig: Rig) {
    let unbuilt = (chunks::Chunks::default(), scenery::Scenery::default(), live::Live::default());
    camera.despawn_related::<Parts>().insert((diorama, rig, unbuilt));
}

pub fn camera() -> impl Bundle {
    let lens = PerspectiveProjection { fov: FIELD_OF_VIEW, near: rig::NEAR_PLANE_FT, far: 1e6, ..default() };
    let plain = (Msaa::Off, Tonemapping::None, DebandDither::Disabled, ClusterConfig::None, NoIndirectDrawing);
    (Camera3d::default(), Projection::from(lens), CompositingSpace::Srgb, plain)
}
