//! Monsters raid a camp that they can find. Clever ones will take a share instead.

use super::prelude::*;
use crate::claim::Tenure;
use shiftboss_rules::claim::Country;

pub const HAZARD: HazardDef = HazardDef {
    title: "Raid",
    cause: "Raiders must find the camp first. Settled land has none, and a pact keeps them off.",
    takes: &["hit_dice", "creature", "count", "outcome"],
    odds: |facts| {
        let protected = f64::from(facts.rules.law.protected_percent) / 100.0;
        let wildness = match (facts.claim.plot.country, facts.claim.tenure) {
            (Country::Settled, _) => 0.0,
            (_, Tenure::Wilderness) => 1.0,
            _ => protected,
        };
        wildness * facts.exposed() * f64::from(facts.dues.pact().is_none())
    },
    sign: &[
        Gather(&[Creature::Goblin, Creature::Orc, Creature::Orc, Creature::Ogre]),
        Describe(|it| format!("{} been seen watching the camp.", it.who_does("has", "have"))),
    ],
    choices: |facts, incident, defenders| {
        let fight = facts.against_a_band(incident, defenders, false).into_iter();
        fight.chain(facts.pact(incident)).chain(facts.lie_low(incident, "Hide, and take the stock")).collect()
    },
    strike: &[Report(News::Peril, |it| format!("{} the camp.", it.who_does("raids", "raid"))), RAID],
    ..HazardDef::USUAL
};
