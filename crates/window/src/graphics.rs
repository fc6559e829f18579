//! Starts the renderer: on Vulkan, Metal or DirectX 12, and on OpenGL where there is none of them.

use bevy::prelude::*;
use bevy::render::render_resource::{DownlevelFlags, TextureFormat};
use bevy::render::renderer::RenderAdapter;
use bevy::render::settings::{InstanceFlags, WgpuSettings};
use bevy::render::view::ExtractedView;
use bevy::render::{Render, RenderApp, RenderPlugin, RenderSystems};

/// Replaces Bevy's `RenderPlugin`. It needs the display, which an earlier plugin opens.
pub fn plugin(app: &mut App) {
    // The graphics driver's own checks are for Bevy's developers, and cost a part of each frame.
    let render_creation = WgpuSettings { instance_flags: InstanceFlags::empty(), ..default() }.into();
    #[cfg(not(target_family = "wasm"))]
    let render_creation = bevy::tasks::block_on(opengl_fallback(app)).unwrap_or(render_creation);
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

/// Sets up OpenGL if no other backend works. Bevy's own fallback omits the display, so it cannot draw to a window.
#[cfg(not(target_family = "wasm"))]
async fn opengl_fallback(app: &App) -> Option<bevy::render::settings::RenderCreation> {
    use bevy::render::renderer::{RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper};
    use std::sync::Arc;
    use wgpu::{Backends, DeviceDescriptor, Features, Instance, InstanceDescriptor};

    let display = &app.world().resource::<bevy::winit::DisplayHandleWrapper>().0;
    let instance_of = |backends| {
        let usual = InstanceDescriptor::new_with_display_handle(Box::new(display.clone()));
        Instance::new(InstanceDescriptor { backends, flags: InstanceFlags::empty(), ..usual })
    };
    let preferred = Backends::from_env().unwrap_or(Backends::PRIMARY) & Backends::PRIMARY;
    if instance_of(preferred).request_adapter(&default()).await.is_ok() {
        return None;
    }
    let instance = instance_of(Backends::GL);
    let adapter = instance.request_adapter(&default()).await.ok()?;
    // Under WebGL2's limits Bevy leaves out its compute shaders, which OpenGL's drivers cannot all compile.
    let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
    let required_features = adapter.features() & Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES;
    let (device, queue) =
        adapter.request_device(&DeviceDescriptor { required_limits, required_features, ..default() }).await.ok()?;
    Some(bevy::render::settings::RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}
