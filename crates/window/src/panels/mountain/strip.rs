//! The strip under a mountain's scene: the last week, and the next twelve of each gang's work, of the contracts, and of the cash.

use super::chips::make_a_handle;
use super::marks::color_of;
use crate::panels::common::free_space::kept_within;
use crate::panels::context::PanelContext;
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, CHALK, DUST, EMBER, LAMP};
use crate::ui::widgets::{Reckoned, icon, write_up_to};
use bevy_egui::egui::{self, Align2, Rect, Sense, Ui, pos2, vec2};
use shiftboss_game::mountain::MountainView;
use shiftboss_game::mountain::weeks_ahead::{Spell, WEEKS_AHEAD, WeeksAhead};
use shiftboss_game::views::{Gang, Hint};
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::{capitalised, figure, listed};

const ROW: f32 = 19.0;
const DIGEST_ROW: f32 = 20.0;
const CASH_ROW: f32 = 36.0;
const NAMES_WIDTH: f32 = 104.0;
const FRAME_HEIGHT: f32 = 9.0;

pub fn height(known: &MountainView) -> f32 {
    FRAME_HEIGHT + DIGEST_ROW + ROW * (1 + known.gangs().count()) as f32 + CASH_ROW
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext, known: &MountainView, stone: egui::Frame) {
    let frame = stone.inner_margin(egui::Margin::symmetric(10, 4));
    egui::Panel::bottom("weeks ahead")
        .exact_size(height(known))
        .resizable(false)
        .frame(frame)
        .show(ui, |ui| draw(ui, panel, known));
}

pub fn draw(ui: &mut Ui, panel: &mut PanelContext, known: &MountainView) {
    let ahead = WeeksAhead::of(known);
    let (all, _) = ui.allocate_exact_size(vec2(ui.available_width(), height(known) - FRAME_HEIGHT), Sense::hover());
    let (head, whole) = all.split_top_bottom_at_y(all.top() + DIGEST_ROW);
    super::digest::show(ui, known, head);
    let (plot, now) = (whole.with_min_x(whole.left() + NAMES_WIDTH), known.view.now);
    let span = now.weeks_until(ahead.cash[WEEKS_AHEAD - 1].0);
    let x_of = |weeks: f64| plot.left() + plot.width() * (weeks / span).clamp(0.0, 1.0) as f32;
    ui.painter().text(whole.left_top(), Align2::LEFT_TOP, "Weeks ahead", theme::plain(12.5), DUST);
    for (week, _) in ahead.cash {
        let x = x_of(now.weeks_until(week));
        ui.painter().vline(x, plot.y_range(), (1.0, theme::EDGE.gamma_multiply(0.6)));
        if !ui.is_a_phone() || week % 3 == 0 {
            ui.painter().text(pos2(x - 4.0, plot.top()), Align2::RIGHT_TOP, week, theme::plain(12.5), DUST);
        }
    }
    for (nth, (id, spells)) in ahead.gangs.iter().enumerate() {
        let row = Rect::from_min_size(
            whole.left_top() + vec2(0.0, ROW * (1 + nth) as f32 - 2.0),
            vec2(whole.width(), ROW - 2.0),
        );
        known.mountain.gang(*id).inspect(|gang| show_a_gang(ui, panel, known, (gang, spells), row, &x_of));
    }
    show_the_cash(ui, known, &ahead, whole.with_min_y(whole.bottom() - CASH_ROW), &x_of);
}

