//! What the player has chosen for the window, kept beside the saves.

use super::{Fault, Source};
use serde::{Deserialize, Serialize};
use shiftboss_rules::named;
use std::ops::RangeInclusive;
use std::path::Path;

named! {
    /// How finely the scene is drawn.
    Level { Plain = "plain", Smooth = "smooth", Glowing = "glowing" }
}

pub const SCALES: RangeInclusive<u32> = 75..=125;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub volume_percent: u32,
    pub interface_percent: u32,
    /// If `None`, the quality is picked from frame times.
    pub quality: Option<Level>,
    pub reduced_motion: bool,
    /// Holds the window to 30 frames a second.
    pub saves_power: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { volume_percent: 70, interface_percent: 100, quality: None, reduced_motion: false, saves_power: false }
    }
}

impl Settings {
    /// Reads the settings, or returns the defaults if the file does not exist.
    pub fn read(path: &Path) -> Result<Self, Fault> {
        if !super::store::exists(path) {
            return Ok(Self::default());
        }
        let source = Source::read(path)?;
        let remedy = "Mend it, or change any setting to write it afresh.";
        let settings: Self = toml::from_str(&source.text)
            .map_err(|why| source.fault(why.span().unwrap_or_default(), why.message()).remedy(remedy))?;
        if settings.volume_percent > 100 || !SCALES.contains(&settings.interface_percent) {
            return Err(
                Fault::of(path, "must have a volume from 0 to 100, and an interface from 75 to 125").remedy(remedy)
            );
        }
        Ok(settings)
    }

    pub fn write(&self, path: &Path) -> Result<(), Fault> {
        super::write_with_its_folder(path, toml::to_string(self).expect("they are plain data").as_bytes())
    }
}
