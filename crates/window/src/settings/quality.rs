//! How finely the scene is drawn. Unless the user chooses, it is picked from the time that frames take.

use bevy::prelude::*;
use shiftboss_files::settings::{Level, Settings};
use shiftboss_rules::named::Named;

/// A setting is judged by the median of this many frames, so that compiling its shaders does not count.
const FRAMES_JUDGED: usize = 60;

/// Frames at 60 Hz raise the quality one level. Under 40 frames a second lowers it one.
const FAST_FRAME_SECONDS: f32 = 1.0 / 55.0;
const SLOW_FRAME_SECONDS: f32 = 1.0 / 40.0;

/// The renderer lags the game, so errors from a quality level continue for this many frames after it is dropped.
const FRAMES_OF_GRACE: u32 = 10;

#[derive(Resource)]
pub struct Quality {
    /// The finest that the graphics adapter can draw.
    pub finest: Level,
    pub frames_of_grace: u32,
    measured: Level,
    /// The highest level that may be tried again, so that the quality does not flicker between two.
    ceiling: Level,
    frames: Vec<f32>,
}

impl Default for Quality {
    fn default() -> Self {
        Self {
            finest: Level::Glowing,
            frames_of_grace: 0,
            measured: Level::Plain,
            ceiling: Level::Glowing,
            frames: Vec::new(),
        }
    }
}

impl Quality {
    pub fn level(&self, settings: &Settings) -> Level {
        settings.quality.unwrap_or(self.measured).min(self.finest)
    }

    /// Lowers the quality after a render error. Returns whether that may fix it.
    pub fn step_down(&mut self, settings: &Settings) -> bool {
        let level = self.level(settings);
        if self.frames_of_grace == 0 && level > Level::Plain {
            (self.finest, self.frames_of_grace) = (Level::ALL[level as usize - 1], FRAMES_OF_GRACE);
            self.measured = self.measured.min(self.finest);
        }
        self.frames_of_grace > 0
    }

    pub fn time_a_frame(&mut self, seconds: f32) {
        self.frames.push(seconds);
        if self.frames.len() < FRAMES_JUDGED {
            return;
        }
        let median = *self.frames.select_nth_unstable_by(FRAMES_JUDGED / 2, f32::total_cmp).1;
        self.frames.clear();
        if median > SLOW_FRAME_SECONDS && self.measured > Level::Plain {
            self.measured = Level::ALL[self.measured as usize - 1];
            self.ceiling = self.measured;
        } else if median < FAST_FRAME_SECONDS && self.measured < self.ceiling.min(self.finest) {
            self.measured = Level::ALL[self.measured as usize + 1];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The setting that a machine settles on, given its frame times at each.
    fn settles_on(milliseconds: [f32; 3]) -> Level {
        let mut quality = Quality::default();
        let mut levels = Vec::new();
        for _ in 0..20 * FRAMES_JUDGED {
            quality.time_a_frame(milliseconds[quality.measured as usize] / 1000.0);
            levels.push(quality.measured);
        }
        assert!(levels[5 * FRAMES_JUDGED..].iter().all(|level| *level == quality.measured), "it never settles");
        quality.measured
    }

    #[test]
    fn a_machine_gets_the_finest_setting_that_it_keeps_up_with() {
        assert_eq!(settles_on([45.0, 90.0, 200.0]), Level::Plain);
        assert_eq!(settles_on([16.7, 33.3, 50.0]), Level::Plain);
        assert_eq!(settles_on([16.7, 16.7, 33.3]), Level::Smooth);
        assert_eq!(settles_on([16.7, 16.7, 16.7]), Level::Glowing);
    }

    #[test]
    fn neither_speed_nor_a_saved_setting_passes_what_the_adapter_can_do() {
        let mut quality = Quality { finest: Level::Smooth, ..default() };
        (0..5 * FRAMES_JUDGED).for_each(|_| quality.time_a_frame(0.001));
        let glowing = Settings { quality: Some(Level::Glowing), ..default() };
        assert_eq!([quality.level(&default()), quality.level(&glowing)], [Level::Smooth; 2]);
    }

    #[test]
    fn errors_in_drawing_give_up_one_setting_at_a_time_and_then_the_game() {
        let (mut quality, glowing) = (Quality::default(), Settings { quality: Some(Level::Glowing), ..default() });
        let mut after_two_errors = || {
            quality.frames_of_grace = 0;
            (quality.step_down(&glowing) && quality.step_down(&glowing), quality.level(&glowing))
        };
        let steps = [(); 3].map(|()| after_two_errors());
        assert_eq!(steps, [(true, Level::Smooth), (true, Level::Plain), (false, Level::Plain)]);
    }
}
