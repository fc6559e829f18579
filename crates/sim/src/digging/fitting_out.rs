//! The orders that hang doors, pin notes, give rooms their uses, and wall off dead ends.

use crate::claim::Claim;
use crate::claim::index::{Claims, part_of};
use crate::common::context::ShiftContext;
use crate::common::ids::{ClaimId, PassageId};
use crate::common::order::{OrderResult, refuse};
use crate::common::places::Spot;
use crate::common::running::run;
use crate::digging::dead_ends::{reopen, wall_off};
use crate::workings::access::Access;
use crate::workings::fixtures::{Fixtures, HungDoor, PinnedNote};
use crate::workings::network::{Network, Networks, NetworksMut};
use crate::workings::obstacles::{Closure, Closures};
use crate::workings::passages::{RoomUse, Workings};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::capitalised;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FixtureOrder {
    Hang(HungDoor),
    TakeDown(Spot),
    /// A note with no text takes away the one that is there.
    Pin(PinnedNote),
    Use(PassageId, Option<RoomUse>),
    WallOff(PassageId),
    Reopen(PassageId),
}

impl FixtureOrder {
    fn passage(&self) -> PassageId {
        match *self {
            Self::Hang(HungDoor { spot, .. }) | Self::TakeDown(spot) | Self::Pin(PinnedNote { spot, .. }) => {
                spot.passage
            }
            Self::Use(passage, _) | Self::WallOff(passage) | Self::Reopen(passage) => passage,
        }
    }
}

pub fn apply(world: &mut World, id: ClaimId, order: FixtureOrder) -> OrderResult {
    part_of::<Workings>(world, id).must_have_passage(order.passage())?;
    if !matches!(order, FixtureOrder::Pin(_)) {
        part_of::<Claim>(world, id).must_be_diggable()?;
    }
    let is_walled_off = part_of::<Closures>(world, id).has(order.passage(), Closure::WalledOff);
    match order {
        FixtureOrder::Hang(_) | FixtureOrder::Use(..) if is_walled_off => refuse("That is walled off."),
        FixtureOrder::Hang(door) => run(world, hang, (id, door)),
        FixtureOrder::TakeDown(spot) => run(world, take_down, (id, spot)),
        FixtureOrder::Pin(note) => run(world, pin, (id, note)),
        FixtureOrder::Use(passage, used_as) => run(world, give_a_use, (id, passage, used_as)),
        FixtureOrder::WallOff(passage) => run(world, wall_off, (id, passage)),
        FixtureOrder::Reopen(_) if !is_walled_off => refuse("That is not walled off."),
        FixtureOrder::Reopen(passage) => {
            run(world, reopen, (id, passage));
            Ok(())
        }
    }
}

fn hang(
    In((id, door)): In<(ClaimId, HungDoor)>,
    mut context: ShiftContext,
    mut claims: Claims<(&Workings, Access, &mut Fixtures)>,
    networks: Networks,
) -> OrderResult {
    let (workings, access, mut fixtures) = claims.get_mut(id);
    let (network, mut with_it) = (networks.of(workings), fixtures.clone());
    let spot = with_it.hang(door, &network)?;
    if access.is_cut_off(spot) || matches!(access.closure(spot.passage), Some(Closure::Held | Closure::Flooded)) {
        return refuse("Nobody can get there to hang it.");
    }
    if fixtures.doors.contains(&HungDoor { spot, ..door }) {
        return refuse("That door is there already.");
    }
    let item = capitalised(format!("{}, {}", door.kind.in_full(), network.place_in_words(spot)));
    context.buy(id, item, Gp::new(context.rules().doors[door.kind].gp))?;
    *fixtures = with_it;
    Ok(())
}

fn take_down(In((id, spot)): In<(ClaimId, Spot)>, mut claims: Claims<&mut Fixtures>) -> OrderResult {
    let taken = claims.get_mut(id).doors.extract_if(.., |door| door.spot == spot).count();
    if taken > 0 { Ok(()) } else { refuse("There is no door there.") }
}

fn pin(
    In((id, note)): In<(ClaimId, PinnedNote)>,
    mut claims: Claims<(&Workings, &mut Fixtures)>,
    networks: Networks,
) -> OrderResult {
    let (workings, mut fixtures) = claims.get_mut(id);
    let mut with_it = fixtures.clone();
    with_it.pin(note, &networks.of(workings)).map(|()| *fixtures = with_it)
}

/// There is only one store and one room for the smelter, so either is taken from any other room.
fn give_a_use(
    In((id, room, used_as)): In<(ClaimId, PassageId, Option<RoomUse>)>,
    claims: Claims<&Workings>,
    mut networks: NetworksMut,
) -> OrderResult {
    let workings = claims.get(id);
    if networks.of(workings).passage(room).is_rubbed_out() {
        return refuse("That has been rubbed out.");
    }
    let is_the_only_one = matches!(used_as, Some(RoomUse::Store | RoomUse::Smelter));
    let others: Vec<_> = networks
        .of(workings)
        .passages()
        .filter(|it| is_the_only_one && it.used_as == used_as)
        .map(|it| it.id)
        .collect();
    others.into_iter().for_each(|other| networks.passage(workings, other).used_as = None);
    networks.passage(workings, room).used_as = used_as;
    Ok(())
}
