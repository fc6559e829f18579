//! The few pieces that every panel is made of.

use crate::ui::input::{Repeatable, focused, for_this_keyboard};
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, INK, LAMP};
use bevy_egui::egui::{
    self, Align, Align2, Button, Color32, Frame, Layout, Pos2, Response, RichText, Sense, Stroke, StrokeKind, Ui, vec2,
};
pub use egui_phosphor::regular as icon;
use shiftboss_files::figures::{self, Unit};
use shiftboss_rules::table::Mark;
use shiftboss_rules::units::Gp;
use std::fmt::Display;
use std::ops::RangeInclusive;

/// On a phone, a left side with less room than this goes under the right.
const LEAST_SIDE: f32 = 110.0;

pub trait Widgets {
    fn ui(&mut self) -> &mut Ui;

    fn title(&mut self, text: impl Display, size: f32) -> Response {
        self.ui().label(RichText::new(text.to_string()).font(theme::display(size)))
    }

    /// A heading with a rule after it.
    fn section(&mut self, text: &str) {
        let ui = self.ui();
        ui.add_space(5.0);
        let heading = RichText::new(text).font(theme::display(17.0)).color(ui.visuals().hyperlink_color);
        // A column would stretch the label to its own width, and leave no room for the rule.
        let words = ui.vertical(|ui| ui.label(heading).rect).inner;
        let rule = ui.visuals().widgets.noninteractive.bg_stroke;
        ui.painter().hline(words.right() + 8.0..=ui.max_rect().right(), words.center().y + 1.0, rule);
    }

    fn bold(&mut self, text: impl Display) -> Response {
        self.ui().label(RichText::new(text.to_string()).font(theme::bold(14.5)))
    }

    fn note(&mut self, text: impl Display) -> Response {
        self.ui().add(egui::Label::new(RichText::new(text.to_string()).size(13.0).weak()).wrap())
    }

