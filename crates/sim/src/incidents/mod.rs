//! The parts that hazards are made of. A hazard that is under way is an incident, and may bring a band of creatures.
//!
//! The hazards themselves are in `hazards`, and `hazard_play` runs them.

pub mod choices;
pub mod combat;
pub mod defenders;
pub mod definition;
pub mod facts;
pub mod hidden;
pub mod incident;
pub mod kind;
pub mod odds;
pub mod sacking;
pub mod steps;
