//! What each trap and trick does to a party that walks into it.

use super::Delve;
use super::doors::searchers;
use super::fights::meet_an_illusion;
use super::looking::WARP_SQUARES;
use crate::deed::CAGE;
use crate::dungeon::Side;
use crate::expedition::{Spectacle, Tone};
use crate::grid::Way;
use crate::party::Delver;
use crate::play::clock::{require_rest_now, roll_for_wanderers};
use crate::play::fights::meet_wanderers;
use crate::play::looking::{find_or_add_cell, look, redraw};
use crate::play::walking::enter;
use crate::snare::{Snare, Trap};
use shiftboss_rules::dice::{Dice, Formula};
use shiftboss_rules::exploring::{Calling, D6, Gear, Landing, Ticks, roll_falling};
use shiftboss_rules::rolls::{RollName, Roller};

pub(super) fn spring_the_trap_here(delve: &mut Delve, walking: Way) {
    let square = delve.square();
    let Some(trap) = delve.dungeon.tile_mut(square).trap.as_mut() else { return };
    match trap.snare {
        Snare::WarpedSpace => {
            delve.expedition.now = delve.expedition.now
                + Ticks::for_a_square(delve.expedition.inches(delve.rules)).times(WARP_SQUARES as u32)
        }
        Snare::Slope | Snare::Illusion | Snare::FalseTreasure | Snare::FalseSounds => {}
        _ if trap.is_known => {}
        Snare::FalsePit => {
            delve.expedition.now = delve.expedition.now + Ticks::TURN;
            delve.tell(Tone::Plain, "A pit yawns from wall to wall. It takes a turn to get everyone across.");
        }
        Snare::FalseCreatures => {
            delve.dungeon.tile_mut(square).trap = None;
            meet_an_illusion(delve, walking);
        }
        _ => {
            // The party never notices a turning room, so its map stays wrong.
            (trap.is_known, trap.is_sprung) = (trap.snare != Snare::TurningRoom, true);
            let trap = *trap;
            delve.dungeon.tile_mut(square).trap.take_if(|trap| !trap.is_known);
            redraw(delve, delve.expedition.here);
            spring(delve, trap, walking);
        }
    }
}

pub(super) fn spring(delve: &mut Delve, trap: Trap, walking: Way) {
    let (harm, ranks) = (&delve.rules.harm, delve.expedition.party.ranks(false));
    let (first, name) = (ranks[0], delve.expedition.party.members[ranks[0]].first_name().to_owned());
    delve.expedition.spectacle = Some(Spectacle::Sprung(trap.snare, Some(first)));
    delve.tell(Tone::Danger, trap.snare.on_springing().replace("{}", &name));
    match trap.snare {
        Snare::Pit => fall(delve, first, harm.pit_ft, Landing::Stone),
        Snare::SpikedPit => fall(delve, first, harm.deep_pit_ft, Landing::Spikes),
        Snare::PoisonedSpikes | Snare::PitWithAChute if rope_holds(delve, first) => require_rest_now(delve),
        Snare::PoisonedSpikes => {
            require_rest_now(delve);
            land(delve, first, harm.deep_pit_ft, Landing::Spikes);
            if !delve.expedition.party.members[first].is_dead {
                poison(delve, first);
            }
        }
        Snare::PitWithAChute => {
            land(delve, first, harm.pit_ft, Landing::Stone);
            delve.tell(Tone::Danger, format!("The pit's floor is a chute. The rest go down it after {name}."));
            carry_off(delve, trap, 1);
        }
        Snare::FalseFire
            if saves(
                delve,
                delve.expedition.party.members[first].scores.intelligence,
                ["he sees through it", "he believes it"],
            ) =>
        {
            delve.tell(Tone::Good, format!("{name} feels no heat. It is an illusion."))
        }
        Snare::FalseFire => {
            let damage = delve.dice.reckon(RollName::TrapDamage, harm.injures, " damage");
            delve.tell(Tone::Danger, format!("It is an illusion, but {name} believes it, and takes {damage} damage."));
            delve.wound(first, damage);
        }
        Snare::FireChute | Snare::TiltingFloor if rope_holds(delve, first) => {}
        Snare::FireChute | Snare::TiltingFloor | Snare::FallingBlock => strike(delve, first, harm.kills),
        Snare::Blade | Snare::Spears => strike(delve, first, harm.injures),
        Snare::Arrows => ranks.into_iter().take(2).for_each(|nth| strike(delve, nth, harm.injures)),
        Snare::Poison => poison(delve, first),
        Snare::ClosingPit if rope_holds(delve, first) => {}
        Snare::ClosingPit => {
            land(delve, first, delve.rules.falls.feet, Landing::Stone);
            confine(delve, trap.snare);
        }
        Snare::Bars | Snare::Blocks => confine(delve, trap.snare),
        Snare::FloodingRoom => delve.expedition.held_by = Some(trap.snare),
        Snare::ShiftingWall => {
            delve.dungeon.set_side(delve.square(), walking.opposite(), Side::Wall);
            delve.known().here().link(walking.opposite()).inspect(|behind| redraw(delve, *behind));
        }
        Snare::TurningRoom => turn_the_room(delve),
        Snare::Chute => carry_off(delve, trap, 1),
        Snare::Teleporter | Snare::SinkingRoom | Snare::RisingRoom | Snare::SlidingRoom => carry_off(delve, trap, 0),
        Snare::Voices
        | Snare::Slope
        | Snare::Illusion
        | Snare::WarpedSpace
        | Snare::FalseCreatures
        | Snare::FalsePit
        | Snare::FalseTreasure
        | Snare::FalseSounds => {}
    }
}

