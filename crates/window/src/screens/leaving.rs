//! Every way out of a game saves it first. If that fails, the player is asked what to do.

use crate::panels::context::Exit;
use crate::screen_state::Screen;
use crate::screens::context::ScreenContext;
use crate::screens::context::file_opener::FileOpener;
use crate::screens::new_campaign::PlayAgain;
use crate::session::Session;
use crate::ui::overlays::dialog;
use crate::ui::phone::OnAPhone;
use crate::ui::picker::Picker;
use crate::ui::theme;
use crate::ui::widgets::Widgets;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::Ui;
use shiftboss_files::save_folder::file_stem;
use shiftboss_files::{Fault, save};

pub fn plugin(app: &mut App) {
    app.init_resource::<Departure>().add_systems(EguiPrimaryContextPass, leave_when_saved);
}

#[derive(Resource, Default)]
pub struct Departure {
    asked: Option<Exit>,
    /// Why the game is not saved.
    fault: Option<Fault>,
    picker: Picker,
}

impl Departure {
    pub fn ask(&mut self, leave: Exit) {
        self.asked = Some(leave);
    }

    pub fn is_held_up(&self) -> bool {
        self.fault.is_some()
    }

    /// Returns whether the game can now be left.
    fn save_or_ask(&mut self, ui: &Ui, session: &mut Session) -> bool {
        if self.picker.is_open() {
            let Some(path) = self.picker.show(ui.ctx()) else { return false };
            self.fault = save::write(session.game(), &path).err();
            return self.fault.is_none();
        }
        self.fault = self.fault.take().or_else(|| session.autosave().err());
        let Some(fault) = &self.fault else { return true };
        let (mut stays, mut leaves) = (false, false);
        stays |= dialog(ui, "not saved", theme::parchment(), 560.0, |ui| {
            ui.title("This game is not saved", 24.0);
            ui.warning(fault);
            ui.row(|ui| {
                if ui.primary("Save it elsewhere…").clicked() {
                    self.picker.ask_to_save("Save the game", &format!("{}.json", file_stem(&session.name())));
                }
                leaves = ui.button("Leave without saving").clicked();
                stays = ui.button("Stay").clicked();
            });
        });
        if stays {
            *self = Self::default();
        }
        leaves
    }
}

fn leave_when_saved(
    mut context: ScreenContext,
    (mut departure, mut opener): (ResMut<Departure>, ResMut<FileOpener>),
    (session, screen): (Option<ResMut<Session>>, Res<State<Screen>>),
    mut exit: MessageWriter<AppExit>,
) {
    if departure.asked.is_none() {
        return;
    }
    if let Some(mut session) = session.filter(|_| *screen.get() == Screen::Play) {
        if !departure.save_or_ask(&context.ui(), &mut session) {
            return;
        }
        // Opening a file can fail, and then this game continues, so keep its unsaved state.
        if !matches!(departure.asked, Some(Exit::ToFile(_))) {
            session.give_up_saving();
        }
    }
    match std::mem::take(&mut *departure).asked {
        Some(Exit::ToFile(path)) => opener.to_open = Some((path, false)),
        Some(Exit::ToTitle) => context.leave_for(Screen::Title),
        Some(Exit::ToNewGame) => context.leave_for(Screen::NewGame),
        Some(Exit::ToNewCampaign(venture)) => {
            context.commands.insert_resource(PlayAgain(venture));
            context.leave_for(Screen::NewCampaign);
        }
        Some(Exit::Quit) => _ = exit.write(AppExit::Success),
        None => {}
    }
}
