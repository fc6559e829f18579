//! Has egui draw straight into the scene's sRGB picture.
//!
//! The camera composites in sRGB, so that no pixel is converted each time that it is drawn over.
//! On a software renderer those conversions are dear. bevy_egui does not know of
//! that mode, so its shader and its pipeline's format are replaced.

use bevy::prelude::*;
use bevy::render::render_resource::{PipelineCache, SpecializedRenderPipelines};
use bevy::render::sync_world::MainEntity;
use bevy::render::view::ExtractedView;
use bevy::render::{Render, RenderApp, RenderSystems};
use bevy_egui::render::systems::{EguiPipelines, queue_pipelines_system};
use bevy_egui::render::{EGUI_SHADER_HANDLE, EguiPipeline, EguiPipelineKey};

pub fn plugin(app: &mut App) {
    let shader = Shader::from_wgsl(include_str!("../../shaders/panels.wgsl"), "panels.wgsl");
    app.world_mut()
        .resource_mut::<Assets<Shader>>()
        .insert(&EGUI_SHADER_HANDLE, shader)
        .expect("a UUID is always a valid id");
    app.sub_app_mut(RenderApp)
        .add_systems(Render, match_the_cameras_format.after(queue_pipelines_system).in_set(RenderSystems::Queue));
}

fn match_the_cameras_format(
    mut in_use: ResMut<EguiPipelines>,
    mut made: ResMut<SpecializedRenderPipelines<EguiPipeline>>,
    (cache, pipeline): (Res<PipelineCache>, Res<EguiPipeline>),
    cameras: Query<(&MainEntity, &ExtractedView)>,
) {
    for (camera, view) in cameras {
        if let Some(id) = in_use.0.get_mut(camera) {
            *id = made.specialize(&cache, &pipeline, EguiPipelineKey { target_format: view.target_format });
        }
    }
}
