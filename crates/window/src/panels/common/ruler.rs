//! The scales that are drawn on the scene. Each stands at a place in the mine, and so is true from any angle.

use crate::panels::common::free_space;
use crate::panels::common::stage::Sight;
use crate::scene::mesh::course::in_the_scene;
use crate::scene::models::ground::map_square_ft;
use crate::ui::theme::{self, CHALK, STONE};
use bevy::math::Vec3;
use bevy_egui::egui::{Align2, Painter, Stroke, Vec2, vec2};
use shiftboss_game::views::PassageView;
use shiftboss_rules::words::figure;

const LEAST_POINTS_BETWEEN_MARKS: f32 = 40.0;
/// How far from a wall the plumb line hangs.
const CLEARANCE_FT: f32 = 7.0;

/// Where the plumb line hangs: beside the first shaft or winze that is in sight, or else past the end of a passage.
fn place_of_the_plumb_line(sight: Sight) -> Vec3 {
    let (mine, layout, right) = (sight.diorama.mine(), &sight.diorama.layout, sight.rig.now.right());
    let beside =
        |passage: &PassageView, place: Vec3| place + right * (passage.size.width_ft as f32 / 2.0 + CLEARANCE_FT);
    let uprights = mine.own_passages().flat_map(|passage| {
        let stretches = passage.line_to(passage.planned).filter(|stretch| stretch.course.is_upright());
        stretches.map(move |stretch| beside(passage, in_the_scene(stretch.floor(0.0))))
    });
    let ends =
        mine.own_passages().filter(|it| it.is_begun()).map(|it| beside(it, layout.middle(it.id, layout.shown(it.id))));
    let (focus, clear) = (sight.rig.now.focus, sight.stage.rect.shrink2(vec2(70.0, 0.0)));
    let is_in_sight =
        |place: &Vec3| sight.stage.project(sight.rig, place.with_y(focus.y)).is_some_and(|at| clear.contains(at));
    uprights.chain(ends).find(is_in_sight).unwrap_or(focus)
}

pub fn draw_depths(painter: &Painter, sight: Sight) {
    let (rig, place) = (sight.rig, place_of_the_plumb_line(sight).with_y(sight.rig.now.focus.y));
    let least = LEAST_POINTS_BETWEEN_MARKS / (sight.stage.foot(rig, place) * rig.now.pitch.cos());
    let decade = 10_f32.powf(least.log10().floor().max(1.0));
    let step =
        [1.0, 2.0, 5.0].map(|times| times * decade).into_iter().find(|step| *step >= least).unwrap_or(10.0 * decade);
    let (middle, last) = (
        (-place.y / step) as i32,
        (-sight.diorama.layout.lowest_ft().min(-sight.diorama.layout.depth) / step).ceil() as i32,
    );
    let (stroke, mut above) = (Stroke::new(1.0, CHALK.gamma_multiply(0.55)), None);
    for depth in ((middle - 20).max(0)..=(middle + 20).min(last)).map(|nth| step * nth as f32) {
        let Some(at) = sight.stage.project(rig, place.with_y(-depth)) else { continue };
        painter.line_segment([above.replace(at).unwrap_or(at), at], stroke);
        painter.line_segment([at, at + vec2(6.0, 0.0)], stroke);
        let galley = painter.layout_no_wrap(format!("{} ft", figure(depth.into(), 0)), theme::bold(12.5), CHALK);
        let place = Align2::LEFT_CENTER.anchor_size(at + vec2(9.0, 0.0), galley.size());
        if depth > 0.0
            && sight.stage.rect.contains_rect(place)
            && free_space::take(painter.ctx(), [place], sight.stage.rect).is_some()
        {
            painter.galley_with_override_text_color(place.min + vec2(1.0, 1.0), galley.clone(), STONE);
            painter.galley_with_override_text_color(place.min, galley, CHALK.gamma_multiply(0.85));
        }
    }
}

/// One of the map's squares, which lie at the depth of the camera's focus.
pub fn draw_map_scale(painter: &Painter, sight: Sight) {
    let feet = map_square_ft(sight.rig.now.distance);
    let (right, stroke) = (sight.stage.rect.right_bottom() - vec2(20.0, 64.0), Stroke::new(2.0, CHALK));
    let left = right - vec2(feet * sight.stage.foot(sight.rig, sight.rig.now.focus), 0.0);
    painter.line(vec![left - Vec2::Y * 6.0, left, right, right - Vec2::Y * 6.0], stroke);
    let text = format!("{} ft", figure(feet.into(), 0));
    painter.text(left.lerp(right, 0.5) - Vec2::Y * 5.0, Align2::CENTER_BOTTOM, text, theme::bold(13.0), CHALK);
}
