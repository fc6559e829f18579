//! Why work has stopped or someone stands idle, with the remedy; and passing remarks.

use super::Desk;
use crate::game::troubles::Trouble;
use crate::gui::theme::{self, EMBER, RUST};
use crate::gui::widgets::{Widgets, float, icon};
use bevy_egui::egui::{Align2, Button, Rect, RichText, Ui, vec2};

/// The rest wait their turn, so that notices never bury the scene.
const MOST_AT_ONCE: usize = 2;

pub fn show(ui: &Ui, desk: &mut Desk, stage: Rect) {
    let unread = desk.session.troubles.iter().filter(|trouble| !desk.session.put_away.contains(&trouble.kind));
    let unread: Vec<_> = unread.take(MOST_AT_ONCE).cloned().collect();
    if unread.is_empty() {
        return;
    }
    float(ui, "notices", (Align2::LEFT_TOP, stage.left_top() + vec2(12.0, 12.0)), 310.0, |ui| {
        for trouble in unread {
            ui.card(theme::parchment().inner_margin(10), |ui| {
                let mut put_away = false;
                ui.sides(
                    |ui| {
                        put_away =
                            ui.add(Button::new(icon::X).small().frame(false)).on_hover_text("Put it away").clicked()
                    },
                    |ui| tell(ui, desk, &trouble),
                );
                desk.session.put_away.extend(put_away.then_some(trouble.kind));
            });
        }
    });
}

pub fn tell(ui: &mut Ui, desk: &mut Desk, trouble: &Trouble) {
    ui.horizontal_top(|ui| {
        let (icon, color) = if trouble.kind.stops_the_clock() {
            (icon::WARNING, ui.visuals().error_fg_color)
        } else {
            (icon::INFO, ui.visuals().hyperlink_color)
        };
        ui.label(RichText::new(icon).size(19.0).color(color));
        ui.vertical(|ui| {
            ui.label(&trouble.text);
            if let Some(remedy) = trouble.remedy.as_ref().filter(|remedy| ui.primary(&remedy.label).clicked()) {
                desk.session.give(remedy.orders.clone());
            }
        });
    });
}

/// The last thing said, or else that the clock is waiting.
pub fn show_the_remark(ui: &Ui, desk: &Desk, stage: Rect) {
    let session = &desk.session;
    if let Some(remark) = &session.remark {
        float(ui, "remark", (Align2::CENTER_BOTTOM, stage.center_bottom() - vec2(0.0, 58.0)), 620.0, |ui| {
            let (icon, color, edge) =
                if remark.is_trouble { (icon::WARNING, EMBER, RUST) } else { (icon::CHECK, theme::CHALK, theme::EDGE) };
            let frame = theme::stone().inner_margin(10).stroke((1.0, edge));
            frame.show(ui, |ui| ui.colored_label(color, format!("{icon}  {}", remark.text)));
        });
    } else if !session.is_running()
        && session.moments.is_empty()
        && !desk.mine().is_finished()
        && !session.is_a_picture()
    {
        let (painter, at) = (ui.painter(), stage.center_top() + vec2(0.0, 26.0));
        painter.rect_filled(Rect::from_center_size(at, vec2(200.0, 28.0)), 14.0, theme::STONE.gamma_multiply(0.85));
        painter.text(at, Align2::CENTER_CENTER, "Paused: press Space to go on", theme::plain(13.5), theme::CHALK);
    }
}
