//! Chaotic creatures break their pact, with no warning but their nature.

use super::prelude::*;
use crate::ore::dues::Dues;

pub const HAZARD: HazardDef = HazardDef {
    title: "A broken pact",
    cause: "A pact with chaotic creatures can be broken in any week, without warning.",
    takes: &["hit_dice", "creature", "count", "outcome"],
    odds: |facts| f64::from(facts.dues.pact().is_some_and(Creature::is_chaotic)),
    sign: &[
        Run(system!(name_the_partner)),
        Gather(&[Creature::Ogre]),
        Describe(|_| "The pact is about to be broken.".into()),
    ],
    strike: &[
        Run(system!(|In(at): In<At>, mut claims: Claims<&mut Dues>| claims.get_mut(at.claim).end_the_pact())),
        Report(News::Peril, |it| {
            format!("{} in friendship, and {} on the camp.", it.who_does("comes", "come"), it.verb("falls", "fall"))
        }),
        RAID,
    ],
    ..HazardDef::USUAL
};

fn name_the_partner(In(at): In<At>, mut incidents: IncidentWriter, claims: Claims<&Dues>) {
    let presets = incidents.presets(at);
    presets.creature = presets.creature.or(claims.get(at.claim).pact());
}
