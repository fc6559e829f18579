//! Many games by one bot, on all cores, summed up.

use super::spending;
use crate::Bot;
use rayon::prelude::*;
use serde::Serialize;
use shiftboss_game::orders::CompanyOrder;
use shiftboss_game::prospects::Prospect;
use shiftboss_game::setup::Contradiction;
use shiftboss_game::views::Ending;
use shiftboss_game::{Game, Order};
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::{SHIFTS_PER_WEEK, WEEKS_PER_QUARTER};
use shiftboss_rules::campaign::Venture;
use shiftboss_rules::people::Race;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct RunTotals {
    pub runs: u32,
    pub wins: u32,
    /// By the end of week 12.
    pub lost_in_the_first_quarter: u32,
    /// Wins in which, at some time in the first half, the purse and the stock came to all that was still owed.
    pub wins_safe_by_half_time: u32,
    /// The games lost, by the week.
    pub lost_in_week: BTreeMap<u32, u32>,
    pub deaths: u32,
    /// The claims worked, counted by the race that would have earned the most there net of its wage.
    pub best_hire: BTreeMap<Race, u32>,
    pub hired: BTreeMap<Race, u32>,
}

impl RunTotals {
    /// Plays one game to its end.
    pub fn of(bot: Bot, game: &mut Game) -> Self {
        let half_time =
            game.company().and_then(|it| it.debt.payments.last()).map_or(0, |last| last.week * SHIFTS_PER_WEEK / 2);
        let (mut was_safe, mut best_hires) = (false, BTreeMap::new());
        bot.play(game, |view, order| {
            let Some(campaign) = view.campaign.as_deref() else { return };
            was_safe |= view.now.0 <= half_time && view.purse() + view.stock_at_list() >= campaign.company.debt.owed();
            if let Some(Order::Company(CompanyOrder::Send(_, claim))) = order {
                let prospect = Prospect::of(view.mine_at(*claim), view, campaign);
                best_hires.entry(*claim).or_insert_with(|| {
                    spending::best_hire(prospect.mine.claim.site, prospect.appraisal.net(), &view.rules)
                });
            }
        });
        let mut tally = Self { runs: 1, ..Self::default() };
        let Some((campaign, (ending, when))) = game.company().and_then(|it| Some((it, it.ending?))) else {
            return tally;
        };
        if matches!(ending, Ending::Paid | Ending::Retired) {
            (tally.wins, tally.wins_safe_by_half_time) = (1, u32::from(was_safe && ending == Ending::Paid));
        } else {
            tally.lost_in_the_first_quarter = u32::from(when.week() <= WEEKS_PER_QUARTER);
            tally.lost_in_week.insert(when.week(), 1);
        }
        let miners = game.players_view().campaign.map(|campaign| campaign.miners.clone()).unwrap_or_default();
        tally.deaths = miners.iter().filter(|miner| miner.is_dead()).count() as u32;
        best_hires.into_values().for_each(|race| *tally.best_hire.entry(race).or_default() += 1);
        let hires = miners.iter().skip(game.rules().ventures[campaign.venture].miners as usize);
        hires.for_each(|miner| *tally.hired.entry(miner.worker.race).or_default() += 1);
        tally
    }

    /// One game for each seed. `played` is told of each as it ends.
    pub fn over(
        seeds: impl IntoParallelIterator<Item = u64>,
        (bot, venture): (Bot, Venture),
        rules: &Arc<Rules>,
        played: impl Fn() + Sync,
    ) -> Result<Self, Contradiction> {
        let play = |seed| {
            Game::embark(venture, seed, false, rules.clone())
                .map(|mut game| Self::of(bot, &mut game))
                .inspect(|_| played())
        };
        seeds.into_par_iter().map(play).try_reduce(Self::default, |all, more| Ok(all.and(more)))
    }

    fn and(self, more: Self) -> Self {
        fn both<Key: Ord>(mut counts: BTreeMap<Key, u32>, more: BTreeMap<Key, u32>) -> BTreeMap<Key, u32> {
            more.into_iter().for_each(|(key, count)| *counts.entry(key).or_default() += count);
            counts
        }
        Self {
            runs: self.runs + more.runs,
            wins: self.wins + more.wins,
            lost_in_the_first_quarter: self.lost_in_the_first_quarter + more.lost_in_the_first_quarter,
            wins_safe_by_half_time: self.wins_safe_by_half_time + more.wins_safe_by_half_time,
            lost_in_week: both(self.lost_in_week, more.lost_in_week),
            deaths: self.deaths + more.deaths,
            best_hire: both(self.best_hire, more.best_hire),
            hired: both(self.hired, more.hired),
        }
    }
}
