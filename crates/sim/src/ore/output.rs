//! What the work wins: ore by the shift, and stones by the week.

use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::claim::standing_orders::{Selling, StandingOrders};
use crate::common::context::ShiftContext;
use crate::common::journal::{News, Tally, WeekEnd};
use crate::common::produce::Produce;
use crate::common::rulebook::Rulebook;
use crate::ore::stock::Stock;
use crate::people::worker::Crews;
use crate::workings::network::{LISTED, Network, Networks};
use crate::workings::passages::Workings;
use crate::workings::sets::Shoring;
use crate::workings::vein::Vein;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::gems::{roll_exceptional, roll_table_34};
use shiftboss_rules::money::monthly_wage;
use shiftboss_rules::units::{Coins, Feet, Gp, ManWeeks, Stones};

/// What the last whole week brought in, which is what the world outside hears of.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WeeklyOutput {
    pub won: Produce,
    /// Its value when finished.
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

pub fn gather_ore(rulebook: Res<Rulebook>, claims: Query<(&Claim, &Workings, &mut Stock)>, veins: Query<&Vein>) {
    for (claim, workings, mut stock) in claims {
        let worked = veins.get(workings.first_vein()).expect(LISTED).worked;
        let Some(ore) = claim.deposit.ore().filter(|_| worked != stock.counted) else { continue };
        let per_man_week = ore.coins_per_man_week(&rulebook.rules);
        // A difference of totals, so that no shift's rounding adds up.
        let coins = Coins::new(per_man_week * worked.get()) - Coins::new(per_man_week * stock.counted.get());
        stock.counted = worked;
        stock.mined.coins += coins;
        stock.raw.coins += coins;
    }
}

/// Table 34, on the man-weeks worked since the last week's end.
pub fn weigh_stones(
    mut context: ShiftContext,
    mut claims: Claims<(&Claim, &Workings, &mut Stock)>,
    veins: Query<&Vein>,
) {
    for (claim, workings, mut stock) in claims.iter_mut() {
        let worked = veins.get(workings.first_vein()).expect(LISTED).worked - stock.counted;
        if worked <= ManWeeks::ZERO {
            continue;
        }
        stock.counted += worked;
        let (rules, mut dice) = (context.rules(), context.dice(claim.id));
        let (mut won, mut week) = (Produce::default(), Vec::new());
        for (gem, times) in claim.deposit.gems() {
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

pub fn reckon_the_weeks_output(
    rulebook: Res<Rulebook>,
    claims: Query<(&Claim, &Stock, &Workings, &StandingOrders, &mut WeeklyOutput)>,
    networks: Networks,
    crews: Crews,
) {
    let rules = &rulebook.rules;
    for (claim, stock, workings, standing, mut output) in claims {
        let mined = Produce { exceptional: Vec::new(), ..stock.mined };
        if claim.stage.is_over() && output.won.is_empty() && mined == output.totals_before.0 {
            continue;
        }
        let mut won = mined.clone();
        won.deduct(&output.totals_before.0);
        let (worth, dug) = (won.worth(&claim.deposit, rules), networks.of(workings).dug_here());
        let monthly_wages: Gp =
            crews.at(claim.id).map(|member| monthly_wage(rules, member.worker.race, member.post.job)).sum();
        let fetches = if standing.sell == Selling::Finished { worth.finished } else { worth.raw };
        output.profit = (fetches - monthly_wages.times(0.25)).max(Gp::ZERO);
        (output.won, output.worth, output.dug) = (won, worth.finished, dug - output.totals_before.1);
        output.totals_before = (mined, dug);
    }
}

pub fn tally_of(network: &impl Network, vein: &Vein, stock: &Stock, shoring: &Shoring) -> Tally {
    Tally {
        dug: network.dug_here(),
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
    claims: Claims<(&Claim, &Workings, &Stock, &Shoring)>,
    networks: Networks,
    veins: Query<&Vein>,
) {
    for (claim, workings, stock, shoring) in claims.iter() {
        let tally = tally_of(&networks.of(workings), veins.get(workings.first_vein()).expect(LISTED), stock, shoring);
        let last = context.journal.weeks.iter().rfind(|end| end.claim == claim.id);
        if tally != last.map(|end| end.tally).unwrap_or_default() {
            let week = context.now().week();
            context.journal.weeks.push(WeekEnd { week, claim: claim.id, tally });
        }
    }
}
