//! Each week's figures, for the charts.

use crate::appraisal::usual_multiple;
use crate::company::Company;
use crate::miners::Miners;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::units::{Feet, Gp};
use shiftboss_sim::claim::Claim;
use shiftboss_sim::common::context::ShiftContext;
use shiftboss_sim::ore::output::WeeklyOutput;
use shiftboss_sim::roof::cave_in::Roof;
use shiftboss_sim::workings::sets::Shoring;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WeekRecord {
    pub purse: Gp,
    /// To the lender, so far.
    pub paid: Gp,
    /// What was dug would bring this, with base metals at a usual contract's price.
    pub output: Gp,
    /// The highest chance of a cave-in at any mine that had miners.
    pub risk_percent: u32,
}

pub(crate) fn close_the_week(
    context: ShiftContext,
    mut company: ResMut<Company>,
    miners: Miners,
    claims: Query<(&Claim, &WeeklyOutput, &Shoring, &Roof)>,
) {
    let (places, rules) = (miners.places(), context.rules());
    let mut week =
        WeekRecord { purse: context.books.purse.unwrap_or_default(), paid: company.debt.paid, ..WeekRecord::default() };
    for (claim, output, shoring, roof) in claims {
        week.output += output.worth.times(usual_multiple(&claim.deposit, rules));
        if output.dug > Feet::ZERO || places.iter().any(|place| place.claim() == Some(claim.id)) {
            week.risk_percent =
                week.risk_percent.max(shoring.cave_in_percent(rules).map_or(0, |percent| roof.chance(percent)));
        }
    }
    company.weeks.push(week);
}
