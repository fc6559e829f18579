//! A mountain's Company panel: the debt, the ore in store, the contracts signed and the charters.

use super::marks::color_of;
use super::{offer, order};
use crate::panels::company::holdings::{show_the_lenders_terms, show_the_next_payment};
use crate::panels::context::PanelContext;
use crate::panels::context::state::Selection;
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, LAMP};
use crate::ui::widgets::{Reckoned, Widgets, icon};
use bevy_egui::egui::{self, Ui};
use shiftboss_game::mountain::weeks_ahead::WeeksAhead;
use shiftboss_game::mountain::{MountainView, OpenFace};
use shiftboss_game::notices::{Concern, NoticeKind};
use shiftboss_game::orders::MountainOrder;
use shiftboss_game::views::{Hint, Lead, demand_for};
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::named::Named;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::{capitalised, figure};

pub fn show(ui: &mut Ui, panel: &mut PanelContext, known: &MountainView) {
    let ahead = WeeksAhead::of(known);
    ui.card(theme::parchment(), |ui| show_the_debt(ui, panel, known, &ahead));
    let has_a_notice =
        panel.session.notices().iter().any(|notice| matches!(notice.kind, NoticeKind::Company(Concern::Charters(_))));
    for (nth, &charter) in known.mountain.charters_on_offer.iter().enumerate().filter(|_| !has_a_notice) {
        if nth == 0 {
            ui.section("Choose one charter");
        }
        offer(ui, panel, &known.take(charter));
    }
    ui.section("Ore");
    show_the_ore(ui, panel, known, &ahead);
    for (nth, contract) in known.campaign.open_contracts().enumerate() {
        if nth == 0 {
            ui.section("Contracts signed");
        }
        let price = contract.price_of(contract.wanted(), known.rules).rounded();
        ui.figure(format!("{}, by week {}", capitalised(contract.metal), contract.week), format!("{price} to come"))
            .because(format!(
                "It wants {} more coins, which the town would pay {} for. Left as it is, it forfeits {}.",
                figure(contract.wanted().get(), 0),
                known.ore_wanted_by(contract).rounded(),
                contract.forfeit(known.rules)
            ));
        ui.meter((contract.delivered.get() / contract.coins.get()) as f32, LAMP);
    }
    list_the_veins(ui, panel, known);
    ui.section(&format!("A {} mountain", known.mountain.character));
    ui.note(known.mountain.character.meaning());
    for charter in &known.mountain.charters {
        ui.label(format!("{} {}", icon::SCROLL, charter.title())).because(charter.meaning(known.rules));
    }
    ui.add_space(6.0);
}

fn show_the_debt(ui: &mut Ui, panel: &mut PanelContext, known: &MountainView, ahead: &WeeksAhead) {
    ui.spacing_mut().item_spacing.y = 4.0;
    let Some(due) = show_the_next_payment(ui, panel, known.campaign) else { return };
    if let Some(left) = ahead.after_the_payment(known) {
        let (name, sum) = if left < Gp::ZERO {
            ("As things stand, short by", Gp::ZERO - left)
        } else {
            ("As things stand, left over", left)
        };
        ui.figure(name, sum.rounded())
            .because(format!("In week {}, if the gangs keep to their work and strike nothing new.", due.week));
    }
    let later: Vec<_> = known
        .campaign
        .company
        .debt
        .payments
        .iter()
        .filter(|it| it.week > due.week)
        .map(|it| figure(it.gp.get(), 0))
        .collect();
    if !later.is_empty() {
        ui.note(format!("Then, a quarter apart: {} gp.", later.join("; ")));
    }
    show_the_lenders_terms(ui, panel, known.campaign);
}

/// Every vein that has shown itself and can still be had, the richest first.
fn list_the_veins(ui: &mut Ui, panel: &mut PanelContext, known: &MountainView) {
    ui.add_space(4.0);
    egui::CollapsingHeader::new("Every vein that is known").show_unindented(ui, |ui| {
        let of_a_lead = |lead: &Lead| {
            let (guess, feet) = (known.guess_at(lead)?, figure(known.starts().feet_to(lead.place()).min(9999.0), 0));
            Some((guess.mean, lead.hint.ware()?, format!("{guess}, {feet} ft off"), Selection::Lead(lead.id)))
        };
        let of_a_face = |face: OpenFace| {
            (face.worth, face.ware, format!("{}, {}", face.worth.rounded(), face.drift.name), Selection::Face(face.id))
        };
        let mut veins: Vec<_> =
            known.mountain.open_leads().filter_map(of_a_lead).chain(known.open_faces().map(of_a_face)).collect();
        veins.sort_by_key(|(worth, ..)| std::cmp::Reverse(*worth));
        for (_, ware, words, selection) in veins {
            let line = egui::RichText::new(format!("{} {words}", capitalised(ware))).color(color_of(Hint::Ore(ware)));
            if ui.selectable_label(false, line).clicked() {
                panel.state.selection = Some(selection);
            }
        }
    });
}

fn show_the_ore(ui: &mut Ui, panel: &mut PanelContext, known: &MountainView, ahead: &WeeksAhead) {
    let week = known.view.now.next().week();
    let row = |ware: &Ware| (*ware, known.in_store(*ware), ahead.dug_by(*ware, week + 1) - ahead.dug_by(*ware, week));
    let rows: Vec<_> = Ware::ALL
        .iter()
        .map(row)
        .filter(|(ware, held, dug)| *held + *dug >= Gp::whole(1) || known.mountain.kept.contains(ware))
        .collect();
    if rows.is_empty() {
        ui.note("None is being dug. Each week the town buys only so much of each kind, so it pays to dig several.");
    }
    for (nth, (ware, held, dug)) in rows.into_iter().enumerate() {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            if nth > 0 {
                ui.separator();
            }
            let coins: f64 = known
                .mine
                .stocks()
                .filter(|(deposit, _)| Ware::of(deposit) == ware)
                .map(|(_, stock)| stock.raw.coins.get() + stock.raw.stones as f64)
                .sum();
            let (demand, mut is_kept) = (demand_for(ware, week, known.rules), known.mountain.kept.contains(&ware));
            let in_store = |ui: &mut Ui| {
                _ = ui.bold(format!("{} in store", held.rounded())).because(format!(
                    "{} {}.",
                    figure(coins, 0),
                    if ware == Ware::Gems { "stones" } else { "coins' weight" }
                ))
            };
            ui.sides(in_store, |ui| {
                _ = ui.label(
                    egui::RichText::new(capitalised(ware)).font(theme::display(17.0)).color(color_of(Hint::Ore(ware))),
                )
            });
            ui.note(format!("Next week: {} dug; the town buys {}", dug.rounded(), demand.rounded()));
            if held > demand || is_kept || ware <= Ware::Iron {
                ui.row(|ui| {
                    if ware <= Ware::Iron
                        && ui.tick(
                            &mut is_kept,
                            "Keep it",
                            "None is sold to the town, so that it is there for a contract.",
                        )
                    {
                        order(panel, MountainOrder::Keep(ware, is_kept));
                    }
                    let percent = known.rules.demand.dealer_percent;
                    if held > demand
                        && ui
                            .button(format!("Dealer: {}", held.percent(percent).rounded()))
                            .on_hover_text(format!("He takes it all now, at {percent}% of its worth."))
                            .clicked()
                    {
                        order(panel, MountainOrder::SellToTheDealer(ware));
                    }
                });
            }
        });
    }
}
