//! Everything that can be told to a game. Each kind is carried out by the module that owns it.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_campaign::company::Company;
use shiftboss_campaign::order::{CompanyOrder, catch_up};
use shiftboss_delve::drawn::replace_a_creature;
use shiftboss_delve::{DelveOrder, Delving};
use shiftboss_mountain::mountain::Mountain;
use shiftboss_mountain::order::MountainOrder;
use shiftboss_rules::fight::Creature;
use shiftboss_rules::own_creatures::OwnCreature;
use shiftboss_sim::claim::index::ClaimIndex;
use shiftboss_sim::claim::standing_orders::StandingOrders;
use shiftboss_sim::common::dice;
use shiftboss_sim::common::dice::DiceOrder;
use shiftboss_sim::common::ids::{ClaimId, FaceId, IncidentId};
use shiftboss_sim::common::order::{OrderResult, refuse};
use shiftboss_sim::common::places::Spot;
use shiftboss_sim::common::running::run;
use shiftboss_sim::digging::fitting_out::{self, FixtureOrder};
use shiftboss_sim::digging::planning::{self, PlanOrder};
use shiftboss_sim::digging::{ClaimOrder, gorge};
use shiftboss_sim::dm::DmOrder;
use shiftboss_sim::foreman::orders as foreman;
use shiftboss_sim::foreman::orders::ManagementOrder;
use shiftboss_sim::founding::prospecting::LandOrder;
use shiftboss_sim::further_veins::searching;
use shiftboss_sim::hazard_play::answers;
use shiftboss_sim::hazard_play::openings::OpeningOrder;
use shiftboss_sim::incidents::choices::Answer;
use shiftboss_sim::incidents::hidden::Bestiary;
use shiftboss_sim::ore::dues::DuesOrder;
use shiftboss_sim::ore::secrecy::SecrecyOrder;
use shiftboss_sim::ore::trade::TradeOrder;
use shiftboss_sim::ore::{dues, secrecy};
use shiftboss_sim::people::hiring;
use shiftboss_sim::people::hiring::CrewOrder;
use shiftboss_sim::people::party::follow_the_owner;
use shiftboss_sim::roof::shoring::ShoringOrder;
use shiftboss_sim::water::WaterOrder;
use shiftboss_sim::workings::landmarks::OpeningId;
use shiftboss_sim::{digging, dm, water};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    Claim(ClaimId, ClaimOrder),
    Plan(ClaimId, PlanOrder),
    Fixture(ClaimId, FixtureOrder),
    /// The owner searches for a vein from this spot of the workings.
    SearchBelow(ClaimId, Spot),
    Crew(ClaimId, CrewOrder),
    Shoring(ClaimId, ShoringOrder),
    Trade(ClaimId, TradeOrder),
    Management(ClaimId, ManagementOrder),
    Dues(ClaimId, DuesOrder),
    Secrecy(ClaimId, SecrecyOrder),
    Water(ClaimId, WaterOrder),
    Standing(ClaimId, StandingOrders),
    SeekAcrossTheGorge(ClaimId, FaceId),
    /// An answer to the incident with this id.
    Answer(ClaimId, (IncidentId, Answer)),
    Land(LandOrder),
    Dice(DiceOrder),
    Dm(ClaimId, DmOrder),
    Company(CompanyOrder),
    Opening(OpeningId, OpeningOrder),
    Delve(DelveOrder),
    Mountain(MountainOrder),
}

impl Order {
    pub(crate) fn carry_out(self, world: &mut World) -> OrderResult {
        if world.resource::<Delving>().is_under_way() && self.must_wait_for_the_party() {
            return refuse("That must wait until the party is back.");
        }
        if !world.contains_resource::<Company>() {
            return self.dispatch(world);
        }
        self.must_be_fair_in_a_campaign(world)?;
        let owns_up = matches!(self, Self::Dues(_, DuesOrder::ComeClean) | Self::Answer(_, (_, Answer::ComeClean)));
        self.dispatch(world)?;
        if owns_up {
            world.resource_mut::<Company>().policy.declared_percent = 100;
        }
        catch_up(world);
        if world.contains_resource::<Mountain>() {
            shiftboss_mountain::order::catch_up(world);
        }
        Ok(())
    }

