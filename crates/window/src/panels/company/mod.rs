//! The panels of a campaign.

pub mod charts;
pub mod ending;
pub mod holdings;
pub mod lesson;
mod policy;
pub mod roll;
pub mod town;
use crate::panels::context::PanelContext;
use crate::panels::context::state::Tab;
use crate::ui::widgets::{Widgets, icon};
use crate::ui::{clipboard, theme};
use bevy_egui::egui::Ui;
use shiftboss_game::views::CampaignView;

pub(super) fn show(ui: &mut Ui, panel: &mut PanelContext, campaign: &CampaignView, tab: Tab) {
    match tab {
        Tab::Town => town::show(ui, panel, campaign),
        Tab::Miners => roll::show(ui, panel, campaign),
        Tab::Charts => charts::show(ui, campaign),
        Tab::Orders => policy::show(ui, panel, campaign),
        _ => holdings::show(ui, panel, campaign),
    }
}

/// A small card whose lines sit close.
pub fn entry(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.card(theme::slab().inner_margin(8), |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        contents(ui);
    });
}

pub fn list_the_payments(ui: &mut Ui, campaign: &CampaignView) {
    campaign
        .company
        .debt
        .payments
        .iter()
        .for_each(|payment| _ = ui.figure(format!("Week {}", payment.week), payment.gp));
}

pub fn offer_the_seed(ui: &mut Ui, panel: &mut PanelContext) {
    let seed = panel.session.game().seed();
    let tip = "Copies it. With this seed, a friend gets the same country, first claim and dice.";
    if ui.button(format!("{} Seed {seed}", icon::COPY)).on_hover_text(tip).clicked() {
        clipboard::copy(ui.ctx(), seed.to_string());
        panel.session.remarks.say_when_done(clipboard::outcome, "The seed is copied.");
    }
}
