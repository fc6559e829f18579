//! Places as part of a mine's rock. A passage that comes to any part of one breaks into it there, and the parts that
//! have been broken into, or all of a place that has been cleared, become passages of the mine.

use crate::Delving;
use crate::building::{build, seed_of};
use crate::dungeon::Dungeon;
use crate::grid::Square;
use crate::hollows::{Hollow, REACH_FT};
use bevy_ecs::prelude::*;
use shiftboss_rules::Rules;
use shiftboss_rules::digging::Course;
use shiftboss_rules::exploring::DungeonKind;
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
use shiftboss_sim::common::rulebook::Rulebook;
use shiftboss_sim::common::running::run_alone;
use shiftboss_sim::digging::planning::add_to_the_workings;
use shiftboss_sim::hazard_play::pockets::PocketFinder;
use shiftboss_sim::incidents::hidden::{HiddenHazards, Pocket};
use shiftboss_sim::workings::anchors::{Anchor, DugThisShift, Position};
use shiftboss_sim::workings::landmarks::{Landmark, Landmarks, Mood, OpeningId};
use shiftboss_sim::workings::line::Stretch;
use shiftboss_sim::workings::network::{Network, Networks};
use shiftboss_sim::workings::passages::{PartOfAPlace, Passage, Workings};
use shiftboss_sim::workings::solids::Solid;
use shiftboss_sim::workings::surveying::PassageEnd;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

/// No more places than this are kept built at once.
const MOST_KEPT: usize = 16;

/// Places that have been built from their seeds, since the digging stays near one for many shifts.
#[derive(Default)]
struct Built(BTreeMap<(DungeonKind, u64), Arc<Dungeon>>);

impl Built {
    fn get(&mut self, kind: DungeonKind, seed: u64, rules: &Rules) -> Arc<Dungeon> {
        if self.0.len() > MOST_KEPT {
            self.0.clear();
        }
        self.0.entry((kind, seed)).or_insert_with(|| Arc::new(build(kind, seed, rules))).clone()
    }
}

/// A part of a place that is to become a passage.
struct Opened {
    claim: ClaimId,
    passage: Passage,
    /// What is told of it, if it was broken into.
    news: Option<String>,
    stirs_it_up: bool,
}

/// Call it after each shift.
pub fn dig_into_places(world: &mut World) {
    if run_alone(world, a_mine_has_a_place) {
        run_alone(world, look_for_hidden_places);
        open_what_is_reached(world);
    }
}

fn a_mine_has_a_place(claims: Query<(&HiddenHazards, &Landmarks)>) -> bool {
    claims.iter().any(|(hidden, landmarks)| !hidden.pockets.is_empty() || !landmarks.0.is_empty())
}

fn look_for_hidden_places(
    mut finder: PocketFinder,
    dice: Res<DiceState>,
    rulebook: Res<Rulebook>,
    mut built: Local<Built>,
) {
    if rulebook.is_changed() {
        built.0.clear();
    }
    let built = RefCell::new(&mut *built);
    let shape = |claim, pocket: &Pocket, position| {
        let dungeon = pocket
            .kind
            .opens()
            .map(|kind| built.borrow_mut().get(kind, seed_of(dice.seed, claim, pocket.anchor), &rulebook.rules));
        dungeon.iter().flat_map(|dungeon| dungeon.hollows(position)).map(|hollow| hollow.solid()).collect()
    };
    finder.look(|pocket| pocket.kind.opens().is_some(), REACH_FT, shape);
}

/// It is also called when a party has come home.
pub(crate) fn open_what_is_reached(world: &mut World) {
    for Opened { claim, passage, news, stirs_it_up } in run_alone(world, parts_reached) {
        if let Some(part) = passage.part_of.filter(|_| stirs_it_up) {
            part_of_mut::<Landmarks>(world, claim).0[part.landmark].mood = Mood::Stirred;
        }
        add_to_the_workings(world, claim, passage, PassageEnd::Rock);
        news.into_iter().for_each(|text| tell_afterwards(claim, News::Strike, text)(world));
    }
}

/// Where a place that has been opened lies.
pub fn position_of(Anchor { along, position }: Anchor, network: &impl Network) -> Option<Position> {
    let on_its_passage =
        |Spot { passage, at }| Position::on(network.passage(passage).stretch_at(at), at, network.passage(passage).size);
    position.or(along.map(on_its_passage))
}

