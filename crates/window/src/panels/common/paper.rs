//! A map on graph paper.

use crate::ui::theme;
use crate::ui::theme::{INK, LAMP, RUST};
use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Rect, StrokeKind, Ui, Vec2, vec2};
use shiftboss_game::views::{CellId, Dot, Glimpse, Known, Sketch, Square, dot_of};

const SHEET: Color32 = Color32::from_rgb(0xe9, 0xe2, 0xc9);
const RULING: Color32 = Color32::from_rgb(0xbd, 0xcb, 0xc6);
const FLOOR: Color32 = Color32::from_rgb(0xfd, 0xf8, 0xe8);
const PENCIL: Color32 = Color32::from_rgb(0x8f, 0x88, 0x78);
pub const BLUE_INK: Color32 = Color32::from_rgb(0x2f, 0x62, 0xb3);

pub struct Paper {
    painter: Painter,
    /// The breach's position on screen.
    origin: Pos2,
    square: f32,
}

impl Paper {
    /// Draws blank graph paper, centred on the given map point.
    pub fn ruled(ui: &Ui, rect: Rect, [x, y]: Dot, square: f32) -> Self {
        let paper =
            Self { painter: ui.painter_at(rect), origin: (rect.center() - vec2(x, y) * square).round(), square };
        // Bare quads on whole pixels, since soft edges would double what the ruling costs.
        let (mut sheet, scale) = (egui::Mesh::default(), ui.pixels_per_point());
        let pixel_at = |at: f32| (at * scale).floor() / scale..=((at * scale).floor() + scale.round().max(1.0)) / scale;
        sheet.add_colored_rect(rect, SHEET);
        let corner = paper.place([0.5; 2]) - rect.min;
        let first = rect.min + vec2(corner.x.rem_euclid(square), corner.y.rem_euclid(square));
        for nth in 0..=(rect.size().max_elem() / square) as u32 {
            let at = first + Vec2::splat(nth as f32 * square);
            sheet.add_colored_rect(Rect::from_x_y_ranges(pixel_at(at.x), rect.y_range()), RULING);
            sheet.add_colored_rect(Rect::from_x_y_ranges(rect.x_range(), pixel_at(at.y)), RULING);
        }
        paper.painter.add(sheet);
        paper
    }

    pub fn place(&self, [x, y]: Dot) -> Pos2 {
        self.origin + vec2(x, y) * self.square
    }

    /// The point of the map that is at this point of the screen.
    pub fn dot_at(&self, at: Pos2) -> Dot {
        ((at - self.origin) / self.square).into()
    }

    pub fn painter(&self) -> &Painter {
        &self.painter
    }

    pub fn square_at(&self, dot: Dot) -> Rect {
        Rect::from_center_size(self.place(dot), Vec2::splat(self.square))
    }

