//! The weather over the whole region, known a week ahead.

use crate::common::context::ShiftContext;
use crate::common::ids::ClaimId;
use crate::common::rulebook::HazardFamily;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::rolls::{RollName, Roller};
use shiftboss_rules::weather::{Season, Weather, weather_in};

#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WeatherState {
    pub first_season: Season,
    pub this_week: Weather,
    pub next_week: Weather,
}

impl Default for WeatherState {
    fn default() -> Self {
        Self { first_season: Season::Spring, this_week: Weather::Fair, next_week: Weather::Fair }
    }
}

pub fn roll_the_weather(mut context: ShiftContext, mut weather: ResMut<WeatherState>) {
    weather.this_week = std::mem::replace(&mut weather.next_week, Weather::Fair);
    if context.options().plays(HazardFamily::Weather) {
        let table = weather_in(context.rules(), weather.first_season.in_week(context.now().week() + 1));
        weather.next_week = context.dice(ClaimId::default()).look_up(RollName::Weather, table);
    }
}
