//! What a hazard's odds and choices may depend on. None of it is secret, so the player can be shown both.

use super::Landmark;
use crate::rules::Rules;
use crate::rules::units::Gp;
use crate::rules::weather::Weather;
use crate::sim::claim::{Claim, Stage, Tenure};
use crate::sim::dues::Dues;
use crate::sim::field::Mine;
use crate::sim::office::Hazard;
use crate::sim::rubble::Rubble;
use crate::sim::shoring::{LengthId, Timbering, within_reach};
use crate::sim::stock::Takings;

pub struct Facts<'a> {
    pub rules: &'a Rules,
    pub claim: &'a Claim,

    pub timbering: &'a Timbering,
    pub rubble: &'a Rubble,
    pub takings: &'a Takings,
    pub dues: &'a Dues,
    /// In percent.
    pub exposure: u32,
    pub way_is_known: bool,
    pub roof_can_fall: bool,
    pub next_weeks_weather: Weather,
    pub ruler_is_strong: bool,
    pub landmarks: &'a [Landmark],
}

impl Facts<'_> {
    pub fn exposed(&self) -> f64 {
        f64::from(self.exposure) / 100.0
    }

    /// 1 under a strong ruler's charter, less under a weak one's, and 0 with no charter.
    pub fn rulers_vigilance(&self) -> f64 {
        let strength = if self.ruler_is_strong { 1.0 } else { f64::from(self.rules.law.weak_percent) / 100.0 };
        strength * f64::from(self.claim.tenure == Tenure::Charter)
    }

    /// As the ruler's vigilance, if he has been cheated.
    pub fn cheats_peril(&self) -> f64 {
        self.rulers_vigilance() * f64::from(self.dues.withheld > Gp::ZERO)
    }

    /// Last week's feet along the vein. Deep in bedrock they count double.
    pub fn new_ground(&self) -> f64 {
        self.takings.dug.get()
            * f64::from(self.claim.stage == Stage::Working)
            * if self.claim.site.deep { 2.0 } else { 1.0 }
    }

    pub fn can_be_reached(&self, length: LengthId) -> bool {
        length.nth < within_reach(length.passage, self.claim, self.rubble)
    }
}

impl Mine<'_, '_, '_> {
    pub fn facts(&self) -> Facts<'_> {
        let it = &self.it;
        Facts {
            rules: &self.rules,
            claim: &it.claim,

            timbering: &it.timbering,
            rubble: it.rubble,
            takings: &it.takings,
            dues: &it.dues,
            exposure: it.secrecy.exposure(&it.claim, (&it.works, &it.takings), self.now(), &self.rules).percent,
            way_is_known: it.secrecy.known,
            roof_can_fall: self.office.plays(Hazard::CaveIns),
            next_weeks_weather: self.sky.next_week,
            ruler_is_strong: self.land.region.ruler.strong,
            landmarks: &it.perils.landmarks,
        }
    }
}
