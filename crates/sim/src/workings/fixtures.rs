//! The doors and notes in a mine's passages, the uses of its rooms, and the doors that stand in a band's way.

use crate::common::ids::PassageId;
use crate::common::order::{Refusal, refuse};
use crate::common::places::Spot;
use crate::workings::access::AccessItem;
use crate::workings::naming::on_one_line;
use crate::workings::network::Network;
use crate::workings::passages::RoomUse;
use bevy_ecs::prelude::*;
use pathfinding::prelude::dijkstra;
use serde::{Deserialize, Serialize};
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::limits;
use shiftboss_rules::units::Feet;

/// Any way round is better to a band than one more door.
const DOOR_COST: i64 = 1 << 24;

/// It is set in a wall across the passage, and is locked if its kind has a lock.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HungDoor {
    pub spot: Spot,
    pub kind: DoorKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PinnedNote {
    pub spot: Spot,
    pub text: String,
}

/// No two doors are at one spot, and nor are two notes.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fixtures {
    pub doors: Vec<HungDoor>,
    pub notes: Vec<PinnedNote>,
}

impl Fixtures {
    /// Replaces any door that is there. One that is asked for at a passage's very end hangs just inside it.
    pub fn hang(&mut self, HungDoor { spot, kind }: HungDoor, network: &impl Network) -> Result<Spot, Refusal> {
        let passage = network.passage(spot.passage);
        if !(Feet::ZERO..=passage.dug).contains(&spot.at) || passage.dug < Feet::whole(1) {
            return refuse(format!("Only {} of {} has been dug.", passage.dug, passage.name));
        }
        let spot = Spot { at: spot.at.min(passage.dug - Feet::whole(1)), ..spot };
        if kind == DoorKind::Trap && !passage.stretch_at(spot.at).course.is_upright() {
            return refuse("A trap door can be hung only in a shaft, a raise or a winze.");
        }
        self.doors.retain(|door| door.spot != spot);
        if self.doors.len() >= limits::DOORS {
            return refuse("A mine can have at most 500 doors.");
        }
        self.doors.push(HungDoor { spot, kind });
        Ok(spot)
    }

    /// Replaces any note that is there. An empty one only takes that away.
    pub fn pin(&mut self, PinnedNote { spot, text }: PinnedNote, network: &impl Network) -> Result<(), Refusal> {
        let (passage, text) = (network.passage(spot.passage), on_one_line(&text));
        if !(Feet::ZERO..=passage.known_length()).contains(&spot.at) || passage.is_rubbed_out() {
            return refuse(format!(
                "A note cannot be pinned past the end of {}, which is {} long.",
                passage.name,
                passage.known_length()
            ));
        }
        self.notes.retain(|note| note.spot != spot);
        match () {
            _ if text.chars().count() > limits::NOTE_CHARS => return refuse("A note can have at most 280 characters."),
            _ if self.notes.len() >= limits::NOTES => return refuse("A mine can have at most 500 notes."),
            _ => self.notes.extend((!text.is_empty()).then_some(PinnedNote { spot, text })),
        }
        Ok(())
    }

    /// Takes away those whose spots are no longer there.
    pub fn keep_within(&mut self, network: &impl Network) {
        self.doors.retain(|door| door.spot.at < network.dug(door.spot.passage));
        self.notes.retain(|PinnedNote { spot, .. }| {
            !network.passage(spot.passage).is_rubbed_out() && spot.at <= network.passage(spot.passage).known_length()
        });
    }

    /// The doors on a walk along one passage, in the order that they are met.
    fn between(&self, passage: PassageId, from: Feet, to: Feet) -> Vec<HungDoor> {
        let is_passed =
            |door: &&HungDoor| door.spot.passage == passage && (from.min(to)..from.max(to)).contains(&door.spot.at);
        let mut doors: Vec<_> = self.doors.iter().filter(is_passed).copied().collect();
        doors.sort_by_key(|door| if from < to { door.spot.at } else { Feet::ZERO - door.spot.at });
        doors
    }

    /// The way with the fewest doors from a spot, or else from outside, to another. There is none if rubble blocks them all.
    pub fn way_to(
        &self,
        to: Spot,
        from: Option<Spot>,
        first_mouth_has_a_door: bool,
        access: AccessItem,
    ) -> Option<WayIn> {
        let next = |place: &Option<(PassageId, Feet)>| -> Vec<_> {
            let Some((passage, at)) = *place else {
                let way_in = |(nth, mouth): (usize, &Spot)| {
                    (Some((mouth.passage, mouth.at)), DOOR_COST * i64::from(first_mouth_has_a_door && nth == 0))
                };
                return access.routes.mouths.iter().enumerate().map(way_in).collect();
            };
            let stops = access.routes.stops(passage);
            let (before, after) =
                (stops.partition_point(|stop| stop.at < at), stops.partition_point(|stop| stop.at <= at));
            let across = stops[before..after].iter().flat_map(|stop| access.routes.meeting_at(stop.junction));
            let along = stops[..before].last().into_iter().chain(stops.get(after)).map(|stop| stop.at);
            let open = along
                .chain((to.passage == passage).then_some(to.at))
                .filter(|next| access.is_clear(passage, at, *next));
            let cost =
                |next: Feet| DOOR_COST * self.between(passage, at, next).len() as i64 + (next - at).split().0.abs();
            open.map(|next| (Some((passage, next)), cost(next)))
                .chain(across.map(|(other, stop)| (Some((other, stop.at)), 0)))
                .collect()
        };
        let (path, _) =
            dijkstra(&from.map(|spot| (spot.passage, spot.at)), next, |place| *place == Some((to.passage, to.at)))?;
        let path: Vec<_> = path.into_iter().flatten().collect();
        let walks = path.windows(2).filter(|pair| pair[0].0 == pair[1].0);
        let doors = walks.flat_map(|pair| self.between(pair[0].0, pair[0].1, pair[1].1)).collect();
        Some(WayIn { turnings: path.into_iter().map(|(passage, at)| Spot { passage, at }).collect(), doors })
    }
}

/// A band's way, and the doors that it has to force, in order.
pub struct WayIn {
    /// From where it comes in to its goal. Two that follow each other are in one passage, or at one junction.
    pub turnings: Vec<Spot>,
    pub doors: Vec<HungDoor>,
}

/// The far end of the first room that has this use and has been begun.
pub fn room_used_as(wanted: RoomUse, network: &impl Network) -> Option<Spot> {
    network.passages().find(|passage| passage.used_as == Some(wanted) && passage.is_begun()).map(|room| room.end())
}
