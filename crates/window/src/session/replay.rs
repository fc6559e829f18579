//! A fight that has been rolled, being shown round by round.

use shiftboss_game::PlayersView;
use shiftboss_game::views::{Fight, Outcome};
use std::sync::Arc;

const APPROACH_SECONDS: f32 = 2.0;
const AFTERMATH_SECONDS: f32 = 2.5;
/// The share of a round after which its blows have landed.
pub const BLOWS_LAND: f32 = 0.45;

/// Each is shorter than the last. None depends on how many there are, which would give the end away.
fn seconds_of(round: usize) -> f32 {
    (1.9 * 0.78_f32.powi(round.min(100) as i32)).max(0.55)
}

/// How far a replay has got. Each has the share of its own time that has gone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Approach(f32),
    /// Counted from 0.
    Round(usize, f32),
    Aftermath(f32),
}

#[derive(Clone)]
pub struct Replay {
    pub fight: Arc<Fight>,
    /// Its place among the game's fights.
    pub nth: usize,
    pub seconds: f32,
    pub is_paused: bool,
    /// The defenders are to be called off when this round ends.
    pub is_breaking_off: bool,
}

impl Replay {
    /// The time into a fight that a screenshot shows.
    pub const HEIGHT_SECONDS: f32 = APPROACH_SECONDS + 1.1;

    /// The first fight that has just been fought, from the `first` of the game's on.
    pub fn of_the_next(view: &PlayersView, first: usize) -> Option<Self> {
        let mut fights = (first..).zip(view.fights.iter_from(first));
        let (nth, fight) = fights.find(|(_, it)| it.shift == view.now && !it.attackers.is_empty())?;
        // One that was broken off has been watched to its last round already.
        let rounds = (0..fight.rounds.len()).map(seconds_of).sum::<f32>();
        let seconds = if fight.outcome == Outcome::BrokenOff { APPROACH_SECONDS + rounds + 0.01 } else { 0.0 };
        Some(Self { fight: Arc::new(fight.clone()), nth, seconds, is_paused: false, is_breaking_off: false })
    }

    pub fn part(&self) -> Part {
        let mut left = self.seconds - APPROACH_SECONDS;
        if left < 0.0 {
            return Part::Approach(self.seconds / APPROACH_SECONDS);
        }
        for round in 0..self.fight.rounds.len() {
            if left < seconds_of(round) {
                return Part::Round(round, left / seconds_of(round));
            }
            left -= seconds_of(round);
        }
        Part::Aftermath(left / AFTERMATH_SECONDS)
    }

    /// How many rounds' blows have been seen to land.
    pub fn rounds_seen(&self) -> usize {
        match self.part() {
            Part::Approach(_) => 0,
            Part::Round(round, share) => round + usize::from(share > BLOWS_LAND),
            Part::Aftermath(_) => self.fight.rounds.len(),
        }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.part(), Part::Aftermath(1.0..))
    }
}
