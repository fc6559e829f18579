//! How a mesh asks `panels.wgsl` for a smooth, round edge: its texture coordinates hold a radius and the way from a centre.

use bevy_egui::egui::{Pos2, Vec2, pos2};

/// `u` falls by this for each half pixel of radius. It is in `panels.wgsl` too.
const RADIUS_UNIT: f32 = 128.0;
/// In pixels. A point must be less than half a unit from its centre, even a pixel outside the edge.
pub const LARGEST_RADIUS: f32 = RADIUS_UNIT / 2.0 - 2.0;

/// The texture coordinates of a point that is this far from the centre. Both are in pixels, and the radius is at least a half.
pub fn uv_of(radius: f32, from_the_centre: Vec2) -> Pos2 {
    pos2(-((2.0 * radius).round() + 0.5) * RADIUS_UNIT, 0.0) + from_the_centre
}

/// The colours that a mesh of parallelograms lays on a pixel, in order, each with its coverage as `panels.wgsl` finds it.
#[cfg(test)]
pub fn layers_at(mesh: &bevy_egui::egui::Mesh, pixel: Pos2) -> Vec<(bevy_egui::egui::Color32, f32)> {
    let layer = |quad: &[bevy_egui::egui::epaint::Vertex]| {
        let shares = [1, 2].map(|nth| {
            let side = quad[nth].pos - quad[0].pos;
            (pixel - quad[0].pos).dot(side) / side.length_sq()
        });
        let uv = quad[0].uv + (quad[1].uv - quad[0].uv) * shares[0] + (quad[2].uv - quad[0].uv) * shares[1];
        let halves = (-uv.x / RADIUS_UNIT).floor();
        let inside = 0.5 * halves + 0.5 - Vec2::new(uv.x + (halves + 0.5) * RADIUS_UNIT, uv.y).length();
        let coverage = if halves > 0.0 { inside.clamp(0.0, 1.0) } else { 1.0 };
        (coverage > 0.0 && shares.iter().all(|share| (0.0..=1.0).contains(share))).then_some((quad[0].color, coverage))
    };
    mesh.vertices.chunks(4).filter_map(layer).collect()
}
