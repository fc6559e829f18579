//! Workings that someone else gave up long ago, and those who have moved in since.

use super::prelude::*;

pub const HAZARD: HazardDef = HazardDef {
    title: "Old workings",
    cause: "Each foot of new ground may hide them. Rotten timber shows first.",
    sign: &[
        Show(Setting::OldWorkings),
        Describe(|it| {
            format!("There is rotten timber in the spoil from {}. Someone has dug here before.", it.passage_name)
        }),
    ],
    strike: &[Gather(&[Creature::Goblin, Creature::Orc, Creature::Ogre]), OPEN_THE_PLACE],
    ..super::lair::HAZARD
};
