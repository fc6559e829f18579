//! What only the DM knows of a mine's hazards: what lies in the rock, and the events to come.

use crate::claim::index::Claims;
use crate::common::context::Clock;
use crate::common::ids::{FaceId, IncidentId, WorkerId};
use crate::incidents::kind::HazardKind;
use crate::ore::theft::EscapePlanned;
use crate::workings::network::Network;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::Rules;
use shiftboss_rules::fight::Creature;
use shiftboss_rules::units::Feet;

/// What the DM or the sheet has settled about an incident. The rest is rolled.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Presets {
    /// The total hit dice of all the creatures.
    pub hit_dice: Option<u32>,
    pub creature: Option<Creature>,
    pub count: Option<u32>,
    pub face: Option<FaceId>,
    /// Whether the defenders win, for a fight that was played at the table.
    pub won: Option<bool>,
    /// How high a body of water stands over the floor, and how much it holds.
    pub head_ft: Option<f64>,
    pub cu_ft: Option<f64>,
    pub who: Option<WorkerId>,
    /// It has been called for in a given week, and so strikes within that week.
    pub scripted: bool,
    /// For something that was dug into, where along the drift it lay.
    pub lay_at: Option<Feet>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScriptedEvent {
    pub week: u32,
    pub kind: HazardKind,
    pub presets: Presets,
}

/// Water, a tomb, a lair or a gate that lies across the vein.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pocket {
    pub kind: HazardKind,
    pub face: FaceId,
    pub at: Feet,
    pub presets: Presets,
    /// The incident that shows its sign, once the face is near.
    pub incident: Option<IncidentId>,
}

impl Pocket {
    pub fn new(kind: HazardKind, face: FaceId, at: Feet) -> Self {
        Self { kind, face, at, presets: Presets::default(), incident: None }
    }

    /// Whether its face has come close enough for its sign to show.
    pub fn is_near(&self, network: &impl Network, rules: &Rules) -> bool {
        network.dug(self.face.drift()) + Feet::whole(self.kind.row(rules).warning.into()) >= self.at
    }
}

pub const MOST_POCKETS: usize = 200;

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HiddenHazards {
    pub pockets: Vec<Pocket>,
    /// In order of week.
    pub script: Vec<ScriptedEvent>,
    /// Upheavals that the dice have brought, and that wait for the DM's yes.
    pub proposed: Vec<HazardKind>,
}

/// The thief runs next week, unless another is already due to run by then.
pub fn script_an_escape(event: On<EscapePlanned>, clock: Res<Clock>, mut claims: Claims<&mut HiddenHazards>) {
    let (script, week, kind) =
        (&mut claims.get_mut(event.claim).into_inner().script, clock.0.week() + 1, HazardKind::Runaway);
    let place = script.partition_point(|event| event.week <= week);
    if !script[..place].iter().any(|event| event.kind == kind) {
        script.insert(
            place,
            ScriptedEvent { week, kind, presets: Presets { who: Some(event.thief), ..Presets::default() } },
        );
    }
}