fn show_a_gang(
    ui: &Ui,
    panel: &mut PanelContext,
    known: &MountainView,
    (gang, spells): (&Gang, &[Spell]),
    row: Rect,
    x_of: &dyn Fn(f64) -> f32,
) {
    let (painter, color) = (ui.painter(), if gang.work().is_none() { EMBER } else { LAMP });
    painter.text(
        row.left_center(),
        Align2::LEFT_CENTER,
        format!("{} {}", icon::DOTS_SIX_VERTICAL, gang.name),
        theme::bold(13.5),
        color,
    );
    // A row is too thin for a finger, which has the gang's tag in the scene.
    if !ui.is_a_phone() {
        make_a_handle(ui, &ui.interact(row, ui.id().with(gang.id), Sense::click_and_drag()), gang.id, panel);
    }
    for (nth, spell) in spells.iter().enumerate() {
        let (bar, passage) =
            (Rect::from_x_y_ranges(x_of(spell.from)..=x_of(spell.to), row.y_range()), known.passage_of(spell.work));
        let fill = if passage.face.is_some() {
            color_of(Hint::Ore(Ware::of(known.mine.deposit_along(passage.id))))
        } else {
            DUST
        };
        painter.rect_filled(bar.with_max_x(bar.right().max(bar.left() + 4.0) - 1.0), 3.0, fill.gamma_multiply(0.45));
        let right = if nth + 1 == spells.len() { row.right() } else { bar.right() };
        let words = if nth == 0 {
            format!("{}: {}", capitalised(&passage.name), known.doing(gang))
        } else {
            capitalised(&passage.name)
        };
        write_up_to(painter, bar.left_center() + vec2(5.0, 0.0), right, &words, (theme::plain(12.5), CHALK));
    }
    if spells.is_empty() {
        painter.text(
            pos2(x_of(0.0) + 5.0, row.center().y),
            Align2::LEFT_CENTER,
            capitalised(known.doing(gang)),
            theme::plain(12.5),
            EMBER,
        );
    }
}

fn show_the_cash(ui: &Ui, known: &MountainView, ahead: &WeeksAhead, row: Rect, x_of: &dyn Fn(f64) -> f32) {
    let (painter, now, purse) = (ui.painter(), known.view.now, known.view.purse());
    painter.text(row.left_center(), Align2::LEFT_CENTER, format!("{} Cash", icon::COINS), theme::bold(13.5), CHALK);
    let sums = || [purse, Gp::ZERO].into_iter().chain(ahead.cash.map(|(_, cash)| cash)).map(Gp::get);
    let (least, most) = (sums().fold(0.0, f64::min), sums().fold(1.0, f64::max));
    let y_of = |cash: Gp| row.bottom() - 2.0 - (row.height() - 4.0) * ((cash.get() - least) / (most - least)) as f32;
    painter.hline(x_of(0.0)..=row.right(), y_of(Gp::ZERO), (1.0, theme::EDGE));
    let place_of = |week, cash| pos2(x_of(now.weeks_until(week)), y_of(cash));
    let mut last = pos2(x_of(0.0), y_of(purse));
    ahead.cash.into_iter().fold(last, |from, (week, cash)| {
        painter.line_segment([from, place_of(week, cash)], (2.0, if cash < Gp::ZERO { EMBER } else { LAMP }));
        place_of(week, cash)
    });
    for (week, cash) in ahead.cash {
        let at = place_of(week, cash);
        let column = Rect::from_x_y_ranges(std::mem::replace(&mut last, at).x..=at.x, row.y_range());
        ui.interact(column, ui.id().with(("cash", week)), Sense::hover())
            .because(format!("After week {week}: {}, if nothing new is struck.", cash.rounded()));
        let contracts: Vec<_> = known
            .campaign
            .open_contracts()
            .filter(|contract| contract.week == week)
            .map(|contract| contract.metal.to_string())
            .collect();
        let due = known.campaign.company.debt.next().filter(|due| due.week == week);
        let lines = [
            due.map(|due| {
                (
                    format!(
                        "{} Pay {}: {} {}",
                        icon::BANK,
                        due.gp,
                        if cash < Gp::ZERO { "short by" } else { "leaves" },
                        figure(cash.get().abs(), 0)
                    ),
                    if cash < Gp::ZERO { EMBER } else { CHALK },
                )
            }),
            (!contracts.is_empty())
                .then(|| (format!("{} {} due", icon::SCROLL, capitalised(listed(&contracts))), DUST)),
        ];
        for (nth, (words, color)) in lines.into_iter().flatten().enumerate() {
            let galley = painter.layout_no_wrap(words, theme::bold(12.5), color);
            let rect = kept_within(
                Align2::RIGHT_TOP
                    .anchor_size(pos2(at.x, row.top() + 17.0 * nth as f32), galley.size() + vec2(8.0, 1.0)),
                row.with_min_x(x_of(0.0)),
            );
            painter.vline(at.x, row.y_range(), (2.0, color));
            painter.rect_filled(rect, 3.0, theme::SLAB);
            painter.galley(rect.min + vec2(4.0, 0.0), galley, color);
        }
    }
}
