//! The settings while the window is open: their controls, and the keeping of each change.

use crate::settings::quality::Quality;
use crate::ui::widgets::Widgets;
use bevy::prelude::*;
use bevy_egui::egui::Ui;
use shiftboss_files::Fault;
use shiftboss_files::settings::{Level, Settings};
use shiftboss_rules::named::Named;
use shiftboss_rules::words::capitalised;
use std::path::PathBuf;

#[derive(Resource, Default)]
pub struct Preferences {
    pub settings: Settings,
    /// The settings file. `None` for a screenshot.
    file: Option<PathBuf>,
    pub fault: Option<Fault>,
}

impl Preferences {
    pub fn kept_in(file: PathBuf) -> Self {
        let read = Settings::read(&file);
        Self { settings: read.clone().unwrap_or_default(), fault: read.err(), file: Some(file) }
    }

    pub fn offer(&mut self, ui: &mut Ui, quality: &Quality) {
        let mut settings = self.settings;
        ui.section("Settings");
        let possible = Level::ALL.iter().copied().filter(|level| *level <= quality.finest);
        let levels: Vec<_> = [None].into_iter().chain(possible.map(Some)).collect();
        let mut chosen = settings.quality.map(|_| quality.level(&settings));
        if ui.field("Picture", |ui| ui.choice(&mut chosen, &levels, |level| level.map_or("Auto".into(), capitalised))) {
            settings.quality = chosen;
        }
        if settings.quality.is_none() {
            ui.note(format!("This machine's speed has earned it \"{}\".", quality.level(&settings)));
        }
        ui.field("Size", |ui| {
            ui.choice(&mut settings.interface_percent, &[80, 100, 110, 120], |percent| format!("{percent}%"))
        });
        let volume = |percent| if percent == 0 { "Off".into() } else { format!("{percent}%") };
        if cfg!(feature = "sound") {
            ui.field("Sound", |ui| ui.choice(&mut settings.volume_percent, &[0, 20, 40, 70, 100], volume));
        } else {
            ui.note("This build has no sound. The desktop download has.");
        }
        ui.tick(&mut settings.reduced_motion, "Reduced motion", "The camera cuts instead of flying, and never shakes.");
        ui.tick(&mut settings.saves_power, "30 frames a second", "At most, for a laptop on its battery.");
        if settings != self.settings {
            self.settings = settings;
            self.fault = self.file.as_ref().and_then(|file| settings.write(file).err());
        }
        self.fault.iter().for_each(|fault| ui.warning(fault));
    }
}
