//! An outpost of the drow or the duergar, whose garrison can be fought or bargained with.

use super::prelude::*;

pub const HAZARD: HazardDef = HazardDef {
    title: "An outpost",
    cause: "Each foot of new ground may hide one. Dressed black stone shows first.",
    sign: &[
        Show(Setting::Outpost),
        Describe(|it| {
            format!("The picks in {} ring on dressed black stone, and something taps back.", it.passage_name)
        }),
    ],
    choices: |facts, incident, defenders| {
        let gifts = facts.remedy(incident, 0, "Send gifts", "The garrison keeps to its own side of the breach.");
        let fight = facts.against_any_band(incident, defenders);
        fight.into_iter().chain([gifts]).chain(facts.pact(incident)).chain(facts.wall_up(incident)).collect()
    },
    own_answers: &[&[
        Tell(News::Money, |_| "Gifts are left at the outpost, and its garrison lets the miners be.".into()),
        End(Next::Gone),
    ]],
    strike: &[Gather(&[Creature::Drow, Creature::Duergar]), OPEN_THE_PLACE],
    ..super::lair::HAZARD
};
