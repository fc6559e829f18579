//! How finely the scene is drawn. Unless the user chooses, it is picked from the time that frames take.

use super::scene::Diorama;
use crate::rules::named::{Named, named};
use bevy::camera::Hdr;
use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;

/// A setting is judged by the median of this many frames, so that compiling its shaders does not count.
const FRAMES_JUDGED: usize = 60;

/// Keeping up with a 60 Hz screen earns the next setting, and falling under 40 frames a second loses one.
const EASY_SECONDS: f32 = 1.0 / 55.0;
const LABOURED_SECONDS: f32 = 1.0 / 40.0;

named! {
    Level { Plain = "plain", Smooth = "smooth", Glowing = "glowing" }
}

#[derive(Resource)]
pub struct Quality {
    pub chosen: Option<Level>,
    measured: Level,
    /// Nothing above this is tried again, or the picture would flicker between two.
    ceiling: Level,
    frames: Vec<f32>,
}

impl Default for Quality {
    fn default() -> Self {
        Self { chosen: None, measured: Level::Plain, ceiling: Level::Glowing, frames: Vec::new() }
    }
}

impl Quality {
    pub fn level(&self) -> Level {
        self.chosen.unwrap_or(self.measured)
    }

    fn time_a_frame(&mut self, seconds: f32) {
        self.frames.extend(self.chosen.is_none().then_some(seconds));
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
    app.init_resource::<Quality>().add_systems(Update, adjust);
}

fn adjust(
    mut commands: Commands,
    time: Res<Time<Real>>,
    mut quality: ResMut<Quality>,
    window: Single<&Window, With<bevy::window::PrimaryWindow>>,
    cameras: Query<(Entity, &mut Msaa, Has<Bloom>), With<Diorama>>,
) {
    // A window in the background is slowed on purpose.
    if window.focused {
        quality.time_a_frame(time.delta_secs());
    }
    for (camera, mut msaa, has_bloom) in cameras {
        msaa.set_if_neq(if quality.level() == Level::Plain { Msaa::Off } else { Msaa::Sample4 });
        match (quality.level() == Level::Glowing, has_bloom) {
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
            quality.time_a_frame(milliseconds[quality.level() as usize] / 1000.0);
            levels.push(quality.level());
        }
        assert!(levels[5 * FRAMES_JUDGED..].iter().all(|level| *level == quality.level()), "it never settles");
        quality.level()
    }

    #[test]
    fn a_machine_gets_the_finest_setting_that_it_keeps_up_with() {
        assert_eq!(settles_on([45.0, 90.0, 200.0]), Level::Plain);
        assert_eq!(settles_on([16.7, 33.3, 50.0]), Level::Plain);
        assert_eq!(settles_on([16.7, 16.7, 33.3]), Level::Smooth);
        assert_eq!(settles_on([16.7, 16.7, 16.7]), Level::Glowing);
    }
}
