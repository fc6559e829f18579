//! Heavy rain, which the weather foretells by a week.

use super::prelude::*;
use shiftboss_rules::weather::Weather;

pub const HAZARD: HazardDef = HazardDef {
    title: "Heavy rain",
    family: HazardFamily::Weather,
    cause: "It comes with the season, and a shored roof has less to add it to.",
    strains: true,
    odds: |facts| {
        f64::from(
            facts.next_weeks_weather == Weather::HeavyRain && !facts.claim.site.deep && facts.shoring.bay_count() > 0,
        )
    },
    sign: &[
        Show(Setting::Storm),
        MoveTo(Place::Camp),
        Describe(|_| "Black cloud is piling up. Next week's rain will soak the roof.".into()),
    ],
    choices: |facts, incident, _| facts.against_strain(incident),
    strike: &[Run(system!(soak))],
    ..HazardDef::USUAL
};

fn soak(In(at): In<At>, mut commands: Commands, mut context: ShiftContext) {
    let formula = context.rules().strain.rain;
    let points = context.dice(at.claim).reckon(RollName::Rain, formula, " points");
    run_later(&mut commands, strain_the_roof, (at, "Heavy rain soaks the ground".into(), points));
}
