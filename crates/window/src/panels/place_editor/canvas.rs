//! The editor's squared paper: what is seen of it, and the strokes that are made on it.

use super::tools::{Chosen, Stroke, Tool};
use crate::panels::common::paper::{BLUE_INK, Paper};
use crate::ui::input::double_clicks::Repeatable;
use crate::ui::theme::{LAMP, RUST};
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::{Color32, PointerButton, Pos2, Rect, Response, Sense, StrokeKind, Ui, Vec2, vec2};
use shiftboss_game::orders::{PlaceDraft, must_be_playable};
use shiftboss_game::views::{Dungeon, Sketch, Square, Way, dot_of};
use std::ops::RangeInclusive;

const SQUARE_POINTS: RangeInclusive<f32> = 4.0..=64.0;

/// One level of a draft, as it was last drawn.
struct Drawn {
    draft: PlaceDraft,
    level: i16,
    sketch: Sketch,
    rooms_out_of_reach: Vec<usize>,
    fault: Option<&'static str>,
}

#[derive(Default)]
pub struct Canvas {
    level: i16,
    /// The point of the map that is in the middle, and a square's side on the screen. With none, all is fitted in.
    view: Option<(Vec2, f32)>,
    /// The squares of the drag that is being made.
    path: Vec<Square>,
    drawn: Option<Drawn>,
}

impl Canvas {
    pub fn rooms_out_of_reach(&self) -> &[usize] {
        self.drawn.as_ref().map_or(&[], |drawn| &drawn.rooms_out_of_reach)
    }

    /// Why the draft, as it was last drawn, cannot go into a game.
    pub fn fault(&self) -> Option<&'static str> {
        self.drawn.as_ref()?.fault
    }

    pub fn offer_the_view(&mut self, ui: &mut Ui, dungeon: &Dungeon) {
        self.level = self.level.min(dungeon.levels() - 1);
        ui.pick("edited level", 84.0, &mut self.level, &(0..dungeon.levels()).collect::<Vec<_>>(), |level| {
            format!("Level {}", level + 1)
        });
        ui.spacing_mut().item_spacing.x = 3.0;
        for (icon, tip, factor) in
            [(icon::MAGNIFYING_GLASS_MINUS, "Smaller", 0.75), (icon::MAGNIFYING_GLASS_PLUS, "Larger", 1.33)]
        {
            if ui.icon_button(icon, tip, false).clicked_repeatably() {
                self.zoom(factor);
            }
        }
        self.view.take_if(|_| ui.icon_button(icon::CORNERS_OUT, "See it all", false).clicked());
    }

    fn zoom(&mut self, factor: f32) {
        self.view
            .iter_mut()
            .for_each(|(_, square)| *square = (*square * factor).clamp(*SQUARE_POINTS.start(), *SQUARE_POINTS.end()));
    }

    /// Returns a stroke, in the frame in which it ends.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        size: Vec2,
        draft: &PlaceDraft,
        (tool, chosen): (Tool, Chosen),
    ) -> Option<Stroke> {
        let ((rect, response), level) = (ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG), self.level);
        self.drawn.take_if(|drawn| (drawn.level, &drawn.draft) != (level, draft));
        let drawn = self.drawn.get_or_insert_with(|| Drawn {
            draft: draft.clone(),
            level,
            sketch: Sketch::of(&draft.0.whole_chart(), level),
            rooms_out_of_reach: draft.rooms_out_of_reach(),
            fault: must_be_playable(&draft.0).err(),
        });
        let (centre, square) = self.view.get_or_insert_with(|| fitted(&drawn.sketch, size));
        let pinch = ui.input(|input| input.multi_touch()).filter(|_| response.dragged());
        let draws = tool != Tool::Choose
            && pinch.is_none()
            && !response.dragged_by(PointerButton::Secondary)
            && !response.dragged_by(PointerButton::Middle);
        if !draws {
            *centre -= pinch.map_or(response.drag_delta(), |pinch| pinch.translation_delta) / *square;
        }
        let paper = Paper::ruled(ui, rect, (*centre).into(), square.round());
        paper.draw(&drawn.sketch, &[]);
        mark_what_is_chosen(&paper, &draft.0, chosen, level);
        if response.hovered() {
            self.zoom(ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 280.0).exp()));
        }
        let stroke = self.follow_the_pointer(ui, &response, &paper, draws)?;
        foreshadow(&paper, &stroke, tool);
        (response.clicked() || response.drag_stopped_by(PointerButton::Primary) && !self.path.is_empty()).then(|| {
            self.path.clear();
            stroke
        })
    }

    /// The stroke as it stands, which may be only the square under the pointer.
    fn follow_the_pointer(&mut self, ui: &Ui, response: &Response, paper: &Paper, draws: bool) -> Option<Stroke> {
        let level = self.level;
        let square_at = |at: Pos2| {
            let [x, y] = paper.dot_at(response.rect.clamp(at)).map(|along| along.round().clamp(-1000.0, 1000.0) as i16);
            Square { level, x, y: -y }
        };
        if !draws || !response.dragged() && !response.drag_stopped() {
            self.path.clear();
        }
        if draws && response.drag_started() {
            self.path.extend(ui.input(|input| input.pointer.press_origin()).map(square_at));
        }
        let pointer = response.interact_pointer_pos().or(response.hover_pos())?;
        let square = square_at(pointer);
        while let Some(&last) = self.path.last().filter(|last| **last != square) {
            let [x, y] = square.offset_from(last);
            self.path.push(last.moved(if x.abs() > y.abs() { [x.signum(), 0] } else { [0, y.signum()] }));
        }
        let off = Vec2::from(paper.dot_at(pointer)) - Vec2::from(dot_of(square));
        let way = match off.x.abs() > off.y.abs() {
            true if off.x > 0.0 => Way::Right,
            true => Way::Left,
            false if off.y > 0.0 => Way::Back,
            false => Way::Ahead,
        };
        let path = if self.path.is_empty() { vec![square] } else { self.path.clone() };
        Some(Stroke { path, side: (way, off.abs().max_elem() > 0.22) })
    }
}

