//! One run of [`shift_schedule`] is one 8-hour shift.

mod shortcuts;
use crate::claim::{Claim, weather};
use crate::common::context::Clock;
use crate::common::journal::Journal;
use crate::common::routine::{Routine, first};
use crate::common::running::KeptSystems;
use crate::digging::dig::DigProgress;
use crate::digging::{dig, gorge};
use crate::foreman::{selling, staffing};
use crate::founding::prospecting;
use crate::further_veins::{searching, strikes};
use crate::hazard_play::markers;
use crate::hazard_play::{checks, course, pockets, step_runner};
use crate::incidents::hidden::{self, HiddenHazards};
use crate::ore::stock::Stocks;
use crate::ore::{finishing, output, theft, trade};
use crate::people::departures::{Died, Left};
use crate::people::party;
use crate::people::rescue::Rescued;
use crate::people::worker::{Caught, Hurt};
use crate::people::{self, assign_the_crews};
use crate::people::{departures, hiring, injury, management, payroll, rescue};
use crate::roof::cave_in::CaveIn;
use crate::roof::{aftermath, cave_in, shoring};
use crate::water::flow;
use crate::workings::anchors::{BuriedVeins, DugThisShift};
use crate::workings::routes;
use bevy_ecs::prelude::*;

use shiftboss_rules::calendar::{SHIFTS_PER_DAY, Watch};

/// A world with no mines yet, and with the observers through which rules ask things of each other.
pub fn new_world() -> World {
    let mut world = World::new();
    world.init_resource::<KeptSystems>();
    world.init_resource::<Messages<CaveIn>>();
    world.init_resource::<Messages<Died>>();
    world.init_resource::<Messages<Left>>();
    world.init_resource::<Messages<Rescued>>();
    world.init_resource::<Messages<searching::Prospected>>();
    world.add_observer(hiring::hire);
    world.add_observer(departures::leave);
    world.add_observer(departures::kill);
    world.add_observer(departures::go_missing);
    world.add_observer(injury::wound);
    world.add_observer(hidden::script_an_escape);
    world.add_observer(course::begin_to_seep);
    world.add_observer(step_runner::take_the_steps_of_defeat);
    world
}

/// Brings everything that is derived up to date, so that the world can be viewed.
pub fn settle(world: &mut World) {
    people::refresh(world);
    world.resource_mut::<Journal>().rolls.publish();
}

pub fn shift_schedule() -> Routine {
    shift_with(shortcuts::there_is_work_before_digging, shortcuts::there_is_work_at_the_shifts_end)
}

/// Plays exactly as [`shift_schedule`] does, only more slowly. A test holds the two to that.
pub fn shift_schedule_without_shortcuts() -> Routine {
    shift_with(|| true, || true)
}

fn shift_with<Start, End>(
    start_has_work: impl SystemCondition<Start>,
    end_has_work: impl SystemCondition<End>,
) -> Routine {
    first(advance_the_clock)
        .when(start_has_work, before_digging())
        .then(DigProgress::default.pipe(dig::dig))
        .when(the_rock_hides_something, what_lies_in_the_rock())
        .when(shoring::a_mine_has_bare_bays, first(shoring::stand_sets))
        .when(gorge::a_mine_has_every_face_shut, first(gorge::seek_or_give_up))
        .when(flow::a_mine_is_wet, first(flow::find_the_water_table).then(routes::update).then(flow::seep_and_bail))
        .when(end_has_work, the_shifts_end())
}

fn the_rock_hides_something(claims: Query<(&HiddenHazards, &BuriedVeins, &DugThisShift)>) -> bool {
    claims.iter().any(|(hidden, buried, dug)| {
        !(dug.0.is_empty() || hidden.pockets.is_empty() && hidden.markers.is_empty() && buried.0.is_empty())
    })
}

fn what_lies_in_the_rock() -> Routine {
    first(pockets::look_for_water_and_gates).then(strikes::strike_veins).when(
        |claims: Query<&HiddenHazards>| claims.iter().any(|hidden| !hidden.markers.is_empty()),
        first(markers::stop_at_markers),
    )
}

