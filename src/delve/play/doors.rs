//! Doors: listening at them, getting them open, and keeping them so.

use super::Delve;
use crate::delve::Known;
use crate::delve::dungeon::{Cover, Door, Fitting, Hang, Motion, Room, Side};
use crate::delve::expedition::Tone;
use crate::delve::grid::Way;
use crate::rules::dice::Dice;
use crate::rules::exploring::{D6, Gear, Ticks};
use crate::rules::rolls::{RollName, Roller};

impl Delve<'_> {
    fn door(&mut self, way: Way) -> &mut Door {
        let door = self.dungeon.door_at(self.square(), way).expect("the deed is possible");
        &mut self.dungeon.doors[door]
    }

    fn room_beyond(&mut self, way: Way) -> Option<&mut Room> {
        let room = self.dungeon.tiles.get(&self.square().toward(way))?.room?;
        self.dungeon.rooms.get_mut(room)
    }

    pub(super) fn listen(&mut self, way: Way) {
        let is_keen = self.dice.check(
            RollName::Listen,
            D6,
            self.rules.care.listen_in_6,
            ["any sound is heard", "nothing is heard"],
        );
        let room = self.room_beyond(way).filter(|room| is_keen && room.dwellers.is_some());
        let sound = room.and_then(|room| {
            room.is_expected = true;
            room.dwellers.map(|band| if band.creature.is_clever() { "Low voices" } else { "A slow scraping" })
        });
        self.door(way).heard = Some(sound.is_some());
        match sound {
            Some(sound) => self.tell(Tone::Danger, format!("{sound} can be heard beyond the door.")),
            None => self.tell(Tone::Plain, "Nothing can be heard."),
        }
    }

    pub(super) fn check_for_traps(&mut self, way: Way) {
        let is_keen = self.dice.check(
            RollName::FindTrap,
            D6,
            self.rules.care.door_trap_in_6,
            ["any trap is found", "nothing is found"],
        );
        let door = self.door(way);
        door.is_checked = true;
        let found = door.trap.as_mut().filter(|trap| is_keen && !trap.is_known).map(|trap| {
            trap.is_known = true;
            trap.snare.in_words()
        });
        match found {
            Some(snare) => self.tell(Tone::Good, format!("The door would have set off {snare}. It is made safe.")),
            None => self.tell(Tone::Plain, "No trap is found."),
        }
    }

    fn open(&mut self, way: Way, hang: Hang) {
        let swings_at = (hang == Hang::Open).then_some(self.it.now + Ticks::TURN);
        let door = self.door(way);
        (door.hang, door.swings_at, door.cover, door.barrier.lock) = (hang, swings_at, None, None);
        door.openings = door.openings.wrapping_add(1);
    }

    fn set_off_its_trap(&mut self, way: Way) {
        if let Some(trap) = self.door(way).trap.as_mut().filter(|trap| !trap.is_known) {
            (trap.is_known, trap.is_sprung) = (true, true);
            let trap = *trap;
            self.spring(trap, way);
        }
    }

    pub(super) fn force(&mut self, way: Way) {
        let square = self.square();
        let barrier = self.door(way).barrier_from(square);
        if barrier.roll(&self.it.party.pushers(), self.rules, &mut self.dice) {
            self.tell(Tone::Plain, format!("The {} gives.", barrier.kind.in_full()));
            self.open(way, Hang::Open);
            self.set_off_its_trap(way);
        } else {
            self.tell(Tone::Plain, format!("The {} holds, and the noise carries.", barrier.kind.in_full()));
            self.room_beyond(way).into_iter().for_each(|room| room.is_alert = true);
        }
    }

    pub(super) fn wreck(&mut self, way: Way, how: &str) {
        self.open(way, Hang::Wrecked);
        self.door(way).trap = None;
        self.it.has_stirred_it_up = true;
        self.tell(Tone::Notable, how);
    }

    pub(super) fn chop(&mut self, way: Way) {
        self.wreck(way, "The door is chopped down. Everything below has heard it.");
        self.room_beyond(way).into_iter().for_each(|room| room.is_alert = true);
        self.be_tired_out();
        let comers =
            (0..self.rules.forcing.chop_checks).filter(|_| self.something_comes(self.rules.wandering.in_6)).count();
        if comers > 0 {
            self.meet_wanderers();
        }
    }

    pub(super) fn knock(&mut self, way: Way) {
        if self.door(way).cover.is_some() {
            return self.work_the_catch(way);
        }
        self.open(way, Hang::Open);
        self.tell(Tone::Good, "The door swings open by itself.");
    }

    pub(super) fn spike(&mut self, way: Way, hang: Hang) {
        self.it.party.use_up(Gear::Spike);
        let slips = hang == Hang::SpikedOpen
            && !self.dice.check(
                RollName::Unseen,
                D6,
                self.rules.care.spike_holds_in_6,
                ["the spike will hold", "the spike will slip"],
            );
        let swings_at = slips.then_some(self.it.now + Ticks::TURN.times(2));
        let door = self.door(way);
        (door.hang, door.swings_at) = (hang, swings_at);
        self.tell(Tone::Plain, format!("The door is spiked {}.", if hang.is_open() { "open" } else { "shut" }));
    }

    /// None shuts while the party stands at it.
    pub(super) fn swing_the_doors(&mut self) {
        let at_hand: Vec<_> = Way::each().filter_map(|way| self.dungeon.door_at(self.square(), way)).collect();
        for (nth, door) in self.dungeon.doors.iter_mut().enumerate() {
            if door.swings_at.take_if(|due| *due <= self.it.now && !at_hand.contains(&nth)).is_some() {
                door.hang = Hang::Shut;
            }
        }
    }

    /// Whether it turns out to be no door.
    fn empty_a_niche(&mut self, way: Way) -> bool {
        let Some(hoard) = self.door(way).niche.take() else { return false };
        self.dungeon.set_side(self.square(), way, Side::Wall);
        self.tell(
            if hoard.is_empty() { Tone::Notable } else { Tone::Good },
            format!("It is no door, but a niche. It holds {hoard}."),
        );
        self.it.party.haul.absorb(hoard);
        true
    }

    pub(super) fn uncover(&mut self, way: Way) {
        if !self.empty_a_niche(way) {
            self.door(way).cover = None;
            self.tell(Tone::Good, "There is a door behind it.");
        }
    }

    fn work_the_catch(&mut self, way: Way) {
        if !self.empty_a_niche(way) {
            self.open(way, Hang::Open);
            self.tell(Tone::Good, "A piece of the wall swings open: a secret door.");
        }
    }

    /// Every searcher rolls, whether or not there is anything to find.
    pub(super) fn seek(&mut self, way: Way) {
        let square = self.square();
        let cover = self.dungeon.door_at(square, way).and_then(|door| self.dungeon.doors[door].cover_from(square));
        let die = Dice::one(if let Some(Cover::Secret { sides, .. }) = cover { sides } else { 6 });
        let targets: Vec<_> = self.known().searchers().collect();
        let finds = targets
            .into_iter()
            .filter(|&on| self.dice.check(RollName::SecretDoor, die, on, ["any catch is found", "nothing is found"]))
            .count();
        match cover {
            Some(Cover::Plaster) => self.uncover(way),
            Some(Cover::Secret { .. }) if finds > 0 => self.work_the_catch(way),
            _ => self.tell(Tone::Plain, "The search of the wall finds nothing."),
        }
    }

    pub(super) fn work(&mut self, way: Way, tried @ (fitting, motion): (Fitting, Motion)) {
        if matches!(self.door(way).cover, Some(Cover::Secret { catch, .. }) if catch == Some(tried)) {
            self.work_the_catch(way);
        } else {
            self.tell(Tone::Plain, format!("They {motion} the {fitting}. Nothing happens."));
        }
    }
}

impl Known<'_> {
    /// What each who stands needs to roll to find a secret door.
    pub fn searchers(self) -> impl Iterator<Item = u32> {
        let rule = &self.rules.secret_doors;
        self.it.party.standing().map(|member| if member.folk.is_elven() { rule.elf } else { rule.anyone })
    }
}
