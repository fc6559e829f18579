//! An earthquake, foretold by a week of small tremors.

use super::*;

pub const THREAT: Threat = Threat {
    title: "Earthquake",
    family: Hazard::Weather,
    cause: "Nothing stops a quake, but a shored roof has less to add it to.",
    strains: true,
    odds: |facts| f64::from(facts.timbering.length_count() > 0),
    foretell: |_, incident| {
        (incident.setting, incident.place) = (Setting::Tremor, Place::Camp);
        incident.text = "Small tremors shake grit from the roof. A quake is coming next week.".into();
        Next::GoesOn
    },
    choices: |facts, incident, _| facts.against_strain(incident),
    strike: |mine, incident| {
        let formula = mine.rules.strain.quake;
        let points = mine.dice().reckon(RollName::Quake, formula, " points");
        mine.strain(incident, "An earthquake shakes the ground", points)
    },
    ..Threat::USUAL
};
