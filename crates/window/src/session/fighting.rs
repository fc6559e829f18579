//! Showing a fight in a session: the clock waits for it, and the player can skip it or break it off.

use crate::session::replay::{Part, Replay};
use crate::session::{Moment, Session};

/// Shows the first new fight, from the `first` of the game's on, unless one is being shown.
pub(super) fn show_the_next(session: &mut Session, first: usize) {
    if session.replay.is_none() {
        session.replay = Replay::of_the_next(&session.view.known, first);
    }
    if let Some(claim) = session.replay.as_ref().map(|replay| replay.fight.claim) {
        session.go_to(claim);
    }
}

/// A fight that is being broken off still ends with its present round.
pub fn skip(session: &mut Session) {
    if let Some(replay) = session.replay.as_ref().filter(|replay| replay.is_breaking_off) {
        let rounds = if let Part::Round(round, _) = replay.part() { round + 1 } else { replay.rounds_seen().max(1) };
        if rounds < replay.fight.rounds.len() {
            break_off(session, rounds);
        }
    }
    if let Some(replay) = session.replay.take() {
        session.moments.first().copied().inspect(|moment| session.go_to(moment.claim()));
        show_the_next(session, replay.nth + 1);
    }
}

pub(super) fn play_on(session: &mut Session, seconds: f32) {
    let Some(replay) = session.replay.as_mut().filter(|replay| !replay.is_paused) else { return };
    let before = replay.part();
    // No round is passed over in a slow frame.
    replay.seconds += seconds.min(0.25);
    match (before, replay.part()) {
        (Part::Round(ended, _), Part::Round(next, _)) if next > ended && replay.is_breaking_off => {
            break_off(session, next)
        }
        _ if replay.is_over() => skip(session),
        _ => {}
    }
}

/// The shift is played again with the shorter fight, and the clock stops for what has come of that.
fn break_off(session: &mut Session, rounds: usize) {
    let Some(replay) = session.replay.take() else { return };
    session.is_leaping = true;
    session.act(|game| game.break_off(replay.nth, rounds));
    (session.is_leaping, session.running, session.in_a_step) = (false, false, false);
    let known = session.view.known.clone();
    session
        .moments
        .retain(|moment| !matches!(moment, Moment::CaveIn(fall) if !known.falls.iter().any(|it| it == fall)));
    session.replay = Replay::of_the_next(&known, replay.nth);
}
