//! Water in the workings: its level, what comes in, and what is taken out.

use super::claim::{Claim, ClaimId, Closure};
use super::field::{Field, Mine};
use super::hazards::{EventKind, Given, Hidden};
use super::journal::News;
use super::workings::{Passage, Workings};
use super::{Refusal, Verdict, refuse};
use crate::rules::Rules;
use crate::rules::calendar::{SHIFTS_PER_DAY, ShiftNumber, Watch};
use crate::rules::named::Named;
use crate::rules::rolls::{RollName, Roller};
use crate::rules::units::{CU_FT_PER_FT, Feet, Gp};
use crate::rules::words::count;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

const HEIGHT_FT: f64 = 10.0;

/// A tunnel to daylight, which carries off all the water above its height.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drain {
    pub height_ft: f64,
    pub length_ft: f64,
    pub ready: ShiftNumber,
}

/// The water in a mine stands at one level throughout. Heights are against the shaft's mouth.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Water {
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

impl Workings {
    /// How much water they hold when it stands at this height.
    pub fn holds_below(&self, level_ft: f64) -> f64 {
        let depths: f64 = self.drifts.iter().map(|drift| drift.floors.depths_at(level_ft, HEIGHT_FT)).sum();
        CU_FT_PER_FT * (depths + (level_ft + self.sunk.get()).clamp(0.0, self.sunk.get()))
    }

    fn level_of(&self, cu_ft: f64) -> f64 {
        let (mut low, mut high) = (self.deepest_ft(), 0.0_f64);
        while high - low > 0.01 {
            let middle = low.midpoint(high);
            *(if self.holds_below(middle) < cu_ft { &mut low } else { &mut high }) = middle;
        }
        high
    }

    /// The 10-ft lengths that lie at or under this height.
    fn lengths_under(&self, height_ft: f64) -> f64 {
        let in_the_drifts: i64 = self.drifts.iter().map(|drift| drift.floors.lengths_up_to(height_ft)).sum();
        let shaft =
            if -self.sunk.get() <= height_ft { ((height_ft + self.sunk.get()) / HEIGHT_FT).max(1.0) } else { 0.0 };
        shaft + in_the_drifts as f64
    }
}

/// Its height against the shaft's mouth.
pub fn roll_water_table(workings: &Workings, rules: &Rules, dice: &mut impl Roller) -> f64 {
    let below = rules.water.table.of(dice.roll(RollName::WaterTable, rules.water.table.dice));
    f64::from(rules.water.table_above_vein_ft) - workings.depth.get() - f64::from(below)
}

