//! Draws a disc or a straight line in two triangles, where egui takes up to 200 for an outlined dot. Meshes are in pixels.

use super::round_edge::{LARGEST_RADIUS, uv_of};
use bevy_egui::egui::epaint::{CircleShape, Vertex};
use bevy_egui::egui::{Color32, Mesh, Pos2, Rect, Stroke, Vec2, vec2};

/// There is none for a ring, or for an outlined disc that is see-through. An outline lies outside the radius, as in egui.
pub fn mesh_of_a_disc(circle: &CircleShape, pixels_per_point: f32) -> Option<Mesh> {
    let CircleShape { center, radius, fill, stroke } = *circle;
    let outline = (!stroke.is_empty()).then_some((radius + stroke.width, stroke.color));
    if radius * pixels_per_point < 1.0
        || (radius + stroke.width) * pixels_per_point > LARGEST_RADIUS
        || outline.is_some() && !fill.is_opaque()
    {
        return None;
    }
    let mut mesh = Mesh::default();
    for (radius, color) in outline.into_iter().chain([(radius, fill)]) {
        let radius = radius * pixels_per_point;
        let reach = Vec2::splat(radius + 0.75);
        let uv = Rect::from_min_max(uv_of(radius, -reach), uv_of(radius, reach));
        mesh.add_rect_with_uv(Rect::from_center_size(center * pixels_per_point, 2.0 * reach), uv, color);
    }
    Some(mesh)
}

/// A level or upright line is put on whole pixels. There is none for a line that is thinner than a pixel.
pub fn mesh_of_a_line(ends: [Pos2; 2], stroke: Stroke, pixels_per_point: f32) -> Option<Mesh> {
    let ([from, to], width) = (ends.map(|end| end * pixels_per_point), stroke.width * pixels_per_point);
    if !(1.0..LARGEST_RADIUS).contains(&width) || from == to || stroke.color == Color32::TRANSPARENT {
        return None;
    }
    let (mut mesh, across) = (Mesh::default(), (to - from).normalized().rot90());
    if from.x == to.x || from.y == to.y {
        let half = across * width.round() / 2.0;
        let rect = Rect::from_two_pos(from - half, to + half);
        mesh.add_colored_rect(Rect::from_min_size(rect.min.round(), rect.size().round()), stroke.color);
        return Some(mesh);
    }
    // A line's width is in whole pixels, so the rest is made up in its strength.
    let (radius, color) = (width.ceil() / 2.0, stroke.color.gamma_multiply(width / width.ceil()));
    for (end, aside) in [from, to].into_iter().flat_map(|end| [(end, -radius - 0.5), (end, radius + 0.5)]) {
        mesh.vertices.push(Vertex { pos: end + across * aside, uv: uv_of(radius, vec2(0.0, aside)), color });
    }
    mesh.indices = vec![0, 1, 2, 2, 1, 3];
    Some(mesh)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::round_edge::layers_at;
    use bevy_egui::egui::pos2;
    use proptest::prelude::*;

    fn pixels() -> impl Iterator<Item = Pos2> {
        (0..64 * 64_u16).map(|nth| pos2(f32::from(nth % 64) + 0.5, f32::from(nth / 64) + 0.5))
    }

    proptest! {
        #![proptest_config(shiftboss_rules::seeded_cases!(50))]

        #[test]
        fn a_disc_has_its_fill_and_outline_at_any_zoom(radius in 1.0..12_f32, x in 15.0..16_f32, zoom in 1.0..2_f32) {
            let circle = CircleShape { center: pos2(x, 15.0), radius, fill: Color32::RED, stroke: (2.0, Color32::BLUE).into() };
            let mesh = mesh_of_a_disc(&circle, zoom).unwrap();
            for pixel in pixels() {
                let (outside, layers) = (pixel.distance(circle.center * zoom) - radius * zoom, layers_at(&mesh, pixel));
                match outside {
                    ..-0.8 => prop_assert_eq!(layers.last(), Some(&(Color32::RED, 1.0))),
                    _ if outside > 2.0 * zoom + 0.8 => prop_assert!(layers.is_empty()),
                    0.8.. if outside < 2.0 * zoom - 0.8 => prop_assert_eq!(&layers, &[(Color32::BLUE, 1.0)]),
                    _ => {}
                }
            }
        }

        #[test]
        fn a_line_lays_as_much_ink_as_its_area(width in 1..6_u8, turn in prop_oneof![Just(0.0), 0.0..7_f32], y in 31.0..32_f32) {
            let (half, middle) = (Vec2::angled(turn) * 25.0, pos2(32.0, y));
            let mesh = mesh_of_a_line([middle - half, middle + half], Stroke::new(width.into(), Color32::RED), 1.0).unwrap();
            let ink: f32 = pixels().flat_map(|pixel| layers_at(&mesh, pixel)).map(|(_, coverage)| coverage).sum();
            prop_assert!((ink / (50.0 * f32::from(width)) - 1.0).abs() < 0.08, "{ink}");
        }
    }
}