/// The party feels itself go down this many levels.
fn carry_off(delve: &mut Delve, trap: Trap, levels: i16) {
    let landing = find_or_add_cell(delve, trap.to.unwrap_or(delve.square()), levels, [0, 0]);
    delve.expedition.felt = delve.expedition.felt.lowered(levels);
    enter(delve, landing);
}

fn rope_holds(delve: &mut Delve, nth: usize) -> bool {
    let is_held = delve.expedition.is_roped && delve.expedition.party.standing().count() > 1;
    let holds = is_held
        && delve.dice.check(
            RollName::Rope,
            D6,
            delve.rules.care.rope_in_6,
            ["the fall is broken", "the rope runs through their hands"],
        );
    if holds {
        delve.tell(
            Tone::Good,
            format!("The rope holds, and {} is hauled out unhurt.", delve.expedition.party.members[nth].first_name()),
        );
    }
    holds
}

fn fall(delve: &mut Delve, nth: usize, feet: u32, landing: Landing) {
    require_rest_now(delve);
    if !rope_holds(delve, nth) {
        land(delve, nth, feet, landing);
    }
}

fn land(delve: &mut Delve, nth: usize, feet: u32, landing: Landing) {
    let damage = roll_falling(feet, landing, delve.rules, &mut delve.dice);
    delve.tell(
        Tone::Danger,
        format!(
            "{} falls {feet} ft onto {landing}, for {damage} damage.",
            delve.expedition.party.members[nth].first_name()
        ),
    );
    delve.wound(nth, damage);
}

fn saves(delve: &mut Delve, score: u32, outcomes: [&str; 2]) -> bool {
    delve.dice.check_worded(
        RollName::TrapSave,
        Dice::one(20),
        score.saturating_sub(delve.rules.harm.save_points),
        outcomes,
    )
}

fn strike(delve: &mut Delve, nth: usize, harm: Formula) {
    let whole = delve.dice.reckon(RollName::TrapDamage, harm, " damage");
    let damage = if saves(delve, delve.expedition.party.members[nth].scores.dexterity, ["half damage", "full damage"]) {
        whole / 2
    } else {
        whole
    };
    delve.tell(Tone::Danger, format!("{} takes {damage} damage.", delve.expedition.party.members[nth].first_name()));
    delve.wound(nth, damage);
}

