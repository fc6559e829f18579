//! Bots that lead an expedition. They see only what the party knows.

use crate::delve::chart::CellId;
use crate::delve::deed::Deed;
use crate::delve::expedition::Homecoming;
use crate::delve::outset::{OPENING, mine_at_a_breach};
use crate::delve::recruits::Outfit;
use crate::delve::routes::{Goal, Lead, Unexplored};
use crate::delve::{DelveOrder, Known};
use crate::game::{Game, Order};
use crate::rules::Rules;
use crate::rules::exploring::DungeonKind;
use crate::rules::named::named;
use crate::rules::units::Gp;
use crate::sim::openings::Mood;
use rayon::prelude::*;
use serde::Serialize;
use std::sync::Arc;

named! {
    DelveBot {
        /// Takes care where there is reason to, and turns for home in good time.
        Cautious = "cautious",
        /// Never rests, listens, probes or runs, and goes on while there is anywhere to go.
        Reckless = "reckless",
        /// The cautious one, but it probes every square and taps and searches every room.
        Thorough = "thorough",
    }
}

/// The careful ones turn for home with this much.
const ENOUGH: Gp = Gp::whole(1500);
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
    pub turns: u32,
    /// What was carried out.
    pub treasure_gp: i64,
}

impl DelveBot {
    /// `bound_for` is its memory of where it was going, without which two leads could pull it to and fro.
    pub fn choose(self, known: Known, bound_for: &mut Option<Lead>) -> Option<Deed> {
        let (it, is_careful) = (known.it, self != Self::Reckless);
        let at_once = match self {
            Self::Reckless => {
                [Deed::Fight, Deed::Heave, Deed::MapTheRoom, Deed::Take].into_iter().find(|deed| known.can(*deed))
            }
            _ => known.pressing(),
        };
        let has_had_enough = is_careful && (it.party.haul.worth() >= ENOUGH || known.is_spent());
        let habits: &[Deed] = match self {
            Self::Reckless => &[],
            _ if has_had_enough => &[],
            Self::Cautious if it.party.haul.is_empty() => &[Deed::RopeUp(true), Deed::SearchTheRoom],
            Self::Cautious => &[Deed::RopeUp(true)],
            Self::Thorough => &[Deed::RopeUp(true), Deed::ProbeEverySquare(true), Deed::SearchTheRoom, Deed::Tap],
        };
        if let Some(deed) = at_once.or(habits.iter().copied().find(|deed| known.can(*deed))) {
            return Some(deed);
        }
        let home = || known.toward(Goal::Cell(CellId::BREACH)).or(known.can(Deed::Leave).then_some(Deed::Leave));
        let deed = if has_had_enough {
            home().or_else(|| self.explore(known, bound_for))
        } else {
            self.explore(known, bound_for).or_else(home)
        }?;
        Some(if is_careful { known.warily(deed) } else { deed })
    }

    fn explore(self, known: Known, bound_for: &mut Option<Lead>) -> Option<Deed> {
        let routes = known.routes();
        let is_open = |lead: &Lead| {
            known.unexplored_at(&known.chart[lead.cell]) == Some(lead.what) && routes.steps_to(lead.cell).is_some()
        };
        *bound_for = bound_for.filter(is_open).or_else(|| routes.likeliest_lead());
        let lead = (*bound_for)?;
        match lead.what {
            _ if lead.cell != known.it.here => known.toward(Goal::Cell(lead.cell)),
            Unexplored::Door(way) if self == Self::Reckless => known.best_way_through(way),
            _ => known.careful_look(),
        }
    }

    /// Leads the party that is below until it is out or dead.
    pub fn lead(self, game: &mut Game) {
        let mut bound_for = None;
        for _ in 0..MOST_DEEDS {
            let Some(deed) = game.below().and_then(|known| self.choose(known, &mut bound_for)) else { return };
            if game.give([Order::Delve(DelveOrder::Do(deed))]).is_err() {
                return;
            }
        }
    }

    /// One expedition with the usual party, into the kind of place that the seed gives.
    pub fn play(self, kind: Option<DungeonKind>, seed: u64, rules: &Arc<Rules>) -> Result<Game, String> {
        let mut game = Game::found(&mine_at_a_breach(kind, seed), seed, rules.clone()).map_err(|fault| fault.what)?;
        game.give([Order::Delve(DelveOrder::SetOut(OPENING, Outfit::default()))]).map_err(|refusal| refusal.0)?;
        self.lead(&mut game);
        Ok(game)
    }
}

impl DelveTally {
    pub fn of(game: &Game) -> Self {
        let Some(Known { it, .. }) = game.below() else { return Self::default() };
        let counts = |test: fn(Homecoming) -> bool| u32::from(it.ending.is_some_and(test));
        Self {
            runs: 1,
            wins: counts(Homecoming::is_a_win),
            parties_lost: counts(|ending| !ending.came_out),
            stuck: u32::from(it.ending.is_none()),
            cleared: counts(|ending| ending.mood == Mood::Cleared),
            deaths: it.dead().len() as u32,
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
        let play = |seed| bot.play(kind, seed, rules).map(|game| Self::of(&game)).inspect(|_| played());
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
            turns: self.turns.saturating_add(more.turns),
            treasure_gp: self.treasure_gp + more.treasure_gp,
        }
    }
}
