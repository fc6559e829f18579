//! What is written over the booth's scene while a game is played. Nothing is under 13 points, which is 26 pixels at 1080p.

use crate::screens::booth::Booth;
use crate::ui::theme::{self, CHALK, DUST, EDGE, EMBER, INK, LAMP, PARCHMENT, RUST, STONE};
use crate::ui::widgets::{Widgets, draw_a_die, float, icon};
use bevy::math::Vec2;
use bevy_egui::egui::{Align2, Button, Color32, FontId, Rect, RichText, Sense, StrokeKind, Ui, pos2, vec2};
use shiftboss_exhibits::booth::Visit;
use shiftboss_exhibits::booth::programme::{BoothChoice, BoothDecision, PROGRAMME, Picture};
use shiftboss_rules::words::count;

const BAND_HEIGHT: f32 = 62.0;
const CARD: bevy_egui::egui::Vec2 = vec2(290.0, 150.0);

pub const STAGE: bevy::math::Rect = bevy::math::Rect { min: Vec2::new(0.0, 0.13), max: Vec2::new(1.0, 0.84) };
pub const STAGE_OVER_A_DECISION: bevy::math::Rect = bevy::math::Rect { min: STAGE.min, max: Vec2::new(1.0, 0.6) };

pub fn write(ui: &mut Ui, text: impl Into<String>, font: FontId, color: Color32) {
    ui.label(RichText::new(text).font(font).color(color));
}

pub fn invite(ui: &Ui, booth: &Booth) {
    let whole = ui.max_rect();
    float(ui, "invitation", (Align2::LEFT_TOP, whole.min + vec2(18.0, 18.0)), 300.0, |ui| {
        ui.card(theme::stone(), |ui| {
            write(ui, "Shiftboss", theme::display(54.0), LAMP);
            ui.add_space(-10.0);
            write(ui, "Run a mine by the AD&D rules. Dig fast, and mind the roof.", theme::plain(19.0), CHALK);
            ui.add_space(4.0);
            let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 46.0), Sense::hover());
            let glow = 0.88 + 0.12 * (3.0 * ui.input(|input| input.time)).sin() as f32;
            ui.painter().rect_filled(rect, 6.0, LAMP.gamma_multiply(glow));
            let press = format!("{}  Press anything to play", icon::HAND_TAP);
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, press, theme::bold(21.0), INK);
            let minutes = count(booth.terms.game_seconds.div_ceil(60), "minute");
            write(ui, format!("{} decisions, {minutes}.", PROGRAMME.decisions.len()), theme::plain(16.0), DUST);
        });
    });
}

pub fn show_the_band(ui: &Ui, visit: &Visit) {
    let (view, painter, band) = (&visit.view, ui.painter(), ui.max_rect().with_max_y(BAND_HEIGHT));
    let mine = view.mine();
    painter.rect_filled(band, 0.0, STONE);
    let played = view.now.0 as f32 / PROGRAMME.shifts() as f32;
    painter.rect_filled(Rect::from_min_size(band.left_bottom(), vec2(band.width() * played, 4.0)), 0.0, LAMP);
    painter.text(pos2(18.0, 22.0), Align2::LEFT_CENTER, &mine.claim.name, theme::display(26.0), LAMP);
    let week = format!("Your mine, in week {} of {}", view.now.week().max(1), PROGRAMME.weeks);
    painter.text(pos2(18.0, 47.0), Align2::LEFT_CENTER, week, theme::plain(15.0), DUST);

    let (chance, dead) = (mine.chance_this_week.unwrap_or(0), mine.claim.dead.len());
    let (fit, left) = (mine.crew.iter().filter(|hand| hand.is_fit()).count(), visit.seconds_left.ceil() as u32);
    let losses = if dead > 0 { format!("at work, {dead} dead") } else { "at work".into() };
    let gauges = [
        (format!("{} {}:{:02}", icon::TIMER, left / 60, left % 60), "left".into(), false),
        (format!("{} {}", icon::COINS, visit.take().rounded()), "your take".into(), false),
        (
            format!("{} {chance}%", if chance < 10 { icon::SHIELD_CHECK } else { icon::WARNING }),
            "cave-in this week".into(),
            chance >= 10,
        ),
        (format!("{} {fit}", icon::USERS_THREE), losses, fit < mine.crew.len() + dead),
    ];
    for ((figure, name, is_dire), from_the_right) in gauges.into_iter().zip([70.0, 225.0, 390.0, 530.0]) {
        let x = band.right() - from_the_right;
        painter.text(
            pos2(x, 22.0),
            Align2::CENTER_CENTER,
            figure,
            theme::bold(25.0),
            if is_dire { EMBER } else { CHALK },
        );
        painter.text(pos2(x, 47.0), Align2::CENTER_CENTER, name, theme::plain(15.0), DUST);
    }
}

