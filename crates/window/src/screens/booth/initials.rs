//! The three letters that a visitor puts on the board, by the keys, a gamepad, a mouse or a finger.

use crate::screens::booth::cards::write;
use crate::screens::booth::controls::Intent;
use crate::ui::input::Repeatable;
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, CHALK, LAMP};
use crate::ui::widgets::icon;
use bevy_egui::egui::{Button, RichText, Sense, Ui, vec2};

const LETTERS: usize = 3;
const IN_A_ROW: usize = 7;
/// The keys are A to Z, and then these.
const ERASE: usize = 26;
const DONE: usize = 27;

#[derive(Clone, PartialEq)]
pub struct Initials {
    pub letters: String,
    /// The key that the arrows have reached.
    lit: usize,
}

impl Default for Initials {
    fn default() -> Self {
        Self { letters: String::new(), lit: DONE }
    }
}

impl Initials {
    /// Returns whether he is done.
    fn press(&mut self, key: usize) -> bool {
        match key {
            DONE => return true,
            ERASE => _ = self.letters.pop(),
            _ if self.letters.len() < LETTERS => self.letters.push(char::from(b'A' + key as u8)),
            _ => {}
        }
        if self.letters.len() == LETTERS {
            self.lit = DONE;
        }
        false
    }

    /// Returns whether he is done.
    pub fn obey(&mut self, intent: Intent) -> bool {
        let step = intent.nudge + intent.rows * IN_A_ROW as isize;
        self.lit = (self.lit as isize + step).rem_euclid(DONE as isize + 1) as usize;
        let typed = intent.letters.into_iter().flatten().map(|letter| usize::from(letter - b'A'));
        let keys = typed.chain(intent.erases.then_some(ERASE));
        keys.for_each(|key| _ = self.press(key));
        intent.confirms && self.press(self.lit)
    }

    /// Returns whether he is done.
    pub fn show(&mut self, ui: &mut Ui) -> bool {
        let shown: Vec<_> = self.letters.chars().chain(['_'; LETTERS]).take(LETTERS).map(String::from).collect();
        ui.horizontal(|ui| {
            write(ui, "Your initials:", theme::display(24.0), CHALK);
            write(ui, shown.join(" "), theme::bold(if ui.is_a_phone() { 26.0 } else { 44.0 }), LAMP);
        });
        let gap = if ui.is_a_phone() { 2.0 } else { 5.0 };
        (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding.x) = (vec2(gap, gap), 0.0);
        let side = ((ui.available_width() + gap) / IN_A_ROW as f32 - gap).floor();
        let (keys, mut is_done): (Vec<_>, _) = ((0..=DONE).collect(), false);
        for row in keys.chunks(IN_A_ROW) {
            ui.horizontal(|ui| {
                for &key in row {
                    let words = match key {
                        DONE => RichText::new("Done").font(theme::bold(15.0)),
                        ERASE => RichText::new(icon::BACKSPACE).size(22.0),
                        _ => RichText::new(char::from(b'A' + key as u8)).font(theme::bold(22.0)),
                    };
                    let button = Button::new(words).sense(Sense::CLICK).selected(key == self.lit);
                    is_done |=
                        ui.add(button.min_size(vec2(side, side.min(48.0)))).clicked_repeatably() && self.press(key);
                }
            });
        }
        is_done
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gamepad_walks_the_keys_and_a_fourth_letter_is_not_taken() {
        let (mut initials, nothing) = (Initials::default(), Intent::default());
        let picks = |nudge, rows| Intent { nudge, rows, confirms: true, ..nothing };
        assert!(!initials.obey(picks(1, 0)) && !initials.obey(picks(1, 1)));
        initials.obey(Intent { letters: [Some(b'X'), Some(b'Y'), None], ..nothing });
        assert_eq!(initials.letters, "AIX");
        initials.obey(Intent { erases: true, ..nothing });
        assert!(initials.obey(picks(0, 0)) && initials.letters == "AI");
    }
}
