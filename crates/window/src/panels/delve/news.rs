//! The lines of an expedition's log.

use crate::ui::overlays::float_or_list;
use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::{Align2, Label, Rect, RichText, Ui, vec2};
use shiftboss_game::views::{Known, Line, Tone};

pub const LINES_SHOWN: usize = 7;

pub fn show_a_line(ui: &mut Ui, line: &Line, margin: String) {
    let visuals = ui.visuals();
    let color = match line.tone {
        Tone::Plain => visuals.weak_text_color(),
        Tone::Notable => visuals.text_color(),
        Tone::Good => visuals.hyperlink_color,
        Tone::Danger => visuals.error_fg_color,
    };
    ui.horizontal_top(|ui| {
        ui.label(RichText::new(margin).color(color));
        ui.add(Label::new(RichText::new(&line.text).color(color)).wrap());
    });
}

/// Shows the log lines of the latest deed that produced any, at the bottom of the scene.
pub fn tell_the_news(ui: &mut Ui, known: Known, stage: Rect, size: f32) {
    let log = &known.expedition.log;
    let Some(last) = log.last().filter(|last| last.deed + 3 > known.expedition.deeds) else { return };
    let first = log.partition_point(|line| line.deed < last.deed);
    let is_crowded = log.len() - first > LINES_SHOWN / 2;
    let width = if ui.is_a_phone() { ui.available_width() } else { (stage.width() - 24.0).min(640.0) };
    // The id includes the first line's index, since egui remembers a floating area's height by its id.
    float_or_list(
        ui,
        &format!("delve news {first}"),
        (Align2::CENTER_BOTTOM, stage.center_bottom() - vec2(0.0, 12.0)),
        width,
        |ui| {
            ui.set_width(width);
            ui.card(theme::parchment().inner_margin(9), |ui| {
                (ui.style_mut().override_font_id, ui.spacing_mut().item_spacing.y) = (Some(theme::plain(size)), 2.0);
                ui.spacing_mut().interact_size.y = size;
                for line in log[first..].iter().filter(|line| !is_crowded || line.tone != Tone::Plain).take(LINES_SHOWN)
                {
                    show_a_line(
                        ui,
                        line,
                        [icon::DOT_OUTLINE, icon::EYE, icon::SPARKLE, icon::WARNING][line.tone as usize].into(),
                    );
                }
            });
        },
    );
}
