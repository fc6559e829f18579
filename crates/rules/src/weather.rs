//! The seasons, and each week's weather.

use super::Rules;
use super::table::RollTable;
use crate::named;
use crate::named::Named;

const WEEKS_PER_SEASON: u32 = 12;

named! {
    Season { Spring = "spring", Summer = "summer", Autumn = "autumn" | "fall", Winter = "winter" }
}

named! {
    Weather {
        Fair = "fair",
        SteadyRain = "steady rain",
        HeavyRain = "heavy rain",
        ThinSnow = "thin snow",
        DeepSnow = "deep snow",
    }
}

impl Season {
    /// The season in `week`, for a game whose first week starts season `self`.
    pub fn in_week(self, week: u32) -> Self {
        Self::ALL[(self as usize + ((week - 1) / WEEKS_PER_SEASON) as usize) % Self::ALL.len()]
    }
}

impl Weather {
    pub fn is_rain(self) -> bool {
        matches!(self, Self::SteadyRain | Self::HeavyRain)
    }

    pub fn is_snow(self) -> bool {
        matches!(self, Self::ThinSnow | Self::DeepSnow)
    }
}

pub fn weather_in(rules: &Rules, season: Season) -> &RollTable<Weather> {
    [&rules.spring, &rules.summer, &rules.autumn, &rules.winter][season as usize]
}
