//! Which screen is showing.

use bevy::prelude::*;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Loading,
    Failed,
    /// Lasts one frame, in which the theme is applied.
    Loaded,
    Title,
    NewCampaign,
    NewGame,
    Sheet,
    Play,
    /// A players' file is open.
    Remote,
    Booth,
    Bench,
}
