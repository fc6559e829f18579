//! The company's story, with a chart of its fortunes and its best mine.

use crate::panels::common::find;
use crate::panels::company::charts::{self, PAID, PURSE};
use crate::panels::company::offer_the_seed;
use crate::panels::context::{Exit, PanelContext};
use crate::panels::mine::overview;
use crate::ui::overlays::dialog;
use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use crate::ui::widgets::{Reckoned, Widgets};
use bevy_egui::egui::Ui;
use shiftboss_game::PlayersView;
use shiftboss_game::epilogue::{Epilogue, epilogue};
use shiftboss_game::orders::CompanyOrder;
use shiftboss_game::views::{CampaignView, Company, Ending, WeekRecord};
use shiftboss_rules::units::Gp;

/// Shows the ending. Returns whether it has been dismissed.
pub fn show(ui: &Ui, panel: &mut PanelContext, campaign: &CampaignView) -> bool {
    let known = panel.known();
    let Some(Epilogue { title, paragraphs, best_mine }) = epilogue(known) else {
        // The view predates this frame's orders, which may have just ended the game, so ask the game itself.
        return !panel.session.game().company().is_some_and(Company::is_over);
    };
    let mut seen = false;
    let closed = dialog(ui, "ending", theme::parchment(), 880.0, |ui| {
        ui.title(title, 34.0);
        ui.side_by_side(2, 28.0, |ui, column| {
            if column == 0 {
                ui.section(&panel.session.name());
                for paragraph in &paragraphs {
                    ui.vertical(|ui| ui.label(paragraph));
                    ui.add_space(3.0);
                }
                return;
            }
            ui.section("Its fortunes");
            draw_the_fortunes(ui, known, campaign, 170.0);
            if let Some((mine, sales)) = best_mine.map(|(id, sales)| (known.mine_at(id), sales)) {
                ui.section(&format!("Its best mine: {}", mine.claim.name));
                find::headline(ui, &mine.claim.deposit);
                ui.figure("It sold", sales).because("All its sales and deliveries, before shares and costs.");
                overview::show_the_tally(ui, mine, &known.rules);
            }
        });
        ui.add_space(10.0);
        ui.row(|ui| {
            if ui.primary("Play again").clicked() {
                panel.leave = Some(Exit::ToNewCampaign(campaign.company.venture));
            }
            if matches!(campaign.company.ending, Some((Ending::Paid, _)))
                && ui.button("Play on, with no debt").clicked()
            {
                panel.tell_the_company(CompanyOrder::PlayOn);
            }
            seen |= ui.button("Look around").clicked();
            if ui.button("Title screen").clicked() {
                panel.leave = Some(Exit::ToTitle);
            }
            offer_the_seed(ui, panel);
        });
    });
    seen || closed
}

pub fn draw_the_fortunes(ui: &mut Ui, known: &PlayersView, campaign: &CampaignView, height: f32) {
    // A debt paid off in mid-week has no record yet.
    let mut weeks = campaign.company.weeks.clone();
    weeks.truncate(known.now.week() as usize - 1);
    weeks.push(WeekRecord { purse: known.purse(), paid: campaign.company.debt.paid, ..WeekRecord::default() });
    charts::draw(ui, &weeks, &[PURSE, PAID][..1 + usize::from(campaign.company.debt.paid > Gp::ZERO)], " gp", height);
}
