//! One run of [`shift_schedule`] is one 8-hour shift.

mod shortcuts;
use crate::claim::{Claim, weather};
use crate::common::context::Clock;
use crate::common::journal::Journal;
use crate::common::running::KeptSystems;
use crate::digging::dig::DigProgress;
use crate::digging::{dig, gorge};
use crate::foreman::{selling, staffing};
use crate::founding::prospecting;
use crate::hazard_play::{checks, course, step_runner};
use crate::incidents::hidden;
use crate::ore::{finishing, output, theft, trade};
use crate::people::departures::{Died, Left};
use crate::people::rescue::Rescued;
use crate::people::worker::{Caught, Hurt};
use crate::people::{self, assign_the_crews};
use crate::people::{departures, hiring, injury, management, payroll, rescue};
use crate::roof::cave_in::CaveIn;
use crate::roof::{aftermath, cave_in, shoring};
use crate::water::flow;
use crate::workings::routes;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor};
use bevy_ecs::system::ScheduleSystem;
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, Watch};

/// A world with no mines yet, and with the observers through which rules ask things of each other.
pub fn new_world() -> World {
    let mut world = World::new();
    world.init_resource::<KeptSystems>();
    world.init_resource::<Messages<CaveIn>>();
    world.init_resource::<Messages<Died>>();
    world.init_resource::<Messages<Left>>();
    world.init_resource::<Messages<Rescued>>();
    world.add_observer(hiring::hire);
    world.add_observer(departures::leave);
    world.add_observer(departures::kill);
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

pub fn shift_schedule() -> Schedule {
    shift_with(
        part(before_digging()).run_if(shortcuts::there_is_work_before_digging),
        part(the_shifts_end()).run_if(shortcuts::there_is_work_at_the_shifts_end),
    )
}

/// Plays exactly as [`shift_schedule`] does, only more slowly. A test holds the two to that.
pub fn shift_schedule_without_shortcuts() -> Schedule {
    shift_with(part(before_digging()).into_configs(), part(the_shifts_end()).into_configs())
}

fn shift_with(before_digging: Systems, the_shifts_end: Systems) -> Schedule {
    in_order((
        advance_the_clock,
        before_digging,
        DigProgress::default.pipe(dig::dig),
        ApplyDeferred,
        output::gather_ore,
        part(shoring::stand_sets).run_if(shoring::a_mine_has_bare_bays),
        part(gorge::seek_or_give_up).run_if(gorge::a_mine_has_every_face_shut),
        part((flow::find_the_water_table, ApplyDeferred, flow::seep_and_bail)).run_if(flow::a_mine_is_wet),
        the_shifts_end,
    ))
}

fn before_digging() -> Systems {
    let a_day_begins = |clock: Res<Clock>| clock.0.watch() == Watch::First;
    (
        part(the_weeks_start()).run_if(|clock: Res<Clock>| clock.0.of_week() == 1),
        assign_the_crews,
        part(the_foremans_round()).run_if(a_day_begins.and_then(staffing::a_foreman_has_work)),
        part((trade::buy_equipment, assign_the_crews)).run_if(trade::a_mine_lacks_equipment),
    )
        .chain()
}

fn the_shifts_end() -> Systems {
    let a_day_ends = |clock: Res<Clock>| clock.0.0.is_multiple_of(SHIFTS_PER_DAY);
    (
        part((assign_the_crews, finishing::smelt_and_cut))
            .run_if(|claims: Query<&Claim>| claims.iter().any(finishing::can_finish)),
        course::play_incidents.run_if(course::something_is_due),
        part((routes::refresh, rescue::free_those_reached, ApplyDeferred, rescue::use_up_air))
            .run_if(any_with_component::<Caught>),
        part((cave_in::check_the_roof, part(the_aftermath_of_falls()).run_if(a_roof_has_fallen)))
            .run_if(cave_in::a_check_is_due),
        part(injury::heal).run_if(a_day_ends.and_then(any_with_component::<Hurt>)),
        part(the_weeks_end()).run_if(|clock: Res<Clock>| clock.0.ends_week()),
        part(prospecting::end_the_search).run_if(prospecting::a_search_ends),
        part((theft::tempt_those_leaving, ApplyDeferred, payroll::pay_off_finished_crews))
            .run_if(|claims: Query<&Claim>| claims.iter().any(Claim::is_winding_up)),
    )
        .chain()
}

type Systems = bevy_ecs::schedule::ScheduleConfigs<ScheduleSystem>;

fn the_weeks_start() -> Systems {
    (
        (forget::<Died>, forget::<Left>, forget::<Rescued>).chain(),
        weather::roll_the_weather,
        prospecting::wait_out_the_snow,
        cave_in::draw_the_shift_of_the_check,
        checks::check_for_hazards,
    )
        .chain()
}

fn the_foremans_round() -> Systems {
    (
        staffing::replace_losses,
        ApplyDeferred,
        assign_the_crews,
        staffing::keep_up_the_crew,
        ApplyDeferred,
        assign_the_crews,
    )
        .chain()
}

/// Each of these reads the cave-ins that have just been written. People are struck where they stood before the fall.
pub fn the_aftermath_of_falls() -> Systems {
    (
        people::refresh,
        aftermath::record_falls,
        aftermath::crush_sets,
        aftermath::heap_rubble,
        aftermath::strike_those_under,
        ApplyDeferred,
        routes::refresh,
        aftermath::shut_in_those_behind,
        forget::<CaveIn>,
    )
        .chain()
}

fn the_weeks_end() -> Systems {
    (
        output::weigh_stones,
        output::reckon_the_weeks_output,
        assign_the_crews,
        finishing::identify_stones,
        theft::tempt_the_crew,
        ApplyDeferred,
        assign_the_crews,
        selling::sell_by_standing_order,
        payroll::pay_wages,
        ApplyDeferred,
        management::decay_loyalty_modifiers,
        output::record_the_week,
    )
        .chain()
}

/// A schedule that runs these systems one after another, on one thread.
/// Commands are applied only at each `ApplyDeferred`, and at its end.
pub fn in_order<Marker>(systems: impl IntoScheduleConfigs<ScheduleSystem, Marker>) -> Schedule {
    let mut schedule = Schedule::default();
    let settings = ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        auto_insert_apply_deferred: false,
        ..Default::default()
    };
    schedule.set_executor(SingleThreadedExecutor::new()).set_build_settings(settings).add_systems(systems.chain());
    schedule
}

/// Makes one system of several. When it is skipped, they and their conditions cost nothing.
pub fn part<Marker, Inner: IntoScheduleConfigs<ScheduleSystem, Marker>>(
    systems: Inner,
) -> impl FnMut(&mut World) + use<Marker, Inner> {
    let mut schedule = in_order(systems);
    move |world| schedule.run(world)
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
