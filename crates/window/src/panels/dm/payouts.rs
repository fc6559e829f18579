//! The form in which the party is paid out, or puts money in.

use crate::panels::common::ledger::with_a_true_minus;
use crate::panels::context::PanelContext;
use crate::panels::context::ordering_form::OrderingForm;
use crate::panels::context::state::Dialog;
use crate::ui::form::{Form, row, words};
use crate::ui::widgets::Widgets;
use bevy_egui::egui::{Id, Ui};
use shiftboss_files::figures::{self, Misread, Unit};
use shiftboss_files::report::shares_in_words;
use shiftboss_game::orders::{DmOrder, PartyOrder};
use shiftboss_game::views::WorkerId;
use shiftboss_game::{Order, PlayersView};
use shiftboss_rules::characters::split_by_shares;
use shiftboss_rules::limits;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::figure;

pub struct MoneyForm {
    pays_out: bool,
    /// The sum for each character, as typed.
    sums: Vec<(WorkerId, String)>,
    /// A sum to be split by the shares, as typed.
    whole: String,
    form: OrderingForm,
}

fn read_a_sum(typed: &str) -> Result<Gp, String> {
    match figures::read(typed, Unit::of("gp")) {
        _ if typed.trim().is_empty() => Ok(Gp::ZERO),
        Ok(gp) if (0.0..=limits::PURSE_GP).contains(&gp) => Ok(Gp::new(gp).to_the_hundredth()),
        Err(Misread::Mendable(how)) => Err(how),
        _ => Err("Type a sum, such as 120 or 52 gp 10 sp.".into()),
    }
}

fn as_typed(sum: Gp) -> String {
    if sum > Gp::ZERO { sum.to_string() } else { String::new() }
}

impl MoneyForm {
    pub fn to_put_in(known: &PlayersView) -> Self {
        let sums = known.party.iter().map(|partner| (partner.id, String::new())).collect();
        Self { pays_out: false, sums, whole: String::new(), form: OrderingForm::default() }
    }

    /// It begins with each one's share of the net, less what he has had.
    pub fn to_pay_out(known: &PlayersView) -> Self {
        let sums = known.party.iter().map(|partner| (partner.id, as_typed(partner.share - partner.paid))).collect();
        Self { pays_out: true, sums, ..Self::to_put_in(known) }
    }
}

fn fill_in(
    ui: &mut Ui,
    known: &PlayersView,
    whole: &mut String,
    sums: &mut [(WorkerId, String)],
) -> Result<Vec<(WorkerId, Gp)>, String> {
    let before = whole.clone();
    row(ui, "By the shares", |ui| words(ui, "whole", whole, "a sum to split", 150.0));
    if let Some(sum) = read_a_sum(whole).ok().filter(|_| *whole != before) {
        let parts =
            split_by_shares(sum, &known.party.iter().map(|partner| partner.character.share).collect::<Vec<_>>());
        sums.iter_mut().zip(parts).for_each(|((_, typed), part)| *typed = as_typed(part));
    }
    for ((id, typed), partner) in sums.iter_mut().zip(&known.party) {
        ui.sides(
            |ui| _ = ui.line_to_type(Id::new(("sum", *id)), typed, "nothing", 150.0),
            |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.bold(&partner.character.name);
                let experience = figure(partner.experience(&known.rules) as f64, 0);
                ui.note(format!(
                    "{}. Balance {}. Worth {experience} xp.",
                    shares_in_words(partner),
                    with_a_true_minus(partner.balance())
                ));
            },
        );
    }
    read_a_sum(whole)?;
    let sums = sums.iter().map(|(id, typed)| Ok((*id, read_a_sum(typed)?))).collect::<Result<Vec<_>, String>>()?;
    let all: Gp = sums.iter().map(|(_, sum)| *sum).sum();
    ui.figure("In all", all);
    known.books.purse.inspect(|purse| _ = ui.figure("In the purse", purse));
    if all == Gp::ZERO { Err("Give a sum.".into()) } else { Ok(sums) }
}

impl Dialog for MoneyForm {
    fn show(&mut self, ui: &Ui, panel: &mut PanelContext) -> bool {
        let (known, (title, take)) = (
            panel.known(),
            if self.pays_out { ("Pay the party out", "Pay them") } else { ("The party puts money in", "Put it in") },
        );
        self.form.show(ui, panel.session, Form { title, take, width: 560.0 }, |ui| {
            let sums = fill_in(ui, known, &mut self.whole, &mut self.sums)?;
            let orders = match self.pays_out {
                true => vec![PartyOrder::PayOut(sums)],
                false => sums
                    .into_iter()
                    .filter(|(_, sum)| *sum > Gp::ZERO)
                    .map(|(id, sum)| PartyOrder::PutIn(id, sum))
                    .collect(),
            };
            Ok(orders.into_iter().map(|order| Order::Dm(known.focus, DmOrder::Party(order))).collect())
        })
    }
}
