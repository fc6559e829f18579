//! Monsters raid a camp that they can find. Clever ones will take a share instead.

use super::*;
use crate::rules::claim::Country;
use crate::sim::claim::Tenure;

pub const THREAT: Threat = Threat {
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
    foretell: |mine, incident| {
        mine.muster_band(incident, &[Creature::Goblin, Creature::Orc, Creature::Orc, Creature::Ogre], 1.0);
        incident.text = format!("{} {} been seen watching the camp.", incident.who(), incident.verb("has", "have"));
        Next::GoesOn
    },
    choices: |facts, incident, defenders| {
        let fight = facts.against_a_band(incident, defenders, false).into_iter();
        fight.chain(facts.pact(incident)).chain(facts.lie_low(incident, "Hide, and take the stock")).collect()
    },
    strike: |mine, incident| {
        mine.report(incident, News::Peril, format!("{} {} the camp.", incident.who(), incident.verb("raids", "raid")));
        mine.raid(incident)
    },
    ..Threat::USUAL
};
