//! How finely the scene is drawn. Unless the user chooses, it is picked from the time that frames take.

use super::pacing::Stillness;
use super::preferences::Preferences;
use super::scene::Diorama;
use crate::files::settings::{Level, Settings};
use crate::rules::named::Named;
use bevy::camera::Hdr;
use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;
use bevy::render::error_handler::{ErrorType, RenderError, RenderErrorHandler, RenderErrorPolicy};
use bevy::render::render_resource::{TextureFormat, TextureUsages};
use bevy::render::renderer::RenderAdapter;

/// A setting is judged by the median of this many frames, so that compiling its shaders does not count.
const FRAMES_JUDGED: usize = 60;

/// Keeping up with a 60 Hz screen earns the next setting, and falling under 40 frames a second loses one.
const EASY_SECONDS: f32 = 1.0 / 55.0;
const LABOURED_SECONDS: f32 = 1.0 / 40.0;

/// The renderer runs behind the game, so the errors of a setting go on for a few frames after it is given up.
const FRAMES_OF_GRACE: u32 = 10;

#[derive(Resource)]
pub struct Quality {
    /// The finest that the graphics adapter can draw.
    pub finest: Level,
    frames_of_grace: u32,
    measured: Level,
    /// Nothing above this is tried again, or the picture would flicker between two.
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

    /// After an error in drawing. Returns whether a plainer setting may mend it.
    fn step_down(&mut self, settings: &Settings) -> bool {
        let level = self.level(settings);
        if self.frames_of_grace == 0 && level > Level::Plain {
            (self.finest, self.frames_of_grace) = (Level::ALL[level as usize - 1], FRAMES_OF_GRACE);
            self.measured = self.measured.min(self.finest);
        }
        self.frames_of_grace > 0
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
        } else if median < EASY_SECONDS && self.measured < self.ceiling.min(self.finest) {
            self.measured = Level::ALL[self.measured as usize + 1];
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Quality>()
        .init_resource::<Stillness>()
        .insert_resource(RenderErrorHandler(fall_back_or_stop))
        .add_systems(Startup, ask_the_adapter)
        .add_systems(Update, adjust);
}

fn ask_the_adapter(adapter: Res<RenderAdapter>, mut quality: ResMut<Quality>) {
    use TextureFormat::{Depth32Float, Rg11b10Ufloat, Rgba8Unorm, Rgba16Float};
    let features = |format| adapter.get_texture_format_features(format);
    let draws_in = |format| features(format).allowed_usages.contains(TextureUsages::RENDER_ATTACHMENT);
    let smooths = |format| draws_in(format) && features(format).flags.sample_count_supported(4);
    // Bevy's bloom reads one level of a texture while it draws in the next. It does without that only in a browser.
    #[cfg(not(target_family = "wasm"))]
    let draws_in = |format| draws_in(format) && adapter.get_info().backend != wgpu::Backend::Gl;
    quality.finest =
        match (smooths(Rgba8Unorm) && smooths(Depth32Float), smooths(Rgba16Float) && draws_in(Rg11b10Ufloat)) {
            (true, true) => Level::Glowing,
            (true, false) => Level::Smooth,
            (false, _) => Level::Plain,
        };
}

/// An adapter can fail at what it says that it can do.
fn fall_back_or_stop(error: &RenderError, game: &mut World, renderer: &mut World) -> RenderErrorPolicy {
    let settings = game.resource::<Preferences>().settings;
    if !matches!(error.ty, ErrorType::DeviceLost) && game.resource_mut::<Quality>().step_down(&settings) {
        return RenderErrorPolicy::Ignore;
    }
    RenderErrorHandler::default().0(error, game, renderer)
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
    quality.frames_of_grace = quality.frames_of_grace.saturating_sub(1);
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
