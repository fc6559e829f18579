//! How an order is carried out, or refused.

/// Why an order cannot be done, in the user's words. A refused order changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

pub type OrderResult = Result<(), Refusal>;

pub fn refuse<T>(why: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal(why.into()))
}
