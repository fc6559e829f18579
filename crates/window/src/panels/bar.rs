//! The bar along the top: the mine's name, the clock and its controls, and the figures to watch.

use crate::panels::common::gauges::{gauge, gauges, offer_undo};
use crate::panels::context::PanelContext;
use crate::panels::context::state::Tab;
use crate::panels::mine::shoring;
use crate::session::Speed;
use crate::ui::input::Repeatable;
use crate::ui::theme;
use crate::ui::theme::{CHALK, DUST, LAMP};
use crate::ui::widgets::{Widgets, icon, primary_button, write_up_to};
use bevy_egui::egui::{Align, Align2, Button, Label, Layout, Rect, RichText, Sense, Ui, vec2};
use shiftboss_game::PlayersView;
use shiftboss_rules::calendar::SHIFTS_PER_WEEK;
use shiftboss_rules::named::Named;
use shiftboss_rules::people::Job;
use shiftboss_rules::words::capitalised;

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        show_the_figures(ui, panel, usize::MAX);
        ui.add_space(10.0);
        ui.spacing_mut().item_spacing.x = 3.0;
        show_the_controls(ui, panel);
        ui.add_space(10.0);
        show_the_date(ui, panel);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            offer_the_menu_and_the_map(ui, panel);
            ui.add_space(8.0);
            ui.add(Label::new(RichText::new(&panel.mine().claim.name).font(theme::display(23.0))).truncate());
        });
    });
}

pub fn offer_the_menu_and_the_map(ui: &mut Ui, panel: &mut PanelContext) {
    panel.state.menu_is_open |= ui.icon_button(icon::LIST, "Menu (Esc)", false).clicked();
    if panel.known().mountain.is_none() {
        let tip = "The region: prospect, and go to your other mines (M)";
        panel.session.map_is_open ^= ui.icon_button(icon::COMPASS, tip, panel.session.map_is_open).clicked();
    }
}

/// Shows the gauges that there is room for, laid out from right to left. The purse is the last to go.
pub fn show_the_figures(ui: &mut Ui, panel: &mut PanelContext, room: usize) {
    let all = gauges(panel.known(), panel.view.shows_odds());
    let shown = all.into_iter().skip(usize::from(room < 3)).take(room);
    for (tab, icon, figure, caption, color) in shown.rev() {
        let is_the_stock = icon == icon::PACKAGE;
        if gauge(ui, icon, figure, &caption, color)
            .on_hover_ui(|ui| reckon(ui, panel.known(), tab, is_the_stock))
            .clicked()
        {
            panel.open(tab);
        }
    }
}

fn reckon(ui: &mut Ui, known: &PlayersView, gauge: Tab, is_the_stock: bool) {
    match gauge {
        _ if is_the_stock => _ = ui.label("What this mine's stock would fetch as it is, at the list price."),
        Tab::Shoring => _ = ui.label(shoring::reckon_the_risk(known)),
        Tab::Ledger => crate::panels::common::ledger::show_the_accounts(ui, known),
        Tab::Company => {
            known.campaign.iter().for_each(|campaign| crate::panels::company::list_the_payments(ui, campaign))
        }
        _ => {
            let heads =
                Job::ALL.iter().map(|&job| (job, known.mine().crew.iter().filter(|hand| hand.post.job == job).count()));
            ui.label("Everyone at this mine, but for the foreman.");
            heads
                .filter(|(_, heads)| *heads > 0)
                .for_each(|(job, heads)| _ = ui.figure(capitalised(job.title()) + "s", heads));
        }
    }
}

/// Shows the controls, laid out from right to left.
fn show_the_controls(ui: &mut Ui, panel: &mut PanelContext) {
    let (is_a_campaign, session) = (panel.campaign().is_some(), &mut *panel.session);
    offer_undo(ui, session);
    ui.add_space(8.0);
    let step = |ui: &mut Ui, span: &str, tip: &str| {
        ui.add(Button::new(format!("{} {span}", icon::SKIP_FORWARD)).min_size(vec2(0.0, 30.0)))
            .on_hover_text(tip)
            .clicked_repeatably()
    };
    if is_a_campaign {
        let label = format!("{} Run on", icon::CARET_DOUBLE_RIGHT);
        let button = if session.is_running() { Button::new(label) } else { primary_button(label, 14.5) };
        if ui.add_sized([88.0, 30.0], button).on_hover_text("Run until something needs me (N)").clicked() {
            session.dismiss_and_resume();
        }
    }
    if step(ui, "Week", "Play to the end of the week (W)") {
        session.step_a_week();
    }
    if !is_a_campaign && step(ui, "Shift", "Play one 8-hour shift (S)") {
        session.step_a_shift();
    }
    ui.add_space(8.0);
    for &speed in Speed::ALL.iter().rev() {
        let tip =
            format!("{}: {} shifts a second ({})", capitalised(speed), speed.shifts_per_second(), speed as u8 + 1);
        let icon = [icon::PLAY, icon::FAST_FORWARD, icon::LIGHTNING][speed as usize];
        if ui.icon_button(icon, &tip, session.is_running() && session.speed == speed).clicked() {
            session.speed = speed;
            session.run(true);
        }
    }
    if ui.icon_button(icon::PAUSE, "Pause, or go on (Space)", !session.is_running()).clicked() {
        session.run(!session.is_running());
    }
}

/// The week, and a pip for each of its shifts.
fn show_the_date(ui: &mut Ui, panel: &PanelContext) {
    let now = panel.known().now;
    let width = if panel.known().options.calendar.is_some() { 204.0 } else { 168.0 };
    let (rect, response) = ui.allocate_exact_size(vec2(width, 40.0), Sense::hover());
    let date = capitalised(panel.known().options.date_of(now));
    write_up_to(
        ui.painter(),
        rect.left_top() + vec2(0.0, 13.5),
        rect.right() - 24.0,
        &date,
        (theme::bold(16.0), CHALK),
    );
    for shift in 0..SHIFTS_PER_WEEK {
        let at = rect.left_bottom() + vec2(shift as f32 * 5.5 + (shift / 3) as f32 * 3.0, -11.0);
        let played = now.0 > 0 && shift < now.of_week();
        ui.painter().rect_filled(Rect::from_min_size(at, vec2(4.5, 6.0)), 0.0, if played { LAMP } else { theme::EDGE });
    }
    let sky = panel.known().weather;
    let icon =
        [icon::SUN, icon::CLOUD_RAIN, icon::CLOUD_LIGHTNING, icon::CLOUD_SNOW, icon::SNOWFLAKE][sky.this_week as usize];
    ui.painter().text(rect.right_center(), Align2::RIGHT_CENTER, icon, theme::plain(22.0), DUST);
    let weather = format!(
        "{}. It is {}, and {} this week. Next week: {}.",
        capitalised(now),
        panel.known().season(),
        sky.this_week,
        sky.next_week
    );
    response.on_hover_text(weather + "\nA day has three watches of 8 hours, and a week has 21 shifts.");
}
