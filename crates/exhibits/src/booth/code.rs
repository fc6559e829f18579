//! A visitor's mine as a short code for a link: its seed, each of his turns, and a figure to check the result by.

use super::programme::PROGRAMME;
use super::small_mine::{SmallMine, Turn};
use shiftboss_files::{Fault, Overrides};
use shiftboss_game::Game;

/// More than the longest game has. It keeps a made-up code from being played for long.
const MOST_TURNS: usize = 30;

fn check_figure(mine: &SmallMine) -> i64 {
    (mine.take().get() + mine.view.known.mine().length().get()) as i64 % 1000
}

/// As in "7.52_-8_-44t.97_12_-70g.408", where "t" is timber and "g" a gamble.
pub(super) fn of(mine: &SmallMine) -> String {
    let turn = |&Turn { toward: [east, north, up], is_timbered }: &Turn| {
        format!("{east}_{north}_{up}{}.", if is_timbered { 't' } else { 'g' })
    };
    format!("{}.{}{}", mine.game.seed(), mine.turns.iter().map(turn).collect::<String>(), check_figure(mine))
}

/// The address that opens this code on the site.
pub fn link(site: &str, code: &str) -> String {
    format!("{}#mine={code}", site.split('#').next().unwrap_or_default())
}

fn read_a_turn(text: &str) -> Option<Turn> {
    let feet: Result<Vec<i16>, _> = text.strip_suffix(['t', 'g'])?.split('_').map(str::parse).collect();
    Some(Turn { toward: feet.ok()?.try_into().ok()?, is_timbered: text.ends_with('t') })
}

fn read(code: &str) -> Option<(u64, Vec<Turn>, i64)> {
    let mut parts = code.trim().split('.');
    let (seed, check) = (parts.next()?.parse().ok()?, parts.next_back()?.parse().ok()?);
    let turns: Vec<_> = parts.map(read_a_turn).collect::<Option<_>>()?;
    (1..=MOST_TURNS).contains(&turns.len()).then_some((seed, turns, check))
}

/// Plays the visitor's turns again. Returns the game, and whether it has come out as it did at the booth.
pub fn open(code: &str) -> Result<(Game, bool), Fault> {
    let garbled = || Fault::new("the code of this mine is cut short or mistyped").remedy("Scan it again.");
    let (seed, turns, check) = read(code).ok_or_else(garbled)?;
    let mut mine = SmallMine::on(seed, &PROGRAMME.rules(&Overrides::default())?)?;
    let is_the_same = turns.into_iter().all(|turn| mine.play(turn)) && check_figure(&mine) == check;
    Ok((mine.game, is_the_same))
}
