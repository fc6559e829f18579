//! The forecast: many futures of one plan or two, played while the window goes on drawing.

use super::forecasting::Work;
use crate::panels::context::PanelContext;
use crate::panels::context::state::Dialog;
use crate::ui::overlays::growing_dialog;
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, CHALK, DUST, LAMP, WATER};
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::{Align2, Color32, Rect, Sense, Ui, pos2, vec2};
use shiftboss_autoplay::forecast::{Forecast, USUAL_RUNS, check_limits};
use shiftboss_files::report::forecast_rows;
use shiftboss_game::future::{ForecastPlan, ForecastStart};
use shiftboss_rules::named::Named;
use shiftboss_rules::words::{capitalised, count, figure};

const COLORS: [Color32; 2] = [LAMP, WATER];
const BARS: usize = 30;
const HEIGHT: f32 = 270.0;

#[derive(Clone, Copy, PartialEq)]
struct Request {
    weeks: u32,
    runs: u32,
    plan: ForecastPlan,
    against: Option<ForecastPlan>,
    as_the_players: bool,
}

pub struct ForecastDialog {
    request: Request,
    /// The request that the running forecast, or its results, belong to.
    asked: Option<Request>,
    work: Option<Work>,
    results: Vec<(ForecastPlan, Forecast)>,
    refusal: Option<String>,
}

impl Default for ForecastDialog {
    fn default() -> Self {
        let request =
            Request { weeks: 12, runs: USUAL_RUNS, plan: ForecastPlan::AsItIs, against: None, as_the_players: false };
        Self { request, asked: None, work: None, results: Vec::new(), refusal: None }
    }
}

impl Dialog for ForecastDialog {
    fn show(&mut self, ui: &Ui, panel: &mut PanelContext) -> bool {
        if let Some(results) = self.work.as_mut().and_then(Work::go_on) {
            (self.results, self.work) = (results, None);
        }
        let mut done = false;
        done |= growing_dialog(ui, "forecast", theme::stone(), 900.0, |ui| {
            ui.title(format!("{} Forecast", icon::CHART_BAR), 26.0);
            self.ask(ui, panel);
            if self.asked != Some(self.request) {
                self.begin(panel);
            }
            ui.separator();
            ui.allocate_ui(vec2(ui.available_width(), HEIGHT), |ui| {
                (!ui.is_a_phone()).then(|| ui.set_min_height(HEIGHT));
                self.show_status(ui);
            });
            ui.row(|ui| {
                done = ui.button("Close").clicked();
                note_after(ui, "Profit counts unsold stock at its raw price. Nobody is there to answer a hazard.");
            });
        });
        done
    }

    fn is_at_work(&self) -> bool {
        self.work.is_some()
    }
}

impl ForecastDialog {
    fn ask(&mut self, ui: &mut Ui, panel: &PanelContext) {
        let request = &mut self.request;
        ui.row(|ui| {
            ui.field("Weeks", |ui| ui.stepper(&mut request.weeks, 1..=480));
            ui.add_space(14.0);
            ui.choice(&mut request.runs, &[500, USUAL_RUNS, 10_000], |runs| count(runs, "future"));
            if panel.view.secrets.is_some() {
                ui.add_space(14.0);
                let tip = "The life, the water and all else that is secret are drawn afresh, so it gives nothing away.";
                ui.tick(&mut request.as_the_players, "Only what the players know", tip);
            }
        });
        ui.field("Plan", |ui| {
            ui.pick("plan", 150.0, &mut request.plan, ForecastPlan::ALL, capitalised);
            note_after(ui, request.plan.meaning());
        });
        ui.field("Against", |ui| {
            let others: Vec<_> = [None].into_iter().chain(ForecastPlan::ALL.iter().copied().map(Some)).collect();
            ui.pick("against", 150.0, &mut request.against, &others, |plan| {
                plan.map_or("No other plan".into(), capitalised)
            });
            note_after(
                ui,
                request.against.map_or("Choose a second plan, to see the two side by side.", ForecastPlan::meaning),
            );
        });
    }

    fn begin(&mut self, panel: &PanelContext) {
        let Request { weeks, runs, plan, against, as_the_players } = self.request;
        (self.asked, self.results, self.work) = (Some(self.request), Vec::new(), None);
        self.refusal = check_limits(panel.known().now, weeks, runs).err().map(|refusal| refusal.0);
        if self.refusal.is_some() {
            return;
        }
        let with_secrets = panel.view.secrets.is_some() && !as_the_players;
        let outset = |plan| (plan, ForecastStart::of(panel.session.game(), panel.known().focus, plan, with_secrets));
        self.work = Some(Work::begin([plan].into_iter().chain(against).map(outset).collect(), weeks, runs));
    }

