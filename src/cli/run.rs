//! `shiftboss run`.

use super::Time;
use clap::Args;
use shiftboss_files::{Fault, Overrides, report, save};
use std::path::PathBuf;

#[derive(Args)]
#[command(mut_group("time", |group| group.required(true)))]
pub struct Run {
    /// A sheet or a save
    file: PathBuf,
    #[command(flatten)]
    time: Time,
    /// Save the game here afterwards
    #[arg(long, value_name = "OUT")]
    save: Option<PathBuf>,
    /// Leave out all that the players cannot know
    #[arg(long)]
    players: bool,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
}

impl Run {
    pub fn run(self, overrides: &Overrides) -> Result<(), Fault> {
        if self.players && self.save.is_some() {
            return Err(Fault::new("--players cannot go with --save: a save holds the seed and every secret").remedy(
                "Save first, and then print the players' report with: shiftboss run SAVE --weeks 0 --players",
            ));
        }
        self.save.as_deref().map_or(Ok(()), save::check_destination)?;
        let game = self.time.open_and_advance(&self.file, overrides)?;
        if let Some(path) = &self.save {
            save::write(&game, path)?;
        }
        let view = game.view(!self.players);
        super::print([if self.json { report::json(&view).to_string() } else { report::text(&view).trim_end().into() }])
    }
}
