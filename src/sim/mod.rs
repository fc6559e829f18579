//! The mines, as an ECS world. Each module plays one rule, and owns its orders and its state.

pub mod books;
pub mod cave_in;
pub mod claim;
pub mod crew;
pub mod dice;
pub mod digging;
pub mod founding;
pub mod injury;
pub mod journal;
pub mod muster;
pub mod names;
pub mod office;
pub mod payroll;
pub mod rescue;
pub mod rubble;
pub mod schedule;
pub mod shoring;
mod soundness;
pub mod state;
pub mod stock;
pub mod strain;
pub mod trade;
pub mod view;
pub mod workings;

/// Why an order cannot be done, in the user's words. A refused order changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

pub type Verdict = Result<(), Refusal>;

pub fn refuse<T>(why: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal(why.into()))
}
