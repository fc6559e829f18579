//! The panels of one mine.

pub mod claim;
pub mod crew;
pub mod hiring;
pub mod management;
pub mod notices;
pub mod orders;
pub mod overview;
pub mod shoring;
pub mod trade;
pub mod water;
