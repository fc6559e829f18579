//! Starts Bevy with only what the game draws with, and turns its failures into messages.

use super::panels::Leave;
use super::screens::booth::Booth;
use super::screens::leaving::Departure;
use super::{IN_A_BROWSER, assets, audience, ink, input, quality, scene, screens, theme};
use crate::files::Fault;
use bevy::camera::CompositingSpace;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};

use bevy::light::cluster::{ClusterConfig, GlobalClusterSettings};
use bevy::log::{Level, LogPlugin};
use bevy::pbr::PbrPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::view::NoIndirectDrawing;
use bevy::window::{
    ExitCondition, PresentMode, PrimaryWindow, WindowCloseRequested, WindowResizeConstraints, WindowResolution,
};
use bevy_egui::{EguiGlobalSettings, EguiPlugin, PrimaryEguiContext};
use std::panic;
use std::sync::{Arc, OnceLock};

pub fn ordinary_window() -> Window {
    Window {
        title: "Shiftboss".into(),
        name: Some("shiftboss".into()),
        resize_constraints: if IN_A_BROWSER {
            default()
        } else {
            WindowResizeConstraints { min_width: 960.0, min_height: 540.0, ..default() }
        },
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        // The page decides which keys the browser keeps.
        prevent_default_event_handling: false,
        ..default()
    }
}

/// Exactly this many pixels, and never held back by the screen's own rate.
pub fn fixed_window([width, height]: [u32; 2]) -> Window {
    Window {
        resolution: WindowResolution::new(width, height).with_scale_factor_override(1.0),
        resizable: false,
        present_mode: PresentMode::AutoNoVsync,
        ..ordinary_window()
    }
}

/// Why the app had to stop. Running an app consumes it, so this is shared with whoever ran it.
#[derive(Resource, Clone, Default)]
pub struct Failure(Arc<OnceLock<Fault>>);

impl Failure {
    pub fn stop(&self, fault: Fault, exit: &mut MessageWriter<AppExit>) {
        self.0.get_or_init(|| fault);
        exit.write(AppExit::error());
    }
}

/// A window that can draw the scene's material, and holds nothing yet.
pub fn bare_window(window: Window) -> Result<App, Fault> {
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            exit_condition: ExitCondition::OnPrimaryClosed,
            close_when_requested: false,
            ..default()
        })
        // A backend that is tried and not used reports errors that mean nothing to the user.
        .set(LogPlugin { level: Level::ERROR, filter: "wgpu_hal=off".into(), ..default() })
        .add_before::<RenderPlugin>(super::graphics::plugin)
        .disable::<RenderPlugin>()
        .set(PbrPlugin { prepass_enabled: false, add_default_deferred_lighting_plugin: false, ..default() });
    let mut app = App::new();
    without_panicking(|| _ = app.add_plugins(plugins))?;
    app.init_resource::<Failure>()
        .insert_resource(ClearColor(LinearRgba::from_vec3(scene::palette::GALLERY).into()))
        .add_plugins((assets::embed, MaterialPlugin::<scene::paint::Paint>::default()))
        .add_systems(Update, close_when_asked)
        // The light is baked, so there are no lamps to sort into clusters.
        .add_systems(Startup, |mut clusters: ResMut<GlobalClusterSettings>| clusters.gpu_clustering = None);
    Ok(app)
}

/// A kiosk stays open through Alt+F4 and its close button. A game is first saved, and asks if it cannot be.
fn close_when_asked(
    mut commands: Commands,
    mut requests: MessageReader<WindowCloseRequested>,
    main_window: Query<(), With<PrimaryWindow>>,
    (booth, mut departure): (Option<Res<Booth>>, Option<ResMut<Departure>>),
) {
    for request in requests.read().filter(|_| !booth.as_ref().is_some_and(|booth| booth.is_a_kiosk)) {
        match departure.as_mut().filter(|_| main_window.contains(request.window)) {
            Some(departure) => departure.ask(Leave::Quit),
            None => commands.entity(request.window).try_despawn(),
        }
    }
}

/// Bevy has no other way of saying that there is no display or no graphics adapter.
fn without_panicking(start: impl FnOnce()) -> Result<(), Fault> {
    let usual_hook = panic::take_hook();
    let said = Arc::new(OnceLock::new());
    let heard = said.clone();
    panic::set_hook(Box::new(move |panic| _ = heard.set(panic.payload_as_str().unwrap_or_default().to_owned())));
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(start));
    panic::set_hook(usual_hook);
    outcome.map_err(|_| {
        let why = match said.get().map_or("", String::as_str) {
            said if said.contains("event loop") => "there is no display to open it on",
            said if said.contains("GPU") => "there is no graphics adapter that can draw it",
            said => said,
        };
        Fault::new(format!("the window cannot be opened: {why}"))
            .remedy("`shiftboss run` and `shiftboss roll` need no window.")
    })
}

pub fn camera() -> impl Bundle {
    let lens = PerspectiveProjection { fov: scene::rig::FIELD_OF_VIEW, near: 2.0, far: 1e6, ..default() };
    let plain = (Msaa::Off, Tonemapping::None, DebandDither::Disabled, ClusterConfig::None, NoIndirectDrawing);
    (Camera3d::default(), Projection::from(lens), CompositingSpace::Srgb, plain)
}

pub fn game_window(window: Window) -> Result<App, Fault> {
    let mut app = bare_window(window)?;
    app.add_plugins(EguiPlugin { bindless_mode_array_size: None })
        .insert_resource(EguiGlobalSettings { auto_create_primary_context: false, ..default() })
        .add_plugins((scene::plugin, screens::plugin, assets::plugin, theme::plugin, ink::plugin, quality::plugin))
        .add_plugins((audience::plugin, scene::rig::cropping::plugin, input::plugin))
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn((camera(), PrimaryEguiContext)));
    Ok(app)
}

pub fn run(mut app: App) -> Result<(), Fault> {
    let failure = app.world().resource::<Failure>().clone();
    match (app.run(), failure.0.get()) {
        (_, Some(fault)) => Err(fault.clone()),
        (AppExit::Error(_), None) => Err(Fault::new("the window stopped on the error above")),
        (AppExit::Success, None) => Ok(()),
    }
}
