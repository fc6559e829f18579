//! Lists that scroll.

use crate::ui::theme;
use bevy_egui::egui::{self, Frame, Margin, Sense, Ui, vec2};

pub fn scrolling(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
        Frame::NONE.inner_margin(Margin { left: 14, right: 14, top: 4, bottom: 14 }).show(ui, contents);
        crate::ui::widgets::scroll_to_the_focus(ui);
    });
}

/// A list of any length, newest first, of which only the rows in sight are laid out.
pub fn long_list(ui: &mut Ui, rows: usize, height: f32, mut show_row: impl FnMut(&mut Ui, usize)) {
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), height * rows as f32), Sense::hover());
    let nth_at = |y: f32| (((y - whole.top()) / height).max(0.0) as usize).min(rows);
    for nth in nth_at(ui.clip_rect().top())..nth_at(ui.clip_rect().bottom() + height) {
        let rect = egui::Rect::from_min_size(whole.min + vec2(0.0, height * nth as f32), vec2(whole.width(), height));
        let mut row = ui.new_child(egui::UiBuilder::new().id_salt(nth).max_rect(rect.shrink2(vec2(0.0, 3.0))));
        row.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        row.spacing_mut().item_spacing.y = 1.0;
        show_row(&mut row, rows - 1 - nth);
        ui.painter().hline(rect.x_range(), rect.bottom(), (1.0, theme::SLAB));
    }
}
