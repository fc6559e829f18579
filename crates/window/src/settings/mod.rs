//! The player's settings, and the picture quality that the machine allows.

pub mod preferences;
pub mod quality;
