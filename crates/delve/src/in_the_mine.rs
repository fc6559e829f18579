//! Places as part of a mine's rock. A passage that comes to any part of one breaks into it there, and the parts that
//! have been broken into, or all of a place that has been cleared, become passages of the mine.

use crate::Delving;
use crate::building::seed_of;
use crate::dungeon::Dungeon;
use crate::grid::Square;
use crate::hollows::Hollow;
use crate::open_places::{OpenPlace, OpenPlaces};
use crate::shapes::Shapes;
use bevy_ecs::prelude::*;
use shiftboss_rules::digging::Course;
use shiftboss_rules::limits;
use shiftboss_rules::units::Feet;
use shiftboss_rules::words::capitalised;
use shiftboss_sim::claim::Claim;
use shiftboss_sim::claim::index::{Claims, part_of_mut};
use shiftboss_sim::common::context::tell_afterwards;
use shiftboss_sim::common::dice::DiceState;
use shiftboss_sim::common::ids::{ClaimId, PassageId};
use shiftboss_sim::common::journal::News;
use shiftboss_sim::common::places::Spot;
use shiftboss_sim::common::routine::{Routine, first};
use shiftboss_sim::common::rulebook::Rulebook;
use shiftboss_sim::digging::planning::add_to_the_workings;
use shiftboss_sim::hazard_play::pockets::PocketFinder;
use shiftboss_sim::incidents::hidden::{HiddenHazards, Pocket};
use shiftboss_sim::workings::anchors::DugThisShift;
use shiftboss_sim::workings::landmarks::{Landmark, Landmarks, Mood, OpeningId};
use shiftboss_sim::workings::line::Stretch;
use shiftboss_sim::workings::network::{Network, Networks};
use shiftboss_sim::workings::passages::{PartOfAPlace, Passage, Workings};
use shiftboss_sim::workings::solids::{Solid, Solids};
use shiftboss_sim::workings::surveying::PassageEnd;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A part of a place that is to become a passage.
struct Opened {
    claim: ClaimId,
    passage: Passage,
    /// What is told of it, if it was broken into.
    news: Option<String>,
    stirs_it_up: bool,
}

/// It is run after each shift.
pub fn digging_into_places() -> Routine {
    let a_mine_hides_something = |claims: Query<&HiddenHazards>| claims.iter().any(|hidden| !hidden.pockets.is_empty());
    Routine::default().when(a_mine_hides_something, first(look_for_hidden_places)).then(open_what_is_reached)
}

fn look_for_hidden_places(
    mut finder: PocketFinder,
    dice: Res<DiceState>,
    (rulebook, delving): (Res<Rulebook>, Res<Delving>),
    mut shapes: Local<Shapes>,
) {
    if rulebook.is_changed() || delving.is_changed() {
        shapes.forget(delving.drawn.reach_ft());
    }
    let reach_ft = shapes.reach_ft;
    let shape = |claim, pocket: &Pocket, position| {
        let seed = seed_of(dice.seed, claim, pocket.anchor);
        let shape = pocket.kind.opens().map(|kind| {
            shapes.of(
                (kind, seed),
                position,
                delving.drawn.at(claim, kind, pocket.anchor).map(Arc::as_ref),
                &rulebook.rules,
            )
        });
        shape.map(|shape| shape.solids.clone()).unwrap_or_default()
    };
    finder.look(|pocket| pocket.kind.opens().is_some(), reach_ft, shape);
}

fn add_the_part(Opened { claim, passage, news, stirs_it_up }: Opened, world: &mut World) {
    if let Some(part) = passage.part_of.filter(|_| stirs_it_up) {
        part_of_mut::<Landmarks>(world, claim).0[part.landmark].mood = Mood::Stirred;
    }
    add_to_the_workings(world, claim, passage, PassageEnd::Rock);
    news.into_iter().for_each(|text| tell_afterwards(claim, News::Strike, text)(world));
}

