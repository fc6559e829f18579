//! The pen's buttons and figures, for whatever is easier to type than to drag.

use super::{Pen, Shape, Verdict};
use crate::ui::phone::OnAPhone;
use crate::ui::widgets::{Widgets, icon, number_box};
use bevy_egui::egui::{Button, Id, TextEdit, Ui};
use shiftboss_game::orders::Outset;
use shiftboss_game::views::MineView;
use shiftboss_rules::digging::{HEIGHT_FT, WIDTH_FT};
use shiftboss_rules::named::Named;
use shiftboss_rules::units::Feet;
use shiftboss_rules::{limits, words};
use std::ops::RangeInclusive;

/// Returns whether the figure was changed.
pub fn figure_box(ui: &mut Ui, figure: &mut f64, suffix: &str, range: RangeInclusive<f64>) -> bool {
    let field = number_box(figure, suffix).range(range).clamp_existing_to_range(false).speed(0.25);
    let field = field.custom_formatter(|figure, _| words::figure(figure, 1));
    ui.add(field.update_while_editing(false)).changed()
}

impl Pen {
    pub fn offer_shapes(&mut self, ui: &mut Ui) {
        let (mut shape, icons) = (self.shape, [icon::PATH, icon::SQUARE, icon::LADDER_SIMPLE]);
        if ui.choice(&mut shape, Shape::ALL, |shape| format!("{} {shape}", icons[shape as usize])) {
            self.choose(shape);
        }
        ui.field("Size", |ui| {
            figure_box(ui, &mut self.size.width_ft, " ft wide", WIDTH_FT);
            figure_box(ui, &mut self.size.height_ft, " ft high", HEIGHT_FT);
        });
        if self.shape == Shape::Passage && !self.has_a_line() {
            ui.field("Slope", |ui| {
                figure_box(ui, &mut self.slope_deg, "°", -80.0..=80.0);
                ui.weak(match self.slope_deg {
                    0.0 => "level",
                    ..0.0 => "downhill",
                    _ => "uphill",
                });
            });
        }
    }

    /// What to do next, while nothing is drawn.
    pub fn hint(&self) -> &'static str {
        match self.shape {
            _ if self.is_down() => "Now click where it should go.",
            Shape::Passage => "Drag from a wall, a face or a hillside to where you want to dig.",
            Shape::Room => "Drag from a wall or a face to the room's far corner.",
            Shape::Shaft => "Drag up or down from a passage, or down from the ground.",
        }
    }

    /// The name, the start and the last leg of what is drawn, and what can be said of it.
    pub fn offer_figures(&mut self, ui: &mut Ui, mine: &MineView, verdict: &Verdict) {
        let usual = verdict.as_ref().map(|proposal| super::naming::name(self, mine, proposal)).unwrap_or_default();
        ui.field("Name", |ui| {
            let line = TextEdit::singleline(&mut self.name).id(Id::new("the pen's name")).hint_text(usual);
            ui.add(line.char_limit(limits::NAME_CHARS).desired_width(226.0));
        });
        if let Some(Outset::Off(spot)) = &mut self.from {
            let (parent, mut at) = (mine.passage(spot.passage), spot.at.get());
            ui.field("From", |ui| {
                if figure_box(ui, &mut at, " ft", 0.0..=parent.known_length().get()) {
                    spot.at = Feet::new(at).min(parent.known_length());
                }
                ui.add(bevy_egui::egui::Label::new(format!("along {}", parent.name)).truncate());
            });
        }
        let label = if self.legs.len() > 1 { "Last leg" } else { "Runs" };
        if let Some(leg) = self.legs.last_mut() {
            ui.field(label, |ui| {
                (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (4.0, 4.0);
                let mut length_ft = leg.length.get();
                if figure_box(ui, &mut length_ft, " ft", 1.0..=f64::from(limits::WORKINGS_FT)) {
                    leg.length = Feet::new(length_ft);
                }
                figure_box(ui, leg.heading_deg.get_or_insert(0.0), "° from N", 0.0..=360.0);
                figure_box(ui, &mut leg.slope_deg, "° slope", -90.0..=90.0);
            });
        }
        ui.row(|ui| {
            if ui.add_enabled(self.can_bend(), Button::new(format!("{} Add a bend", icon::PLUS))).clicked() {
                self.draw_on(mine);
            }
            if ui.button(format!("{} Take back", icon::BACKSPACE)).clicked() {
                self.take_back();
            }
            if ui.button("Drop it").clicked() {
                self.lift();
            }
        });
        match verdict {
            Err(why) => ui.warning(format!("It {}. {}", why.what, why.remedy)),
            Ok(proposal) => {
                ui.bold(super::naming::in_words(self, proposal));
                proposal.meetings.iter().take(3).for_each(|meeting| _ = ui.note(meeting));
                proposal.warnings.iter().take(4).for_each(|warning| ui.warning(warning));
            }
        }
    }
}
