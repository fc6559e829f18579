//! What is written over and under the booth's scene. On a desk nothing is under 13 points, which is 26 pixels at 1080p.

use crate::screens::booth::{Booth, BoothPhase};
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, CHALK, DUST, EDGE, EMBER, INK, LAMP, PARCHMENT, RUST};
use crate::ui::widgets::{draw_a_die, icon};
use bevy_egui::egui::{
    Align, Align2, Button, Color32, FontId, Label, Layout, Rect, RichText, Sense, StrokeKind, Ui, UiBuilder, Vec2, vec2,
};
use shiftboss_exhibits::booth::programme::PROGRAMME;
use shiftboss_exhibits::booth::{RoofOdds, Step, Visit};
use shiftboss_rules::words::count;

/// The visitor is asked whether he is still there for this long before the booth resets.
const SECONDS_OF_WARNING: f32 = 10.0;

pub fn write(ui: &mut Ui, text: impl Into<String>, font: FontId, color: Color32) {
    ui.label(RichText::new(text).font(font).color(color));
}

/// Type that is read from across a room is smaller in the hand.
pub fn sized(ui: &Ui, on_a_desk: f32) -> f32 {
    if ui.is_a_phone() { (0.75 * on_a_desk).round().max(13.0) } else { on_a_desk }
}

fn within(ui: &mut Ui, rect: Rect, layout: Layout) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect).layout(layout))
}

/// Returns whether the user has asked to leave.
pub fn show_the_band(ui: &mut Ui, booth: &Booth) -> bool {
    let whole = ui.max_rect();
    let (name, rest) = match ui.is_upright() {
        true => whole.split_top_bottom_at_fraction(0.5),
        false => whole.split_left_right_at_fraction(0.5),
    };
    let ui = &mut within(ui, name, Layout::left_to_right(Align::Center));
    let leave = Button::new(format!("{} Leave", icon::ARROW_LEFT)).sense(Sense::CLICK);
    let leaves = !booth.is_a_kiosk && ui.add(leave).on_hover_text("To the title screen (Esc)").clicked();
    let (visit, is_its_own) = (&booth.visit, booth.phase == BoothPhase::Attract);
    let (title, line) = match is_its_own {
        true => ("Shiftboss", "Run a mine by the AD&D rules.".into()),
        false => {
            (&*visit.view().mine().claim.name, format!("Tunnel {} of {}", visit.number_of_the_turn(), visit.turns))
        }
    };
    let left = ui.available_rect_before_wrap().left_center() + vec2(4.0, 0.0);
    ui.painter().text(left + vec2(0.0, 5.0), Align2::LEFT_BOTTOM, title, theme::display(sized(ui, 27.0)), LAMP);
    ui.painter().text(left + vec2(0.0, 4.0), Align2::LEFT_TOP, line, theme::plain(sized(ui, 16.0)), DUST);
    if is_its_own {
        invite(ui, rest)
    } else {
        show_the_gauges(ui, visit, rest)
    }
    leaves
}

fn invite(ui: &Ui, room: Rect) {
    let (painter, glow) = (ui.painter(), 0.88 + 0.12 * (3.0 * ui.input(|input| input.time)).sin() as f32);
    let words =
        format!("{}  {} to dig", icon::HAND_TAP, if ui.is_a_phone() { "Tap anywhere" } else { "Press anything" });
    painter.rect_filled(room.shrink(2.0), 6.0, LAMP.gamma_multiply(glow));
    painter.text(room.center(), Align2::CENTER_CENTER, words, theme::bold(sized(ui, 26.0)), INK);
}

fn show_the_gauges(ui: &Ui, visit: &Visit, room: Rect) {
    let mine = visit.view().mine();
    let (chance, dead) = (mine.chance_this_week.unwrap_or(0), mine.claim.dead.len());
    let fit = mine.crew.iter().filter(|hand| hand.is_fit()).count();
    let roof = if chance < 10 { icon::SHIELD_CHECK } else { icon::WARNING };
    let losses = if dead > 0 { format!("at work, {dead} dead") } else { "at work".into() };
    let gauges = [
        (format!("{} {fit}", icon::USERS_THREE), losses, fit < mine.crew.len() + dead),
        (format!("{roof} {chance}%"), "cave-in risk".into(), chance >= 10),
        (format!("{} {}", icon::COINS, visit.take().rounded()), "your take".into(), false),
    ];
    for ((figure, name, is_dire), along) in gauges.into_iter().zip([0.16, 0.47, 0.82]) {
        let (at, color) = (room.lerp_inside([along, 0.55]), if is_dire { EMBER } else { CHALK });
        ui.painter().text(at, Align2::CENTER_BOTTOM, figure, theme::bold(sized(ui, 24.0)), color);
        ui.painter().text(at, Align2::CENTER_TOP, name, theme::plain(sized(ui, 15.0)), DUST);
    }
}

