//! The company's story, with a chart of its fortunes and its best mine.

use super::charts::{self, PAID, PURSE};
use crate::campaign::Ending;
use crate::campaign::record::WeekRecord;
use crate::campaign::{Campaign, CompanyOrder};
use crate::game::epilogue::{Epilogue, epilogue};
use crate::gui::panels::{Desk, Leave, find, overview};
use crate::gui::theme;
use crate::gui::widgets::{Reckoned, Widgets, dialog};
use crate::rules::campaign::Venture;
use bevy_egui::egui::Ui;

/// Returns whether it has been seen.
pub fn show(ui: &Ui, desk: &mut Desk, campaign: &Campaign) -> bool {
    let known = desk.known();
    let Some(Epilogue { title, paragraphs, best_mine }) = epilogue(known) else {
        // This frame's view is from before any order given in it, which may just have ended the game.
        return !desk.session.game().campaign().is_some_and(Campaign::is_over);
    };
    let mut seen = false;
    let closed = dialog(ui, "ending", theme::parchment(), 880.0, |ui| {
        ui.title(title, 34.0);
        ui.spacing_mut().item_spacing.x = 28.0;
        ui.columns_const(|[story, figures]| {
            story.section(&desk.session.name());
            for paragraph in paragraphs {
                story.vertical(|ui| ui.label(paragraph));
                story.add_space(3.0);
            }
            figures.spacing_mut().item_spacing.x = 7.0;
            figures.section("Its fortunes");
            // A debt paid off in mid-week has no record yet.
            let mut weeks = campaign.weeks.clone();
            weeks.truncate(known.now.week() as usize - 1);
            weeks.push(WeekRecord { purse: known.purse(), paid: campaign.debt.paid, ..WeekRecord::default() });
            charts::draw(
                figures,
                &weeks,
                &[PURSE, PAID][..1 + usize::from(campaign.venture != Venture::Endless)],
                " gp",
                170.0,
            );
            if let Some((mine, sales)) = best_mine.map(|(id, sales)| (known.mine_at(id), sales)) {
                figures.section(&format!("Its best mine: {}", mine.claim.name));
                find::headline(figures, &mine.claim.deposit);
                figures.figure("It sold", sales).because("All its sales and deliveries, before shares and costs.");
                overview::show_the_tally(figures, mine, &known.rules);
            }
        });
        ui.spacing_mut().item_spacing.x = 7.0;
        ui.add_space(10.0);
        ui.horizontal(|ui| {
            if ui.primary("Play again").clicked() {
                desk.leave = Some(Leave::ToNewCampaign);
            }
            if matches!(campaign.ending, Some((Ending::Paid, _))) && ui.button("Play on, with no debt").clicked() {
                desk.tell_the_company(CompanyOrder::PlayOn);
            }
            seen |= ui.button("Look around").clicked();
            if ui.button("Title screen").clicked() {
                desk.leave = Some(Leave::ToTitle);
            }
            crate::gui::panels::menu::offer_the_seed(ui, desk);
        });
    });
    seen || closed
}
