//! Keeping the roof up, and what happens when it comes down.

pub mod aftermath;
pub mod cave_in;
pub mod shoring;
