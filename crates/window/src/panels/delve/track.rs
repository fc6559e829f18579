//! The track of turns: how long the light and the spells will last, and when the next rest and wandering check fall.

use crate::ui::theme;
use crate::ui::theme::{CHALK, DUST, EDGE, EMBER, GHOST, INK, LAMP, SLAB};
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::{Align2, Painter, Rect, Ui, pos2, vec2};
use shiftboss_game::PlayersView;
use shiftboss_game::views::{Known, OpeningId, Spell};
use shiftboss_rules::exploring::{TURNS_PER_SHIFT, Ticks};
use shiftboss_rules::odds::Odds;
use shiftboss_rules::words::{capitalised, count};

const TURNS_SHOWN: u32 = 10;

/// "Level 1, turn 7". The level is the one that the party believes it is on.
pub fn whereabouts(known: Known) -> String {
    format!(
        "Level {}, turn {}, moving {}\"",
        known.here().drawn.level + 1,
        known.expedition.now.turn(),
        known.expedition.inches(known.rules)
    )
}

/// `considered` is the time of a deed that has not been chosen yet.
pub fn draw(painter: &Painter, rect: Rect, known: Known, considered: Option<Ticks>, shows_checks: bool) {
    let (it, painter) = (known.expedition, &painter.with_clip_rect(rect));
    let first = it.now.turn() - 1;
    let x_of = |time: Ticks| {
        rect.left() + rect.width() * (time.0 as f32 / Ticks::TURN.0 as f32 - first as f32) / TURNS_SHOWN as f32
    };
    let lane = |top: f32, bottom: f32| rect.lerp_inside([0.0, top]).y..=rect.lerp_inside([0.0, bottom]).y;
    let size = rect.height() / 56.0;
    let now = x_of(it.now);
    painter.rect_filled(Rect::from_x_y_ranges(rect.left()..=now, rect.y_range()), 0.0, SLAB);
    let rest_at = x_of(it.rest_due.max(it.now));
    for turn in first..first + TURNS_SHOWN {
        let to = x_of(Ticks::TURN.times(turn + 1));
        painter.vline(to - 1.0, rect.y_range(), (1.0, EDGE));
        // Skips a turn number that the label of the next rest would overlap.
        if (rest_at..rest_at + 72.0 * size).contains(&(to - 4.0)) {
            continue;
        }
        painter.text(
            pos2(to - 6.0, rect.top() + 9.0 * size),
            Align2::RIGHT_CENTER,
            turn + 1,
            theme::plain((11.0 * size).max(12.5)),
            DUST.gamma_multiply(0.7),
        );
    }
    if let Some(time) = considered {
        painter.rect_filled(
            Rect::from_x_y_ranges(now..=x_of(it.now + time), rect.y_range()),
            0.0,
            CHALK.gamma_multiply(0.22),
        );
    }
    let mut spans = Vec::new();
    spans.extend(it.flame.map(|(light, until)| (icon::FLAME, light.to_string(), until, LAMP)));
    spans.extend(
        (it.finds_traps_until > it.now)
            .then(|| (icon::EYE, Spell::FindTraps.to_string(), it.finds_traps_until, theme::WATER)),
    );
    // Draws the longest first, so that shorter spans lie on top with their labels visible.
    spans.sort_by_key(|(_, _, until, _)| std::cmp::Reverse(*until));
    for (icon, name, until, color) in spans {
        let bar = Rect::from_x_y_ranges(now..=x_of(until).min(rect.right()), lane(0.7, 0.97));
        painter.rect_filled(bar, 4.0, color);
        let words = format!("{icon} {name}, {}", count(until.since(it.now).whole_turns(), "turn"));
        let (at, anchor, ink) = if bar.width() > 125.0 * size {
            (bar.right() - 5.0, Align2::RIGHT_CENTER, INK)
        } else {
            (bar.right() + 5.0, Align2::LEFT_CENTER, color)
        };
        painter.text(pos2(at, bar.center().y), anchor, words, theme::bold((12.0 * size).max(12.5)), ink);
    }
    if it.flame.is_none() {
        let words = format!(
            "{} {}",
            icon::MOON,
            it.sees_by().map_or("no light".into(), |light| format!("no light but {light}"))
        );
        painter.text(
            pos2(now + 6.0, rect.bottom() - 9.0 * size),
            Align2::LEFT_CENTER,
            words,
            theme::bold((12.0 * size).max(12.5)),
            EMBER,
        );
    }
    let mark = |time: Ticks, height: f32, words: String, color| {
        let at = pos2(x_of(time.max(it.now)), rect.lerp_inside([0.0, height]).y);
        painter.vline(at.x, at.y - 7.0 * size..=at.y + 7.0 * size, (2.0, color));
        painter.text(at + vec2(4.0, 0.0), Align2::LEFT_CENTER, words, theme::bold((12.0 * size).max(12.5)), color);
    };
    let checks = (0..TURNS_SHOWN).map(|nth| it.next_check + Ticks::TURN.times(nth * known.rules.wandering.every_turns));
    let is_narrow = x_of(it.now + Ticks::TURN.times(known.rules.wandering.every_turns)) - now < 122.0;
    let name = if is_narrow { "check" } else { "wandering check" };
    for time in checks.filter(|_| shows_checks) {
        let name = if time == it.next_check && it.party.boons.is_empty() { name } else { "" };
        mark(time, 0.52, format!("{} {name}", icon::PAW_PRINT), EMBER);
    }
    let rest = if it.is_weary() { "weary" } else { "rest" };
    mark(it.rest_due, 0.2, format!("{} {rest}", icon::BED), if it.is_weary() { EMBER } else { CHALK });
    // Each boon is named where it ends, or at the track's end if it outlasts that.
    let mut boons: Vec<_> = it.party.boons.iter().filter_map(|active| Some((active.until?, active.boon))).collect();
    boons.sort();
    let mut free_from = now;
    for (until, boon) in boons {
        let end = x_of(until).min(rect.right());
        painter.hline(now..=end, rect.lerp_inside([0.0, 0.66]).y, (2.5 * size, GHOST));
        let left = until.since(it.now);
        let words = format!(
            "{} {boon}, {}",
            icon::SPARKLE,
            if left > Ticks::TURN { count(left.whole_turns(), "turn") } else { left.to_string() }
        );
        let galley = painter.layout_no_wrap(words, theme::bold((12.0 * size).max(12.5)), GHOST);
        let left = (end + 3.0).min(rect.right() - galley.size().x).max(free_from);
        let place = Align2::LEFT_CENTER.anchor_size(pos2(left, rect.lerp_inside([0.0, 0.52]).y), galley.size());
        painter.rect_filled(place, 3.0, theme::STONE);
        painter.galley(place.min, galley, GHOST);
        free_from = place.right() + 6.0;
    }
    painter.vline(now, rect.y_range(), (2.0, CHALK));
}

