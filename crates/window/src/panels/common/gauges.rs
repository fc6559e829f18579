//! The figures along the top of the window, and the undo buttons beside them.

use crate::panels::context::state::Tab;
use crate::session::Session;
use crate::ui::input::Repeatable;
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, CHALK, DUST, EMBER, LAMP};
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::{Align2, Color32, Response, Sense, Ui, vec2};
use shiftboss_game::PlayersView;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::figure;

pub fn gauge(ui: &mut Ui, icon: &str, figure: String, caption: &str, color: Color32) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(if ui.is_a_phone() { 100.0 } else { 104.0 }, 40.0), Sense::click());
    let (painter, left) = (ui.painter(), rect.left_center());
    painter.text(left, Align2::LEFT_CENTER, icon, theme::plain(22.0), if color == CHALK { LAMP } else { color });
    painter.text(left + vec2(28.0, -7.0), Align2::LEFT_CENTER, figure, theme::bold(16.0), color);
    painter.text(left + vec2(28.0, 10.0), Align2::LEFT_CENTER, caption, theme::plain(12.5), DUST);
    response
}

/// Shows the undo and redo buttons, laid out from right to left.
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

/// The top bar's gauges, each as (tab to open, icon, value, caption, colour).
pub fn gauges(known: &PlayersView, shows_odds: bool) -> Vec<(Tab, &'static str, String, String, Color32)> {
    let mine = known.mine();
    let mut gauges = vec![
        match known.campaign.as_ref().and_then(|campaign| campaign.company.debt.next()) {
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
    gauges.push(match mine.chance_this_week.filter(|_| known.has_cave_ins() && shows_odds) {
        Some(chance @ 10..) => (Tab::Shoring, icon::WARNING, format!("{chance}%"), "cave-in risk".into(), EMBER),
        Some(chance) => (Tab::Shoring, icon::SHIELD_CHECK, format!("{chance}%"), "cave-in risk".into(), CHALK),
        None => (Tab::Ledger, icon::PACKAGE, round_sum(mine.stock_as_it_is()), "in stock".into(), CHALK),
    });
    gauges
}

/// Formats a sum of any size briefly enough to fit the bar.
fn round_sum(sum: Gp) -> String {
    match sum.get().abs() {
        ..1e5 => format!("{} gp", figure(sum.get().trunc(), 0)),
        ..1e8 => format!("{}k gp", figure((sum.get() / 1e3).trunc(), 0)),
        _ => format!("{}m gp", figure((sum.get() / 1e6).trunc(), 0)),
    }
}
