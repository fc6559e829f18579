//! A smelter or a cutter in the ruler's pay.

use super::prelude::*;
use crate::claim::Claim;

pub const HAZARD: HazardDef = HazardDef {
    title: "An informer",
    cause: "A cheat risks it in each week that his ore or stones go to a smelter or a cutter.",
    odds: |facts| facts.risk_to_a_cheat() * f64::from(facts.last_week.used_a_finisher),
    sign: &[Show(Setting::Skulker), MoveTo(Place::Camp), Run(system!(describe))],
    choices: |facts, incident, _| {
        [facts.remedy(incident, 0, "Outbid the steward", "His tally is mislaid, this time.")]
            .into_iter()
            .chain(facts.come_clean())
            .collect()
    },
    own_answers: &[&[
        Tell(News::Money, |_| "The informer takes the money, and mislays his tally.".into()),
        End(Next::Gone),
    ]],
    strike: &[LOOK_FOR_CHEATING],
    ..HazardDef::USUAL
};

fn describe(In(at): In<At>, mut incidents: IncidentWriter, claims: Claims<&Claim>) {
    let trade = if claims.get(at.claim).deposit.ore().is_some() { "smelter" } else { "cutter" };
    incidents.state(at).text =
        format!("The {trade} keeps a tally of his own, and has been seen with the ruler's steward.");
}
