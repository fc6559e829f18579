//! The Ledger panel: the company's accounts, and every coin in and out.

use super::{Desk, long_list};
use crate::game::PlayersView;
use crate::gui::theme;
use crate::gui::widgets::Widgets;
use crate::rules::units::Gp;
use crate::rules::words::capitalised;
use crate::sim::books::Books;
use bevy_egui::egui::{Label, RichText, Ui};

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let known = desk.known();
    ui.add_space(4.0);
    ui.card(theme::parchment(), |ui| show_the_accounts(ui, known));
    ui.section("Entries");
    long_list(ui, &known.ledger, 40.0, |ui, line| {
        let (sign, color) = if line.amount > Gp::ZERO { ("+", theme::LAMP) } else { ("", theme::CHALK) };
        let amount = RichText::new(format!("{sign}{}", in_columns(line.amount))).font(theme::bold(14.5)).color(color);
        ui.sides(
            |ui| _ = ui.label(amount),
            |ui| {
                ui.label(line.item.as_ref());
                let at = known
                    .mines
                    .get(line.claim.0 as usize)
                    .filter(|_| known.mines.len() > 1)
                    .map(|mine| format!(", {}", mine.claim.name));
                ui.add(Label::new(RichText::new(capitalised(line.shift) + &at.unwrap_or_default()).size(13.0).weak()));
            },
        );
    });
}

/// Always to two places, so that the points line up.
fn in_columns(sum: Gp) -> String {
    let text = sum.to_string().replace('-', "−");
    if text.contains('.') { text } else { text.replace(" gp", ".00 gp") }
}

pub fn show_the_accounts(ui: &mut Ui, known: &PlayersView) {
    show_these_accounts(ui, known, known.books);
}

pub fn show_these_accounts(ui: &mut Ui, known: &PlayersView, books: Books) {
    let unless_zero =
        |ui: &mut Ui, name: &str, sum: Gp| _ = (sum != Gp::ZERO).then(|| ui.figure(name, in_columns(sum)));
    ui.figure("Sales", in_columns(books.sales));
    unless_zero(ui, "The ruler's share", Gp::ZERO - books.ruler_share);
    ui.figure("Wages", in_columns(Gp::ZERO - books.wages));
    ui.figure("Other costs", in_columns(Gp::ZERO - books.other));
    ui.separator();
    ui.figure(if books.net() < Gp::ZERO { "Loss" } else { "Profit" }, in_columns(books.net()));
    unless_zero(ui, "Put in by the owner", books.capital);
    if let Some(purse) = books.purse {
        ui.figure("In the purse", in_columns(purse));
    }
    unless_zero(ui, "Wages not yet paid", known.mines.iter().map(|mine| mine.wages_owed()).sum());
}
