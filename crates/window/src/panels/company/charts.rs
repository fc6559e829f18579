//! Charts of the company's cash, output and risk, week by week.

use crate::ui::theme;
use crate::ui::widgets::Widgets;
use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};
use shiftboss_game::views::{CampaignView, SharedVec, WeekRecord};
use shiftboss_rules::calendar::WEEKS_PER_QUARTER;
use shiftboss_rules::words::figure;

/// One figure of each week.
pub struct Series {
    pub name: &'static str,
    pub of: fn(&WeekRecord) -> f64,
    pub style: Style,
}

pub enum Style {
    Line,
    Dashes,
    Bars,
}

pub const PURSE: Series = Series { name: "In the purse", of: |week| week.purse.get(), style: Style::Line };
pub const PAID: Series = Series { name: "Paid to the lender", of: |week| week.paid.get(), style: Style::Dashes };
const OUTPUT: Series = Series { name: "Dug", of: |week| week.output.get(), style: Style::Bars };
const RISK: Series = Series { name: "Chance of a cave-in", of: |week| week.risk_percent.into(), style: Style::Bars };

pub fn show(ui: &mut Ui, campaign: &CampaignView) {
    if campaign.company.weeks.is_empty() {
        ui.section("Charts");
        ui.note("They begin at the end of the first week.");
        return;
    }
    let charts = [
        ("Cash", "The purse at each week's end, after any payment.", PURSE, " gp"),
        ("Output", "What was dug, with base metal at a usual contract's price.", OUTPUT, " gp"),
        ("Risk", "The chance of a cave-in at the worst mine that was worked.", RISK, "%"),
    ];
    for (title, meaning, series, unit) in charts {
        ui.section(title);
        draw(ui, &campaign.company.weeks, &[series], unit, 108.0);
        ui.note(meaning);
    }
}

/// The least of 1, 2, 4, 6 or 10 times a power of ten that is no less, so that its half is round too.
fn round_top(highest: f64) -> f64 {
    let power = 10_f64.powf(highest.max(10.0).log10().floor());
    [1.0, 2.0, 4.0, 6.0, 8.0].map(|step| step * power).into_iter().find(|top| *top >= highest).unwrap_or(10.0 * power)
}

pub fn draw(ui: &mut Ui, weeks: &SharedVec<WeekRecord>, series: &[Series], unit: &str, height: f32) {
    let (whole, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let plot = Rect::from_min_max(whole.min + vec2(44.0, 7.0), whole.max - vec2(8.0, 17.0));
    let (painter, visuals) = (ui.painter(), ui.visuals());
    let (weak, faint) = (visuals.weak_text_color(), Stroke::new(1.0, visuals.weak_text_color().gamma_multiply(0.25)));
    let top = round_top(series.iter().flat_map(|series| weeks.iter().map(series.of)).fold(0.0, f64::max));
    let span = weeks.len().next_multiple_of(WEEKS_PER_QUARTER as usize).max(1);
    let at = |week: f32, figure: f64| plot.lerp_inside([week / span as f32, 1.0 - (figure / top) as f32]);
    for level in [0.0, top / 2.0, top] {
        painter.hline(plot.x_range(), at(0.0, level).y, faint);
        let label = if top >= 1e5 { format!("{}k", figure(level / 1e3, 0)) } else { figure(level, 0) };
        painter.text(at(0.0, level) - vec2(5.0, 0.0), Align2::RIGHT_CENTER, label, theme::plain(12.5), weak);
    }
    for week in (0..=span).step_by(span.div_ceil(8).next_multiple_of(WEEKS_PER_QUARTER as usize)) {
        let label = if week == 0 { "week".into() } else { week.to_string() };
        painter.vline(at(week as f32, 0.0).x, plot.y_range(), faint);
        painter.text(at(week as f32, 0.0) + vec2(0.0, 3.0), Align2::CENTER_TOP, label, theme::plain(12.5), weak);
    }
    let mut key = plot.left_top() + vec2(32.0, 10.0);
    for (one, color) in series.iter().zip([visuals.hyperlink_color, visuals.error_fg_color]) {
        let points: Vec<Pos2> = weeks.iter().zip(1..).map(|(week, nth)| at(nth as f32, (one.of)(week))).collect();
        painter.extend(shapes(&one.style, points, plot, span, color));
        if series.len() > 1 {
            let left = painter.text(key, Align2::LEFT_CENTER, one.name, theme::bold(12.5), color).left();
            painter.extend(shapes(
                &one.style,
                vec![pos2(left - 26.0, key.y), pos2(left - 5.0, key.y)],
                plot,
                span,
                color,
            ));
            key.y += 16.0;
        }
    }
    let pointed_at =
        response.hover_pos().map(|pointer| ((pointer.x - plot.left()) / plot.width() * span as f32).max(0.0) as usize);
    if let Some((nth, week)) = pointed_at.and_then(|nth| Some((nth, weeks.get(nth)?))) {
        painter.vline(at(nth as f32 + 1.0, 0.0).x, plot.y_range(), Stroke::new(1.0, weak));
        let lines = series.iter().map(|one| format!("\n{}: {}{unit}", one.name, figure((one.of)(week), 0)));
        response.on_hover_text_at_pointer(format!("Week {}{}", nth + 1, lines.collect::<String>()));
    }
}

fn shapes(style: &Style, points: Vec<Pos2>, plot: Rect, span: usize, color: Color32) -> Vec<Shape> {
    let bar = |top: Pos2| {
        Shape::rect_filled(
            Rect::from_x_y_ranges(top.x - 0.8 * plot.width() / span as f32..=top.x, top.y..=plot.bottom()),
            0.0,
            color,
        )
    };
    match style {
        Style::Line => points
            .last()
            .map(|last| Shape::circle_filled(*last, 2.5, color))
            .into_iter()
            .chain([Shape::line(points, Stroke::new(2.0, color))])
            .collect(),
        Style::Dashes => Shape::dashed_line(&points, Stroke::new(2.0, color), 5.0, 3.0),
        Style::Bars => points.into_iter().map(bar).collect(),
    }
}
