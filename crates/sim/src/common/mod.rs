//! What every rule uses: ids, the clock, the rulebook, the dice, the accounts and the journal.

pub mod books;
pub mod context;
pub mod dice;
pub mod fights;
pub mod ids;
pub mod journal;
pub mod names;
pub mod order;
pub mod places;
pub mod produce;
pub mod roll_log;
pub mod routine;
pub mod rulebook;
pub mod running;
pub mod seeded;
pub mod shared_vec;
