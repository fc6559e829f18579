//! `shiftboss export`.

use super::{Audience, Time};
use crate::files::export::{self, Format, Grid};
use crate::files::{self, Fault, Overrides};
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub struct Export {
    /// A sheet or a save
    file: PathBuf,
    /// What to write: .html, .md, .txt (a summary for a chat), .csv, .svg, .png or .dd2vtt
    #[arg(long, value_name = "OUT")]
    out: PathBuf,
    #[command(flatten)]
    time: Time,
    #[command(flatten)]
    audience: Audience,
    /// Feet to a square of a .dd2vtt map: 5 or 10
    #[arg(long, value_name = "FT", default_value = "5", value_parser = crate::rules::named::read::<Grid>)]
    grid: Grid,
}

impl Export {
    pub fn run(self, overrides: &Overrides) -> Result<(), Fault> {
        let format = Format::of(&self.out)?;
        let view = self.audience.view_of(&self.time.open_and_advance(&self.file, overrides)?)?;
        let written = export::write(&view, format, self.grid, &self.out)?;
        if overrides.seed.is_none() && files::names_no_seed(&self.file) {
            let file = self.file.display();
            eprintln!(
                "{file} names no seed, so another export will not match this one. Give --seed, or export a save."
            );
        }
        super::print(written.iter().map(|path| path.display().to_string()))
    }
}
