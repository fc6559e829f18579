//! A players' file that is open: keeps the scene in step with it, and lays out its panels.

use crate::panels::{self, remote::Remote};
use crate::scene::diorama::Diorama;
use crate::scene::rig::Rig;
use crate::scene::{self, Drawing};
use crate::screen_state::Screen;
use crate::screens::context::ScreenContext;
use crate::screens::context::file_opener::FileOpener;
use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, PrimaryEguiContext};
use std::sync::Arc;

pub fn plugin(app: &mut App) {
    let is_open = || in_state(Screen::Remote).and_then(resource_exists::<Remote>);
    app.add_systems(OnEnter(Screen::Remote), set_up_the_scene)
        .add_systems(Update, follow_the_file.before(Drawing).run_if(is_open()))
        .add_systems(EguiPrimaryContextPass, lay_out_the_panels.run_if(is_open()));
}

fn set_up_the_scene(mut context: ScreenContext, remote: Res<Remote>) {
    context.show(remote.shown().clone(), Rig::on_stage(panels::usual_stage()));
}

fn follow_the_file(
    mut commands: Commands,
    time: Res<Time>,
    mut remote: ResMut<Remote>,
    camera: Single<(Entity, &mut Diorama, &mut Rig), With<PrimaryEguiContext>>,
) {
    let (entity, mut diorama, mut rig) = camera.into_inner();
    remote.pass(time.delta_secs());
    let shown = remote.shown();
    if !diorama.is_of(shown.mine()) {
        return scene::mount(commands.entity(entity), Diorama::of(shown.clone()), Rig::on_stage(rig.stage));
    }
    if !Arc::ptr_eq(diorama.view(), shown) {
        rig.walk(None);
        diorama.show_with_its_fall(shown.clone());
    }
    (diorama.pace, diorama.hours.plays_itself) = (6.0, remote.is_playing());
}

fn lay_out_the_panels(
    mut context: ScreenContext,
    mut remote: ResMut<Remote>,
    opener: Res<FileOpener>,
    camera: Single<(&Diorama, &mut Rig), With<PrimaryEguiContext>>,
) {
    let (diorama, mut rig) = camera.into_inner();
    if !opener.is_busy() && remote.show(&mut context.ui(), diorama, &mut rig) {
        context.leave_for(Screen::Title);
    }
}
