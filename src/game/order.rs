//! Everything that can be told to a game. Each kind is carried out by the module that owns it.

use crate::sim::Verdict;
use crate::sim::claim::{self, ClaimId, ClaimOrder};
use crate::sim::crew::{self, CrewOrder};
use crate::sim::dice::{self, DiceOrder};
use crate::sim::shoring::{self, ShoringOrder};
use crate::sim::trade::{self, TradeOrder};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    Claim(ClaimId, ClaimOrder),
    Crew(ClaimId, CrewOrder),
    Shoring(ClaimId, ShoringOrder),
    Trade(ClaimId, TradeOrder),
    Dice(DiceOrder),
}

impl Order {
    pub(super) fn carry_out(self, world: &mut World) -> Verdict {
        match self {
            Self::Claim(id, order) => run(world, claim::obey, (id, order)),
            Self::Crew(id, order) => run(world, crew::obey, (id, order)),
            Self::Shoring(id, order) => run(world, shoring::obey, (id, order)),
            Self::Trade(id, order) => run(world, trade::obey, (id, order)),
            Self::Dice(order) => run(world, dice::obey, order),
        }
    }
}

fn run<Input: 'static, Marker>(
    world: &mut World,
    obey: impl IntoSystem<In<Input>, Verdict, Marker> + 'static,
    input: Input,
) -> Verdict {
    world.run_system_cached_with(obey, input).expect("a game's world has every resource")
}
