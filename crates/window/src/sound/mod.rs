//! The mine's sounds, all made here from noise and sine waves.

mod cues;
mod hearing;
#[cfg(feature = "sound")]
pub mod speaker;
mod synth;

#[cfg(test)]
mod tests;

use shiftboss_rules::named;

named! { Sound { Pick = "pick", Timber = "timber", Water = "water", Rumble = "rumble", Coins = "coins", Bell = "bell" } }
