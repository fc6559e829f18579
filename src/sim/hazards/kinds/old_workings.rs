//! Workings that someone else gave up long ago, and those who have moved in since.

use crate::rules::exploring::DungeonKind;
use crate::rules::fight::Creature;
use crate::sim::hazards::{Next, Setting, Threat};

pub const THREAT: Threat = Threat {
    title: "Old workings",
    cause: "Each foot of new ground may hide them. Rotten timber shows first.",
    foretell: |_, incident| {
        incident.setting = Setting::OldWorkings;
        incident.text =
            format!("There is rotten timber in the spoil from {}. Someone has dug here before.", incident.passage());
        Next::GoesOn
    },
    strike: |mine, incident| {
        mine.break_into(incident, DungeonKind::OldWorkings, &[Creature::Goblin, Creature::Orc, Creature::Ogre])
    },
    ..super::lair::THREAT
};
