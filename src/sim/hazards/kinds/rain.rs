//! Heavy rain, which the weather foretells by a week.

use super::*;
use crate::rules::weather::Weather;

pub const THREAT: Threat = Threat {
    title: "Heavy rain",
    family: Hazard::Weather,
    cause: "It comes with the season, and a shored roof has less to add it to.",
    strains: true,
    odds: |facts| {
        f64::from(
            facts.next_weeks_weather == Weather::HeavyRain
                && !facts.claim.site.deep
                && facts.timbering.length_count() > 0,
        )
    },
    foretell: |_, incident| {
        (incident.setting, incident.place) = (Setting::Storm, Place::Camp);
        incident.text = "Black cloud is piling up. Next week's rain will soak the roof.".into();
        Next::GoesOn
    },
    choices: |facts, incident, _| facts.against_strain(incident),
    strike: |mine, incident| {
        let formula = mine.rules.strain.rain;
        let points = mine.dice().reckon(RollName::Rain, formula, " points");
        mine.strain(incident, "Heavy rain soaks the ground", points)
    },
    ..Threat::USUAL
};
