//! What lies in the mountain. It is secret, and no view holds any of it.

use crate::leads::{Hint, LeadId};
use bevy_ecs::prelude::*;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use shiftboss_rules::find::Deposit;
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::units::ManWeeks;
use shiftboss_sim::incidents::kind::HazardKind;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Content {
    /// A Book find, and the way that it runs by Table 28.
    Vein { deposit: Deposit, life: ManWeeks, heading_deg: f64 },
    /// The simulation has a pocket of this kind at the same place.
    Pocket(HazardKind),
}

/// Something that gives signs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cause {
    /// East, north and up.
    pub place: [f64; 3],
    pub content: Content,
    /// There is one from its first sign on.
    pub lead: Option<LeadId>,
}

impl Cause {
    pub fn place(&self) -> DVec3 {
        self.place.into()
    }

    pub fn deposit(&self) -> Option<&Deposit> {
        if let Content::Vein { deposit, .. } = &self.content { Some(deposit) } else { None }
    }

    pub fn hint(&self) -> Hint {
        match &self.content {
            Content::Vein { deposit, .. } => Hint::Ore(Ware::of(deposit)),
            Content::Pocket(HazardKind::Breach) => Hint::Damp,
            Content::Pocket(HazardKind::Lair | HazardKind::OldWorkings) => Hint::Draught,
            Content::Pocket(_) => Hint::Knocking,
        }
    }
}

#[derive(Resource, Clone, Debug, PartialEq)]
pub struct HiddenRock {
    /// Those that have not been reached. The veins come first, from the greatest prize down.
    pub causes: Vec<Cause>,
}
