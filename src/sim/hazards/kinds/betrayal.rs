//! Chaotic creatures break their pact, with no warning but their nature.

use super::*;

pub const THREAT: Threat = Threat {
    title: "A broken pact",
    cause: "A pact with chaotic creatures can be broken in any week, without warning.",
    takes: &["hit_dice", "creature", "count", "outcome"],
    odds: |facts| f64::from(facts.dues.pact().is_some_and(Creature::is_chaotic)),
    foretell: |mine, incident| {
        let partner = mine.it.dues.pact().unwrap_or(Creature::Ogre);
        mine.muster_band(incident, &[partner], 1.0);
        incident.text = "The pact is about to be broken.".into();
        Next::GoesOn
    },
    strike: |mine, incident| {
        mine.it.dues.levies.retain(|levy| levy.pact_with.is_none());
        let (comes, falls) = (incident.verb("comes", "come"), incident.verb("falls", "fall"));
        mine.report(
            incident,
            News::Peril,
            format!("{} {comes} in friendship, and {falls} on the camp.", incident.who()),
        );
        mine.raid(incident)
    },
    ..Threat::USUAL
};