/// A small place is given room to grow ahead of the breach.
fn fitted(sketch: &Sketch, size: Vec2) -> (Vec2, f32) {
    let [low, high] = Sketch::bounds([sketch], 1.5).map(Vec2::from);
    let square = (size / (high - low)).min_elem().clamp(*SQUARE_POINTS.start(), 30.0).floor();
    (vec2(low.x.midpoint(high.x), high.y - size.y / square / 2.0).min(vec2(f32::MAX, low.y.midpoint(high.y))), square)
}

fn mark_a_side(paper: &Paper, square: Square, way: Way, color: Color32) {
    let middle = paper.place(dot_of(square)).lerp(paper.place(dot_of(square.toward(way))), 0.5);
    paper.painter().circle_stroke(middle, 0.4 * paper.square_at([0.0; 2]).width(), (2.5, color));
}

fn mark_what_is_chosen(paper: &Paper, dungeon: &Dungeon, chosen: Chosen, level: i16) {
    let leads_to = match chosen {
        Chosen::Square(square) if let Some(tile) = dungeon.tiles.get(&square) => {
            let room = dungeon
                .tiles
                .iter()
                .filter(|(other, it)| other.level == level && it.room.is_some() && it.room == tile.room);
            room.for_each(|(other, _)| {
                _ = paper.painter().rect_filled(paper.square_at(dot_of(*other)), 0.0, LAMP.gamma_multiply(0.2))
            });
            if square.level == level {
                paper.painter().rect_stroke(paper.square_at(dot_of(square)), 0.0, (2.5, BLUE_INK), StrokeKind::Middle);
            }
            tile.trap.and_then(|trap| trap.to)
        }
        Chosen::Side(square, way)
            if dungeon.tiles.contains_key(&square)
                && let Some(door) = dungeon.door_at(square, way) =>
        {
            if square.level == level {
                mark_a_side(paper, square, way, BLUE_INK);
            }
            dungeon.doors[door].elsewhere
        }
        _ => None,
    };
    leads_to.filter(|to| to.level == level).inspect(|to| paper.mark_the_party(*to, BLUE_INK));
    if level == 0 {
        paper.mark_the_party(Square::BREACH, RUST);
    }
}

/// Shows what the stroke will touch.
fn foreshadow(paper: &Paper, stroke: &Stroke, tool: Tool) {
    let (ends, color) =
        ([stroke.path[0], stroke.path[stroke.path.len() - 1]], if tool == Tool::FillIn { RUST } else { BLUE_INK });
    let shade = |rect: Rect| _ = paper.painter().rect_filled(rect, 0.0, color.gamma_multiply(0.3));
    let [first, last] = ends.map(|square| paper.square_at(dot_of(square)));
    match tool {
        _ if tool.draws_a_box() => shade(first.union(last)),
        _ if tool.works_on_a_side() => mark_a_side(paper, ends[1], stroke.side.0, color),
        Tool::Corridor => stroke.path.iter().for_each(|square| shade(paper.square_at(dot_of(*square)))),
        Tool::Choose => {}
        _ => shade(last),
    }
}
