//! The players' own window: opening it, keeping its scene in step, and closing it.

use crate::assets::{Artwork, Typeface};
use crate::audience::{Audience, Choosing};
use crate::panels::players_view;
use crate::scene::Drawing;
use crate::scene::diorama::Diorama;
use crate::scene::rig::Rig;
use crate::ui::theme;
use crate::ui::widgets::whole_window;
use bevy::camera::RenderTarget;
use bevy::camera::visibility::RenderLayers;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy::window::{
    MonitorSelection, PresentMode, PrimaryWindow, WindowCloseRequested, WindowDestroyed, WindowMode, WindowOccluded,
    WindowRef,
};
use bevy_egui::{EguiContext, EguiSchedule, PrimaryEguiContext};

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, handle_window_events)
        .add_systems(Update, (open_or_close, sync_players_scene).chain().after(Choosing).before(Drawing))
        .add_systems(PlayersPass, lay_out_the_overlay);
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct PlayersPass;

/// The players' camera, and the window that it draws to.
#[derive(Component)]
struct PlayersCamera {
    window: Entity,
}

/// Handles the desktop's window events. A covered window is not drawn, since it could stall the other.
fn handle_window_events(
    mut audience: ResMut<Audience>,
    (mut closing, mut destroyed): (MessageReader<WindowCloseRequested>, MessageReader<WindowDestroyed>),
    mut covering: MessageReader<WindowOccluded>,
    players: Option<Single<(&PlayersCamera, &mut Camera)>>,
) {
    let gone: Vec<_> = closing.read().map(|it| it.window).chain(destroyed.read().map(|it| it.window)).collect();
    let Some((&PlayersCamera { window }, mut camera)) = players.map(Single::into_inner) else { return };
    audience.has_a_window &= !gone.contains(&window);
    covering.read().filter(|it| it.window == window).for_each(|it| camera.is_active = !it.occluded);
}

fn open_or_close(
    mut commands: Commands,
    audience: Res<Audience>,
    players: Option<Single<(Entity, &PlayersCamera)>>,
    mut main_window: Single<&mut Window, With<PrimaryWindow>>,
    (artwork, typefaces): (Option<Res<Artwork>>, Res<Assets<Typeface>>),
) {
    match (audience.has_a_window, players.as_deref(), artwork) {
        (true, None, Some(artwork)) => {
            // With vsync, a covered window stalls both windows. So vsync is off, and a timer paces both.

            main_window.present_mode = PresentMode::AutoNoVsync;
            let window = Window {
                title: "The players' view".into(),
                present_mode: PresentMode::AutoNoVsync,
                ..crate::os_window::ordinary_window()
            };
            let (window, mut context) = (commands.spawn(window).id(), EguiContext::default());
            theme::apply_theme(context.get_mut(), artwork.fonts(&typefaces));
            let target = RenderTarget::Window(WindowRef::Entity(window));
            let scene =
                (crate::scene::camera(), target, RenderLayers::layer(1), Rig::on_stage(players_view::stage(false)));
            commands.spawn((PlayersCamera { window }, scene, context, EguiSchedule::new(PlayersPass)));
        }
        (false, Some(&(camera, &PlayersCamera { window })), _) => {
            main_window.present_mode = crate::os_window::ordinary_window().present_mode;
            commands.entity(camera).despawn();
            commands.entity(window).try_despawn();
        }
        _ => {}
    }
}

fn sync_players_scene(
    mut commands: Commands,
    audience: Res<Audience>,
    players: Single<(Entity, &PlayersCamera, Option<&mut Diorama>, &mut Rig)>,
    dms_rig: Single<&Rig, (With<PrimaryEguiContext>, Without<PlayersCamera>)>,
    mut windows: Query<&mut Window>,
) {
    let (entity, camera, diorama, mut rig) = players.into_inner();
    audience.stage(commands.entity(entity), diorama.map(Mut::into_inner), &mut rig);
    let has_a_party = audience.shown().is_some_and(|view| view.below().is_some());
    rig.stage = players_view::stage(has_a_party);
    match audience.pushed.filter(|_| !has_a_party) {
        Some((_, pose)) if audience.time_lapse.is_none() => {
            rig.walk(None);
            rig.hold(pose)
        }
        None if audience.is_live() => rig.follow_along(&dms_rig),
        _ => {}
    }
    let mode = if audience.fills_the_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    if let Some(mut window) = windows.get_mut(camera.window).ok().filter(|window| window.mode != mode) {
        window.mode = mode;
    }
}

fn lay_out_the_overlay(
    mut audience: ResMut<Audience>,
    players: Single<(&PlayersCamera, &mut EguiContext, Option<&Diorama>, &mut Rig)>,
    windows: Query<&Window>,
) {
    let (camera, mut context, diorama, mut rig) = players.into_inner();
    let context = context.get_mut();
    windows.get(camera.window).ok().inspect(|window| context.set_zoom_factor(crate::zoom::presentation_zoom(window)));
    players_view::handle_keys(context, &mut audience);
    let mut ui = whole_window(context);
    players_view::handle_full_screen(&ui, &mut audience);
    players_view::show(&mut ui, &audience, diorama, &mut rig);
}
