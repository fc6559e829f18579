//! A cave in the rock, and the deep-dwelling things that the digging alarms.

use super::prelude::*;

pub const HAZARD: HazardDef = HazardDef {
    title: "A lair",
    family: HazardFamily::Monsters,
    cause: "Each foot of new ground may hide one. The rock rings hollow first.",
    takes: &["face", "hit_dice", "creature", "count", "outcome"],
    needs_a_tunnel: true,
    in_the_rock: true,
    odds: |facts| facts.new_ground(),
    sign: &[
        Show(Setting::Cave),
        Describe(|it| {
            format!("The end of {} rings hollow, and a rank draught comes through the cracks.", it.passage_name)
        }),
    ],
    choices: |facts, incident, defenders| {
        let smoke = facts.remedy(incident, 0, "Smoke it out with brimstone", "Whatever lives there moves deeper.");
        facts.against_any_band(incident, defenders).into_iter().chain([smoke]).chain(facts.wall_up(incident)).collect()
    },
    own_answers: &[&[
        Tell(News::Fight, |_| "Brimstone is burned in the cave, and whatever lived there goes deeper.".into()),
        End(Next::Gone),
    ]],
    strike: &[Gather(&[Creature::Spider, Creature::Troll, Creature::Goblin]), OPEN_THE_PLACE],
    ..HazardDef::USUAL
};
