//! The screens, and the ways from one to another.

mod bench;
pub mod booth;
pub mod leaving;
mod new_campaign;
mod new_game;
pub mod opening;
mod play;
mod saved_games;
mod sheet;
mod takeover;
mod title;

use super::input::escape_is_free;
use super::scene::rig::Rig;
use super::scene::{self, Diorama};
use super::session::Session;
use super::widgets::{icon, primary_button};
use crate::files::shelf::Shelf;
use crate::files::{Fault, Overrides};
use crate::game::PlayersView;
use crate::rules::Rules;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::Ui;
use bevy_egui::{EguiContext, PrimaryEguiContext, egui};
use std::sync::Arc;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Loading,
    Failed,
    /// One frame, in which the theme is put on.
    Loaded,
    Title,
    NewCampaign,
    NewGame,
    Sheet,
    Play,
    Booth,
    Bench,
}

/// What games are started and continued with.
#[derive(Resource)]
pub struct Lobby {
    shelf: Shelf,
    overrides: Overrides,
    /// For a new mine: the built-in rules, under any that the command line gave.
    rules: Arc<Rules>,
}

impl Lobby {
    pub fn new(shelf: Shelf, overrides: Overrides) -> Result<Self, Fault> {
        Ok(Self { shelf, rules: overrides.rules_over(Rules::built_in())?, overrides })
    }
}

pub fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .add_plugins((
            title::plugin,
            new_campaign::plugin,
            new_game::plugin,
            sheet::plugin,
            play::plugin,
            opening::plugin,
            leaving::plugin,
            takeover::plugin,
            booth::plugin,
            bench::plugin,
        ))
        .add_systems(OnEnter(Screen::Loaded), open_the_first_screen);
}

fn open_the_first_screen(
    session: Option<Res<Session>>,
    booth: Option<Res<booth::Booth>>,
    mut screen: ResMut<NextState<Screen>>,
) {
    screen.set(if session.is_some() { Screen::Play } else { home(booth.as_deref()) });
    #[cfg(target_family = "wasm")]
    crate::page::ready();
}

/// The screen that the others lead back to.
fn home(booth: Option<&booth::Booth>) -> Screen {
    if booth.is_some() { Screen::Booth } else { Screen::Title }
}

/// The main window's scene and its panels.
#[derive(SystemParam)]
struct Theatre<'w, 's> {
    commands: Commands<'w, 's>,
    camera: Single<'w, 's, (Entity, &'static mut EguiContext), With<PrimaryEguiContext>>,
    screen: ResMut<'w, NextState<Screen>>,
}

impl Theatre<'_, '_> {
    /// The whole window, to lay panels out in.
    fn ui(&mut self) -> Ui {
        super::widgets::whole_window(self.camera.1.get_mut())
    }

    fn show(&mut self, view: Arc<PlayersView>, rig: Rig) {
        scene::mount(self.commands.entity(self.camera.0), Diorama::of(view), rig);
    }

    fn leave_for(&mut self, screen: Screen) {
        self.commands.remove_resource::<Session>();
        self.screen.set(screen);
    }

    fn begin(&mut self, session: Session) {
        self.commands.insert_resource(session);
        self.screen.set(Screen::Play);
    }
}

/// A rig that keeps its subject clear of a panel at the left, which takes this share of the window.
fn rig_beside(panel: f32) -> Rig {
    Rig::on_stage(Rect::new(panel, 0.0, 1.0, 1.0))
}

/// The foot of a form, with the way back to the title. Returns whether the game is asked for.
fn offer_to_begin(ui: &mut Ui, theatre: &mut Theatre, label: &str, can_begin: bool) -> bool {
    let foot = egui::Panel::bottom("start").frame(egui::Frame::NONE).show_separator_line(false).show(ui, |ui| {
        ui.add_space(8.0);
        let row = ui.horizontal(|ui| {
            if ui.add_sized([80.0, 40.0], egui::Button::new("Back")).clicked()
                || escape_is_free(ui.ctx()) && ui.input(|input| input.key_pressed(egui::Key::Escape))
            {
                theatre.screen.set(Screen::Title);
            }
            let start = primary_button(format!("{}  {label}", icon::SHOVEL), 17.0);
            ui.add_enabled_ui(can_begin, |ui| ui.add_sized([ui.available_width(), 40.0], start).clicked()).inner
        });
        row.inner
    });
    foot.inner
}
