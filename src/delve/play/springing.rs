//! What each trap and trick does to a party that walks into it.

use super::Delve;
use super::looking::WARP_SQUARES;
use crate::delve::deed::CAGE;
use crate::delve::dungeon::Side;
use crate::delve::expedition::{Spectacle, Tone};
use crate::delve::grid::Way;
use crate::delve::party::Delver;
use crate::delve::snare::{Snare, Trap};
use crate::rules::dice::{Dice, Formula};
use crate::rules::exploring::roll_falling;
use crate::rules::exploring::{Calling, D6, Landing, Ticks};
use crate::rules::rolls::{RollName, Roller};

impl Delve<'_> {
    pub(super) fn spring_the_trap_here(&mut self, walking: Way) {
        let square = self.square();
        let Some(trap) = self.dungeon.tile_mut(square).trap.as_mut() else { return };
        match trap.snare {
            Snare::WarpedSpace => {
                self.it.now = self.it.now + Ticks::for_a_square(self.it.inches(self.rules)).times(WARP_SQUARES as u32)
            }
            Snare::Slope | Snare::Illusion => {}
            _ if trap.is_known => {}
            _ => {
                // A room that turns is not known for what it is, so the map stays wrong.
                (trap.is_known, trap.is_sprung) = (trap.snare != Snare::TurningRoom, true);
                let trap = *trap;
                self.dungeon.tile_mut(square).trap.take_if(|trap| !trap.is_known);
                self.redraw(self.it.here);
                self.spring(trap, walking);
            }
        }
    }

    pub(super) fn spring(&mut self, trap: Trap, walking: Way) {
        let (harm, ranks) = (&self.rules.harm, self.it.party.ranks(false));
        let (first, name) = (ranks[0], self.it.party.members[ranks[0]].first_name().to_owned());
        self.it.spectacle = Some(Spectacle::Sprung(trap.snare, Some(first)));
        self.tell(Tone::Danger, trap.snare.on_springing().replace("{}", &name));
        match trap.snare {
            Snare::Pit => self.fall(first, harm.pit_ft, Landing::Stone),
            Snare::SpikedPit => self.fall(first, harm.deep_pit_ft, Landing::Spikes),
            Snare::FireChute | Snare::TiltingFloor if self.rope_holds(first) => {}
            Snare::FireChute | Snare::TiltingFloor | Snare::FallingBlock => self.strike(first, harm.kills),
            Snare::Blade | Snare::Spears => self.strike(first, harm.injures),
            Snare::Arrows => ranks.into_iter().take(2).for_each(|nth| self.strike(nth, harm.injures)),
            Snare::Poison => self.poison(first),
            Snare::ClosingPit if self.rope_holds(first) => {}
            Snare::ClosingPit => {
                self.land(first, self.rules.falls.feet, Landing::Stone);
                self.confine(trap.snare);
            }
            Snare::Bars | Snare::Blocks => self.confine(trap.snare),
            Snare::FloodingRoom => self.it.held_by = Some(trap.snare),
            Snare::ShiftingWall => {
                self.dungeon.set_side(self.square(), walking.opposite(), Side::Wall);
                self.known().here().link(walking.opposite()).inspect(|behind| self.redraw(*behind));
            }
            Snare::TurningRoom => self.turn_the_room(),
            Snare::Chute | Snare::Teleporter | Snare::SinkingRoom | Snare::SlidingRoom => {
                let levels = i16::from(trap.snare == Snare::Chute);
                let landing = self.find_itself_at(trap.to.unwrap_or(self.square()), levels, [0, 0]);
                self.it.felt = self.it.felt.lowered(levels);
                self.enter(landing);
            }
            Snare::Voices | Snare::Slope | Snare::Illusion | Snare::WarpedSpace => {}
        }
    }

    fn rope_holds(&mut self, nth: usize) -> bool {
        let is_held = self.it.is_roped && self.it.party.standing().count() > 1;
        let holds = is_held
            && self.dice.check(
                RollName::Rope,
                D6,
                self.rules.care.rope_in_6,
                ["the fall is broken", "the rope runs through their hands"],
            );
        if holds {
            self.tell(
                Tone::Good,
                format!("The rope holds, and {} is hauled out unhurt.", self.it.party.members[nth].first_name()),
            );
        }
        holds
    }

    fn fall(&mut self, nth: usize, feet: u32, landing: Landing) {
        self.be_tired_out();
        if !self.rope_holds(nth) {
            self.land(nth, feet, landing);
        }
    }

    fn land(&mut self, nth: usize, feet: u32, landing: Landing) {
        let damage = roll_falling(feet, landing, self.rules, &mut self.dice);
        self.tell(
            Tone::Danger,
            format!("{} falls {feet} ft onto {landing}, for {damage} damage.", self.it.party.members[nth].first_name()),
        );
        self.wound(nth, damage);
    }

    fn saves(&mut self, score: u32, outcomes: [&str; 2]) -> bool {
        self.dice.check(RollName::TrapSave, Dice::one(20), score.saturating_sub(self.rules.harm.save_points), outcomes)
    }

    fn strike(&mut self, nth: usize, harm: Formula) {
        let whole = self.dice.reckon(RollName::TrapDamage, harm, " damage");
        let damage = if self.saves(self.it.party.members[nth].scores.dexterity, ["half damage", "full damage"]) {
            whole / 2
        } else {
            whole
        };
        self.tell(Tone::Danger, format!("{} takes {damage} damage.", self.it.party.members[nth].first_name()));
        self.wound(nth, damage);
    }

    fn poison(&mut self, nth: usize) {
        let tended = u32::from(self.it.party.has_a(Calling::Cleric)) * self.rules.harm.cleric_points;
        let Delver { scores, hit_points, .. } = self.it.party.members[nth];
        if self.saves(scores.constitution + tended, ["the poison is thrown off", "the poison kills"]) {
            self.tell(Tone::Good, format!("{} throws the poison off.", self.it.party.members[nth].first_name()));
        } else {
            self.wound(nth, hit_points + self.rules.fight.dead_below_zero);
        }
    }

    fn confine(&mut self, snare: Snare) {
        self.it.held_by = Some(snare);
        if self.it.party.standing().next().is_some() && self.something_comes(self.rules.wandering.captor_in_6) {
            self.tell(Tone::Danger, "A hatch opens: there is a second way in, and the captors use it.");
            self.meet_wanderers();
        }
    }

    pub(super) fn heave(&mut self) {
        if CAGE.roll(&self.it.party.pushers(), self.rules, &mut self.dice) {
            self.be_tired_out();
            return self.break_free();
        }
        self.tell(Tone::Notable, "It does not shift.");
        if self.it.held_by == Some(Snare::FloodingRoom) {
            let damage = self.dice.reckon(RollName::TrapDamage, self.rules.harm.drowns, " damage each");
            self.tell(Tone::Danger, format!("The water rises: {damage} damage to each."));
            self.it.party.ranks(false).into_iter().for_each(|nth| self.wound(nth, damage));
        }
    }

    pub(super) fn break_free(&mut self) {
        self.it.held_by = None;
        self.tell(Tone::Good, "It lifts, and the party is free.");
    }

    /// Whatever is mapped from here on is a quarter turn out.
    fn turn_the_room(&mut self) {
        self.look();
        let room = self.known().here().room;
        for (id, _) in self.chart.each().filter(|(_, cell)| cell.room == room) {
            self.bearings.turn_about(id);
        }
    }
}

