//! What a mine can do about a place that its picks have opened, short of going in.

use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::common::context::ShiftContext;
use crate::common::ids::PassageId;
use crate::common::journal::News;
use crate::common::order::{OrderResult, refuse};
use crate::common::running::run_later;
use crate::hazard_play::course::conclude;
use crate::incidents::definition::Next;
use crate::incidents::incident::IncidentReader;
use crate::workings::landmarks::{Landmarks, OpeningId, wall_up};
use crate::workings::network::{Network, Networks};
use crate::workings::obstacles::{Closure, Closures, set_closed};
use crate::workings::passages::Workings;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::capitalised;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum OpeningOrder {
    WallUp,
    HangDoor(DoorKind),
    /// Nobody digs at its face until it is taken up again.
    AbandonTheFace(bool),
}

pub fn apply(
    In((OpeningId(id, nth), order)): In<(OpeningId, OpeningOrder)>,
    mut commands: Commands,
    mut context: ShiftContext,
    mut claims: Claims<(&Claim, &Workings, &mut Landmarks, &mut Closures)>,
    networks: Networks,
    incidents: IncidentReader,
) -> OrderResult {
    let ((claim, workings, mut landmarks, mut closures), rules) = (claims.get_mut(id), context.rules());
    claim.must_be_open()?;
    let place = landmarks.open_place(nth)?;
    let (passage, band) = (place.spot.passage, incidents.holding(id, place));
    let network = networks.of(workings);
    let name = network.name(passage);
    match order {
        OpeningOrder::HangDoor(DoorKind::Trap) => return refuse("A trap door cannot be hung across a passage."),
        OpeningOrder::HangDoor(_) if band.is_some() => {
            return refuse("Nobody can hang a door while they hold the passage.");
        }
        OpeningOrder::HangDoor(kind) => {
            context.buy(
                id,
                capitalised(format!("{} at {}", kind.in_full(), network.place_in_words(place.spot))),
                Gp::new(rules.doors[kind].gp),
            )?;
            landmarks.0[nth].door = Some(kind);
        }
        _ if passage == PassageId::FIRST && workings.origin.has_a_shaft => {
            return refuse("It opens off the shaft, which cannot be done without.");
        }
        OpeningOrder::WallUp => {
            context.buy(id, format!("A wall across {name}"), Gp::new(rules.remedies.wall_gp))?;
            band.inspect(|&at| commands.queue(move |world: &mut World| conclude(world, at, Next::Gone)));
            run_later(&mut commands, wall_up, (id, passage));
        }
        OpeningOrder::AbandonTheFace(abandon) => {
            if !set_closed(&mut closures, passage, Closure::Abandoned, abandon) {
                return refuse("That is so already.");
            }
            context.tell(
                id,
                News::Work,
                format!("Work in {name} is {}.", if abandon { "given up" } else { "taken up again" }),
            );
        }
    }
    Ok(())
}
