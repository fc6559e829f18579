//! The mines, as an ECS world. Each module plays one rule, and owns its orders and its state.

pub mod affairs_view;
pub mod books;
pub mod cave_in;
pub mod claim;
pub mod crew;
pub mod dice;
pub mod digging;
pub mod dm;
pub mod dues;
pub mod field;
pub mod finishing;
mod floors;
pub mod founding;
pub mod gorge;
pub mod hazards;
pub mod injury;
pub mod journal;
pub mod management;
pub mod muster;
pub mod names;
pub mod office;
pub mod openings;
pub mod payroll;
pub mod prospecting;
pub mod rescue;
pub mod rubble;
pub mod sale;
pub mod schedule;
pub mod secrecy;
pub mod shoring;
mod soundness;
pub mod standing;
pub mod state;
pub mod stock;
pub mod theft;
pub mod water;
pub mod weather;

pub mod trade;
pub mod view;
pub mod workings;

use bevy_ecs::prelude::*;

/// Why an order cannot be done, in the user's words. A refused order changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

pub type Verdict = Result<(), Refusal>;

pub fn refuse<T>(why: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal(why.into()))
}

/// Carries out an order by the system that obeys it.
pub fn run<Input: 'static, Marker>(
    world: &mut World,
    obey: impl IntoSystem<In<Input>, Verdict, Marker> + 'static,
    input: Input,
) -> Verdict {
    world.run_system_cached_with(obey, input).expect("a game's world has every resource")
}
