//! Runs the hazards. One is checked for each week, or scripted, or met in the rock. It then becomes an incident,
//! which shows its sign, waits for an answer, strikes, and may stay a while.

pub mod answers;
pub mod checks;
pub mod course;
pub mod markers;
pub mod openings;
pub mod pockets;
pub mod step_runner;
