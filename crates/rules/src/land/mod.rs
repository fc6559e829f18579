//! The region, and the shape of the ground at a mine. All of it is public knowledge.

pub mod region;
pub mod relief;
mod survey;
