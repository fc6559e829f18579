//! Earthquakes, rain and burrowers: what adds to one week's chance of a cave-in.

use super::cave_in::Roof;
use super::claim::Claim;
use super::journal::News;
use super::office::{Hazard, Office};
use crate::rules::named::named;
use crate::rules::rolls::{RollName, Roller};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

named! {
    EventKind {
        Earthquake = "earthquake" | "quake",
        Rain = "rain" | "heavy rain",
        Burrowers = "burrowers" | "burrower",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScriptedEvent {
    pub week: u32,
    pub kind: EventKind,
    /// Of all the burrowers together.
    pub hit_dice: u32,
}

/// A sheet's `[[events]]` that are still to come, in order of week. They are secret.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Script(pub Vec<ScriptedEvent>);

pub fn play_scripted_events(mut office: Office, claims: Query<(&Claim, &mut Script, &mut Roof)>) {
    let week = office.now().week();
    for (claim, mut script, mut roof) in claims {
        roof.strain = 0;
        let due = script.0.partition_point(|event| event.week <= week);
        for event in script.0.drain(..due) {
            let (rules, mut dice) = office.dice(claim.id);
            let (what, points) = match event.kind {
                EventKind::Earthquake => {
                    ("An earthquake shakes the ground", dice.reckon(RollName::Quake, rules.strain.quake, " points"))
                }
                EventKind::Rain => {
                    ("Heavy rain soaks the ground", dice.reckon(RollName::Rain, rules.strain.rain, " points"))
                }
                EventKind::Burrowers => {
                    ("Something burrows close by", event.hit_dice.saturating_mul(rules.strain.per_hit_die))
                }
            };
            roof.strain = roof.strain.saturating_add(points);
            let matters = office.rulebook.options.hazards.contains(&Hazard::CaveIns) && !claim.site.is_placer();
            let text = if matters {
                format!("{what}: +{points} to this week's chance of a cave-in.")
            } else {
                format!("{what}.")
            };
            office.tell(claim.id, News::Strain, text);
        }
    }
}
