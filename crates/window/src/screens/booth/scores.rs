//! How a visitor did, the day's scoreboard, and the link to take home.

use crate::screens::booth::Booth;
use crate::screens::booth::cards::write;
use crate::ui::theme::{self, CHALK, DUST, EMBER, INK, LAMP, STONE};
use crate::ui::widgets::{Widgets, float, icon};
use bevy::math::Vec2;
use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{self, Align2, Color32, Frame, Rect, Sense, Ui, vec2};
use qrcodegen::QrCode;
use shiftboss_exhibits::booth::WagerResult;
use shiftboss_exhibits::booth::scoreboard::{Score, seconds_from_1970};
use shiftboss_rules::words::count;

const BOARD_WIDTH: f32 = 400.0;
const PLACES_LISTED: usize = 7;

pub const STAGE: bevy::math::Rect =
    bevy::math::Rect { min: Vec2::new(0.0, 0.45), max: Vec2::new(1.0 - BOARD_WIDTH / 960.0, 1.0) };

fn list(ui: &mut Ui, place: usize, score: &Score, is_the_visitors: bool, size: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), size + 7.0), Sense::hover());
    let (painter, color) = (ui.painter(), if is_the_visitors { INK } else { CHALK });
    if is_the_visitors {
        painter.rect_filled(rect.expand2(vec2(6.0, 2.0)), 4.0, LAMP);
    }
    let who = if is_the_visitors { "you" } else { &score.product };
    let name = painter.text(
        rect.left_center(),
        Align2::LEFT_CENTER,
        format!("{}.  {}", place + 1, score.mine),
        theme::plain(size),
        color,
    );
    if rect.width() > 300.0 {
        let weak = if is_the_visitors { INK } else { DUST };
        painter.text(name.right_center() + vec2(8.0, 1.0), Align2::LEFT_CENTER, who, theme::plain(14.0), weak);
    }
    painter.text(
        rect.right_center(),
        Align2::RIGHT_CENTER,
        format!("{}%", score.percent_of_par),
        theme::bold(size),
        color,
    );
}

fn offer_the_link(ui: &mut Ui, booth: &Booth, side: f32) {
    let (Some(link), Some(code)) = (&booth.terms.link, &booth.code) else { return };
    ui.horizontal(|ui| {
        draw_the_code(ui, code, side);
        ui.vertical(|ui| {
            write(ui, "Take it home", theme::display(20.0), LAMP);
            let shown = link.split_once("://").map_or(link.as_str(), |(_, rest)| rest).trim_end_matches('/');
            let mut words =
                egui::text::LayoutJob::simple(shown.into(), theme::plain(15.0), CHALK, ui.available_width());
            words.wrap.max_rows = 3;
            ui.label(ui.painter().layout_job(words));
        });
    });
}

/// Draws the QR code on whole pixels and with its quiet zone, so that a phone can read it.
fn draw_the_code(ui: &mut Ui, code: &QrCode, side: f32) {
    let (scale, modules) = (ui.pixels_per_point(), (code.size() + 6) as f32);
    let module = (side * scale / modules).floor().max(1.0) / scale;
    let rect = ui.allocate_exact_size(egui::Vec2::splat(module * modules), Sense::hover()).0.round_to_pixels(scale);
    let mut mesh = egui::Mesh::default();
    mesh.add_colored_rect(rect, Color32::WHITE);
    for (x, y) in
        (0..code.size()).flat_map(|x| (0..code.size()).map(move |y| (x, y))).filter(|(x, y)| code.get_module(*x, *y))
    {
        let corner = rect.min + vec2(x as f32 + 3.0, y as f32 + 3.0) * module;
        mesh.add_colored_rect(Rect::from_min_size(corner, egui::Vec2::splat(module)), Color32::BLACK);
    }
    ui.painter().add(mesh);
}

/// Shows the day's best scores during attract mode.
pub fn show_the_leaders(ui: &Ui, booth: &Booth) {
    let today = booth.board.today(seconds_from_1970());
    if today.is_empty() && booth.code.is_none() {
        return;
    }
    float(ui, "leaders", (Align2::RIGHT_TOP, ui.max_rect().right_top() + vec2(-18.0, 18.0)), 270.0, |ui| {
        ui.card(theme::stone().inner_margin(12), |ui| {
            if !today.is_empty() {
                write(ui, format!("{} Best today, against par", icon::TROPHY), theme::display(18.0), LAMP);
            }
            today.iter().take(3).enumerate().for_each(|(place, score)| list(ui, place, score, false, 15.0));
            offer_the_link(ui, booth, 90.0);
        });
    });
}

pub fn show(ui: &mut Ui, booth: &Booth, verdict: &WagerResult, place: usize) {
    let frame = Frame::NONE.fill(STONE).inner_margin(20);
    egui::Panel::right("scores")
        .exact_size(ui.max_rect().width() * BOARD_WIDTH / 960.0)
        .resizable(false)
        .frame(frame)
        .show(ui, |ui| {
            let today = booth.board.today(seconds_from_1970());
            write(ui, format!("{} Today's scores", icon::TROPHY), theme::display(28.0), LAMP);
            let is_listed =
                |(nth, _): &(usize, _)| *nth == place || *nth < PLACES_LISTED - usize::from(place >= PLACES_LISTED);
            today
                .iter()
                .enumerate()
                .filter(is_listed)
                .for_each(|(nth, score)| list(ui, nth, score, nth == place, 18.0));
            ui.with_layout(egui::Layout::bottom_up(egui::Align::Min), |ui| {
                if booth.shown_seconds > crate::screens::booth::SECONDS_ON_THE_SCORES {
                    write(ui, format!("{}  Press anything to play again", icon::HAND_TAP), theme::bold(20.0), LAMP);
                }
                booth.fault.iter().for_each(|_| write(ui, "The scores cannot be saved.", theme::plain(15.0), EMBER));
            });
        });
    let whole = ui.available_rect_before_wrap();
    float(ui, "link", (Align2::LEFT_TOP, whole.right_bottom() + vec2(20.0, -210.0)), BOARD_WIDTH - 40.0, |ui| {
        offer_the_link(ui, booth, 150.0)
    });
    float(ui, "verdict", (Align2::CENTER_TOP, whole.center_top() + vec2(0.0, 18.0)), 520.0, |ui| {
        ui.card(theme::parchment().inner_margin(18), |ui| {
            write(ui, format!("{}% of par", verdict.percent_of_par()), theme::display(48.0), INK);
            ui.add_space(-6.0);
            let (take, par, dead) =
                (verdict.take.rounded(), verdict.par.rounded(), booth.visit.view.mine().claim.dead.len());
            let deaths = if dead > 0 { format!(", after paying for {}", count(dead, "death")) } else { String::new() };
            write(ui, format!("You took {take}{deaths}."), theme::bold(20.0), INK);
            let ways = verdict.ways;
            write(
                ui,
                format!("Par is {par}: the mean of all {ways} ways to play this mine with the same dice."),
                theme::plain(17.0),
                INK,
            );
            let best = match verdict.better_ways {
                0 => "No way was better than yours!".into(),
                better => format!("{better} did better. The best: {}.", verdict.best_way.join(", ").to_lowercase()),
            };
            write(ui, best, theme::plain(17.0), INK);
        });
    });
}
