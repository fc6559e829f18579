//! Each shift's seepage and bailing, and the passages that the water closes.

use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::common::context::ShiftContext;
use crate::common::ids::{ClaimId, PassageId};
use crate::common::journal::News;
use crate::people::assignments::Assignments;
use crate::water::volume::Basin;
use crate::water::{Water, WaterTable};
use crate::workings::network::{Extent, Network, Networks};
use crate::workings::obstacles::{Closure, Closures, Rubble, set_closed};
use crate::workings::passages::Workings;
use crate::workings::routes::{AccessItem, Routes};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use shiftboss_rules::calendar::SHIFTS_PER_DAY;
use shiftboss_rules::units::Feet;
use shiftboss_rules::water::lift;

/// The workings have come down to the water table.
#[derive(Event)]
pub struct WaterTableReached(pub ClaimId);

/// The parts of a claim that a change in its water touches.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Sump {
    pub claim: &'static Claim,
    pub workings: &'static Workings,
    pub water: &'static mut Water,
    closures: &'static mut Closures,
    routes: &'static Routes,
    rubble: &'static Rubble,
}

fn is_wet(water: &Water, table: WaterTable, network: &impl Network) -> bool {
    water.level_ft.is_some() || table.reached_by(network).is_some() && network.dug(PassageId::SHAFT) > Feet::ZERO
}

pub fn a_mine_may_be_wet(claims: Query<(&Claim, &Extent, &Water, &WaterTable)>) -> bool {
    claims.iter().any(|(claim, extent, water, table)| {
        !claim.stage.is_over() && (water.level_ft.is_some() || table.0.is_some_and(|table| extent.deepest_ft <= table))
    })
}

pub fn find_the_water_table(
    mut commands: Commands,
    mut claims: Claims<(&Claim, &Workings, &mut Water, &WaterTable)>,
    networks: Networks,
) {
    for (claim, workings, mut water, table) in claims.iter_mut().filter(|(claim, ..)| !claim.stage.is_over()) {
        let network = networks.of(workings);
        if water.table_ft != table.0 && table.reached_by(&network).is_some() && is_wet(&water, *table, &network) {
            water.table_ft = table.0;
            commands.trigger(WaterTableReached(claim.id));
        }
    }
}

pub fn seep_and_bail(
    mut context: ShiftContext,
    mut claims: Claims<(Sump, &WaterTable, &Assignments)>,
    networks: Networks,
) {
    let (now, rules) = (context.now(), context.rules());
    for (mut sump, table, assignments) in claims.iter_mut() {
        let (network, water) = (networks.of(sump.workings), &mut *sump.water);
        if sump.claim.stage.is_over() || !is_wet(water, *table, &network) {
            continue;
        }
        let basin = Basin::of(&network);
        let table = table.0.filter(|table| basin.deepest_ft <= *table);
        let drained_to = water.drain.filter(|drain| drain.ready <= now).map(|drain| drain.height_ft);
        let seeps_below = table.map(|table| drained_to.map_or(table, |drain| drain.min(table)));
        water.inflow = seeps_below.map_or(0.0, |height| rules.water.seepage * basin.bays_under(height));
        // A day's bailing is spread over the day, so that the level does not leap at each change of watch.
        let in_a_day: f64 =
            assignments.on_every_watch().iter().map(|plan| lift(rules, plan.bailers, water.pumps)).sum();
        water.outflow = in_a_day / f64::from(SHIFTS_PER_DAY);
        let mut cu_ft = (water.cu_ft + water.inflow - water.outflow).max(0.0);
        if cu_ft > water.cu_ft {
            // Seepage never lifts it above the water table.
            cu_ft = cu_ft.min(table.map_or(0.0, |table| basin.holds_below(table)).max(water.cu_ft));
        }
        sump.fill_to(
            drained_to.map_or(cu_ft, |drain| cu_ft.min(basin.holds_below(drain))),
            &basin,
            &network,
            &mut context,
        );
    }
}

/// Finds the level of water whose amount has been set by other means.
pub fn let_the_water_settle(
    In(id): In<ClaimId>,
    mut context: ShiftContext,
    mut claims: Claims<Sump>,
    networks: Networks,
) {
    let mut sump = claims.get_mut(id);
    let network = networks.of(sump.workings);
    sump.fill_to(sump.water.cu_ft, &Basin::of(&network), &network, &mut context);
}

impl SumpItem<'_, '_> {
    /// Sets the amount of water, finds its level, and closes or opens the passages by that.
    pub fn fill_to(&mut self, cu_ft: f64, basin: &Basin, network: &impl Network, context: &mut ShiftContext) {
        let level_ft = (cu_ft > 0.0).then(|| basin.level_of(cu_ft));
        (self.water.cu_ft, self.water.level_ft) = (cu_ft, level_ft);
        if level_ft.is_none() && self.closures.0.is_empty() {
            return;
        }
        let mut changed = Vec::new();
        for passage in network.passages().map(|passage| passage.id) {
            let depth = level_ft.map_or(0.0, |level| {
                let floors = self.access().route_to(passage).filter_map(|passed| network.passage(passed).lowest_ft());
                level - floors.fold(0.0, f64::min)
            });
            // Hysteresis: a flooded passage reopens only at half the depth that closes it.
            let share = if self.closures.has(passage, Closure::Flooded) { 0.5 } else { 1.0 };
            let is_flooded = depth > context.rules().water.wading_ft * share;
            if !set_closed(&mut self.closures, passage, Closure::Flooded, is_flooded) {
                continue;
            }
            // Nothing is told of a passage that lies past one which is flooded, or which has just been told of.
            let hides_it = |before| self.closures.has(before, Closure::Flooded) || changed.contains(&before);
            if !self.access().route_to(passage).skip(1).any(hides_it) {
                let place = if passage == PassageId::SHAFT { "the mine".into() } else { passage.to_string() };
                let text = match is_flooded {
                    true => format!("Water closes {place}."),
                    false => format!("The water is down, and {place} is open again."),
                };
                context.tell(self.claim.id, News::Water, text);
            }
            changed.push(passage);
        }
    }

    fn access(&self) -> AccessItem<'_, '_> {
        AccessItem { routes: self.routes, rubble: self.rubble, closures: &self.closures }
    }
}
