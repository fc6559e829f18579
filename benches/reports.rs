//! How the cost of a report grows, as ratios within one run: `cargo bench --no-default-features --bench reports`.

#[expect(dead_code, reason = "this benchmark has mines of its own")]
mod common;

use common::{median_pair, seconds_for};
use shiftboss::bench::BenchGame;
use std::hint::black_box;
use std::process::ExitCode;

const ROUNDS: usize = 9;
/// Of the cost that would be in proportion.
const MOST: f64 = 1.5;

/// A deep mine that soon floods, and is kept at work by its pumps.
const WET: &str = "seed = 7\nsite.deep = true\nground.water_table_ft = 10\n\
    find = { product = 'gold', quality = 5, depth_ft = 30, life_man_weeks = 1e9 }\n\
    workings = { drift_ft = [0, 0], sets = 'all' }\ncrew = [{ race = 'dwarf', count = 8 }]\n\
    orders = { sell = 'raw', keep_shored = true, replace_losses = true, keep_dry = true }";

fn company(claims: usize) -> BenchGame {
    let mut company = BenchGame::from_sheet("seed = 1\nowner.wisdom = 25\norders.sell = 'raw'\ncrew = [{ count = 4 }]");
    company.stake_claims(claims);
    company
}

fn compare(what: &str, in_proportion: f64, time_both: impl FnMut() -> [f64; 2]) -> bool {
    let ([large, small], most) = (median_pair(ROUNDS, time_both), MOST * in_proportion);
    println!(
        "{what}: {:.1} times (at most {most:.1}); {:.1} against {:.1} ms",
        large / small,
        1e3 * large,
        1e3 * small
    );
    large / small <= most
}

fn main() -> ExitCode {
    let companies = [company(200), company(20)];
    let reports = [("text", false), ("page", true)].map(|(kind, as_a_page)| {
        let [long, short] = companies.each_ref().map(|company| company.lines_in_the_logs() as f64);
        let time = |company: &BenchGame| seconds_for(|| _ = black_box(company.report(as_a_page)));
        let what = format!("The {kind} of 200 claims against 20, whose logs are {:.1} times as long", long / short);
        compare(&what, long / short, || companies.each_ref().map(time))
    });
    let play_and_report = |weeks: u32| {
        seconds_for(|| {
            let mut mine = BenchGame::from_sheet(WET);
            mine.advance(21 * weeks);
            black_box(mine.report(false));
        })
    };
    let wet = compare("A flooded mine, for 4,000 weeks against 1,000", 4.0, || [4000, 1000].map(play_and_report));
    ExitCode::from(u8::from(reports.contains(&false) || !wet))
}
