//! What differs on a phone: the size of type and targets, rows that wrap, columns that stack, and hints for a finger.

use bevy_egui::egui::{Align, Context, Id, InnerResponse, Label, Layout, Response, RichText, ScrollArea, Sense, Ui};
use bevy_egui::egui::{Button, Order, Style, vec2};

/// It makes the smallest type, of 12.5 points, 14 pixels.
pub const ZOOM: f32 = 1.125;
/// In points. Zoomed, it is 45 pixels.
pub const TARGET: f32 = 40.0;
/// A desktop's window is never smaller than this.
const LEAST_DESK: [f32; 2] = [960.0, 540.0];
/// Columns that would be narrower than this are stacked.
const LEAST_COLUMN: f32 = 290.0;

fn key() -> Id {
    Id::new("is a phone")
}

fn is_laid_out_as_one(context: &Context) -> bool {
    context.data(|data| data.get_temp(key())).unwrap_or(false)
}

pub fn size_the_targets(context: &Context) {
    let sizes = if is_laid_out_as_one(context) {
        (vec2(TARGET, TARGET), vec2(13.5, 4.0), 22.0)
    } else {
        (vec2(28.0, 26.0), vec2(9.0, 4.0), 17.0)
    };
    context.all_styles_mut(|Style { spacing, .. }| {
        (spacing.interact_size, spacing.button_padding, spacing.icon_width) = sizes
    });
}

/// Decides whether a window of this many pixels is laid out as a phone. A tablet is too, having no mouse.
pub fn fit_to(context: &Context, [width, height]: [f32; 2]) -> bool {
    let is_a_phone = width < LEAST_DESK[0] || height < LEAST_DESK[1];
    #[cfg(target_family = "wasm")]
    let is_a_phone = is_a_phone || shiftboss_files::page::is_a_touch_screen();
    if is_a_phone != is_laid_out_as_one(context) {
        context.data_mut(|data| data.insert_temp(key(), is_a_phone));
        size_the_targets(context);
    }
    is_a_phone
}

/// A hint without its sentences about keys, and with taps for its clicks.
fn for_a_finger(hint: &str) -> String {
    let hint = hint.replace(", or N.", ".").replace(", or use the arrows,", "").replace(", and press Enter", "");
    let sentences =
        hint.split_inclusive(". ").filter(|it| !["Enter", "Esc", "W A S D"].iter().any(|key| it.contains(key)));
    sentences.collect::<String>().trim_end().replace("Click", "Tap").replace("click", "tap")
}

pub trait OnAPhone {
    fn this(&self) -> &Ui;
    fn this_mut(&mut self) -> &mut Ui;

    fn is_a_phone(&self) -> bool {
        is_laid_out_as_one(self.this().ctx())
    }

    fn is_upright(&self) -> bool {
        self.is_a_phone() && self.this().ctx().viewport_rect().aspect_ratio() < 1.0
    }

    /// Words of ours that speak of clicks and keys, as they suit this machine.
    fn hint(&self, for_a_desk: &str) -> String {
        if self.is_a_phone() { for_a_finger(for_a_desk) } else { for_a_desk.into() }
    }

