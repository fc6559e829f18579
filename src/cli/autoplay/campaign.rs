//! `shiftboss autoplay campaign`.

use clap::Args;
use indicatif::ProgressBar;
use serde_json::json;
use shiftboss_autoplay::Bot;
use shiftboss_autoplay::tally::{MountainRun, RunTotals};
use shiftboss_files::{Fault, Overrides, report};
use shiftboss_game::setup::venture_rules;
use shiftboss_rules::campaign::Venture;
use shiftboss_rules::named;
use shiftboss_rules::named::Named;
use shiftboss_rules::people::Race;
use shiftboss_rules::words::{figure, listed};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Args)]
pub struct Campaigns {
    /// careful or never-shore; on a mountain also blind, shallow, always-shore or passive; elsewhere also careless,
    /// skip-base-metals, always-cheat or never-guard
    #[arg(long, value_name = "NAME", value_parser = named::read::<Bot>)]
    bot: Bot,

    /// mountain, gentle-mountain, harsh-mountain, endless-mountain, gentle, fair, harsh, endless, rotten-roof,
    /// greedy-duke, wet-mine, gem-thieves or too-deep
    #[arg(long, value_name = "NAME", default_value = "fair", value_parser = named::read::<Venture>)]
    venture: Venture,
    #[command(flatten)]
    runs: super::Runs,
}

impl Campaigns {
    pub fn run(self, overrides: &Overrides) -> Result<(), Fault> {
        let Self { bot, venture, runs } = self;
        if !bot.can_play(venture) {
            let able: Vec<_> = Bot::ALL.iter().filter(|other| other.can_play(venture)).map(Bot::to_string).collect();
            return Err(Fault::new(format!("the {bot} bot cannot play \"{venture}\""))
                .remedy(format!("Those that can are {}.", listed(&able))));
        }
        let seeds = runs.seeds(overrides)?;
        let seed = seeds[0];
        let mut lines = vec![format!("{}, played by the {bot} bot from seed {seed}", venture.title())];
        let tally = if seeds.len() == 1 {
            let mut game = overrides.embark(venture, seed, false)?;
            let tally = RunTotals::of(bot, &mut game);
            runs.keep(&game)?;
            lines.extend(report::the_company(&game.players_view()));
            tally
        } else {
            let (rules, bar) =
                (overrides.rules_over(Arc::new(venture_rules(venture)))?, ProgressBar::new(seeds.len() as u64));
            let tally = RunTotals::over(seeds, (bot, venture), &rules, || bar.inc(1))?;
            bar.finish_and_clear();
            lines.extend(in_words(&tally));
            tally
        };
        runs.print(lines, json!(tally), [("bot", json!(bot)), ("venture", json!(venture)), ("seed", json!(seed))])
    }
}

fn in_words(tally: &RunTotals) -> Vec<String> {
    let races = |counts: &BTreeMap<Race, u32>| {
        let all = f64::from(counts.values().sum::<u32>());
        let shares: Vec<_> = counts
            .iter()
            .map(|(race, count)| format!("{race} {}%", figure(100.0 * f64::from(*count) / all, 0)))
            .collect();
        if shares.is_empty() { "none".into() } else { shares.join(", ") }
    };
    let wins = || tally.mountains.iter().filter(|run| run.is_won);
    let median = |of: fn(&MountainRun) -> f64| {
        let mut figures: Vec<_> = wins().map(of).collect();
        figures.sort_by(f64::total_cmp);
        figure(figures.get(figures.len() / 2).copied().unwrap_or_default(), 0)
    };
    let of_the_game = match tally.mountains.is_empty() {
        true => ("Best hire, by claim", races(&tally.best_hire)),
        false => (
            "The median win",
            format!(
                "{} ft, {} junctions, {} stops",
                median(|run| run.feet.into()),
                median(|run| run.junctions as f64),
                median(|run| run.stops.into())
            ),
        ),
    };
    super::in_columns([
        ("Won", super::share(tally.wins, tally.runs)),
        ("Lost in the first quarter", super::share(tally.lost_in_the_first_quarter, tally.runs)),
        ("Wins safe by half time", super::share(tally.wins_safe_by_half_time, tally.wins)),
        ("Deaths in a game", figure(f64::from(tally.deaths) / f64::from(tally.runs), 1)),
        of_the_game,
        ("Hired", races(&tally.hired)),
    ])
}
