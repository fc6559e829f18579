//! Asks for a die that is rolled at the table.

use super::Desk;
use crate::game::Order;
use crate::gui::theme::{self, RUST};
use crate::gui::widgets::{Widgets, dialog, icon};
use crate::sim::dice::DiceOrder;
use bevy_egui::egui::{Align, Key, TextEdit, Ui};

#[derive(Default)]
pub struct Entry {
    typed: String,
    refusal: Option<String>,
}

pub fn ask(ui: &Ui, desk: &mut Desk) {
    let Some(question) = desk.session.question().cloned() else { return };
    dialog(ui, "die", theme::parchment(), 400.0, |ui| {
        ui.title(format!("{} Roll {}", icon::DICE_FIVE, question.dice), 28.0);
        ui.label(format!("{}. {}", question.name.table(), question.stake));
        let entry = &mut desk.papers.die;
        let answered = ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut entry.typed).font(theme::bold(24.0)).horizontal_align(Align::Center);
            let field = ui.add(field.char_limit(6).desired_width(80.0));
            let entered = ui.input(|input| input.key_pressed(Key::Enter));
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            ui.primary("That is my roll").clicked() || entered && (field.has_focus() || field.lost_focus())
        });
        if answered.inner {
            let total = std::mem::take(&mut entry.typed)
                .trim()
                .parse()
                .map_err(|_| "Type the total, as a whole number.".to_owned());
            entry.refusal =
                total.and_then(|total| desk.session.answer(total).map_err(|refusal| format!("{refusal}."))).err();
        }
        if let Some(refusal) = &entry.refusal {
            ui.colored_label(RUST, format!("{} {refusal}", icon::WARNING));
        }
        if ui.button("Let the game roll these from now on").clicked() {
            *entry = Entry::default();
            desk.session.give_and_play_on(Order::Dice(DiceOrder::RollByHand(question.name, false)));
        }
    });
}
