//! The side panel's tabs, and which panel each opens.

use super::{Desk, SIDE_WIDTH, claim, company, crew, dm, ledger, orders, overview, rolls, scrolling, shoring, trade};
use crate::gui::theme::{self, DUST, LAMP};
use crate::gui::widgets::icon;
use crate::rules::named::{Named, named};
use bevy_egui::egui::{self, Align2, Sense, Ui, vec2};

named! {
    Tab { Company = "Company", Town = "Town", Miners = "Miners", Charts = "Charts", Mine = "Mine", Crew = "Crew", Shoring = "Shoring", Trade = "Trade", Claim = "Claim", Orders = "Orders", Ledger = "Ledger", Rolls = "Rolls",
    Table = "Table", Steer = "Steer", Values = "Values", Dice = "Dice" }
}

/// The first row is a campaign's, and the last is the DM's.
const TABS_IN_A_ROW: usize = 4;

impl Desk<'_> {
    pub(super) fn tabs(&self) -> &'static [Tab] {
        let first = if self.campaign().is_some() { 0 } else { TABS_IN_A_ROW };
        &Tab::ALL[first..Tab::ALL.len() - if self.view.secrets.is_some() && first > 0 { 0 } else { TABS_IN_A_ROW }]
    }
}

pub fn show(ui: &mut Ui, desk: &mut Desk, open: Tab) {
    let size = vec2(SIDE_WIDTH / TABS_IN_A_ROW as f32, 31.0);
    let (whole, _) =
        ui.allocate_exact_size(vec2(SIDE_WIDTH, (desk.tabs().len() / TABS_IN_A_ROW) as f32 * size.y), Sense::hover());
    let icons = [
        icon::BANK,
        icon::STOREFRONT,
        icon::HARD_HAT,
        icon::CHART_LINE,
        icon::MOUNTAINS,
        icon::USERS_THREE,
        icon::HAMMER,
        icon::FIRE,
        icon::CROWN_SIMPLE,
        icon::LIST_CHECKS,
        icon::COINS,
        icon::DICE_FIVE,
        icon::MONITOR,
        icon::GHOST,
        icon::SLIDERS,
        icon::HAND,
    ];
    for (nth, &tab) in desk.tabs().iter().enumerate() {
        let icon = icons[tab as usize];
        let rect = egui::Rect::from_min_size(
            whole.min + vec2((nth % TABS_IN_A_ROW) as f32, (nth / TABS_IN_A_ROW) as f32) * size,
            size,
        );
        let response = ui.interact(rect, ui.id().with(tab), Sense::click());
        let unchosen = if response.hovered() || response.has_focus() {
            theme::CHALK
        } else if tab >= Tab::Table {
            theme::GHOST
        } else {
            DUST
        };
        let color = if tab == open { LAMP } else { unchosen };
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, format!("{icon} {tab}"), theme::bold(14.0), color);
        let underline = if tab == open { (3.0, LAMP) } else { (1.0, theme::EDGE) };
        ui.painter().hline(rect.x_range(), rect.bottom() - underline.0 / 2.0, underline);
        if response.clicked() {
            desk.papers.tab = Some(tab);
        }
    }
    scrolling(ui, open.name(), |ui| match open {
        Tab::Company | Tab::Town | Tab::Miners | Tab::Charts | Tab::Orders if let Some(campaign) = desk.campaign() => {
            company::show(ui, desk, campaign, open)
        }
        Tab::Company | Tab::Town | Tab::Miners | Tab::Charts | Tab::Mine => overview::show(ui, desk),
        Tab::Crew => crew::show(ui, desk),
        Tab::Shoring => shoring::show(ui, desk),
        Tab::Trade => trade::show(ui, desk),
        Tab::Claim => claim::show(ui, desk),
        Tab::Orders => orders::show(ui, desk),
        Tab::Ledger => ledger::show(ui, desk),
        Tab::Rolls => rolls::show(ui, desk),
        Tab::Table => dm::table::show(ui, desk),
        Tab::Steer => dm::steer::show(ui, desk),
        Tab::Values => dm::values::show(ui, desk),
        Tab::Dice => dm::dice::show(ui, desk),
    });
}
