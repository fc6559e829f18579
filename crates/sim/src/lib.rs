//! The mines, as an ECS world. One run of [`schedule`] is one 8-hour shift.
//!
//! Each module below imports only from those that are listed before it. `docs/glossary.md` has the mining words.

// A Bevy system names all its data in its parameters.
#![allow(clippy::type_complexity, clippy::too_many_arguments)]

pub mod common;

pub mod claim;

pub mod workings;

pub mod people;

pub mod digging;
pub mod ore;
pub mod roof;
pub mod water;

pub mod incidents;

pub mod hazards;

pub mod hazard_play;
pub mod secrets;

pub mod foreman;
pub mod state;

pub mod further_veins;

pub mod founding;
pub mod view;

pub mod schedule;

pub mod dm;
