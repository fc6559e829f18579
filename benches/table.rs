//! What forecasts and undo cost, as ratios within one run: `cargo bench --no-default-features --bench table`.

mod common;

use common::{assert_still_at_work, deep_mine, median_pair, seconds_for};
use shiftboss::bench::BenchGame;
use std::process::ExitCode;

const WEEKS_IN_A_YEAR: u32 = 48;

/// Each week is a step of undo.
fn played_for(years: u32) -> BenchGame {
    let mut mine = deep_mine(36, 1000, 0);
    (0..years * WEEKS_IN_A_YEAR).for_each(|_| mine.advance(21));
    mine
}

/// A whole year is undone week by week, so that every distance from a checkpoint is counted.
fn time_an_undo(years: u32) -> f64 {
    let mut mine = played_for(years);
    assert_still_at_work(&mine, years);
    seconds_for(|| (0..WEEKS_IN_A_YEAR).for_each(|_| mine.undo())) / f64::from(WEEKS_IN_A_YEAR)
}

fn time_a_forecast(mine: &BenchGame, runs: u32, cores: usize) -> f64 {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(cores).build().unwrap();
    seconds_for(|| pool.install(|| mine.forecast(12, runs)))
}

/// The most that this process has held so far. Only Linux tells.
fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim_end_matches("kB");
    Some(kibibytes.trim().parse::<f64>().ok()? * 1024.0 / 1e6)
}

fn ratio(what: &str, bound: &str, [one, other]: [f64; 2]) -> f64 {
    println!("{what}: {:.2} times ({bound}); {:.2} against {:.2} ms", one / other, one * 1e3, other * 1e3);
    one / other
}

fn main() -> ExitCode {
    // This comes first, since the peak would count all that follows.
    drop(played_for(10));
    let megabytes = peak_megabytes().expect("memory is measured only on Linux");
    println!("A 10-year game with its history: {megabytes:.1} MB (under 100)");
    let undo = median_pair(11, || [10, 1].map(time_an_undo));
    let mine = deep_mine(36, 1000, 0);
    let cores = median_pair(7, || [1, 2].map(|cores| time_a_forecast(&mine, 2000, cores)));
    let overhead = median_pair(3, || [time_a_forecast(&mine, 10_000, 1), mine.seconds_in_the_shifts_of(12, 10_000)]);
    let met = [
        megabytes < 100.0,
        ratio("Undo after 10 years against 1", "at most 2", undo) <= 2.0,
        ratio("A forecast on one core against two", "at least 1.5", cores) >= 1.5,
        ratio("10,000 futures of 12 weeks against their shifts alone", "at most 1.5", overhead) <= 1.5,
    ];
    ExitCode::from(u8::from(met.contains(&false)))
}
