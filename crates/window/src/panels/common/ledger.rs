//! The Ledger panel: the company's accounts, and every coin in and out.

use crate::panels::common::lists::long_list;
use crate::panels::common::shares;
use crate::panels::context::PanelContext;
use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use crate::ui::widgets::{Reckoned, Widgets, icon, write_up_to};
use bevy_egui::egui::{Align2, Button, RichText, Ui, pos2, vec2};
use shiftboss_game::orders::{Correction, DmOrder};
use shiftboss_game::views::{Account, Books};
use shiftboss_game::{Order, PlayersView};
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::capitalised;

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    if let Some(nth) = show_the_books(ui, panel.known(), panel.view.secrets.is_some()) {
        panel.order(Order::Dm, DmOrder::Correct(Correction::Refund(nth)));
    }
}

/// Returns the line that is to be taken back, if one is.
pub fn show_the_books(ui: &mut Ui, known: &PlayersView, can_take_back: bool) -> Option<usize> {
    ui.add_space(4.0);
    ui.card(theme::parchment(), |ui| show_the_accounts(ui, known));
    shares::show(ui, known);
    ui.section("Entries");
    let mut taken_back = None;
    let [row_height, button_width] = if ui.is_a_phone() { [48.0, 42.0] } else { [40.0, 26.0] };
    long_list(ui, known.ledger.len(), row_height, |ui, nth| {
        let line = &known.ledger[nth];
        let (sign, color) = if line.amount > Gp::ZERO { ("+", theme::LAMP) } else { ("", theme::CHALK) };
        let amount = format!("{sign}{}", with_a_true_minus(line.amount));
        let row = ui.max_rect();
        let (left, right, painter) =
            (row.left_top(), row.right() - if can_take_back { button_width } else { 0.0 }, ui.painter().clone());
        write_up_to(&painter, left + vec2(0.0, 8.0), right, &line.item, (theme::plain(14.5), theme::CHALK));
        let amount =
            painter.text(pos2(right, row.top() + 26.0), Align2::RIGHT_CENTER, amount, theme::bold(14.0), color);
        let at = known
            .mines
            .get(line.claim.0 as usize)
            .filter(|_| known.mines.len() > 1)
            .map(|mine| format!(", {}", mine.claim.name));
        let when = capitalised(known.options.date_of(line.shift)) + &at.unwrap_or_default();
        write_up_to(&painter, left + vec2(0.0, 26.0), amount.left() - 4.0, &when, (theme::plain(13.0), theme::DUST));
        if can_take_back && line.account != Account::Capital {
            let button = Button::new(RichText::new(icon::ARROW_U_UP_LEFT).color(theme::GHOST)).frame(false);
            let is_pressed = ui.put(row.with_min_x(right + 2.0), button).named("Take this entry back").clicked();
            taken_back = taken_back.or(is_pressed.then_some(nth));
        }
    });
    taken_back
}

pub fn with_a_true_minus(sum: Gp) -> String {
    sum.to_string().replace('-', "−")
}

pub fn show_the_accounts(ui: &mut Ui, known: &PlayersView) {
    show_these_accounts(ui, known, known.books);
}

pub fn show_these_accounts(ui: &mut Ui, known: &PlayersView, books: Books) {
    // Each row's tooltip lists the largest ledger items in it.
    let row = |ui: &mut Ui, name: &str, sum: Gp, account: Account| {
        ui.figure(name, with_a_true_minus(sum))
            .on_hover_ui(|ui| show_the_largest_items(ui, known, account, books == known.books));
    };
    row(ui, "Sales", books.sales, Account::Sales);
    if books.ruler_share != Gp::ZERO {
        row(ui, "The ruler's share", Gp::ZERO - books.ruler_share, Account::RulerShare);
    }
    row(ui, "Wages", Gp::ZERO - books.wages, Account::Wages);
    row(ui, "Other costs", Gp::ZERO - books.other, Account::Other);
    ui.separator();
    ui.figure(if books.net() < Gp::ZERO { "Loss" } else { "Profit" }, with_a_true_minus(books.net()))
        .because("The sales, less the costs above.");
    if books.capital != Gp::ZERO {
        row(ui, known.name_of_the_capital(), books.capital, Account::Capital);
    }
    if let Some(purse) = books.purse {
        let opening = purse - books.net() - books.capital;
        ui.figure("In the purse", with_a_true_minus(purse)).because(format!("It held {opening} before all this."));
    }
    let unpaid: Gp = known.mines.iter().map(|mine| mine.wages_owed()).sum();
    if unpaid != Gp::ZERO {
        ui.figure("Wages not yet paid", with_a_true_minus(unpaid))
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
        .for_each(|(item, sum)| _ = ui.figure(item.chars().take(28).collect::<String>(), with_a_true_minus(*sum)));
    if items.len() > MOST {
        ui.figure("The rest", with_a_true_minus(items[MOST..].iter().map(|(_, sum)| *sum).sum()));
    }
}