    /// A name on the left, and its figure on the right.
    fn figure(&mut self, name: impl Display, figure: impl Display) -> Response {
        let ui = self.ui();
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
        let (weak, strong) = (ui.visuals().weak_text_color(), ui.visuals().text_color());
        ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, name, theme::plain(14.5), weak);
        ui.painter().text(rect.right_center(), Align2::RIGHT_CENTER, figure, theme::bold(14.5), strong);
        response
    }

    /// The button that most people will want.
    fn primary(&mut self, text: impl Display) -> Response {
        self.ui().add(primary_button(text, 14.5))
    }

    /// A box to tick, with what it means on hovering. Returns whether it was changed.
    fn tick(&mut self, ticked: &mut bool, label: &str, tip: impl Display) -> bool {
        self.ui().checkbox(ticked, label).on_hover_text(tip.to_string()).changed()
    }

    /// A button for something that is bought, with its price at the right.
    fn offer(&mut self, icon: &str, what: impl Display, price: Gp, tip: impl Display) -> bool {
        let ui = self.ui();
        let button = Button::new(format!("{icon}  {what}"))
            .right_text(price.to_string())
            .min_size(vec2(ui.available_width(), 26.0));
        ui.add(button).on_hover_text(tip.to_string()).clicked()
    }

    fn icon_button(&mut self, icon: &str, tip: &str, selected: bool) -> Response {
        let button = Button::new(RichText::new(icon).size(17.0)).selected(selected);
        let (ui, tip) = (self.ui(), for_this_keyboard(tip));
        let response = ui.add(button.min_size(vec2(34.0, 30.0).max(ui.spacing().interact_size)));
        response.named(&tip).on_disabled_hover_text(tip)
    }

    /// The cross that shuts a card.
    fn close_button(&mut self) -> Response {
        let ui = self.ui();
        let least = if ui.is_a_phone() { ui.spacing().interact_size } else { egui::Vec2::ZERO };
        ui.add(Button::new(icon::X).small().frame(false).min_size(least))
    }

    /// A row of buttons of which one is down. Returns whether another was chosen.
    fn choice<T: Copy + PartialEq>(&mut self, chosen: &mut T, options: &[T], label: impl Fn(T) -> String) -> bool {
        let before = *chosen;
        self.ui().row(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            let least = if ui.is_a_phone() { ui.spacing().interact_size } else { egui::Vec2::ZERO };
            for &option in options {
                if ui.add(Button::new(label(option)).selected(option == before).min_size(least)).clicked() {
                    *chosen = option;
                }
            }
        });
        *chosen != before
    }

    /// A name in a column of its own, and controls beside it.
    fn field<R>(&mut self, name: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
        let named = |ui: &mut Ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(52.0, ui.spacing().interact_size.y), Sense::hover());
            let weak = ui.visuals().weak_text_color();
            ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, name, theme::plain(14.5), weak);
            controls(ui)
        };
        self.ui().row(named).inner
    }

    /// A list that drops down, to choose one of many.
    fn pick<T: Copy + PartialEq>(
        &mut self,
        id: &str,
        width: f32,
        chosen: &mut T,
        options: &[T],
        label: impl Fn(T) -> String,
    ) {
        let ui = self.ui();
        let width = if ui.is_a_phone() { width.min(ui.max_rect().width()) } else { width };
        let list = egui::ComboBox::from_id_salt(id).width(width).truncate().selected_text(label(*chosen));
        let offer =
            |ui: &mut Ui| options.iter().for_each(|&option| _ = ui.selectable_value(chosen, option, label(option)));
        if ui.layout().main_wrap() {
            // A row wraps only for what asks for its room first.
            ui.allocate_ui(vec2(width, ui.spacing().interact_size.y), |ui| list.show_ui(ui, offer));
        } else {
            list.show_ui(ui, offer);
        }
    }

    /// A box for one line, which says what is meant if it is left empty.
    fn line_to_type(&mut self, id: egui::Id, text: &mut String, hint: &str, width: f32) -> Response {
        let ui = self.ui();
        let hint = RichText::new(hint).color(ui.visuals().weak_text_color().gamma_multiply(0.75));
        let line = egui::TextEdit::singleline(text).id(id).hint_text(hint).margin(text_margin(ui));
        let width = if ui.is_a_phone() { width.min(ui.max_rect().width()) } else { width };
        let field = match ui.is_a_phone() && ui.layout().main_wrap() {
            true => ui.add_sized([width, ui.spacing().interact_size.y], line),
            false => ui.add(line.desired_width(width)),
        };
        if field.has_focus() {
            ui.painter().rect_stroke(field.rect, 5.0, (1.0, ui.visuals().hyperlink_color), StrokeKind::Inside);
        }
        field
    }

    fn warning(&mut self, text: impl Display) {
        let ui = self.ui();
        ui.add(
            egui::Label::new(RichText::new(format!("{} {text}", icon::WARNING)).color(ui.visuals().error_fg_color))
                .wrap(),
        );
    }

    fn stepper(&mut self, value: &mut u32, range: RangeInclusive<u32>) {
        let ui = self.ui();
        // Its three parts wrap together.
        if ui.layout().main_wrap() && ui.available_size_before_wrap().x < 3.3 * ui.spacing().interact_size.x {
            ui.end_row();
        }
        ui.spacing_mut().item_spacing.x = 3.0;
        if ui.add_enabled(*value > *range.start(), Button::new(icon::MINUS)).clicked_repeatably() {
            *value -= 1;
        }
        ui.add_sized([44.0, ui.spacing().interact_size.y], number_box(value, "").range(range.clone()).speed(0.1));
        if ui.add_enabled(*value < *range.end(), Button::new(icon::PLUS)).clicked_repeatably() {
            *value += 1;
        }
    }

    /// A bar filled to a share from 0 to 1.
    fn meter(&mut self, share: f32, color: Color32) -> Response {
        let ui = self.ui();
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 7.0), Sense::hover());
        ui.painter().rect_filled(rect, 3.0, ui.visuals().extreme_bg_color);
        ui.painter().rect_filled(rect.with_max_x(rect.lerp_inside([share.clamp(0.0, 1.0), 0.0]).x), 3.0, color);
        response
    }

    /// A badge that shows a rule's source: Book, Ruling or House.
    fn mark(&mut self, mark: Mark) -> Response {
        let ui = self.ui();
        let (rect, response) = ui.allocate_exact_size(vec2(48.0, 17.0), Sense::hover());
        let (color, meaning) = match mark {
            Mark::Book => (ui.visuals().hyperlink_color, "Book: as printed in the rules."),
            Mark::Ruling => {
                (ui.visuals().text_color(), "Ruling: the book is silent or unclear, and this is our reading.")
            }
            Mark::House => (ui.visuals().weak_text_color(), "House: an addition to the book, or a rule of your own."),
        };
        ui.painter().rect_stroke(rect, 8.0, Stroke::new(1.0, color), StrokeKind::Inside);
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, mark, theme::plain(12.5), color);
        response.on_hover_text(meaning)
    }

    /// A row whose right side is laid out first, so that a long left side wraps or is cut short.
    fn sides(&mut self, right: impl FnOnce(&mut Ui), left: impl FnOnce(&mut Ui)) {
        let mut left = Some(left);
        self.ui().horizontal_top(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                if ui.is_a_phone() {
                    // This layout puts a button's words at its top, so they are padded down to its middle.
                    ui.spacing_mut().button_padding.y = 11.0;
                }
                right(ui);
                if let Some(left) = left.take_if(|_| !ui.is_a_phone() || ui.available_width() > LEAST_SIDE) {
                    ui.with_layout(Layout::top_down(Align::Min), left);
                }
            })
        });
        left.into_iter().for_each(|left| _ = self.ui().vertical(left));
    }

    /// A frame as wide as the space that it is in.
    fn card<R>(&mut self, frame: Frame, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let shown = frame.show(self.ui(), |ui| {
            ui.set_width(ui.available_width());
            if frame.fill == theme::PARCHMENT {
                *ui.visuals_mut() = theme::on_parchment();
            }
            contents(ui)
        });
        shown.inner
    }
}