fn before_digging() -> Routine {
    let a_day_begins = |clock: Res<Clock>| clock.0.watch() == Watch::First;
    Routine::default()
        .when(|clock: Res<Clock>| clock.0.of_week() == 1, the_weeks_start())
        .then(assign_the_crews)
        .when(a_day_begins.and_then(staffing::a_foreman_has_work), the_foremans_round())
        .when(trade::a_mine_lacks_equipment, first(trade::buy_equipment).then(assign_the_crews))
}

fn the_shifts_end() -> Routine {
    let a_day_ends = |clock: Res<Clock>| clock.0.0.is_multiple_of(SHIFTS_PER_DAY);
    let a_mine_can_finish = |claims: Query<&Claim>| claims.iter().any(finishing::can_finish);
    let a_mine_is_winding_up = |claims: Query<&Claim>| claims.iter().any(Claim::is_winding_up);
    let the_workshops = first(assign_the_crews)
        .when(finishing::a_smelter_has_no_vent, first(finishing::house_and_vent_the_smelters))
        .then(finishing::smelt_and_cut);
    let rescues = first(routes::refresh).then(rescue::free_those_reached).then(rescue::use_up_air);
    let the_roof = first(cave_in::check_the_roof).when(a_roof_has_fallen, the_aftermath_of_falls());
    Routine::default()
        .when(a_mine_can_finish, the_workshops)
        .when(course::something_is_due, first(course::play_incidents))
        .when(any_with_component::<Caught>, rescues)
        .when(cave_in::a_check_is_due, the_roof)
        .when(a_day_ends.and_then(any_with_component::<Hurt>), first(injury::heal))
        .when(|clock: Res<Clock>| clock.0.ends_week(), the_weeks_end())
        .when(prospecting::a_search_ends, first(prospecting::end_the_search))
        .when(searching::a_search_ends, first(searching::end_the_search))
        .when(a_mine_is_winding_up, first(theft::tempt_those_leaving).then(payroll::pay_off_finished_crews))
        .then(party::follow_the_owner)
}

fn the_weeks_start() -> Routine {
    first(forget::<Died>)
        .then(forget::<Left>)
        .then(forget::<Rescued>)
        .then(weather::roll_the_weather)
        .then(prospecting::wait_out_the_snow)
        .then(cave_in::draw_the_shift_of_the_check)
        // The odds depend on the ways in, which the last shift may have changed, or a restored state has yet to find.
        .then(assign_the_crews)
        .then(checks::check_for_hazards)
}

fn the_foremans_round() -> Routine {
    first(staffing::replace_losses).then(assign_the_crews).then(staffing::keep_up_the_crew).then(assign_the_crews)
}

/// Each of these reads the cave-ins that have just been written. People are struck where they stood before the fall.
pub fn the_aftermath_of_falls() -> Routine {
    first(people::refresh)
        .then(aftermath::record_falls)
        .then(aftermath::crush_sets)
        .then(aftermath::heap_rubble)
        .then(aftermath::strike_those_under)
        .then(routes::refresh)
        .then(aftermath::shut_in_those_behind)
        .then(forget::<CaveIn>)
}

fn the_weeks_end() -> Routine {
    let stones_are_unsorted =
        |claims: Query<&Stocks>| claims.iter().flat_map(|stocks| &stocks.0).any(|stock| stock.unsorted > 0);
    first(assign_the_crews)
        .then(output::weigh_stones)
        .then(output::reckon_the_weeks_output)
        .when(stones_are_unsorted, first(finishing::identify_stones))
        .then(theft::tempt_the_crew)
        .then(assign_the_crews)
        .then(selling::sell_by_standing_order)
        .then(payroll::pay_wages)
        .then(management::decay_loyalty_modifiers)
        .then(output::record_the_week)
}

fn advance_the_clock(mut clock: ResMut<Clock>) {
    clock.0 = clock.0.next();
}

fn a_roof_has_fallen(falls: Res<Messages<CaveIn>>) -> bool {
    !falls.is_empty()
}

/// Clears a message queue. A campaign reads its messages after each shift, so none has to be saved.
pub fn forget<Kind: Message>(mut messages: ResMut<Messages<Kind>>) {
    messages.clear();
}
