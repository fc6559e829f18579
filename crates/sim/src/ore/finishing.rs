//! Smelting ore, and identifying and cutting stones, at the mine.

use crate::claim::index::Claims;
use crate::claim::{Claim, Smelter};
use crate::common::books::Account;
use crate::common::context::ShiftContext;
use crate::common::ids::PassageId;
use crate::common::ids::VeinId;
use crate::common::journal::News;
use crate::common::produce::Produce;
use crate::ore::output::WeeklyOutput;
use crate::ore::stock::{Stock, Stocks};
use crate::ore::trade::check_smelter;
use crate::people::assignments::Assignments;
use crate::workings::fixtures::room_used_as;
use crate::workings::network::{Network, Networks};
use crate::workings::obstacles::{Closure, Closures, set_closed};
use crate::workings::passages::{Passage, RoomUse, Workings};
use crate::workings::routes::Routes;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::{HOURS_PER_SHIFT, SHIFTS_PER_DAY, ShiftNumber};
use shiftboss_rules::find::Ore;
use shiftboss_rules::rolls::{RollName, Roller};
use shiftboss_rules::trade::fuel;
use shiftboss_rules::units::{Coins, Gp};

const TURNS_PER_SHIFT: u32 = 6 * HOURS_PER_SHIFT;

/// The state of a mine's smelter and carts.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Works {
    pub carts: u32,
    /// The last shift in which the smelter burned.
    pub burned: Option<ShiftNumber>,
    pub out_of_fuel: bool,
}

