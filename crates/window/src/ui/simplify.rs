//! Makes the panels cheap to draw on a software renderer, which pays for each triangle and for each change of clipping.

use super::{boxes, discs_and_lines};
use bevy::prelude::{App, IntoScheduleConfigs, PostUpdate, Query};
use bevy_egui::egui::epaint::ClippedShape;
use bevy_egui::egui::{Rect, Shape};
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet};

pub fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        simplify_all.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput),
    );
}

fn simplify_all(outputs: Query<&mut EguiFullOutput>) {
    for output in outputs.into_iter().filter_map(|output| output.into_inner().0.as_mut()) {
        output.shapes.iter_mut().for_each(|clipped| simplify(&mut clipped.shape, output.pixels_per_point));
        share_clips(&mut output.shapes);
    }
}

fn simplify(shape: &mut Shape, pixels_per_point: f32) {
    let mesh = match shape {
        Shape::Vec(shapes) => return shapes.iter_mut().for_each(|shape| simplify(shape, pixels_per_point)),
        Shape::Rect(rect) => boxes::mesh_of(rect, pixels_per_point),
        Shape::Circle(circle) => discs_and_lines::mesh_of_a_disc(circle, pixels_per_point),
        Shape::LineSegment { points, stroke } => discs_and_lines::mesh_of_a_line(*points, *stroke, pixels_per_point),
        _ => None,
    };
    if let Some(mut mesh) = mesh {
        mesh.vertices.iter_mut().for_each(|vertex| vertex.pos = vertex.pos / pixels_per_point);
        *shape = Shape::mesh(mesh);
    }
}

/// Neighbours with one clip are drawn together. A shape that its own clip does not cut takes the last one, or else none.
fn share_clips(shapes: &mut [ClippedShape]) {
    let mut last = Rect::EVERYTHING;
    for ClippedShape { clip_rect, shape } in shapes {
        let bounds = shape.visual_bounding_rect();
        if !bounds.intersects(*clip_rect) {
            (*shape, *clip_rect) = (Shape::Noop, last);
        } else if clip_rect.contains_rect(bounds) {
            *clip_rect = if last.contains_rect(bounds) { last } else { Rect::EVERYTHING };
        }
        last = *clip_rect;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bevy_egui::egui::{Color32, pos2};
    use proptest::prelude::*;

    fn any_rect() -> impl Strategy<Value = Rect> {
        [0..40_u8, 0..40, 0..40, 0..40].prop_map(|sides| {
            let [left, top, right, bottom] = sides.map(f32::from);
            Rect::from_two_pos(pos2(left, top), pos2(right, bottom))
        })
    }

    fn clipped((rect, clip_rect): (Rect, Rect)) -> ClippedShape {
        ClippedShape { clip_rect, shape: Shape::rect_filled(rect, 0.0, Color32::RED) }
    }

    proptest! {
        #![proptest_config(shiftboss_rules::seeded_cases!(100))]

        #[test]
        fn the_same_part_of_each_shape_shows(rects in prop::collection::vec((any_rect(), any_rect()), 1..30)) {
            let shown = |it: &ClippedShape| Some(it.shape.visual_bounding_rect().intersect(it.clip_rect)).filter(Rect::is_positive);
            let mut shapes: Vec<_> = rects.into_iter().map(clipped).collect();
            let before: Vec<_> = shapes.iter().map(shown).collect();
            share_clips(&mut shapes);
            prop_assert_eq!(shapes.iter().map(shown).collect::<Vec<_>>(), before);
        }
    }

    #[test]
    fn shapes_that_nothing_cuts_have_one_clip() {
        let square = |from: f32, to: f32| Rect::from_min_max(pos2(from, from), pos2(to, to));
        let mut shapes = [(square(1.0, 2.0), square(0.0, 3.0)), (square(6.0, 7.0), square(5.0, 9.0))].map(clipped);
        share_clips(&mut shapes);
        assert_eq!(shapes[0].clip_rect, shapes[1].clip_rect);
    }
}
