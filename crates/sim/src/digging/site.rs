//! What digging reads and changes.

use crate::claim::Claim;
use crate::workings::anchors::DugThisShift;
use crate::workings::meetings::PieceIndex;
use crate::workings::network::{Extent, NetworksMut};
use crate::workings::obstacles::{Closures, Rubble};
use crate::workings::passages::Workings;
use crate::workings::plans::Plans;
use crate::workings::sets::{Bays, Shoring};
use crate::workings::vein::{Vein, VeinAhead};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;

/// The parts of a claim.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct DigSite {
    pub claim: &'static mut Claim,
    pub workings: &'static mut Workings,
    pub extent: &'static mut Extent,
    pub pieces: &'static mut PieceIndex,
    pub plans: &'static mut Plans,
    pub dug: &'static mut DugThisShift,
    pub closures: &'static Closures,
    pub rubble: &'static mut Rubble,
    pub shoring: &'static mut Shoring,
}

/// The entities of the workings.
#[derive(SystemParam)]
pub struct Diggings<'w, 's> {
    pub networks: NetworksMut<'w, 's>,
    pub veins: Query<'w, 's, &'static mut Vein>,
    pub bays: Query<'w, 's, &'static mut Bays>,
    pub ahead: Query<'w, 's, &'static mut VeinAhead>,
}
