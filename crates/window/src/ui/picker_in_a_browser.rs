//! Picks a file through the browser: its own dialog opens one, and one that is saved is downloaded.

use bevy_egui::egui::Context;
use shiftboss_files::page;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Picker {
    is_asking_to_open: bool,
    to_download: Option<PathBuf>,
}

impl Picker {
    pub fn ask_to_open(&mut self, _title: &str, _kind: &str, extensions: &[&'static str]) {
        page::pick(&extensions.iter().map(|extension| format!(".{extension}")).collect::<Vec<_>>().join(","));
        self.is_asking_to_open = true;
    }

    pub fn ask_to_save(&mut self, _title: &str, file_name: &str) {
        self.to_download = Some(Path::new(page::DOWNLOADS).join(file_name));
    }

    pub fn is_open(&self) -> bool {
        self.is_asking_to_open || self.to_download.is_some()
    }

    /// Returns the file, in the frame in which it is picked.
    pub fn show(&mut self, _: &Context) -> Option<PathBuf> {
        if !self.is_asking_to_open {
            return self.to_download.take();
        }
        let name = page::take_picked()?;
        self.is_asking_to_open = false;
        (!name.is_empty()).then(|| name.into())
    }
}
