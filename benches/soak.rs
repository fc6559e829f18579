//! 2,000 seeded games of five years and 400 mountains of 90 weeks, under random orders:
//! `cargo bench --no-default-features --bench soak`.

use shiftboss::bench::{empty_census, play_a_mountain, play_at_random};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering};

const GAMES: u64 = 2400;
/// The seeds from this one on are played on a mountain.
const FIRST_MOUNTAIN: u64 = 2000;
const WEEKS: u32 = 5 * 48;

fn main() -> ExitCode {
    let next_seed = AtomicU64::new(0);
    let play_some = || {
        let (mut census, mut faults) = (empty_census(), 0);
        while let seed @ ..GAMES = next_seed.fetch_add(1, Ordering::Relaxed) {
            let played = catch_unwind(AssertUnwindSafe(|| {
                if seed < FIRST_MOUNTAIN {
                    play_at_random(seed, WEEKS, &mut census)
                } else {
                    play_a_mountain(seed, 90, &mut census)
                }
            }));
            if let Err(why) = played.unwrap_or_else(|_| Err("it panicked".into())) {
                println!("seed {seed}: {why}");
                faults += 1;
            }
        }
        (census, faults)
    };
    let (mut census, mut faults) = (empty_census(), 0);
    std::thread::scope(|scope| {
        let threads: Vec<_> =
            (0..std::thread::available_parallelism().map_or(1, usize::from)).map(|_| scope.spawn(play_some)).collect();
        for (theirs, their_faults) in threads.into_iter().map(|thread| thread.join().expect("a game's panic is caught"))
        {
            theirs.into_iter().for_each(|(name, count)| *census.entry(name).or_default() += count);
            faults += their_faults;
        }
    });
    census.iter().for_each(|(name, count)| println!("{count:>9}  {name}"));
    let missing = census.values().filter(|count| **count == 0).count();
    println!("{GAMES} games: {faults} with a fault, and {missing} kinds of event that never came up");
    ExitCode::from(u8::from(faults > 0 || missing > 0))
}
