//! What is written on the scene: a depth scale, a north arrow, the faces' names and the selection.

use crate::panels::common::ruler::{draw_depths, draw_map_scale};
use crate::panels::common::stage::Sight;
use crate::panels::common::{free_space, labels, plights};
use crate::panels::context::state::Selection;
use crate::ui::theme::{self, CHALK, DUST, LAMP, STONE};
use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Ui, vec2};

pub fn show(ui: &Ui, sight: Sight) {
    let painter = &ui.painter_at(sight.stage.rect);
    draw_north(painter, sight.stage.rect.right_top() + vec2(-38.0, 38.0), sight.rig.now.yaw);
    if sight.diorama.mine().claim.site.is_placer() {
        return;
    }
    if sight.stage.foot(sight.rig, sight.rig.now.focus) < 0.3 {
        trace_the_workings(painter, sight);
    }
    // Those that matter most take their room first.
    plights::show(painter, sight);
    labels::show(painter, sight);
    if sight.rig.now.looks_down() { draw_map_scale(painter, sight) } else { draw_depths(painter, sight) }
}

fn draw_north(painter: &Painter, centre: Pos2, yaw: f32) {
    let north = vec2(yaw.sin(), -yaw.cos());
    free_space::take(painter.ctx(), [Rect::from_center_size(centre, vec2(54.0, 54.0))], painter.clip_rect());
    painter.circle(centre, 26.0, STONE.gamma_multiply(0.85), Stroke::new(1.0, theme::EDGE));
    for (way, color) in [(north, LAMP), (-north, DUST)] {
        let hub = centre - north * 5.0;
        painter.add(Shape::convex_polygon(
            vec![hub + way * 14.0, hub - way.rot90() * 5.0, hub + way.rot90() * 5.0],
            color,
            Stroke::NONE,
        ));
    }
    painter.text(centre + north * 17.0, Align2::CENTER_CENTER, "N", theme::bold(13.0), CHALK);
}

pub fn tag(painter: &Painter, at: Pos2, anchor: Align2, text: String, color: Color32) {
    let galley = painter.layout_no_wrap(text, theme::bold(13.0), color);
    let places = free_space::at_or_near(anchor.anchor_size(at, galley.size() + vec2(12.0, 6.0)));
    let Some(rect) = free_space::take(painter.ctx(), places, painter.clip_rect()) else { return };
    painter.rect_filled(rect, 4.0, STONE.gamma_multiply(0.85));
    painter.galley(rect.min + vec2(6.0, 3.0), galley, color);
}

/// Draws the passages as lines, for when the camera is too far away to show the tunnel.
fn trace_the_workings(painter: &Painter, sight: Sight) {
    let layout = &sight.diorama.layout;
    for passage in sight.diorama.mine().passage_ids() {
        let points = (layout.shown(passage) / 40.0).ceil().min(160.0) as u32;
        let point = |nth: u32| {
            let middle = layout.middle(passage, layout.shown(passage) * nth as f32 / points.max(1) as f32);
            sight.stage.project(sight.rig, middle).filter(|_| sight.rig.slice.holds(middle.y))
        };
        painter.line((0..=points).filter_map(point).collect(), Stroke::new(2.5, LAMP));
    }
}

pub fn ring(ui: &Ui, sight: Sight, selection: Option<Selection>) -> Option<()> {
    let (painter, layout) = (ui.painter_at(sight.stage.rect), &sight.diorama.layout);
    let (point, radius_ft) = match selection? {
        Selection::Worker(id) => (sight.diorama.figures.iter().find(|(drawn, _)| *drawn == id)?.1, 4.2),
        Selection::Length(length) => {
            let across = sight.diorama.mine().passages.get(length.passage.index())?.size.bays_across();
            (layout.middle_of_a_bay(length, across), 7.8)
        }
        _ => return None,
    };
    let (centre, radius) =
        (sight.stage.project(sight.rig, point)?, (radius_ft * sight.stage.foot(sight.rig, point)).max(9.0));
    painter.circle_stroke(centre, radius, Stroke::new(4.5, STONE));
    painter.circle_stroke(centre, radius, Stroke::new(2.0, CHALK));
    Some(())
}
