//! What a hazard's odds and choices may depend on. None of it is secret, so the player can be shown both.

use crate::claim::index::Claims;
use crate::claim::land::Land;
use crate::claim::weather::WeatherState;
use crate::claim::{Claim, Stage, Tenure};
use crate::common::context::Clock;
use crate::common::ids::ClaimId;
use crate::common::rulebook::{Options, Rulebook};
use crate::ore::dues::Dues;
use crate::ore::finishing::Works;
use crate::ore::output::WeeklyOutput;
use crate::ore::secrecy::{Exposure, Secrecy};
use crate::workings::access::{Access, AccessItem};
use crate::workings::landmarks::{Landmark, Landmarks};
use crate::workings::sets::Shoring;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use shiftboss_rules::Rules;
use shiftboss_rules::units::Gp;
use shiftboss_rules::weather::Weather;

pub struct HazardFacts<'a> {
    pub rules: &'a Rules,
    pub options: &'a Options,
    pub claim: &'a Claim,
    pub shoring: &'a Shoring,
    pub access: AccessItem<'a, 'a>,
    pub last_week: &'a WeeklyOutput,
    pub dues: &'a Dues,
    pub landmarks: &'a [Landmark],
    pub exposure: Exposure,
    pub way_is_known: bool,
    pub next_weeks_weather: Weather,
    pub ruler_is_strong: bool,
}

impl HazardFacts<'_> {
    /// The mine's exposure, from 0 to 1.
    pub fn exposed(&self) -> f64 {
        f64::from(self.exposure.percent) / 100.0
    }

    /// 1 under a strong ruler's charter, less under a weak one's, and 0 with no charter.
    pub fn rulers_vigilance(&self) -> f64 {
        let strength = if self.ruler_is_strong { 1.0 } else { f64::from(self.rules.law.weak_percent) / 100.0 };
        strength * f64::from(self.claim.tenure == Tenure::Charter)
    }

    /// The ruler's vigilance if he has been cheated, and otherwise 0.
    pub fn risk_to_a_cheat(&self) -> f64 {
        self.rulers_vigilance() * f64::from(self.dues.withheld > Gp::ZERO)
    }

    /// Last week's feet of digging. Deep in bedrock they count double.
    pub fn new_ground(&self) -> f64 {
        let depth_factor = if self.claim.site.deep { 2.0 } else { 1.0 };
        self.last_week.dug.get() * f64::from(self.claim.stage == Stage::Working) * depth_factor
    }
}

#[derive(SystemParam)]
pub struct FactReader<'w, 's> {
    clock: Res<'w, Clock>,
    rulebook: Res<'w, Rulebook>,
    land: Res<'w, Land>,
    weather: Res<'w, WeatherState>,
    claims: Claims<
        'w,
        's,
        (
            (&'static Claim, &'static Shoring, Access, &'static Landmarks),
            (&'static WeeklyOutput, &'static Dues, &'static Secrecy, &'static Works),
        ),
    >,
}

impl FactReader<'_, '_> {
    pub fn of(&self, id: ClaimId) -> HazardFacts<'_> {
        let ((claim, shoring, access, landmarks), (last_week, dues, secrecy, works)) = self.claims.get(id);
        let Rulebook { rules, options, .. } = &*self.rulebook;
        HazardFacts {
            rules,
            options,
            claim,
            shoring,
            access: AccessItem { routes: access.routes, rubble: access.rubble, closures: access.closures },
            last_week,
            dues,
            landmarks: &landmarks.0,
            exposure: secrecy.exposure((claim, access.routes.open_exits), works, last_week, self.clock.0, rules),
            way_is_known: secrecy.known,
            next_weeks_weather: self.weather.next_week,
            ruler_is_strong: self.land.region.ruler.strong,
        }
    }
}
