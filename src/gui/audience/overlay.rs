//! What is written over the players' scene: large, and with nothing to press.

use super::{Audience, Reel};
use crate::files::report::chronicle::books_since;
use crate::game::PlayersView;
use crate::gui::panels::stage::{Sight, Stage};
use crate::gui::panels::{bar, bearings, ghosts, ledger, story};
use crate::gui::scene::Diorama;
use crate::gui::scene::rig::Rig;
use crate::gui::theme::{self, CHALK, DUST, LAMP, STONE};
use crate::gui::widgets::{Widgets, float};
use crate::rules::calendar::SHIFTS_PER_DAY;
use crate::rules::words::{capitalised, count};
use bevy_egui::egui::{Align2, Color32, Context, Key, Modifiers, Rect, Ui, pos2, vec2};
use std::sync::Arc;

const BAND_HEIGHT: f32 = 60.0;
const LINES_OF_NEWS: usize = 2;

pub fn stage() -> bevy::math::Rect {
    bevy::math::Rect::new(0.0, BAND_HEIGHT / 540.0, 1.0, 0.93)
}

/// These work in either window.
pub fn obey_keys(context: &Context, audience: &mut Audience) {
    let pressed = |key| context.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    if pressed(Key::F3) {
        audience.freeze_or_thaw();
    }
    audience.blacked_out ^= pressed(Key::F4);
}

pub fn show(ui: &Ui, audience: &Audience, diorama: Option<&Diorama>, rig: &Rig) {
    let (whole, painter) = (ui.max_rect(), ui.painter());
    // A scene that has not caught up may hold what a freeze is keeping from them.
    let is_theirs = |diorama: &&Diorama| audience.shown().is_some_and(|view| Arc::ptr_eq(view, diorama.view()));
    let Some(diorama) = diorama.filter(is_theirs).filter(|_| !audience.blacked_out) else {
        painter.rect_filled(whole, 0.0, Color32::BLACK);
        return;
    };
    let (view, (band, rest)) = (diorama.view(), whole.split_top_bottom_at_y(whole.top() + BAND_HEIGHT));
    let sight = Sight { diorama, rig, stage: Stage::within(ui, rest) };
    bearings::show(ui, sight);
    ghosts::show(ui, sight, &view.mine().affairs.perils.revealed);
    show_the_band(ui, view, band);
    if let Some(reel) = &audience.reel {
        let track = Rect::from_min_size(band.left_bottom(), vec2(band.width() * reel.progress(), 4.0));
        painter.rect_filled(track, 0.0, LAMP);
    }
    match audience.reel.as_ref().filter(|reel| reel.is_at_the_end()) {
        Some(reel) => sum_up(ui, view, reel, rest),
        None => tell_the_news(ui, view, rest),
    }
}

fn show_the_band(ui: &Ui, view: &PlayersView, band: Rect) {
    let (painter, mut right) = (ui.painter(), band.right() - 20.0);
    painter.rect_filled(band, 0.0, STONE);
    for (_, icon, figure, caption, color) in bar::gauges(view).into_iter().rev() {
        let figure = painter.text(
            pos2(right, band.top() + 22.0),
            Align2::RIGHT_CENTER,
            format!("{icon} {figure}"),
            theme::bold(23.0),
            color,
        );
        let caption =
            painter.text(pos2(right, band.top() + 45.0), Align2::RIGHT_CENTER, caption, theme::plain(14.5), DUST);
        right = figure.left().min(caption.left()) - 30.0;
    }
    let (painter, left) = (ui.painter_at(band.with_max_x(right + 16.0)), band.left() + 20.0);
    painter.text(
        pos2(left, band.top() + 21.0),
        Align2::LEFT_CENTER,
        &view.mine().claim.name,
        theme::display(28.0),
        LAMP,
    );
    let state = format!("{}. {}, and {}.", capitalised(view.now), capitalised(view.season()), view.sky.weather);
    painter.text(pos2(left, band.top() + 45.0), Align2::LEFT_CENTER, state, theme::plain(15.5), CHALK);
}

fn tell_the_news(ui: &Ui, view: &PlayersView, stage: Rect) {
    let fresh = view.story.iter().rev().take_while(|entry| entry.shift.0 + 2 * SHIFTS_PER_DAY > view.now.0);
    let mut news: Vec<_> = fresh.filter(|entry| entry.claim == view.focus).take(8).enumerate().collect();
    news.sort_by_key(|(age, entry)| (std::cmp::Reverse(entry.news.weight().min(2)), *age));
    news.truncate(LINES_OF_NEWS);
    news.sort_by_key(|(age, _)| std::cmp::Reverse(*age));
    if !news.is_empty() {
        float(
            ui,
            "news",
            (Align2::LEFT_BOTTOM, stage.left_bottom() + vec2(16.0, -12.0)),
            stage.width() - 140.0,
            |ui| {
                theme::parchment().inner_margin(10).show(ui, |ui| {
                    *ui.visuals_mut() = theme::on_parchment();
                    ui.style_mut().override_font_id = Some(theme::plain(18.0));
                    news.iter().for_each(|(_, entry)| story::line(ui, entry, false));
                });
            },
        );
    }
}

fn sum_up(ui: &Ui, view: &PlayersView, reel: &Reel, stage: Rect) {
    float(ui, "sum", (Align2::LEFT_BOTTOM, stage.left_bottom() + vec2(16.0, -12.0)), 300.0, |ui| {
        ui.card(theme::parchment(), |ui| {
            let weeks = view.now.weeks_since(reel.start());
            ui.title(format!("After {}", count(weeks, "week")), 24.0);
            ledger::show_these_accounts(ui, view, books_since(view, reel.start()));
        });
    });
}
