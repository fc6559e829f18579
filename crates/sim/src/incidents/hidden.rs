//! What only the DM knows of a mine's hazards: what lies in the rock, and the events to come.

use crate::claim::index::Claims;
use crate::common::context::Clock;
use crate::common::ids::{FaceId, IncidentId, PassageId, WorkerId};
use crate::common::places::Spot;
use crate::incidents::kind::HazardKind;
use crate::ore::theft::EscapePlanned;
use crate::workings::anchors::Anchor;
use crate::workings::network::Network;
use crate::workings::obstacles::Closures;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::Rules;
use shiftboss_rules::fight::Creature;
use shiftboss_rules::interned::{Interned, Label};
use shiftboss_rules::own_creatures::OwnCreature;
use shiftboss_rules::units::Feet;

/// What the DM or the sheet has settled about an incident. The rest is rolled.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Presets {
    /// The total hit dice of all the creatures.
    pub hit_dice: Option<u32>,
    pub creature: Option<Creature>,
    pub count: Option<u32>,
    /// Where it strikes: at this face, or else at the end of this passage.
    pub face: Option<FaceId>,
    pub passage: Option<PassageId>,
    /// Whether the defenders win, for a fight that was played at the table.
    pub won: Option<bool>,
    /// How high a body of water stands over the floor, and how much it holds.
    pub head_ft: Option<f64>,
    pub cu_ft: Option<f64>,
    pub who: Option<WorkerId>,
    /// It has been called for in a given week, and so strikes within that week.
    pub scripted: bool,
    /// For something that was dug into, where it lay.
    pub anchor: Option<Anchor>,
    /// What the DM calls the place.
    pub name: Option<Label>,
    /// Nothing comes out of the place when it is opened.
    pub is_quiet: bool,
    /// The DM has drawn the place's map, so no remedy takes it out of the rock.
    #[serde(default)]
    pub is_drawn: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScriptedEvent {
    pub week: u32,
    pub kind: HazardKind,
    pub presets: Presets,
}

/// Water, a tomb, a lair or a gate that lies in the rock.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pocket {
    pub kind: HazardKind,
    pub anchor: Anchor,
    /// Where a passage is going to come to it. That is its anchor's spot, unless another passage has got near it first.
    pub met_at: Option<Spot>,
    pub presets: Presets,
    /// The incident that shows its sign, once a passage is near.
    pub incident: Option<IncidentId>,
}

impl Pocket {
    /// The side of the box that water or a gate takes up. A place has a shape of its own.
    pub const SIDE_FT: f64 = 20.0;

    pub fn new(kind: HazardKind, anchor: Anchor) -> Self {
        Self { kind, anchor, met_at: anchor.along, presets: Presets::default(), incident: None }
    }

    /// How far off its sign shows.
    pub fn warning(&self, rules: &Rules) -> Feet {
        Feet::whole(self.kind.row(rules).warning.into())
    }

    /// Whether a passage has come close enough for its sign to show.
    pub fn is_near(&self, network: &impl Network, rules: &Rules) -> bool {
        self.met_at.is_some_and(|spot| {
            let passage = network.passage(spot.passage);
            passage.dug + self.warning(rules) >= spot.at
                && (passage.is_begun()
                    || passage.planned == Feet::ZERO && passage.off.is_some_and(|start| network.has_dug_to(start)))
        })
    }

    /// Whether no passage is going to come to it, as things stand.
    pub fn is_out_of_reach(&self, network: &impl Network, closures: &Closures) -> bool {
        self.met_at.is_none_or(|Spot { passage, at }| {
            let passage = network.passage(passage);
            let stops_short = passage.face.map_or(passage.planned < at, |face| network.has_run_out(network.face(face)));
            stops_short && passage.dug < at || closures.is_walled_up(passage.id)
        })
    }

    /// Another passage is going to come to it at this spot. While its sign shows in one, another can only break in unwarned.
    pub fn be_met_at(&mut self, spot: Spot, network: &impl Network) {
        if self.incident.is_none() || spot.at <= network.dug(spot.passage) {
            self.met_at = Some(spot);
        }
    }
}

/// A point in the rock at which the digging stops, and the DM is shown his note.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Marker {
    pub anchor: Anchor,
    pub note: String,
    /// The passage that has come to it, and is stopped until it is taken out.
    pub stops: Option<PassageId>,
    /// The DM has said that work stays stopped.
    pub is_heeded: bool,
}

impl Marker {
    /// The side of the box that a passage has to touch.
    pub const SIDE_FT: f64 = 10.0;

    pub fn new(anchor: Anchor, note: String) -> Self {
        Self { anchor, note, stops: None, is_heeded: false }
    }
}

/// The creatures that the DM has made up. The players know only those that they have met.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Bestiary(pub Vec<Interned<OwnCreature>>);

pub const MOST_POCKETS: usize = 200;

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HiddenHazards {
    pub pockets: Vec<Pocket>,
    /// In order of week.
    pub script: Vec<ScriptedEvent>,
    /// Upheavals that the dice have brought, and that wait for the DM's yes.
    pub proposed: Vec<HazardKind>,
    pub markers: Vec<Marker>,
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
