//! What every screen is given, and the parts that their forms share.

pub mod file_opener;
use crate::panels::common::stage::SceneArea;
use crate::scene;
use crate::scene::diorama::Diorama;
use crate::scene::rig::Rig;
use crate::screen_state::Screen;
use crate::session::Session;
use crate::ui::input::escape_is_free;
use crate::ui::phone::OnAPhone;
use crate::ui::theme::STONE;
use crate::ui::widgets::{icon, primary_button};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Frame, Margin, Panel, Ui};
use bevy_egui::{EguiContext, PrimaryEguiContext, egui};
use shiftboss_files::save_folder::SaveFolder;
use shiftboss_files::{Fault, Overrides};
use shiftboss_game::PlayersView;
use shiftboss_rules::Rules;
use std::sync::Arc;

/// What games are started and continued with.
#[derive(Resource)]
pub struct GameSources {
    pub save_folder: SaveFolder,
    pub overrides: Overrides,
    /// For a new mine: the built-in rules, under any that the command line gave.
    pub rules: Arc<Rules>,
}

impl GameSources {
    pub fn new(save_folder: SaveFolder, overrides: Overrides) -> Result<Self, Fault> {
        Ok(Self { save_folder, rules: overrides.rules_over(Rules::built_in())?, overrides })
    }
}

/// The main window's scene and its panels.
#[derive(SystemParam)]
pub struct ScreenContext<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub camera: Single<'w, 's, (Entity, &'static mut EguiContext), With<PrimaryEguiContext>>,
    pub screen: ResMut<'w, NextState<Screen>>,
}

impl ScreenContext<'_, '_> {
    /// The whole window, to lay panels out in.
    pub fn ui(&mut self) -> Ui {
        crate::ui::widgets::whole_window(self.camera.1.get_mut())
    }

    pub fn show(&mut self, view: Arc<PlayersView>, rig: Rig) {
        scene::mount(self.commands.entity(self.camera.0), Diorama::of(view), rig);
    }

    /// Keeps the scene's subject clear of the panels that have been laid out.
    pub fn give_the_rest_to_the_scene(&mut self, ui: &Ui) {
        let stage = SceneArea::within(ui, ui.available_rect_before_wrap());
        self.commands
            .entity(self.camera.0)
            .entry::<Rig>()
            .and_modify(move |mut rig| rig.stage = stage.shares(stage.rect));
    }

    pub fn leave_for(&mut self, screen: Screen) {
        self.commands.remove_resource::<Session>();
        self.screen.set(screen);
    }

    pub fn begin(&mut self, session: Session) {
        self.commands.insert_resource(session);
        self.screen.set(Screen::Play);
    }
}

/// A rig that keeps its subject clear of a panel at the left, which takes this share of the window.
pub fn rig_beside(panel: f32) -> Rig {
    Rig::on_stage(Rect::new(panel, 0.0, 1.0, 1.0))
}

/// The panel that holds a screen's form: at the left, or under the scene on an upright phone.
pub fn form_panel(ui: &Ui, name: &'static str, width: f32, margin: Margin) -> Panel {
    let room = ui.available_size();
    let panel = match () {
        _ if ui.is_upright() => Panel::bottom(name).exact_size(0.7 * room.y),
        _ if ui.is_a_phone() => Panel::left(name).exact_size(width.min(0.6 * room.x)),
        _ => Panel::left(name).exact_size(width),
    };
    let margin = if ui.is_a_phone() { Margin::symmetric(10, 6) } else { margin };
    panel.resizable(false).frame(Frame::NONE.fill(STONE).inner_margin(margin))
}

/// The foot of a form, with the way back to the title. Returns whether the game is asked for.
pub fn offer_to_begin(ui: &mut Ui, context: &mut ScreenContext, label: &str, can_begin: bool) -> bool {
    let foot = Panel::bottom("start").frame(Frame::NONE).show_separator_line(false).show(ui, |ui| {
        ui.add_space(8.0);
        let row = ui.horizontal(|ui| {
            if ui.add_sized([80.0, 40.0], egui::Button::new("Back")).clicked()
                || escape_is_free(ui.ctx()) && ui.input(|input| input.key_pressed(egui::Key::Escape))
            {
                context.screen.set(Screen::Title);
            }
            let start = primary_button(format!("{}  {label}", icon::SHOVEL), 17.0);
            ui.add_enabled_ui(can_begin, |ui| ui.add_sized([ui.available_width(), 40.0], start).clicked()).inner
        });
        row.inner
    });
    foot.inner
}