    /// The mine that it is given to, if it is given to one.
    fn claim(&self) -> Option<ClaimId> {
        match self {
            Self::Claim(id, _)
            | Self::Plan(id, _)
            | Self::Fixture(id, _)
            | Self::SearchBelow(id, _)
            | Self::Crew(id, _)
            | Self::Shoring(id, _)
            | Self::Trade(id, _)
            | Self::Management(id, _)
            | Self::Dues(id, _)
            | Self::Secrecy(id, _)
            | Self::Water(id, _)
            | Self::Standing(id, _)
            | Self::SeekAcrossTheGorge(id, _)
            | Self::Answer(id, _)
            | Self::Dm(id, _)
            | Self::Opening(OpeningId(id, _), _) => Some(*id),
            Self::Land(_) | Self::Dice(_) | Self::Company(_) | Self::Delve(_) | Self::Mountain(_) => None,
        }
    }

    fn dispatch(self, world: &mut World) -> OrderResult {
        self.claim().map_or(Ok(()), |id| world.resource::<ClaimIndex>().must_have(id))?;
        // An earlier order or shift may have changed the routes.
        shiftboss_sim::workings::routes::refresh(world);
        self.send_to_its_module(world).inspect(|()| follow_the_owner(world))
    }

    fn send_to_its_module(self, world: &mut World) -> OrderResult {
        match self {
            Self::Claim(id, order) => run(world, digging::apply, (id, order)),
            Self::Plan(id, order) => planning::apply(world, id, order),
            Self::Fixture(id, order) => fitting_out::apply(world, id, order),
            Self::SearchBelow(id, spot) => run(world, searching::begin, (id, spot)),
            Self::Crew(id, order) => run(world, hiring::apply, (id, order)),
            Self::Shoring(id, order) => run(world, shiftboss_sim::roof::shoring::apply, (id, order)),
            Self::Trade(id, order) => run(world, shiftboss_sim::ore::trade::apply, (id, order)),
            Self::Management(id, order) => run(world, foreman::apply, (id, order)),
            Self::Dues(id, order) => run(world, dues::apply, (id, order)),
            Self::Secrecy(id, order) => run(world, secrecy::apply, (id, order)),
            Self::Water(id, order) => run(world, water::apply, (id, order)),
            Self::Standing(id, orders) => run(world, foreman::set_standing_orders, (id, orders)),
            Self::SeekAcrossTheGorge(id, face) => run(world, gorge::seek_across, (id, face)),
            Self::Answer(id, (incident, answer)) => run(world, answers::apply, (id, incident, answer)),
            Self::Land(order) => run(world, shiftboss_sim::founding::prospecting::apply, order),
            Self::Dice(order) => run(world, dice::apply, order),
            Self::Dm(id, DmOrder::SetCreature(nth, creature)) => set_a_creature(world, id, nth, creature),
            Self::Dm(id, order) => dm::apply(world, id, order),
            Self::Company(order) => shiftboss_campaign::order::apply(world, order),
            Self::Opening(id, order) => run(world, shiftboss_sim::hazard_play::openings::apply, (id, order)),
            Self::Delve(order) => shiftboss_delve::apply(world, order),
            Self::Mountain(order) => shiftboss_mountain::order::apply(world, order),
        }
    }
}

/// The simulation changes it in the mines, and this in the places below too.
fn set_a_creature(world: &mut World, id: ClaimId, nth: usize, creature: Option<OwnCreature>) -> OrderResult {
    let listed = |world: &World| world.resource::<Bestiary>().0.get(nth).copied().map(Creature::Own);
    let old = listed(world).filter(|_| creature.is_some());
    dm::apply(world, id, DmOrder::SetCreature(nth, creature))?;
    if let Some((old, new)) = old.zip(listed(world)) {
        replace_a_creature(&mut world.resource_mut(), [old, new]);
    }
    Ok(())
}
