//! A game of Shiftboss: give it an order, advance it, undo, and read a view.
//!
//! This is all that the window can reach of the simulation. [`orders`], [`views`] and [`setup`] name the types that
//! cross that line, and none of them gives access to the world.

mod agenda;
pub mod budget;
pub mod decisions;
pub mod epilogue;
mod fair_play;
pub mod future;
mod game;
pub mod history;
pub mod maps;
pub mod mountain;
mod notice;
pub mod notices;
mod order;
pub mod orders;
pub mod prospects;
pub mod requests;
pub mod setup;
mod snapshot;
mod travel;
pub mod tutorial;
mod view;
mod viewer;
pub mod views;

pub use agenda::Reply;
pub use game::Game;
pub use order::Order;
pub use snapshot::Snapshot;
pub use view::{PlayersView, Secrets, View};
