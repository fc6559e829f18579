//! Draws the region as an inked map on parchment.

use crate::ui::theme::{self, INK, PARCHMENT, RUST};
use bevy_egui::egui::epaint::Mesh;
use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use shiftboss_rules::land::region::{AreaId, COLUMNS, ROWS, Region, Terrain};
use shiftboss_rules::land::relief::Landform;
use shiftboss_rules::scramble::UnloggedRng;

const WATER: Color32 = Color32::from_rgb(0x3f, 0x8a, 0xc0);
const MARGIN: f32 = 26.0;
const KEY_HEIGHT: f32 = 34.0;

fn wash(terrain: Terrain) -> Color32 {
    let [r, g, b] = match terrain {
        Terrain::Fields => [0xd9, 0xd6, 0x9c],
        Terrain::Forest => [0xa4, 0xbb, 0x84],
        Terrain::Hills => [0xd6, 0xc0, 0x8a],
        Terrain::Mountains => [0xbb, 0xad, 0x9e],
        Terrain::Sand => [0xf3, 0xdf, 0xa2],
        Terrain::Dirt => [0xc2, 0x9d, 0x78],
        Terrain::Lava => [0x8a, 0x7c, 0x7c],
    };
    Color32::from_rgb(r, g, b)
}

pub struct RegionMap<'a> {
    region: &'a Region,
    grid: Rect,
    side: f32,
    key_height: f32,
}

impl<'a> RegionMap<'a> {
    pub fn within(room: Rect, region: &'a Region) -> Self {
        let cells = vec2(COLUMNS as f32, ROWS as f32);
        // A small map has no room for its key.
        let key_height = if room.width() < 520.0 { 0.0 } else { KEY_HEIGHT };
        let side = ((room.size() - vec2(2.0 * MARGIN, MARGIN + key_height)) / cells).min_elem().max(8.0);
        Self {
            region,
            side,
            key_height,
            grid: Rect::from_center_size(room.center() + vec2(0.0, (MARGIN - key_height) / 2.0), cells * side),
        }
    }

    pub fn cell(&self, area: AreaId) -> Rect {
        let [column, row] = area.column_and_row();
        Rect::from_min_size(self.grid.min + vec2(column as f32, row as f32) * self.side, Vec2::splat(self.side))
    }

    pub fn label(&self, painter: &Painter, at: Pos2, text: &str, size: f32) {
        let galley = painter.layout_no_wrap(text.into(), theme::display(size), INK);
        let rect = Rect::from_center_size(at, galley.size() + vec2(10.0, 2.0));
        painter.rect(rect, 3.0, PARCHMENT, Stroke::new(1.0, INK.gamma_multiply(0.5)), StrokeKind::Outside);
        painter.galley(rect.min + vec2(5.0, 1.0), galley, INK);
    }

    pub fn draw(&self, painter: &Painter) {
        painter.rect_filled(
            Rect::from_min_max(self.grid.min - Vec2::splat(MARGIN), self.grid.max + vec2(MARGIN, self.key_height)),
            6.0,
            PARCHMENT,
        );
        self.draw_washes(painter);
        let faint = Stroke::new(1.0, INK.gamma_multiply(0.16));
        for area in AreaId::all() {
            let (cell, [column, row], name) = (self.cell(area), area.column_and_row(), area.to_string());
            painter.line(vec![cell.left_bottom(), cell.left_top(), cell.right_top()], faint);
            if row == 0 {
                painter.text(
                    cell.center_top() - vec2(0.0, 12.0),
                    Align2::CENTER_CENTER,
                    &name[..1],
                    theme::display(14.0),
                    INK,
                );
            }
            if column == 0 {
                painter.text(
                    cell.left_center() - vec2(12.0, 0.0),
                    Align2::CENTER_CENTER,
                    &name[1..],
                    theme::display(14.0),
                    INK,
                );
            }
        }
        AreaId::all().filter(|area| *area != self.region.town).for_each(|area| self.draw_terrain(painter, area));
        AreaId::all().for_each(|area| self.draw_stream_and_brink(&painter.with_clip_rect(self.grid), area));
        self.draw_border(painter);
        self.draw_town(painter);
        painter.rect_stroke(self.grid, 0.0, Stroke::new(2.0, INK), StrokeKind::Outside);
        self.draw_key(painter);
    }

    /// Each area's colour, run into its neighbours' at the edges.
    fn draw_washes(&self, painter: &Painter) {
        let mut mesh = Mesh::default();
        let (across, down) = (2 * COLUMNS + 1, 2 * ROWS + 1);
        for (x, y) in (0..down as i32).flat_map(|y| (0..across as i32).map(move |x| (x, y))) {
            let around = [(x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y)]
                .map(|(x, y)| AreaId::at([x.div_euclid(2), y.div_euclid(2)]));
            let colors = around.into_iter().flatten().map(|area| wash(self.region.area(area).terrain));
            let color =
                colors.zip(1..).fold(PARCHMENT, |mixed, (color, nth)| mixed.lerp_to_gamma(color, 1.0 / nth as f32));
            mesh.colored_vertex(self.grid.min + vec2(x as f32, y as f32) * self.side / 2.0, color);
        }
        for corner in (0..down - 1).flat_map(|y| (0..across - 1).map(move |x| y * across + x)) {
            mesh.add_triangle(corner, corner + 1, corner + across);
            mesh.add_triangle(corner + 1, corner + across + 1, corner + across);
        }
        painter.add(mesh);
    }

