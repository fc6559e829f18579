//! Everything that can be told to a game. Each kind is carried out by the module that owns it.

use crate::campaign::{self, Campaign, CompanyOrder};
use crate::delve;
use crate::delve::{DelveOrder, Delving};
use crate::sim::claim::{self, ClaimId, ClaimOrder};
use crate::sim::crew::{self, CrewOrder};
use crate::sim::dice::{self, DiceOrder};
use crate::sim::dm::{self, DmOrder};
use crate::sim::dues::{self, DuesOrder};
use crate::sim::hazards::{self, Answer};
use crate::sim::management::{self, ManagementOrder};
use crate::sim::openings;
use crate::sim::openings::{OpeningId, OpeningOrder};
use crate::sim::prospecting::{self, LandOrder};
use crate::sim::secrecy::{self, SecrecyOrder};
use crate::sim::shoring::{self, ShoringOrder};
use crate::sim::standing::{self, StandingOrders};
use crate::sim::trade::{self, TradeOrder};
use crate::sim::water::{self, WaterOrder};
use crate::sim::workings::Face;
use crate::sim::{Verdict, gorge, refuse, run};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    Claim(ClaimId, ClaimOrder),
    Crew(ClaimId, CrewOrder),
    Shoring(ClaimId, ShoringOrder),
    Trade(ClaimId, TradeOrder),
    Management(ClaimId, ManagementOrder),
    Dues(ClaimId, DuesOrder),
    Secrecy(ClaimId, SecrecyOrder),
    Water(ClaimId, WaterOrder),
    Standing(ClaimId, StandingOrders),
    SeekAcrossTheGorge(ClaimId, Face),
    /// To an incident, by its id.
    Answer(ClaimId, (u32, Answer)),
    Land(LandOrder),
    Dice(DiceOrder),
    Dm(ClaimId, DmOrder),
    Company(CompanyOrder),
    Opening(OpeningId, OpeningOrder),
    Delve(DelveOrder),
}

impl Order {
    pub(super) fn carry_out(self, world: &mut World) -> Verdict {
        if world.resource::<Delving>().is_under_way() && self.must_wait_for_the_party() {
            return refuse("That must wait until the party is back.");
        }
        let Some(campaign) = world.get_resource::<Campaign>() else { return self.dispatch(world) };
        self.must_be_fair_in(campaign)?;
        let owns_up = matches!(self, Self::Dues(_, DuesOrder::ComeClean) | Self::Answer(_, (_, Answer::ComeClean)));
        self.dispatch(world)?;
        if owns_up {
            world.resource_mut::<Campaign>().policy.declared_percent = 100;
        }
        campaign::settle(world);
        Ok(())
    }

    fn dispatch(self, world: &mut World) -> Verdict {
        match self {
            Self::Claim(id, order) => run(world, claim::obey, (id, order)),
            Self::Crew(id, order) => run(world, crew::obey, (id, order)),
            Self::Shoring(id, order) => run(world, shoring::obey, (id, order)),
            Self::Trade(id, order) => run(world, trade::obey, (id, order)),
            Self::Management(id, order) => run(world, management::obey, (id, order)),
            Self::Dues(id, order) => run(world, dues::obey, (id, order)),
            Self::Secrecy(id, order) => run(world, secrecy::obey, (id, order)),
            Self::Water(id, order) => run(world, water::obey, (id, order)),
            Self::Standing(id, orders) => run(world, standing::obey, (id, orders)),
            Self::SeekAcrossTheGorge(id, face) => run(world, gorge::obey, (id, face)),
            Self::Answer(id, answer) => run(world, hazards::obey, (id, answer)),
            Self::Land(order) => run(world, prospecting::obey, order),
            Self::Dice(order) => run(world, dice::obey, order),
            Self::Dm(id, order) => dm::obey(world, id, order),
            Self::Company(order) => campaign::obey(world, order),
            Self::Opening(id, order) => run(world, openings::obey, (id, order)),
            Self::Delve(order) => run(world, delve::obey, order),
        }
    }
}
