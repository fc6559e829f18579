//! One mine as the players know it. Nothing in a view may depend on the seed, the vein's life, or the rock past the faces.

pub mod affairs;
pub mod crew;
pub mod levels;
pub mod mine;
pub mod party;
pub mod proposal;
pub mod reader;
pub mod workings;
mod workings_reader;
