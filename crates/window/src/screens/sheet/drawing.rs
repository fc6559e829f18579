//! Squared paper on which the workings are drawn, a stretch to each click.

use crate::ui::theme::{self, INK, PARCHMENT, RUST, TIMBER};
use crate::ui::widgets::{Widgets, float, icon};
use bevy_egui::egui::{Align2, Button, Rect, Sense, Stroke, Ui, Vec2, vec2};
use shiftboss_files::keys::{PATH, WORKINGS};
use shiftboss_files::sheet::draft::{Draft, KeyPlace};
use shiftboss_game::views::{FaceId, MineView};
use shiftboss_rules::digging::Course;

/// Lengths and headings snap to multiples of this.
const SNAP: f32 = 5.0;
const TUNNEL_FT: f32 = 10.0;

pub struct Pen {
    face: FaceId,
}

impl Default for Pen {
    fn default() -> Self {
        Self { face: FaceId::ONE }
    }
}

/// Feet east and south of the shaft.
fn toward(heading_deg: f32, feet: f32) -> Vec2 {
    let (east, north) = Course::level(heading_deg.into()).run(feet.into());
    vec2(east as f32, -north as f32)
}

fn corners(mine: &MineView, face: FaceId) -> Vec<Vec2> {
    let drift = mine.passage(face.drift());
    let starts = drift.sections.iter().map(|section| section.floor(0.0));
    let end = drift.sections.last().map(|last| last.floor((drift.dug - last.from).get()));
    let has_a_bearing = mine.passages.iter().any(|passage| !passage.sections.is_empty());
    let doorway = has_a_bearing.then(|| toward(mine.bearing_deg as f32 + 180.0 * face.index() as f32, TUNNEL_FT / 2.0));
    let rest = starts.chain(end).skip(1).map(|[east, north, _]| vec2(east as f32, -north as f32));
    [Vec2::ZERO].into_iter().chain(doorway).chain(rest).collect()
}

fn add_a_stretch(draft: &mut Draft, face: FaceId, feet: f64, heading_deg: f64) {
    let place = draft.add(&PATH);
    draft.put(place, "face", face);
    draft.put(place, "length_ft", feet);
    draft.put(place, "heading_deg", heading_deg.rem_euclid(360.0));
}

impl Pen {
    pub fn draw(&mut self, ui: &mut Ui, draft: &mut Draft, mine: &MineView) {
        let paper = ui.available_rect_before_wrap();
        let (response, painter) = (ui.interact(paper, ui.id().with("paper"), Sense::click()), ui.painter_at(paper));
        let drifts = [FaceId::ONE, FaceId::TWO].map(|face| corners(mine, face));
        let reach = drifts.iter().flatten().map(|corner| corner.abs().max_elem()).fold(0.0, f32::max);
        // The scale changes only by doubling, so that the paper seldom shifts while the user draws.
        let square_ft = 10.0 * ((reach + 30.0) / 140.0).max(1.0).log2().ceil().exp2();
        let (foot, shaft) = (paper.width() / 28.0 / square_ft, paper.center());
        let place = |feet: Vec2| shaft + feet * foot;
        painter.rect_filled(paper, 0.0, PARCHMENT);
        for line in (-40..40).map(|nth| (nth as f32 + 0.5) * square_ft * foot) {
            painter.vline(shaft.x + line, paper.y_range(), (1.0, TIMBER.gamma_multiply(0.3)));
            painter.hline(paper.x_range(), shaft.y + line, (1.0, TIMBER.gamma_multiply(0.3)));
        }
        let width = (TUNNEL_FT * foot).max(3.0);
        for (width, color) in [(width + 3.0, INK), (width, theme::LAMP)] {
            for drift in &drifts {
                drift
                    .windows(2)
                    .for_each(|ends| _ = painter.line_segment([place(ends[0]), place(ends[1])], (width, color)));
                drift[..drift.len() - 1]
                    .iter()
                    .for_each(|corner| _ = painter.circle_filled(place(*corner), width / 2.0, color));
            }
        }
        painter.rect_filled(Rect::from_center_size(shaft, Vec2::splat(width.max(8.0))), 0.0, INK);
        let write = |at, anchor, text: String, color| _ = painter.text(at, anchor, text, theme::bold(14.0), color);
        write(shaft - vec2(0.0, width.max(8.0)), Align2::CENTER_BOTTOM, "Shaft".into(), INK);
        write(paper.right_top() + vec2(-16.0, 16.0), Align2::RIGHT_TOP, format!("{} N", icon::ARROW_UP), INK);
        write(
            paper.left_bottom() + vec2(14.0, -12.0),
            Align2::LEFT_BOTTOM,
            format!("A square is {square_ft} ft. Type slopes at the left."),
            INK,
        );
        for (face, drift) in FaceId::FROM_THE_SHAFT.iter().zip(&drifts).filter(|(_, drift)| drift.len() > 2) {
            let (before, end) = (drift[drift.len() - 2], drift[drift.len() - 1]);
            let beyond = (end - before).normalized() * vec2(30.0, 16.0);
            write(place(end) + beyond, Align2::CENTER_CENTER, format!("Face {face}"), INK);
        }

        let drift = &drifts[self.face.index()];
        let end = drift[drift.len() - 1];
        if let Some(pointer) = response.hover_pos() {
            // The very first stretch starts at the shaft's wall, and not at its middle.
            let (way, wall) = ((pointer - place(end)) / foot, if drift.len() == 1 { TUNNEL_FT / 2.0 } else { 0.0 });
            let snapped = |figure: f32| (figure / SNAP).round() * SNAP;
            let (feet, heading) =
                (snapped(way.length() - wall).max(SNAP), snapped(way.x.atan2(-way.y).to_degrees() + 360.0) % 360.0);
            let tip = place(end + toward(heading, feet + wall));
            painter.line_segment([place(end), tip], Stroke::new(width, RUST.gamma_multiply(0.45)));
            write(pointer - vec2(0.0, 16.0), Align2::CENTER_BOTTOM, format!("{feet} ft, {heading}°"), RUST);
            if response.clicked() {
                turn_straight_drifts_into_stretches(draft, mine);
                add_a_stretch(draft, self.face, feet.into(), heading.into());
            }
        }
        self.offer_tools(ui, draft, paper);
    }

    fn offer_tools(&mut self, ui: &Ui, draft: &mut Draft, paper: Rect) {
        float(ui, "pen", (Align2::LEFT_TOP, paper.left_top() + vec2(12.0, 12.0)), 480.0, |ui| {
            theme::stone().inner_margin(6).show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.label("Click to draw");
                    ui.choice(&mut self.face, &FaceId::FROM_THE_SHAFT, |face| format!("Drift {face}"));
                    let stretches = draft.count(&PATH);
                    if ui
                        .add_enabled(stretches > 0, Button::new(format!("{} Rub out the last", icon::ERASER)))
                        .clicked()
                    {
                        draft.remove(KeyPlace(&PATH, stretches - 1));
                    }
                });
            });
        });
    }
}

/// A sheet has `drift_ft` or a path, and never both.
fn turn_straight_drifts_into_stretches(draft: &mut Draft, mine: &MineView) {
    if draft.get(KeyPlace(&WORKINGS, 0), "drift_ft").is_none() {
        return;
    }
    draft.put(KeyPlace(&WORKINGS, 0), "drift_ft", "");
    for &face in &FaceId::FROM_THE_SHAFT {
        let drift = mine.passage(face.drift());
        drift.sections.first().inspect(|first| add_a_stretch(draft, face, drift.dug.get(), first.course.heading_deg));
    }
}
