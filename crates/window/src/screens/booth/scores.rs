//! How a visitor did, the day's scoreboard, and the link to take home.

use crate::screens::booth::cards::{sized, write};
use crate::screens::booth::{Booth, BoothPhase, INPUT_DELAY_SECONDS, SECONDS_ON_THE_SCORES};
use crate::ui::overlays::float;
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, CHALK, DUST, EMBER, INK, LAMP};
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{self, Align2, Color32, Frame, Panel, Rect, ScrollArea, Sense, Ui, vec2};
use qrcodegen::QrCode;
use shiftboss_exhibits::booth::Verdict;
use shiftboss_exhibits::booth::scoreboard::{Score, seconds_from_1970};
use shiftboss_rules::words::count;

const BOARD_WIDTH: f32 = 400.0;
const PLACES_LISTED: usize = 6;

fn list(ui: &mut Ui, place: usize, score: &Score, is_the_visitors: bool, size: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), size + 5.0), Sense::hover());
    let (painter, [color, weak]) = (ui.painter(), if is_the_visitors { [INK; 2] } else { [CHALK, DUST] });
    if is_the_visitors {
        painter.rect_filled(rect.expand2(vec2(6.0, 2.0)), 4.0, LAMP);
    }
    let who = if score.initials.is_empty() { &score.mine } else { &score.initials };
    let name = painter.text(
        rect.left_center(),
        Align2::LEFT_CENTER,
        format!("{}.  {who}", place + 1),
        theme::bold(size),
        color,
    );
    if rect.width() > 280.0 {
        let about = if is_the_visitors { "you" } else { &score.product };
        painter.text(name.right_center() + vec2(8.0, 1.0), Align2::LEFT_CENTER, about, theme::plain(14.0), weak);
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
    let (Some(link), Some(code)) = (&booth.terms.link, &booth.qr_code) else { return };
    ui.horizontal(|ui| {
        draw_the_code(ui, code, side);
        ui.vertical(|ui| {
            let offer =
                if booth.offers_the_visitors_mine() { "Scan it, and play on in your own mine" } else { "Take it home" };
            write(ui, offer, theme::display(sized(ui, 20.0)), LAMP);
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
pub fn show_the_leaders(ui: &Ui, stage: Rect, booth: &Booth) {
    let today = booth.board.today(seconds_from_1970());
    if today.is_empty() && booth.qr_code.is_none() {
        return;
    }
    float(ui, "leaders", (Align2::LEFT_TOP, stage.left_top() + vec2(12.0, 12.0)), 250.0, |ui| {
        ui.card(theme::stone().inner_margin(10), |ui| {
            if !today.is_empty() {
                write(ui, format!("{} Best today, against par", icon::TROPHY), theme::display(18.0), LAMP);
            }
            today.iter().take(3).enumerate().for_each(|(place, score)| list(ui, place, score, false, 15.0));
            offer_the_link(ui, booth, 84.0);
        });
    });
}

fn show_the_board(ui: &mut Ui, booth: &Booth, place: usize) {
    let today = booth.board.today(seconds_from_1970());
    write(ui, format!("{} Today's scores", icon::TROPHY), theme::display(sized(ui, 26.0)), LAMP);
    let is_listed = |(nth, _): &(usize, _)| *nth == place || *nth < PLACES_LISTED - usize::from(place >= PLACES_LISTED);
    today.iter().enumerate().filter(is_listed).for_each(|(nth, score)| list(ui, nth, score, nth == place, 18.0));
    booth.fault.iter().for_each(|_| write(ui, "The scores cannot be saved.", theme::plain(15.0), EMBER));
    offer_the_link(ui, booth, if ui.is_a_phone() { 130.0 } else { 190.0 });
    if booth.shown_seconds > SECONDS_ON_THE_SCORES {
        write(ui, format!("{}  Press anything to play again", icon::HAND_TAP), theme::bold(sized(ui, 20.0)), LAMP);
    }
}

/// The panel in which a visitor signs, and then sees the board.
pub fn show(ui: &mut Ui, booth: &mut Booth, frame: Frame) {
    let room = ui.available_size();
    let panel = match ui.is_upright() {
        true => Panel::bottom("scores").exact_size(0.85 * room.y),
        false => Panel::right("scores").exact_size(BOARD_WIDTH),
    };
    let contents = |ui: &mut Ui| {
        if let BoothPhase::Signing(verdict, _) | BoothPhase::Scores(verdict, _) = booth.phase
            && ui.is_a_phone()
        {
            write(
                ui,
                format!("{}: {}% of par", verdict.take.rounded(), verdict.percent_of_par()),
                theme::display(22.0),
                LAMP,
            );
        }
        match &mut booth.phase {
            BoothPhase::Signing(_, initials) => {
                if initials.show(ui) && booth.shown_seconds > INPUT_DELAY_SECONDS {
                    booth.enter_the_score();
                }
            }
            &mut BoothPhase::Scores(_, place) => show_the_board(ui, booth, place),
            BoothPhase::Attract | BoothPhase::Playing => {}
        }
    };
    panel.resizable(false).frame(frame).show(ui, |ui| ScrollArea::vertical().auto_shrink(false).show(ui, contents));
}

pub fn float_the_verdict(ui: &Ui, stage: Rect, booth: &Booth, verdict: Verdict) {
    float(ui, "verdict", (Align2::CENTER_TOP, stage.center_top() + vec2(0.0, 12.0)), 520.0, |ui| {
        ui.card(theme::parchment().inner_margin(14), |ui| {
            write(ui, format!("{}% of par", verdict.percent_of_par()), theme::display(44.0), INK);
            ui.add_space(-8.0);
            let dead = booth.visit.view().mine().claim.dead.len();
            let deaths = if dead > 0 { format!(", after paying for {}", count(dead, "death")) } else { String::new() };
            write(ui, format!("You took {}{deaths}.", verdict.take.rounded()), theme::bold(20.0), INK);
            let [timbered, bare] = verdict.foremans.map(|take| take.rounded());
            let par = format!(
                "With the same dice the foreman takes {timbered} by timbering, and {bare} by gambling. Par is half way."
            );
            write(ui, par, theme::plain(17.0), INK);
        });
    });
}