/// The question, or else the caption, under a bar that shows the time that is left for it.
pub fn show_the_foot(ui: &mut Ui, booth: &mut Booth) {
    let (whole, visit) = (ui.max_rect(), &booth.visit);
    let share = if visit.is_asking() { 1.0 - visit.share_of_the_step() } else { visit.share_of_the_step() };
    let bar = Rect::from_min_size(ui.clip_rect().min, vec2(ui.clip_rect().width() * share, 4.0));
    ui.painter().rect_filled(bar, 0.0, if visit.is_asking() { LAMP } else { DUST });
    let (is_a_visitors, weeks) = (booth.phase == BoothPhase::Playing, count(PROGRAMME.weeks_a_turn, "week"));
    let seconds_left = booth.terms.idle_seconds as f32 - booth.idle_seconds;
    match visit.step {
        Step::Roof { odds, .. } => ask_about_the_roof(ui, whole.with_min_y(whole.top() + 4.0), odds, booth),
        _ if is_a_visitors && booth.idle_seconds > 3.0 && seconds_left < SECONDS_OF_WARNING => {
            let words =
                format!("Press anything within {} to keep your mine.", count(seconds_left.ceil() as i64, "second"));
            tell(ui, Picture::Icon(icon::TIMER), ("Still there?", "", EMBER), &words)
        }
        Step::Aiming(_) => {
            let ask = if is_a_visitors { "Drag a tunnel toward a sign" } else { "The foreman reads the signs" };
            let words = format!(
                "Each sign points to a vein. You have {weeks} to dig to one and work it, so near can beat rich."
            );
            tell(ui, Picture::Icon(icon::HAND_POINTING), (ask, "", LAMP), &words)
        }
        Step::Digging | Step::Over => {
            let caption = visit.caption();
            let picture =
                caption.roll.map_or(Picture::Icon(icon::BOOK_OPEN), |(dice, total)| Picture::Die(dice, total));
            let heading = (&*caption.rule, &*caption.mark.to_string(), if caption.is_dire { EMBER } else { LAMP });
            tell(ui, picture, heading, &caption.text)
        }
    }
}

enum Picture {
    Icon(&'static str),
    Die(String, u32),
}

fn tell(ui: &mut Ui, picture: Picture, (heading, mark, color): (&str, &str, Color32), words: &str) {
    let whole = ui.max_rect();
    let square = Rect::from_min_size(whole.min + vec2(0.0, 12.0), Vec2::splat(56.0));
    match picture {
        Picture::Die(dice, total) => draw_a_die(ui.painter(), square, &dice, total),
        Picture::Icon(icon) => {
            _ = ui.painter().text(square.center(), Align2::CENTER_CENTER, icon, theme::plain(42.0), color)
        }
    }
    let beside = Rect::from_min_max(square.right_top() + vec2(14.0, -6.0), whole.max);
    let ui = &mut within(ui, beside, Layout::top_down(Align::Min));
    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 0.0);
    ui.horizontal_wrapped(|ui| {
        write(ui, heading, theme::display(sized(ui, 28.0)), color);
        write(ui, mark, theme::plain(sized(ui, 15.0)), DUST);
    });
    write(ui, words, theme::plain(sized(ui, 19.0)), CHALK);
}

fn ask_about_the_roof(ui: &mut Ui, whole: Rect, odds: RoofOdds, booth: &mut Booth) {
    let is_upright = ui.is_upright();
    let split = |rect: Rect, share| match is_upright {
        true => rect.split_top_bottom_at_fraction(share),
        false => rect.split_left_right_at_fraction(share),
    };
    let (question, cards) = split(whole, if is_upright { 0.18 } else { 0.22 });
    let ask = RichText::new("Who minds the roof?").font(theme::display(sized(ui, 28.0))).color(LAMP);
    within(ui, question, Layout::left_to_right(Align::Center)).add(Label::new(ask).wrap());
    let choices = [
        (icon::HAMMER, "Timber it", format!("Costs {}% of this turn's ore.", PROGRAMME.timber_percent), odds.timbered),
        (icon::DICE_FIVE, "Gamble", "You keep all the ore, if they live.".into(), odds.bare),
    ];
    for (nth, (rect, (icon, name, terms, percent))) in
        <[Rect; 2]>::from(split(cards, 0.5)).into_iter().zip(choices).enumerate()
    {
        let rect = rect.shrink2(vec2(6.0, 3.0));
        let response = ui.interact(rect, ui.id().with(nth), Sense::CLICK);
        if response.hovered() && ui.input(|input| input.pointer.is_moving()) {
            booth.lit = nth;
        }
        let edge = if nth == booth.lit { (4.0, LAMP) } else { (1.0, EDGE) };
        ui.painter().rect(rect, 8.0, PARCHMENT, edge, StrokeKind::Middle);
        let card = &mut within(ui, rect.shrink2(vec2(12.0, 5.0)), Layout::top_down(Align::Min));
        card.spacing_mut().item_spacing.y = 0.0;
        write(card, format!("{icon} {name}"), theme::display(sized(ui, 26.0)), INK);
        write(card, terms, theme::plain(sized(ui, 17.0)), INK);
        let rising = if nth == 1 { ", and rising" } else { "" };
        write(card, format!("Cave-in: {percent}% a week{rising}"), theme::bold(sized(ui, 17.0)), RUST);
        if !ui.is_a_phone() {
            let key = rect.right_top() + vec2(-22.0, 22.0);
            card.painter().circle_stroke(key, 13.0, (1.5, INK));
            card.painter().text(key, Align2::CENTER_CENTER, nth + 1, theme::bold(16.0), INK);
        }
        if response.clicked() {
            booth.choose(nth);
        }
    }
}