    fn draw_terrain(&self, painter: &Painter, area: AreaId) {
        let (terrain, mut scratch) =
            (self.region.area(area).terrain, UnloggedRng::of([self.region.seed, area.0.into()]));
        let places: &[(f32, f32)] = match terrain {
            Terrain::Mountains => &[(0.62, 0.5), (0.36, 0.82)],
            Terrain::Hills | Terrain::Fields => &[(0.3, 0.32), (0.7, 0.56), (0.36, 0.85)],
            _ => &[(0.24, 0.32), (0.68, 0.28), (0.48, 0.58), (0.2, 0.82), (0.76, 0.8)],
        };
        // Skips the first position if the area has a cliff, whose symbol goes there.
        for &(x, y) in &places[usize::from(self.region.area(area).relief.form == Landform::Cliff)..] {
            let mut wobble = || (scratch.below(17) as f32 - 8.0) / 100.0;
            let foot = self.cell(area).lerp_inside([x + wobble(), y + wobble()]);
            draw_symbol(painter, terrain, foot, self.side * (1.0 + 2.0 * wobble()));
        }
    }

    fn draw_stream_and_brink(&self, painter: &Painter, area: AreaId) {
        let (ground, centre) = (self.region.area(area), self.cell(area).center());
        let edge = |[right, down]: [i32; 2]| centre + vec2(right as f32, down as f32) * self.side / 2.0;
        let [x, y] = area.column_and_row();
        let feeds = |step: &[i32; 2]| {
            AreaId::at([x + step[0], y + step[1]])
                .is_some_and(|next| self.region.area(next).stream == Some(step.map(|part| -part)))
        };
        if let Some(out) = ground.stream {
            let sources: Vec<_> = [[1, 0], [0, 1], [0, -1]].into_iter().filter(feeds).map(edge).collect();
            // The wobble depends only on position, so that it lines up across neighbouring areas.
            let wander = |point: Pos2| {
                let on_the_map = (point - self.grid.min) / self.side;
                let wave = |along: f32| (along * 5.1).sin() + 0.5 * (along * 11.7 + 1.0).sin();
                point + vec2(wave(on_the_map.y), wave(on_the_map.x)) * 0.07 * self.side
            };
            for source in if sources.is_empty() { vec![centre + vec2(0.2, -0.2) * self.side] } else { sources } {
                let point = |share: f32| wander(source.lerp(centre, share).lerp(centre.lerp(edge(out), share), share));
                let curve =
                    |stroke: Stroke| Shape::line((0..=16).map(|step| point(step as f32 / 16.0)).collect(), stroke);
                if ground.relief.form == Landform::Gorge {
                    painter.add(curve(Stroke::new(13.0, INK.gamma_multiply(0.8))));
                    painter.add(curve(Stroke::new(9.0, wash(Terrain::Lava))));
                }
                painter.add(curve(Stroke::new(4.0, WATER)));
            }
        }
        if ground.relief.form == Landform::Cliff {
            draw_cliff(painter, self.cell(area).lerp_inside([0.3, 0.14]), self.side);
        }
    }

    /// The edge of the land that the ruler's charters reach.
    fn draw_border(&self, painter: &Painter) {
        let is_ruled = |area: Option<AreaId>| area.map(|area| self.region.plot(area).country.is_ruled());
        for area in AreaId::all() {
            let ([x, y], cell) = (area.column_and_row(), self.cell(area));
            for (next, from) in [([x + 1, y], cell.right_top()), ([x, y + 1], cell.left_bottom())] {
                if is_ruled(AreaId::at(next)).is_some_and(|ruled| Some(ruled) != is_ruled(Some(area))) {
                    painter.extend(Shape::dashed_line(&[from, cell.right_bottom()], Stroke::new(2.5, RUST), 8.0, 5.0));
                }
            }
        }
    }

    fn draw_town(&self, painter: &Painter) {
        let (cell, unit) = (self.cell(self.region.town), self.side / 20.0);
        for (x, y, tall) in [(0.5, 0.5, 6.5), (0.27, 0.58, 3.0), (0.73, 0.6, 3.4), (0.42, 0.72, 2.6), (0.6, 0.75, 2.4)]
        {
            let foot = cell.lerp_inside([x, y]);
            let at = |right: f32, up: f32| foot + vec2(right, -up) * unit;
            painter.add(Shape::convex_polygon(
                vec![at(-2.0, 0.0), at(-2.0, tall), at(2.0, tall), at(2.0, 0.0)],
                PARCHMENT,
                Stroke::new(1.2, INK),
            ));
            painter.add(Shape::convex_polygon(
                vec![at(-2.6, tall), at(0.0, tall + 2.6), at(2.6, tall)],
                RUST,
                Stroke::new(1.2, INK),
            ));
        }
        self.label(painter, cell.center_bottom() - vec2(0.0, 5.0), &self.region.town_name, 16.0);
    }

