//! A band that is loose in the workings. It comes only when it is scripted, or in a mountain, which walks it to its goal.

use super::prelude::*;

pub const HAZARD: HazardDef = HazardDef {
    title: "Marauders",
    family: HazardFamily::Monsters,
    cause: "In a mountain they come out of open places, out of the bedrock, and in by any mouth.",
    takes: &["face", "hit_dice", "creature", "count", "outcome"],
    needs_a_tunnel: true,
    sign: &[
        Gather(&[Creature::Goblin, Creature::Orc]),
        Describe(|it| format!("{} loose in the workings.", it.who_does("is", "are"))),
    ],
    choices: |facts, incident, defenders| facts.against_a_band(incident, defenders, incident.phase == Phase::Upon),
    strike: &[
        Report(News::Peril, |it| format!("{} down {}.", it.who_does("comes", "come"), it.passage_name)),
        BREAK_IN,
    ],
    ..HazardDef::USUAL
};