fn parts_reached(
    claims: Claims<(&Claim, &Workings, Ref<Landmarks>, &DugThisShift)>,
    networks: Networks,
    (delving, dice, rulebook): (Res<Delving>, Res<DiceState>, Res<Rulebook>),
    mut built: Local<Built>,
) -> Vec<Opened> {
    if rulebook.is_changed() {
        built.0.clear();
    }
    let mut opened = Vec::new();
    for (claim, workings, landmarks, dug) in claims.iter() {
        let (network, first) = (networks.of(workings), opened.len());
        for (nth, &place) in landmarks.0.iter().enumerate().filter(|(_, place)| place.lies_open()) {
            let Some((kind, position)) = place.kind().zip(position_of(place.anchor, &network)) else { continue };
            let is_near = |before: &Spot| {
                let passage = network.passage(before.passage);
                let range_ft = REACH_FT + passage.size.width_ft + (passage.dug - before.at).get();
                passage.floor_at(before.at).distance(position.floor.into()) < range_ft
            };
            // A place that was first come to from the side is open there, though nobody may be digging on.
            let is_from_the_side = place.anchor.along.is_none_or(|spot| spot.passage != place.spot.passage);
            let is_unopened =
                || network.passages().all(|passage| passage.part_of.is_none_or(|part| part.landmark != nth));
            let breach = Some(Spot { at: Feet::ZERO, ..place.spot })
                .filter(|_| is_from_the_side && landmarks.is_changed() && is_unopened());
            let diggings: Vec<_> = dug.0.iter().copied().filter(is_near).chain(breach).collect();
            let is_newly_cleared = place.mood == Mood::Cleared && landmarks.is_changed();
            if diggings.is_empty() && !is_newly_cleared {
                continue;
            }
            let unvisited;
            let dungeon = match delving.visit_to(OpeningId(claim.id, nth)) {
                Some(visited) => &visited.dungeon,
                None => {
                    unvisited = built.get(kind, seed_of(dice.seed, claim.id, place.anchor), &rulebook.rules);
                    &*unvisited
                }
            };
            let next_id = workings.passages.len() + opened.len() - first;
            let mut opener = Opener {
                claim: claim.id,
                network,
                place: (nth, place),
                dungeon,
                hollows: dungeon.hollows(position),
                next_id,
                opened: Vec::new(),
            };
            opener.break_in(&diggings);
            if is_newly_cleared {
                opener.open_the_rest();
            }
            opened.extend(opener.opened);
        }
    }
    opened
}

/// Finds the parts of one place that are to become passages.
struct Opener<'a, Workings> {
    claim: ClaimId,
    network: Workings,
    place: (usize, Landmark),
    dungeon: &'a Dungeon,
    hollows: Vec<Hollow>,
    next_id: usize,
    opened: Vec<Opened>,
}

impl<Workings: Network> Opener<'_, Workings> {
    fn open_parts(&self) -> impl Iterator<Item = (usize, &Passage)> {
        let passages = self.network.passages().chain(self.opened.iter().map(|opened| &opened.passage));
        passages
            .filter_map(|passage| Some((passage.part_of.filter(|part| part.landmark == self.place.0)?.part, passage)))
    }

    fn can_open(&self, part: usize) -> bool {
        self.next_id + self.opened.len() < limits::PASSAGES_EVER / 2 && self.open_parts().all(|(open, _)| open != part)
    }

    /// Opens each part that one of these passages has come to, from that spot on.
    fn break_in(&mut self, diggings: &[Spot]) {
        let (place, kind) = (self.place.1, self.dungeon.kind);
        for part in 0..self.hollows.len() {
            let (solid, room) = (self.hollows[part].solid(), self.hollows[part].room);
            let touch = |before: &Spot| {
                let passage = self.network.passage(before.passage);
                passage.first_touch([before.at, passage.dug], &solid)
            };
            let Some(spot) = diggings.iter().find_map(touch).filter(|_| self.can_open(part)) else { continue };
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
                (own.gap_to(&theirs) < -0.1 || hollow.stretch.course.is_upright() && own.gap_to(&theirs) < 0.01)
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
        let parent = self
            .network
            .passages()
            .chain(self.opened.iter().map(|opened| &opened.passage))
            .find(|it| it.id == from.passage);
        // It starts at whichever end is nearer to the way that it was reached.
        let ends = [stretch.floor(0.0), stretch.floor(stretch.length.get())];
        let is_reversed = parent
            .map(|parent| parent.floor_at(from.at))
            .is_some_and(|near| near.distance(ends[1]) < near.distance(ends[0]));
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
