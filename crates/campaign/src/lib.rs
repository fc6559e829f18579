//! The solo game: a company with a debt, a few miners, contracts and rivals. It is all House, and none of it is secret.
//!
//! It adds to the simulation's world a [`company::Company`] resource, a [`miners::Miner`] component on each of its
//! miners, a [`stakes::Stake`] on each claim, and an entity for each contract. Its schedule runs after each shift.

// A Bevy system names all its data in its parameters.
#![allow(clippy::type_complexity, clippy::too_many_arguments)]

pub mod appraisal;
pub mod assets;
pub mod company;
pub mod contracts;
pub mod debt;
mod labour;
pub mod miners;
mod movements;
pub mod offers;
pub mod opening;
pub mod order;
pub mod policy;
pub mod record;
pub mod rivals;
pub mod schedule;
pub mod stakes;
mod standing;
pub mod state;
mod town;
pub mod ventures;
pub mod view;
