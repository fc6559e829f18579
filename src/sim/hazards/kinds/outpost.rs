//! An outpost of the drow or the duergar, whose garrison can be fought or bargained with.

use crate::rules::exploring::DungeonKind;
use crate::rules::fight::Creature;
use crate::sim::hazards::{Next, Setting, Threat};
use crate::sim::journal::News;

pub const THREAT: Threat = Threat {
    title: "An outpost",
    cause: "Each foot of new ground may hide one. Dressed black stone shows first.",
    foretell: |_, incident| {
        incident.setting = Setting::Outpost;
        incident.text =
            format!("The picks in {} ring on dressed black stone, and something taps back.", incident.passage());
        Next::GoesOn
    },
    choices: |facts, incident, defenders| {
        let gifts = facts.remedy(incident, 0, "Send gifts", "The garrison keeps to its own side of the breach.");
        let fight = incident.band.map(|_| facts.against_a_band(incident, defenders, true)).unwrap_or_default();
        fight.into_iter().chain([gifts]).chain(facts.pact(incident)).chain(facts.wall_up(incident)).collect()
    },
    answer: |mine, _, _| {
        mine.tell(News::Money, "Gifts are left at the outpost, and its garrison lets the miners be.");
        Next::Gone
    },
    strike: |mine, incident| mine.break_into(incident, DungeonKind::Outpost, &[Creature::Drow, Creature::Duergar]),
    ..super::lair::THREAT
};
