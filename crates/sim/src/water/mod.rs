//! Water in the workings: its level, what comes in, and what is taken out.

pub mod basins;
pub mod flow;
pub mod volume;
pub mod wading;

use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::common::context::ShiftContext;
use crate::common::ids::{ClaimId, PassageId};
use crate::common::journal::News;
use crate::common::order::{OrderResult, Refusal, refuse};
use crate::workings::network::{Network, Networks};
use crate::workings::passages::Workings;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, ShiftNumber};
use shiftboss_rules::rolls::{RollName, Roller};
use shiftboss_rules::units::{Feet, Gp};
use shiftboss_rules::words::count;

/// A tunnel to daylight, which carries off all the water above its height.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drain {
    pub height_ft: f64,
    pub length_ft: f64,
    pub ready: ShiftNumber,
}

/// The water in some passages that are joined to one another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pool {
    /// One of those passages.
    pub passage: PassageId,
    pub cu_ft: f64,
    pub level_ft: f64,
}

#[derive(Component, Clone, Debug, Default)]
pub struct Pools(pub Vec<Pool>);

/// A mine's water as a whole. Heights are against its first mouth.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Water {
    /// In all its pools, and the level of the highest.
    pub cu_ft: f64,
    pub level_ft: Option<f64>,
    /// The water table, once the workings have come down to it.
    pub table_ft: Option<f64>,
    pub pumps: u32,
    pub drain: Option<Drain>,
    /// Cubic feet in the last shift.
    pub inflow: f64,
    pub outflow: f64,
}

/// The height of the water table against the shaft's mouth, if there is one. It is secret until the workings reach it.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct WaterTable(pub Option<f64>);

/// Its height against the first mouth, at a mine whose vein lies this deep.
pub fn roll_water_table(depth: Feet, rules: &Rules, dice: &mut impl Roller) -> f64 {
    let below = rules.water.table.of(dice.roll(RollName::WaterTable, rules.water.table.dice));
    f64::from(rules.water.table_above_vein_ft) - depth.get() - f64::from(below)
}

/// The drain that would serve the mine as it now is, and its price.
pub fn drain_on_offer(
    claim: &Claim,
    network: &impl Network,
    water: &Water,
    now: ShiftNumber,
    rules: &Rules,
) -> Result<(Drain, Gp), Refusal> {
    let Some(relief) = claim.surface().filter(|relief| !relief.is_level() && !claim.site.is_placer()) else {
        return refuse("A drain needs a hillside, a cliff or a gorge to run out of.");
    };
    let height_ft = (network.deepest_ft().min(-network.depth().get()) - 1.0).max(relief.foot_ft() + 1.0);
    if water.drain.is_some_and(|drain| drain.height_ft <= height_ft) {
        return refuse("The drain is as low as it needs to be, or can be.");
    }
    let length_ft = relief.daylight_ft(height_ft);
    let days = (length_ft / f64::from(rules.water.drain_ft_per_day)).ceil() as u32;
    Ok((
        Drain { height_ft, length_ft, ready: ShiftNumber(now.0 + days * SHIFTS_PER_DAY) },
        Gp::new(length_ft * rules.water.drain_gp_per_ft),
    ))
}

pub fn buy_a_pump(claim: ClaimId, water: &mut Water, context: &mut ShiftContext) -> OrderResult {
    context.buy(claim, "A pump", Gp::new(context.rules().water.pump_gp))?;
    water.pumps = water.pumps.saturating_add(1);
    Ok(())
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum WaterOrder {
    BuyPump,
    DigDrain,
}

pub fn apply(
    In((id, order)): In<(ClaimId, WaterOrder)>,
    mut context: ShiftContext,
    mut claims: Claims<(&Claim, &Workings, &mut Water)>,
    networks: Networks,
) -> OrderResult {
    let (claim, workings, mut water) = claims.get_mut(id);
    claim.must_be_open()?;
    if order == WaterOrder::BuyPump {
        return buy_a_pump(id, &mut water, &mut context);
    }
    let (drain, price) = drain_on_offer(claim, &networks.of(workings), &water, context.now(), context.rules())?;
    context.buy(id, "A drainage tunnel", price)?;
    water.drain = Some(drain);
    let (length, days) = (Feet::new(drain.length_ft), count((drain.ready.0 - context.now().0) / SHIFTS_PER_DAY, "day"));
    context.tell(id, News::Water, format!("A gang starts on a drainage tunnel of {length}. It will take {days}."));
    Ok(())
}
