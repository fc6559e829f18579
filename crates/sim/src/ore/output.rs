//! What the work wins: ore by the shift, and stones by the week.

use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::claim::standing_orders::{Selling, StandingOrders};
use crate::common::context::ShiftContext;
use crate::common::ids::VeinId;
use crate::common::journal::{News, Tally, WeekEnd};
use crate::common::produce::Produce;
use crate::common::rulebook::Rulebook;
use crate::ore::stock::{Stock, Stocks};
use crate::people::assignments::Assignments;
use crate::workings::network::{Extent, LISTED};
use crate::workings::passages::Workings;
use crate::workings::sets::Shoring;
use crate::workings::vein::Vein;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::Rules;
use shiftboss_rules::gems::{roll_exceptional, roll_table_34};
use shiftboss_rules::units::{Coins, Feet, Gp, ManWeeks, Stones};

/// What the last whole week brought in, which is what the world outside hears of.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WeeklyOutput {
    /// From the find.
    pub won: Produce,
    /// For each further vein: what was won from it, and all that had been when the week ended.
    pub further: Vec<[Produce; 2]>,
    /// The value of it all when finished.
    pub worth: Gp,
    /// What it fetches in the form that the mine sells it in, less the wages.
    pub profit: Gp,
    pub dug: Feet,
    /// The largest sale since that week, as a fraction of the lot size that gets the seller followed.
    pub biggest_lot: f64,
    /// Whether anything has gone through the hands of a smelter or a cutter since.
    pub used_a_finisher: bool,
    /// All that had been mined and dug when that week ended.
    pub totals_before: (Produce, Feet),
}

impl WeeklyOutput {
    pub fn won_from(&self, vein: VeinId) -> Option<&Produce> {
        vein.index().checked_sub(1).map_or(Some(&self.won), |nth| self.further.get(nth).map(|[won, _]| won))
    }
}

/// Adds the ore from the work that has been done on a vein since the last call.
pub fn gather_ore(claim: &Claim, &Vein { worked, .. }: &Vein, stock: &mut Stock, rules: &Rules) {
    let Some(ore) = claim.deposit_of(stock.vein).ore().filter(|_| worked != stock.counted) else { return };
    let per_man_week = ore.coins_per_man_week(rules);
    // A difference of totals, so that no shift's rounding adds up.
    let coins = Coins::new(per_man_week * worked.get()) - Coins::new(per_man_week * stock.counted.get());
    stock.counted = worked;
    stock.mined.coins += coins;
    stock.raw.coins += coins;
}

/// Table 34, on the man-weeks worked since the last week's end.
pub fn weigh_stones(
    mut context: ShiftContext,
    mut claims: Claims<(&Claim, &Workings, &mut Stocks)>,
    veins: Query<&Vein>,
) {
    let each_stock = claims.iter_mut().flat_map(|(claim, workings, stocks)| {
        stocks.into_inner().0.iter_mut().zip(&workings.veins).map(move |(stock, vein)| (claim, stock, *vein))
    });
    for (claim, stock, vein) in each_stock {
        let worked = veins.get(vein).expect(LISTED).worked - stock.counted;
        if worked <= ManWeeks::ZERO {
            continue;
        }
        stock.counted += worked;
        let (rules, mut dice) = (context.rules(), context.dice(claim.id));
        let (mut won, mut week) = (Produce::default(), Vec::new());
        for (gem, times) in claim.deposit_of(stock.vein).gems() {
            let run = roll_table_34(gem, rules, &mut dice);
            let fraction = stock.fractions.entry(gem).or_default();
            let stones;
            (stones, *fraction) =
                (*fraction + Stones::new(worked.get() * f64::from(run.per_man_week) * f64::from(times))).split();
            won.absorb(&Produce { stones, stones_value: run.average.times(stones as f64), ..Produce::default() });
            week.push(run);
        }
        if let Some((gem, worth)) = roll_exceptional(&week, rules, &mut dice) {
            won.exceptional.push((gem, worth));
            context.tell(claim.id, News::Strike, format!("An exceptional {gem} turns up, worth {worth} when cut."));
        }
        stock.gain(&won);
    }
}

/// The crews must have been assigned.
pub fn reckon_the_weeks_output(
    rulebook: Res<Rulebook>,
    claims: Query<(&Claim, &Stocks, &Workings, &Extent, &StandingOrders, &Assignments, &mut WeeklyOutput)>,
) {
    let rules = &rulebook.rules;
    for (claim, stocks, workings, extent, standing, assignments, mut output) in claims {
        // What was won from a vein this week, and all that has been.
        let week_of = |stock: &Stock, before: &Produce| {
            let mined = Produce { exceptional: Vec::new(), ..stock.mined };
            let mut won = mined.clone();
            won.deduct(before);
            [won, mined]
        };
        let [won, mined] = week_of(&stocks[VeinId::FIND], &output.totals_before.0);
        if claim.stage.is_over() && output.won.is_empty() && won.is_empty() && stocks.0.len() == 1 {
            continue;
        }
        output.further.resize(stocks.0.len() - 1, Default::default());
        let (mut worth, dug) = (won.worth(&claim.deposit, rules), extent.length - workings.origin.inherited);
        for (stock, week) in stocks.0[1..].iter().zip(&mut output.further) {
            *week = week_of(stock, &week[1]);
            let more = week[0].worth(claim.deposit_of(stock.vein), rules);
            (worth.raw, worth.finished) = (worth.raw + more.raw, worth.finished + more.finished);
        }
        let fetches = if standing.sell == Selling::Finished { worth.finished } else { worth.raw };
        output.profit = (fetches - assignments.headcount.monthly_wages.times(0.25)).max(Gp::ZERO);
        (output.won, output.worth, output.dug) = (won, worth.finished, dug - output.totals_before.1);
        output.totals_before = (mined, dug);
    }
}

pub fn tally_of((workings, extent): (&Workings, &Extent), vein: &Vein, stock: &Stock, shoring: &Shoring) -> Tally {
    Tally {
        dug: extent.length - workings.origin.inherited,
        volume: extent.volume - workings.origin.inherited_volume,
        worked: vein.worked,
        coins: stock.mined.coins,
        stones: stock.mined.stones,
        stones_value: stock.mined.stones_value,
        sets_stood: shoring.plan.sets_stood,
    }
}

/// Adds each mine's totals to the journal, if the week has changed them.
pub fn record_the_week(
    mut context: ShiftContext,
    claims: Claims<(&Claim, &Workings, &Extent, &Stocks, &Shoring)>,
    veins: Query<&Vein>,
) {
    for (claim, workings, extent, stocks, shoring) in claims.iter() {
        let tally = tally_of(
            (workings, extent),
            veins.get(workings.first_vein()).expect(LISTED),
            &stocks[VeinId::FIND],
            shoring,
        );
        let last = context.journal.weeks.iter().rfind(|end| end.claim == claim.id);
        if tally != last.map(|end| end.tally).unwrap_or_default() {
            let week = context.now().week();
            context.journal.weeks.push(WeekEnd { week, claim: claim.id, tally });
        }
    }
}
