//! What each player character has put in, has earned and has been paid.

use crate::panels::common::ledger::with_a_true_minus;
use crate::ui::theme;
use crate::ui::widgets::{Reckoned, Widgets};
use bevy_egui::egui::{Label, RichText, Ui};
use shiftboss_files::report::shares_in_words;
use shiftboss_game::PlayersView;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::figure;

pub fn show(ui: &mut Ui, known: &PlayersView) {
    if !known.party.is_empty() {
        ui.section("Shares");
    }
    for partner in &known.party {
        ui.card(theme::slab().inner_margin(8), |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let name = Label::new(RichText::new(&partner.character.name).font(theme::bold(14.5))).truncate();
            ui.sides(|ui| _ = ui.note(shares_in_words(partner)), |ui| _ = ui.add(name));
            let sums =
                [("Put in", partner.put_in), ("Of the net", partner.share), ("Paid out", Gp::ZERO - partner.paid)];
            for (what, sum) in sums.into_iter().filter(|(_, sum)| *sum != Gp::ZERO) {
                ui.figure(what, with_a_true_minus(sum));
            }
            ui.figure("Balance", with_a_true_minus(partner.balance()))
                .because("What was put in and the share of the net, less what has been paid out.");
            ui.figure("Experience", figure(partner.experience(&known.rules) as f64, 0)).because(format!(
                "{} for each gp of the share of the net.",
                figure(known.rules.characters.experience_per_gp, 2)
            ));
        });
    }
}
