//! Searching an area for a find: how long it takes, and the odds.

use super::Rules;
use super::calendar::SHIFTS_PER_DAY;
use super::table::marked;
use crate::weather::{Season, Weather};
use serde::{Deserialize, Serialize};

marked!(Prospecting { days: u32, wisdom_penalty: u32 });
marked!(Delays { steady_rain: u32, rough_ground: u32, winter: u32, thin_snow: u32 });
marked!(Gorge { percent: u32, search_gp: f64, bridge_gp_per_ft: f64 });

#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    pub wisdom: u32,
    /// How often anyone has searched here before.
    pub earlier_searches: u32,
    pub rough: bool,
    pub season: Season,
    pub weather: Weather,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub shifts: u32,
    /// A find is made on d20 at or under this.
    pub target: u32,
    /// What lengthens it, each with the percentage that it adds.
    pub delays: Vec<(String, u32)>,
}

pub fn search_terms(rules: &Rules, conditions: Conditions) -> Result<Terms, &'static str> {
    let Conditions { wisdom, earlier_searches, rough, season, weather } = conditions;
    let target = wisdom.saturating_sub(rules.prospecting.wisdom_penalty).saturating_sub(earlier_searches).min(20);
    if weather == Weather::DeepSnow {
        return Err("Deep snow hides the ground: no search can start this week.");
    }
    if target == 0 {
        return Err("A search here can no longer succeed.");
    }
    let delays = [
        (weather.is_rain(), "rain", rules.delays.steady_rain),
        (weather == Weather::ThinSnow, "thin snow", rules.delays.thin_snow),
        (rough, "rough ground", rules.delays.rough_ground),
        (season == Season::Winter, "short winter days", rules.delays.winter),
    ];
    let delays: Vec<_> = delays.into_iter().filter(|delay| delay.0).map(|(_, why, by)| (why.into(), by)).collect();
    let percent = 100 + delays.iter().map(|(_, by)| u64::from(*by)).sum::<u64>();
    let shifts = u64::from(rules.prospecting.days * SHIFTS_PER_DAY) * u64::from(earlier_searches + 1) * percent;
    Ok(Terms { shifts: shifts.div_ceil(100).min(super::limits::SHIFTS.into()) as u32, target, delays })
}
