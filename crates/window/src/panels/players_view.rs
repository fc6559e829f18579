//! What is written over the players' scene: large, and with nothing for them to press.

use crate::audience::Audience;
use crate::panels::common::gauges::gauges;
use crate::panels::common::stage::{SceneArea, Sight, crop_scene_for_panels};
use crate::panels::common::{banners, bearings, fight_card, ghosts, ledger, sights, story};
use crate::panels::delve;
use crate::scene::diorama::Diorama;
use crate::scene::rig::Rig;
use crate::scene::rig::cropping::Margins;
use crate::session::obituaries::Obituaries;
use crate::session::time_lapse::TimeLapse;
use crate::ui::overlays::float;
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, CHALK, DUST, LAMP, STONE};
use crate::ui::widgets::{Widgets, icon, write_up_to};
use bevy_egui::egui::{Align2, Button, Color32, Context, Key, Modifiers, Pos2, Rect, RichText, Ui, pos2, vec2};
use shiftboss_files::report::chronicle::books_since;
use shiftboss_game::PlayersView;
use shiftboss_game::views::Known;
use shiftboss_rules::calendar::SHIFTS_PER_DAY;
use shiftboss_rules::words::{capitalised, count};
use std::sync::Arc;

const BAND_HEIGHT: f32 = 60.0;
const LINES_OF_NEWS: usize = 2;

/// While a party is below, its map and its members take this share of the window.
const SIDE: f32 = 0.29;

pub fn stage(has_a_party: bool) -> bevy::math::Rect {
    bevy::math::Rect::new(0.0, BAND_HEIGHT / 540.0, if has_a_party { 1.0 - SIDE } else { 1.0 }, 0.93)
}

/// Handles the keys that control the players' view. They work in either window.
pub fn handle_keys(context: &Context, audience: &mut Audience) {
    let pressed = |key| context.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    if pressed(Key::F3) {
        audience.toggle_freeze();
    }
    audience.blacked_out ^= pressed(Key::F4);
}

pub fn show(ui: &mut Ui, audience: &Audience, diorama: Option<&Diorama>, rig: &mut Rig) {
    let (whole, painter) = (ui.max_rect(), &ui.painter().clone());
    // A scene still on another view could show what a freeze hides from the players, so draw black instead.
    let is_theirs = |diorama: &&Diorama| audience.shown().is_some_and(|view| Arc::ptr_eq(view, diorama.view()));
    let Some(diorama) = diorama.filter(is_theirs).filter(|_| !audience.blacked_out) else {
        painter.rect_filled(whole, 0.0, Color32::BLACK);
        return;
    };
    let (view, (band, rest)) = (diorama.view(), whole.split_top_bottom_at_y(whole.top() + BAND_HEIGHT));
    let band_fill = crop_scene_for_panels(ui, rig, Margins { top: BAND_HEIGHT, ..Margins::default() });
    let sight = Sight { diorama, rig, stage: SceneArea::within(ui, rest) };
    painter.rect_filled(band, 0.0, band_fill);
    // A phone has room for the scene and its name.
    if ui.is_a_phone() {
        let name = &view.mine().claim.name;
        return write_up_to(
            painter,
            band.left_center() + vec2(20.0, 0.0),
            band.right(),
            name,
            (theme::display(28.0), LAMP),
        );
    }
    if let Some(known) = view.below() {
        return show_the_party(ui, sight, known, band);
    }
    if let Some(replay) = &diorama.replay {
        painter.text(
            band.left_center() + vec2(20.0, 0.0),
            Align2::LEFT_CENTER,
            &view.mine().claim.name,
            theme::display(28.0),
            LAMP,
        );
        return fight_card::show(ui, sight, replay, |_| {});
    }
    if sights::show(ui, sight, 21.0, None).is_none() {
        bearings::show(ui, sight);
        ghosts::show(ui, sight, &view.mine().affairs.revealed);
    }
    show_the_band(ui, view, band);
    let beside_the_sights = if sight.rig.walker.is_some() { -200.0 } else { 0.0 };
    show_the_breach(ui, &audience.breach, rest);
    banners::show(ui, rest.center_top() + vec2(beside_the_sights, 12.0), 19.0, view, Some(&audience.obituaries));
    if let Some(time_lapse) = &audience.time_lapse {
        let track = Rect::from_min_size(band.left_bottom(), vec2(band.width() * time_lapse.progress(), 4.0));
        painter.rect_filled(track, 0.0, LAMP);
    }
    match audience.time_lapse.as_ref().filter(|time_lapse| time_lapse.is_at_the_end()) {
        Some(time_lapse) => sum_up(ui, view, time_lapse, rest),
        None => tell_the_news(ui, view, &audience.obituaries, rest),
    }
}

