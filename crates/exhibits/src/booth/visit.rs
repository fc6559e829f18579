//! A booth game against the clock: it paces the shifts, waits for each decision, and lingers on what is worth seeing.

use super::captions::{Caption, Captions};
use super::programme::{BoothDecision, PROGRAMME};
use super::wager::{Wager, WayToPlay};
use crate::booth::WagerResult;
use shiftboss_files::Fault;
use shiftboss_game::PlayersView;
use shiftboss_rules::Rules;
use shiftboss_rules::units::Gp;
use std::sync::Arc;

/// How long the visitor has before the foreman decides for him.
const SECONDS_TO_DECIDE: f32 = 15.0;
const SECONDS_ON_A_STRIKE: f32 = 4.0;
const SECONDS_ON_A_FALL: f32 = 5.0;
const MOST_SHIFTS_A_SECOND: f32 = 21.0;
/// A vein can leave the ground early, which would cost the visitor a decision. So many mines are tried for one that does not.
const MINES_TRIED: u64 = 12;

pub struct Visit {
    wager: Wager,
    ways: Vec<WayToPlay>,
    pub view: Arc<PlayersView>,
    captions: Captions,
    pub seconds_left: f32,
    lingering_seconds: f32,
    deciding_seconds: f32,
    shifts_due: f32,
}

impl Visit {
    pub fn begin(seed: u64, seconds: u32, rules: &Arc<Rules>) -> Result<Self, Fault> {
        for nth in 0..MINES_TRIED {
            let wager = Wager::on(seed.wrapping_add(nth), rules)?;
            let ways = wager.fork().every_way();
            if ways.iter().all(|way| way.ran_its_course) {
                return Ok(Self {
                    view: Arc::new(wager.game.players_view()),
                    wager,
                    ways,
                    captions: Captions::default(),
                    seconds_left: seconds as f32,
                    lingering_seconds: 0.0,
                    deciding_seconds: 0.0,
                    shifts_due: 0.0,
                });
            }
        }
        Err(Fault::new("with these house rules the booth's mines end too soon").remedy("Open the booth without them."))
    }

    pub fn decision(&self) -> Option<&'static BoothDecision> {
        self.wager.decision(&self.view).filter(|_| !self.is_lingering())
    }

    /// The first is 1.
    pub fn number_of_the_decision(&self) -> usize {
        self.wager.decisions_made() + 1
    }

    /// The fraction of the time to decide that has passed. At 1 the foreman decides.
    pub fn decision_time_fraction(&self) -> f32 {
        self.deciding_seconds / SECONDS_TO_DECIDE
    }

    pub fn is_lingering(&self) -> bool {
        self.lingering_seconds > 0.0
    }

    pub fn is_digging(&self) -> bool {
        !self.is_lingering() && self.decision().is_none() && !self.wager.is_over(&self.view)
    }

    pub fn caption(&self) -> Caption {
        self.captions.current(&self.view)
    }

    pub fn take(&self) -> Gp {
        self.wager.take(&self.view)
    }

    pub fn verdict(&self) -> Option<WagerResult> {
        (self.wager.is_over(&self.view) && !self.is_lingering()).then(|| WagerResult::of(self.take(), &self.ways))
    }

    /// A choice that is not on offer is passed over.
    pub fn choose(&mut self, nth: usize) {
        if self.decision().is_some_and(|decision| nth < decision.choices.len()) {
            self.wager.choose(nth);
            (self.view, self.deciding_seconds) = (Arc::new(self.wager.game.players_view()), 0.0);
        }
    }

    /// The speed that ends the game on time, even if each remaining decision takes its full time.
    pub fn shifts_a_second(&self) -> f32 {
        // With nobody at work or waiting to be dug out, there is nothing to watch.
        if self.view.mine().crew.iter().all(|hand| !hand.is_fit() && hand.caught.is_none()) {
            return MOST_SHIFTS_A_SECOND;
        }
        let undecided = (PROGRAMME.decisions.len() - self.wager.decisions_made()) as f32;
        let seconds = self.seconds_left - undecided * SECONDS_TO_DECIDE - SECONDS_ON_A_FALL - 1.0;
        ((PROGRAMME.shifts() - self.view.now.0) as f32 / seconds.max(0.01)).min(MOST_SHIFTS_A_SECOND)
    }

    pub fn pass(&mut self, seconds: f32) {
        self.seconds_left = (self.seconds_left - seconds).max(0.0);
        self.lingering_seconds -= seconds;
        self.captions.pass(seconds);
        if self.decision().is_some() {
            self.deciding_seconds += seconds;
            if self.decision_time_fraction() >= 1.0 {
                self.choose(0);
            }
        } else if self.is_digging() {
            self.shifts_due += seconds * self.shifts_a_second();
        }
        while self.is_digging() && self.shifts_due >= 1.0 {
            self.shifts_due -= 1.0;
            self.play_a_shift();
        }
    }

    fn play_a_shift(&mut self) {
        self.wager.play_a_shift();
        let view = self.wager.game.view(true);
        self.captions.read(&view);
        let before = std::mem::replace(&mut self.view, view.known);
        if self.view.falls.len() > before.falls.len() {
            self.lingering_seconds = SECONDS_ON_A_FALL;
        } else if self.view.mine().claim.stage != before.mine().claim.stage {
            self.lingering_seconds = SECONDS_ON_A_STRIKE;
        }
    }
}
