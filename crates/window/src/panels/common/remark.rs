//! The line at the foot of the scene.

use crate::panels::context::PanelContext;
use crate::ui::overlays::float;
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, EMBER, RUST};
use crate::ui::widgets::{announce, icon};
use bevy_egui::egui::{Align2, Rect, Ui, vec2};

/// Shows the latest remark, or else a hint that the game is paused.
pub fn show_the_remark(ui: &Ui, panel: &PanelContext, stage: Rect) {
    let session = &panel.session;
    if let Some(remark) = &session.remarks.shown {
        let lift = if ui.is_a_phone() { 6.0 } else { 58.0 };
        float(
            ui,
            "remark",
            (Align2::CENTER_BOTTOM, stage.center_bottom() - vec2(0.0, lift)),
            stage.width().clamp(280.0, 620.0),
            |ui| {
                let (icon, color, edge) = if remark.is_trouble {
                    (icon::WARNING, EMBER, RUST)
                } else {
                    (icon::CHECK, theme::CHALK, theme::EDGE)
                };
                let frame = theme::stone().inner_margin(10).stroke((1.0, edge));
                frame.show(ui, |ui| announce(&ui.colored_label(color, format!("{icon}  {}", remark.text))));
            },
        );
    } else if !session.is_running()
        && !ui.is_a_phone()
        && panel.known().below().is_none()
        && session.moments.is_empty()
        && panel
            .campaign()
            .map_or(!panel.mine().is_finished() || panel.known().land.is_being_searched(), |it| !it.company.is_over())
        && !session.has_no_save_writer()
        && panel.known().mountain.is_none()
    {
        // In a campaign the news feed is at the bottom centre, so the hint moves right.
        let (at, words) = match panel.campaign() {
            Some(_) => (stage.right_bottom() - vec2(110.0, 72.0), "Paused: press N to run on"),
            None => (stage.center_bottom() - vec2(0.0, 72.0), "Paused: press Space to go on"),
        };
        let painter = ui.painter();
        painter.rect_filled(Rect::from_center_size(at, vec2(200.0, 28.0)), 14.0, theme::STONE.gamma_multiply(0.85));
        painter.text(at, Align2::CENTER_CENTER, words, theme::plain(13.5), theme::CHALK);
    }
}
