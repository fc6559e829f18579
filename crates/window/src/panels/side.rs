//! The side panel's tabs, and which panel each opens.

use super::mountain;
use crate::panels::common::lists::scrolling;
use crate::panels::common::{ledger, rolls};
use crate::panels::context::PanelContext;
use crate::panels::context::state::Tab;
use crate::panels::mine::{claim, crew, orders, overview, shoring, trade};
use crate::panels::{SIDE_WIDTH, company, dig, dm};
use crate::ui::theme::{self, DUST, LAMP};
use crate::ui::widgets::icon;
use bevy_egui::egui::{self, Align2, Sense, Ui, vec2};
use shiftboss_game::mountain::MountainView;
use shiftboss_rules::named::Named;

const ROW_HEIGHT: f32 = 31.0;

/// In a row of more than four, a tab's width goes by the length of its name.
fn places_in_a_row(row: &[Tab], mut corner: egui::Pos2) -> impl Iterator<Item = (Tab, egui::Rect)> {
    let share = |tab: &Tab| if row.len() > 4 { 4.5 + tab.name().len() as f32 } else { 1.0 };
    let all: f32 = row.iter().map(share).sum();
    row.iter().map(move |tab| {
        let rect = egui::Rect::from_min_size(corner, vec2(SIDE_WIDTH * share(tab) / all, ROW_HEIGHT));
        corner = rect.right_top();
        (*tab, rect)
    })
}

pub fn icon_of(tab: Tab) -> &'static str {
    let icons = [
        icon::BANK,
        icon::STOREFRONT,
        icon::HARD_HAT,
        icon::CHART_LINE,
        icon::MOUNTAINS,
        icon::PENCIL_SIMPLE_LINE,
        icon::USERS_THREE,
        icon::HAMMER,
        icon::FIRE,
        icon::CROWN_SIMPLE,
        icon::LIST_CHECKS,
        icon::COINS,
        icon::DICE_FIVE,
        icon::MONITOR,
        icon::SWORD,
        icon::GHOST,
        icon::SLIDERS,
        icon::HAND,
        icon::HOUSE_LINE,
    ];
    icons[tab as usize]
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext, chosen: Tab) {
    let open = chosen.panel_in(panel.known());
    let rows: Vec<_> =
        panel.tabs().chunk_by(|one, next| panel.campaign().is_some() || one.row() == next.row()).collect();
    let (whole, _) = ui.allocate_exact_size(vec2(SIDE_WIDTH, rows.len() as f32 * ROW_HEIGHT), Sense::hover());
    let places = rows
        .iter()
        .zip(0_u8..)
        .flat_map(|(row, nth)| places_in_a_row(row, whole.min + vec2(0.0, ROW_HEIGHT * f32::from(nth))));
    for (tab, rect) in places {
        let icon = icon_of(tab);
        let response = ui.interact(rect, ui.id().with(tab), Sense::click());
        let unchosen = if response.hovered() || response.has_focus() {
            theme::CHALK
        } else if (Tab::Table..=Tab::Dice).contains(&tab) {
            theme::GHOST
        } else {
            DUST
        };
        let color = if tab == open { LAMP } else { unchosen };
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, format!("{icon} {tab}"), theme::bold(14.0), color);
        let underline = if tab == open { (3.0, LAMP) } else { (1.0, theme::EDGE) };
        ui.painter().hline(rect.x_range(), rect.bottom() - underline.0 / 2.0, underline);
        if response.clicked() {
            panel.state.tab = Some(tab);
        }
    }
    crate::panels::mine::notices::show_in_the_panel(ui, panel);
    scrolling(ui, open.name(), |ui| show_what_it_holds(ui, panel, chosen));
}

pub fn show_what_it_holds(ui: &mut Ui, panel: &mut PanelContext, chosen: Tab) {
    let open = chosen.panel_in(panel.known());
    match MountainView::of(panel.known()) {
        Some(known) => mountain::show_a_panel(ui, panel, &known, open),
        None if open == Tab::Crew && panel.campaign().is_some() => show_the_contents(ui, panel, Tab::Miners),
        None => show_the_contents(ui, panel, open),
    }
    offer_the_sections(ui, panel, open, chosen);
}

/// The section that was open in the last frame.
#[derive(Default)]
struct LastSection(Option<Tab>);

/// In a solo game, what is seldom needed lies folded at the foot of a panel.
fn offer_the_sections(ui: &mut Ui, panel: &mut PanelContext, open: Tab, chosen: Tab) {
    let sections: &[Tab] = match open {
        Tab::Company if panel.known().mountain.is_some() => &[Tab::Ledger, Tab::Rolls],
        _ if panel.known().mountain.is_some() || panel.campaign().is_none() => &[],
        Tab::Company => &[Tab::Orders, Tab::Charts, Tab::Ledger, Tab::Rolls],
        Tab::Crew => &[Tab::Miners],
        Tab::Mine => &[Tab::Shoring, Tab::Trade, Tab::Claim],
        _ => &[],
    };
    let is_new = panel.state.forms.get::<LastSection>().0.replace(chosen) != Some(chosen);
    for &section in sections {
        let (title, contents) =
            if section == Tab::Miners { ("Posts at this mine", Tab::Crew) } else { (section.name(), section) };
        let caret = if section == chosen { icon::CARET_DOWN } else { icon::CARET_RIGHT };
        let heading = ui.add(
            egui::Button::new(format!("{caret} {title}")).right_text("").min_size(vec2(ui.available_width(), 26.0)),
        );
        if heading.clicked() {
            panel.state.tab = Some(if section == chosen { open } else { section });
        }
        if section == chosen {
            show_the_contents(ui, panel, contents);
            if is_new {
                heading.scroll_to_me_animation(Some(egui::Align::Min), egui::style::ScrollAnimation::none());
            }
        }
    }
}

fn show_the_contents(ui: &mut Ui, panel: &mut PanelContext, tab: Tab) {
    match tab {
        Tab::Company | Tab::Town | Tab::Miners | Tab::Charts | Tab::Orders if let Some(campaign) = panel.campaign() => {
            company::show(ui, panel, campaign, tab)
        }
        Tab::Company | Tab::Town | Tab::Miners | Tab::Charts | Tab::Build | Tab::Mine => overview::show(ui, panel),
        Tab::Dig => dig::show(ui, panel),
        Tab::Crew => crew::show(ui, panel),
        Tab::Shoring => shoring::show(ui, panel),
        Tab::Trade => trade::show(ui, panel),
        Tab::Claim => claim::show(ui, panel),
        Tab::Orders => orders::show(ui, panel),
        Tab::Ledger => ledger::show(ui, panel),
        Tab::Rolls => rolls::show(ui, panel),
        Tab::Table => dm::table::show(ui, panel),
        Tab::Party => dm::party::show(ui, panel),
        Tab::Steer => dm::steer::show(ui, panel),
        Tab::Values => dm::values::show(ui, panel),
        Tab::Dice => dm::dice::show(ui, panel),
    }
}
