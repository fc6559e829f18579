//! What can befall a mine. Each hazard has a cause, a sign, a sight and a choice, and is one file in `kinds`.
//!
//! A hazard is checked each week, or scripted, or met in the rock. It then becomes an [`Incident`],
//! which shows its sign, waits for an answer, strikes, and may stay a while.

mod answers;
mod combat;
mod course;
mod facts;
mod hidden;
mod incident;
mod kinds;
mod odds;

pub use answers::{Answer, Choice, obey};
pub use combat::Defenders;
pub use course::{check_for_hazards, one_is_afoot, play_incidents};
pub use facts::Facts;
pub use hidden::{Bend, Given, Hidden, Pocket, ScriptedEvent};
pub use incident::{Band, Incident, Landmark, Perils, Phase, Place, Setting};
pub use kinds::EventKind;

use super::field::Mine;
use super::office::{Hazard, Options};
use crate::rules::Rules;
use crate::rules::claim::HazardRow;
use crate::rules::named::Named;

/// What becomes of an incident.
#[derive(Clone, Copy, PartialEq)]
pub enum Next {
    GoesOn,
    /// It is over, and its aftermath is seen for a day.
    Over,
    /// It leaves nothing to see.
    Gone,
}

/// One hazard. Its figures are the row of its name in `assets/rules/hazards.toml`.
pub struct Threat {
    pub title: &'static str,
    pub family: Hazard,
    /// What the player can do about its odds, in a sentence.
    pub cause: &'static str,
    /// The keys of a sheet's event that it heeds. One that takes an "outcome" ends in a fight.
    pub takes: &'static [&'static str],
    /// It changes a DM's world, and so waits for his yes.
    pub upheaval: bool,
    pub needs_a_tunnel: bool,
    /// It lies ahead of a face, and strikes when it is dug into.
    pub in_the_rock: bool,
    /// It only adds to the chance of a cave-in, so a mine needs no crew or tunnel to feel it.
    pub strains: bool,
    /// How much there is of its cause. The weekly chance is in proportion to it.
    pub odds: fn(&Facts) -> f64,
    /// Sets out the sign: its words, its place and who is coming.
    pub foretell: fn(&mut Mine, &mut Incident) -> Next,
    pub choices: fn(&Facts, &Incident, &Defenders) -> Vec<Choice>,
    /// For the choices that are [`Answer::Own`]. The price has been paid.
    pub answer: fn(&mut Mine, &mut Incident, u8) -> Next,
    pub strike: fn(&mut Mine, &mut Incident) -> Next,
    pub beaten: fn(&mut Mine, &mut Incident),
    /// When it has stayed its time.
    pub leave: fn(&mut Mine, &mut Incident),
}

impl Threat {
    /// What a hazard need not say for itself.
    pub const USUAL: Self = Self {
        title: "",
        family: Hazard::Claim,
        cause: "",
        takes: &[],
        upheaval: false,
        needs_a_tunnel: false,
        in_the_rock: false,
        strains: false,
        odds: |_| 0.0,
        foretell: |_, _| Next::GoesOn,
        choices: |_, _, _| Vec::new(),
        answer: |_, _, _| Next::Over,
        strike: |_, _| Next::Over,
        beaten: |_, _| {},
        leave: course::band_moves_on,
    };
}

impl EventKind {
    pub fn row(self, rules: &Rules) -> HazardRow {
        rules.hazards.rows.get(self.name()).copied().unwrap_or_default()
    }

    pub fn is_fought(self) -> bool {
        self.threat().takes.contains(&"outcome")
    }

    /// This week's chance, in thousandths.
    pub fn per_mille(self, facts: &Facts, options: &Options) -> u32 {
        let threat = self.threat();
        let switched_off = !options.hazards.contains(&threat.family) || threat.upheaval && !options.upheavals;
        if switched_off || threat.needs_a_tunnel && facts.claim.site.is_placer() {
            return 0;
        }
        match (threat.odds)(facts) {
            ..=0.0 => 0,
            cause => {
                let row = self.row(facts.rules);
                (10.0 * row.percent * cause / row.per).round().min(1000.0) as u32
            }
        }
    }
}