    fn show_status(&mut self, ui: &mut Ui) {
        if let Some(work) = &self.work {
            let (played, all) =
                (work.progress.played(), self.request.runs * (1 + u32::from(self.request.against.is_some())));
            ui.label(format!("Playing future {} of {}.", figure(played.into(), 0), figure(all.into(), 0)));
            ui.meter(played as f32 / all as f32, LAMP);
            self.work.take_if(|_| ui.button("Cancel").clicked());
        } else if let Some(refusal) = &self.refusal {
            ui.warning(refusal);
        } else if self.results.is_empty() {
            self.asked.take_if(|_| ui.primary("Play the futures").clicked());
        } else {
            let is_narrow = ui.available_width() < 700.0;
            let size = vec2(ui.available_width(), if is_narrow { 2.3 * HEIGHT } else { HEIGHT });
            let (whole, _) = ui.allocate_exact_size(size, Sense::hover());
            let (table, chart) = match is_narrow {
                true => whole.split_top_bottom_at_y(whole.top() + 1.5 * HEIGHT),
                false => whole.split_left_right_at_x(whole.left() + 470.0),
            };
            draw_the_table(ui, table, &self.results);
            draw_the_spread(ui, chart.shrink2(vec2(if is_narrow { 0.0 } else { 24.0 }, 0.0)), &self.results);
        }
    }
}

/// Beside what it explains, or on a phone under it.
fn note_after(ui: &mut Ui, note: &str) {
    if ui.is_a_phone() {
        ui.end_row();
    }
    ui.note(note);
}

fn draw_the_table(ui: &Ui, rect: Rect, results: &[(ForecastPlan, Forecast)]) {
    // In a narrow table each name has a line of its own, over its figures.
    let (row_height, name_lift) = if rect.width() < 465.0 { (40.0, 17.0) } else { (26.5, 0.0) };
    let y = |row: usize| rect.top() + 14.0 + row_height * row as f32;
    for (column, (plan, forecast)) in results.iter().enumerate() {
        let (painter, x) = (ui.painter(), rect.left() + rect.width().min(465.0) + 135.0 * (column as f32 - 1.0));
        painter.text(pos2(x, y(0)), Align2::RIGHT_CENTER, capitalised(plan), theme::display(18.0), COLORS[column]);
        for (row, (name, figure)) in forecast_rows(forecast).into_iter().enumerate() {
            painter.text(pos2(x, y(row + 1)), Align2::RIGHT_CENTER, figure, theme::bold(14.5), CHALK);
            if column == 0 {
                painter.text(
                    pos2(rect.left(), y(row + 1) - name_lift),
                    Align2::LEFT_CENTER,
                    name,
                    theme::plain(14.5),
                    DUST,
                );
            }
        }
    }
}

/// A histogram of profit for each plan, one over the other and on one scale. The end bars take in the outliers.
fn draw_the_spread(ui: &Ui, rect: Rect, results: &[(ForecastPlan, Forecast)]) {
    let at = |percentile| results.iter().map(move |(_, forecast)| forecast.profit_at(percentile).get());
    let (low, high) = (at(1).fold(f64::MAX, f64::min) - 0.5, at(99).fold(f64::MIN, f64::max) + 0.5);
    let share = |profit: f64| ((profit - low) / (high - low)).clamp(0.0, 0.9999);
    let bars = |(_, forecast): &(ForecastPlan, Forecast)| -> [f64; BARS] {
        std::array::from_fn(|bar| {
            forecast.chance(|outcome| (share(outcome.profit.get()) * BARS as f64) as usize == bar)
        })
    };
    let spreads: Vec<_> = results.iter().map(bars).collect();
    let tallest = spreads.iter().flatten().copied().fold(0.0, f64::max);
    let (painter, each, width) =
        (ui.painter(), (rect.height() - 24.0) / results.len() as f32, rect.width() / BARS as f32);
    for (nth, spread) in spreads.iter().enumerate() {
        let (top, floor) = (rect.top() + each * nth as f32, rect.top() + each * (nth + 1) as f32);
        let title = format!("{}: how often each profit comes", capitalised(results[nth].0));
        painter.text(pos2(rect.left(), top + 14.0), Align2::LEFT_CENTER, title, theme::plain(13.0), COLORS[nth]);
        for (bar, chance) in spread.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
            let (left, height) =
                (rect.left() + width * bar as f32, ((each - 30.0) * (chance / tallest) as f32).max(1.0));
            painter.rect_filled(
                Rect::from_min_max(pos2(left, floor - height), pos2(left + width - 1.5, floor)),
                1.0,
                COLORS[nth],
            );
        }
        painter.hline(rect.x_range(), floor, (1.0, DUST));
    }
    for (along, anchor) in [(0.0, Align2::LEFT_BOTTOM), (0.5, Align2::CENTER_BOTTOM), (1.0, Align2::RIGHT_BOTTOM)] {
        let gp = format!("{} gp", figure(low + (high - low) * f64::from(along), 0));
        painter.text(rect.lerp_inside([along, 1.0]), anchor, gp, theme::plain(13.0), DUST);
    }
}
