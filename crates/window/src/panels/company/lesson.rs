//! The tutorial's card.

use crate::panels::context::PanelContext;
use crate::ui::overlays::float_or_list;
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, LAMP};
use crate::ui::widgets::{Widgets, announce};
use bevy_egui::egui::{Align2, Rect, Ui, vec2};
use shiftboss_game::orders::CompanyOrder;
use shiftboss_game::tutorial::{lesson_due, lessons};

pub fn show(ui: &mut Ui, panel: &mut PanelContext, stage: Rect) {
    let Some(nth) = lesson_due(panel.known()) else { return };
    let (known, all) = (panel.known(), lessons(panel.known()));
    let (lesson, is_last) = (&all[nth], nth + 1 == all.len());
    // A mountain is dug by the compass, which is in that corner.
    let down = if known.mountain.is_some() { 72.0 } else { 12.0 };
    float_or_list(ui, "lesson", (Align2::RIGHT_TOP, stage.right_top() + vec2(-12.0, down)), 290.0, |ui| {
        ui.card(theme::stone().inner_margin(12).stroke((2.0, LAMP)), |ui| {
            ui.sides(|ui| _ = ui.weak(format!("{} of {}", nth + 1, all.len())), |ui| _ = ui.title(lesson.title, 19.0));
            announce(&ui.label(ui.hint(lesson.text)));
            ui.row(|ui| {
                if let Some(destination) = (lesson.destination)(known).filter(|_| ui.button("Show me").clicked()) {
                    panel.go(destination);
                }
                if if is_last { ui.primary("Finish the tutorial") } else { ui.button("Skip the tutorial") }.clicked() {
                    panel.tell_the_company(CompanyOrder::EndTheTutorial);
                }
            });
        });
    });
}
