//! The controls that show one level of a mine, or all that lies under some depth.

use crate::scene::mesh::course::Layout;
use crate::scene::mesh::slice::Slice;
use crate::scene::rig::Rig;
use crate::ui::overlays::float;
use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::{Align, Align2, Button, Pos2, Slider, SliderClamping, Ui, vec2};
use shiftboss_game::views::{Levels, MineView};
use shiftboss_rules::words::figure;

/// More levels than this are chosen from a list.
const MOST_BUTTONS: usize = 5;
const WIDTH: f32 = 60.0;

/// Goes on to the next level down, and after the last to the whole mine.
pub fn show_the_next(rig: &mut Rig, mine: &MineView) {
    let levels = Levels::of(mine);
    let next = rig.slice.level(&levels).map_or(0, |level| level + 1);
    rig.slice = if next < levels.count() { Slice::of_a_level(&levels, next) } else { Slice::WHOLE };
}

/// A mine that is all on one level has none.
pub fn offer(ui: &Ui, top_right: Pos2, rig: &mut Rig, (mine, layout): (&MineView, &Layout)) {
    let levels = Levels::of(mine);
    let deepest_ft = -layout.lowest_ft().min(levels.height_ft(levels.count() - 1) as f32);
    if levels.count() == 1 && deepest_ft + (levels.height_ft(0) as f32) < 20.0 {
        rig.slice = Slice::WHOLE;
        return;
    }
    // A phone's scene has no room for it.
    if ui.is_a_phone() {
        return;
    }
    float(ui, "levels", (Align2::RIGHT_TOP, top_right), WIDTH, |ui| {
        theme::stone().inner_margin(4).show(ui, |ui| {
            ui.with_layout(bevy_egui::egui::Layout::top_down(Align::Center), |ui| {
                (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding.x) = (3.0, 4.0);
                ui.note(format!("{} Level", icon::STACK));
                offer_each_level(ui, rig, &levels);
                offer_a_depth(ui, rig, deepest_ft);
            })
        })
    });
}

/// For a phone's menu of views.
pub fn offer_in_a_row(ui: &mut Ui, rig: &mut Rig, mine: &MineView) {
    let levels = Levels::of(mine);
    if levels.count() > 1 {
        ui.field("Level", |ui| offer_each_level(ui, rig, &levels));
    }
}

fn offer_each_level(ui: &mut Ui, rig: &mut Rig, levels: &Levels) {
    let options: Vec<_> =
        [None].into_iter().chain((0..levels.count()).map(Some).filter(|_| levels.count() > 1)).collect();
    let slice_of = |level: Option<usize>| level.map_or(Slice::WHOLE, |level| Slice::of_a_level(levels, level));
    let label = |level: Option<usize>| level.map_or("Every".into(), |level| (level + 1).to_string());
    if levels.count() > MOST_BUTTONS && !ui.is_a_phone() {
        let mut level = rig.slice.level(levels);
        ui.pick("level", WIDTH - 8.0, &mut level, &options, label);
        rig.slice = if level == rig.slice.level(levels) { rig.slice } else { slice_of(level) };
        return;
    }
    for level in options {
        let button = Button::new(label(level)).selected(rig.slice == slice_of(level)).min_size(vec2(WIDTH - 8.0, 26.0));
        if ui
            .add(button)
            .on_hover_text(level.map_or("The whole mine".into(), |level| levels.title(level)) + " (L)")
            .clicked()
        {
            rig.slice = slice_of(level);
        }
    }
}

fn offer_a_depth(ui: &mut Ui, rig: &mut Rig, deepest_ft: f32) {
    let mut top = rig.slice.top.min(0.0);
    ui.spacing_mut().slider_width = 96.0;
    let slider = ui.horizontal(|ui| {
        ui.add_space(13.0);
        let slider = Slider::new(&mut top, -deepest_ft..=0.0).clamping(SliderClamping::Edits);
        ui.add(slider.vertical().show_value(false).step_by(1.0))
    });
    if slider.inner.on_hover_text("Drag down to take away what lies above a depth").changed() {
        rig.slice = if top > -1.0 { Slice::WHOLE } else { Slice { top: top + 1.0, ..Slice::WHOLE } };
    }
    ui.note(if top < 0.0 { format!("{} ft", figure((-top).into(), 0)) } else { "Slice".into() });
}
