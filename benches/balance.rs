//! The balance of the campaign and of an expedition, against its bounds: `cargo bench --no-default-features --bench balance`.

use shiftboss::bench::{campaigns, expeditions};
use std::process::ExitCode;

const SEEDS: u32 = 1000;

fn main() -> ExitCode {
    let percent = |part: u32, whole: u32| 100.0 * f64::from(part) / f64::from(whole);
    let mut all_hold = true;
    let mut check = |what: &str, figure: f64, least: f64, most: f64| {
        println!("{what}: {figure:.1}% (from {least:.1} to {most:.1})");
        all_hold &= (least..=most).contains(&figure);
    };
    let careful = campaigns("careful", SEEDS);
    let wins = percent(careful.wins, SEEDS);
    check("careful wins", wins, 55.0, 75.0);
    check("  lost in the first quarter", percent(careful.lost_in_the_first_quarter, SEEDS), 0.0, 4.9);
    check("  of its wins, safe by half time", percent(careful.wins_safe_by_half_time, careful.wins), 0.0, 24.9);
    for (race, claims) in &careful.best_hire {
        check(
            &format!("  claims whose best hire is the {race}"),
            percent(*claims, careful.best_hire.values().sum()),
            0.0,
            50.0,
        );
    }
    check("careless wins", percent(campaigns("careless", SEEDS).wins, SEEDS), 0.0, 14.9);
    for bot in ["never-shore", "skip-base-metals", "always-cheat", "never-guard"] {
        check(&format!("{bot} wins"), percent(campaigns(bot, SEEDS).wins, SEEDS), 0.0, wins - 8.0);
    }
    let [cautious, reckless, thorough] = ["cautious", "reckless", "thorough"].map(|bot| expeditions(bot, SEEDS));
    let wins = percent(cautious.wins, SEEDS);
    check("cautious wins", wins, 20.0, 100.0);
    check("reckless wins", percent(reckless.wins, SEEDS), 0.0, wins - 20.0);
    check("thorough wins", percent(thorough.wins, SEEDS), 0.0, wins - 0.1);
    check(
        "  of cautious's treasure, it carries out",
        100.0 * thorough.treasure_gp as f64 / cautious.treasure_gp as f64,
        0.0,
        99.9,
    );
    let [lit, thoughtful] = ["lit", "thoughtful"].map(|bot| expeditions(bot, SEEDS));
    check("lit loses someone", percent(lit.runs_with_a_death, SEEDS), 100.0 / 3.0, 100.0);
    check(
        "  of thoughtful's treasure, it carries out",
        100.0 * lit.treasure_gp as f64 / thoughtful.treasure_gp as f64,
        0.0,
        50.0,
    );
    ExitCode::from(u8::from(!all_hold))
}
