//! A smelter or a cutter in the ruler's pay.

use super::*;

pub const THREAT: Threat = Threat {
    title: "An informer",
    cause: "A cheat risks it in each week that his ore or stones go to a smelter or a cutter.",
    odds: |facts| facts.cheats_peril() * f64::from(facts.takings.used_a_finisher),
    foretell: |mine, incident| {
        let trade = if mine.it.claim.deposit.ore().is_some() { "smelter" } else { "cutter" };
        (incident.setting, incident.place) = (Setting::Skulker, Place::Camp);
        incident.text = format!("The {trade} keeps a tally of his own, and has been seen with the ruler's steward.");
        Next::GoesOn
    },
    choices: |facts, incident, _| {
        [facts.remedy(incident, 0, "Outbid the steward", "His tally is mislaid, this time.")]
            .into_iter()
            .chain(facts.come_clean())
            .collect()
    },
    answer: |mine, _, _| {
        mine.tell(News::Money, "The informer takes the money, and mislays his tally.");
        Next::Gone
    },
    strike: |mine, incident| mine.look_for_cheating(incident, "The informer"),
    ..Threat::USUAL
};
