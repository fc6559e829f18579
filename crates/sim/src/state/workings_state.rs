//! One mine's workings as plain data.

use crate::common::ids::{ClaimId, FaceId, JunctionId, PassageId, VeinId};
use crate::common::shared_vec::SharedVec;
use crate::workings::network::Network;
use crate::workings::passages::{Junction, Passage, Shape};
use crate::workings::sets::ShoringSet;
use crate::workings::vein::{Face, Vein, VeinAhead, VeinSegment};
use shiftboss_rules::digging::Course;
use shiftboss_rules::units::{Feet, ManWeeks};

/// Each list is in the order of its ids.
#[derive(Clone)]
pub struct WorkingsState {
    pub junctions: Vec<Junction>,
    pub passages: Vec<PassageState>,
    pub faces: Vec<FaceState>,
    pub veins: Vec<Vein>,
    pub inherited: Feet,
}

#[derive(Clone)]
pub struct PassageState {
    pub passage: Passage,
    /// For each whole bay: its place among all the mine's bays in the order that they were dug, and its set.
    pub ages: SharedVec<u32>,
    pub sets: SharedVec<Option<ShoringSet>>,
}

#[derive(Clone)]
pub struct FaceState {
    pub face: Face,
    /// From the drift's start. The last is the face's lead.
    pub sections: SharedVec<VeinSegment>,
    pub ahead: VeinAhead,
}

impl WorkingsState {
    /// The layout that every mine starts with, none of it dug: a shaft from the surface down to the vein,
    /// and a drift each way from its foot. Face 1 sets out on this heading.
    pub fn shaft_and_two_drifts(claim: ClaimId, depth: Feet, heading_deg: f64) -> Self {
        let (mouth, foot, vein) = (JunctionId(0), JunctionId(1), VeinId(0));
        let shaft = Passage::undug(PassageId::SHAFT, Shape::Shaft { depth }, mouth, Some(foot));
        let drifts = FaceId::FROM_THE_SHAFT.map(|face| Passage::undug(face.drift(), Shape::Drift, foot, None));
        let bare = |passage| PassageState { passage, ages: SharedVec::default(), sets: SharedVec::default() };
        let face = |(id, turn_deg): (FaceId, f64)| {
            let lead = VeinSegment::first(claim, id, depth, Course::level(heading_deg + turn_deg));
            let face = Face { id, vein, lead, daylight: None, sought: false };
            FaceState { face, sections: [lead].into_iter().collect(), ahead: VeinAhead::default() }
        };
        Self {
            junctions: vec![Junction { id: mouth, is_exit: true }, Junction { id: foot, is_exit: false }],
            passages: [shaft].into_iter().chain(drifts).map(bare).collect(),
            faces: FaceId::FROM_THE_SHAFT.into_iter().zip([0.0, 180.0]).map(face).collect(),
            veins: vec![Vein { id: vein, life: ManWeeks::ZERO, worked: ManWeeks::ZERO }],
            inherited: Feet::ZERO,
        }
    }

    pub fn has_face(&self, id: FaceId) -> bool {
        self.faces().any(|face| face.id == id)
    }

    pub fn has_passage(&self, id: PassageId) -> bool {
        (id.0 as usize) < self.passages.len()
    }
}

impl Network for WorkingsState {
    fn passages(&self) -> impl Iterator<Item = &Passage> {
        self.passages.iter().map(|state| &state.passage)
    }

    fn faces(&self) -> impl Iterator<Item = &Face> {
        self.faces.iter().map(|state| &state.face)
    }

    fn passage(&self, id: PassageId) -> &Passage {
        &self.passages[id.0 as usize].passage
    }

    fn face(&self, id: FaceId) -> &Face {
        &self.faces[self.faces.partition_point(|state| state.face.id < id)].face
    }

    fn inherited(&self) -> Feet {
        self.inherited
    }
}
