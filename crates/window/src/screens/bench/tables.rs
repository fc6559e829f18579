//! One table: its die, its rows with the rolled one lit, and 10,000 rolls beside the exact odds.

use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, CHALK, DUST, EMBER, INK, LAMP, SLAB, WATER};
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::{self, Align2, Id, Key, Rect, RichText, Sense, Ui, pos2, vec2};
use shiftboss_exhibits::demo::chart::{ChartRow, LENGTHS, RollChart, TABLES, histogram};
use shiftboss_exhibits::demo::staging::Act;
use shiftboss_files::fresh_seed;
use shiftboss_rules::Rules;
use shiftboss_rules::find::Metal;
use shiftboss_rules::gems::Gem;
use shiftboss_rules::named::Named;
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::words::{capitalised, figure};

const MANY: u32 = 10_000;
/// The throws are spread over this long, so that the histogram can be seen to settle.
const SECONDS_TO_THROW_THEM: f64 = 2.0;

#[derive(Default)]
pub struct Notes {
    typed: String,
    refusal: Option<String>,
    /// The histogram's throws: their table, their totals, and when they were made.
    thrown: Option<(RollChart, Vec<u32>, f64)>,
}

impl Notes {
    /// Returns what is to be staged next.
    pub fn show(&mut self, ui: &mut Ui, shown: RollChart, total: Option<u32>, rules: &Rules) -> Option<Act> {
        let mut chart = shown;
        if chart.roll == RollName::CaveIn {
            slide_the_shoring(ui, &mut chart, rules)
        } else {
            pick_a_table(ui, &mut chart, rules)
        }
        let rolled = self.take_a_roll(ui, chart, rules);
        if chart != shown {
            self.refusal = None;
        }
        self.refusal.iter().for_each(|refusal| ui.warning(format!("No: {refusal}.")));
        self.thrown.take_if(|(of, ..)| *of != chart);
        let so_far = self.thrown.as_ref().map(|(_, totals, began)| {
            let share = ((ui.input(|input| input.time) - began) / SECONDS_TO_THROW_THEM).min(1.0);
            &totals[..f64::from(MANY).powf(share).round() as usize]
        });
        list_the_rows(ui, chart, &chart.rows(rules), total, so_far);
        (chart != shown || rolled.is_some()).then_some(Act::Roll(chart, rolled))
    }

    fn take_a_roll(&mut self, ui: &mut Ui, chart: RollChart, rules: &Rules) -> Option<u32> {
        let dice = chart.dice(rules);
        let row = ui.row(|ui| {
            let field = ui.line_to_type(Id::new("real die"), &mut self.typed, &format!("Type your {dice}"), 136.0);
            let is_entered =
                field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !self.typed.is_empty();
            if ui.memory(|memory| memory.focused().is_none()) && !ui.is_a_phone() {
                field.request_focus();
            }
            let mut total = is_entered.then(|| dice.read_words(&std::mem::take(&mut self.typed)));
            if ui.primary(format!("{} Roll {dice}", icon::DICE_FIVE)).clicked() {
                total = Some(Ok(chart.throw(1, fresh_seed(), rules)[0]));
            }
            if ui.button(format!("{} Roll {} times", icon::CHART_BAR, figure(MANY.into(), 0))).clicked() {
                self.thrown = Some((chart, chart.throw(MANY, fresh_seed(), rules), ui.input(|input| input.time)));
            }
            total
        });
        let total = row.inner?;
        self.refusal = total.clone().err();
        total.ok()
    }
}

fn pick_a_table(ui: &mut Ui, chart: &mut RollChart, rules: &Rules) {
    ui.row(|ui| {
        let name = egui::Button::new(chart.roll.table()).right_text(icon::CARET_DOWN).min_size(vec2(222.0, 26.0));
        egui::Popup::menu(&ui.add(name)).show(|ui| {
            if ui.is_a_phone() {
                let offer = |ui: &mut Ui| {
                    TABLES.iter().for_each(|&roll| _ = ui.selectable_value(&mut chart.roll, roll, roll.table()))
                };
                return ui.scrolled_on_a_phone(offer);
            }
            egui::Grid::new("tables").show(ui, |ui| {
                let half = TABLES.len().div_ceil(2);
                for row in 0..half {
                    TABLES
                        .iter()
                        .skip(row)
                        .step_by(half)
                        .for_each(|&roll| _ = ui.selectable_value(&mut chart.roll, roll, roll.table()));
                    ui.end_row();
                }
            });
        });
        match chart.roll {
            RollName::Quality => ui.pick("metal", 120.0, &mut chart.metal, Metal::ALL, capitalised),
            RollName::GemCount | RollName::GemValue => ui.pick("gem", 120.0, &mut chart.gem, Gem::ALL, capitalised),
            _ => {}
        }
        ui.note(chart.mark(rules));
    });
}