    /// A row, which on a phone wraps. One within another is then just more of it.
    fn row<R>(&mut self, contents: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R> {
        let (is_a_phone, ui) = (self.is_a_phone(), self.this_mut());
        match () {
            _ if !is_a_phone => ui.horizontal(contents),
            _ if ui.layout().main_wrap() => {
                let (spacing, inner) = (ui.spacing().clone(), contents(ui));
                *ui.spacing_mut() = spacing;
                InnerResponse::new(inner, ui.response())
            }
            _ => ui.horizontal_wrapped(contents),
        }
    }

    /// The end of a row, laid out from the right. On a phone it just follows the rest.
    fn at_the_right<R>(&mut self, contents: impl FnOnce(&mut Ui) -> R) -> R {
        match self.is_a_phone() {
            true => contents(self.this_mut()),
            false => self.this_mut().with_layout(Layout::right_to_left(Align::Center), contents).inner,
        }
    }

    /// Equal columns, or one under another where they would be too narrow. `column` is given each one's number, from 0.
    fn side_by_side(&mut self, count: usize, gap: f32, mut column: impl FnMut(&mut Ui, usize)) {
        let is_stacked = self.is_a_phone() && self.this().available_width() < LEAST_COLUMN * count as f32;
        let (usual_gap, ui) = (self.this().spacing().item_spacing.x, self.this_mut());
        if is_stacked {
            return (0..count).for_each(|nth| _ = ui.vertical(|ui| column(ui, nth)));
        }
        ui.spacing_mut().item_spacing.x = gap;
        ui.columns(count, |columns| {
            for (nth, ui) in columns.iter_mut().enumerate() {
                ui.spacing_mut().item_spacing.x = usual_gap;
                column(ui, nth);
            }
        });
        ui.spacing_mut().item_spacing.x = usual_gap;
    }

    /// Two panes in a row, or on a phone one under the other.
    fn panes<R>(&mut self, contents: impl FnOnce(&mut Ui) -> R) -> R {
        if self.is_a_phone() {
            self.this_mut().vertical(contents).inner
        } else {
            self.this_mut().horizontal_top(contents).inner
        }
    }

    /// A list that scrolls within a dialog or a form. A phone scrolls the whole instead, since a finger cannot work both.
    fn inner_list<R>(&mut self, area: ScrollArea, contents: impl FnOnce(&mut Ui) -> R) -> R {
        if self.is_a_phone() { contents(self.this_mut()) } else { area.show(self.this_mut(), contents).inner }
    }

    /// For what fits on a desk.
    fn scrolled_on_a_phone(&mut self, contents: impl FnOnce(&mut Ui)) {
        let (is_a_phone, ui) = (self.is_a_phone(), self.this_mut());
        // A menu knows no bound to its height.
        let is_a_menu = ui.layer_id().order != Order::Background;
        let height = if is_a_menu { ui.ctx().viewport_rect().height() / 2.0 } else { ui.available_height() };
        if is_a_phone { _ = ScrollArea::vertical().max_height(height).show(ui, contents) } else { contents(ui) }
    }

    /// Words that can be clicked. On a phone they are as tall as any target.
    fn words_to_click(&mut self, words: impl Into<RichText>) -> Response {
        let (is_a_phone, ui) = (self.is_a_phone(), self.this_mut());
        match is_a_phone {
            true => ui.add(Button::new(words.into()).frame(false).truncate().min_size(vec2(TARGET, TARGET))),
            false => ui.add(Label::new(words.into()).truncate().sense(Sense::click())),
        }
    }

    /// The same, for words that may take several lines. The Tab key passes over them.
    fn long_words_to_click(&mut self, words: impl Into<RichText>) -> Response {
        let (is_a_phone, ui) = (self.is_a_phone(), self.this_mut());
        let as_a_button = |words: RichText| Button::new(words).frame(false).wrap().min_size(vec2(TARGET, TARGET));
        match is_a_phone {
            true => ui.add(as_a_button(words.into()).sense(Sense::CLICK)),
            false => ui.add(Label::new(words.into()).wrap().sense(Sense::CLICK)),
        }
    }

    fn link_to(&mut self, words: impl Into<RichText>) -> Response {
        let (words, color): (RichText, _) = (words.into(), self.this().visuals().hyperlink_color);
        if self.is_a_phone() { self.words_to_click(words.color(color)) } else { self.this_mut().link(words) }
    }

    /// A button that is small on a desk, and of the usual size on a phone.
    fn small_on_a_desk<'a>(&self, button: Button<'a>) -> Button<'a> {
        if self.is_a_phone() { button } else { button.small() }
    }
}

impl OnAPhone for Ui {
    fn this(&self) -> &Ui {
        self
    }

    fn this_mut(&mut self) -> &mut Ui {
        self
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_finger_is_told_to_tap_and_of_no_keys() {
        let hints = ["Click a plot. Enter takes the nearest, and Esc cancels.", "Press Run on, or N. Then click it."];
        assert_eq!(hints.map(super::for_a_finger), ["Tap a plot.", "Press Run on. Then tap it."]);
    }
}
