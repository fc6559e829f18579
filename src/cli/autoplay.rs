//! `shiftboss autoplay`.

use crate::autoplay::Bot;
use crate::autoplay::tally::Tally;
use crate::files::{Fault, Overrides, fresh_seed, report};
use crate::rules::campaign::Venture;
use crate::rules::named;
use crate::rules::people::Race;
use crate::rules::words::figure;
use clap::{Args, Subcommand};
use indicatif::ProgressBar;
use serde_json::json;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Subcommand)]
pub enum Autoplay {
    /// The solo game, or one of its scenarios
    Campaign(Campaigns),
}

#[derive(Args)]
pub struct Campaigns {
    /// careful, careless, never-shore, skip-base-metals, always-cheat or never-guard
    #[arg(long, value_name = "NAME", value_parser = named::read::<Bot>)]
    bot: Bot,
    /// How many games to play, on the seed and those after it
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    runs: u32,
    /// gentle, fair, harsh, endless, rotten-roof, greedy-duke, wet-mine, gem-thieves or too-deep
    #[arg(long, value_name = "NAME", default_value = "fair", value_parser = named::read::<Venture>)]
    venture: Venture,
    /// Save the one game here afterwards
    #[arg(long, value_name = "OUT")]
    save: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Autoplay {
    pub fn run(self, overrides: &Overrides) -> Result<(), Fault> {
        let Self::Campaign(Campaigns { bot, runs, venture, save, json }) = self;
        if runs > 1 && save.is_some() {
            return Err(
                Fault::new("--save keeps one game, and cannot go with more --runs").remedy("Leave one of them out.")
            );
        }
        save.as_deref().map_or(Ok(()), crate::files::save::check_destination)?;
        let seed = overrides.seed.unwrap_or_else(fresh_seed);
        let mut lines = vec![format!("{}, played by the {bot} bot from seed {seed}", venture.title())];
        let tally = if runs == 1 {
            let mut game = overrides.embark(venture, seed, false)?;
            let tally = Tally::of(bot, &mut game);
            save.map_or(Ok(()), |path| crate::files::save::write(&game, &path))?;
            lines.extend(report::the_company(&game.players_view()));
            tally
        } else {
            let (rules, bar) = (overrides.rules_over(Arc::new(venture.rules()))?, ProgressBar::new(runs.into()));
            let seeds: Vec<_> = (0..runs).map(|nth| seed.wrapping_add(nth.into())).collect();
            let tally = Tally::over(seeds, (bot, venture), &rules, || bar.inc(1))?;
            bar.finish_and_clear();
            lines.extend(in_words(&tally));
            tally
        };
        if !json {
            return super::print(lines);
        }
        let mut object = json!(tally);
        (object["bot"], object["venture"], object["seed"]) = (json!(bot), json!(venture), json!(seed));
        super::print([object.to_string()])
    }
}

fn in_words(tally: &Tally) -> Vec<String> {
    let of = |part: u32, whole: u32| {
        format!("{part} of {whole} ({}%)", figure(100.0 * f64::from(part) / f64::from(whole.max(1)), 1))
    };
    let races = |counts: &BTreeMap<Race, u32>| {
        let all = f64::from(counts.values().sum::<u32>());
        let shares: Vec<_> = counts
            .iter()
            .map(|(race, count)| format!("{race} {}%", figure(100.0 * f64::from(*count) / all, 0)))
            .collect();
        if shares.is_empty() { "none".into() } else { shares.join(", ") }
    };
    let lines = [
        ("Won", of(tally.wins, tally.runs)),
        ("Lost in the first quarter", of(tally.lost_in_the_first_quarter, tally.runs)),
        ("Wins safe by half time", of(tally.wins_safe_by_half_time, tally.wins)),
        ("Deaths in a game", figure(f64::from(tally.deaths) / f64::from(tally.runs), 1)),
        ("Best hire, by claim", races(&tally.best_hire)),
        ("Hired", races(&tally.hired)),
    ];
    lines.map(|(name, figure)| format!("  {name:<27}{figure}")).into()
}
