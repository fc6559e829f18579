//! Asks for a die that is rolled at the table, or for another total in the place of one that has been rolled.

use crate::panels::common::rolls;
use crate::panels::context::PanelContext;
use crate::panels::context::state::Dialog;
use crate::session::table::{answer, change_roll};
use crate::ui::overlays::dialog;
use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use crate::ui::widgets::{Widgets, icon, text_margin};
use bevy_egui::egui::{Align, Key, TextEdit, Ui};
use shiftboss_game::Reply;
use shiftboss_rules::dice::{D100, Dice};
use shiftboss_rules::words::capitalised;

#[derive(Default)]
pub struct TypedTotal {
    typed: String,
    refusal: Option<String>,
}

impl TypedTotal {
    /// Returns a total that the dice can show, once one is entered.
    fn take_a_total(&mut self, ui: &mut Ui, dice: Dice, button: &str) -> Option<u32> {
        let answered = ui.row(|ui| {
            let field = TextEdit::singleline(&mut self.typed).font(theme::bold(24.0)).horizontal_align(Align::Center);
            let field = ui.add(field.margin(text_margin(ui)).char_limit(60).desired_width(130.0));
            let entered = ui.input(|input| input.key_pressed(Key::Enter));
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            ui.primary(button).clicked() || entered && (field.has_focus() || field.lost_focus())
        });
        let total = answered.inner.then(|| dice.read_words(&std::mem::take(&mut self.typed)));
        if let Some(total) = &total {
            self.refusal = total.clone().err();
        }
        match &self.refusal {
            Some(refusal) => ui.warning(format!("No: {refusal}.")),
            None if dice == D100 => _ = ui.note("Type the total, or both dice: 90 0 is 90, and 00 0 is 100."),
            None if dice.count > 1 => _ = ui.note("Type the total, or each die."),
            None => {}
        }
        total?.ok()
    }
}

pub fn ask(ui: &Ui, panel: &mut PanelContext) {
    let Some(question) = panel.session.question().cloned() else { return };
    dialog(ui, "die", theme::parchment(), 460.0, |ui| {
        let (roll, mines) = (question.roll, &panel.known().mines);
        ui.title(format!("{} Roll {}", icon::DICE_FIVE, question.dice), 28.0);
        let at = mines
            .get(roll.claim.0 as usize)
            .filter(|_| mines.len() > 1)
            .map(|mine| format!(", at {}", mine.claim.name));
        ui.bold(format!(
            "{}, {}{}",
            roll.name.table(),
            panel.known().options.date_of(roll.shift),
            at.unwrap_or_default()
        ));
        ui.label(&question.stake);
        let mut reply =
            panel.state.forms.get::<TypedTotal>().take_a_total(ui, question.dice, "That is my roll").map(Reply::Total);
        ui.row(|ui| {
            let others = [
                ("Roll this one for me", Reply::RollThisOne),
                ("Roll these from now on", Reply::RollTheseFromNowOn),
                ("Stop here", Reply::StopHere),
            ];
            others
                .into_iter()
                .filter(|(label, _)| ui.button(*label).clicked())
                .for_each(|(_, other)| reply = Some(other));
        });
        if let Some(reply) = reply {
            *panel.state.forms.get() = TypedTotal::default();
            answer(panel.session, reply);
        }
    });
}

/// The dialog that changes a roll. Holds the roll's index in the log.
pub struct ChangeRoll(pub usize);

impl Dialog for ChangeRoll {
    fn show(&mut self, ui: &Ui, panel: &mut PanelContext) -> bool {
        let nth = self.0;
        let Some(roll) = panel.view.rolls().get(nth) else { return true };
        let mut done = false;
        done |= dialog(ui, "change a roll", theme::parchment(), 460.0, |ui| {
            ui.title(format!("{} Change this roll", icon::PENCIL_SIMPLE), 26.0);
            rolls::in_full(ui, roll, panel.view.changed_from(nth), &panel.known().options);
            let since =
                if roll.made_the_mine() { "the start".into() } else { panel.known().options.date_of(roll.shift) };
            ui.label(capitalised(format!(
                "everything since {since} is played again, with your orders as you gave them."
            )));
            if let Some(total) = panel.state.forms.get::<TypedTotal>().take_a_total(ui, roll.dice, "Change it") {
                change_roll(panel.session, nth, total);
                done = true;
            }
            done |= ui.button("Leave it").clicked();
        });
        if done {
            *panel.state.forms.get() = TypedTotal::default();
        }
        done
    }
}
