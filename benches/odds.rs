//! The odds quoted for fights, against how often those fights are won: `cargo bench --no-default-features --bench odds`.

use shiftboss::bench::{fights, quoted_and_won};
use std::process::ExitCode;

const SEEDS: u32 = 2000;
const MOST_POINTS_OUT: f64 = 5.0;
/// With fewer fights than this, chance alone is often 5 points out.
const LEAST_FIGHTS: usize = 300;

fn main() -> ExitCode {
    let fought = ["careful", "always-fight"].map(|bot| fights(bot, SEEDS)).concat();
    let mut all_hold = true;
    for (when, foretold) in [("some days ahead", true), ("on the spot", false)] {
        for band in [0..20, 20..40, 40..60, 60..80, 80..90, 90..101] {
            let of_the_band = fought.iter().filter(|it| it.was_foretold == foretold && band.contains(&it.quoted));
            let (count, quoted, won) = quoted_and_won(of_the_band);
            println!(
                "Quoted {when} at {} to {}%: {count} fights, {quoted:.1}% quoted, {won:.1}% won",
                band.start,
                band.end - 1
            );
            all_hold &= count >= LEAST_FIGHTS && (quoted - won).abs() <= MOST_POINTS_OUT;
        }
    }
    ExitCode::from(u8::from(!all_hold))
}
