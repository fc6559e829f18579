//! A cave in the rock, and the deep-dwelling things that the digging alarms.

use super::*;
use crate::rules::exploring::DungeonKind;

pub const THREAT: Threat = Threat {
    title: "A lair",
    family: Hazard::Monsters,
    cause: "Each foot of new ground may hide one. The rock rings hollow first.",
    takes: &["face", "hit_dice", "creature", "count", "outcome"],
    needs_a_tunnel: true,
    in_the_rock: true,
    odds: |facts| facts.new_ground(),
    foretell: |_, incident| {
        incident.setting = Setting::Cave;
        incident.text =
            format!("The end of {} rings hollow, and a rank draught comes through the cracks.", incident.passage());
        Next::GoesOn
    },
    choices: |facts, incident, defenders| {
        let smoke = facts.remedy(incident, 0, "Smoke it out with brimstone", "Whatever lives there moves deeper.");
        let fight = incident.band.map(|_| facts.against_a_band(incident, defenders, true)).unwrap_or_default();
        fight.into_iter().chain([smoke]).chain(facts.wall_up(incident)).collect()
    },
    answer: |mine, _, _| {
        mine.tell(News::Fight, "Brimstone is burned in the cave, and whatever lived there goes deeper.");
        Next::Gone
    },
    strike: |mine, incident| {
        mine.break_into(incident, DungeonKind::Cave, &[Creature::Spider, Creature::Troll, Creature::Goblin])
    },
    ..Threat::USUAL
};
