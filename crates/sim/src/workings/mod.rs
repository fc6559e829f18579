//! The shape of a mine: a graph of passages between junctions, the vein that they follow, and what stands in them.

pub mod floors;
pub mod landmarks;
pub mod network;
pub mod obstacles;
pub mod passages;
pub mod routes;
pub mod sets;
pub mod vein;
