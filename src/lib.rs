//! Shiftboss: a mining sandbox that plays the AD&D 1st edition mining rules.
//!
//! This library exists for the program, its tests and its benchmarks. It is not an API for
//! other crates: the interface to build on is the command line, the sheet and the JSON report.

#[doc(hidden)]
pub mod bench;
mod cli;

pub use cli::main;
