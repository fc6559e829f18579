//! Looking for what is hidden. Nothing is noticed in passing, and a die is rolled whether or not anything is there.

use super::Delve;
use super::clock::roll_for_wanderers;
use super::fights::meet_wanderers;
use crate::chart::{CellId, ChartedRoom};
use crate::dungeon::{Cover, Door, Hoard, Room, Tile};
use crate::expedition::{Glimpse, Tone};
use crate::grid::{Square, Way};
use crate::play::looking::{redraw, see_beyond};
use crate::snare::{Sense, Snare};
use shiftboss_rules::exploring::{D6, Gear, SQUARE_FT};
use shiftboss_rules::rolls::{RollName, Roller};

/// A thrown spike skitters this many squares.
const THROW_SQUARES: usize = 3;

/// The party's room, as charted and as it really is.
fn both_rooms<'a>(delve: &'a mut Delve) -> (&'a mut ChartedRoom, &'a mut Room) {
    let charted = delve.chart[delve.expedition.here].room.expect("the deed is possible");
    (&mut delve.chart.rooms[charted], &mut delve.dungeon.rooms[delve.bearings.rooms[charted]])
}

/// The square of this room that holds an illusion of treasure, if the party has not seen through it.
fn false_treasure(delve: &Delve) -> Option<Square> {
    let room = delve.dungeon.tiles[&delve.square()].room;
    let deceives = |tile: &Tile| {
        tile.room == room && tile.trap.is_some_and(|trap| trap.snare == Snare::FalseTreasure && !trap.is_known)
    };
    delve.dungeon.tiles.iter().find(|(_, tile)| deceives(tile)).map(|(square, _)| *square)
}

fn hoard_as_it_looks(delve: &mut Delve) -> Hoard {
    let false_gp = false_treasure(delve).map_or(0, |_| delve.rules.stocking.treasure_gp[2]);
    let real = both_rooms(delve).1.in_view.clone();
    Hoard { gems_gp: real.gems_gp.saturating_add(false_gp), ..real }
}

pub(super) fn map_the_room(delve: &mut Delve) {
    let seen = hoard_as_it_looks(delve);
    let (charted, _) = both_rooms(delve);
    (charted.is_mapped, charted.hoard) = (true, seen);
    match charted.hoard.clone() {
        hoard if hoard.is_empty() => delve.tell(Tone::Plain, "The room is mapped. Nothing of worth lies in view."),
        hoard => delve.tell(Tone::Good, format!("The room is mapped. In it: {hoard}.")),
    }
}

pub(super) fn search_the_room(delve: &mut Delve) {
    let (charted, room) = both_rooms(delve);
    let found = std::mem::take(&mut room.hidden);
    room.in_view.absorb(found.clone());
    charted.is_searched = true;
    both_rooms(delve).0.hoard = hoard_as_it_looks(delve);
    delve.tell(if found.is_empty() { Tone::Plain } else { Tone::Good }, format!("The search turns up {found}."));
}

pub(super) fn take_the_treasure(delve: &mut Delve) {
    if let Some(square) = false_treasure(delve) {
        reveal(delve, square, "The gems turn to pebbles at a touch, and a gong sounds. They were an illusion.");
        both_rooms(delve).0.hoard = hoard_as_it_looks(delve);
        if roll_for_wanderers(delve, delve.rules.wandering.captor_in_6) {
            meet_wanderers(delve);
        }
        return;
    }

    let room_for = delve.expedition.party.can_carry(delve.rules).saturating_sub(delve.expedition.party.haul.coins);
    let (charted, room) = both_rooms(delve);
    let left = Hoard { coins: room.in_view.coins.saturating_sub(room_for), ..Hoard::default() };
    let mut taken = std::mem::replace(&mut room.in_view, left.clone());
    (taken.coins, charted.hoard) = (taken.coins - left.coins, left.clone());
    let rest = if left.is_empty() { String::new() } else { format!(" It cannot carry the other {left}.") };
    delve.tell(Tone::Good, format!("The party packs {taken}.{rest}"));
    delve.expedition.party.haul.absorb(taken);
    delve.expedition.has_stirred_it_up = true;
}

pub(super) fn lift_the_rug(delve: &mut Delve) {
    delve.dungeon.tile_mut(delve.square()).stairs.iter_mut().for_each(|stairs| stairs.is_under_a_rug = false);
    delve.tell(Tone::Good, "Under the rug is a trap door, with steps going down.");
}

pub(super) fn tap(delve: &mut Delve) {
    let mut hollows = 0;
    for id in delve.known().to_be_tapped().map(|(id, _)| id).collect::<Vec<_>>() {
        delve.chart[id].is_tapped = true;
        hollows += sound_the_walls(delve, id, |cover| cover != Cover::Curtain);
    }
    if hollows == 0 {
        delve.tell(Tone::Plain, "The walls ring solid.");
    }
}

