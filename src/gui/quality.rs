//! How finely the scene is drawn. Unless the user chooses, it is picked from the time that frames take.

use super::pacing::Stillness;
use super::preferences::Preferences;
use super::scene::Diorama;
use crate::files::settings::{Level, Settings};
use crate::rules::named::Named;
use bevy::camera::Hdr;
use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;

/// A setting is judged by the median of this many frames, so that compiling its shaders does not count.
const FRAMES_JUDGED: usize = 60;

/// Keeping up with a 60 Hz screen earns the next setting, and falling under 40 frames a second loses one.
const EASY_SECONDS: f32 = 1.0 / 55.0;
const LABOURED_SECONDS: f32 = 1.0 / 40.0;

#[derive(Resource)]
pub struct Quality {
    measured: Level,
    /// Nothing above this is tried again, or the picture would flicker between two.
    ceiling: Level,
    frames: Vec<f32>,
}

impl Default for Quality {
    fn default() -> Self {
        Self { measured: Level::Plain, ceiling: Level::Glowing, frames: Vec::new() }
    }
}

impl Quality {
    pub fn level(&self, settings: &Settings) -> Level {
        settings.quality.unwrap_or(self.measured)
    }

    fn time_a_frame(&mut self, seconds: f32) {
        self.frames.push(seconds);
        if self.frames.len() < FRAMES_JUDGED {
            return;
        }
        let median = *self.frames.select_nth_unstable_by(FRAMES_JUDGED / 2, f32::total_cmp).1;
        self.frames.clear();
        if median > LABOURED_SECONDS && self.measured > Level::Plain {
            self.measured = Level::ALL[self.measured as usize - 1];
            self.ceiling = self.measured;
        } else if median < EASY_SECONDS && self.measured < self.ceiling {
            self.measured = Level::ALL[self.measured as usize + 1];
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Quality>().init_resource::<Stillness>().add_systems(Update, adjust);
}

fn adjust(
    mut commands: Commands,
    time: Res<Time<Real>>,
    (mut quality, preferences, stillness): (ResMut<Quality>, Res<Preferences>, Res<Stillness>),
    window: Single<&Window, With<bevy::window::PrimaryWindow>>,
    cameras: Query<(Entity, &mut Msaa, Has<Bloom>), With<Diorama>>,
) {
    let is_slowed_on_purpose = !window.focused || stillness.is_dozing || preferences.settings.saves_power;
    if !is_slowed_on_purpose && preferences.settings.quality.is_none() {
        quality.time_a_frame(time.delta_secs());
    }
    let level = quality.level(&preferences.settings);
    for (camera, mut msaa, has_bloom) in cameras {
        msaa.set_if_neq(if level == Level::Plain { Msaa::Off } else { Msaa::Sample4 });
        match (level == Level::Glowing, has_bloom) {
            (true, false) => _ = commands.entity(camera).insert(Bloom { intensity: 0.11, ..Bloom::NATURAL }),
            (false, true) => _ = commands.entity(camera).remove::<(Bloom, Hdr)>(),
            _ => {}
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
}