    /// Draws the map, and tints the squares in `lit`.
    pub fn draw(&self, sketch: &Sketch, lit: &[Glimpse]) {
        let painter = &self.painter;
        for floor in sketch.floors.iter().filter(|floor| painter.clip_rect().intersects(self.square_at(floor.at))) {
            let fill = if floor.is_inked { FLOOR } else { FLOOR.lerp_to_gamma(PENCIL, 0.3) };
            let is_lit = lit.iter().any(|glimpse| glimpse.cell == floor.cell);
            painter.rect_filled(
                self.square_at(floor.at).shrink(0.5),
                0.0,
                if is_lit { fill.lerp_to_gamma(LAMP, 0.35) } else { fill },
            );
        }
        let line = |ends: [Dot; 2], width: f32, color| {
            _ = painter.line_segment(ends.map(|end| self.place(end)), (width, color))
        };
        sketch
            .walls
            .iter()
            .filter(|wall| painter.clip_rect().expand(self.square).contains(self.place(wall[0])))
            .for_each(|wall| line(*wall, 2.0, INK));
        for doorway in &sketch.doorways {
            line(doorway.ends, if doorway.is_open { 0.0 } else { 2.0 }, INK);
            let fill = if doorway.is_open || !doorway.letter.is_empty() { FLOOR } else { theme::TIMBER };
            painter.rect(
                Rect::from_points(&doorway.leaf().map(|corner| self.place(corner))),
                0.0,
                fill,
                (1.0, INK),
                StrokeKind::Middle,
            );
        }
        let ink = |is_danger| if is_danger { RUST } else { INK };
        sketch.strokes.iter().for_each(|(ends, is_danger)| line(*ends, 1.4, ink(*is_danger)));
        for note in sketch.notes.iter().filter(|note| painter.clip_rect().expand(60.0).contains(self.place(note.at))) {
            let galley = painter.layout_no_wrap(
                note.text.clone(),
                theme::bold((0.68 * self.square).clamp(12.5, 15.0)),
                ink(note.is_danger),
            );
            let rect = Align2::CENTER_CENTER.anchor_size(self.place(note.at), galley.size());
            painter.rect_filled(rect.shrink2(vec2(-1.0, 1.5)), 2.0, FLOOR.gamma_multiply(0.8));
            painter.galley(rect.min, galley, INK);
        }
    }

    pub fn lay_over(&self, sketch: &Sketch) {
        for ends in sketch.walls.iter().chain(sketch.doorways.iter().map(|doorway| &doorway.ends)) {
            self.painter
                .line_segment(ends.map(|end| self.place(end) + Vec2::splat(2.0)), (2.0, BLUE_INK.gamma_multiply(0.85)));
        }
    }

    pub fn mark_the_party(&self, at: Square, color: Color32) {
        self.painter.circle(self.place(dot_of(at)), 0.33 * self.square, color, (1.5, FLOOR));
    }

    /// The square under the pointer. Where squares overlap, the one seen last.
    pub fn cell_under(&self, sketch: &Sketch, pointer: Option<Pos2>) -> Option<CellId> {
        sketch
            .floors
            .iter()
            .rfind(|floor| pointer.is_some_and(|at| self.square_at(floor.at).contains(at)))
            .map(|floor| floor.cell)
    }

    pub fn trace(&self, known: Known, to: CellId) {
        let steps = known.routes().steps_to(to).unwrap_or_default().into_iter().map(|(id, _)| known.chart[id].drawn);
        for square in steps.filter(|square| square.level == known.chart[to].drawn.level) {
            self.painter.circle_filled(self.place(dot_of(square)), 2.5, BLUE_INK);
        }
    }

    /// Draws a north arrow in the top left corner.
    pub fn point_north(&self, heading_deg: f64) {
        let (centre, north) = (
            self.painter.clip_rect().left_top() + Vec2::splat(24.0),
            Vec2::angled(-(90.0 + heading_deg as f32).to_radians()),
        );
        self.painter.arrow(centre - north * 14.0, north * 18.0, (1.5, INK));
        self.painter.text(centre + north * 13.0, Align2::CENTER_CENTER, "N", theme::bold(12.5), INK);
    }
}

/// Draws the party's map, centred on the party. Returns the square under the pointer.
pub fn draw_about_the_party(
    ui: &Ui,
    rect: Rect,
    known: Known,
    square: f32,
    (pointer, bound_for): (Option<Pos2>, Option<CellId>),
) -> Option<CellId> {
    let here = known.here().drawn;
    let (paper, sketch) = (Paper::ruled(ui, rect, dot_of(here), square), Sketch::of(known.chart, here.level));
    paper.draw(&sketch, &known.expedition.lit);
    let pointed_at = paper.cell_under(&sketch, pointer);
    pointed_at.or(bound_for).inspect(|to| paper.trace(known, *to));
    paper.mark_the_party(here, BLUE_INK);
    paper.point_north(known.chart.heading_deg);
    pointed_at
}
