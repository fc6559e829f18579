//! The players' own window: opening it, keeping its scene in step, and closing it.

use super::{Audience, Choosing, overlay};
use crate::gui::assets::{Artwork, Typeface};
use crate::gui::scene::rig::Rig;
use crate::gui::scene::{Diorama, Drawing};
use crate::gui::widgets::whole_window;
use crate::gui::{app, theme};
use bevy::camera::RenderTarget;
use bevy::camera::visibility::RenderLayers;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy::window::{
    MonitorSelection, PresentMode, PrimaryWindow, WindowCloseRequested, WindowDestroyed, WindowMode, WindowOccluded,
    WindowRef,
};
use bevy_egui::{EguiContext, EguiSchedule, PrimaryEguiContext, egui};

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, heed_the_desktop)
        .add_systems(Update, (open_or_close, follow_the_dm).chain().after(Choosing).before(Drawing))
        .add_systems(PlayersPass, lay_out_the_overlay);
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct PlayersPass;

/// Their camera, which goes with its window.
#[derive(Component)]
struct PlayersCamera {
    window: Entity,
}

/// A covered window is not drawn, since waiting on it could hold up the other.
fn heed_the_desktop(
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
            // A window that waits for the screen stalls when it is covered, and the other with it. So a timer paces both.

            main_window.present_mode = PresentMode::AutoNoVsync;
            let window = Window {
                title: "The players' view".into(),
                present_mode: PresentMode::AutoNoVsync,
                ..app::ordinary_window()
            };
            let (window, mut context) = (commands.spawn(window).id(), EguiContext::default());
            theme::dress(context.get_mut(), &artwork, &typefaces);
            let target = RenderTarget::Window(WindowRef::Entity(window));
            let scene = (app::camera(), target, RenderLayers::layer(1), Rig::on_stage(overlay::stage(false)));
            commands.spawn((PlayersCamera { window }, scene, context, EguiSchedule::new(PlayersPass)));
        }
        (false, Some(&(camera, &PlayersCamera { window })), _) => {
            main_window.present_mode = app::ordinary_window().present_mode;
            commands.entity(camera).despawn();
            commands.entity(window).try_despawn();
        }
        _ => {}
    }
}

fn follow_the_dm(
    mut commands: Commands,
    audience: Res<Audience>,
    players: Single<(Entity, &PlayersCamera, Option<&mut Diorama>, &mut Rig)>,
    dms_rig: Single<&Rig, (With<PrimaryEguiContext>, Without<PlayersCamera>)>,
    mut windows: Query<&mut Window>,
) {
    let (entity, camera, diorama, mut rig) = players.into_inner();
    audience.stage(commands.entity(entity), diorama.map(Mut::into_inner), &mut rig);
    let has_a_party = audience.shown().is_some_and(|view| view.below().is_some());
    rig.stage = overlay::stage(has_a_party);
    match audience.pushed.filter(|_| !has_a_party) {
        Some((_, pose)) if audience.reel.is_none() => rig.hold(pose),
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
    windows.get(camera.window).ok().inspect(|window| context.set_zoom_factor(theme::zoom_for_a_room(window)));
    audience.fills_the_screen ^= context.input(|input| input.key_pressed(egui::Key::F11));
    overlay::obey_keys(context, &mut audience);
    overlay::show(&whole_window(context), &audience, diorama, &mut rig);
}
