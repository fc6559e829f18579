//! Draws the panels' rounded boxes in a few triangles each.
//!
//! egui smooths a box's whole outline with slivers, about 170 for a button, and a software renderer pays for each.
//! A box on whole pixels needs smoothing only at its corners, and `panels.wgsl` can do that.

use super::round_edge::{LARGEST_RADIUS, uv_of};
use bevy_egui::egui::epaint::{RectShape, WHITE_UV};
use bevy_egui::egui::{Color32, Mesh, Pos2, Rect, StrokeKind, Vec2, vec2};

/// In pixels. There is none for a box that is left to egui, such as one that is thin, blurred, or outlined and see-through.
pub fn mesh_of(shape: &RectShape, pixels_per_point: f32) -> Option<Mesh> {
    let RectShape { fill, stroke, corner_radius, .. } = *shape;
    let in_pixels = |points: f32| (points * pixels_per_point).round();
    let outer =
        Rect::from_min_max((shape.rect.min * pixels_per_point).round(), (shape.rect.max * pixels_per_point).round());
    let edge = if stroke.is_empty() { 0.0 } else { in_pixels(stroke.width).max(1.0) };
    let radius = in_pixels(corner_radius.nw.into()).min((outer.size().min_elem() / 2.0).floor());
    let is_plain = shape.blur_width == 0.0
        && shape.brush.is_none()
        && shape.angle == 0.0
        && shape.round_to_pixels != Some(false)
        && corner_radius.is_same()
        && (edge == 0.0 || shape.stroke_kind == StrokeKind::Inside && fill.is_opaque() && stroke.color.is_opaque());
    let is_of_a_usual_size = outer.size().min_elem() > 2.0 * edge + 2.0 && outer.size().max_elem() < 1e5;
    if !is_plain || !is_of_a_usual_size || radius > LARGEST_RADIUS || fill == Color32::TRANSPARENT {
        return None;
    }
    let (mut mesh, corner) = (Mesh::default(), radius.max(edge));
    let (core, inner) = (outer.shrink(corner), outer.shrink(edge));
    if edge > 0.0 {
        add_corners(&mut mesh, core, corner, radius > 0.0, stroke.color);
        add_sides(&mut mesh, core, [inner, outer], stroke.color);
    }
    add_corners(&mut mesh, core, corner - edge, true, fill);
    add_sides(&mut mesh, core, [core, inner], fill);
    add_plain(&mut mesh, core, fill);

    Some(mesh)
}

fn add_plain(mesh: &mut Mesh, rect: Rect, color: Color32) {
    if rect.is_positive() {
        mesh.add_rect_with_uv(rect, Rect::from_min_max(WHITE_UV, WHITE_UV), color);
    }
}

/// The four strips between two rectangles, each as long as that side of `core`.
fn add_sides(mesh: &mut Mesh, core: Rect, [inner, outer]: [Rect; 2], color: Color32) {
    for rows in [outer.top()..=inner.top(), inner.bottom()..=outer.bottom()] {
        add_plain(mesh, Rect::from_x_y_ranges(core.x_range(), rows), color);
    }
    for columns in [outer.left()..=inner.left(), inner.right()..=outer.right()] {
        add_plain(mesh, Rect::from_x_y_ranges(columns, core.y_range()), color);
    }
}

/// A quarter of a disc, or else a square, outside each corner of `core`.
fn add_corners(mesh: &mut Mesh, core: Rect, radius: f32, is_round: bool, color: Color32) {
    let corners: [(Pos2, _); 4] = [
        (core.left_top(), vec2(-1.0, -1.0)),
        (core.right_top(), vec2(1.0, -1.0)),
        (core.left_bottom(), vec2(-1.0, 1.0)),
        (core.right_bottom(), vec2(1.0, 1.0)),
    ];
    let uv = if is_round { [Vec2::ZERO, Vec2::splat(radius)].map(|way| uv_of(radius, way)) } else { [WHITE_UV; 2] };
    for (centre, outward) in corners.into_iter().filter(|_| radius > 0.0) {
        mesh.add_rect_with_uv(
            Rect { min: centre, max: centre + outward * radius },
            Rect { min: uv[0], max: uv[1] },
            color,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::round_edge::layers_at;
    use bevy_egui::egui::pos2;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(shiftboss_rules::seeded_cases!(100))]

        #[test]
        fn each_pixel_has_the_colour_of_its_part_of_the_box(size in [7..30_u8, 7..30], radius in 0..20_u8, edge in 0..3_u8) {
            let (rect, edge) = (Rect::from_min_size(pos2(2.0, 2.0), size.map(f32::from).into()), f32::from(edge));
            let shape = RectShape::new(rect, radius, Color32::RED, (edge, Color32::BLUE), StrokeKind::Inside);
            let (mesh, radius) = (mesh_of(&shape, 1.0).unwrap(), f32::from(radius.min(size[0].min(size[1]) / 2)));
            prop_assert!(mesh.indices.len() <= 3 * 34);
            for pixel in (0..34 * 34_u16).map(|nth| pos2(f32::from(nth % 34) + 0.5, f32::from(nth / 34) + 0.5)) {
                let (inside, layers) = (radius - rect.shrink(radius).signed_distance_to_pos(pixel), layers_at(&mesh, pixel));
                match inside {
                    ..-0.7 => prop_assert!(layers.is_empty()),
                    _ if inside > edge + 0.7 => prop_assert_eq!(layers.last(), Some(&(Color32::RED, 1.0))),
                    _ if (0.5..=edge - 0.5).contains(&inside) && radius >= edge => prop_assert_eq!(&layers, &[(Color32::BLUE, 1.0)]),
                    _ => {}
                }
                // A see-through box would show where two of its pieces overlap.
                prop_assert!(layers.iter().filter(|(color, _)| *color == Color32::RED).count() <= 1);
            }
        }
    }
}
