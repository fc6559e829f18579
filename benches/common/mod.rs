//! What the benchmarks of the simulation share.

use shiftboss::bench::BenchGame;

/// A deep mine of endless life, with the miners spread over three watches and a shorer on each.
/// Every hazard is on, and standing orders keep it at work through them.
pub fn deep_mine(miners: u32, length_ft: u32, guards: u32) -> BenchGame {
    BenchGame::from_sheet(&deep_sheet(miners, length_ft, guards))
}

pub fn deep_sheet(miners: u32, length_ft: u32, guards: u32) -> String {
    let watch = |watch| {
        format!("{{ count = {}, watch = {watch} }}, {{ job = 'shore', race = 'ogre', watch = {watch} }}", miners / 3)
    };
    format!(
        "seed = 1\nsite = {{ deep = true, rock = 'hard' }}\nfind = {{ product = 'gold', depth_ft = 30, life_man_weeks = 1e9 }}\n\
         workings = {{ drift_ft = [{}, 0], sets = 'all' }}\noptions.solo = true\noptions.upheavals = true\nclaim.kind = 'charter'\n\
         orders = {{ sell = 'raw', keep_dry = true, replace_losses = true, guards = {guards} }}\ncrew = [{}]",
        length_ft - 30,
        [1, 2, 3].map(watch).join(", ")
    )
}

/// A dead mine costs nothing to run, and would pass any benchmark.
pub fn assert_still_at_work(mine: &BenchGame, years: u32) {
    let worked = mine.worked_if_open();
    assert!(worked > Some(f64::from(27 * 48 * years)), "the mine has died: {worked:?}");
}

/// Times a pair in each round, and returns the pair whose ratio is the median.
pub fn median_pair(rounds: usize, mut time_both: impl FnMut() -> [f64; 2]) -> [f64; 2] {
    let mut pairs: Vec<_> = (0..rounds).map(|_| time_both()).collect();
    pairs.sort_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1])));
    pairs[rounds / 2]
}

pub fn seconds_for(work: impl FnOnce()) -> f64 {
    let start = std::time::Instant::now();
    work();
    start.elapsed().as_secs_f64()
}
