//! One run of this schedule is one 8-hour shift.

use super::cave_in::{self, CaveIn};
use super::injury;
use super::office::Clock;
use super::rescue::{self, Caught};
use super::{
    claim, digging, finishing, gorge, hazards, journal, management, payroll, prospecting, rubble, shoring, standing,
    stock, theft, trade, water, weather,
};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleConfigs, ScheduleLabel, SingleThreadedExecutor};
use bevy_ecs::system::ScheduleSystem;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Shift;

/// The parts of a shift, in the order that they happen.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Part {
    Bell,
    WeekBegins,
    Orders,
    Work,
    Gorge,
    Water,
    Finishing,
    Hazards,
    Rescue,
    Roof,
    Healing,
    WeekEnds,
    Prospecting,
    WindingUp,
}

pub fn shift_schedule() -> Schedule {
    let mut schedule = Schedule::new(Shift);
    schedule.set_executor(SingleThreadedExecutor::new()).set_build_settings(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        // Sync points are placed by hand, inside the parts that seldom run.
        auto_insert_apply_deferred: false,
        ..Default::default()
    });
    schedule.configure_sets(
        (
            Part::Bell,
            Part::WeekBegins.run_if(|clock: Res<Clock>| clock.0.of_week() == 1),
            Part::Orders.run_if(standing::a_day_begins_under_orders),
            Part::Work,
            Part::Gorge.run_if(gorge::a_mine_has_no_face),
            Part::Water.run_if(water::one_is_wet),
            Part::Finishing.run_if(finishing::one_can_finish),
            Part::Hazards.run_if(hazards::one_is_afoot),
            Part::Rescue.run_if(any_with_component::<Caught>),
            Part::Roof.run_if(cave_in::check_is_due),
            Part::Healing.run_if(injury::a_day_ends_with_someone_hurt),
            Part::WeekEnds.run_if(|clock: Res<Clock>| clock.0.ends_week()),
            Part::Prospecting.run_if(prospecting::a_search_ends),
            Part::WindingUp.run_if(claim::one_has_just_ended),
        )
            .chain(),
    );
    schedule.add_systems((
        ring_the_bell.in_set(Part::Bell),
        (
            weather::turn_the_weather,
            prospecting::wait_out_the_snow,
            cave_in::draw_the_checks_shift,
            hazards::check_for_hazards,
        )
            .chain()
            .in_set(Part::WeekBegins),
        (standing::replace_losses, ApplyDeferred, standing::keep_up_the_crew, ApplyDeferred)
            .chain()
            .in_set(Part::Orders),
        (ApplyDeferred, gorge::seek_or_give_up).chain().in_set(Part::Gorge),
        water::seep_and_bail.in_set(Part::Water),
        finishing::smelt_and_cut.in_set(Part::Finishing),
        (ApplyDeferred, hazards::play_incidents, ApplyDeferred).chain().in_set(Part::Hazards),
        prospecting::end_the_search.in_set(Part::Prospecting),
        (
            trade::buy_equipment.run_if(trade::one_lacks_equipment),
            digging::dig,
            stock::gather_ore,
            shoring::stand_sets.run_if(shoring::one_has_bare_lengths),
        )
            .chain()
            .in_set(Part::Work),
        (rescue::free_those_reached, ApplyDeferred, rescue::use_up_air, ApplyDeferred).chain().in_set(Part::Rescue),
        (ApplyDeferred, cave_in::check_the_roof, what_a_fall_does()).chain().in_set(Part::Roof),
        injury::heal.in_set(Part::Healing),
        (
            ApplyDeferred,
            stock::weigh_stones,
            stock::reckon_the_takings,
            finishing::identify_stones,
            theft::tempt_the_crew,
            ApplyDeferred,
            standing::sell_by_standing_order,
            payroll::pay_wages,
            management::let_memories_fade,
            journal::tally_the_week,
            ApplyDeferred,
        )
            .chain()
            .in_set(Part::WeekEnds),
        (ApplyDeferred, theft::tempt_those_leaving, payroll::pay_off_finished_crews).chain().in_set(Part::WindingUp),
    ));
    schedule
}

/// Each of these reads the cave-ins that have just been written.
pub(super) fn what_a_fall_does() -> ScheduleConfigs<ScheduleSystem> {
    (
        cave_in::record_falls,
        shoring::break_sets,
        rescue::find_who_was_below,
        rubble::heap_rubble,
        injury::strike_those_under,
        ApplyDeferred,
        rescue::shut_in_those_behind,
        clear_messages::<CaveIn>,
        ApplyDeferred,
    )
        .chain()
}

fn ring_the_bell(mut clock: ResMut<Clock>) {
    clock.0 = clock.0.next();
}

/// No message outlives its shift, so a snapshot needs none.
fn clear_messages<M: Message>(mut messages: ResMut<Messages<M>>) {
    messages.clear();
}
