//! Each week's figures, for the charts.

use super::Campaign;
use super::appraisal::usual_multiple;
use crate::rules::units::{Feet, Gp};
use crate::sim::field::Field;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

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

pub fn close_the_week(mut field: Field, mut campaign: ResMut<Campaign>) {
    let mut week = WeekRecord {
        purse: field.office.books.purse.unwrap_or_default(),
        paid: campaign.debt.paid,
        ..WeekRecord::default()
    };
    field.each(|mine| {
        week.output += mine.it.takings.worth.times(usual_multiple(&mine.it.claim.deposit, &mine.rules));
        if campaign.crew_of(mine.id()).next().is_some() || mine.it.takings.dug > Feet::ZERO {
            let from_shoring =
                mine.rules.cave_in_percent(mine.it.timbering.bare_count(), mine.it.timbering.length_count());
            week.risk_percent = week.risk_percent.max(from_shoring.map_or(0, |percent| mine.it.roof.chance(percent)));
        }
    });
    campaign.weeks.push(week);
}
