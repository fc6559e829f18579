//! Opens a sheet or a save from any screen: by the dialog, from the recent files, or dropped on the window.

use super::booth::Booth;
use super::leaving::Departure;
use super::sheet::SheetForm;
use super::{Lobby, Screen, Theatre};
use crate::files::{Contents, Fault};
use crate::gui::panels::Leave;
use crate::gui::picker::Picker;
use crate::gui::session::Session;
use crate::gui::theme;
use crate::gui::widgets::{Widgets, dialog};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{ScrollArea, Ui};
use std::path::PathBuf;

pub fn plugin(app: &mut App) {
    let has_loaded =
        |screen: Res<State<Screen>>| !matches!(screen.get(), Screen::Loading | Screen::Failed | Screen::Loaded);
    app.init_resource::<Doorway>()
        .add_systems(Update, catch_dropped_files)
        .add_systems(EguiPrimaryContextPass, let_files_in.run_if(resource_exists::<Lobby>.and_then(has_loaded)));
}

#[derive(Resource, Default)]
pub struct Doorway {
    picker: Picker,
    /// A file that waits until any game has been saved.
    knocking: Option<PathBuf>,
    /// A file that is opened next, and whether it is for the form.
    pub admitted: Option<(PathBuf, bool)>,
    fault: Option<Fault>,
    /// What the sheet that has just been opened says that is seldom meant.
    pub doubts: Vec<Fault>,
}

impl Doorway {
    pub fn ask_for_a_file(&mut self) {
        self.picker.ask_to_open("Open a sheet or a save", "Sheets and saves", &["toml", "json"]);
    }

    pub fn is_busy(&self) -> bool {
        self.picker.is_open() || self.fault.is_some() || !self.doubts.is_empty()
    }

    fn tell_what_is_wrong(&mut self, ui: &Ui) {
        let (title, faults) = match &self.fault {
            Some(fault) => ("That file is not opened", std::slice::from_ref(fault)),
            None if self.doubts.is_empty() => return,
            None => ("Is this what the sheet means?", &self.doubts[..]),
        };
        let mut seen = false;
        seen |= dialog(ui, "faults of a file", theme::parchment(), 620.0, |ui| {
            ui.title(title, 24.0);
            ScrollArea::vertical().max_height(380.0).show(ui, |ui| faults.iter().for_each(|fault| ui.warning(fault)));
            seen = ui.primary("Close").clicked();
        });
        if seen {
            (self.fault, self.doubts) = (None, Vec::new());
        }
    }
}

/// What is dropped on the booth is ignored: visitors are not to reach files.
fn catch_dropped_files(
    mut drops: MessageReader<FileDragAndDrop>,
    mut door: ResMut<Doorway>,
    booth: Option<Res<Booth>>,
) {
    let on_the_window = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    #[cfg(target_family = "wasm")]
    let on_the_window = on_the_window.chain(crate::page::take_dropped().map(PathBuf::from));
    if let Some(path) = on_the_window.last().filter(|_| booth.is_none()) {
        door.knocking = Some(path);
    }
}

fn let_files_in(
    mut theatre: Theatre,
    (lobby, screen): (Res<Lobby>, Res<State<Screen>>),
    mut door: ResMut<Doorway>,
    (mut departure, mut form): (ResMut<Departure>, ResMut<SheetForm>),
) {
    let ui = theatre.ui();
    door.tell_what_is_wrong(&ui);
    if let Some(path) = door.picker.show(ui.ctx()).or(door.knocking.take()) {
        departure.ask(Leave::ToFile(path));
    }
    let Some((path, for_the_form)) = door.admitted.take() else { return };
    let opened = Contents::read(&path).and_then(|contents| match &contents {
        Contents::Sheet(_, source) if for_the_form || *screen.get() == Screen::Sheet => {
            form.open(&path, source, &lobby).map(|()| theatre.leave_for(Screen::Sheet))
        }
        _ => contents.open(&lobby.overrides).map(|game| {
            door.doubts = contents.doubts();
            theatre.begin(Session::on_new_slot(game, &lobby.shelf));
        }),
    });
    door.fault = opened.map(|()| lobby.shelf.remember(&path)).err();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_file_waits_to_be_opened_and_one_that_only_passes_over_does_not() {
        let mut app = App::new();
        app.add_message::<FileDragAndDrop>().init_resource::<Doorway>().add_systems(Update, catch_dropped_files);
        let window = Entity::PLACEHOLDER;
        app.world_mut().write_message(FileDragAndDrop::DroppedFile { window, path_buf: "mine.toml".into() });
        app.world_mut().write_message(FileDragAndDrop::HoveredFile { window, path_buf: "other.toml".into() });
        app.update();
        assert_eq!(app.world().resource::<Doorway>().knocking, Some("mine.toml".into()));
    }
}
