//! Asks the graphics adapter what it can draw, times the frames, and sets each camera to the quality that results.

use crate::scene::diorama::Diorama;
use crate::settings::preferences::Preferences;
use crate::settings::quality::Quality;
use crate::stillness::IdleTimer;
use bevy::camera::Hdr;
use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;
use bevy::render::error_handler::{ErrorType, RenderError, RenderErrorHandler, RenderErrorPolicy};
use bevy::render::render_resource::{TextureFormat, TextureUsages};
use bevy::render::renderer::RenderAdapter;
use shiftboss_files::settings::Level;

pub fn plugin(app: &mut App) {
    app.init_resource::<Quality>()
        .init_resource::<IdleTimer>()
        .insert_resource(RenderErrorHandler(fall_back_or_stop))
        .add_systems(Startup, ask_the_adapter)
        .add_systems(Update, adjust);
}

fn ask_the_adapter(adapter: Res<RenderAdapter>, mut quality: ResMut<Quality>) {
    use TextureFormat::{Depth32Float, Rg11b10Ufloat, Rgba8Unorm, Rgba16Float};
    let features = |format| adapter.get_texture_format_features(format);
    let draws_in = |format| features(format).allowed_usages.contains(TextureUsages::RENDER_ATTACHMENT);
    let smooths = |format| draws_in(format) && features(format).flags.sample_count_supported(4);
    // Bevy's bloom reads one mip level while it draws to the next. On OpenGL, Bevy avoids that only in a browser.
    #[cfg(not(target_family = "wasm"))]
    let draws_in = |format| draws_in(format) && adapter.get_info().backend != wgpu::Backend::Gl;
    quality.finest =
        match (smooths(Rgba8Unorm) && smooths(Depth32Float), smooths(Rgba16Float) && draws_in(Rg11b10Ufloat)) {
            (true, true) => Level::Glowing,
            (true, false) => Level::Smooth,
            (false, _) => Level::Plain,
        };
}

/// Handles a render error by lowering the quality, or else stops. An adapter can fail at features that it reports.
fn fall_back_or_stop(error: &RenderError, game: &mut World, renderer: &mut World) -> RenderErrorPolicy {
    let settings = game.resource::<Preferences>().settings;
    if !matches!(error.ty, ErrorType::DeviceLost) && game.resource_mut::<Quality>().step_down(&settings) {
        return RenderErrorPolicy::Ignore;
    }
    RenderErrorHandler::default().0(error, game, renderer)
}

fn adjust(
    mut commands: Commands,
    time: Res<Time<Real>>,
    (mut quality, preferences, stillness): (ResMut<Quality>, Res<Preferences>, Res<IdleTimer>),
    window: Single<&Window, With<bevy::window::PrimaryWindow>>,
    cameras: Query<(Entity, &mut Msaa, Has<Bloom>), With<Diorama>>,
) {
    let is_slowed_on_purpose = !window.focused || stillness.is_dozing || preferences.settings.saves_power;
    if !is_slowed_on_purpose && preferences.settings.quality.is_none() {
        quality.time_a_frame(time.delta_secs());
    }
    quality.frames_of_grace = quality.frames_of_grace.saturating_sub(1);
    let level = quality.level(&preferences.settings);
    for (camera, mut msaa, has_bloom) in cameras {
        msaa.set_if_neq(if level == Level::Plain { Msaa::Off } else { Msaa::Sample4 });
        match (level == Level::Glowing, has_bloom) {
            (true, false) => _ = commands.entity(camera).insert(Bloom { intensity: 0.11, ..Bloom::NATURAL }),
            (false, true) => _ = commands.entity(camera).remove::<(Bloom, Hdr)>(),
            _ => {}
        }
    }
}
