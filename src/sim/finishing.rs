//! Smelting ore, and knowing and cutting stones, at the mine.

use super::books::Account;
use super::claim::{Claim, Closure};
use super::field::{Field, Mine};
use super::journal::News;
use super::stock::Produce;
use super::workings::Passage;
use crate::rules::calendar::{HOURS_PER_SHIFT, SHIFTS_PER_DAY, ShiftNumber, Watch};
use crate::rules::find::Ore;
use crate::rules::named::Named;
use crate::rules::rolls::{RollName, Roller};
use crate::rules::trade::WorksSize;
use crate::rules::units::{Coins, Gp};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

const TURNS_PER_SHIFT: u32 = 6 * HOURS_PER_SHIFT;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Smelter {
    pub size: WorksSize,
    pub underground: bool,
    pub vented: bool,
}

impl Smelter {
    pub fn uses_up_the_air(self) -> bool {
        self.underground && !self.vented
    }
}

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

pub fn one_can_finish(claims: Query<&Claim>) -> bool {
    claims.iter().any(|claim| !claim.stage.is_over() && (claim.smelter.is_some() || claim.deposit.ore().is_none()))
}

pub fn smelt_and_cut(mut field: Field) {
    let watch = field.office.rulebook.options.watch_on(field.office.now());
    field.each_open(|mine| {
        let (at_the_smelter, cutters) =
            watch.map(|watch| mine.plan(watch)).map_or((0, 0), |plan| (plan.at_the_smelter, plan.cutters));
        if let (Some(smelter), Some(ore)) = (mine.it.claim.smelter, mine.it.claim.deposit.ore()) {
            mine.smelt(smelter, ore, at_the_smelter);
            let foul = smelter.uses_up_the_air() && mine.it.works.burned_within(SHIFTS_PER_DAY + 1, mine.now());
            if mine.it.claim.set_closed(Passage::Shaft, Closure::FoulAir, foul, &mut mine.it.roster) && foul {
                mine.tell(News::Peril, "The smelter has used up the air, and the crew is driven out.");
            }
        }
        for _ in 0..cutters {
            mine.cut_for_a_day();
        }
    });
}

impl Mine<'_, '_, '_> {
    /// A watch's work. Short of helpers, it does its share of what it could.
    fn smelt(&mut self, smelter: Smelter, ore: Ore, hands: u32) {
        if hands == 0 || self.it.stock.raw_on_paper().is_empty() {
            return;
        }
        self.count_the_stock();
        let row = self.rules.smelters[smelter.size];
        let manned = (f64::from(hands) / f64::from(row.helpers + 1)).min(1.0);
        let per_man_week = ore.coins_per_man_week(&self.rules);
        let capacity =
            per_man_week * f64::from(row.serves) * manned / f64::from(self.office.rulebook.options.work_days);
        let charge = Coins::new(capacity).min(self.it.stock.raw.coins);
        if charge <= Coins::ZERO {
            return;
        }
        let (fuel, price) = self.rules.fuel(ore.metal);
        self.it.works.out_of_fuel =
            !self.office.spend(self.it.claim.id, Account::Other, fuel, price.times(charge.get() / per_man_week));
        if !self.it.works.out_of_fuel {
            let metal = self.it.stock.raw.take_up_to(charge, 0);
            self.finish(&metal);
            self.it.works.burned = Some(self.now());
        }
    }

    fn finish(&mut self, done: &Produce) {
        self.it.stock.finished.absorb(done);
        self.it.takings.used_a_finisher = true;
    }

    /// He starts with the exceptional stones, and cannot cut one that nobody has identified.
    fn cut_for_a_day(&mut self) {
        let on_paper = self.it.stock.raw_on_paper();
        if on_paper.stones <= self.it.stock.unsorted && on_paper.exceptional.is_empty() {
            return;
        }
        self.count_the_stock();
        let rules = self.rules.clone();
        let finished = self.dice().reckon(RollName::Finish, rules.cutting.finish, " stones cut") as usize;
        let stock = &mut *self.it.stock;
        let fine = finished.min(stock.raw.exceptional.len());
        let plain = ((finished - fine) as i64).min(stock.raw.stones - stock.unsorted).max(0);
        let kinds: Vec<_> = self.it.claim.deposit.gems().map(|(gem, _)| rules.crust.stones.contains(&gem)).collect();
        let crusted = kinds.iter().filter(|crusted| **crusted).count() as f64 / kinds.len().max(1) as f64;
        let heat = Gp::new(rules.crust.heat_gp * crusted * plain as f64);
        self.it.works.out_of_fuel =
            !self.office.spend(self.it.claim.id, Account::Other, "Heat for crusted stones", heat);
        if !self.it.works.out_of_fuel {
            let exceptional = stock.raw.exceptional.drain(..fine).collect();
            let cut = Produce { exceptional, ..stock.raw.take_up_to(Coins::ZERO, plain) };
            self.finish(&cut);
        }
    }
}

/// The foreman and the cutters have had the week to look at what came up.
pub fn identify_stones(mut field: Field) {
    field.each(|mine| {
        if mine.it.stock.unsorted > 0 {
            let eyes = 1 + Watch::ALL.iter().map(|&watch| mine.plan(watch).cutters).sum::<u32>();
            let (rules, days) = (mine.rules.clone(), mine.office.rulebook.options.work_days);
            let turns = mine.dice().reckon(RollName::Identify, rules.cutting.identify, " turns a stone").max(1);
            mine.it.stock.unsorted = (mine.it.stock.unsorted - i64::from(eyes * days * TURNS_PER_SHIFT / turns)).max(0);
        }
    });
}
