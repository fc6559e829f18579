//! What a shift costs, as ratios within one run: `cargo bench --no-default-features --bench shifts`.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use shiftboss::bench::Mine;
use std::process::ExitCode;
use std::time::Instant;

/// A whole year, so that paydays, checks and undo's checkpoints are all counted.
const SHIFTS: u32 = 48 * 21;
const ROUNDS: usize = 31;

/// A deep mine of endless life, with the miners spread over three watches and a shorer on each.
/// Every hazard is on, and standing orders keep it at work through them.
fn deep_mine(miners: u32, length_ft: u32) -> String {
    let watch = |watch| {
        format!("{{ count = {}, watch = {watch} }}, {{ job = 'shore', race = 'ogre', watch = {watch} }}", miners / 3)
    };
    format!(
        "seed = 1\nsite = {{ deep = true, rock = 'hard' }}\nfind = {{ product = 'gold', depth_ft = 30, life_man_weeks = 1e9 }}\n\
         workings = {{ drift_ft = [{}, 0], sets = 'all' }}\noptions.upheavals = true\nclaim.kind = 'charter'\n\
         orders = {{ sell = 'raw', keep_dry = true, replace_losses = true }}\ncrew = [{}]",
        length_ft - 30,
        [1, 2, 3].map(watch).join(", ")
    )
}

/// Seconds for a year of shifts, after a week in which the schedule is built.
fn time_a_mine(sheet: &str) -> f64 {
    let mut mine = Mine::from_sheet(sheet);
    mine.advance(21);
    let start = Instant::now();
    mine.advance(SHIFTS);
    let seconds = start.elapsed().as_secs_f64();
    let report = mine.report();
    assert!(
        report["state"] == "working" && report["man_weeks_worked"].as_f64() > Some(27.0 * 48.0),
        "the mine has died"
    );
    seconds
}

fn time_a_bare_schedule(systems: usize) -> f64 {
    let (mut world, mut schedule) = (World::new(), Schedule::default());
    schedule.set_executor(SingleThreadedExecutor::new());
    (0..systems).for_each(|_| _ = schedule.add_systems(|| std::hint::black_box(())));
    schedule.run(&mut world);
    let start = Instant::now();
    (0..SHIFTS).for_each(|_| schedule.run(&mut world));
    start.elapsed().as_secs_f64()
}

/// Times the two in turn, and prints the median of the rounds' ratios.
fn compare(what: &str, most: f64, one: impl Fn() -> f64, other: impl Fn() -> f64) -> bool {
    let mut rounds: Vec<_> = (0..ROUNDS).map(|_| (one(), other())).collect();
    rounds.sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
    let [one, other] = <[f64; 2]>::from(rounds[ROUNDS / 2]).map(|seconds| seconds * 1e6 / f64::from(SHIFTS));
    println!("{what}: {:.2} times (at most {most}); {one:.2} against {other:.2} µs a shift", one / other);
    one / other <= most
}

fn main() -> ExitCode {
    let timing = |miners, length_ft| move || time_a_mine(&deep_mine(miners, length_ft));
    let mut usual = Mine::from_sheet(&deep_mine(36, 1000));
    usual.advance(1);
    let systems = usual.system_count();
    let met = [
        compare(&format!("36 miners against {systems} empty systems"), 5.0, timing(36, 1000), || {
            time_a_bare_schedule(systems)
        }),
        compare("100,000 ft against 1,000 ft", 1.5, timing(36, 100_000), timing(36, 1000)),
        compare("10,000 workers against 1,000", 15.0, timing(9987, 1000), timing(987, 1000)),
    ];
    ExitCode::from(u8::from(met.contains(&false)))
}
