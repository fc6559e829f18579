//! Draws the pen's line over the scene, with its handles and its caption.

use super::aiming::snap_a_spot;
use super::gestures::HANDLE_POINTS;
use super::pointing::spot_under;
use super::{Pen, Verdict};
use crate::panels::common::bearings::tag;
use crate::panels::common::stage::Sight;
use crate::scene::mesh::course::in_the_scene;
use crate::scene::models::ghost::corners_of;
use crate::ui::theme::{self, CHALK, EMBER, INK, LAMP, STONE};
use crate::ui::widgets::icon;
use bevy::math::Vec3;
use bevy_egui::egui::{Align2, Color32, CursorIcon, Painter, Pos2, Response, Shape, Stroke, Ui, vec2};
use shiftboss_game::views::{Spot, Stretch};
use shiftboss_rules::digging::CrossSection;
use shiftboss_rules::words::{capitalised, figure};

/// The grid that is shown during a drag goes this many squares each way.
const SQUARES: i32 = 5;
const SQUARE_FT: f32 = 10.0;

/// Draws the edges of a stretch, and shades its floor.
pub fn outline(
    painter: &Painter,
    sight: Sight,
    (stretch, size): (&Stretch, CrossSection),
    stroke: Stroke,
) -> Option<()> {
    let seen = |corners: [Vec3; 4]| {
        corners.iter().map(|corner| sight.stage.project(sight.rig, *corner)).collect::<Option<Vec<_>>>()
    };
    let [near, far] = corners_of(stretch, size).map(seen);
    let (near, far) = (near?, far?);
    let mut floor = bevy_egui::egui::Mesh::default();
    [near[0], near[1], far[1], far[0]]
        .into_iter()
        .for_each(|corner| floor.colored_vertex(corner, stroke.color.gamma_multiply(0.22)));
    floor.indices = vec![0, 1, 2, 0, 2, 3];
    painter.add(Shape::mesh(floor));
    for nth in 0..4 {
        for ends in [[near[nth], far[nth]], [near[nth], near[(nth + 1) % 4]], [far[nth], far[(nth + 1) % 4]]] {
            painter.line_segment(ends, stroke);
        }
    }
    Some(())
}

/// Squares of 10 ft on the floor round a place, which show how far off and how deep it is.
fn draw_a_grid(painter: &Painter, sight: Sight, floor: Vec3) {
    let middle = ((floor / SQUARE_FT).round() * SQUARE_FT).with_y(floor.y);
    for (along, across) in [(Vec3::X, Vec3::Z), (Vec3::Z, Vec3::X)] {
        for nth in -SQUARES..SQUARES {
            let aside = nth as f32 + 0.5;
            let reach = ((SQUARES * SQUARES) as f32 - aside * aside).sqrt();
            let ends = [-reach, reach]
                .map(|end| sight.stage.project(sight.rig, middle + (across * aside + along * end) * SQUARE_FT));
            if let [Some(one), Some(other)] = ends {
                painter.line_segment([one, other], (1.0, CHALK.gamma_multiply(0.05 + 0.03 * reach)));
            }
        }
    }
}

fn draw_a_handle(painter: &Painter, at: Pos2, icon: &str, color: Color32) {
    painter.circle(at, HANDLE_POINTS, color, (2.0, STONE));
    painter.text(at, Align2::CENTER_CENTER, icon, theme::plain(16.0), INK);
}

/// Marks a spot, and says where it is.
fn mark(painter: &Painter, sight: Sight, spot: Spot, color: Color32) -> Option<()> {
    let passage = sight.diorama.mine().passage(spot.passage);
    let (floor, course) = (passage.floor_at(spot.at), passage.stretch_at(spot.at).course);
    outline(
        painter,
        sight,
        (&Stretch::starting_at(floor, course, Default::default()), passage.size),
        Stroke::new(2.0, color),
    );
    let words = format!("{}, {} ft deep", capitalised(passage.place_in_words(spot.at)), figure(-floor.z, 0));
    let below = vec2(0.0, 6.0 + 5.0 * sight.stage.foot(sight.rig, in_the_scene(floor)));
    tag(painter, sight.stage.project(sight.rig, in_the_scene(floor))? + below, Align2::CENTER_TOP, words, color);
    Some(())
}

/// `costs` is a further line for the caption.
pub fn draw(
    pen: &Pen,
    ui: &Ui,
    (sight, response): (Sight, &Response),
    verdict: Option<&Verdict>,
    costs: Option<String>,
) {
    let (painter, mine) = (&ui.painter_at(sight.stage.rect), sight.diorama.mine());
    let Some(verdict) = verdict else { return draw_the_start(pen, ui, painter, sight, response.hover_pos()) };
    let (line, color, words) = match verdict {
        Ok(proposal) => {
            let lines = [super::naming::in_words(pen, proposal)].into_iter().chain(costs);
            let warning = proposal.warnings.first().map(|warning| format!("{} {warning}", icon::WARNING));
            (proposal.passage.line.to_vec(), CHALK, lines.chain(warning).collect::<Vec<_>>().join("\n"))
        }
        Err(why) => (pen.line(mine), EMBER, format!("It {}.", why.what)),
    };
    if let Some((floor, _)) = pen.tip(mine).filter(|_| pen.legs_held.is_some()) {
        draw_a_grid(painter, sight, in_the_scene(floor));
    }
    line.iter().for_each(|stretch| _ = outline(painter, sight, (stretch, pen.size), Stroke::new(2.0, color)));
    let Some(handles) = pen.handles(sight) else { return };
    draw_a_handle(painter, handles.end, icon::ARROWS_OUT_CARDINAL, if verdict.is_ok() { LAMP } else { EMBER });
    handles.bend.filter(|_| pen.legs_held.is_none()).inspect(|at| draw_a_handle(painter, *at, icon::PLUS, CHALK));
    // Above both ends, where it covers none of the line and a finger does not cover it.
    let start = line.first().and_then(|first| sight.stage.project(sight.rig, in_the_scene(first.floor(0.0))));
    let top = start.map_or(handles.end.y, |start| start.y.min(handles.end.y));
    let at = sight.stage.rect.shrink(4.0).clamp(Pos2::new(handles.end.x, top - 62.0));
    tag(painter, at, Align2::CENTER_BOTTOM, words, color);
}

fn draw_the_start(pen: &Pen, ui: &Ui, painter: &Painter, sight: Sight, pointer: Option<Pos2>) {
    let mine = sight.diorama.mine();
    let pointed_at =
        pointer.and_then(|pointer| spot_under(sight, pointer, |_| true)).map(|spot| snap_a_spot(mine, spot));
    if let Some(spot) = pointed_at.filter(|spot| Some(*spot) != pen.chosen_spot()) {
        ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        mark(painter, sight, spot, CHALK);
    }
    if let Some(spot) = pen.chosen_spot() {
        mark(painter, sight, spot, LAMP);
    } else if let Some(at) = pen.start(mine).and_then(|(floor, _)| sight.stage.project(sight.rig, in_the_scene(floor)))
    {
        draw_a_handle(painter, at, icon::SHOVEL, LAMP);
    }
}
