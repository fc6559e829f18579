//! Standing orders: what the foreman does unasked, so that a mine can be left to run.

use super::claim::{Claim, ClaimId, Stage};
use super::crew::{Hiring, Post};
use super::field::{Field, Hireling, Mine};
use super::management::Management;
use super::office::Clock;
use super::shoring::Timbering;
use super::water::Water;
use super::workings::Face;
use super::{Verdict, refuse};
use crate::rules::calendar::{SHIFTS_PER_DAY, Watch};
use crate::rules::digging::FaceRoom;
use crate::rules::limits;
use crate::rules::named::{Named, named};
use crate::rules::people::{Job, Race};
use crate::rules::trade::Goods;
use crate::rules::units::Gp;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

/// A stream takes any number, so "full" has to stop somewhere.
const PANNERS_TO_A_WATCH: u32 = 12;
/// The foreman buys no more than this many for one mine.
const MOST_PUMPS: u32 = 50;

named! {
    /// What is done with the stock at each week's end.
    Selling { Hold = "hold", Raw = "raw" | "rough", Finished = "finished" | "smelted" | "cut" }
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StandingOrders {
    pub sell: Selling,
    /// Nothing is sold until the stock would fetch this.
    pub sell_at: Gp,
    pub haggle: bool,
    pub small_lots: bool,
    pub goods: Option<Goods>,
    /// The foreman hires and buys nothing while the purse is below it, and sells to get back up to it.
    pub reserve: Gp,
    pub keep_shored: bool,
    pub keep_dry: bool,
    pub replace_losses: bool,
    /// On how many watches the faces are kept full, and with whom.
    pub full_watches: u32,
    pub fill_with: Race,
    /// Kept up to this number. They attack whatever holds the mine, or follows the seller, when they are likely to win.
    pub guards: u32,
}

impl Default for StandingOrders {
    fn default() -> Self {
        Self {
            sell: Selling::Hold,
            sell_at: Gp::ZERO,
            haggle: false,
            small_lots: false,
            goods: None,
            reserve: Gp::ZERO,
            keep_shored: false,
            keep_dry: false,
            replace_losses: false,
            full_watches: 0,
            fill_with: Race::Human,
            guards: 0,
        }
    }
}

impl StandingOrders {
    fn ask_for_hands(&self) -> bool {
        self.keep_shored || self.keep_dry || self.replace_losses || self.full_watches > 0 || self.guards > 0
    }

    pub fn are_possible(&self) -> bool {
        let sums = [self.sell_at, self.reserve].iter().all(|sum| (0.0..=limits::PURSE_GP).contains(&sum.get()));
        sums && self.full_watches <= SHIFTS_PER_DAY && self.guards <= limits::WORKERS
    }
}

pub fn obey(In((id, orders)): In<(ClaimId, StandingOrders)>, mut field: Field) -> Verdict {
    field.at(id, |mine| {
        if !orders.are_possible() {
            return refuse("Those orders are past the game's limits.");
        }
        if orders.replace_losses && !mine.it.standing.replace_losses {
            mine.it.management.vacancies.clear();
        }
        *mine.it.standing = orders;
        Ok(())
    })
}

pub fn sell_by_standing_order(mut field: Field) {
    field.each(|mine| {
        let StandingOrders { sell, sell_at, reserve, .. } = *mine.it.standing;
        if mine.it.stock.finished.is_empty() && mine.it.stock.raw_on_paper().is_empty() {
            return;
        }
        let short = reserve > Gp::ZERO && !mine.office.books.can_afford(reserve);
        // Raw stock waits for the mine's own smelter or cutter, if one is at work.
        let own_finisher = sell == Selling::Finished
            && !mine.it.works.out_of_fuel
            && Watch::ALL.iter().any(|&watch| {
                let plan = mine.plan(watch);
                plan.at_the_smelter + plan.cutters > 0
            });
        let stock = &mine.it.stock;
        let raw = if own_finisher { Default::default() } else { stock.raw_on_paper() };
        let fetches = || mine.market().quote((&raw, &stock.finished), stock.unsorted, sell, 0.0).net();
        if short
            || sell != Selling::Hold && (sell_at == Gp::ZERO || mine.it.claim.stage.is_over() || fetches() >= sell_at)
        {
            mine.sell(sell, short || !own_finisher);
        }
    });
}

pub fn a_day_begins_under_orders(
    clock: Res<Clock>,
    claims: Query<(&Claim, &StandingOrders, &Management, &Timbering, &Water)>,
) -> bool {
    clock.0.watch() == Watch::First
        && claims.iter().any(|(claim, orders, management, timbering, water)| {
            let has_work = orders.replace_losses && !management.vacancies.is_empty()
                || orders.keep_shored && timbering.bare_count() > 0
                || orders.keep_dry && (water.level_ft.is_some() || water.inflow > 0.0)
                || orders.full_watches > 0
                || orders.guards > 0;
            has_work && !claim.stage.is_over()
        })
}

/// Losses come first and by themselves, so that the other orders see the places that they fill.
pub fn replace_losses(mut field: Field) {
    field.each_open(|mine| {
        if mine.it.standing.replace_losses && mine.may_spend(Gp::ZERO) {
            for (race, post, count) in std::mem::take(&mut mine.it.management.vacancies) {
                mine.take_on(count, race, post);
            }
        }
    });
}

pub fn keep_up_the_crew(mut field: Field) {
    field.each_open(|mine| {
        if !mine.it.standing.ask_for_hands() {
            return;
        }
        let (heads, orders) = (mine.plan(Watch::First).heads, mine.it.standing.clone());
        let fit = |job: Job| heads[job as usize].1;
        if orders.guards > 0 {
            mine.clear_out_by_standing_order();
        }
        if !mine.may_spend(Gp::ZERO) || mine.it.claim.lacks_equipment() {
            return;
        }
        let (guards, _) = heads[Job::Guard as usize];
        mine.take_on(orders.guards.saturating_sub(guards), Race::Human, Post::of(Job::Guard));
        if orders.keep_shored && !mine.it.claim.site.is_placer() {
            mine.keep_shored(fit(Job::Shore), fit(Job::Help));
        }
        if orders.keep_dry {
            mine.keep_dry(fit(Job::Bail));
        }
        for &watch in &Watch::ALL[..orders.full_watches as usize] {
            mine.fill_the_faces(watch, orders.fill_with, &mine.crew());
        }
    });
}

impl Mine<'_, '_, '_> {
    fn may_spend(&self, price: Gp) -> bool {
        self.office.books.purse.is_none_or(|purse| purse > self.it.standing.reserve + price)
    }

    /// At the limit of workers, the place stays empty.
    fn take_on(&mut self, count: u32, race: Race, post: Post) {
        if count > 0 {
            _ = self.hire(&Hiring::of(count, race, post));
        }
    }

    /// A pair for each dozen bare lengths, which is about a week's work.
    fn keep_shored(&mut self, shorers: u32, helpers: u32) {
        let can_work = self.it.timbering.next_to_shore(&self.it.claim, self.it.rubble).is_some();
        let wanted = if can_work { self.it.timbering.bare_count().div_ceil(12).min(10) as u32 } else { 0 };
        self.take_on(wanted.saturating_sub(shorers), Race::Human, Post::of(Job::Shore));
        self.take_on(wanted.saturating_sub(helpers + self.it.claim.mules), Race::Human, Post::of(Job::Help));
    }

    /// Enough to hold the seepage, and to empty the mine in a week.
    fn keep_dry(&mut self, bailers: u32) {
        let water = *self.it.water;
        let wanted = f64::from(SHIFTS_PER_DAY) * water.inflow + water.cu_ft / 7.0;
        let short = wanted - self.rules.lift(bailers, water.pumps);
        let pump = Gp::new(self.rules.water.pump_gp);
        if short > 2.0 * self.rules.water.bucket
            && water.pumps < MOST_PUMPS
            && self.may_spend(pump)
            && self.buy_a_pump().is_ok()
        {
            self.take_on(self.it.water.pumps.saturating_sub(bailers), Race::Human, Post::of(Job::Bail));
        } else if short > 0.0 && water.level_ft.is_some() && bailers < 2 * MOST_PUMPS {
            self.take_on(1, Race::Human, Post::of(Job::Bail));
        }
    }

    /// The hurt keep their places, and a face that has run out or is walled up gets nobody.
    fn fill_the_faces(&mut self, watch: Watch, race: Race, crew: &[Hireling]) {
        let diggers = || crew.iter().filter(|hand| hand.post.job == Job::Dig && hand.post.watch == watch);
        if self.it.claim.site.is_placer() {
            return self.take_on(
                PANNERS_TO_A_WATCH.saturating_sub(diggers().count() as u32),
                race,
                Post { watch, ..Post::default() },
            );
        }
        let has_ended = |face: Face| self.it.workings.drift(face).has_run_out() || self.it.claim.is_walled_up(face);
        let open: Vec<_> = Face::ALL.iter().copied().filter(|face| !has_ended(*face)).collect();
        let faces = if self.it.claim.stage == Stage::Sinking { &open[..open.len().min(1)] } else { &open };
        for &face in faces {
            let mut room = FaceRoom::default();
            diggers()
                .filter(|hand| faces.len() == 1 || hand.post.face == face)
                .for_each(|hand| _ = room.admit(hand.worker.race, &self.rules));
            let places = (0..limits::WORKERS).take_while(|_| room.admit(race, &self.rules)).count();
            self.take_on(places as u32, race, Post { job: Job::Dig, watch, face });
        }
    }
}
