//! A booth game against the clock: it waits for each choice, paces the shifts, and lingers on what is worth seeing.

use super::captions::{Caption, Captions};
use super::code;
use super::programme::PROGRAMME;
use super::small_mine::{Prospect, RoofOdds, SmallMine, Turn, foremans_choice};
use shiftboss_files::Fault;
use shiftboss_game::PlayersView;
use shiftboss_game::mountain::MountainView;
use shiftboss_game::views::{Character, Drive, Work};
use shiftboss_rules::Rules;
use shiftboss_rules::units::Gp;
use std::sync::Arc;

/// The longest that each part of a turn takes. After the first two the foreman decides.
const SECONDS_TO_AIM: f32 = 15.0;
const SECONDS_TO_CHOOSE_THE_ROOF: f32 = 8.0;
const SECONDS_OF_DIGGING: f32 = 8.0;
const SECONDS_OF_LINGERING: f32 = 5.0;
const SECONDS_A_TURN: f32 = SECONDS_TO_AIM + SECONDS_TO_CHOOSE_THE_ROOF + SECONDS_OF_DIGGING + SECONDS_OF_LINGERING;
/// On a strike, a fall or a miss.
const SECONDS_ON_A_SIGHT: f32 = 2.5;
/// So many are tried for a sound one on which the foreman has a good game.
const MOUNTAINS_TRIED: u64 = 200;

#[derive(Clone, Debug)]
pub enum Step {
    /// The visitor drags a tunnel toward one of these.
    Aiming(Vec<Prospect>),
    /// He says whether this tunnel is timbered.
    Roof {
        toward: [i16; 3],
        tunnel: Box<Drive>,
        odds: RoofOdds,
    },
    Digging,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    pub take: Gp,
    /// What the foreman takes from this mountain with the same dice: if he always timbers, and if he never does.
    pub foremans: [Gp; 2],
}

impl Verdict {
    pub fn par(self) -> Gp {
        (self.foremans[0] + self.foremans[1]).times(0.5)
    }

    pub fn percent_of_par(self) -> u32 {
        (100.0 * self.take.get() / self.par().get().max(1.0)).round() as u32
    }
}

pub struct Visit {
    mine: SmallMine,
    pub step: Step,
    pub turns: usize,
    foremans: [Gp; 2],
    captions: Captions,
    /// Above 1 in a game that is too short for its turns.
    haste: f32,
    seconds_in_the_step: f32,
    lingering_seconds: f32,
    /// What this turn has left for lingering.
    spare_seconds: f32,
    shifts_due: f32,
}

impl Visit {
    /// It takes at most `seconds`, and less for a visitor who is quick.
    pub fn begin(seed: u64, seconds: u32, rules: &Arc<Rules>) -> Result<Self, Fault> {
        let turns = (seconds as f32 / SECONDS_A_TURN).round().max(1.0) as usize;
        for seed in (0..MOUNTAINS_TRIED).map(|nth| seed.wrapping_add(nth)) {
            let mine = SmallMine::on(seed, rules)?;
            if mine.known().mountain.character != Character::Sound {
                continue;
            }
            let timbered = SmallMine::on(seed, rules)?.played_by_the_foreman(turns, true);
            if timbered.known().mountain.veins.len() >= turns.min(4) {
                let bare = SmallMine::on(seed, rules)?.played_by_the_foreman(turns, false);
                return Ok(Self {
                    step: Step::Aiming(mine.prospects()),
                    mine,
                    turns,
                    foremans: [timbered.take(), bare.take()],
                    captions: Captions::default(),
                    haste: (turns as f32 * SECONDS_A_TURN / seconds as f32).max(1.0),
                    seconds_in_the_step: 0.0,
                    lingering_seconds: 0.0,
                    spare_seconds: 0.0,
                    shifts_due: 0.0,
                });
            }
        }
        Err(Fault::new("with these house rules the booth's veins cannot be struck")
            .remedy("Open the booth without them."))
    }

    pub fn view(&self) -> &Arc<PlayersView> {
        &self.mine.view.known
    }

