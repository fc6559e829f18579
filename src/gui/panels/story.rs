//! A line of the mine's story, with an icon for what it is about.

use crate::gui::widgets::{Widgets, icon};
use crate::rules::words::capitalised;
use crate::sim::journal::{Entry, News};
use bevy_egui::egui::{RichText, Ui};

pub fn line(ui: &mut Ui, entry: &Entry, dated: bool) {
    let (good, bad, plain) =
        (ui.visuals().hyperlink_color, ui.visuals().error_fg_color, ui.visuals().weak_text_color());
    let (icon, color) = match entry.news {
        News::Work => (icon::SHOVEL, plain),
        News::Strike => (icon::SPARKLE, good),
        News::Crew => (icon::USERS_THREE, plain),
        News::Money => (icon::COINS, good),
        News::Strain | News::CaveIn => (icon::WARNING, bad),
        News::Peril => (icon::LIFEBUOY, bad),
        News::Death => (icon::SKULL, bad),
        News::Rescue => (icon::FIRST_AID, good),
        News::End => (icon::FLAG, good),
        News::Land => (icon::COMPASS, plain),
        News::Sign => (icon::EYE, bad),
        News::Fight => (icon::SWORD, bad),
        News::Theft => (icon::HAND_GRABBING, bad),
        News::Water => (icon::DROP, bad),
    };
    ui.horizontal_top(|ui| {
        ui.label(RichText::new(icon).size(17.0).color(color));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(&entry.text);
            if dated {
                ui.note(capitalised(entry.shift));
            }
        });
    });
}
