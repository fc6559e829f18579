//! Driving the passages: their plans, a shift's work at them and at the rubble, and the crossing of a gorge.

pub mod arrivals;
pub mod dead_ends;
pub mod dig;
pub mod fitting_out;
pub mod gorge;
pub mod planning;
pub mod site;

use crate::claim::index::Claims;
use crate::claim::{Claim, Stage};
use crate::common::context::ShiftContext;
use crate::common::ids::ClaimId;
use crate::common::order::{OrderResult, refuse};
use crate::people::worker::Crews;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ClaimOrder {
    ScatterTailings(bool),
    Abandon,
}

pub fn apply(
    In((id, order)): In<(ClaimId, ClaimOrder)>,
    mut context: ShiftContext,
    mut claims: Claims<&mut Claim>,
    crews: Crews,
) -> OrderResult {
    let mut claim = claims.get_mut(id);
    claim.must_be_open()?;
    match order {
        ClaimOrder::ScatterTailings(scatter) => claim.scatter_tailings = scatter,
        ClaimOrder::Abandon if crews.at(id).any(|member| member.caught.is_some()) => {
            return refuse("People are still trapped below.");
        }
        ClaimOrder::Abandon => claim.end(Stage::Abandoned, &mut context),
    }
    Ok(())
}
