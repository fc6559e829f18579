//! The odds quoted for fights, against how often those fights are won: `cargo bench --no-default-features --bench odds`.

use shiftboss::bench::{fights, quoted_and_won};
use std::process::ExitCode;

/// With how many campaigns each plays. The careful bot takes no fight at middling odds.
const BOTS: [(&str, u32); 2] = [("careful", 1000), ("always-fight", 2000)];
const MOST_POINTS_OUT: f64 = 5.0;
/// With fewer fights than this, chance alone is often 5 points out.
const LEAST_FIGHTS: usize = 300;

fn main() -> ExitCode {
    let fought = BOTS.map(|(bot, seeds)| fights(bot, seeds)).concat();
    let mut all_hold = true;
    for band in [0..20, 20..40, 40..60, 60..80, 80..90, 90..101] {
        let of_the_band = || fought.iter().filter(|fight| band.contains(&fight.quoted));
        let (count, quoted, won) = quoted_and_won(of_the_band());
        let (foretold, quoted_ahead, won_later) = quoted_and_won(of_the_band().filter(|fight| fight.was_foretold));
        println!(
            "{} to {}%: {count} fights, {quoted:.1}% quoted, {won:.1}% won; \
             of the {foretold} quoted days ahead, {quoted_ahead:.1}% and {won_later:.1}%",
            band.start,
            band.end - 1
        );
        all_hold &= count >= LEAST_FIGHTS && (quoted - won).abs() <= MOST_POINTS_OUT;
        all_hold &= foretold < LEAST_FIGHTS || (quoted_ahead - won_later).abs() <= MOST_POINTS_OUT;
    }
    ExitCode::from(u8::from(!all_hold))
}
