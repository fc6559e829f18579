//! The ruler's watchers, who count the loads from a distance.

use super::prelude::*;

pub const HAZARD: HazardDef = HazardDef {
    title: "Watchers",
    cause: "They come to a mine that has cheated the ruler, and see less of a hidden one.",
    odds: |facts| facts.risk_to_a_cheat() * facts.exposed(),
    sign: &[
        GatherExactly(2, Creature::Soldier),
        Describe(|_| "Men in the ruler's colours lie up on the rise all day, counting the loads.".into()),
    ],
    choices: |facts, incident, _| {
        facts.lie_low(incident, "Give them nothing to count").into_iter().chain(facts.come_clean()).collect()
    },
    strike: &[
        MoveTo(Place::Outskirts),
        WhenIt(
            |it| it.lying_low,
            &[Tell(News::Work, |_| "The watchers see an idle mine, and go home.".into()), End(Next::Gone)],
        ),
        LOOK_FOR_CHEATING,
    ],
    ..HazardDef::USUAL
};
