//! The weather over the whole region, known a week ahead.

use super::claim::ClaimId;
use super::office::{Hazard, Office};
use crate::rules::rolls::{RollName, Roller};
use crate::rules::weather::{Season, Weather};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sky {
    pub first_season: Season,
    pub weather: Weather,
    pub next_week: Weather,
}

impl Default for Sky {
    fn default() -> Self {
        Self { first_season: Season::Spring, weather: Weather::Fair, next_week: Weather::Fair }
    }
}

pub fn turn_the_weather(mut office: Office, mut sky: ResMut<Sky>) {
    sky.weather = std::mem::replace(&mut sky.next_week, Weather::Fair);
    if office.plays(Hazard::Weather) {
        let season = sky.first_season.in_week(office.now().week() + 1);
        let (rules, mut dice) = office.dice(ClaimId::default());
        sky.next_week = dice.look_up(RollName::Weather, rules.weather_in(season));
    }
}
