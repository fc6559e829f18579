//! Many games by one bot, on all cores, summed up.

use super::spending;
use crate::Bot;
use rayon::prelude::*;
use serde::Serialize;
use shiftboss_game::mountain::MountainView;
use shiftboss_game::notices::Notice;
use shiftboss_game::notices::{NoticeKind, all_notices};
use shiftboss_game::orders::CompanyOrder;
use shiftboss_game::prospects::Prospect;
use shiftboss_game::setup::Contradiction;
use shiftboss_game::views::{Ending, JunctionView, demand_for};
use shiftboss_game::{Game, Order, PlayersView};
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::{SHIFTS_PER_WEEK, ShiftNumber, WEEKS_PER_QUARTER};
use shiftboss_rules::campaign::Venture;
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::named::Named;
use shiftboss_rules::people::Race;
use shiftboss_rules::units::Gp;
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
    /// On a mountain, the figures of each game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mountains: Vec<MountainRun>,
}

/// One game on a mountain.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct MountainRun {
    pub is_won: bool,
    pub weeks: u32,
    pub feet: u32,
    /// The places where passages meet.
    pub junctions: usize,
    /// How often the window's clock would have stopped.
    pub stops: u32,
    pub veins_struck: usize,
    /// The last week in which something was built or a vein was struck.
    pub last_new_week: u32,
    /// The purse at the end, less all that is still owed.
    pub margin_gp: i64,
}

impl MountainRun {
    fn of(known: &MountainView, stops: u32) -> Self {
        let (mine, company) = (known.mine, &known.campaign.company);
        let is_a_meeting = |junction: &&JunctionView| {
            junction
                .spots
                .iter()
                .filter(|spot| mine.passage(spot.passage).is_begun() && spot.at <= mine.passage(spot.passage).dug)
                .count()
                > 1
        };
        let news = known
            .mountain
            .buildings
            .iter()
            .map(|built| built.when)
            .chain(known.mountain.veins.iter().map(|vein| vein.struck));
        Self {
            is_won: matches!(company.ending, Some((Ending::Paid | Ending::Retired, _))),
            weeks: known.view.now.week(),
            feet: mine.length().get() as u32,
            junctions: mine.junctions.iter().filter(is_a_meeting).count(),
            stops,
            veins_struck: known.mountain.veins.len(),
            last_new_week: news.max().map_or(0, ShiftNumber::week),
            margin_gp: (known.view.purse() - company.debt.owed()).get() as i64,
        }
    }
}

/// What the purse and the stock could come to by the last payment, with no more digging.
fn means_of(view: &PlayersView) -> Gp {
    let Some(known) = MountainView::of(view) else { return view.purse() + view.stock_at_list() };
    let weeks = view.now.week()..=known.campaign.company.debt.payments.last().map_or(0, |last| last.week);
    let sold = |ware: &Ware| {
        let held = known.in_store(*ware);
        let to_the_town = if held == Gp::ZERO {
            held
        } else {
            held.min(weeks.clone().map(|week| demand_for(*ware, week, known.rules)).sum())
        };
        to_the_town + (held - to_the_town).percent(known.rules.demand.dealer_percent)
    };
    view.purse() + Ware::ALL.iter().map(sold).sum()
}

/// Counts the times that a notice which stops the clock is new, as the window does.
#[derive(Default)]
struct Stops {
    count: u32,
    last: Option<ShiftNumber>,
    told: Vec<NoticeKind>,
}

impl Stops {
    fn see(&mut self, view: &PlayersView) {
        let pressing: Vec<_> =
            all_notices(view).into_iter().filter(Notice::stops_the_clock).map(|notice| notice.kind).collect();
        let is_new = pressing.iter().any(|kind| !self.told.contains(kind));
        self.count += u32::from(self.last.replace(view.now) != Some(view.now) && is_new);
        self.told = pressing;
    }
}

impl RunTotals {
    /// Plays one game to its end.
    pub fn of(bot: Bot, game: &mut Game) -> Self {
        let half_time =
            game.company().and_then(|it| it.debt.payments.last()).map_or(0, |last| last.week * SHIFTS_PER_WEEK / 2);
        let (mut was_safe, mut best_hires) = (false, BTreeMap::new());
        let mut stops = Stops::default();
        bot.play(game, |view, orders| {
            if view.mountain.is_some() {
                stops.see(view);
            }
            let Some(campaign) = view.campaign.as_deref() else { return };
            was_safe |= view.now.0 <= half_time && means_of(view) >= campaign.company.debt.owed();
            if let [Order::Company(CompanyOrder::Send(_, claim))] = orders {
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
        let view = game.players_view();
        tally.mountains.extend(MountainView::of(&view).map(|known| MountainRun::of(&known, stops.count)));
        let miners = view.campaign.map(|campaign| campaign.miners.clone()).unwrap_or_default();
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
            mountains: [self.mountains, more.mountains].concat(),
        }
    }
}
