//! What only the DM's map shows: the water table, what lies in the rock, and the events to come.

use super::EventKind;
use crate::rules::digging::Course;
use crate::rules::fight::Creature;
use crate::rules::units::Feet;
use crate::sim::crew::WorkerId;
use crate::sim::dice::ClaimDice;
use crate::sim::dm::Secret;
use crate::sim::workings::{Face, VeinSegment};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

/// What the DM has settled about an event. The rest is rolled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Given {
    /// Of all the creatures together.
    pub hit_dice: Option<u32>,
    pub creature: Option<Creature>,
    pub count: Option<u32>,
    pub face: Option<Face>,
    /// Whether the defenders win, for a fight that was played at the table.
    pub won: Option<bool>,
    /// How high a body of water stands over the floor, and how much it holds.
    pub head_ft: Option<f64>,
    pub cu_ft: Option<f64>,
    pub who: Option<WorkerId>,
    /// It has been called for by week, and so strikes within that week.
    pub scripted: bool,
    /// For what was dug into, where it lay.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lay_at: Option<Feet>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScriptedEvent {
    pub week: u32,
    pub kind: EventKind,
    pub given: Given,
}

/// Water, a tomb, a lair or a gate that lies across the vein.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pocket {
    pub kind: EventKind,
    pub face: Face,
    pub at: Feet,
    pub given: Given,
    /// The incident that shows its sign, once the face is near.
    pub incident: Option<u32>,
}

/// The DM's own row of Table 29. Right and up are positive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bend {
    pub turn_deg: f64,
    pub slope_deg: f64,
}

impl Bend {
    pub fn is_possible(self) -> bool {
        self.turn_deg.abs() <= 90.0 && self.slope_deg.abs() <= 80.0
    }

    pub fn section_after(self, lead: &VeinSegment) -> VeinSegment {
        lead.followed_by(Course { slope_deg: self.slope_deg, ..Course::level(lead.course.heading_deg + self.turn_deg) })
    }
}

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hidden {
    /// Its height against the shaft's mouth.
    pub water_table_ft: Option<f64>,
    pub pockets: Vec<Pocket>,
    /// In order of week.
    pub script: Vec<ScriptedEvent>,
    /// For each face.
    #[serde(default)]
    pub next_bends: [Option<Bend>; 2],
    /// Upheavals that the dice have brought, and that wait for the DM's yes.
    #[serde(default)]
    pub proposed: Vec<EventKind>,
    /// In a forecast, the sections ahead that are known, and so are not rolled again.
    #[serde(skip)]
    pub charted: Vec<VeinSegment>,
}

impl Hidden {
    pub const MOST_POCKETS: usize = 200;

    /// As the DM has set it, or as it is charted, or else by Table 29.
    pub fn section_after(&mut self, lead: &VeinSegment, dice: ClaimDice) -> VeinSegment {
        let course = self.charted_course(lead.face, lead.end());
        match (self.next_bends[lead.face as usize].take(), course) {
            (Some(bend), _) => bend.section_after(lead),
            (None, Some(course)) => lead.followed_by(course),
            (None, None) => dice.section_after(lead),
        }
    }

    pub fn charted_course(&self, face: Face, from: Feet) -> Option<Course> {
        self.charted.iter().rfind(|section| (section.face, section.from) == (face, from)).map(|section| section.course)
    }

    /// Takes the vein as these secrets show it.
    pub fn chart(&mut self, secrets: &[Secret]) {
        self.charted = secrets.iter().flat_map(|secret| &secret.sections).copied().collect();
    }

    /// A worker makes up his mind to something, unless another already has for that week.
    pub fn plan(&mut self, kind: EventKind, week: u32, who: WorkerId) {
        let place = self.script.partition_point(|event| event.week <= week);
        if !self.script[..place].iter().any(|event| event.kind == kind) {
            self.script
                .insert(place, ScriptedEvent { week, kind, given: Given { who: Some(who), ..Given::default() } });
        }
    }
}
