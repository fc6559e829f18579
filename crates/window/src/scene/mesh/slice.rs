//! The range of heights that the scene shows, so that one level of a mine does not hide another.

use shiftboss_game::views::Levels;

/// A passage is shown where its floor is between these two heights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slice {
    pub top: f32,
    pub bottom: f32,
}

impl Slice {
    pub const WHOLE: Self = Self { top: f32::INFINITY, bottom: f32::NEG_INFINITY };

    /// From halfway to the level above, to halfway to the one below.
    pub fn of_a_level(levels: &Levels, level: usize) -> Self {
        let halfway = |other: usize| levels.height_ft(level).midpoint(levels.height_ft(other)) as f32;
        Self {
            top: level.checked_sub(1).map_or(f32::INFINITY, halfway),
            bottom: Some(level + 1).filter(|below| *below < levels.count()).map_or(f32::NEG_INFINITY, halfway),
        }
    }

    /// The level that it shows alone, if it does.
    pub fn level(self, levels: &Levels) -> Option<usize> {
        (0..levels.count()).find(|level| self != Self::WHOLE && self == Self::of_a_level(levels, *level))
    }

    pub fn holds(self, height: f32) -> bool {
        (self.bottom..=self.top).contains(&height)
    }
}
