//! What happens on a mountain after each shift of its mine. It takes the place of the company's schedule, which it includes.

use crate::order::catch_up;
use crate::{bores, buildings, charters, groans, marches, market, rival, signs, strikes, timber};
use bevy_ecs::prelude::*;
use shiftboss_campaign::schedule::company_schedule_with;
use shiftboss_rules::calendar::SHIFTS_PER_DAY;
use shiftboss_sim::common::context::Clock;
use shiftboss_sim::common::routine::{Routine, first};
use shiftboss_sim::workings::routes;

pub fn mountain_schedule() -> Routine {
    let a_day_ends = |clock: Res<Clock>| clock.0.0.is_multiple_of(SHIFTS_PER_DAY);
    let a_week_ends = |clock: Res<Clock>| clock.0.ends_week();
    let the_weeks_end = first(timber::set_the_price).then(rival::dig_for_a_week).then(charters::offer_three);
    let the_company = company_schedule_with(
        first(market::sell_to_the_town),
        first(buildings::pay_the_upkeep),
        first(market::raise_the_payment),
    );
    what_the_rock_shows()
        .then(groans::listen_to_the_roof)
        .when(|clock: Res<Clock>| clock.0.of_week() == 1, first(marches::check_for_a_band))
        .then(marches::march_on)
        .and(the_company)
        .when(a_week_ends, the_weeks_end)
        .then(catch_up)
        .then(groans::tell_of_a_new_one)
        .when(a_day_ends, first(routes::refresh).then(buildings::hire_hands))
}

fn what_the_rock_shows() -> Routine {
    first(signs::read_the_walls)
        .then(strikes::strike_veins)
        .then(strikes::stop_at_the_edge)
        .then(strikes::watch_the_veins)
        .when(bores::one_ends, first(bores::draw_the_cores).then(bores::let_in_air))
        .then(signs::read_what_the_owner_found)
        .then(signs::hear_of_prizes)
        .then(signs::assay_the_leads)
        .then(signs::forget_spent_pockets)
}