impl Snare {
    /// With a place for the name of whoever is first.
    fn on_springing(self) -> &'static str {
        match self {
            Self::Bars => "Iron bars crash down before and behind.",
            Self::Blocks => "Blocks of stone drop at both ends of the square.",
            Self::ClosingPit => "The floor opens under {}, and a lid starts to close over the pit.",
            Self::ShiftingWall => "A wall grinds across the passage behind the party.",
            Self::Pit => "The floor opens under {}.",
            Self::Blade => "A blade swings out at {}.",
            Self::Arrows => "Arrows fly from the wall.",
            Self::Spears => "Spears stab up from the floor at {}.",
            Self::SpikedPit => "The floor opens under {}, and there are spikes below.",
            Self::Poison => "A needle pricks {}. It is poisoned.",
            Self::FireChute => "{} drops into a chute, with a fire at its foot.",
            Self::TiltingFloor => "The floor tilts, and tips {} toward a pool of acid.",
            Self::FallingBlock => "A block falls from the roof onto {}.",
            Self::FloodingRoom => "Gates slam down, and water pours in.",
            Self::Teleporter => "The air shivers. This is not the passage that the party was in.",
            Self::SinkingRoom => "The floor shudders, and the light dims. The way out looks different.",
            Self::SlidingRoom => "The room lurches sideways, and tips the party out into a passage.",
            Self::TurningRoom => "The floor trembles for a moment.",
            Self::Chute => "The floor drops away, and everyone slides down a chute. It breaks their fall.",
            Self::Voices | Self::Slope | Self::Illusion | Self::WarpedSpace => {
                "Voices and the clash of arms come from close by, where nobody is."
            }
        }
    }
}