pub fn explain(ui: &mut Ui, known: Known, shows_checks: bool) {
    let it = known.expedition;
    let within = |time: Ticks| if time <= it.now { "now".into() } else { format!("in {}", time.since(it.now)) };
    ui.label("A turn is ten minutes, and a round is one.");
    if shows_checks {
        ui.figure(format!("Wandering check, {}", Odds::in_6(known.rules.wandering.in_6)), within(it.next_check));
    }
    ui.figure("A rest is due", within(it.rest_due));
    for active in &it.party.boons {
        ui.figure(
            capitalised(active.boon),
            active.until.map_or("lasts".into(), |until| format!("ends {}", within(until))),
        );
    }
    it.flame.inspect(|(light, until)| _ = ui.figure(format!("The {light} goes out"), within(*until)));
    ui.figure(
        "The mine's next shift ends",
        within(Ticks::TURN.times(TURNS_PER_SHIFT * it.now.turn().div_ceil(TURNS_PER_SHIFT))),
    );
}

/// What the place that the party is in is called.
pub fn title_of(view: &PlayersView, known: Known) -> String {
    let OpeningId(claim, nth) = known.expedition.opening;
    let name = view.mine_at(claim).affairs.landmarks.get(nth).and_then(|place| place.name);
    name.map_or_else(|| format!("The {}", known.expedition.kind), |name| name.get().clone())
}
