//! Looking for what is hidden. Nothing is noticed in passing, and a die is rolled whether or not anything is there.

use super::Delve;
use crate::delve::chart::{CellId, ChartedRoom};
use crate::delve::dungeon::{Cover, Door, Hoard, Room};
use crate::delve::expedition::{Glimpse, Tone};
use crate::delve::grid::{Square, Way};
use crate::delve::snare::Sense;
use crate::rules::exploring::{D6, Gear, SQUARE_FT};
use crate::rules::rolls::{RollName, Roller};

/// A thrown spike skitters this many squares.
const THROW_SQUARES: usize = 3;

impl Delve<'_> {
    /// As the map has it, and as it is.
    fn both_rooms(&mut self) -> (&mut ChartedRoom, &mut Room) {
        let charted = self.chart[self.it.here].room.expect("the deed is possible");
        (&mut self.chart.rooms[charted], &mut self.dungeon.rooms[self.bearings.rooms[charted]])
    }

    pub(super) fn map_the_room(&mut self) {
        let (charted, room) = self.both_rooms();
        (charted.is_mapped, charted.hoard) = (true, room.in_view.clone());
        match charted.hoard.clone() {
            hoard if hoard.is_empty() => self.tell(Tone::Plain, "The room is mapped. Nothing of worth lies in view."),
            hoard => self.tell(Tone::Good, format!("The room is mapped. In it: {hoard}.")),
        }
    }

    pub(super) fn search_the_room(&mut self) {
        let (charted, room) = self.both_rooms();
        let found = std::mem::take(&mut room.hidden);
        room.in_view.absorb(found.clone());
        (charted.is_searched, charted.hoard) = (true, room.in_view.clone());
        self.tell(if found.is_empty() { Tone::Plain } else { Tone::Good }, format!("The search turns up {found}."));
    }

    pub(super) fn take_the_treasure(&mut self) {
        let room_for = self.it.party.can_carry(self.rules).saturating_sub(self.it.party.haul.coins);
        let (charted, room) = self.both_rooms();
        let left = Hoard { coins: room.in_view.coins.saturating_sub(room_for), ..Hoard::default() };
        let mut taken = std::mem::replace(&mut room.in_view, left.clone());
        (taken.coins, charted.hoard) = (taken.coins - left.coins, left.clone());
        let rest = if left.is_empty() { String::new() } else { format!(" It cannot carry the other {left}.") };
        self.tell(Tone::Good, format!("The party packs {taken}.{rest}"));
        self.it.party.haul.absorb(taken);
        self.it.has_stirred_it_up = true;
    }

    pub(super) fn lift_the_rug(&mut self) {
        self.dungeon.tile_mut(self.square()).stairs.iter_mut().for_each(|stairs| stairs.is_under_a_rug = false);
        self.tell(Tone::Good, "Under the rug is a trap door, with steps going down.");
    }

    pub(super) fn tap(&mut self) {
        let mut hollows = 0;
        for id in self.known().to_be_tapped().map(|(id, _)| id).collect::<Vec<_>>() {
            self.chart[id].is_tapped = true;
            hollows += self.sound_the_walls(id, |cover| cover != Cover::Curtain);
        }
        if hollows == 0 {
            self.tell(Tone::Plain, "The walls ring solid.");
        }
    }

    /// Marks those of a square's walls that hide something of this kind. Returns how many.
    fn sound_the_walls(&mut self, id: CellId, shows: impl Fn(Cover) -> bool) -> usize {
        let square = self.bearings.square_of(id);
        let hides = |door: &Door| !door.has_rung_hollow && door.cover_from(square).is_some_and(&shows);
        let doors = Way::each().filter_map(|way| Some((way, self.dungeon.door_at(square, way)?)));
        let found: Vec<_> = doors.filter(|(_, door)| hides(&self.dungeon.doors[*door])).collect();
        for &(way, door) in &found {
            self.dungeon.doors[door].has_rung_hollow = true;
            self.tell(Tone::Good, format!("There is a hollow in the {} wall.", self.chart.compass(way)));
        }
        self.redraw(id);
        found.len()
    }

    pub(super) fn concentrate(&mut self) {
        let mut found = 0;
        for (sense, in_6) in self.known().senses() {
            if let Some(roll) = self.roll_to_find(in_6) {
                found += self.find_traps_within(u32::MAX, sense, roll);
            }
        }
        let elves = self.it.party.standing().filter(|member| member.folk.is_elven()).count();
        let outcomes = ["any secret door in the light is sensed", "nothing is sensed"];
        if (0..elves)
            .filter(|_| self.dice.check(RollName::SecretDoor, D6, self.rules.secret_doors.sensed, outcomes))
            .count()
            > 0
        {
            for Glimpse { cell, .. } in self.it.lit.clone() {
                found += self.sound_the_walls(cell, |cover| matches!(cover, Cover::Secret { .. }));
            }
        }
        if found == 0 {
            self.tell(Tone::Plain, "Nobody senses anything.");
        }
    }

    /// The roll, if it succeeds.
    fn roll_to_find(&mut self, in_6: u32) -> Option<u32> {
        let roll =
            self.dice.throw(RollName::FindTrap, D6, &|| format!("On {in_6} or less, what is there may be found."));
        self.dice.note(if roll <= in_6 { "what is there may be found" } else { "nothing is found" });
        (roll <= in_6).then_some(roll)
    }

    pub(super) fn find_traps_within(&mut self, feet: u32, sense: Sense, roll: u32) -> usize {
        let is_near =
            |glimpse: &&Glimpse| glimpse.offset.iter().all(|it| u32::from(it.unsigned_abs()) * SQUARE_FT <= feet);
        let squares: Vec<_> =
            self.it.lit.iter().filter(is_near).map(|glimpse| self.bearings.square_of(glimpse.cell)).collect();
        let mut found = 0;
        for square in squares {
            found += usize::from(self.find_a_trap(square, sense, roll));
            for door in Way::each().filter_map(|way| self.dungeon.door_at(square, way)).collect::<Vec<_>>() {
                if let Some(trap) =
                    self.dungeon.doors[door].trap.as_mut().filter(|trap| sense == Sense::Traps && !trap.is_known)
                {
                    trap.is_known = true;
                    let text = format!("A door is armed with {}.", trap.snare.in_words());
                    self.tell(Tone::Good, text);
                    found += 1;
                }
            }
        }
        found
    }

    fn find_a_trap(&mut self, square: Square, sense: Sense, roll: u32) -> bool {
        let found = self.dungeon.tiles[&square].trap.filter(|trap| !trap.is_known && trap.shows_to(sense, roll));
        found
            .inspect(|trap| self.reveal(square, &format!("Found: {}. It is marked on the map.", trap.snare.in_words())))
            .is_some()
    }

    pub(super) fn reveal(&mut self, square: Square, text: &str) {
        self.dungeon.tile_mut(square).trap.iter_mut().for_each(|trap| trap.is_known = true);
        self.bearings.id_of(square).inspect(|id| self.redraw(*id));
        self.tell(Tone::Good, text);
    }

    /// Returns whether anything is found.
    pub(super) fn probe(&mut self, way: Way) -> bool {
        let roll = self.roll_to_find(self.rules.care.pole_in_6);
        let next = self.see_beyond(self.it.here, way);
        next.inspect(|next| self.chart[*next].is_probed = true);
        // A pole that meets a wall where a passage was seen has found the illusion on this square.
        let square = self.bearings.square_of(next.unwrap_or(self.it.here));
        roll.is_some_and(|roll| self.find_a_trap(square, Sense::Pole, roll))
    }

    pub(super) fn throw_a_spike(&mut self, way: Way) {
        self.it.party.use_up(Gear::Spike);
        let roll = self.roll_to_find(self.rules.care.thrown_spike_in_6);
        let squares = std::iter::successors(Some(self.square()), |square| self.dungeon.next(*square, way));
        let squares: Vec<_> = squares.take(1 + THROW_SQUARES).collect();
        if !roll
            .is_some_and(|roll| squares.into_iter().any(|square| self.find_a_trap(square, Sense::ThrownSpike, roll)))
        {
            self.tell(Tone::Plain, "The spike rings along the floor, and nothing comes of it.");
        }
    }
}
