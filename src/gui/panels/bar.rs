//! The bar along the top: the mine's name, the clock and its controls, and the figures to watch.

use super::{Desk, Tab};
use crate::game::PlayersView;
use crate::gui::Session;
use crate::gui::input::Repeatable;
use crate::gui::session::Speed;
use crate::gui::theme::{self, CHALK, DUST, EMBER, LAMP};
use crate::gui::widgets::{Widgets, icon, primary_button};
use crate::rules::calendar::SHIFTS_PER_WEEK;
use crate::rules::named::Named;
use crate::rules::people::Job;
use crate::rules::units::Gp;
use crate::rules::words::{capitalised, figure};
use bevy_egui::egui::{Align, Align2, Button, Color32, Label, Layout, Rect, Response, RichText, Sense, Ui, vec2};

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        show_the_figures(ui, desk);
        ui.add_space(10.0);
        ui.spacing_mut().item_spacing.x = 3.0;
        show_the_controls(ui, desk);
        ui.add_space(10.0);
        show_the_date(ui, desk);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if ui.icon_button(icon::LIST, "Menu (Esc)", false).clicked() {
                desk.papers.menu_is_open = true;
            }
            if ui
                .icon_button(
                    icon::COMPASS,
                    "The region: prospect, and go to your other mines (M)",
                    desk.session.map_is_open,
                )
                .clicked()
            {
                desk.session.map_is_open ^= true;
            }
            ui.add_space(8.0);
            ui.add(Label::new(RichText::new(&desk.mine().claim.name).font(theme::display(23.0))).truncate());
        });
    });
}

pub fn gauge(ui: &mut Ui, icon: &str, figure: String, caption: &str, color: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(104.0, 40.0), Sense::click());
    let (painter, left) = (ui.painter(), rect.left_center());
    painter.text(left, Align2::LEFT_CENTER, icon, theme::plain(22.0), if color == CHALK { LAMP } else { color });
    painter.text(left + vec2(28.0, -7.0), Align2::LEFT_CENTER, figure, theme::bold(16.0), color);
    painter.text(left + vec2(28.0, 10.0), Align2::LEFT_CENTER, caption, theme::plain(11.5), DUST);
    response
}

/// Short enough for the bar at any size.
fn round_sum(sum: Gp) -> String {
    match sum.get().abs() {
        ..1e5 => format!("{} gp", figure(sum.get().trunc(), 0)),
        ..1e8 => format!("{}k gp", figure((sum.get() / 1e3).trunc(), 0)),
        _ => format!("{}m gp", figure((sum.get() / 1e6).trunc(), 0)),
    }
}

/// The figures to watch: each with its panel, its icon, itself, its caption and its colour.
pub fn gauges(known: &PlayersView) -> Vec<(Tab, &'static str, String, String, Color32)> {
    let mine = known.mine();
    let mut gauges = vec![
        match known.campaign.as_ref().and_then(|campaign| campaign.debt.next()) {
            Some(due) => {
                let weeks = known.now.weeks_until(due.week);
                let (icon, color) =
                    if weeks <= 3.0 && known.purse() < due.gp { (icon::WARNING, EMBER) } else { (icon::BANK, CHALK) };
                (Tab::Company, icon, round_sum(due.gp), format!("due week {}", due.week), color)
            }
            None => (Tab::Crew, icon::USERS_THREE, figure(mine.crew.len() as f64, 0), "in the crew".into(), CHALK),
        },
        match known.books.purse {
            Some(purse) => (Tab::Ledger, icon::COINS, round_sum(purse), "in the purse".into(), CHALK),
            None => (Tab::Ledger, icon::COINS, round_sum(known.books.net()), "net so far".into(), CHALK),
        },
    ];
    gauges.push(match mine.chance_this_week.filter(|_| known.has_cave_ins()) {
        Some(chance @ 10..) => (Tab::Shoring, icon::WARNING, format!("{chance}%"), "cave-in risk".into(), EMBER),
        Some(chance) => (Tab::Shoring, icon::SHIELD_CHECK, format!("{chance}%"), "cave-in risk".into(), CHALK),
        None => (Tab::Ledger, icon::PACKAGE, round_sum(mine.affairs.stock.as_it_is), "in stock".into(), CHALK),
    });
    gauges
}

/// Laid out from the right.
fn show_the_figures(ui: &mut Ui, desk: &mut Desk) {
    for (tab, icon, figure, caption, color) in gauges(desk.known()).into_iter().rev() {
        let is_the_stock = icon == icon::PACKAGE;
        if gauge(ui, icon, figure, &caption, color)
            .on_hover_ui(|ui| reckon(ui, desk.known(), tab, is_the_stock))
            .clicked()
        {
            desk.open(tab);
        }
    }
}

fn reckon(ui: &mut Ui, known: &PlayersView, gauge: Tab, is_the_stock: bool) {
    match gauge {
        _ if is_the_stock => _ = ui.label("What this mine's stock would fetch as it is, at the list price."),
        Tab::Shoring => _ = ui.label(super::shoring::reckon_the_risk(known)),
        Tab::Ledger => super::ledger::show_the_accounts(ui, known),
        Tab::Company => known.campaign.iter().for_each(|campaign| super::company::list_the_payments(ui, campaign)),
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

/// Laid out from the right.
fn show_the_controls(ui: &mut Ui, desk: &mut Desk) {
    let (is_a_campaign, session) = (desk.campaign().is_some(), &mut *desk.session);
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
            session.run_on();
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

/// Laid out from the right.
pub fn offer_undo(ui: &mut Ui, session: &mut Session) {
    let [can_undo, can_redo] = session.can_undo_and_redo();
    if ui
        .add_enabled_ui(can_redo, |ui| ui.icon_button(icon::ARROW_U_UP_RIGHT, "Redo (Ctrl+Y)", false))
        .inner
        .clicked_repeatably()
    {
        session.redo();
    }
    if ui
        .add_enabled_ui(can_undo, |ui| ui.icon_button(icon::ARROW_U_UP_LEFT, "Undo (Ctrl+Z)", false))
        .inner
        .clicked_repeatably()
    {
        session.undo();
    }
}

/// The week, and a pip for each of its shifts.
fn show_the_date(ui: &mut Ui, desk: &Desk) {
    let now = desk.known().now;
    let (rect, response) = ui.allocate_exact_size(vec2(168.0, 40.0), Sense::hover());
    ui.painter().text(rect.left_top() + vec2(0.0, 4.0), Align2::LEFT_TOP, capitalised(now), theme::bold(16.0), CHALK);
    for shift in 0..SHIFTS_PER_WEEK {
        let at = rect.left_bottom() + vec2(shift as f32 * 5.5 + (shift / 3) as f32 * 3.0, -11.0);
        let played = now.0 > 0 && shift < now.of_week();
        ui.painter().rect_filled(Rect::from_min_size(at, vec2(4.5, 6.0)), 0.0, if played { LAMP } else { theme::EDGE });
    }
    let sky = desk.known().sky;
    let icon =
        [icon::SUN, icon::CLOUD_RAIN, icon::CLOUD_LIGHTNING, icon::CLOUD_SNOW, icon::SNOWFLAKE][sky.weather as usize];
    ui.painter().text(rect.right_center(), Align2::RIGHT_CENTER, icon, theme::plain(22.0), DUST);
    let weather =
        format!("It is {}, and {} this week. Next week: {}.", desk.known().season(), sky.weather, sky.next_week);
    response.on_hover_text(weather + "\nA day has three watches of 8 hours, and a week has 21 shifts.");
}
