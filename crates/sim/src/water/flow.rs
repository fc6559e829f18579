//! Each shift's seepage and bailing, and the passages that the water closes.

use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::common::context::ShiftContext;
use crate::common::ids::{ClaimId, PassageId};
use crate::common::journal::News;
use crate::people::assignments::Assignments;
use crate::water::basins::{Basin, Basins};
use crate::water::volume::Few;
use crate::water::wading::{REOPENS_AT, Wading};
use crate::water::{Pool, Pools, Water, WaterTable};
use crate::workings::network::{Extent, Network, Networks};
use crate::workings::obstacles::{Closure, Closures, set_closed};
use crate::workings::passages::Workings;
use crate::workings::routes::Routes;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use shiftboss_rules::calendar::SHIFTS_PER_DAY;
use shiftboss_rules::units::Feet;
use shiftboss_rules::water::lift;

/// The workings have come down to the water table.
#[derive(Event)]
pub struct WaterTableReached(pub ClaimId);

/// The parts of a claim that a change in its water touches. Its routes must be up to date.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Sump {
    pub claim: &'static Claim,
    pub workings: Ref<'static, Workings>,
    water: &'static mut Water,
    pools: &'static mut Pools,
    pub basins: &'static mut Basins,
    wading: &'static mut Wading,
    routes: &'static Routes,
    closures: &'static mut Closures,
}

fn has_reached(table: WaterTable, extent: &Extent) -> bool {
    extent.length > Feet::ZERO && table.0.is_some_and(|table| extent.deepest_ft <= table)
}

fn is_wet(claim: &Claim, water: &Water, table: WaterTable, extent: &Extent) -> bool {
    !claim.stage.is_over() && (water.level_ft.is_some() || has_reached(table, extent))
}

pub fn a_mine_is_wet(claims: Query<(&Claim, &Water, &WaterTable, &Extent)>) -> bool {
    claims.iter().any(|(claim, water, table, extent)| is_wet(claim, water, *table, extent))
}

pub fn find_the_water_table(mut commands: Commands, mut claims: Claims<(&Claim, &Extent, &mut Water, &WaterTable)>) {
    for (claim, extent, mut water, table) in claims.iter_mut().filter(|(claim, ..)| !claim.stage.is_over()) {
        if water.table_ft != table.0 && has_reached(*table, extent) {
            water.table_ft = table.0;
            commands.trigger(WaterTableReached(claim.id));
        }
    }
}

pub fn seep_and_bail(
    mut context: ShiftContext,
    mut claims: Claims<(Sump, &WaterTable, &Extent, &Assignments)>,
    networks: Networks,
) {
    let (now, rules) = (context.now(), context.rules());
    for (mut sump, table, extent, assignments) in claims.iter_mut() {
        if !is_wet(sump.claim, &sump.water, *table, extent) {
            continue;
        }
        let network = networks.of(Ref::clone(&sump.workings).into_inner());
        let mut amounts = sump.amounts(&network);
        // A day's bailing is spread over the day, so that the level does not leap at each change of watch.
        let in_a_day: f64 =
            assignments.on_every_watch().iter().map(|rota| lift(rules, rota.bailers, sump.water.pumps)).sum();
        (sump.water.inflow, sump.water.outflow) = (0.0, in_a_day / f64::from(SHIFTS_PER_DAY));
        let (mut lift_left, drain) = (sump.water.outflow, sump.water.drain.filter(|drain| drain.ready <= now));
        for (basin, cu_ft) in sump.basins.all.iter().zip(&mut amounts) {
            let vessel = basin.vessel(&network);
            let table = table.0.filter(|table| vessel.deepest_ft <= *table);
            // A drain that has been bought runs from the first passage.
            let drain = drain.filter(|_| basin.first == PassageId::FIRST).map(|drain| drain.height_ft);
            let drained_to =
                drain.into_iter().chain(Some(basin.spills_at_ft).filter(|height| *height < 0.0)).reduce(f64::min);
            let seeps_below = table.map(|table| drained_to.map_or(table, |drain| drain.min(table)));
            // What seeps in at the very level of a way out runs straight out of it.
            let seeps_below = seeps_below.map(|height| height.min(basin.spills_at_ft.next_down()));
            let inflow = seeps_below.map_or(0.0, |height| rules.water.seepage * vessel.bays_under(height));
            sump.water.inflow += inflow;
            let mut left = (*cu_ft + inflow - lift_left).max(0.0);
            lift_left = (lift_left - *cu_ft - inflow).max(0.0);
            if left > *cu_ft {
                // Seepage never lifts it above the water table.
                left = left.min(table.map_or(0.0, |table| vessel.holds_below(table)).max(*cu_ft));
            }
            *cu_ft = drained_to.map_or(left, |drain| left.min(vessel.holds_below(drain)));
        }
        sump.fill(&amounts, &network, &mut context);
    }
}