pub fn show_the_caption(ui: &Ui, visit: &Visit) {
    let caption = visit.caption();
    let rect = Align2::CENTER_BOTTOM.anchor_size(ui.max_rect().center_bottom() - vec2(0.0, 14.0), vec2(780.0, 76.0));
    let (painter, accent) = (ui.painter(), if caption.is_dire { EMBER } else { LAMP });
    painter.rect(rect, 7.0, STONE, if caption.is_dire { (2.0, EMBER) } else { (1.0, EDGE) }, StrokeKind::Inside);
    let die = Rect::from_min_size(rect.min + vec2(10.0, 10.0), vec2(56.0, 56.0));
    match &caption.roll {
        Some((dice, total)) => draw_a_die(painter, die, dice, *total),
        None => _ = painter.text(die.center(), Align2::CENTER_CENTER, icon::BOOK_OPEN, theme::plain(36.0), accent),
    }
    let text = painter.layout(caption.text, theme::plain(18.0), CHALK, rect.width() - 92.0);
    let top = pos2(die.right() + 14.0, rect.center().y - text.size().y / 2.0 - 11.0);
    let rule = painter.text(top, Align2::LEFT_TOP, caption.rule, theme::bold(16.0), accent);
    painter.text(rule.right_center() + vec2(10.0, 0.0), Align2::LEFT_CENTER, caption.mark, theme::plain(14.0), DUST);
    painter.galley(top + vec2(0.0, 20.0), text, CHALK);
}

/// Returns the choice that is clicked or tapped.
pub fn ask(ui: &Ui, decision: &BoothDecision, booth: &mut Booth) -> Option<usize> {
    let (whole, painter, visit) = (ui.max_rect(), ui.painter(), &booth.visit);
    let band = whole.with_min_y(whole.bottom() - CARD.y - 76.0);
    painter.rect_filled(band, 0.0, STONE);
    let patience = Rect::from_min_size(band.min, vec2(band.width() * (1.0 - visit.decision_time_fraction()), 4.0));
    painter.rect_filled(patience, 0.0, LAMP);
    painter.text(
        band.center_top() + vec2(0.0, 32.0),
        Align2::CENTER_CENTER,
        &decision.ask,
        theme::display(28.0),
        CHALK,
    );
    let number = format!("{} of {}", visit.number_of_the_decision(), PROGRAMME.decisions.len());
    painter.text(band.left_top() + vec2(20.0, 32.0), Align2::LEFT_CENTER, number, theme::plain(16.0), DUST);
    let mut chosen = None;
    for (nth, choice) in decision.choices.iter().enumerate() {
        let x = band.center().x + (nth as f32 - (decision.choices.len() - 1) as f32 / 2.0) * (CARD.x + 16.0);
        let rect = Align2::CENTER_BOTTOM.anchor_size(pos2(x, band.bottom() - 16.0), CARD);
        let response = ui.interact(rect, ui.id().with(nth), Sense::CLICK);
        if response.hovered() && ui.input(|input| input.pointer.is_moving()) {
            booth.lit = nth;
        }
        chosen = chosen.or(response.clicked().then_some(nth));
        draw_a_choice(ui, rect, (nth, choice), &choice.figures(&visit.view), nth == booth.lit);
    }
    chosen
}

fn draw_a_choice(ui: &Ui, rect: Rect, (nth, choice): (usize, &BoothChoice), figures: &[String], is_lit: bool) {
    let painter = ui.painter();
    painter.rect(rect, 8.0, PARCHMENT, if is_lit { (5.0, LAMP) } else { (1.0, EDGE) }, StrokeKind::Outside);
    let picture = match choice.picture {
        Picture::Crew => icon::USERS_THREE,
        Picture::Pick => icon::SHOVEL,
        Picture::Shield => icon::SHIELD,
        Picture::Hammer => icon::HAMMER,
        Picture::Die => icon::DICE_FIVE,
        Picture::Moon => icon::MOON_STARS,
    };
    let inside = rect.shrink(14.0);
    painter.text(inside.min, Align2::LEFT_TOP, format!("{picture} {}", choice.label), theme::display(25.0), INK);
    let key = inside.right_top() + vec2(-12.0, 14.0);
    painter.circle_stroke(key, 13.0, (1.5, INK));
    painter.text(key, Align2::CENTER_CENTER, nth + 1, theme::bold(16.0), INK);
    painter.galley(
        inside.min + vec2(0.0, 38.0),
        painter.layout(choice.tells.clone(), theme::plain(17.0), INK, inside.width()),
        INK,
    );
    painter.text(inside.left_bottom(), Align2::LEFT_BOTTOM, figures.join("\n"), theme::bold(16.0), RUST);
}

pub fn show_idle_prompt(ui: &Ui, seconds_left: f32) {
    float(
        ui,
        "still there",
        (Align2::CENTER_TOP, ui.max_rect().center_top() + vec2(0.0, BAND_HEIGHT + 18.0)),
        520.0,
        |ui| {
            ui.card(theme::parchment(), |ui| {
                write(ui, "Still there? The foreman chose for you.", theme::display(24.0), INK);
                let seconds = count(seconds_left.ceil() as i64, "second");
                write(ui, format!("Press anything within {seconds} to keep your mine."), theme::plain(18.0), INK);
            });
        },
    );
}

pub fn offer_to_leave(ui: &Ui) -> bool {
    float(ui, "leave", (Align2::LEFT_BOTTOM, ui.max_rect().left_bottom() + vec2(4.0, -4.0)), 90.0, |ui| {
        ui.add(Button::new(format!("{} Leave", icon::X))).on_hover_text("To the title screen (Esc)").clicked()
    })
}
