//! The tables and dice, as data and pure functions. Nothing here knows of the ECS.

pub mod calendar;
pub mod dice;
pub mod digging;
pub mod find;
pub mod gems;
pub mod limits;
pub mod money;
pub mod named;
pub mod people;
pub mod rolls;
mod rulebook;
pub mod shoring;
pub mod table;
pub mod units;
pub mod words;

pub use rulebook::Rules;

#[cfg(test)]
mod tests;
