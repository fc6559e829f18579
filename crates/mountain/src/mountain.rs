//! All that the player knows of a mountain, besides its mine and its company.

use crate::bores::Bore;
use crate::buildings::Built;
use crate::gangs::Gang;
use crate::groans::Groan;
use crate::leads::{Lead, LeadId, LeadState};
use crate::marches::March;
use crate::rival::RivalMine;
use crate::strikes::StruckVein;
use crate::timber::Timbering;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::mountain::buildings::Building;
use shiftboss_rules::mountain::charters::Charter;
use shiftboss_rules::{Rules, named};
use shiftboss_sim::common::ids::{ClaimId, GangId, VeinId};
use shiftboss_sim::common::places::Spot;
use shiftboss_sim::common::rulebook::Rulebook;
use std::collections::BTreeSet;
use std::sync::Arc;

/// A mountain has one claim.
pub const THE_MINE: ClaimId = ClaimId(0);

named! {
    /// What sets one mountain apart. It is no secret.
    Character { Sound = "sound", Wet = "wet", Rotten = "rotten", Haunted = "haunted", Contested = "contested" }
}

impl Character {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Sound => "Good rock, with no more than the usual troubles.",
            Self::Wet => "The water table is high, and there are twice as many pockets of water.",
            Self::Rotten => "The ground shakes often, and a fall is likely to spread.",
            Self::Haunted => "It is full of tombs, and their dead walk the old passages.",
            Self::Contested => "A rival is tunnelling in from the valley, toward the veins that you know of.",
        }
    }
}

named! {
    /// Something that the tutorial teaches, and that counts once the player has done it.
    Skill { Drive = "drive", Bore = "bore", Draw = "draw", Timber = "timber", Split = "split", Build = "build" }
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mountain {
    pub character: Character,
    /// In the order that their first signs were seen.
    pub leads: Vec<Lead>,
    pub bores: Vec<Bore>,
    /// Those struck since the last owner's, in the order of their ids.
    pub veins: Vec<StruckVein>,
    /// Never empty.
    pub gangs: Vec<Gang>,
    pub buildings: Vec<Built>,
    pub timbering: Timbering,
    pub groan: Option<Groan>,
    pub marches: Vec<March>,
    /// Wares that are kept for a contract, and not sold to the town.
    pub kept: BTreeSet<Ware>,
    pub charters: Vec<Charter>,
    pub charters_on_offer: Vec<Charter>,

    pub rival: Option<RivalMine>,
    pub skills: BTreeSet<Skill>,
}

impl Mountain {
    pub fn lead(&self, id: LeadId) -> &Lead {
        &self.leads[id.index()]
    }

    /// Those that have been neither reached nor lost.
    pub fn open_leads(&self) -> impl Iterator<Item = &Lead> + Clone {
        self.leads.iter().filter(|lead| lead.state == LeadState::Open)
    }

    /// None for the last owner's vein.
    pub fn vein(&self, id: VeinId) -> Option<&StruckVein> {
        self.veins.get(id.index().checked_sub(1)?)
    }

    pub fn gang(&self, id: GangId) -> Option<&Gang> {
        self.gangs.iter().find(|gang| gang.id == id)
    }

    pub fn count_of(&self, building: Building) -> usize {
        self.buildings.iter().filter(|built| built.building == building).count()
    }

    /// The spots of those of a kind that stand in the workings.
    pub fn spots_of(&self, building: Building) -> impl Iterator<Item = Spot> {
        self.buildings.iter().filter(move |built| built.building == building).filter_map(|built| built.site.spot())
    }
}

/// The rules, to be changed for the rest of the game.
pub(crate) fn rules_mut(world: &mut World) -> &mut Rules {
    Arc::make_mut(&mut world.resource_mut::<Rulebook>().into_inner().rules)
}
