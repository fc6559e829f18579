//! The main solo game: one mountain with many hidden veins, which are found by their signs. It is all House.
//!
//! It is a campaign with one claim, and adds two resources to the world: [`mountain::Mountain`], which the player sees
//! whole, and [`hidden::HiddenRock`], which is secret.

// A Bevy system names all its data in its parameters.
#![allow(clippy::type_complexity, clippy::too_many_arguments)]

pub mod bores;
pub mod buildings;
mod charters;
pub mod gangs;
pub mod generation;
pub mod groans;
pub mod hidden;
pub mod leads;
pub mod marches;
pub mod market;
pub mod mountain;
pub mod opening;
pub mod order;
pub mod reach;
pub mod rival;
pub mod routing;
pub mod schedule;
pub mod signs;
pub mod state;
pub mod strikes;
pub mod timber;
