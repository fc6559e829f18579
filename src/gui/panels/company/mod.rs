//! The panels of a campaign.

mod charts;
pub mod ending;
mod holdings;
pub mod lesson;
mod policy;
mod roll;
mod town;

use super::{Desk, Tab};
use crate::campaign::Campaign;
use crate::campaign::appraisal::Appraisal;
use crate::gui::theme;
use crate::gui::widgets::Widgets;
use crate::rules::units::Gp;
use crate::rules::words::figure;
use bevy_egui::egui::Ui;

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, campaign: &Campaign, tab: Tab) {
    match tab {
        Tab::Town => town::show(ui, desk, campaign),
        Tab::Miners => roll::show(ui, desk, campaign),
        Tab::Charts => charts::show(ui, campaign),
        Tab::Orders => policy::show(ui, desk, campaign),
        _ => holdings::show(ui, desk, campaign),
    }
}

/// A small card whose lines sit close.
fn entry(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.card(theme::slab().inner_margin(8), |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        contents(ui);
    });
}

/// What a man-week brings, with its sum on hovering.
pub(super) fn show_the_appraisal(ui: &mut Ui, appraisal: Appraisal) {
    let Appraisal { multiple, gross, finishing, shares, haulage } = appraisal;
    ui.figure("A man-week brings", appraisal.net().rounded()).on_hover_ui(|ui| {
        let price = if multiple == 1.0 {
            "Its yield, at the list price".into()
        } else {
            format!("Its yield, at {} times the list price", figure(multiple, 1))
        };
        ui.figure(price, gross.rounded());
        for (name, part) in
            [("The smelter or cutter", finishing), ("The ruler, and other shares", shares), ("Haulage", haulage)]
        {
            if part > Gp::ZERO {
                ui.figure(name, format!("−{}", part.rounded()));
            }
        }
        ui.note("Wages and timber come out of this.");
    });
}

pub fn list_the_payments(ui: &mut Ui, campaign: &Campaign) {
    campaign.debt.payments.iter().for_each(|payment| _ = ui.figure(format!("Week {}", payment.week), payment.gp));
}