/// It is also run when a party has come home.
pub(crate) fn open_what_is_reached(
    mut commands: Commands,
    claims: Claims<(&Claim, Ref<Workings>, Ref<Landmarks>, &DugThisShift)>,
    networks: Networks,
    (delving, dice, rulebook): (Res<Delving>, Res<DiceState>, Res<Rulebook>),
    (mut shapes, mut of_each_mine): (Local<Shapes>, Local<BTreeMap<ClaimId, OpenPlaces>>),
) {
    if rulebook.is_changed() || delving.is_changed() {
        shapes.forget(delving.drawn.reach_ft());
    }
    let reach_ft = shapes.reach_ft;
    for (claim, workings, landmarks, dug) in claims.iter() {
        // A mine that has been restored, as by undo, need not have come from the one that was last seen.
        if landmarks.is_added() {
            of_each_mine.remove(&claim.id);
        }
        if landmarks.0.is_empty() {
            continue;
        }
        let (network, places) = (networks.of(&workings), of_each_mine.entry(claim.id).or_default());
        if landmarks.is_changed() || places.passages_seen != workings.passages.len() {
            places.catch_up(&landmarks.0, &network, workings.passages.len());
        }
        if landmarks.is_changed() || workings.is_changed() || rulebook.is_changed() || delving.is_changed() {
            places.measure_the_gaps_again();
        }
        let mut shape_of = |place: &OpenPlace| {
            let visited = delving.visit_to(OpeningId(claim.id, place.nth)).map(|visit| &visit.dungeon);
            let visited =
                visited.or(delving.drawn.at(claim.id, place.kind, landmarks.0[place.nth].anchor).map(Arc::as_ref));
            let seed = seed_of(dice.seed, claim.id, landmarks.0[place.nth].anchor);
            (shapes.of((place.kind, seed), place.position, visited, &rulebook.rules), visited)
        };
        let near = places.near(&dug.0, reach_ft, &network, |place| shape_of(place).0.solids.clone());
        if near.is_empty() && !landmarks.is_changed() {
            continue;
        }
        let mut next_id = workings.passages.len();
        for open in &places.all {
            let place = landmarks.0[open.nth];
            // A place that was first come to from the side is open there, though nobody may be digging on.
            let is_from_the_side = place.anchor.along.is_none_or(|spot| spot.passage != place.spot.passage);
            let breach = Some(Spot { at: Feet::ZERO, ..place.spot })
                .filter(|_| is_from_the_side && landmarks.is_changed() && open.parts.is_empty());
            let near_it = near.iter().filter(|(nth, _)| *nth == open.nth).map(|(_, before)| *before);
            let diggings: Vec<_> = near_it.chain(breach).collect();
            let is_newly_cleared = place.mood == Mood::Cleared && landmarks.is_changed();
            if diggings.is_empty() && !is_newly_cleared {
                continue;
            }
            let (shape, visited) = shape_of(open);
            let mut opener = Opener {
                claim: claim.id,
                network,
                place: (open.nth, place),
                dungeon: visited.unwrap_or(&shape.dungeon),
                hollows: &shape.hollows,
                open_before: &open.parts,
                next_id,
                opened: Vec::new(),
            };
            opener.break_in(&diggings, &shape.solids);
            if is_newly_cleared {
                opener.open_the_rest();
            }
            next_id += opener.opened.len();
            opener.opened.into_iter().for_each(|part| commands.queue(|world: &mut World| add_the_part(part, world)));
        }
    }
}

/// Finds the parts of one place that are to become passages.
struct Opener<'a, Workings> {
    claim: ClaimId,
    network: Workings,
    place: (usize, Landmark),
    dungeon: &'a Dungeon,
    hollows: &'a [Hollow],
    /// As [`OpenPlace::parts`].
    open_before: &'a [(usize, PassageId)],
    next_id: usize,
    opened: Vec<Opened>,
}

