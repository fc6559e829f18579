//! The convention booth's game, with no window: three decisions in a mine of eight weeks, scored against par.

pub mod captions;
pub mod programme;
pub mod scoreboard;
mod visit;
mod wager;

#[cfg(test)]
mod tests;

pub use visit::Visit;
pub use wager::WagerResult;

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
