//! What the company does after each shift of its mines.

use crate::company::Company;
use crate::{assets, contracts, debt, labour, movements, offers, policy, record, rivals, stakes, standing};
use bevy_ecs::prelude::*;
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, WEEKS_PER_QUARTER};
use shiftboss_sim::common::context::Clock;
use shiftboss_sim::common::routine::{Routine, first};
use shiftboss_sim::people::departures::Left;
use shiftboss_sim::schedule::forget;

pub fn company_schedule() -> Routine {
    company_schedule_with(
        first(contracts::sell_the_surplus),
        first(contracts::sell_the_surplus),
        first(debt::sell_out_if_short),
    )
}

/// The first two sell what no contract has taken, before the wages are paid and after. The last raises money for the lender.
pub fn company_schedule_with(before_payday: Routine, after_payday: Routine, before_the_lender: Routine) -> Routine {
    let a_week_ends = |clock: Res<Clock>| clock.0.ends_week();
    let a_day_ends = |clock: Res<Clock>| clock.0.0.is_multiple_of(SHIFTS_PER_DAY);
    // The mines pay their wages in the week's last shift, so the week's ore is paid for just before.
    let payday_is_next = |clock: Res<Clock>| clock.0.next().ends_week();
    let goes_on = |company: Res<Company>| !company.is_over();
    first(labour::count_idle_shifts)
        .then(labour::note_departures)
        .then(labour::note_mishaps)
        .then(stakes::keep_the_undecided)
        .then(stakes::register_finds)
        .then(stakes::read_the_veins)
        .when(movements::someone_arrives, and_pass_on_the_policy(first(movements::arrive)))
        .when(payday_is_next, first(contracts::deliver).and(before_payday))
        .when(a_week_ends, the_weeks_business(after_payday, before_the_lender).when(goes_on, the_towns_week()))
        .when(a_day_ends, and_pass_on_the_policy(first(policy::pay_off_the_spare)).then(policy::direct_the_owner))
        // The company caused this shift's remaining departures, and has already recorded them.
        .then(forget::<Left>)
}

fn and_pass_on_the_policy(routine: Routine) -> Routine {
    routine.then(policy::apply_policy_to_mines).then(policy::have_a_shorer_ready)
}

fn the_weeks_business(selling: Routine, before_the_lender: Routine) -> Routine {
    let books_are_opened = |clock: Res<Clock>, company: Res<Company>| {
        clock.0.week().is_multiple_of(WEEKS_PER_QUARTER) || company.debt.due_in(clock.0.week()).is_some()
    };
    first(contracts::deliver)
        .and(selling)
        .then(stakes::price_the_output_by_contract)
        .then(labour::pay_the_idle)
        .then(labour::name_new_veterans)
        .then(stakes::pay_the_rent)
        .then(assets::pay_the_upkeep)
        .then(standing::credit_the_share)
        .then(contracts::close_those_due)
        .when(books_are_opened, first(standing::audit))
        .then(debt::check_for_ruin)
        .and(before_the_lender)
        .then(debt::collect)
        .then(record::close_the_week)
}

fn the_towns_week() -> Routine {
    let a_quarter_ends = |clock: Res<Clock>| clock.0.week().is_multiple_of(WEEKS_PER_QUARTER);
    let has_a_region = |company: Res<Company>| company.venture.has_a_region();
    let has_contracts = |company: Res<Company>| !company.venture.is_scenario();
    let in_the_region = first(rivals::search).then(rivals::rush).then(offers::hear_of_ore);
    first(rivals::bid)
        .then(rivals::poach_tempted_miners)
        .then(rivals::tempt_a_veteran)
        .then(offers::remove_expired_offers)
        .then(labour::look_for_applicants)
        .when(has_a_region, in_the_region)
        .when(a_quarter_ends.and_then(has_contracts), first(contracts::post))
}
