//! Whole games, played from sheets.

mod cave_ins;
mod digging;
mod money;
mod properties;
mod table;