impl<Workings: Network> Opener<'_, Workings> {
    fn open_parts(&self) -> impl Iterator<Item = (usize, &Passage)> {
        let before = self.open_before.iter().map(|&(part, id)| (part, self.network.passage(id)));
        before.chain(self.opened.iter().filter_map(|Opened { passage, .. }| Some((passage.part_of?.part, passage))))
    }

    fn can_open(&self, part: usize) -> bool {
        self.next_id + self.opened.len() < limits::PASSAGES_EVER / 2
            && !self.opened.iter().any(|opened| opened.passage.part_of.is_some_and(|it| it.part == part))
            && !self.open_before.iter().any(|(open, _)| *open == part)
    }

    /// Opens each part that one of these passages has come to, from that spot on.
    fn break_in(&mut self, diggings: &[Spot], solids: &Solids) {
        let (place, kind) = (self.place.1, self.dungeon.kind);
        let near = diggings.iter().flat_map(|before| {
            let passage = self.network.passage(before.passage);
            passage.may_touch([before.at, passage.dug], solids)
        });
        for (part, solid) in near.collect::<BTreeMap<_, _>>() {
            let room = self.hollows[part].room;
            let touch = |before: &Spot| {
                let passage = self.network.passage(before.passage);
                passage.first_touch([before.at, passage.dug], solid)
            };
            let Some(spot) = diggings.iter().filter(|_| self.can_open(part)).find_map(touch) else { continue };
            // The first room's dwellers are the band that comes out when the place is opened.
            let has_dwellers = room.is_some_and(|room| room > 0 && self.dungeon.rooms[room].dwellers.is_some());
            let stirs_it_up = has_dwellers && place.mood == Mood::Quiet;
            let what = match room {
                Some(room) => Some(format!("the {}", self.dungeon.rooms[room].name)),
                None => (spot.passage != place.spot.passage).then(|| "a corridor".into()),
            };
            let (who, stir) = (
                capitalised(self.network.name(spot.passage)),
                if stirs_it_up { " Something stirs there." } else { "" },
            );
            let news = what.map(|what| format!("{who} breaks into {what}, in the {kind}.{stir}"));
            self.open(part, spot, news, stirs_it_up);
        }
    }

    /// Opens each part that can plainly be walked to, from one that is open already.
    fn open_the_rest(&mut self) {
        let reached = self.dungeon.plainly_reached();
        let is_reached = |hollow: &Hollow| hollow.squares.iter().all(|square| reached.contains(square));
        let mut left: Vec<_> =
            (0..self.hollows.len()).filter(|part| is_reached(&self.hollows[*part]) && self.can_open(*part)).collect();
        let way_in = self.place.1.anchor.reached(&self.network).map(|_| self.place.1.spot);
        let way_to = |this: &Self, part: usize| {
            let (hollow, is_first) = (&this.hollows[part], this.hollows[part].squares.contains(&Square::BREACH));
            let beside = |(open, passage): (usize, &Passage)| {
                let (own, theirs) = (hollow.solid(), this.hollows[open].solid());
                let at = Feet::new(Solid::of(&passage.line[0], passage.size).nearest_ft(own.middle));
                (own.gap_to(&theirs) < -0.1
                    || (hollow.stretch.course.is_upright() || hollow.room.and(this.hollows[open].room).is_some())
                        && own.gap_to(&theirs) < 0.01)
                    .then_some(Spot { passage: passage.id, at: at.min(passage.dug) })
            };
            this.open_parts().find_map(beside).or(way_in.filter(|_| is_first)).filter(|_| this.can_open(part))
        };
        while let Some((nth, spot)) = left.iter().enumerate().find_map(|(nth, part)| Some((nth, way_to(self, *part)?)))
        {
            self.open(left.remove(nth), spot, None, false);
        }
    }

    fn open(&mut self, part: usize, from: Spot, news: Option<String>, stirs_it_up: bool) {
        let (Hollow { stretch, size, room, .. }, kind) = (&self.hollows[part], self.dungeon.kind);
        let new = self.opened.iter().map(|opened| &opened.passage).find(|it| it.id == from.passage);
        let near = new.unwrap_or_else(|| self.network.passage(from.passage)).floor_at(from.at);
        // It starts at whichever end is nearer to the way that it was reached.
        let ends = [stretch.floor(0.0), stretch.floor(stretch.length.get())];
        let is_reversed = near.distance(ends[1]) < near.distance(ends[0]);
        let back =
            Course { slope_deg: 0.0 - stretch.course.slope_deg, ..Course::level(stretch.course.heading_deg + 180.0) };
        let stretch = if is_reversed { Stretch::starting_at(ends[1], back, stretch.length) } else { *stretch };
        let name = match room {
            Some(room) => format!("the {}", self.dungeon.rooms[*room].name),
            None => format!("a {} of the {kind}", if stretch.course.is_upright() { "stair" } else { "corridor" }),
        };
        let passage = Passage {
            name,
            size: *size,
            off: Some(from),
            line: [stretch].into_iter().collect(),
            planned: stretch.length,
            dug: stretch.length,
            part_of: Some(PartOfAPlace { landmark: self.place.0, part, is_a_room: room.is_some() }),
            ..Passage::blank(PassageId((self.next_id + self.opened.len()) as u32))
        };
        self.opened.push(Opened { claim: self.claim, passage, news, stirs_it_up });
    }
}