fn slide_the_shoring(ui: &mut Ui, chart: &mut RollChart, rules: &Rules) {
    ui.row(|ui| {
        ui.label("Bare");
        ui.spacing_mut().slider_width = ui.available_size_before_wrap().x - 40.0;
        ui.add(egui::Slider::new(&mut chart.sets, 0..=LENGTHS).show_value(false).trailing_fill(true));
        ui.label("Full");
    });
    let percent = chart.cave_in_percent(rules);
    ui.label(RichText::new(format!("{percent}% a week")).font(theme::display(46.0)).color(if percent < 10 {
        CHALK
    } else {
        EMBER
    }));
    let in_a_quarter = 100.0 * (1.0 - (1.0 - f64::from(percent) / 100.0).powi(12));
    let (sets, least, most) = (chart.sets, rules.cave_in.shored_percent, rules.cave_in.bare_percent);
    ui.label(format!(
        "{sets} of the {LENGTHS} lengths have a set. The chance of a cave-in goes from {most}% with none to {least}% with all. \
         Left like this for 12 weeks, the roof falls in {}% of mines.",
        figure(in_a_quarter, 1)
    ));
    ui.add_space(6.0);
}

fn list_the_rows(ui: &mut Ui, chart: RollChart, rows: &[ChartRow], total: Option<u32>, thrown: Option<&[u32]>) {
    let height = if ui.is_a_phone() { 24.0 } else { (ui.available_height() / (rows.len() + 1) as f32).min(36.0) };
    let (whole, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), height * (rows.len() + 1) as f32), Sense::hover());
    let (painter, font) = (ui.painter(), theme::plain((height * 0.6).clamp(14.0, 17.0)));
    let line =
        |nth: usize| Rect::from_min_size(whole.min + vec2(0.0, height * nth as f32), vec2(whole.width(), height));
    let put = |nth: usize, x: f32, anchor, text: String, font: &egui::FontId, color| {
        painter.text(pos2(whole.left() + x, line(nth).center().y), anchor, text, font.clone(), color);
    };
    let (small, seen) = (theme::plain(13.5), thrown.map(|totals| histogram(rows, totals)));
    let exact_x = (whole.width() - if seen.is_some() { 104.0 } else { 40.0 }).min(274.0);
    let [gives_x, bar_x, seen_x] = [if ui.is_a_phone() { 64.0 } else { 76.0 }, exact_x + 8.0, whole.width() - 4.0];
    put(0, 6.0, Align2::LEFT_CENTER, "Roll".into(), &small, DUST);
    put(0, gives_x, Align2::LEFT_CENTER, chart.heading(), &small, DUST);
    put(0, exact_x, Align2::RIGHT_CENTER, "Exact".into(), &small, DUST);
    thrown.inspect(|totals| {
        put(0, seen_x, Align2::RIGHT_CENTER, format!("In {} rolls", figure(totals.len() as f64, 0)), &small, WATER)
    });
    let longest = rows.iter().map(|row| row.percent).fold(0.0, f64::max);
    let room = seen_x - bar_x - if seen.is_some() { 50.0 } else { 0.0 };
    for (row, nth) in rows.iter().zip(1..) {
        let is_lit = total.is_some_and(|total| row.totals.contains(&total));
        let ink = |usual| if is_lit { INK } else { usual };
        if is_lit || nth % 2 == 1 {
            painter.rect_filled(line(nth), 4.0, if is_lit { LAMP } else { SLAB });
        }
        let (first, last) = (row.totals.start(), row.totals.end());
        put(
            nth,
            6.0,
            Align2::LEFT_CENTER,
            if first == last { first.to_string() } else { format!("{first}–{last}") },
            &font,
            ink(DUST),
        );
        put(nth, gives_x, Align2::LEFT_CENTER, row.gives.clone(), &font, ink(CHALK));
        put(nth, exact_x, Align2::RIGHT_CENTER, percent(row.percent), &small, ink(CHALK));
        let bar = |percent: f64, top: f32, bottom: f32, color| {
            let (rect, length) = (line(nth), (room * (percent / longest) as f32).min(room + 6.0));
            let x = whole.left() + bar_x;
            painter.rect_filled(
                Rect::from_x_y_ranges(x..=x + length, rect.top() + top * height..=rect.top() + bottom * height),
                1.0,
                color,
            );
        };
        bar(row.percent, 0.22, if seen.is_some() { 0.47 } else { 0.78 }, ink(DUST));
        if let Some(seen) = &seen {
            bar(seen[nth - 1], 0.53, 0.78, WATER);
            put(nth, seen_x, Align2::RIGHT_CENTER, percent(seen[nth - 1]), &small, ink(WATER));
        }
    }
}

fn percent(percent: f64) -> String {
    if percent > 0.0 && percent < 0.05 { "<0.1%".into() } else { format!("{percent:.1}%") }
}
