//! What a DM does with a session: weeks away, typed dice, changed rolls and the time-lapse.

use crate::session::Session;
use crate::session::time_lapse::TimeLapse;
use shiftboss_game::views::OrderResult;
use shiftboss_game::{Game, Reply};
use shiftboss_rules::calendar::SHIFTS_PER_DAY;
use shiftboss_rules::words::{agree, count};
use std::sync::Arc;

/// A time-lapse has a frame for each day, up to this many.
const MOST_FRAMES: u32 = 90;

pub fn go_away(session: &mut Session, weeks: u32) {
    session.absence = Some(session.view.known.clone());
    leap(session, |game| game.go_away(weeks));
}

pub fn change_roll(session: &mut Session, nth: usize, total: u32) {
    leap(session, |game| game.change_roll(nth, total));
}

/// Runs `through_time` without stopping for events, which are reported afterwards.
fn leap(session: &mut Session, through_time: impl FnOnce(&mut Game) -> OrderResult) {
    session.run(false);
    session.moments.clear();
    session.is_leaping = true;
    session.act(through_time);
    finish_time_skip_if_ready(session);
}

pub fn answer(session: &mut Session, reply: Reply) {
    session.running &= reply != Reply::StopHere;
    session.act(|game| game.answer(reply));
    finish_time_skip_if_ready(session);
}

fn finish_time_skip_if_ready(session: &mut Session) {
    if session.question().is_some() {
        return;
    }
    // The report of a leap tells its deaths.
    if std::mem::take(&mut session.is_leaping) {
        session.obituaries = Default::default();
    }
    session.absence.take_if(|before| before.now >= session.view.known.now);
    if let dropped @ 1.. = session.game.take_dropped_orders() {
        let was = agree(dropped, "was", "were");
        session
            .remarks
            .say(format!("{} could no longer be carried out, and {was} dropped.", count(dropped, "order")), true);
    }
}

/// The last absence, for the players to watch.
pub fn time_lapse(session: &mut Session) -> Option<TimeLapse> {
    let (start, focus) = (session.absence.as_ref()?.now, session.view.known.focus);
    let days = session.game.now().0.saturating_sub(start.0).div_ceil(SHIFTS_PER_DAY);
    let views = session.game.views_since(start, days.clamp(1, MOST_FRAMES));
    TimeLapse::of(views.iter().map(|view| Arc::new(view.looking_at(focus))).collect())
}
