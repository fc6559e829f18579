//! What a man-week of a claim brings.

use crate::ui::widgets::Widgets;
use bevy_egui::egui::Ui;
use shiftboss_game::views::Appraisal;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::figure;

/// Shows the income from a man-week, with the calculation in a tooltip.
pub fn show_the_appraisal(ui: &mut Ui, appraisal: Appraisal) {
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
