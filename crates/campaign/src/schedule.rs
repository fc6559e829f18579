//! What the company does after each shift of its mines.

use crate::company::Company;
use crate::{assets, contracts, debt, labour, movements, offers, policy, record, rivals, stakes, standing};
use bevy_ecs::prelude::*;
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, WEEKS_PER_QUARTER};
use shiftboss_sim::common::context::Clock;
use shiftboss_sim::people::departures::Left;
use shiftboss_sim::schedule::{forget, in_order, part};

pub fn company_schedule() -> Schedule {
    let a_week_ends = |clock: Res<Clock>| clock.0.ends_week();
    let a_day_ends = |clock: Res<Clock>| clock.0.0.is_multiple_of(SHIFTS_PER_DAY);
    let a_quarter_ends = |clock: Res<Clock>| clock.0.week().is_multiple_of(WEEKS_PER_QUARTER);
    // The mines pay their wages in the week's last shift, so the week's ore is paid for just before.
    let payday_is_next = |clock: Res<Clock>| clock.0.next().ends_week();
    let books_are_opened = |clock: Res<Clock>, company: Res<Company>| {
        clock.0.week().is_multiple_of(WEEKS_PER_QUARTER) || company.debt.due_in(clock.0.week()).is_some()
    };
    let goes_on = |company: Res<Company>| !company.is_over();
    let has_a_region = |company: Res<Company>| !company.venture.is_scenario();
    let the_weeks_business = part((
        contracts::deliver,
        contracts::sell_the_surplus,
        stakes::price_the_output_by_contract,
        labour::pay_the_idle,
        labour::name_new_veterans,
        stakes::pay_the_rent,
        assets::pay_the_upkeep,
        standing::credit_the_share,
        contracts::close_those_due,
        standing::audit.run_if(books_are_opened),
        debt::check_for_ruin,
        debt::collect,
        record::close_the_week,
    ));
    let the_towns_week = part((
        rivals::bid,
        rivals::poach_tempted_miners,
        ApplyDeferred,
        rivals::tempt_a_veteran,
        offers::remove_expired_offers,
        labour::look_for_applicants,
        part((rivals::search, rivals::rush, offers::hear_of_ore, contracts::post.run_if(a_quarter_ends)))
            .run_if(has_a_region),
    ));
    let pass_on_the_policy = || (policy::apply_policy_to_mines, policy::have_a_shorer_ready, ApplyDeferred).chain();
    in_order((
        labour::count_idle_shifts,
        labour::note_departures,
        labour::note_mishaps,
        stakes::keep_the_undecided,
        stakes::register_finds,
        ApplyDeferred,
        stakes::read_the_veins,
        part((movements::arrive, ApplyDeferred, pass_on_the_policy())).run_if(movements::someone_arrives),
        part((contracts::deliver, contracts::sell_the_surplus)).run_if(payday_is_next),
        part((the_weeks_business, the_towns_week.run_if(goes_on))).run_if(a_week_ends),
        part((policy::pay_off_the_spare, ApplyDeferred, pass_on_the_policy(), policy::direct_the_owner))
            .run_if(a_day_ends),
        // The company caused this shift's remaining departures, and has already recorded them.
        forget::<Left>,
    ))
}
