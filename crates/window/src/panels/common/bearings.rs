//! What is written on the scene: a depth scale, a north arrow, the faces' names and the selection.

use crate::panels::common::stage::Sight;
use crate::panels::context::state::Selection;
use crate::scene::models::ground::map_square_ft;
use crate::ui::theme::{self, CHALK, DUST, LAMP, STONE};
use crate::ui::widgets::icon;
use bevy::math::Vec3;
use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, Ui, Vec2, pos2, vec2};
use shiftboss_rules::words::{count, figure};

pub fn show(ui: &Ui, sight: Sight) {
    let painter = &ui.painter_at(sight.stage.rect);
    draw_north(painter, sight.stage.rect.right_top() + vec2(-38.0, 38.0), sight.rig.now.yaw);
    if !sight.diorama.mine().claim.site.is_placer() {
        if sight.rig.now.looks_down() {
            draw_map_scale(painter, sight)
        } else {
            draw_depths(painter, sight)
        }
        if sight.stage.foot(sight.rig, sight.rig.now.focus) < 0.3 {
            trace_the_workings(painter, sight);
        }
        name_the_places(painter, sight);
    }
}

fn draw_north(painter: &Painter, centre: Pos2, yaw: f32) {
    let north = vec2(yaw.sin(), -yaw.cos());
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
    let rect = anchor.anchor_size(at, galley.size() + vec2(12.0, 6.0));
    painter.rect_filled(rect, 4.0, STONE.gamma_multiply(0.85));
    painter.galley(rect.min + vec2(6.0, 3.0), galley, color);
}

/// Draws the depth scale. It is accurate at the distance of the camera's focus.
fn draw_depths(painter: &Painter, sight: Sight) {
    let (rig, focus) = (sight.rig, sight.rig.now.focus);
    let least = 44.0 / (sight.stage.foot(rig, focus) * rig.now.pitch.cos());
    let decade = 10_f32.powf(least.log10().floor().max(1.0));
    let step =
        [1.0, 2.0, 5.0].map(|times| times * decade).into_iter().find(|step| *step >= least).unwrap_or(10.0 * decade);
    let (x, stroke) = (sight.stage.rect.right() - 12.0, Stroke::new(1.0, CHALK.gamma_multiply(0.6)));
    let middle = (-focus.y / step) as i32;
    let ticks = (middle - 14..middle + 14).filter(|nth| *nth >= 0).filter_map(|nth| {
        let y = sight.stage.project(rig, focus.with_y(-step * nth as f32))?.y;
        (sight.stage.rect.top() + 80.0..sight.stage.rect.bottom() - 64.0)
            .contains(&y)
            .then_some((step * nth as f32, y.round()))
    });
    let mut above = None;
    for (feet, y) in ticks {
        painter.hline(x - 7.0..=x, y, stroke);
        painter.vline(x, above.replace(y).unwrap_or(y)..=y, stroke);
        tag(painter, pos2(x - 8.0, y), Align2::RIGHT_CENTER, format!("{} ft", figure(feet.into(), 0)), DUST);
    }
}

fn draw_map_scale(painter: &Painter, sight: Sight) {
    let feet = map_square_ft(sight.rig.now.distance);
    let (right, stroke) = (sight.stage.rect.right_bottom() - vec2(20.0, 64.0), Stroke::new(2.0, CHALK));
    let left = right - vec2(feet * sight.stage.foot(sight.rig, sight.rig.now.focus), 0.0);
    painter.line(vec![left - Vec2::Y * 6.0, left, right, right - Vec2::Y * 6.0], stroke);
    let text = format!("{} ft", figure(feet.into(), 0));
    painter.text(left.lerp(right, 0.5) - Vec2::Y * 5.0, Align2::CENTER_BOTTOM, text, theme::bold(13.0), CHALK);
}

/// Draws the passages as lines, for when the camera is too far away to show the tunnel.
fn trace_the_workings(painter: &Painter, sight: Sight) {
    const POINTS: u32 = 160;
    let layout = &sight.diorama.layout;
    for passage in sight.diorama.mine().passage_ids() {
        let point = |nth: u32| {
            sight.stage.project(sight.rig, layout.middle(passage, layout.shown(passage) * nth as f32 / POINTS as f32))
        };
        painter.line((0..=POINTS).filter_map(point).collect(), Stroke::new(2.5, LAMP));
    }
}

fn name_the_places(painter: &Painter, sight: Sight) {
    let (mine, layout) = (sight.diorama.mine(), &sight.diorama.layout);
    let label = |point: Vec3, above: bool, text: String, color| {
        let Some(at) = sight.stage.project(sight.rig, point) else { return };
        let clear = vec2(0.0, (9.0 * sight.stage.foot(sight.rig, point)).max(8.0));
        let (at, anchor) =
            if above { (at - clear * 1.3, Align2::CENTER_BOTTOM) } else { (at + clear, Align2::CENTER_TOP) };
        tag(painter, at, anchor, text, color);
    };
    for face in mine.face_ids().filter(|face| layout.shown(face.drift()) > 6.0) {
        let text = format!("Face {face}{}", if mine.passage(face.drift()).run_out { ", run out" } else { "" });
        label(layout.middle(face.drift(), layout.shown(face.drift())), false, text, CHALK);
    }
    if sight.rig.now.looks_down() || sight.rig.now.distance > 900.0 {
        label(Vec3::ZERO, true, "Shaft".into(), CHALK);
    }
    if let Some(caught) = mine.crew.iter().find_map(|hand| hand.caught).filter(|_| sight.diorama.collapse.is_none()) {
        let trapped = mine.crew.iter().filter(|hand| hand.caught.is_some()).count();
        label(
            layout.middle_of(caught.spot),
            true,
            format!("{} {} trapped", icon::LIFEBUOY, count(trapped, "worker")),
            theme::EMBER,
        );
    }
}

pub fn ring(ui: &Ui, sight: Sight, selection: Option<Selection>) -> Option<()> {
    let (painter, layout) = (ui.painter_at(sight.stage.rect), &sight.diorama.layout);
    let (point, radius_ft) = match selection? {
        Selection::Worker(id) => (sight.diorama.figures.iter().find(|(drawn, _)| *drawn == id)?.1, 4.2),
        Selection::Length(length) => {
            let along = (length.middle().at.get() as f32).min(layout.shown(length.passage));
            (layout.middle(length.passage, along), 7.8)
        }
    };
    let (centre, radius) =
        (sight.stage.project(sight.rig, point)?, (radius_ft * sight.stage.foot(sight.rig, point)).max(9.0));
    painter.circle_stroke(centre, radius, Stroke::new(4.5, STONE));
    painter.circle_stroke(centre, radius, Stroke::new(2.0, CHALK));
    Some(())
}
