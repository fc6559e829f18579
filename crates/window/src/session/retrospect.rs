//! A whole game, shown again in twenty seconds.

use shiftboss_game::{Game, PlayersView};
use shiftboss_rules::calendar::ShiftNumber;
use std::sync::Arc;

const SECONDS: f32 = 20.0;
const FRAMES: u32 = 96;

pub struct Retrospect {
    /// Never empty.
    frames: Vec<Arc<PlayersView>>,
    seconds: f32,
}

impl Retrospect {
    pub fn of(game: &mut Game) -> Self {
        let mut frames: Vec<_> = game.views_since(ShiftNumber(0), FRAMES).into_iter().map(Arc::new).collect();
        // A save whose history was lost has only the weeks since it was opened.
        frames.dedup_by_key(|view| (view.now, view.story.len()));
        Self { frames, seconds: 0.0 }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.seconds / SECONDS).min(1.0)
    }

    pub fn frame(&self) -> &Arc<PlayersView> {
        &self.frames[(self.progress() * (self.frames.len() - 1) as f32).round() as usize]
    }

    /// Returns whether it is still playing. One slow frame, as its first is, skips nothing.
    pub fn pass(&mut self, seconds: f32) -> bool {
        self.seconds += seconds.min(1.0);
        self.seconds < SECONDS
    }
}
