//! The rules bench, with no window: each table with its exact odds, and a small real game that shows a roll of it.

pub mod chart;
pub mod presets;
pub mod staging;

#[cfg(test)]
mod tests;
