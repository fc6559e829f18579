//! What the unit tests of every layer share.

use crate::files::{Fault, Overrides, Source, report, save, sheet};
use crate::game::Game;
use crate::rules::named::Named;
use crate::rules::people::Race;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::Value;
use std::path::Path;

pub fn source(text: &str) -> Source {
    Source { name: "sheet.toml".into(), text: text.into() }
}

/// Seed 1, unless the sheet names one.
pub fn try_sheet(text: &str) -> Result<Game, Fault> {
    sheet::found(&source(text), None, &Overrides { seed: (!text.contains("seed")).then_some(1), rules: None })
}

pub fn game(text: &str) -> Game {
    try_sheet(text).unwrap_or_else(|fault| panic!("{fault}"))
}

pub fn played(text: &str, shifts: u32) -> Game {
    let mut game = game(text);
    game.advance(shifts).unwrap();
    game
}

/// The DM's JSON report.
pub fn report(game: &Game) -> Value {
    report::json(&game.view(true))
}

pub fn number(game: &Game, key: &str) -> f64 {
    report(game).pointer(&format!("/{key}")).and_then(Value::as_f64).unwrap_or_else(|| panic!("no figure at {key}"))
}

pub fn reloaded(game: &Game) -> Game {
    save::from_text(&save::to_text(game), Path::new("save.json")).unwrap_or_else(|fault| panic!("{fault}"))
}

pub fn story(game: &Game) -> String {
    game.players_view().story.iter().map(|entry| entry.text.clone() + "\n").collect()
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// A tunnel of any find, with a mixed crew and any of the options.
pub fn any_sheet() -> impl Strategy<Value = String> {
    let gang = (select(Race::ALL), 1..14, select(&["dig", "dig", "dig", "shore", "help"][..]), 1..=3, 1..=2);
    let gang = gang.prop_map(|(race, count, job, watch, face)| {
        format!("{{ race = '{race}', count = {count}, job = '{job}', watch = {watch}, face = {face} }}")
    });
    let site = (select(&["very soft", "soft", "hard"][..]), any::<bool>());
    let find = select(&["", "product = 'gold',", "product = 'gemstones',", "product = 'adamantite',"][..]);
    let play = (select(&["hold", "raw"][..]), 6..=7, 0..60, 760..2000);
    (any::<u32>(), site, find, 5..900, prop::collection::vec(gang, 1..7), play).prop_map(
        |(seed, (rock, deep), find, life, crew, (sell, work_days, share, purse))| {
            format!(
                "seed = {seed}\npurse_gp = {purse}\nsite = {{ rock = '{rock}', deep = {deep} }}\n\
                 find = {{ {find} life_man_weeks = {life} }}\ncrew = [{}]\norders.sell = '{sell}'\n\
                 options.work_days = {work_days}\nclaim.share_percent = {share}\n",
                crew.join(", ")
            )
        },
    )
}
