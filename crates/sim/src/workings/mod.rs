//! The shape of a mine: a graph of passages that meet at junctions, the veins that they follow, and what stands in them.

pub mod access;
pub mod anchors;
pub mod fixtures;
pub mod floors;
pub mod foresight;
pub mod graph;
pub mod landmarks;
pub mod line;
pub mod meetings;
pub mod naming;
pub mod network;
pub mod obstacles;
pub mod passages;
pub mod plans;
pub mod routes;
pub mod sets;
pub mod solids;
pub mod surveying;
pub mod vein;