    pub fn known(&self) -> MountainView<'_> {
        self.mine.known()
    }

    pub fn work(&self) -> Option<Work> {
        self.mine.work()
    }

    /// The first is 1.
    pub fn number_of_the_turn(&self) -> usize {
        self.mine.turns.len() + usize::from(self.is_asking())
    }

    pub fn is_asking(&self) -> bool {
        matches!(self.step, Step::Aiming(_) | Step::Roof { .. })
    }

    pub fn seconds_in_the_step(&self) -> f32 {
        self.seconds_in_the_step
    }

    /// From 0 to 1, when the foreman decides or the digging ends.
    pub fn share_of_the_step(&self) -> f32 {
        match self.step {
            Step::Aiming(_) => self.seconds_in_the_step / SECONDS_TO_AIM,
            Step::Roof { .. } => self.seconds_in_the_step / SECONDS_TO_CHOOSE_THE_ROOF,
            Step::Digging | Step::Over => 1.0 - self.mine.shifts_left as f32 / PROGRAMME.shifts_a_turn() as f32,
        }
    }

    pub fn is_digging(&self) -> bool {
        matches!(self.step, Step::Digging) && self.lingering_seconds <= 0.0
    }

    pub fn shifts_a_second(&self) -> f32 {
        PROGRAMME.shifts_a_turn() as f32 / SECONDS_OF_DIGGING
    }

    pub fn caption(&self) -> Caption {
        self.captions.current(&self.known())
    }

    pub fn take(&self) -> Gp {
        self.mine.take()
    }

    pub fn verdict(&self) -> Option<Verdict> {
        matches!(self.step, Step::Over).then(|| Verdict { take: self.take(), foremans: self.foremans })
    }

    pub fn code(&self) -> String {
        code::of(&self.mine)
    }

    /// The shortest way there, and the days that it would take.
    pub fn tunnel_to(&self, place: [i16; 3]) -> Option<(Drive, u32)> {
        self.mine.tunnel_to(place)
    }

    /// A place that no tunnel can reach is passed over.
    pub fn aim(&mut self, toward: [i16; 3]) {
        if let (Step::Aiming(_), Some((tunnel, _))) = (&self.step, self.tunnel_to(toward)) {
            self.go_on_to(Step::Roof { toward, odds: self.mine.roof_odds(&tunnel), tunnel: Box::new(tunnel) });
        }
    }

    pub fn choose_the_roof(&mut self, is_timbered: bool) {
        if let Step::Roof { toward, .. } = self.step {
            let is_begun = self.mine.begin(Turn { toward, is_timbered });
            (self.spare_seconds, self.shifts_due, self.captions) = (SECONDS_OF_LINGERING, 0.0, Captions::default());
            self.go_on_to(if is_begun { Step::Digging } else { Step::Over });
        }
    }

    /// As the foreman would: toward the most promising sign, and with timber.
    pub fn let_the_foreman_choose(&mut self) {
        match &self.step {
            Step::Aiming(prospects) => foremans_choice(prospects).into_iter().for_each(|toward| self.aim(toward)),
            _ => self.choose_the_roof(true),
        }
    }

    fn go_on_to(&mut self, step: Step) {
        (self.step, self.seconds_in_the_step) = (step, 0.0);
    }

    pub fn pass(&mut self, seconds: f32) {
        let seconds = seconds * self.haste;
        self.seconds_in_the_step += seconds;
        self.captions.pass(seconds);
        if self.is_asking() && self.share_of_the_step() >= 1.0 {
            return self.let_the_foreman_choose();
        }
        if matches!(self.step, Step::Digging) {
            self.shifts_due += (seconds - self.lingering_seconds).max(0.0) * self.shifts_a_second();
            self.lingering_seconds = (self.lingering_seconds - seconds).max(0.0);
        }
        while self.is_digging() && self.shifts_due >= 1.0 && self.mine.shifts_left > 0 {
            self.shifts_due -= 1.0;
            self.play_a_shift();
        }
        if self.is_digging() && self.mine.shifts_left == 0 {
            let prospects = self.mine.prospects();
            let is_over = self.mine.turns.len() == self.turns || prospects.is_empty();
            self.go_on_to(if is_over { Step::Over } else { Step::Aiming(prospects) });
        }
    }

    fn play_a_shift(&mut self) {
        let sights =
            |mine: &SmallMine| (mine.view.known.falls.len(), mine.known().mountain.veins.len(), mine.work().is_some());
        let (before, was_driving) = (sights(&self.mine), matches!(self.work(), Some(Work::Plan(_))));
        self.mine.play_a_shift();
        self.captions.read(&self.mine.view);
        if was_driving && self.work().is_none() && sights(&self.mine).1 == before.1 {
            self.captions.tell_of_a_miss();
        }
        if sights(&self.mine) != before {
            self.lingering_seconds = SECONDS_ON_A_SIGHT.min(self.spare_seconds);
            self.spare_seconds -= self.lingering_seconds;
        }
    }
}
