//! What lies over the scene and the panels: floating cards and dialogs. On a phone they are kept within the screen.

use crate::ui::phone::OnAPhone;
use crate::ui::widgets::Widgets;
use bevy_egui::egui::{self, Align2, Color32, Frame, Pos2, ScrollArea, Ui, Vec2};

/// What a phone leaves clear round the edge of its screen.
const EDGE: f32 = 4.0;

fn room_in(ui: &Ui) -> Vec2 {
    ui.ctx().viewport_rect().shrink(EDGE).size()
}

/// Something of this width that floats over the scene, with one of its corners or sides at a point.
pub fn float<R>(
    ui: &Ui,
    name: &str,
    (pivot, at): (Align2, Pos2),
    width: f32,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    let width = width.min(room_in(ui).x);
    let shown = egui::Area::new(egui::Id::new(name)).pivot(pivot).fixed_pos(at).show(ui.ctx(), |ui| {
        ui.set_max_width(width);
        contents(ui)
    });
    shown.inner
}

/// As `float`. A phone has no room for it over the scene, so there it is the next thing in the panel that `ui` is.
pub fn float_or_list<R>(
    ui: &mut Ui,
    name: &str,
    place: (Align2, Pos2),
    width: f32,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    if ui.is_a_phone() { ui.push_id(name, contents).inner } else { float(ui, name, place, width, contents) }
}

/// A dialog over everything else. Returns whether the user has clicked outside it or pressed Escape.
pub fn dialog(ui: &Ui, name: &str, frame: Frame, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    dialog_in(ui, egui::Modal::default_area(egui::Id::new(name)), (frame, width), contents)
}

/// As `dialog`. It hangs from the top, so that its fields stay where they are as it grows.
pub fn growing_dialog(ui: &Ui, name: &str, frame: Frame, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let drop = Vec2::new(0.0, if ui.is_a_phone() { EDGE } else { 40.0 });
    dialog_in(
        ui,
        egui::Modal::default_area(egui::Id::new(name)).anchor(Align2::CENTER_TOP, drop),
        (frame, width),
        contents,
    )
}

fn dialog_in(ui: &Ui, area: egui::Area, (frame, width): (Frame, f32), contents: impl FnOnce(&mut Ui)) -> bool {
    let modal =
        egui::Modal::new(area.layer().id).area(area).frame(Frame::NONE).backdrop_color(Color32::from_black_alpha(110));
    let shown = modal.show(ui.ctx(), |ui| {
        if !ui.is_a_phone() {
            ui.set_width(width);
            return ui.card(frame.inner_margin(22), contents);
        }
        let (room, frame) = (room_in(ui), frame.inner_margin(10));
        let height = room.y - frame.total_margin().sum().y;
        ui.set_width(width.min(room.x));
        let scrolling =
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]);
        ui.card(frame, |ui| _ = scrolling.show(ui, contents));
    });
    shown.should_close()
}
