//! The part of the window that shows the scene. It alone takes the drags, wheel and clicks that move the camera.

use crate::scene::diorama::Diorama;
use crate::scene::rig::cropping::Margins;
use crate::scene::rig::{Outlook, Rig};
use crate::ui::theme;
use bevy::math::{Ray3d, Vec2, Vec3};
use bevy_egui::egui;
use bevy_egui::egui::{Color32, PointerButton, Pos2, Rect, Sense, Ui, pos2};

#[derive(Clone, Copy)]
pub struct SceneArea {
    pub rect: Rect,
    pub window: egui::Vec2,
}

/// A scene with its camera and screen area, for drawing overlays on it.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub diorama: &'a Diorama,
    pub rig: &'a Rig,
    pub stage: SceneArea,
}

impl Sight<'_> {
    /// From the eye through a point of the screen.
    pub fn ray(self, pointer: Pos2) -> Ray3d {
        self.rig.ray(Vec2::new(pointer.x / self.stage.window.x, pointer.y / self.stage.window.y))
    }

    /// Where a point of the scene is seen, if that is on the stage and in the slice.
    pub fn shows(self, point: Vec3) -> Option<Pos2> {
        self.stage.project(self.rig, point).filter(|at| self.stage.rect.contains(*at) && self.rig.slice.holds(point.y))
    }
}

impl SceneArea {
    pub fn within(ui: &Ui, rect: Rect) -> Self {
        Self { rect, window: ui.ctx().viewport_rect().size() }
    }
    /// Converts a rectangle to fractions of the window, as `Rig::stage` takes it.
    pub fn shares(self, rect: Rect) -> bevy::math::Rect {
        let share = |corner: Pos2| Vec2::new(corner.x / self.window.x, corner.y / self.window.y);
        bevy::math::Rect::from_corners(share(rect.min), share(rect.max))
    }

    /// Where a point of the scene is seen, which may be off the stage.
    pub fn project(self, rig: &Rig, point: Vec3) -> Option<Pos2> {
        rig.project(point).map(|share| pos2(share.x * self.window.x, share.y * self.window.y))
    }

    /// The on-screen length of one foot at this point.
    pub fn foot(self, rig: &Rig, point: Vec3) -> f32 {
        self.window.y / (2.0 * (rig.field_of_view() / 2.0).tan() * rig.now.eye().distance(point).max(1.0))
    }
}

/// Asks the camera not to draw under panels of these widths, in points. Returns their fill: transparent once it complies.
pub fn crop_scene_for_panels(ui: &Ui, rig: &mut Rig, Margins { left, top, bottom }: Margins) -> Color32 {
    let window = ui.ctx().viewport_rect().size();
    let shares = Margins { left: left / window.x, top: top / window.y, bottom: bottom / window.y };
    if rig.request_crop(shares) { Color32::TRANSPARENT } else { theme::STONE }
}

/// Call it once in a frame.
pub fn sense(ui: &Ui, stage: SceneArea) -> egui::Response {
    ui.interact(stage.rect, ui.id().with("stage"), Sense::CLICK | Sense::DRAG)
}

pub fn take_drags(ui: &Ui, stage: SceneArea, rig: &mut Rig) -> egui::Response {
    let response = sense(ui, stage);
    move_the_camera(ui, &response, stage, rig, true);
    response
}

/// The wheel and a pinch always zoom. Two fingers move the view.
pub fn move_the_camera(ui: &Ui, response: &egui::Response, stage: SceneArea, rig: &mut Rig, has_the_drag: bool) {
    let pinch = ui.input(|input| input.multi_touch()).filter(|_| response.dragged());
    let drag = pinch.map_or(response.drag_delta(), |pinch| pinch.translation_delta) / stage.window.y;
    let drag = Vec2::new(drag.x, drag.y);
    if drag != Vec2::ZERO && has_the_drag {
        let turning =
            response.dragged_by(PointerButton::Primary) && pinch.is_none() && !ui.input(|input| input.modifiers.shift);
        if turning && rig.outlook != Outlook::Plan { rig.orbit(drag) } else { rig.pan(drag) }
    }
    let zoom = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 280.0).exp());
    if response.hovered() && zoom != 1.0 {
        rig.zoom(zoom);
    }
}
