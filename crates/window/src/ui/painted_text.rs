//! The text among a frame's shapes, whichever widget or painter put it there.

use bevy_egui::egui::epaint::ClippedShape;
use bevy_egui::egui::{Galley, Rect, Shape};

pub struct PaintedText<'a> {
    pub galley: &'a Galley,
    pub rect: Rect,
    /// Outside this it is not drawn.
    pub clip: Rect,
}

impl<'a> PaintedText<'a> {
    pub fn text(&self) -> &'a str {
        self.galley.text()
    }
}

fn gather<'a>(shape: &'a Shape, clip: Rect, all: &mut Vec<PaintedText<'a>>) {
    match shape {
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| gather(shape, clip, all)),
        Shape::Text(text) => all.push(PaintedText { galley: &text.galley, rect: shape.visual_bounding_rect(), clip }),
        _ => {}
    }
}

/// In the order that it was drawn.
pub fn painted_in(shapes: &[ClippedShape]) -> Vec<PaintedText<'_>> {
    let mut all = Vec::new();
    shapes.iter().for_each(|shape| gather(&shape.shape, shape.clip_rect, &mut all));
    all
}
