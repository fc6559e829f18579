//! The mountain's balance, against its bounds: `cargo bench --no-default-features --bench mountain`.
//! With `-- charters`, what each charter is worth.

use shiftboss::bench::{charters, mountains};
use std::process::ExitCode;

const SEEDS: u32 = 1000;
const SEEDS_FOR_A_CHARTER: u32 = 200;

fn percent(part: u32, whole: u32) -> f64 {
    100.0 * f64::from(part) / f64::from(whole)
}

fn median(figures: impl Iterator<Item = u32>) -> f64 {
    let mut figures: Vec<_> = figures.collect();
    figures.sort_unstable();
    figures[figures.len() / 2].into()
}

fn check(what: &str, figure: f64, least: f64, most: f64) -> bool {
    println!("{what}: {figure:.1} (from {least:.1} to {most:.1})");
    (least..=most).contains(&figure)
}

fn check_the_bots() -> Vec<bool> {
    let careful = mountains("careful", SEEDS, "");
    let (wins, won) = (percent(careful.wins, SEEDS), careful.mountains.iter().filter(|run| run.is_won));
    let mut held = vec![
        check("careful wins, %", wins, 55.0, 75.0),
        check("  of its wins, safe by half time, %", percent(careful.wins_safe_by_half_time, careful.wins), 0.0, 24.9),
        check("  its median win, ft", median(won.clone().map(|run| run.feet)), 3000.0, f64::INFINITY),
        check("  junctions", median(won.clone().map(|run| run.junctions as u32)), 15.0, f64::INFINITY),
        check("  stops of the clock", median(won.clone().map(|run| run.stops)), 0.0, 70.0),
        check("  weeks", median(won.clone().map(|run| run.weeks)), 64.0, 96.0),
        check(
            "  wins with something new in their last third, %",
            percent(won.filter(|run| 3 * run.last_new_week > 2 * run.weeks).count() as u32, careful.wins),
            90.0,
            100.0,
        ),
    ];
    for (bot, most) in [
        ("blind", wins - 20.0),
        ("shallow", wins - 20.0),
        ("never-shore", wins - 8.0),
        ("always-shore", wins - 5.0),
        ("passive", 4.9),
    ] {
        held.push(check(&format!("{bot} wins, %"), percent(mountains(bot, SEEDS, "").wins, SEEDS), 0.0, most));
    }
    held
}

/// Each charter is the only one that is ever offered, and is set against games with none.
fn check_the_charters() -> Vec<bool> {
    let with_only = |kept: &str| {
        let others = charters().into_iter().filter(|name| name != kept).map(|name| format!("charters.'{name}' = 0\n"));
        let runs = mountains("careful", SEEDS_FOR_A_CHARTER, &others.collect::<String>());
        // A game that is lost counts as later than any win, and the later the sooner it was lost.
        let lateness = |is_won, weeks: u32| if is_won { f64::from(weeks) } else { 124.0 - f64::from(weeks) / 4.0 };
        let weeks: f64 = runs.mountains.iter().map(|run| lateness(run.is_won, run.weeks)).sum();
        (percent(runs.wins, SEEDS_FOR_A_CHARTER), weeks / f64::from(SEEDS_FOR_A_CHARTER))
    };
    let without = with_only("");
    println!("with no charter, careful wins {:.1}%", without.0);
    let check_one = |name: &String| {
        let (wins, weeks) = with_only(name);
        [
            check(&format!("{name}: points"), wins - without.0, 0.1, 15.0),
            check("  weeks sooner", without.1 - weeks, 0.1, f64::INFINITY),
        ]
    };
    charters().iter().flat_map(check_one).collect()
}

fn main() -> ExitCode {
    let held = if std::env::args().any(|word| word == "charters") { check_the_charters() } else { check_the_bots() };
    ExitCode::from(u8::from(held.contains(&false)))
}