/// Has a screen reader say these words as soon as they appear.
pub fn announce(words: &Response) {
    words.ctx.accesskit_node_builder(words.id, |node| node.set_live(egui::accesskit::Live::Polite));
}

pub trait Reckoned {
    /// Says on hovering how a figure was reckoned.
    fn because(self, how: impl Display) -> Response;

    /// For a button that shows only an icon: says what it does, on hovering and to a screen reader.
    fn named(self, name: &str) -> Response;
}

impl Reckoned for Response {
    fn because(self, how: impl Display) -> Response {
        self.on_hover_ui(|ui| _ = ui.label(how.to_string()))
    }

    fn named(self, name: &str) -> Response {
        self.ctx.accesskit_node_builder(self.id, |node| node.set_label(name));
        self.on_hover_text(name)
    }
}

/// Scrolls a newly focused widget into view. Call it after laying out a scrolled list.
pub fn scroll_to_the_focus(ui: &Ui) {
    let focused = focused(ui.ctx());
    let has_moved = |response: &Response| {
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(ui.id(), egui::Id::NULL), response.id)) != response.id
    };
    if let Some(response) =
        focused.filter(|it| it.layer_id == ui.layer_id() && ui.min_rect().contains(it.rect.center())).filter(has_moved)
    {
        ui.scroll_to_rect_animation(response.rect.expand(30.0), None, egui::style::ScrollAnimation::none());
    }
}

/// Rings whatever the Tab key has reached.
pub fn show_the_focus(context: &egui::Context) {
    if let Some(response) = focused(context).filter(|_| !context.text_edit_focused()) {
        let painter = context.layer_painter(egui::LayerId::new(egui::Order::Tooltip, egui::Id::new("focus")));
        painter.rect_stroke(response.interact_rect, 5.0, (2.0, theme::WATER), StrokeKind::Outside);
    }
}

impl Widgets for Ui {
    fn ui(&mut self) -> &mut Ui {
        self
    }
}

/// It makes a box to type in as tall as any other target.
pub fn text_margin(ui: &Ui) -> egui::Margin {
    egui::Margin::symmetric(7, if ui.is_a_phone() { 12 } else { 4 })
}

pub fn primary_button(text: impl Display, size: f32) -> Button<'static> {
    Button::new(RichText::new(text.to_string()).font(theme::bold(size)).color(INK)).fill(LAMP)
}

/// A number to drag or type, followed by `suffix`. Typed input may include commas and the suffix's unit.
pub fn number_box<'a>(value: &'a mut impl egui::emath::Numeric, suffix: &'a str) -> egui::DragValue<'a> {
    let read = move |typed: &str| figures::read(typed, Unit::of(suffix)).ok().filter(|number| number.is_finite());
    egui::DragValue::new(value).suffix(suffix).custom_parser(read)
}

/// A roll's total, large enough for a room.
pub fn draw_a_die(painter: &egui::Painter, rect: egui::Rect, dice: &str, total: u32) {
    painter.rect_filled(rect, 9.0, theme::PARCHMENT);
    painter.text(rect.center() - vec2(0.0, 8.0), Align2::CENTER_CENTER, total, theme::bold(28.0), INK);
    painter.text(rect.center() + vec2(0.0, 16.0), Align2::CENTER_CENTER, dice, theme::plain(14.0), INK);
}

/// The whole of a window, to lay panels out in.
pub fn whole_window(context: &egui::Context) -> Ui {
    let whole = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    Ui::new(context.clone(), egui::Id::new("window"), whole)
}

/// One line from this point rightward, which ends in an ellipsis if it would pass `right`.
pub fn write_up_to(painter: &egui::Painter, left: Pos2, right: f32, text: &str, look: (egui::FontId, Color32)) {
    let mut job = egui::text::LayoutJob::simple_singleline(text.into(), look.0, look.1);
    job.wrap = egui::text::TextWrapping::truncate_at_width(right - left.x);
    let galley = painter.layout_job(job);
    painter.galley(left - vec2(0.0, galley.size().y / 2.0), galley, look.1);
}
