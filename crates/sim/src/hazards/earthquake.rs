//! An earthquake, foretold by a week of small tremors.

use super::prelude::*;

pub const HAZARD: HazardDef = HazardDef {
    title: "Earthquake",
    family: HazardFamily::Weather,
    cause: "Nothing stops a quake, but a shored roof has less to add it to.",
    strains: true,
    odds: |facts| f64::from(facts.shoring.bay_count() > 0),
    sign: &[
        Show(Setting::Tremor),
        MoveTo(Place::Camp),
        Describe(|_| "Small tremors shake grit from the roof. A quake is coming next week.".into()),
    ],
    choices: |facts, incident, _| facts.against_strain(incident),
    strike: &[Run(system!(shake))],
    ..HazardDef::USUAL
};

fn shake(In(at): In<At>, mut commands: Commands, mut context: ShiftContext) {
    let formula = context.rules().strain.quake;
    let points = context.dice(at.claim).reckon(RollName::Quake, formula, " points");
    run_later(&mut commands, strain_the_roof, (at, "An earthquake shakes the ground".into(), points));
}
