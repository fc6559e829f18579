//! `shiftboss autoplay delve`.

use clap::Args;
use indicatif::ProgressBar;
use serde_json::json;
use shiftboss_autoplay::delvers::{DelveBot, DelveTally};
use shiftboss_files::{Fault, Overrides, report};
use shiftboss_rules::exploring::DungeonKind;
use shiftboss_rules::words::figure;
use shiftboss_rules::{Rules, named};

#[derive(Args)]
pub struct Delves {
    /// cautious, reckless, thorough, lit or thoughtful
    #[arg(long, value_name = "NAME", value_parser = named::read::<DelveBot>)]
    bot: DelveBot,
    /// tomb, cave, old-workings or outpost; by default each seed takes the next
    #[arg(long, value_name = "KIND", value_parser = named::read::<DungeonKind>)]
    place: Option<DungeonKind>,
    #[command(flatten)]
    runs: super::Runs,
}

impl Delves {
    pub fn run(self, overrides: &Overrides) -> Result<(), Fault> {
        let Self { bot, place, runs } = self;
        let (seeds, rules) = (runs.seeds(overrides)?, overrides.rules_over(Rules::built_in())?);
        let unplayable = |why| {
            Fault::new(format!("with these house rules no party can set out: {why}")).remedy("Play it without them.")
        };
        let mut lines = vec![format!("Expeditions led by the {bot} bot, from seed {}", seeds[0])];
        let tally = if let [seed] = seeds[..] {
            let game = shiftboss_autoplay::delvers::play(bot, place, seed, &rules).map_err(unplayable)?;
            runs.keep(&game)?;
            lines.extend(report::the_expedition(&game.players_view()));
            DelveTally::of(&game)
        } else {
            let bar = ProgressBar::new(seeds.len() as u64);
            let tally = DelveTally::over(seeds.clone(), (bot, place), &rules, || bar.inc(1)).map_err(unplayable)?;
            bar.finish_and_clear();
            lines.extend(in_words(&tally));
            tally
        };
        runs.print(lines, json!(tally), [("bot", json!(bot)), ("place", json!(place)), ("seed", json!(seeds[0]))])
    }
}

fn in_words(tally: &DelveTally) -> Vec<String> {
    let mean = |sum: f64, decimals| figure(sum / f64::from(tally.runs), decimals);
    super::in_columns([
        ("Came out with treasure", super::share(tally.wins, tally.runs)),
        ("Lost someone", super::share(tally.runs_with_a_death, tally.runs)),
        ("Never came out", super::share(tally.parties_lost + tally.stuck, tally.runs)),
        ("Cleared the place", super::share(tally.cleared, tally.runs)),
        ("Deaths in an expedition", mean(tally.deaths.into(), 1)),
        ("Turns below", mean(tally.turns.into(), 0)),
        ("Treasure carried out", mean(tally.treasure_gp as f64, 0) + " gp"),
    ])
}
