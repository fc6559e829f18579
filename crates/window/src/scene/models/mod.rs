//! The meshes of things: the rock, the timber, the camp, the people and the beasts.

pub mod beast;
pub mod build;
pub mod camp;
pub mod chamber;
pub mod cut;
pub mod door;
pub mod figure;
pub mod fittings;
pub mod flood;
pub mod ground;
pub mod rubble;
pub mod shaft;
pub mod sky;
pub mod stream;
pub mod timber;
pub mod trees;
pub mod tunnel;
