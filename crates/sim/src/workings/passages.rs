//! The nodes and edges of the graph. Each is an entity, which its claim lists in [`Workings`].

use crate::common::ids::{FaceId, JunctionId, PassageId};
use crate::common::order::{OrderResult, refuse};
use crate::common::places::{BayId, Spot};
use crate::workings::floors::Floors;
use crate::workings::vein::VeinSegment;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::units::Feet;

/// Where passages meet, or where one opens on the surface.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Junction {
    pub id: JunctionId,
    /// It is a way out of the mine.
    pub is_exit: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    /// Straight down from the surface, to this depth.
    Shaft { depth: Feet },
    /// Along the vein, as far as its face has come.
    Drift,
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    pub id: PassageId,
    pub shape: Shape,
    pub from: JunctionId,
    /// The junction that it is dug toward. None is a dead end.
    pub to: Option<JunctionId>,
    pub dug: Feet,
    /// The floor's height in each of a drift's bays.
    pub floors: Floors,
}

impl Passage {
    pub fn undug(id: PassageId, shape: Shape, from: JunctionId, to: Option<JunctionId>) -> Self {
        Self { id, shape, from, to, dug: Feet::ZERO, floors: Floors::default() }
    }

    pub fn end(&self) -> Spot {
        Spot { passage: self.id, at: self.dug }
    }

    /// Its length when it is finished. A drift has none.
    pub fn planned_length(&self) -> Option<Feet> {
        match self.shape {
            Shape::Shaft { depth } => Some(depth),
            Shape::Drift => None,
        }
    }

    /// The height of its lowest floor, against the mine's mouth. A drift has none until it has a whole bay.
    pub fn lowest_ft(&self) -> Option<f64> {
        match self.shape {
            Shape::Shaft { .. } => Some(-self.dug.get()),
            Shape::Drift => self.floors.lowest().map(f64::from),
        }
    }

    /// Records the floor of each bay of a drift that has been finished since the last call. `lead` is its last section.
    pub fn survey(&mut self, lead: &VeinSegment) {
        for nth in self.floors.count()..BayId::count_in(self.dug) {
            self.floors.add(lead.height_at(BayId { passage: self.id, nth }.middle().at).round() as i32, 1);
        }
    }
}

/// The entities that make up one claim's workings. A placer has them too, with a shaft of no depth, and never digs them.
/// It counts as changed when a face runs out or is carried on, but not while a passage merely grows.
#[derive(Component)]
pub struct Workings {
    /// These three are in the order of their ids.
    pub junctions: Vec<Entity>,
    pub passages: Vec<Entity>,
    pub veins: Vec<Entity>,
    /// In the order of their ids, which have gaps.
    pub faces: Vec<(FaceId, Entity)>,
    /// The length that this crew did not dig: what the sheet gave, and bridges.
    pub inherited: Feet,
}

impl Workings {
    pub fn passage(&self, id: PassageId) -> Entity {
        self.passages[id.0 as usize]
    }

    pub fn face(&self, id: FaceId) -> Entity {
        self.faces[self.faces.partition_point(|(other, _)| *other < id)].1
    }

    /// The vein that the claim was staked for.
    pub fn first_vein(&self) -> Entity {
        self.veins[0]
    }

    pub fn must_have_passage(&self, id: PassageId) -> OrderResult {
        if (id.0 as usize) < self.passages.len() { Ok(()) } else { refuse(format!("This mine has no {id}.")) }
    }

    pub fn must_have_face(&self, id: FaceId) -> OrderResult {
        let has_it = self.faces.iter().any(|(other, _)| *other == id);
        if has_it { Ok(()) } else { refuse(format!("This mine has no face {id}.")) }
    }
}
