//! A dialog in which something is filled in, and then taken or left.

use crate::ui::overlays::growing_dialog;
use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use crate::ui::widgets::{Widgets, number_box, primary_button};
use bevy_egui::egui::{Align2, Button, Id, ScrollArea, Sense, Ui, emath::Numeric, vec2};
use shiftboss_rules::words::figure;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Taken,
    Left,
}

pub struct Form<'a> {
    pub title: &'a str,
    /// The words on the button that takes it.
    pub take: &'a str,
    pub width: f32,
}

impl Form<'_> {
    /// `fields` returns what is wrong with what has been filled in, and it cannot be taken while anything is.
    pub fn show(self, ui: &Ui, fields: impl FnOnce(&mut Ui) -> Result<(), String>) -> Option<Ending> {
        let (mut ending, escape_is_free) = (None, crate::ui::input::escape_is_free(ui.ctx()));
        let is_dismissed = growing_dialog(ui, "form", theme::stone(), self.width, |ui| {
            ui.title(self.title, 24.0);
            let room = ui.ctx().viewport_rect().height() - 200.0;
            let checked = ui.inner_list(ScrollArea::vertical().max_height(room).min_scrolled_height(room), fields);
            ui.separator();
            ui.row(|ui| {
                if ui.add_enabled(checked.is_ok(), primary_button(self.take, 15.0).min_size(vec2(0.0, 32.0))).clicked()
                {
                    ending = Some(Ending::Taken);
                }
                if ui.add(Button::new("Cancel").min_size(vec2(80.0, 32.0))).clicked() {
                    ending = Some(Ending::Left);
                }
                checked.err().inspect(|why| ui.warning(why));
            });
        });
        // A stray click outside must not throw away what has been typed, and nor must the Escape that leaves a field.
        ending
            .or((is_dismissed && escape_is_free && !ui.input(|input| input.pointer.any_click()))
                .then_some(Ending::Left))
    }
}

/// A name in a column wide enough for a form's, and controls beside it.
pub fn row<R>(ui: &mut Ui, name: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(96.0, ui.spacing().interact_size.y), Sense::hover());
        ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, name, theme::plain(14.5), theme::DUST);
        ui.vertical(|ui| ui.horizontal_wrapped(controls).inner).inner
    });
    row.inner
}

pub fn words(ui: &mut Ui, name: &str, text: &mut String, hint: &str, width: f32) {
    ui.line_to_type(Id::new(("form", name)), text, hint, width);
}

pub fn number<N: Numeric>(ui: &mut Ui, value: &mut N, suffix: &str, range: RangeInclusive<N>) {
    ui.add(number_box(value, suffix).range(range).speed(0.1).custom_formatter(|value, _| figure(value, 2)));
}

/// What is typed, read as a `T`. None if nothing is.
pub fn read<T: TryFrom<String, Error = String>>(typed: &str) -> Result<Option<T>, String> {
    Some(typed.trim().to_owned())
        .filter(|typed| !typed.is_empty())
        .map(T::try_from)
        .transpose()
        .map_err(|why| format!("{}.", why.trim_end_matches('.')))
}
