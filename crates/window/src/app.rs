//! Starts Bevy with only what the game draws with, and turns its failures into messages.

use crate::failure::Failure;
use crate::panels::context::Exit;
use crate::screens::booth::Booth;
use crate::screens::leaving::Departure;
use crate::ui::{egui_shader, input, other_scripts, simplify, theme};
use crate::{assets, audience, auto_quality, players_window, scene, screens, zoom};
use bevy::asset::AssetEventSystems;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::light::cluster::GlobalClusterSettings;
use bevy::log::{Level, LogPlugin};
use bevy::pbr::PbrPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::{ExitCondition, PrimaryWindow, WindowCloseRequested};
use bevy_egui::{EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet, PrimaryEguiContext};
use shiftboss_files::Fault;
use std::panic;
use std::sync::{Arc, OnceLock};

/// An app with a window and the scene's material, but no game yet.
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
        .insert_resource(ClearColor(LinearRgba::from_vec3(crate::scene::mesh::palette::GALLERY).into()))
        .add_plugins((assets::embed, MaterialPlugin::<crate::scene::mesh::paint::Paint>::default()))
        .add_systems(Update, close_when_asked)
        // The light is baked, so there are no lamps to sort into clusters.
        .add_systems(Startup, |mut clusters: ResMut<GlobalClusterSettings>| clusters.gpu_clustering = None);
    Ok(app)
}

/// Handles Alt+F4 and the close button. A kiosk ignores both. A game is saved first, or the player is asked.
fn close_when_asked(
    mut commands: Commands,
    mut requests: MessageReader<WindowCloseRequested>,
    main_window: Query<(), With<PrimaryWindow>>,
    (booth, mut departure): (Option<Res<Booth>>, Option<ResMut<Departure>>),
) {
    for request in requests.read().filter(|_| !booth.as_ref().is_some_and(|booth| booth.is_a_kiosk)) {
        match departure.as_mut().filter(|_| main_window.contains(request.window)) {
            Some(departure) => departure.ask(Exit::Quit),
            None => commands.entity(request.window).try_despawn(),
        }
    }
}

/// Turns a panic into a `Fault`. Bevy panics when there is no display or no graphics adapter.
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

pub fn game_window(window: Window) -> Result<App, Fault> {
    let mut app = bare_window(window)?;
    app.add_plugins(EguiPlugin { bindless_mode_array_size: None })
        .insert_resource(EguiGlobalSettings { auto_create_primary_context: false, ..default() })
        .add_plugins((
            scene::plugin,
            screens::plugin,
            assets::plugin,
            theme::plugin,
            zoom::plugin,
            egui_shader::plugin,
            other_scripts::plugin,
            simplify::plugin,
            auto_quality::plugin,
        ))
        .add_plugins((audience::plugin, players_window::plugin, scene::rig::cropping::plugin, input::plugin))
        // Changes to an image reach the renderer only by its asset events, so new glyphs would otherwise be a frame late.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn((scene::camera(), PrimaryEguiContext)));
    Ok(app)
}

/// Bevy's systems and ours are many and short. Handing each to another thread costs more than running it does.
fn run_systems_in_turn(world: &mut World) {
    for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}

pub fn run(mut app: App) -> Result<(), Fault> {
    app.sub_apps_mut().iter_mut().for_each(|part| run_systems_in_turn(part.world_mut()));
    let failure = app.world().resource::<Failure>().clone();
    #[cfg(not(target_family = "wasm"))]
    let trial = app.world().resource::<crate::graphics::back_ends::Trial>().clone();
    match (panic::catch_unwind(panic::AssertUnwindSafe(|| app.run())), failure.0.get()) {
        (_, Some(fault)) => Err(fault.clone()),
        (Ok(AppExit::Success), None) => Ok(()),
        #[cfg(not(target_family = "wasm"))]
        _ if let Some(status) = trial.run_on_the_next() => std::process::exit(status.code().unwrap_or(2)),
        _ => Err(Fault::new("the window stopped on the error above")),
    }
}
