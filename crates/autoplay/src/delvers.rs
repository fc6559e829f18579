//! Bots that lead an expedition. They see only what the party knows.

use rayon::prelude::*;
use serde::Serialize;
use shiftboss_game::orders::DelveOrder;
pub use shiftboss_game::views::DelveBot;
use shiftboss_game::views::{Homecoming, Known, Mood, OPENING, mine_at_a_breach};
use shiftboss_game::{Game, Order};
use shiftboss_rules::Rules;
use shiftboss_rules::exploring::DungeonKind;
use std::sync::Arc;

/// No game that a bot plays comes near this, so one that reaches it is stuck.
const MOST_DEEDS: u32 = 5000;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct DelveTally {
    pub runs: u32,
    /// Came out alive with treasure.
    pub wins: u32,
    pub parties_lost: u32,
    /// Neither came out nor died.
    pub stuck: u32,
    pub cleared: u32,
    pub deaths: u32,
    pub runs_with_a_death: u32,
    pub turns: u32,
    /// What was carried out.
    pub treasure_gp: i64,
}

/// Leads the party that is below until it is out or dead.
pub fn lead(bot: DelveBot, game: &mut Game) {
    let mut bound_for = None;
    for _ in 0..MOST_DEEDS {
        let Some(deed) = game.below().and_then(|known| bot.choose(known, &mut bound_for)) else { return };
        if game.give([Order::Delve(DelveOrder::Do(deed))]).is_err() {
            return;
        }
    }
}

/// One expedition with the usual party, into the kind of place that the seed gives.
pub fn play(bot: DelveBot, kind: Option<DungeonKind>, seed: u64, rules: &Arc<Rules>) -> Result<Game, String> {
    let mut game = Game::found(&mine_at_a_breach(kind, seed), seed, rules.clone()).map_err(|fault| fault.what)?;
    game.give([Order::Delve(DelveOrder::SetOut(OPENING, bot.outfit()))]).map_err(|refusal| refusal.0)?;
    lead(bot, &mut game);
    Ok(game)
}

impl DelveTally {
    pub fn of(game: &Game) -> Self {
        let Some(Known { expedition: it, .. }) = game.below() else { return Self::default() };
        let counts = |test: fn(Homecoming) -> bool| u32::from(it.ending.is_some_and(test));
        Self {
            runs: 1,
            wins: counts(Homecoming::is_a_win),
            parties_lost: counts(|ending| !ending.came_out),
            stuck: u32::from(it.ending.is_none()),
            cleared: counts(|ending| ending.mood == Mood::Cleared),
            deaths: it.dead().len() as u32,
            runs_with_a_death: u32::from(!it.dead().is_empty()),
            turns: it.now.whole_turns(),
            treasure_gp: it.ending.map_or(0, |ending| ending.treasure.split().0),
        }
    }

    /// One expedition for each seed, on all cores. `played` is told of each as it ends.
    pub fn over(
        seeds: impl IntoParallelIterator<Item = u64>,
        (bot, kind): (DelveBot, Option<DungeonKind>),
        rules: &Arc<Rules>,
        played: impl Fn() + Sync,
    ) -> Result<Self, String> {
        let play = |seed| play(bot, kind, seed, rules).map(|game| Self::of(&game)).inspect(|_| played());
        seeds.into_par_iter().map(play).try_reduce(Self::default, |all, more| Ok(all.and(&more)))
    }

    fn and(self, more: &Self) -> Self {
        Self {
            runs: self.runs + more.runs,
            wins: self.wins + more.wins,
            parties_lost: self.parties_lost + more.parties_lost,
            stuck: self.stuck + more.stuck,
            cleared: self.cleared + more.cleared,
            deaths: self.deaths + more.deaths,
            runs_with_a_death: self.runs_with_a_death + more.runs_with_a_death,
            turns: self.turns.saturating_add(more.turns),
            treasure_gp: self.treasure_gp + more.treasure_gp,
        }
    }
}
