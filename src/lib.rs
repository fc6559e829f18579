//! Shiftboss: a mining sandbox that plays the AD&D 1st edition mining rules.
//!
//! This library exists for the program, its tests and its benchmarks. It is not an API for
//! other crates: the interface to build on is the command line, the sheet and the JSON report.

// Undo, most orders, the booth and the saves folder are used only by the window.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]
// A Bevy system names its data in its parameter types.
#![allow(clippy::type_complexity)]

mod autoplay;
#[doc(hidden)]
pub mod bench;
mod booth;
mod campaign;
mod cli;
mod delve;
mod demo;
mod files;
mod forecast;
mod game;
#[cfg(feature = "gui")]
mod gui;
mod land;
#[cfg(target_family = "wasm")]
mod page;
mod rules;
mod sim;
mod soak;
#[cfg(test)]
mod testing;

pub use cli::main;