fn poison(delve: &mut Delve, nth: usize) {
    let tended = u32::from(delve.expedition.party.has_a(Calling::Cleric)) * delve.rules.harm.cleric_points;
    let Delver { scores, hit_points, .. } = delve.expedition.party.members[nth];
    if saves(delve, scores.constitution + tended, ["the poison is thrown off", "the poison kills"]) {
        delve.tell(Tone::Good, format!("{} throws the poison off.", delve.expedition.party.members[nth].first_name()));
    } else {
        delve.wound(nth, hit_points + delve.rules.fight.dead_below_zero);
    }
}

fn confine(delve: &mut Delve, snare: Snare) {
    delve.expedition.held_by = Some(snare);
    if delve.expedition.party.standing().next().is_some()
        && roll_for_wanderers(delve, delve.rules.wandering.captor_in_6)
    {
        delve.tell(Tone::Danger, "A hatch opens: there is a second way in, and the captors use it.");
        meet_wanderers(delve);
    }
}

pub(super) fn heave(delve: &mut Delve) {
    if CAGE.roll(&delve.expedition.party.pushers(), delve.rules, &mut delve.dice) {
        require_rest_now(delve);
        return break_free(delve);
    }
    delve.tell(Tone::Notable, "It does not shift.");
    if delve.expedition.held_by == Some(Snare::FloodingRoom) {
        let damage = delve.dice.reckon(RollName::TrapDamage, delve.rules.harm.drowns, " damage each");
        delve.tell(Tone::Danger, format!("The water rises: {damage} damage to each."));
        delve.expedition.party.ranks(false).into_iter().for_each(|nth| delve.wound(nth, damage));
    }
}

/// The second in line steps on the lid. With a rope he is held, and otherwise he may join the first.
pub(super) fn weigh_down_the_lid(delve: &mut Delve) {
    let second = delve.expedition.party.ranks(false)[1];
    let dexterity = delve.expedition.party.members[second].scores.dexterity;
    if delve.expedition.party.has(Gear::Rope) == 0 && !saves(delve, dexterity, ["he springs back", "he falls in"]) {
        return land(delve, second, delve.rules.falls.feet, Landing::Stone);
    }
    delve.expedition.held_by = None;
    require_rest_now(delve);
    delve.tell(Tone::Good, "The lid tips under the weight, and is wedged. Everyone is out of the pit.");
}

pub(super) fn seek_the_captors_way(delve: &mut Delve) {
    let targets: Vec<_> = searchers(delve.known()).collect();
    let finds =
        |on: &u32| delve.dice.check(RollName::SecretDoor, D6, *on, ["the captor's way is found", "nothing is found"]);
    if targets.into_iter().filter(finds).count() == 0 {
        return delve.tell(Tone::Notable, "The search finds no way out.");
    }
    delve.expedition.held_by = None;
    delve.tell(Tone::Good, "They find the captor's hatch, and crawl out by it.");
}

pub(super) fn break_free(delve: &mut Delve) {
    delve.expedition.held_by = None;
    delve.tell(Tone::Good, "It lifts, and the party is free.");
}

/// Whatever is mapped from here on is a quarter turn out.
fn turn_the_room(delve: &mut Delve) {
    look(delve);
    let room = delve.known().here().room;
    for (id, _) in delve.chart.each().filter(|(_, cell)| cell.room == room) {
        delve.bearings.turn_about(id);
    }
}

impl Snare {
    /// The log line for this trap. `{}` stands for the leading member's name.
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
            Self::PoisonedSpikes => "The floor opens under {}. The spikes below are smeared with something.",
            Self::PitWithAChute => "The floor opens under {}.",
            Self::RisingRoom => "The floor shudders, and ears pop. The way out looks different.",
            Self::FalseFire => "A sheet of flame roars up round {}.",
            Self::Voices
            | Self::Slope
            | Self::Illusion
            | Self::WarpedSpace
            | Self::FalseCreatures
            | Self::FalsePit
            | Self::FalseTreasure
            | Self::FalseSounds => "Voices and the clash of arms come from close by, where nobody is.",
        }
    }
}
