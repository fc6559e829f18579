//! Which of Vulkan, Metal, DirectX 12 and OpenGL draws: the first that works.
//!
//! One that gives no device is passed over. One that gives a device and then fails to draw has the program started again without it.

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::render::renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper};
use bevy::render::settings::RenderCreation;
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use wgpu::{Backend, Backends, DeviceDescriptor, Features, Instance, InstanceDescriptor, InstanceFlags, Limits};
use wgpu::{PowerPreference, RequestAdapterOptions};

const IN_ORDER: [Backend; 4] = [Backend::Vulkan, Backend::Metal, Backend::Dx12, Backend::Gl];
/// By then every pipeline of the first screen has been made, and nothing has been played that a new start would lose.
const FRAMES_ON_TRIAL: u32 = 60;

/// The back end in use, and those that are left to try if it fails in its first frames.
#[derive(Resource, Clone)]
pub struct Trial {
    in_use: Backend,
    untried: Vec<Backend>,
    is_passed: Arc<AtomicBool>,
}

/// `WGPU_BACKEND` can name some. OpenGL is always the last resort.
fn to_try() -> Vec<Backend> {
    let allowed =
        (Backends::from_env().unwrap_or(Backends::all()) | Backends::GL) & Instance::enabled_backend_features();
    IN_ORDER.into_iter().filter(|back_end| allowed.contains((*back_end).into())).collect()
}

/// It needs the display, which an earlier plugin opens. Bevy's own start omits that, so its OpenGL cannot draw to a window.
pub fn start_the_first_that_works(app: &mut App) -> Option<RenderCreation> {
    let mut untried = to_try().into_iter();
    let (in_use, renderer) =
        untried.find_map(|back_end| Some((back_end, bevy::tasks::block_on(start(back_end, app))?)))?;
    app.insert_resource(Trial { in_use, untried: untried.collect(), is_passed: default() }).add_systems(
        Last,
        |frames: Res<FrameCount>, trial: Res<Trial>| {
            trial.is_passed.fetch_or(frames.0 > FRAMES_ON_TRIAL, Ordering::Relaxed);
        },
    );
    Some(renderer)
}

async fn start(back_end: Backend, app: &App) -> Option<RenderCreation> {
    let display = &app.world().resource::<bevy::winit::DisplayHandleWrapper>().0;
    let usual = InstanceDescriptor::new_with_display_handle(Box::new(display.clone()));
    // The graphics driver's own checks are for Bevy's developers, and cost a part of each frame.
    let instance =
        Instance::new(InstanceDescriptor { backends: back_end.into(), flags: InstanceFlags::empty(), ..usual });
    let power_preference = PowerPreference::from_env().unwrap_or(PowerPreference::HighPerformance);
    let adapter = instance.request_adapter(&RequestAdapterOptions { power_preference, ..default() }).await.ok()?;
    // Under WebGL2's limits Bevy leaves out its compute pipelines. The game uses none, and a weak adapter cannot make them.
    let required_limits =
        Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits()).using_alignment(adapter.limits());
    let for_the_finer_pictures =
        Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES | Features::RG11B10UFLOAT_RENDERABLE;
    let required_features = adapter.features() & for_the_finer_pictures;
    let (device, queue) =
        adapter.request_device(&DeviceDescriptor { required_limits, required_features, ..default() }).await.ok()?;
    Some(RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}

impl Trial {
    /// Runs the program again on the next back end, if this one has failed its trial. A process can open windows only once.
    pub fn run_on_the_next(&self) -> Option<ExitStatus> {
        let next = self.untried.first().filter(|_| !self.is_passed.load(Ordering::Relaxed))?;
        eprintln!("Shiftboss cannot draw with {}, and is trying {next}.", self.in_use);
        bevy::winit::WINIT_WINDOWS
            .with_borrow(|open| open.windows.values().for_each(|window| window.set_visible(false)));
        let untried: Vec<_> = self.untried.iter().map(|back_end| back_end.to_str()).collect();
        let mut again = Command::new(std::env::current_exe().ok()?);
        again.args(std::env::args_os().skip(1)).env("WGPU_BACKEND", untried.join(",")).status().ok()
    }
}
