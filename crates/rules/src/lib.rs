//! The tables and dice, as data and pure functions. Nothing here knows of the ECS.

pub mod by_name;
pub mod calendar;
pub mod campaign;
pub mod characters;
pub mod claim;
pub mod dates;
pub mod dice;
pub mod digging;
pub mod digging_magic;
pub mod doors;
pub mod exploring;
pub mod fight;
pub mod find;
pub mod forcing;
pub mod gems;
pub mod interned;
pub mod land;
pub mod limits;
pub mod loyalty;
pub mod money;
pub mod mountain;
pub mod named;
pub mod odds;
pub mod own_creatures;
pub mod people;
pub mod prospecting;
pub mod roll_note;
pub mod rolls;
mod rulebook;
pub mod scramble;
pub mod shoring;
pub mod table;
pub mod trade;
pub mod units;
pub mod water;
pub mod weather;
pub mod words;

pub use rulebook::Rules;

/// The settings of a property test that tries this many cases, the same ones in every run.
#[macro_export]
macro_rules! seeded_cases {
    ($cases:expr) => {
        proptest::test_runner::Config {
            cases: $cases,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        }
    };
}

#[cfg(test)]
mod tests;
