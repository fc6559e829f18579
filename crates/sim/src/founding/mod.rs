//! Turns what a sheet says into the state of a new game or a new claim, rolling whatever it leaves out.

mod contents;
mod laying;
pub mod new_game;
mod passages;
pub mod prospecting;
pub mod spec;
pub mod staking;