/// Puts this much water in the workings, in place of what is there, or as much as they hold. The deepest fill first.
pub fn set_the_water(
    In((id, mut cu_ft)): In<(ClaimId, f64)>,
    mut context: ShiftContext,
    mut claims: Claims<Sump>,
    networks: Networks,
) {
    let mut sump = claims.get_mut(id);
    let network = networks.of(Ref::clone(&sump.workings).into_inner());
    let mut amounts = sump.amounts(&network);
    let mut vessels: Vec<_> =
        sump.basins.all.iter().map(|basin| (basin, basin.vessel(&network))).zip(&mut amounts).collect();
    vessels.sort_by(|((_, one), _), ((_, other), _)| one.deepest_ft.total_cmp(&other.deepest_ft));
    for ((basin, vessel), amount) in vessels {
        *amount = cu_ft.min(vessel.holds_below(basin.spills_at_ft));
        cu_ft -= *amount;
    }
    sump.fill(&amounts, &network, &mut context);
}

impl SumpItem<'_, '_> {
    /// Brings the basins up to date, and returns the water in each. Pools that a new passage has joined become one.
    pub fn amounts(&mut self, network: &impl Network) -> Few<f64> {
        let made_from = Some(self.workings.last_changed());
        if self.basins.made_from != made_from {
            self.basins.follow_the_digging(network, self.workings.junctions.len(), &self.routes.mouths);
            self.basins.made_from = made_from;
        }
        let mut amounts = Few::from_elem(0.0, self.basins.all.len());
        for pool in &self.pools.0 {
            self.basins.holding(pool.passage).inspect(|basin| amounts[*basin] += pool.cu_ft);
        }
        amounts
    }

    /// Sets the water in each basin, finds its level, and closes or opens the passages by that.
    pub fn fill(&mut self, amounts: &[f64], network: &impl Network, context: &mut ShiftContext) {
        let level_of = |(basin, &cu_ft): (&Basin, &f64)| (cu_ft > 0.0).then(|| basin.vessel(network).level_of(cu_ft));
        let levels: Few<_> = self.basins.all.iter().zip(amounts).map(level_of).collect();
        let pools = self.basins.all.iter().zip(amounts).zip(&levels);
        self.pools.0 = pools
            .filter_map(|((basin, &cu_ft), level)| Some(Pool { passage: basin.first, cu_ft, level_ft: (*level)? }))
            .collect();
        self.water.cu_ft = amounts.iter().fold(0.0, |sum, cu_ft| sum + cu_ft);
        self.water.level_ft = levels.iter().flatten().copied().reduce(f64::max);
        if self.water.level_ft.is_some() || self.closures.0.iter().any(|(_, why)| *why == Closure::Flooded) {
            self.close_what_is_flooded(&levels, network, context);
        } else {
            self.wading.forget_the_levels();
        }
    }

    fn close_what_is_flooded(&mut self, levels: &[Option<f64>], network: &impl Network, context: &mut ShiftContext) {
        let (mut changed, wading_ft) = (Vec::new(), context.rules().water.wading_ft);
        self.wading.follow(&self.basins, self.routes.graph(), network);
        if self.closures.is_changed() {
            self.wading.forget_the_levels();
        }
        for id in self.wading.may_flood_or_drain(levels, wading_ft) {
            let depth = self.wading.depth_on_the_way_through(id, levels, network);

            let share = if self.closures.has(id, Closure::Flooded) { REOPENS_AT } else { 1.0 };
            let is_flooded = depth.is_some_and(|depth| depth > wading_ft * share);
            if !set_closed(&mut self.closures, id, Closure::Flooded, is_flooded) {
                continue;
            }
            let passage = network.passage(id);
            // Nothing is told of a passage that opens off one which is flooded, or which has just been told of.
            let hides_it =
                |before| self.closures.has(before, Closure::Flooded) || changed.binary_search(&before).is_ok();
            if !passage.off.is_some_and(|start| hides_it(start.passage)) {
                let is_the_only_way_in = || {
                    network.passages().skip(1).all(|other| {
                        other.off.is_some_and(|off| off.at >= network.depth() || off.passage != PassageId::FIRST)
                    })
                };
                let is_the_shaft = passage.id == PassageId::FIRST && network.origin().has_a_shaft;
                let place = if is_the_shaft && is_the_only_way_in() { "the mine" } else { &passage.name };
                let text = match is_flooded {
                    true => format!("Water closes {place}."),
                    false => format!("The water is down, and {place} is open again."),
                };
                context.tell(self.claim.id, News::Water, text);
            }
            changed.push(passage.id);
        }
    }
}
