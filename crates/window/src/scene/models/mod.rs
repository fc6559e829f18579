//! The meshes of things: the rock, the timber, the camp, the people and the beasts.

pub mod beast;
pub mod build;
pub mod buildings;
pub mod camp;
pub mod cavity;
pub mod chamber;
pub mod cubes;
pub mod cut;
pub mod door;
pub mod figure;
pub mod fittings;
pub mod fixtures;
pub mod flood;
pub mod gear;
pub mod ghost;
pub mod ground;
pub mod open_air;
pub mod rock;
pub mod rubble;
pub mod sky;
pub mod stream;
pub mod surface;
pub mod timber;
pub mod trees;
pub mod tunnel;
