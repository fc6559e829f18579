//! The convention booth's game, with no window: a few tunnels on a small mountain, scored against the foreman's.

pub mod captions;
pub mod code;
pub mod programme;
pub mod scoreboard;
mod small_mine;
mod visit;

#[cfg(test)]
mod tests;

pub use small_mine::{Prospect, RoofOdds, Turn};
pub use visit::{Step, Verdict, Visit};

/// How the presenter has set the booth up.
#[derive(Clone, Debug)]
pub struct BoothTerms {
    /// What visitors take home.
    pub link: Option<String>,
    pub game_seconds: u32,
    pub idle_seconds: u32,
}

impl BoothTerms {
    pub const USUAL: Self = Self { link: None, game_seconds: 180, idle_seconds: 30 };
}
