//! The Ledger panel: the stock, the accounts, and every coin in and out.

use super::{Desk, long_list};
use crate::game::{Order, PlayersView};
use crate::gui::theme;
use crate::gui::widgets::{Widgets, icon};
use crate::rules::units::Gp;
use crate::rules::words::capitalised;
use crate::sim::trade::{Selling, TradeOrder};
use bevy_egui::egui::{RichText, Ui};

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let (known, mine) = (desk.known(), desk.mine());
    ui.add_space(4.0);
    ui.card(theme::parchment(), |ui| show_the_accounts(ui, known));
    ui.section("In stock");
    offer_the_stock(ui, desk);
    let mut weekly = mine.selling == Selling::Raw;
    if ui.checkbox(&mut weekly, "Sell at each week's end").changed() {
        desk.order(Order::Trade, TradeOrder::SellWeekly(if weekly { Selling::Raw } else { Selling::Hold }));
    }
    ui.section("Entries");
    long_list(ui, &known.ledger, 40.0, |ui, line| {
        let (sign, color) = if line.amount > Gp::ZERO { ("+", theme::LAMP) } else { ("", theme::CHALK) };
        let amount = RichText::new(format!("{sign}{}", in_columns(line.amount))).font(theme::bold(14.5)).color(color);
        ui.sides(
            |ui| _ = ui.label(amount),
            |ui| {
                ui.label(line.item.as_ref());
                ui.note(capitalised(line.shift));
            },
        );
    });
}

/// Always to two places, so that the points line up.
fn in_columns(sum: Gp) -> String {
    let text = sum.to_string().replace('-', "−");
    if text.contains('.') { text } else { text.replace(" gp", ".00 gp") }
}

pub fn offer_the_stock(ui: &mut Ui, desk: &mut Desk) {
    let mine = desk.mine();
    if mine.held.is_empty() {
        ui.note("Nothing is waiting to be sold.");
        return;
    }
    let worth = mine.held_worth;
    let finished = if worth.finished > worth.raw {
        format!(" Finished, it would be worth {}.", worth.finished)
    } else {
        String::new()
    };
    ui.label(format!("{}.{finished}", capitalised(mine.held.describe(&mine.claim.deposit))));
    if ui.primary(format!("{} Sell for {}", icon::HAND_COINS, worth.raw)).clicked() {
        desk.order(Order::Trade, TradeOrder::SellNow);
    }
}

pub fn show_the_accounts(ui: &mut Ui, known: &PlayersView) {
    let books = known.books;
    let unless_zero =
        |ui: &mut Ui, name: &str, sum: Gp| _ = (sum != Gp::ZERO).then(|| ui.figure(name, in_columns(sum)));
    ui.figure("Sales", in_columns(books.sales));
    unless_zero(ui, "The ruler's share", Gp::ZERO - books.ruler_share);
    ui.figure("Wages", in_columns(Gp::ZERO - books.wages));
    ui.figure("Equipment and supplies", in_columns(Gp::ZERO - books.other));
    ui.separator();
    ui.figure(if books.net() < Gp::ZERO { "Loss" } else { "Profit" }, in_columns(books.net()));
    unless_zero(ui, "Put in by the owner", books.capital);
    if let Some(purse) = books.purse {
        ui.figure("In the purse", in_columns(purse));
    }
    unless_zero(ui, "Wages not yet paid", known.mine().wages_owed());
}
