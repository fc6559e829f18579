//! What the benchmarks drive.

use crate::files::{Overrides, Source, sheet};
use crate::game::Game;

pub use crate::soak::{empty_census, play as play_at_random};

/// A game started from a sheet's text.
pub struct Mine(Game);

impl Mine {
    pub fn from_sheet(text: &str) -> Self {
        let source = Source { name: "benchmark".into(), text: text.into() };
        Self(sheet::found(&source, None, &Overrides::default()).unwrap_or_else(|fault| panic!("{fault}")))
    }

    pub fn advance(&mut self, shifts: u32) {
        self.0.advance(shifts).unwrap_or_else(|refusal| panic!("{refusal}"));
    }

    pub fn system_count(&self) -> usize {
        self.0.system_count()
    }

    /// Opens the window on this mine, or on one cube, and returns the mean time of a frame in milliseconds.
    #[cfg(feature = "gui")]
    pub fn mean_frame_ms(mine: Option<Self>, whole_mine: bool) -> f64 {
        crate::gui::frame_timing::mean_frame_ms(mine.map(|mine| mine.0), whole_mine)
            .unwrap_or_else(|fault| panic!("{fault}"))
    }

    /// The JSON report.
    pub fn report(&self) -> serde_json::Value {
        crate::files::report::json(&self.0.view(true))
    }
}
