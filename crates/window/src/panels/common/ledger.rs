//! The Ledger panel: the company's accounts, and every coin in and out.

use crate::panels::common::lists::long_list;
use crate::panels::context::PanelContext;
use crate::ui::theme;
use crate::ui::widgets::{Reckoned, Widgets};
use bevy_egui::egui::{Label, RichText, Ui};
use shiftboss_game::PlayersView;
use shiftboss_game::views::{Account, Books};
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::capitalised;

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let known = panel.known();
    ui.add_space(4.0);
    ui.card(theme::parchment(), |ui| show_the_accounts(ui, known));
    ui.section("Entries");
    long_list(ui, known.ledger.len(), 40.0, |ui, nth| {
        let line = &known.ledger[nth];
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

/// Formats a sum with two decimals, so that the points line up.
fn in_columns(sum: Gp) -> String {
    let text = sum.to_string().replace('-', "−");
    if text.contains('.') { text } else { text.replace(" gp", ".00 gp") }
}

pub fn show_the_accounts(ui: &mut Ui, known: &PlayersView) {
    show_these_accounts(ui, known, known.books);
}

pub fn show_these_accounts(ui: &mut Ui, known: &PlayersView, books: Books) {
    // Each row's tooltip lists the largest ledger items in it.
    let row = |ui: &mut Ui, name: &str, sum: Gp, account: Account| {
        ui.figure(name, in_columns(sum))
            .on_hover_ui(|ui| show_the_largest_items(ui, known, account, books == known.books));
    };
    row(ui, "Sales", books.sales, Account::Sales);
    if books.ruler_share != Gp::ZERO {
        row(ui, "The ruler's share", Gp::ZERO - books.ruler_share, Account::RulerShare);
    }
    row(ui, "Wages", Gp::ZERO - books.wages, Account::Wages);
    row(ui, "Other costs", Gp::ZERO - books.other, Account::Other);
    ui.separator();
    ui.figure(if books.net() < Gp::ZERO { "Loss" } else { "Profit" }, in_columns(books.net()))
        .because("The sales, less the costs above.");
    if books.capital != Gp::ZERO {
        row(ui, known.name_of_the_capital(), books.capital, Account::Capital);
    }
    if let Some(purse) = books.purse {
        let opening = purse - books.net() - books.capital;
        ui.figure("In the purse", in_columns(purse)).because(format!("It held {opening} before all this."));
    }
    let unpaid: Gp = known.mines.iter().map(|mine| mine.wages_owed()).sum();
    if unpaid != Gp::ZERO {
        ui.figure("Wages not yet paid", in_columns(unpaid))
            .because("Earned at the mines since the last payday, with any arrears.");
    }
}

fn show_the_largest_items(ui: &mut Ui, known: &PlayersView, account: Account, is_from_the_start: bool) {
    const MOST: usize = 8;
    let mut items = std::collections::BTreeMap::<&str, Gp>::new();
    for line in known.ledger.iter().filter(|line| line.account == account && is_from_the_start) {
        let mine =
            known.mines.get(line.claim.0 as usize).filter(|_| matches!(account, Account::Sales | Account::RulerShare));
        *items.entry(mine.map_or(&line.item, |mine| &mine.claim.name)).or_default() += line.amount;
    }
    let mut items: Vec<_> = items.into_iter().collect();
    items.sort_by(|a, b| b.1.get().abs().total_cmp(&a.1.get().abs()));
    ui.note("The ledger's entries of this kind, added up.");
    items
        .iter()
        .take(MOST)
        .for_each(|(item, sum)| _ = ui.figure(item.chars().take(28).collect::<String>(), in_columns(*sum)));
    if items.len() > MOST {
        ui.figure("The rest", in_columns(items[MOST..].iter().map(|(_, sum)| *sum).sum()));
    }
}
