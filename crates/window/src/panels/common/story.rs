//! A line of the mine's story, with an icon for what it is about.

use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::{RichText, Ui};
use shiftboss_game::views::{Entry, News, Options};
use shiftboss_rules::words::capitalised;

pub fn icon_of(news: News) -> &'static str {
    match news {
        News::Work => icon::SHOVEL,
        News::Strike => icon::SPARKLE,
        News::Crew => icon::USERS_THREE,
        News::Money | News::Shares => icon::COINS,
        News::Strain | News::CaveIn => icon::WARNING,
        News::Peril => icon::LIFEBUOY,
        News::Death => icon::SKULL,
        News::Rescue => icon::FIRST_AID,
        News::End => icon::FLAG,
        News::Land => icon::COMPASS,
        News::Sign => icon::EYE,
        News::Fight => icon::SWORD,
        News::Theft => icon::HAND_GRABBING,
        News::Water => icon::DROP,
        News::Town => icon::STOREFRONT,
    }
}

/// With `dated_by`, its date is written under it.
pub fn line(ui: &mut Ui, entry: &Entry, dated_by: Option<&Options>) {
    let color = match entry.news {
        News::Work | News::Crew | News::Land => ui.visuals().weak_text_color(),
        News::Strike | News::Money | News::Shares | News::Rescue | News::End | News::Town => {
            ui.visuals().hyperlink_color
        }
        _ => ui.visuals().error_fg_color,
    };
    let icon = icon_of(entry.news);
    ui.horizontal_top(|ui| {
        ui.label(RichText::new(icon).size(17.0).color(color));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(&entry.text);
            dated_by.inspect(|options| _ = ui.note(capitalised(options.date_of(entry.shift))));
        });
    });
}
