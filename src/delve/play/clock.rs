//! What time does: lights burn down, the party tires, and things wander by.

use super::Delve;
use super::looking::seen_edge;
use crate::delve::chart::Edge;
use crate::delve::dungeon::{Door, Hang};
use crate::delve::expedition::{Night, Tone};
use crate::delve::grid::Way;
use crate::rules::exploring::{D6, Lighting, Ticks};
use crate::rules::forcing::Barrier;
use crate::rules::people::Strength;
use crate::rules::rolls::{RollName, Roller};

impl Delve<'_> {
    pub(super) fn be_rested(&mut self) {
        self.it.rest_due = self.it.now + Ticks::TURN.times(self.rules.pace.turns_between_rests);
    }

    pub(super) fn be_tired_out(&mut self) {
        self.it.rest_due = self.it.rest_due.min(self.it.now);
    }

    pub(super) fn kindle(&mut self, light: Lighting) {
        light.fuel().inspect(|fuel| self.it.party.use_up(*fuel));
        self.it.flame = Some((light, self.it.now + Ticks::TURN.times(self.rules.lights[light].turns.max(1))));
    }

    /// This kind if it can, and otherwise another.
    pub(super) fn kindle_what_there_is(&mut self, liked: Lighting) {
        let is_at_hand = |light: &Lighting| light.fuel().is_some_and(|fuel| self.it.party.has(fuel) > 0);
        match [liked, Lighting::Torch, Lighting::Lantern].into_iter().find(is_at_hand) {
            Some(light) => self.kindle(light),
            None => self.it.flame = None,
        }
    }

    pub(super) fn burn_down(&mut self) {
        while let Some((light, until)) = self.it.flame.filter(|(_, until)| *until <= self.it.now) {
            // The next was lit when this one went out, however long the deed has taken.
            let now = std::mem::replace(&mut self.it.now, until);
            self.kindle_what_there_is(light);
            self.it.now = now;
            match self.it.sees_by() {
                Some(Lighting::Infravision) => self
                    .tell(Tone::Danger, "The last light goes out. Only infravision is left, and nobody can map by it."),
                None => self.tell(Tone::Danger, "The last light goes out. The party must feel its way."),
                Some(next) if next == light => {
                    self.tell(Tone::Plain, format!("The {light} burns out, and is lit afresh."))
                }
                Some(next) => self.tell(Tone::Notable, format!("The {light} fails, and a {next} is lit.")),
            }
        }
    }

    /// A check that falls due in a fight waits for its end.
    pub(super) fn check_for_wanderers(&mut self) {
        while self.it.foes.is_none() && self.it.next_check <= self.it.now {
            self.it.next_check = self.it.next_check + Ticks::TURN.times(self.rules.wandering.every_turns);
            self.let_passers_by_notice();
            if self.something_comes(self.rules.wandering.in_6) {
                self.meet_wanderers();
            }
        }
    }

    /// The die is rolled even in a place that is cleared, so that its absence gives nothing away.
    pub(super) fn something_comes(&mut self, in_6: u32) -> bool {
        self.dice.check(RollName::Wandering, D6, in_6, ["something stirs", "nothing comes"])
            && !self.dungeon.is_cleared()
    }

    fn let_passers_by_notice(&mut self) {
        let is_in_sight = |door: &Door| {
            let squares = Way::each().map(|way| door.inside.toward(way)).chain([door.inside]);
            squares
                .filter_map(|square| self.bearings.id_of(square))
                .any(|id| self.it.lit.iter().any(|lit| lit.cell == id))
        };
        let Some(wreck) = self.dungeon.doors.iter().position(|door| door.hang == Hang::Wrecked && !is_in_sight(door))
        else {
            return;
        };
        if self.dice.check(
            RollName::Unseen,
            D6,
            self.rules.wandering.passers_by_in_6,
            ["the wreck of a door is noticed", "nobody passes the wreck"],
        ) {
            self.dungeon.rooms.iter_mut().for_each(|room| room.is_alert = true);
            if self.dungeon.rooms.iter().filter_map(|room| room.dwellers).any(|band| band.creature.is_clever()) {
                self.dungeon.doors[wreck].hang = Hang::Shut;
            }
        }
    }

    /// Until the night is over, or something breaks in on it. No fuel is burnt meanwhile.
    pub(super) fn hole_up(&mut self, mut left: Ticks) {
        let (rule, began) = (&self.rules.wandering, self.it.now);
        let interruptions = self.it.night.take().map_or(0, |night| night.interruptions);
        let mut is_broken = false;
        while left > Ticks::NONE && !is_broken {
            let watch = left.min(Ticks::TURN.times(rule.holed_up_every_turns));
            (self.it.now, left) = (self.it.now + watch, left.since(watch));
            is_broken = self.something_comes(rule.in_6) && self.gets_in();
        }
        let put_out = self.it.flame.iter_mut().filter(|(light, _)| light.fuel().is_some());
        put_out.for_each(|(_, until)| *until = *until + self.it.now.since(began));
        self.it.next_check = self.it.now + Ticks::TURN.times(rule.every_turns);
        self.be_rested();
        if is_broken {
            self.it.night = Some(Night { left: left.max(Ticks::TURN), interruptions: interruptions.saturating_add(1) });
            self.tell(Tone::Danger, "The night is broken.");
            return self.meet_wanderers();
        }
        let slept = interruptions <= rule.most_interruptions;
        for member in self.it.party.members.iter_mut().filter(|member| !member.is_dead) {
            member.damage = member.damage.saturating_sub(rule.night_heals);
            member.calling.filter(|_| slept).inspect(|calling| member.spells = calling.spells());
        }
        let spells =
            if slept { "the spells are learned again" } else { "it was too broken for any spell to come back" };
        self.tell(
            if slept { Tone::Good } else { Tone::Notable },
            format!("The night is over. Wounds have eased, and {spells}."),
        );
    }

    /// Its own doors are no trouble to a dweller, but one that is spiked shut must be forced.
    fn gets_in(&mut self) -> bool {
        let room = self.dungeon.tiles[&self.square()].room;
        let squares = self.dungeon.tiles.iter().filter(|(_, tile)| tile.room == room);
        let sides = squares.flat_map(|(square, _)| Way::each().map(move |way| (*square, way)));
        let mut spiked = None;
        for (square, way) in sides {
            match seen_edge(self.dungeon, square, way) {
                Edge::Door(door) if door.hang == Hang::SpikedShut => spiked = Some(door.barrier),
                Edge::Door(_) => return true,
                Edge::Open
                    if self.dungeon.next(square, way).is_some_and(|next| self.dungeon.tiles[&next].room != room) =>
                {
                    return true;
                }
                _ => {}
            }
        }
        let gives = spiked.is_none_or(|door| {
            Barrier { lock: Some(2), is_heavy: false, ..door }.roll(
                &[Strength::default(); 3],
                self.rules,
                &mut self.dice,
            )
        });
        if !gives {
            self.tell(Tone::Notable, "Something tries the door in the night. The spike holds.");
        }
        gives
    }
}
