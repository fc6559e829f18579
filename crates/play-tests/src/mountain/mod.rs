//! The mountain.

mod bands;
mod gangs;
mod money;
mod rock;
mod roof;
mod whole_games;
