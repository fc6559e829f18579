//! Starts the renderer.

#[cfg(not(target_family = "wasm"))]
pub mod back_ends;

use bevy::prelude::*;
use bevy::render::render_resource::{DownlevelFlags, TextureFormat};
use bevy::render::renderer::RenderAdapter;
#[cfg(target_family = "wasm")]
use bevy::render::settings::{InstanceFlags, WgpuSettings};
use bevy::render::view::ExtractedView;
use bevy::render::{Render, RenderApp, RenderPlugin, RenderSystems};

/// Replaces Bevy's `RenderPlugin`. It needs the display, which an earlier plugin opens.
pub fn plugin(app: &mut App) {
    #[cfg(target_family = "wasm")]
    let render_creation = WgpuSettings { instance_flags: InstanceFlags::empty(), ..default() }.into();
    // Bevy's own failure is a panic too, and `app.rs` words both for the user.
    #[cfg(not(target_family = "wasm"))]
    let render_creation = back_ends::start_the_first_that_works(app).expect("there is no GPU");
    app.add_plugins(RenderPlugin { render_creation, ..default() });
    let draw_for_opengl =
        use_ten_bit_target_if_needed.after(RenderSystems::ExtractCommands).before(RenderSystems::PrepareAssets);
    app.sub_app_mut(RenderApp).add_systems(Render, draw_for_opengl);
}

/// Bevy asks for a second view of an 8-bit picture that is composited in sRGB. OpenGL and WebGL2 have none to give.
fn use_ten_bit_target_if_needed(adapter: Res<RenderAdapter>, views: Query<&mut ExtractedView>) {
    if !adapter.get_downlevel_capabilities().flags.contains(DownlevelFlags::VIEW_FORMATS) {
        for mut view in views.into_iter().filter(|view| view.target_format == TextureFormat::Rgba8Unorm) {
            view.target_format = TextureFormat::Rgb10a2Unorm;
        }
    }
}