/// Marks those of a square's walls that hide something of this kind. Returns how many.
fn sound_the_walls(delve: &mut Delve, id: CellId, shows: impl Fn(Cover) -> bool) -> usize {
    let square = delve.bearings.square_of(id);
    let hides = |door: &Door| !door.has_rung_hollow && door.cover_from(square).is_some_and(&shows);
    let doors = Way::each().filter_map(|way| Some((way, delve.dungeon.door_at(square, way)?)));
    let found: Vec<_> = doors.filter(|(_, door)| hides(&delve.dungeon.doors[*door])).collect();
    for &(way, door) in &found {
        delve.dungeon.doors[door].has_rung_hollow = true;
        delve.tell(Tone::Good, format!("There is a hollow in the {} wall.", delve.chart.compass(way)));
    }
    redraw(delve, id);
    found.len()
}

pub(super) fn concentrate(delve: &mut Delve) {
    let mut found = 0;
    for (sense, in_6) in delve.known().senses() {
        if let Some(roll) = roll_to_find(delve, in_6) {
            found += find_traps_within(delve, u32::MAX, sense, roll);
        }
    }
    let elves = delve.expedition.party.standing().filter(|member| member.folk.is_elven()).count();
    let outcomes = ["any secret door in the light is sensed", "nothing is sensed"];
    if (0..elves)
        .filter(|_| delve.dice.check(RollName::SecretDoor, D6, delve.rules.secret_doors.sensed, outcomes))
        .count()
        > 0
    {
        for Glimpse { cell, .. } in delve.expedition.lit.clone() {
            found += sound_the_walls(delve, cell, |cover| matches!(cover, Cover::Secret { .. }));
        }
    }
    if found == 0 {
        delve.tell(Tone::Plain, "Nobody senses anything.");
    }
}

/// The roll, if it succeeds.
fn roll_to_find(delve: &mut Delve, in_6: u32) -> Option<u32> {
    let roll = delve.dice.throw(RollName::FindTrap, D6, &|| format!("On {in_6} or less, what is there may be found."));
    delve.dice.note(if roll <= in_6 { "what is there may be found" } else { "nothing is found" });
    (roll <= in_6).then_some(roll)
}

pub(super) fn find_traps_within(delve: &mut Delve, feet: u32, sense: Sense, roll: u32) -> usize {
    let is_near = |glimpse: &&Glimpse| glimpse.offset.iter().all(|it| u32::from(it.unsigned_abs()) * SQUARE_FT <= feet);
    let squares: Vec<_> =
        delve.expedition.lit.iter().filter(is_near).map(|glimpse| delve.bearings.square_of(glimpse.cell)).collect();
    let mut found = 0;
    for square in squares {
        found += usize::from(find_a_trap(delve, square, sense, roll));
        for door in Way::each().filter_map(|way| delve.dungeon.door_at(square, way)).collect::<Vec<_>>() {
            if let Some(trap) = delve.dungeon.doors[door].hidden_trap().filter(|_| sense == Sense::Traps) {
                trap.is_known = true;
                let text = format!("A door is armed with {}.", trap.snare.in_words());
                delve.tell(Tone::Good, text);
                found += 1;
            }
        }
    }
    found
}

fn find_a_trap(delve: &mut Delve, square: Square, sense: Sense, roll: u32) -> bool {
    let found = delve.dungeon.tiles[&square].trap.filter(|trap| !trap.is_known && trap.shows_to(sense, roll));
    found
        .inspect(|trap| reveal(delve, square, &format!("Found: {}. It is marked on the map.", trap.snare.in_words())))
        .is_some()
}

pub(super) fn reveal(delve: &mut Delve, square: Square, text: &str) {
    delve.dungeon.tile_mut(square).trap.iter_mut().for_each(|trap| trap.is_known = true);
    delve.bearings.id_of(square).inspect(|id| redraw(delve, *id));
    delve.tell(Tone::Good, text);
}

/// Returns whether anything is found.
pub(super) fn probe(delve: &mut Delve, way: Way) -> bool {
    let roll = roll_to_find(delve, delve.rules.care.pole_in_6);
    let next = see_beyond(delve, delve.expedition.here, way);
    next.inspect(|next| delve.chart[*next].is_probed = true);
    // With no square beyond, the pole has hit an illusory passage, so check this square instead.
    let square = delve.bearings.square_of(next.unwrap_or(delve.expedition.here));
    roll.is_some_and(|roll| find_a_trap(delve, square, Sense::Pole, roll))
}

pub(super) fn throw_a_spike(delve: &mut Delve, way: Way) {
    delve.expedition.party.use_up(Gear::Spike);
    let roll = roll_to_find(delve, delve.rules.care.thrown_spike_in_6);
    let squares = std::iter::successors(Some(delve.square()), |square| delve.dungeon.next(*square, way));
    let squares: Vec<_> = squares.take(1 + THROW_SQUARES).collect();
    if !roll.is_some_and(|roll| squares.into_iter().any(|square| find_a_trap(delve, square, Sense::ThrownSpike, roll)))
    {
        delve.tell(Tone::Plain, "The spike rings along the floor, and nothing comes of it.");
    }
}