/// The drain that would serve the mine as it now is, and its price.
pub fn drain_on_offer(
    claim: &Claim,
    workings: &Workings,
    water: &Water,
    now: ShiftNumber,
    rules: &Rules,
) -> Result<(Drain, Gp), Refusal> {
    let Some(relief) = claim.surface().filter(|relief| !relief.is_level() && !claim.site.is_placer()) else {
        return refuse("A drain needs a hillside, a cliff or a gorge to run out of.");
    };
    let height_ft = (workings.deepest_ft().min(-workings.depth.get()) - 1.0).max(relief.foot_ft() + 1.0);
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

fn is_wet(workings: &Workings, water: &Water, hidden: &Hidden) -> bool {
    water.level_ft.is_some()
        || hidden.water_table_ft.is_some_and(|table| workings.sunk > Feet::ZERO && workings.deepest_ft() <= table)
}

pub fn one_is_wet(claims: Query<(&Claim, &Workings, &Water, &Hidden)>) -> bool {
    claims.iter().any(|(claim, workings, water, hidden)| !claim.stage.is_over() && is_wet(workings, water, hidden))
}

pub fn seep_and_bail(mut field: Field) {
    field.each_open(|mine| {
        if is_wet(&mine.it.workings, &mine.it.water, &mine.it.hidden) {
            mine.seep_and_bail();
        }
    });
}

impl Mine<'_, '_, '_> {
    fn seep_and_bail(&mut self) {
        let table = self.it.hidden.water_table_ft.filter(|table| self.it.workings.deepest_ft() <= *table);
        if let Some(table) = table.filter(|_| self.it.water.table_ft != table) {
            self.it.water.table_ft = Some(table);
            self.begin(EventKind::Seepage, Given::default());
        }
        // A day's bailing is spread over the day, so that the level does not leap at each change of watch.
        let (rules, pumps) = (self.rules.clone(), self.it.water.pumps);
        let a_day: f64 = Watch::ALL.iter().map(|&watch| rules.lift(self.plan(watch).bailers, pumps)).sum();
        let (workings, water) = (&self.it.workings, &mut *self.it.water);
        let drained_to = water.drain.filter(|drain| drain.ready <= self.office.now()).map(|drain| drain.height_ft);
        let above_the_drain = |table: f64| drained_to.map_or(table, |drain| drain.min(table));
        water.inflow = table.map_or(0.0, |table| rules.water.seepage * workings.lengths_under(above_the_drain(table)));
        water.outflow = a_day / f64::from(SHIFTS_PER_DAY);
        let mut cu_ft = (water.cu_ft + water.inflow - water.outflow).max(0.0);
        if cu_ft > water.cu_ft {
            cu_ft = cu_ft.min(table.map_or(0.0, |table| workings.holds_below(table)).max(water.cu_ft));
        }
        self.set_water(drained_to.map_or(cu_ft, |drain| cu_ft.min(workings.holds_below(drain))));
    }

    /// Finds the level of this much water, and closes or opens the passages by it.
    pub fn set_water(&mut self, cu_ft: f64) {
        let level_ft = (cu_ft > 0.0).then(|| self.it.workings.level_of(cu_ft));
        (self.it.water.cu_ft, self.it.water.level_ft) = (cu_ft, level_ft);
        let mut told = false;
        for &passage in Passage::ALL {
            let depth = level_ft.map_or(0.0, |level| level - self.it.workings.lowest_ft(passage));
            let was_flooded = self.it.claim.closed.contains(&(passage, Closure::Flooded));
            // It opens only once it is well down, or it would open and close by turns.
            let flooded = depth > self.rules.water.wading_ft * if was_flooded { 0.5 } else { 1.0 };
            let changed = self.it.claim.set_closed(passage, Closure::Flooded, flooded, &mut self.it.roster);
            let hidden_by_the_shaft =
                passage != Passage::Shaft && self.it.claim.closed.contains(&(Passage::Shaft, Closure::Flooded));
            if changed && !told && !hidden_by_the_shaft {
                told = passage == Passage::Shaft;
                let place = if told { "the mine".into() } else { passage.to_string() };
                self.tell(
                    News::Water,
                    if flooded {
                        format!("Water closes {place}.")
                    } else {
                        format!("The water is down, and {place} is open again.")
                    },
                );
            }
        }
    }

    pub fn buy_a_pump(&mut self) -> Verdict {
        self.buy("A pump", Gp::new(self.rules.water.pump_gp))?;
        self.it.water.pumps = self.it.water.pumps.saturating_add(1);
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum WaterOrder {
    BuyPump,
    DigDrain,
}

pub fn obey(In((id, order)): In<(ClaimId, WaterOrder)>, mut field: Field) -> Verdict {
    field.at(id, |mine| {
        mine.it.claim.must_be_open()?;
        if order == WaterOrder::BuyPump {
            return mine.buy_a_pump();
        }
        let (drain, price) =
            drain_on_offer(&mine.it.claim, &mine.it.workings, &mine.it.water, mine.now(), &mine.rules)?;
        mine.buy("A drainage tunnel", price)?;
        mine.it.water.drain = Some(drain);
        let days = count((drain.ready.0 - mine.now().0) / SHIFTS_PER_DAY, "day");
        mine.tell(
            News::Water,
            format!("A gang starts on a drainage tunnel of {}. It will take {days}.", Feet::new(drain.length_ft)),
        );
        Ok(())
    })
}
