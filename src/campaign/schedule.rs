//! What the company does after each shift of its mines.

use super::{Campaign, contracts, debt, growth, miners, movements, offers, policy, record, rivals, stakes, standing};
use crate::rules::calendar::{SHIFTS_PER_DAY, WEEKS_PER_QUARTER};
use crate::sim::office::Clock;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;

pub fn schedule() -> Schedule {
    let a_week_ends = |clock: Res<Clock>| clock.0.ends_week();
    let a_day_ends = |clock: Res<Clock>| clock.0.0.is_multiple_of(SHIFTS_PER_DAY);
    let a_quarter_ends = |clock: Res<Clock>| clock.0.week().is_multiple_of(WEEKS_PER_QUARTER);
    // The mines pay their wages in the week's last shift, so the week's ore is paid for just before.
    let payday_is_next = |clock: Res<Clock>| clock.0.next().ends_week();
    let books_are_opened = |clock: Res<Clock>, campaign: Res<Campaign>| {
        let week = clock.0.week();
        week.is_multiple_of(WEEKS_PER_QUARTER) || campaign.debt.next().is_some_and(|due| due.week <= week)
    };
    let goes_on = |campaign: Res<Campaign>| !campaign.is_over();
    let has_a_region = |campaign: Res<Campaign>| !campaign.venture.is_scenario();
    let the_weeks_business = (
        contracts::deliver,
        contracts::sell_the_surplus,
        stakes::spread_the_word,
        miners::pay_the_idle,
        miners::season_the_veterans,
        stakes::pay_the_rent,
        growth::pay_the_upkeep,
        standing::credit_the_share,
        contracts::close_those_due,
        standing::audit.run_if(books_are_opened),
        debt::collect,
        record::close_the_week,
    );
    let the_towns_week = (
        rivals::bid,
        rivals::tempt_a_veteran,
        offers::take_down_the_stale,
        miners::look_for_applicants,
        (rivals::search, rivals::rush, offers::hear_of_ore, contracts::post.run_if(a_quarter_ends))
            .chain()
            .run_if(has_a_region),
    );
    let mut schedule = Schedule::default();
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.add_systems(
        (
            (
                ApplyDeferred,
                miners::count_idle_shifts,
                miners::call_the_roll,
                stakes::keep_the_undecided,
                stakes::register,
                stakes::read_the_veins,
            )
                .chain(),
            (movements::arrive, policy::pass_it_on, policy::have_a_shorer_ready)
                .chain()
                .run_if(movements::someone_arrives),
            (contracts::deliver, contracts::sell_the_surplus).chain().run_if(payday_is_next),
            (the_weeks_business.chain(), the_towns_week.chain().run_if(goes_on)).chain().run_if(a_week_ends),
            (policy::stand_down_the_spare, policy::pass_it_on, policy::have_a_shorer_ready, policy::see_to_the_owner)
                .chain()
                .run_if(a_day_ends),
        )
            .chain(),
    );
    schedule
}
