//! What a shift costs, as ratios within one run: `cargo bench --no-default-features --bench shifts`.

mod common;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use common::{assert_still_at_work, deep_mine, deep_sheet, median_pair, seconds_for};
use shiftboss::bench::BenchGame;
use std::process::ExitCode;

/// A whole year, so that paydays, checks and undo's checkpoints are all counted.
const SHIFTS: u32 = 48 * 21;
const ROUNDS: usize = 31;

/// The yardstick. It stays at this many systems, however many the game has.
const BARE_SYSTEMS: usize = 50;

/// 20,000 ft of drift with shored galleries along it, so that the mine has this many passages in all.
fn network(passages: u32) -> BenchGame {
    let gallery = |nth: u32| {
        let at_ft = nth * (19_960 / passages);
        format!(
            "[[passages]]\nname = 'Gallery {nth}'\nfrom = 'drift 1'\nat_ft = {at_ft}\nsets = 'all'\n\
             legs = [{{ length_ft = 30, heading_deg = 30, slope_deg = -90 }}, {{ length_ft = 20 }}]\n"
        )
    };
    BenchGame::from_sheet(&(deep_sheet(36, 20_000, 0) + "\n" + &(4..=passages).map(gallery).collect::<String>()))
}

fn time_a_mine(miners: u32, length_ft: u32, guards: u32) -> f64 {
    time_a_year(deep_mine(miners, length_ft, guards))
}

/// Seconds for a year of shifts, after a week in which the schedule is built.
fn time_a_year(mut mine: BenchGame) -> f64 {
    mine.advance(21);
    let seconds = seconds_for(|| mine.advance(SHIFTS));
    assert_still_at_work(&mine, 1);
    seconds
}

fn at_the_start_of(year: u32) -> BenchGame {
    let mut mine = deep_mine(36, 1000, 0);
    mine.advance(21 + (year - 1) * SHIFTS);
    mine
}

/// Seconds for this year's shifts, each with its view.
fn time_with_views(mut mine: BenchGame, year: u32) -> f64 {
    let seconds = seconds_for(|| mine.play_as_the_window_does(SHIFTS));
    assert_still_at_work(&mine, year);
    seconds
}

fn time_a_bare_schedule() -> f64 {
    let (mut world, mut schedule) = (World::new(), Schedule::default());
    schedule.set_executor(SingleThreadedExecutor::new());
    (0..BARE_SYSTEMS).for_each(|_| _ = schedule.add_systems(|| std::hint::black_box(())));
    schedule.run(&mut world);
    seconds_for(|| (0..SHIFTS).for_each(|_| schedule.run(&mut world)))
}

fn compare(what: &str, most: f64, time_both: impl FnMut() -> [f64; 2]) -> bool {
    let [one, other] = median_pair(ROUNDS, time_both).map(|seconds| seconds * 1e6 / f64::from(SHIFTS));
    println!("{what}: {:.2} times (at most {most}); {one:.2} against {other:.2} µs a shift", one / other);
    one / other <= most
}

fn main() -> ExitCode {
    let met = [
        compare("36 miners against 50 empty systems", 3.0, || [time_a_mine(36, 1000, 0), time_a_bare_schedule()]),
        compare("and 12 guards, against the same", 4.0, || [time_a_mine(36, 1000, 12), time_a_bare_schedule()]),
        compare("with its view, year 10 against year 1", 1.2, || {
            [10, 1].map(|year| time_with_views(at_the_start_of(year), year))
        }),
        compare("year 10 with its logs against empty ones", 1.2, || {
            let mine = at_the_start_of(10);
            // Trial fights are remembered, so a first playing would pay for both.
            time_with_views(mine.resumed(true), 10);
            [true, false].map(|with_its_logs| time_with_views(mine.resumed(with_its_logs), 10))
        }),
        compare("100,000 ft against 1,000 ft", 1.5, || [time_a_mine(36, 100_000, 0), time_a_mine(36, 1000, 0)]),
        compare("1,000 passages against 10", 1.5, || [time_a_year(network(1000)), time_a_year(network(10))]),
        compare("10,000 workers against 1,000", 15.0, || [time_a_mine(9987, 1000, 0), time_a_mine(987, 1000, 0)]),
    ];
    ExitCode::from(u8::from(met.contains(&false)))
}
