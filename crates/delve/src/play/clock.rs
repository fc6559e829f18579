//! What time does: lights burn down, the party tires, and things wander by.

use super::Delve;
use super::looking::seen_edge;
use crate::chart::Edge;
use crate::deed::fuel_of;
use crate::dungeon::{Door, Hang};
use crate::expedition::{Night, Tone};
use crate::grid::Way;
use crate::party::Who;
use crate::play::fights::meet_wanderers;
use shiftboss_rules::characters::spells_of;
use shiftboss_rules::exploring::{D6, Lighting, Ticks};
use shiftboss_rules::forcing::Barrier;
use shiftboss_rules::people::Strength;
use shiftboss_rules::rolls::{RollName, Roller};

pub(super) fn reset_rest_timer(delve: &mut Delve) {
    delve.expedition.rest_due = delve.expedition.now + Ticks::TURN.times(delve.rules.pace.turns_between_rests);
}

pub(super) fn require_rest_now(delve: &mut Delve) {
    delve.expedition.rest_due = delve.expedition.rest_due.min(delve.expedition.now);
}

pub(super) fn kindle(delve: &mut Delve, light: Lighting) {
    fuel_of(light).inspect(|fuel| delve.expedition.party.use_up(*fuel));
    delve.expedition.flame =
        Some((light, delve.expedition.now + Ticks::TURN.times(delve.rules.lights[light].turns.max(1))));
}

/// Lights `liked` if there is fuel for it, and otherwise another light.
pub(super) fn kindle_what_there_is(delve: &mut Delve, liked: Lighting) {
    let is_at_hand = |light: &Lighting| fuel_of(*light).is_some_and(|fuel| delve.expedition.party.has(fuel) > 0);
    match [liked, Lighting::Torch, Lighting::Lantern].into_iter().find(is_at_hand) {
        Some(light) => kindle(delve, light),
        None => delve.expedition.flame = None,
    }
}

pub(super) fn burn_down(delve: &mut Delve) {
    while let Some((light, until)) = delve.expedition.flame.filter(|(_, until)| *until <= delve.expedition.now) {
        // Lights the next one as of the time that this one went out, which may be partway through the deed.
        let now = std::mem::replace(&mut delve.expedition.now, until);
        kindle_what_there_is(delve, light);
        delve.expedition.now = now;
        match delve.expedition.sees_by() {
            Some(Lighting::Infravision) => {
                delve.tell(Tone::Danger, "The last light goes out. Only infravision is left, and nobody can map by it.")
            }
            None => delve.tell(Tone::Danger, "The last light goes out. The party must feel its way."),
            Some(next) if next == light => {
                delve.tell(Tone::Plain, format!("The {light} burns out, and is lit afresh."))
            }
            Some(next) => delve.tell(Tone::Notable, format!("The {light} fails, and a {next} is lit.")),
        }
    }
}

/// A check that falls due in a fight waits for its end.
pub(super) fn check_for_wanderers(delve: &mut Delve) {
    while delve.expedition.foes.is_none() && delve.expedition.next_check <= delve.expedition.now {
        delve.expedition.next_check =
            delve.expedition.next_check + Ticks::TURN.times(delve.rules.wandering.every_turns);
        let_passers_by_notice(delve);
        if roll_for_wanderers(delve, delve.rules.wandering.in_6) {
            meet_wanderers(delve);
        }
    }
}

/// The die is rolled even in a place that is cleared, so that its absence gives nothing away.
pub(super) fn roll_for_wanderers(delve: &mut Delve, in_6: u32) -> bool {
    delve.dice.check(RollName::Wandering, D6, in_6, ["something stirs", "nothing comes"]) && !delve.dungeon.is_cleared()
}

