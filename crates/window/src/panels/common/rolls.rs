//! The Rolls panel: every die, with its table, its result and its mark.

use crate::panels::common::die::ChangeRoll;
use crate::panels::common::lists::long_list;
use crate::panels::common::roll_filter::{RollFilter, when_it_was_made};
use crate::panels::context::PanelContext;
use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::{Align2, CursorIcon, Label, RichText, Sense, Stroke, StrokeKind, Ui, vec2};
use shiftboss_game::Order;
use shiftboss_game::orders::DiceOrder;
use shiftboss_game::views::{Options, Roll};
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::words::{capitalised, count, figure};

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    ui.add_space(4.0);
    if panel.known().has_cave_ins() && panel.campaign().is_none() {
        let mut by_hand = panel.known().by_hand.contains(&RollName::CaveIn);
        let tip = "The game stops once a week, and asks for a real d100.";
        if ui.checkbox(&mut by_hand, "I roll the cave-in check myself").on_hover_text(tip).changed() {
            panel.session.give([Order::Dice(DiceOrder::RollByHand(RollName::CaveIn, by_hand))]);
        }
    }
    let (view, options) = (panel.view, &panel.known().options);
    let listed = panel.state.forms.get::<RollFilter>().offer(ui, &panel.session.view);
    let (rolls, rows) = (view.rolls(), listed.as_ref().map_or(view.rolls().len(), |listed| listed.len()));
    ui.note(match () {
        _ if listed.is_some() => format!("{} of {}.", figure(rows as f64, 0), count(rolls.len(), "roll")),
        _ if view.secrets.is_some() => ui.hint("Click a roll to change it."),
        _ => "Secret rolls, such as the mine's life, are left out.".into(),
    });
    long_list(ui, rows, 56.0, |ui, row| {
        let nth = listed.as_ref().map_or(row, |listed| listed[row]);
        // The filter may have read a newer view, if an order was given earlier in this frame.
        let Some(roll) = rolls.get(nth) else { return };
        in_full(ui, roll, view.changed_from(nth), options);
        let Some(secrets) = &view.secrets else { return };
        let row = ui.interact(ui.max_rect(), ui.id().with("change"), Sense::click());
        if nth < secrets.fixed_rolls {
            row.on_hover_text("It was made before this game's history begins. Change what came of it under Values.");
        } else if row.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            panel.state.open(ChangeRoll(nth));
        }
    });
}

fn draw_the_die(ui: &mut Ui, roll: &Roll) {
    let (rect, _) = ui.allocate_exact_size(vec2(44.0, 44.0), Sense::hover());
    let (painter, visuals) = (ui.painter(), ui.visuals());
    painter.rect(rect, 8.0, visuals.extreme_bg_color, Stroke::new(1.0, visuals.weak_text_color()), StrokeKind::Inside);
    painter.text(
        rect.center() - vec2(0.0, 6.0),
        Align2::CENTER_CENTER,
        roll.result,
        theme::bold(18.0),
        visuals.text_color(),
    );
    painter.text(
        rect.center() + vec2(0.0, 12.0),
        Align2::CENTER_CENTER,
        roll.dice,
        theme::plain(12.5),
        visuals.weak_text_color(),
    );
}

pub fn in_full(ui: &mut Ui, roll: &Roll, changed_from: Option<u32>, options: &Options) {
    ui.horizontal_top(|ui| {
        draw_the_die(ui, roll);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = 16.0;
            let secret = if roll.name.is_secret() { format!("{} ", icon::LOCK_SIMPLE) } else { String::new() };
            ui.sides(
                |ui| _ = ui.mark(roll.mark),
                |ui| _ = ui.add(Label::new(RichText::new(secret + roll.name.table()).size(13.0).weak()).truncate()),
            );
            ui.add(Label::new(capitalised(roll.row.to_string())).truncate());
            let when = when_it_was_made(roll, options);
            ui.label(
                match changed_from {
                    Some(was) => RichText::new(format!("{when}, {} changed from {was}", icon::PENCIL_SIMPLE))
                        .color(ui.visuals().hyperlink_color),
                    None => RichText::new(when + if roll.typed { ", rolled by hand" } else { "" }).weak(),
                }
                .size(12.5),
            );
        });
    });
}

pub fn on_one_line(ui: &mut Ui, roll: &Roll) {
    ui.spacing_mut().interact_size.y = 17.0;
    let text = RichText::new(format!("{}. {} rolls {}: {}", roll.name.table(), roll.dice, roll.result, roll.row));
    ui.sides(|ui| _ = ui.mark(roll.mark), |ui| _ = ui.add(Label::new(text.size(12.5).weak()).truncate()));
}
