//! The file that is being opened, and what is wrong with it.

use crate::ui::overlays::dialog;
use crate::ui::phone::OnAPhone;
use crate::ui::picker::Picker;
use crate::ui::theme;
use crate::ui::widgets::Widgets;
use bevy::prelude::*;
use bevy_egui::egui::{ScrollArea, Ui};
use shiftboss_files::Fault;
use std::path::PathBuf;

#[derive(Resource, Default)]
pub struct FileOpener {
    pub picker: Picker,
    /// A file to open once the current game has been saved.
    pub waiting: Option<PathBuf>,
    /// The file to open next, and whether to open it in the sheet form.
    pub to_open: Option<(PathBuf, bool)>,
    pub fault: Option<Fault>,
    /// Warnings about legal but unlikely values in the sheet just opened.
    pub doubts: Vec<Fault>,
}

impl FileOpener {
    pub fn ask_for_a_file(&mut self) {
        self.picker.ask_to_open(
            "Open a sheet, a save or a players' file",
            "Shiftboss's files",
            &["toml", "json", "shiftboss"],
        );
    }

    pub fn is_busy(&self) -> bool {
        self.picker.is_open() || self.fault.is_some() || !self.doubts.is_empty()
    }

    pub fn tell_what_is_wrong(&mut self, ui: &Ui) {
        let (title, faults) = match &self.fault {
            Some(fault) => ("That file is not opened", std::slice::from_ref(fault)),
            None if self.doubts.is_empty() => return,
            None => ("Is this what the sheet means?", &self.doubts[..]),
        };
        let mut seen = false;
        seen |= dialog(ui, "faults of a file", theme::parchment(), 620.0, |ui| {
            ui.title(title, 24.0);
            ui.inner_list(ScrollArea::vertical().max_height(380.0), |ui| {
                faults.iter().for_each(|fault| ui.warning(fault))
            });
            seen = ui.primary("Close").clicked();
        });
        if seen {
            (self.fault, self.doubts) = (None, Vec::new());
        }
    }
}
