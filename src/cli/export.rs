//! `shiftboss export`.

use super::{ReportAudience, Time};
use clap::Args;
use shiftboss_files::export::{self, Format, Grid, MapOf};
use shiftboss_files::{Contents, Fault, Overrides};
use std::path::PathBuf;

#[derive(Args)]
pub struct Export {
    /// A sheet or a save
    file: PathBuf,
    /// What to write: .html, .md, .txt (a summary for a chat), .csv, .svg, .png, .dd2vtt, .glb (a 3D model) or .shiftboss (the players' file)
    #[arg(long, value_name = "OUT")]
    out: PathBuf,
    #[command(flatten)]
    time: Time,
    #[command(flatten)]
    audience: ReportAudience,
    /// Feet to a square of a .dd2vtt map: 5 or 10
    #[arg(long, value_name = "FT", default_value = "5", value_parser = shiftboss_rules::named::read::<Grid>)]
    grid: Grid,
    /// Which place below a map is of, or 0 for the mine; by default the one that a party is in
    #[arg(long, value_name = "N")]
    place: Option<usize>,
    /// Draw a poster of the whole mine, as a .png or an .svg
    #[arg(long, conflicts_with = "place")]
    poster: bool,
}

impl Export {
    pub fn run(self, overrides: &Overrides) -> Result<(), Fault> {
        let format = Format::of(&self.out)?;
        let contents = Contents::read(&self.file)?;
        let mut game = self.time.advance(super::open(&contents, overrides)?, &self.file)?;
        let view = self.audience.view_of(&game)?;
        if format == Format::Players && view.secrets.is_some() {
            return Err(
                Fault::of(&self.out, "would be a players' file, which holds no secret").remedy("Add --players.")
            );
        }
        let place = self.place.map_or(view.map_in_use(), |number| number.checked_sub(1));
        if let Some(nth) = place.filter(|nth| *nth >= view.maps().len()) {
            let maps: Vec<_> =
                view.maps().iter().zip(1..).map(|(map, number)| format!(" {number}: {}.", map.title)).collect();
            return Err(Fault::new(format!("there is no map of a place {}", nth + 1))
                .remedy(format!("0: The mine.{}", maps.concat())));
        }
        let written = match self.poster {
            true => export::write_a_poster(&view.known, &self.out).map(|()| vec![self.out.clone()]),
            false if format == Format::Players => {
                export::write_the_players_file(&mut game, view.known.focus, &self.out).map(|()| vec![self.out.clone()])
            }
            false => export::write(&view, format, MapOf { place, grid: self.grid }, &self.out),
        }?;
        if overrides.seed.is_none() && contents.names_no_seed() {
            let file = self.file.display();
            eprintln!(
                "{file} names no seed, so another export will not match this one. Give --seed, or export a save."
            );
        }
        super::print(written.iter().map(|path| path.display().to_string()))
    }
}
