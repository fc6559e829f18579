//! A mine's veins besides its find: searching for them from inside it, and striking them.

pub mod searching;
pub mod strikes;