    fn draw_key(&self, painter: &Painter) {
        let mut at = self.grid.left_bottom() + vec2(10.0, 18.0);
        if self.key_height == 0.0 {
            return;
        }
        let mut entry = |draw: &dyn Fn(Pos2), text: &str| {
            draw(at);
            at.x =
                painter.text(at + vec2(16.0, 0.0), Align2::LEFT_CENTER, text, theme::plain(13.0), INK).right() + 26.0;
        };
        entry(
            &|at| {
                painter.extend(Shape::dashed_line(
                    &[at - vec2(11.0, 0.0), at + vec2(11.0, 0.0)],
                    Stroke::new(2.5, RUST),
                    8.0,
                    5.0,
                ))
            },
            &format!("{}'s border", self.region.ruler.name),
        );
        entry(&|at| draw_cliff(painter, at - vec2(0.0, 3.0), 55.0), "cliff");
        entry(
            &|at| {
                [(11.0, INK), (4.0, WATER)]
                    .into_iter()
                    .for_each(|stroke| _ = painter.hline(at.x - 10.0..=at.x + 10.0, at.y, stroke))
            },
            "gorge",
        );
        for terrain in [Terrain::Sand, Terrain::Dirt, Terrain::Lava] {
            let swatch = |at: Pos2| {
                painter.rect_filled(Rect::from_center_size(at, vec2(24.0, 16.0)), 2.0, wash(terrain));
                draw_symbol(painter, terrain, at + vec2(0.0, 3.0), 70.0);
            };
            entry(&swatch, &format!("{terrain}"));
        }
        painter.text(at - vec2(14.0, 0.0), Align2::LEFT_CENTER, "(all barren)", theme::plain(13.0), INK);
    }
}

fn draw_cliff(painter: &Painter, middle: Pos2, side: f32) {
    painter.hline(middle.x - 0.2 * side..=middle.x + 0.2 * side, middle.y, (2.5, INK));
    for nth in -2..=2 {
        painter.vline(middle.x + 0.09 * side * nth as f32, middle.y..=middle.y + 0.12 * side, (1.5, INK));
    }
}

fn draw_symbol(painter: &Painter, terrain: Terrain, foot: Pos2, side: f32) {
    let (at, ink) =
        (|right: f32, up: f32| foot + vec2(right, -up) * side / 100.0, Stroke::new(1.3, INK.gamma_multiply(0.8)));
    let shade = |by: f32| wash(terrain).lerp_to_gamma(INK, by);
    let mound = |wide: f32, tall: f32| {
        (0..=8)
            .map(|step| at(wide * (step as f32 / 4.0 - 1.0), tall * (1.0 - (step as f32 / 4.0 - 1.0).powi(2))))
            .collect::<Vec<_>>()
    };
    match terrain {
        Terrain::Mountains => {
            painter.add(Shape::convex_polygon(
                vec![at(-27.0, 0.0), at(0.0, 40.0), at(5.0, -2.0)],
                PARCHMENT,
                Stroke::NONE,
            ));
            painter.add(Shape::convex_polygon(
                vec![at(5.0, -2.0), at(0.0, 40.0), at(27.0, 0.0)],
                shade(0.38),
                Stroke::NONE,
            ));
            painter.line(vec![at(-27.0, 0.0), at(0.0, 40.0), at(27.0, 0.0)], ink);
        }
        Terrain::Hills => {
            painter.add(Shape::convex_polygon(mound(19.0, 14.0), shade(0.14), Stroke::NONE));
            painter.line(mound(19.0, 14.0), ink);
        }
        Terrain::Forest => {
            painter.line_segment([at(0.0, 0.0), at(0.0, 6.0)], ink);
            painter.add(Shape::convex_polygon(
                vec![at(-8.0, 4.0), at(0.0, 24.0), at(8.0, 4.0)],
                Color32::from_rgb(0x4f, 0x7d, 0x4c),
                ink,
            ));
        }
        Terrain::Fields => [-4.0, 0.0, 4.0]
            .into_iter()
            .for_each(|right| _ = painter.line_segment([at(right * 0.6, 0.0), at(right, 6.0)], (1.0, shade(0.4)))),
        Terrain::Sand => _ = painter.line(mound(11.0, 4.0), (1.3, shade(0.45))),
        Terrain::Dirt => [(-7.0, 1.0), (0.0, 6.0), (6.0, 0.0)]
            .into_iter()
            .for_each(|(right, up)| _ = painter.circle_filled(at(right, up), 1.5, shade(0.55))),
        Terrain::Lava => {
            _ = painter.line(
                vec![at(-11.0, 0.0), at(-4.0, 7.0), at(2.0, 1.0), at(11.0, 8.0)],
                (1.8, Color32::from_rgb(0x3a, 0x22, 0x20)),
            )
        }
    }
}