fn show_the_party(ui: &mut Ui, sight: Sight, known: Known, band: Rect) {
    let (painter, (scene, side)) = (&ui.painter().clone(), sight.stage.rect.split_left_right_at_fraction(1.0 - SIDE));
    delve::party::mark_wounds(ui, sight);
    let title = delve::track::title_of(sight.diorama.view(), known);
    let font = theme::display(if title.chars().count() > 16 { 20.0 } else { 28.0 });
    write_up_to(painter, band.left_top() + vec2(20.0, 21.0), band.left() + 240.0, &title, (font, LAMP));
    painter.text(
        band.left_top() + vec2(20.0, 45.0),
        Align2::LEFT_CENTER,
        delve::track::whereabouts(known),
        theme::plain(15.5),
        CHALK,
    );
    delve::track::draw(
        painter,
        band.with_min_x(band.left() + 240.0).with_max_x(band.right() - 140.0).shrink(3.0),
        known,
        None,
        sight.diorama.view().shows_odds(),
    );
    let haul = format!("{} {}", icon::TREASURE_CHEST, known.expedition.party.haul.worth());
    painter.text(band.right_center() - vec2(14.0, 0.0), Align2::RIGHT_CENTER, haul, theme::bold(20.0), CHALK);

    let members = &known.expedition.party.members;
    let (map, list) = side.split_top_bottom_at_y(side.bottom() - 12.0 - 28.0 * members.len() as f32);
    crate::panels::common::paper::draw_about_the_party(ui, map, known, 15.0, (None, None));
    painter.rect_filled(list, 0.0, STONE);
    for (member, nth) in members.iter().zip(0_u8..) {
        let row =
            Rect::from_min_size(list.min + vec2(14.0, 8.0 + 28.0 * f32::from(nth)), vec2(list.width() - 28.0, 23.0));
        delve::party::draw_a_member(painter, row, member, 16.0);
    }
    delve::news::tell_the_news(ui, known, scene, 18.0);
}

fn show_the_breach(ui: &Ui, breach: &Option<[String; 2]>, stage: Rect) {
    let Some([title, text]) = breach else { return };
    float(ui, "breach", (Align2::LEFT_TOP, stage.left_top() + vec2(16.0, 12.0)), 300.0, |ui| {
        ui.card(theme::parchment().inner_margin(10), |ui| {
            ui.title(title, 24.0);
            ui.label(RichText::new(text).size(17.0));
        })
    });
}

/// For the DM's own window, while it shows the players' view. Returns whether he wants his own again.
pub fn offer_the_way_back(ui: &Ui, has_a_party: bool) -> bool {
    let whole = ui.max_rect();
    let place = match has_a_party {
        true => (Align2::RIGHT_TOP, pos2(whole.lerp_inside([1.0 - SIDE, 0.0]).x - 6.0, BAND_HEIGHT + 6.0)),
        false => (Align2::RIGHT_BOTTOM, whole.right_bottom() - vec2(6.0, 6.0)),
    };
    offer_a_way_out(ui, if ui.is_a_phone() { "Back to the DM's view" } else { "F2: back to the DM's view" }, place)
}

/// For the players' own window. While it fills the screen, a moving pointer brings up the way out of that.
pub fn handle_full_screen(ui: &Ui, audience: &mut Audience) {
    let (toggles, escapes, has_just_moved) = ui.input(|input| {
        let has_just_moved = input.pointer.has_pointer() && input.pointer.time_since_last_movement() < 3.0;
        (input.key_pressed(Key::F11), input.key_pressed(Key::Escape), has_just_moved)
    });
    audience.fills_the_screen = audience.fills_the_screen != toggles && !escapes;
    if audience.fills_the_screen && has_just_moved {
        let place = (Align2::RIGHT_BOTTOM, ui.max_rect().right_bottom() - vec2(6.0, 6.0));
        audience.fills_the_screen = !offer_a_way_out(ui, "F11: leave the full screen", place);
    }
}

fn offer_a_way_out(ui: &Ui, label: &str, place: (Align2, Pos2)) -> bool {
    let button = ui.small_on_a_desk(Button::new(RichText::new(label).size(12.5).color(DUST)).fill(STONE));
    float(ui, "way back", place, 200.0, |ui| ui.add(button).clicked())
}

fn show_the_band(ui: &Ui, view: &PlayersView, band: Rect) {
    let (painter, mut right) = (ui.painter(), band.right() - 20.0);
    for (_, icon, figure, caption, color) in gauges(view, view.shows_odds()).into_iter().rev() {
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
    let state = format!(
        "{}. {}, and {}.",
        capitalised(view.options.date_of(view.now)),
        capitalised(view.season()),
        view.weather.this_week
    );
    painter.text(pos2(left, band.top() + 45.0), Align2::LEFT_CENTER, state, theme::plain(15.5), CHALK);
}

fn tell_the_news(ui: &Ui, view: &PlayersView, on_banners: &Obituaries, stage: Rect) {
    let fresh = view.story.iter().rev().take_while(|entry| entry.shift.0 + 2 * SHIFTS_PER_DAY > view.now.0);
    let mut news: Vec<_> = fresh
        .filter(|entry| entry.claim == view.focus && on_banners.shown().all(|text| text != entry.text))
        .take(8)
        .enumerate()
        .collect();
    news.sort_by_key(|(age, entry)| (std::cmp::Reverse(entry.news.weight()), *age));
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
                    news.iter().for_each(|(_, entry)| story::line(ui, entry, None));
                });
            },
        );
    }
}

fn sum_up(ui: &Ui, view: &PlayersView, time_lapse: &TimeLapse, stage: Rect) {
    float(ui, "sum", (Align2::LEFT_BOTTOM, stage.left_bottom() + vec2(16.0, -12.0)), 300.0, |ui| {
        ui.card(theme::parchment(), |ui| {
            let weeks = view.now.weeks_since(time_lapse.start());
            ui.title(format!("After {}", count(weeks, "week")), 24.0);
            ledger::show_these_accounts(ui, view, books_since(view, time_lapse.start()));
        });
    });
}