fn let_passers_by_notice(delve: &mut Delve) {
    let is_in_sight = |door: &Door| {
        let squares = Way::each().map(|way| door.inside.toward(way)).chain([door.inside]);
        squares
            .filter_map(|square| delve.bearings.id_of(square))
            .any(|id| delve.expedition.lit.iter().any(|lit| lit.cell == id))
    };
    let Some(wreck) = delve.dungeon.doors.iter().position(|door| door.hang == Hang::Wrecked && !is_in_sight(door))
    else {
        return;
    };
    if delve.dice.check(
        RollName::Unseen,
        D6,
        delve.rules.wandering.passers_by_in_6,
        ["the wreck of a door is noticed", "nobody passes the wreck"],
    ) {
        delve.dungeon.rooms.iter_mut().for_each(|room| room.is_alert = true);
        if delve.dungeon.rooms.iter().filter_map(|room| room.dwellers).any(|band| band.creature.is_clever()) {
            delve.dungeon.doors[wreck].hang = Hang::Shut;
        }
    }
}

/// Rests until the night is over or is interrupted. No fuel is burnt meanwhile.
pub(super) fn hole_up(delve: &mut Delve, mut left: Ticks) {
    let (rule, began) = (&delve.rules.wandering, delve.expedition.now);
    let interruptions = delve.expedition.night.take().map_or(0, |night| night.interruptions);
    let mut is_broken = false;
    while left > Ticks::NONE && !is_broken {
        let watch = left.min(Ticks::TURN.times(rule.holed_up_every_turns));
        (delve.expedition.now, left) = (delve.expedition.now + watch, left.since(watch));
        is_broken = roll_for_wanderers(delve, rule.in_6) && gets_in(delve);
    }
    let put_out = delve.expedition.flame.iter_mut().filter(|(light, _)| fuel_of(*light).is_some());
    put_out.for_each(|(_, until)| *until = *until + delve.expedition.now.since(began));
    delve.expedition.next_check = delve.expedition.now + Ticks::TURN.times(rule.every_turns);
    reset_rest_timer(delve);
    if is_broken {
        delve.expedition.night =
            Some(Night { left: left.max(Ticks::TURN), interruptions: interruptions.saturating_add(1) });
        delve.tell(Tone::Danger, "The night is broken.");
        return meet_wanderers(delve);
    }
    let slept = interruptions <= rule.most_interruptions;
    for member in delve.expedition.party.members.iter_mut().filter(|member| !member.is_dead) {
        member.damage = member.damage.saturating_sub(rule.night_heals);
        let of_his_calling = member
            .calling
            .filter(|_| matches!(member.who, Who::Hired(_)))
            .map(|it| spells_of(it, delve.rules.callings[it].level));
        if slept {
            member.spells = of_his_calling.unwrap_or_else(|| member.daily_spells.clone());
        }
    }
    let spells = if slept { "the spells are learned again" } else { "it was too broken for any spell to come back" };
    delve.tell(
        if slept { Tone::Good } else { Tone::Notable },
        format!("The night is over. Wounds have eased, and {spells}."),
    );
}

/// Whether a wanderer gets into the party's room. Only a door that is spiked shut has to be forced.
fn gets_in(delve: &mut Delve) -> bool {
    let room = delve.dungeon.tiles[&delve.square()].room;
    let squares = delve.dungeon.tiles.iter().filter(|(_, tile)| tile.room == room);
    let sides = squares.flat_map(|(square, _)| Way::each().map(move |way| (*square, way)));
    let mut spiked = None;
    for (square, way) in sides {
        match seen_edge(delve.dungeon, square, way) {
            Edge::Door(door) if door.hang == Hang::SpikedShut => spiked = Some(door.barrier),
            Edge::Door(_) => return true,
            Edge::Open
                if delve.dungeon.next(square, way).is_some_and(|next| delve.dungeon.tiles[&next].room != room) =>
            {
                return true;
            }
            _ => {}
        }
    }
    let gives = spiked.is_none_or(|door| {
        Barrier { lock: Some(2), is_heavy: false, ..door }.roll(&[Strength::default(); 3], delve.rules, &mut delve.dice)
    });
    if !gives {
        delve.tell(Tone::Notable, "Something tries the door in the night. The spike holds.");
    }
    gives
}
