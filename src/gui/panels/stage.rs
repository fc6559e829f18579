//! The part of the window that shows the scene. It alone takes the drags, wheel and clicks that move the camera.

use super::picking::pick;
use super::{Desk, Tab};
use crate::gui::scene::Diorama;
use crate::gui::scene::rig::{Aim, Outlook, Rig};
use crate::gui::theme;
use crate::gui::widgets::{Widgets, float, icon};
use crate::rules::named::Named;
use crate::sim::workings::Face;
use bevy::math::{Vec2, Vec3};
use bevy_egui::egui::{self, Align2, Button, Color32, PointerButton, Pos2, Rect, Sense, Ui, pos2, vec2};

#[derive(Clone, Copy)]
pub struct Stage {
    pub rect: Rect,
    window: egui::Vec2,
}

/// A scene as it is seen, for whatever is written on it.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub diorama: &'a Diorama,
    pub rig: &'a Rig,
    pub stage: Stage,
}

impl Stage {
    pub fn within(ui: &Ui, rect: Rect) -> Self {
        Self { rect, window: ui.ctx().viewport_rect().size() }
    }
    /// A part of the window, as a camera takes its stage.
    pub fn shares(self, rect: Rect) -> bevy::math::Rect {
        let share = |corner: Pos2| Vec2::new(corner.x / self.window.x, corner.y / self.window.y);
        bevy::math::Rect::from_corners(share(rect.min), share(rect.max))
    }

    /// Where a point of the scene is seen, which may be off the stage.
    pub fn project(self, rig: &Rig, point: Vec3) -> Option<Pos2> {
        rig.project(point).map(|share| pos2(share.x * self.window.x, share.y * self.window.y))
    }

    /// How long a foot looks at this point.
    pub fn foot(self, rig: &Rig, point: Vec3) -> f32 {
        self.window.y / (2.0 * rig.now.half_height()) * rig.now.distance / rig.now.eye().distance(point).max(1.0)
    }
}

/// The fill for panels that lie left of this corner and above it: none, once the scene has made way for them.
pub fn make_way(ui: &Ui, rig: &mut Rig, corner: egui::Vec2) -> Color32 {
    let share = corner / ui.ctx().viewport_rect().size();
    if rig.keep_clear_to(Vec2::new(share.x, share.y)) { Color32::TRANSPARENT } else { theme::STONE }
}

pub fn show(ui: &mut Ui, desk: &mut Desk) -> Stage {
    let stage = Stage::within(ui, ui.available_rect_before_wrap());

    // What a tall notice tells of is framed beside it.
    let beside = if super::notices::is_tall(desk) { super::notices::WIDTH } else { 0.0 };
    desk.rig.stage = stage.shares(stage.rect.with_min_x(stage.rect.left() + beside));

    let response = take_drags(ui, stage, desk.rig);
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
        desk.papers.selection = pick(desk, stage, pointer);
    }
    offer_views(ui, desk, stage.rect);
    stage
}

pub fn take_drags(ui: &Ui, stage: Stage, rig: &mut Rig) -> egui::Response {
    let response = ui.interact(stage.rect, ui.id().with("stage"), Sense::CLICK | Sense::DRAG);
    let drag = Vec2::new(response.drag_delta().x, response.drag_delta().y) / stage.window.y;
    if drag != Vec2::ZERO {
        let turning = response.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift);
        if turning && rig.outlook != Outlook::Plan { rig.orbit(drag) } else { rig.pan(drag) }
    }
    let zoom = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 280.0).exp());
    if response.hovered() && zoom != 1.0 {
        rig.zoom(zoom);
    }
    response
}

fn offer_views(ui: &Ui, desk: &mut Desk, stage: Rect) {
    let placer = desk.mine().claim.site.is_placer();
    float(ui, "views", (Align2::RIGHT_BOTTOM, stage.right_bottom() - vec2(10.0, 10.0)), 600.0, |ui| {
        theme::stone().inner_margin(4).show(ui, |ui| {
            ui.horizontal(|ui| {
                let rig = &mut *desk.rig;
                let mut outlook = rig.outlook;
                let icons = [icon::CUBE, icon::RULER, icon::MAP_TRIFOLD];
                if ui.choice(&mut outlook, Outlook::ALL, |outlook| format!("{} {outlook}", icons[outlook as usize])) {
                    rig.look(outlook);
                }
                ui.add_space(4.0);
                ui.spacing_mut().item_spacing.x = 3.0;
                let faces = Face::ALL
                    .iter()
                    .filter(|_| !placer)
                    .map(|&face| (Aim::Face(face), icon::CROSSHAIR, format!("Face {face}")));
                for (aim, icon, name) in faces
                    .chain([(Aim::CAMP, icon::TENT, "Camp".into()), (Aim::WholeMine, icon::CORNERS_OUT, "All".into())])
                {
                    if ui.add(Button::new(format!("{icon} {name}")).selected(rig.aim == aim)).clicked() {
                        rig.aim_at(if rig.aim == aim { Aim::Auto } else { aim });
                    }
                }
                ui.add_space(4.0);
                if ui.button(icon::SIDEBAR_SIMPLE).on_hover_text("Hide or show the panel (H)").clicked() {
                    desk.papers.tab = desk.papers.tab.xor(Some(Tab::Mine));
                }
            });
        });
    });
}
