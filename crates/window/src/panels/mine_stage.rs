//! The scene between the panels: its clicks, and the buttons that choose a view.

use crate::panels::common::stage::{SceneArea, take_drags};
use crate::panels::context::PanelContext;
use crate::panels::context::state::Tab;
use crate::panels::picking::pick;
use crate::scene::rig::{Aim, Outlook};
use crate::ui::theme;
use crate::ui::widgets::{Widgets, float, icon};
use bevy_egui::egui::{Align2, Button, Rect, Ui, vec2};
use shiftboss_rules::named::Named;

pub fn show(ui: &mut Ui, panel: &mut PanelContext) -> SceneArea {
    let stage = SceneArea::within(ui, ui.available_rect_before_wrap());

    // Shifts the camera's frame to the right, so that a tall notice does not cover its subject.
    let beside = if crate::panels::mine::notices::is_tall(panel) { crate::panels::mine::notices::WIDTH } else { 0.0 };
    panel.rig.stage = stage.shares(stage.rect.with_min_x(stage.rect.left() + beside));

    let response = take_drags(ui, stage, panel.rig);
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
        panel.state.selection = pick(panel, stage, pointer);
    }
    offer_views(ui, panel, stage.rect);
    stage
}

fn offer_views(ui: &Ui, panel: &mut PanelContext, stage: Rect) {
    let placer = panel.mine().claim.site.is_placer();
    float(ui, "views", (Align2::RIGHT_BOTTOM, stage.right_bottom() - vec2(10.0, 10.0)), 600.0, |ui| {
        theme::stone().inner_margin(4).show(ui, |ui| {
            ui.horizontal(|ui| {
                let rig = &mut *panel.rig;
                let mut outlook = rig.outlook;
                let icons = [icon::CUBE, icon::RULER, icon::MAP_TRIFOLD];
                if ui.choice(&mut outlook, Outlook::ALL, |outlook| format!("{} {outlook}", icons[outlook as usize])) {
                    rig.look(outlook);
                }
                ui.add_space(4.0);
                ui.spacing_mut().item_spacing.x = 3.0;
                let faces = panel
                    .view
                    .known
                    .mine()
                    .face_ids()
                    .filter(|_| !placer)
                    .map(|face| (Aim::Face(face), icon::CROSSHAIR, format!("Face {face}")));
                for (aim, icon, name) in faces
                    .chain([(Aim::CAMP, icon::TENT, "Camp".into()), (Aim::WholeMine, icon::CORNERS_OUT, "All".into())])
                {
                    if ui.add(Button::new(format!("{icon} {name}")).selected(rig.aim == aim)).clicked() {
                        rig.aim_at(if rig.aim == aim { Aim::Auto } else { aim });
                    }
                }
                ui.add_space(4.0);
                if ui.button(icon::SIDEBAR_SIMPLE).on_hover_text("Hide or show the panel (H)").clicked() {
                    panel.state.tab = panel.state.tab.xor(Some(Tab::Mine));
                }
            });
        });
    });
}
