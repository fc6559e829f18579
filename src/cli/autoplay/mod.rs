//! `shiftboss autoplay`, and what its two kinds share.

mod campaign;
mod delve;

use clap::{Args, Subcommand};
use serde_json::Value;
use shiftboss_files::{Fault, Overrides, fresh_seed, save};
use shiftboss_game::Game;
use shiftboss_rules::words::figure;
use std::path::PathBuf;

#[derive(Subcommand)]
pub enum Autoplay {
    /// The solo game, or one of its scenarios
    Campaign(campaign::Campaigns),
    /// An expedition into a place that the miners have opened
    Delve(delve::Delves),
}

#[derive(Args)]
struct Runs {
    /// How many games to play, on the seed and those after it
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    runs: u32,
    /// Save the one game here afterwards
    #[arg(long, value_name = "OUT")]
    save: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Autoplay {
    pub fn run(self, overrides: &Overrides) -> Result<(), Fault> {
        match self {
            Self::Campaign(campaigns) => campaigns.run(overrides),
            Self::Delve(delves) => delves.run(overrides),
        }
    }
}

impl Runs {
    /// At least one. It refuses a save that could not be made, before anything is played.
    fn seeds(&self, overrides: &Overrides) -> Result<Vec<u64>, Fault> {
        if self.runs > 1 && self.save.is_some() {
            return Err(
                Fault::new("--save keeps one game, and cannot go with more --runs").remedy("Leave one of them out.")
            );
        }
        self.save.as_deref().map_or(Ok(()), save::check_destination)?;
        let first = overrides.seed.unwrap_or_else(fresh_seed);
        Ok((0..self.runs).map(|nth| first.wrapping_add(nth.into())).collect())
    }

    fn keep(&self, game: &Game) -> Result<(), Fault> {
        self.save.as_deref().map_or(Ok(()), |path| save::write(game, path))
    }

    fn print(&self, lines: Vec<String>, mut tally: Value, more: [(&str, Value); 3]) -> Result<(), Fault> {
        more.into_iter().for_each(|(key, value)| tally[key] = value);
        super::print(if self.json { vec![tally.to_string()] } else { lines })
    }
}

fn share(part: u32, whole: u32) -> String {
    format!("{part} of {whole} ({}%)", figure(100.0 * f64::from(part) / f64::from(whole.max(1)), 1))
}

fn in_columns<const ROWS: usize>(lines: [(&str, String); ROWS]) -> Vec<String> {
    lines.map(|(name, figure)| format!("  {name:<27}{figure}")).into()
}