impl Works {
    pub fn burned_within(&self, shifts: u32, now: ShiftNumber) -> bool {
        self.burned.is_some_and(|burned| now.0.saturating_sub(burned.0) < shifts)
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Workshop {
    claim: &'static Claim,
    stocks: &'static mut Stocks,
    works: &'static mut Works,
    output: &'static mut WeeklyOutput,
}

/// Whether it is open, and has a smelter or stones to cut.
pub fn can_finish(claim: &Claim) -> bool {
    !claim.stage.is_over() && (claim.smelter.is_some() || claim.has_stones())
}

pub fn smelt_and_cut(mut context: ShiftContext, mut claims: Claims<(Workshop, &Assignments, &mut Closures)>) {
    let now = context.now();
    for (mut shop, assignments, mut closures) in claims.iter_mut().filter(|(shop, ..)| !shop.claim.stage.is_over()) {
        let rota = assignments.in_shift(now, context.options());
        let claim = shop.claim;
        if let Some(smelter) = claim.smelter {
            // It takes one vein's ore in a shift: of those that it can, the one with the most in stock.
            let ores =
                claim.deposits().filter(|(_, deposit)| check_smelter(smelter.size, deposit, context.rules()).is_ok());
            let most = ores.max_by_key(|(vein, _)| shop.stocks[*vein].raw_on_paper().coins);
            if let Some((vein, ore)) = most.and_then(|(vein, deposit)| Some((vein, deposit.ore()?))) {
                shop.smelt(smelter, (vein, ore), rota.at_the_smelter, &mut context);
            }
            let is_foul = smelter.uses_up_the_air() && shop.works.burned_within(SHIFTS_PER_DAY + 1, now);
            if set_closed(&mut closures, PassageId::FIRST, Closure::FoulAir, is_foul) && is_foul {
                context.tell(
                    shop.claim.id,
                    News::Peril,
                    "The smelter has used up the air, and the crew is driven out.",
                );
            }
        }
        for _ in 0..rota.cutters {
            let has_a_stone_to_cut = |stock: &&Stock| {
                let on_paper = stock.raw_on_paper();
                on_paper.stones > stock.unsorted || !on_paper.exceptional.is_empty()
            };
            if let Some(vein) = shop.stocks.0.iter().find(has_a_stone_to_cut).map(|stock| stock.vein) {
                shop.cut_for_a_shift(vein, &mut context);
            }
        }
    }
}

impl WorkshopItem<'_, '_> {
    /// A watch's work. A smelter that is short of helpers does part of what it could.
    fn smelt(&mut self, smelter: Smelter, (vein, ore): (VeinId, Ore), workers: u32, context: &mut ShiftContext) {
        if workers == 0 || self.stocks[vein].raw_on_paper().is_empty() {
            return;
        }
        self.stocks[vein].count(self.claim, context);
        let rules = context.rules();
        let (row, per_man_week) = (rules.smelters[smelter.size], ore.coins_per_man_week(rules));
        let manned = (f64::from(workers) / f64::from(row.helpers + 1)).min(1.0);
        let capacity = per_man_week * f64::from(row.serves) * manned / f64::from(context.options().work_days);
        let charge = Coins::new(capacity).min(self.stocks[vein].raw.coins);
        if charge <= Coins::ZERO {
            return;
        }
        let (fuel, price) = fuel(rules, ore.metal);
        self.works.out_of_fuel =
            !context.spend(self.claim.id, Account::Other, fuel, price.times(charge.get() / per_man_week));
        if !self.works.out_of_fuel {
            let metal = self.stocks[vein].raw.take_up_to(charge, 0);
            self.finish(vein, &metal);
            self.works.burned = Some(context.now());
        }
    }

    /// One cutter's work. He starts with the exceptional stones, and cannot cut one that nobody has identified.
    fn cut_for_a_shift(&mut self, vein: VeinId, context: &mut ShiftContext) {
        self.stocks[vein].count(self.claim, context);
        let (rules, stock) = (context.rules(), &mut self.stocks[vein]);
        let finished =
            context.dice(self.claim.id).reckon(RollName::Finish, rules.cutting.finish, " stones cut") as usize;
        let fine = finished.min(stock.raw.exceptional.len());
        let plain = ((finished - fine) as i64).min(stock.raw.stones - stock.unsorted).max(0);
        let kinds: Vec<_> =
            self.claim.deposit_of(vein).gems().map(|(gem, _)| rules.crust.stones.contains(&gem)).collect();
        let crusted = kinds.iter().filter(|crusted| **crusted).count() as f64 / kinds.len().max(1) as f64;
        let heat = Gp::new(rules.crust.heat_gp * crusted * plain as f64);
        self.works.out_of_fuel = !context.spend(self.claim.id, Account::Other, "Heat for crusted stones", heat);
        if !self.works.out_of_fuel {
            let exceptional = stock.raw.exceptional.drain(..fine).collect();
            let cut = Produce { exceptional, ..stock.raw.take_up_to(Coins::ZERO, plain) };
            self.finish(vein, &cut);
        }
    }

    fn finish(&mut self, vein: VeinId, done: &Produce) {
        self.stocks[vein].finished.absorb(done);
        self.output.used_a_finisher = true;
    }
}

/// The foreman and the cutters have had the week to look at what came up.
pub fn identify_stones(mut context: ShiftContext, mut claims: Claims<(&Claim, &Assignments, &mut Stocks)>) {
    for (claim, assignments, mut stocks) in
        claims.iter_mut().filter(|(.., stocks)| stocks.0.iter().any(|it| it.unsorted > 0))
    {
        let people = 1 + assignments.on_every_watch().iter().map(|rota| rota.cutters).sum::<u32>();
        let (formula, days) = (context.rules().cutting.identify, context.options().work_days);
        let turns = context.dice(claim.id).reckon(RollName::Identify, formula, " turns a stone").max(1);
        let mut can_sort = i64::from(people * days * TURNS_PER_SHIFT / turns);
        for stock in &mut stocks.0 {
            let sorted = stock.unsorted.min(can_sort);
            (stock.unsorted, can_sort) = (stock.unsorted - sorted, can_sort - sorted);
        }
    }
}

pub fn a_smelter_has_no_vent(claims: Query<&Claim>) -> bool {
    claims.iter().any(|claim| claim.smelter.is_some_and(|smelter| !smelter.vented))
}

/// A smelter that has been given a room stands in it, and is vented once a passage runs from there to the surface.
pub fn house_and_vent_the_smelters(
    mut context: ShiftContext,
    mut claims: Claims<(&mut Claim, &Workings, &Routes)>,
    networks: Networks,
) {
    for (mut claim, workings, routes) in claims.iter_mut() {
        let network = networks.of(workings);
        let Some(smelter) = claim.smelter.filter(|smelter| !smelter.vented) else { continue };
        let Some(room) = room_used_as(RoomUse::Smelter, &network) else { continue };
        let flue = flue_of(network.passage(room.passage), routes);
        flue.inspect(|flue| {
            context.tell(claim.id, News::Work, format!("The smelter's smoke now goes out by {}.", network.name(*flue)))
        });
        if flue.is_some() || !smelter.underground {
            claim.smelter = Some(Smelter { underground: true, vented: flue.is_some(), ..smelter });
        }
    }
}

/// A way out that opens off a room, other than the passage that the room was dug from.
pub fn flue_of(room: &Passage, routes: &Routes) -> Option<PassageId> {
    let stops = room.stops_reached().iter();
    let mut joined = stops.flat_map(|stop| routes.meeting_at(stop.junction)).map(|(passage, _)| passage);
    joined.find(|passage| {
        room.off.is_none_or(|start| start.passage != *passage)
            && routes.mouths.iter().any(|mouth| mouth.passage == *passage)
    })
}
