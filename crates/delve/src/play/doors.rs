//! Doors: listening at them, getting them open, and keeping them so.

use super::Delve;
use crate::Known;
use crate::dungeon::{Cover, Door, Fitting, Hang, Motion, Room, Side};
use crate::expedition::Tone;
use crate::grid::Way;
use crate::play::clock::{require_rest_now, roll_for_wanderers};
use crate::play::fights::meet_wanderers;
use crate::play::springing::spring;
use crate::snare::Snare;
use shiftboss_rules::dice::Dice;
use shiftboss_rules::exploring::{D6, Gear, Ticks};
use shiftboss_rules::rolls::{RollName, Roller};

fn door<'a>(delve: &'a mut Delve, way: Way) -> &'a mut Door {
    let door = delve.dungeon.door_at(delve.square(), way).expect("the deed is possible");
    &mut delve.dungeon.doors[door]
}

fn room_beyond<'a>(delve: &'a mut Delve, way: Way) -> Option<&'a mut Room> {
    let room = delve.dungeon.tiles.get(&delve.square().toward(way))?.room?;
    delve.dungeon.rooms.get_mut(room)
}

pub(super) fn listen(delve: &mut Delve, way: Way) {
    let is_keen = delve.dice.check(
        RollName::Listen,
        D6,
        delve.rules.care.listen_in_6,
        ["any sound is heard", "nothing is heard"],
    );
    let room = room_beyond(delve, way).filter(|room| is_keen && room.dwellers.is_some());
    let sound = room.and_then(|room| {
        room.is_expected = true;
        room.dwellers.map(|band| if band.creature.is_clever() { "Low voices" } else { "A slow scraping" })
    });
    let is_deceived = is_keen && door(delve, way).trap.is_some_and(|trap| trap.snare == Snare::FalseSounds);
    let sound = sound.or(is_deceived.then_some("Low voices"));
    door(delve, way).heard = Some(sound.is_some());
    match sound {
        Some(sound) => delve.tell(Tone::Danger, format!("{sound} can be heard beyond the door.")),
        None => delve.tell(Tone::Plain, "Nothing can be heard."),
    }
}

pub(super) fn check_for_traps(delve: &mut Delve, way: Way) {
    let is_keen = delve.dice.check(
        RollName::FindTrap,
        D6,
        delve.rules.care.door_trap_in_6,
        ["any trap is found", "nothing is found"],
    );
    let door = door(delve, way);
    door.is_checked = true;
    let found = door.hidden_trap().filter(|_| is_keen).map(|trap| {
        trap.is_known = true;
        trap.snare.in_words()
    });
    match found {
        Some(snare) => delve.tell(Tone::Good, format!("The door would have set off {snare}. It is made safe.")),
        None => delve.tell(Tone::Plain, "No trap is found."),
    }
}

fn open(delve: &mut Delve, way: Way, hang: Hang) {
    let swings_at = (hang == Hang::Open).then_some(delve.expedition.now + Ticks::TURN);
    let door = door(delve, way);
    (door.hang, door.swings_at, door.cover, door.barrier.lock) = (hang, swings_at, None, None);
    door.openings = door.openings.wrapping_add(door.two_catches.is_none().into());
}

fn set_off_its_trap(delve: &mut Delve, way: Way) {
    if let Some(trap) = door(delve, way).hidden_trap() {
        (trap.is_known, trap.is_sprung) = (true, true);
        let trap = *trap;
        spring(delve, trap, way);
    }
}

pub(super) fn force(delve: &mut Delve, way: Way) {
    let square = delve.square();
    let barrier = door(delve, way).barrier_from(square);
    if barrier.roll(&delve.expedition.party.pushers(), delve.rules, &mut delve.dice) {
        delve.tell(Tone::Plain, format!("The {} gives.", barrier.kind.in_full()));
        open(delve, way, Hang::Open);
        set_off_its_trap(delve, way);
    } else {
        delve.tell(Tone::Plain, format!("The {} holds, and the noise carries.", barrier.kind.in_full()));
        room_beyond(delve, way).into_iter().for_each(|room| room.is_alert = true);
    }
}

pub(super) fn wreck(delve: &mut Delve, way: Way, how: &str) {
    open(delve, way, Hang::Wrecked);
    door(delve, way).trap = None;
    delve.expedition.has_stirred_it_up = true;
    delve.tell(Tone::Notable, how);
}

pub(super) fn chop(delve: &mut Delve, way: Way) {
    wreck(delve, way, "The door is chopped down. Everything below has heard it.");
    room_beyond(delve, way).into_iter().for_each(|room| room.is_alert = true);
    require_rest_now(delve);
    let comers =
        (0..delve.rules.forcing.chop_checks).filter(|_| roll_for_wanderers(delve, delve.rules.wandering.in_6)).count();
    if comers > 0 {
        meet_wanderers(delve);
    }
}

pub(super) fn knock(delve: &mut Delve, way: Way) {
    if door(delve, way).cover.is_some() {
        return work_the_catch(delve, way);
    }
    open(delve, way, Hang::Open);
    delve.tell(Tone::Good, "The door swings open by itself.");
}

pub(super) fn spike(delve: &mut Delve, way: Way, hang: Hang) {
    delve.expedition.party.use_up(Gear::Spike);
    let slips = hang == Hang::SpikedOpen
        && !delve.dice.check(
            RollName::Unseen,
            D6,
            delve.rules.care.spike_holds_in_6,
            ["the spike will hold", "the spike will slip"],
        );
    let swings_at = slips.then_some(delve.expedition.now + Ticks::TURN.times(2));
    let door = door(delve, way);
    (door.hang, door.swings_at) = (hang, swings_at);
    delve.tell(Tone::Plain, format!("The door is spiked {}.", if hang.is_open() { "open" } else { "shut" }));
}

/// Shuts the doors whose time has come, except those beside the party.
pub(super) fn swing_the_doors(delve: &mut Delve) {
    let at_hand: Vec<_> = Way::each().filter_map(|way| delve.dungeon.door_at(delve.square(), way)).collect();
    for (nth, door) in delve.dungeon.doors.iter_mut().enumerate() {
        if door.swings_at.take_if(|due| *due <= delve.expedition.now && !at_hand.contains(&nth)).is_some() {
            door.hang = Hang::Shut;
            // One with two catches closes flush, to be worked again either way.
            door.two_catches.inspect(|[first, _]| {
                (door.cover, door.has_rung_hollow, door.openings) =
                    (Some(Cover::Secret { sides: 6, catch: Some(*first) }), true, 0)
            });
        }
    }
}

/// If the door is really a niche, takes its hoard and returns true.
fn empty_a_niche(delve: &mut Delve, way: Way) -> bool {
    let Some(hoard) = door(delve, way).niche.take() else { return false };
    delve.dungeon.set_side(delve.square(), way, Side::Wall);
    delve.tell(
        if hoard.is_empty() { Tone::Notable } else { Tone::Good },
        format!("It is no door, but a niche. It holds {hoard}."),
    );
    delve.expedition.party.haul.absorb(hoard);
    true
}

pub(super) fn uncover(delve: &mut Delve, way: Way) {
    if !empty_a_niche(delve, way) {
        door(delve, way).cover = None;
        delve.tell(Tone::Good, "There is a door behind it.");
    }
}

fn work_the_catch(delve: &mut Delve, way: Way) {
    if !empty_a_niche(delve, way) {
        open(delve, way, Hang::Open);
        delve.tell(Tone::Good, "A piece of the wall swings open: a secret door.");
    }
}

/// Every searcher rolls, whether or not there is anything to find.
pub(super) fn seek(delve: &mut Delve, way: Way) {
    let square = delve.square();
    let cover = delve.dungeon.door_at(square, way).and_then(|door| delve.dungeon.doors[door].cover_from(square));
    let die = Dice::one(if let Some(Cover::Secret { sides, .. }) = cover { sides } else { 6 });
    let targets: Vec<_> = searchers(delve.known()).collect();
    let finds = targets
        .into_iter()
        .filter(|&on| delve.dice.check(RollName::SecretDoor, die, on, ["any catch is found", "nothing is found"]))
        .count();
    match cover {
        Some(Cover::Plaster) => uncover(delve, way),
        Some(Cover::Secret { .. }) if finds > 0 => work_the_catch(delve, way),
        _ => delve.tell(Tone::Plain, "The search of the wall finds nothing."),
    }
}

pub(super) fn work(delve: &mut Delve, way: Way, tried @ (fitting, motion): (Fitting, Motion)) {
    let door = door(delve, way);
    let leads_elsewhere = door.two_catches.is_some_and(|[_, second]| second == tried);
    if leads_elsewhere || matches!(door.cover, Some(Cover::Secret { catch, .. }) if catch == Some(tried)) {
        door.openings += u32::from(leads_elsewhere);
        work_the_catch(delve, way);
    } else {
        delve.tell(Tone::Plain, format!("They {motion} the {fitting}. Nothing happens."));
    }
}

/// The roll that each standing member needs to find a secret door.
pub fn searchers(known: Known) -> impl Iterator<Item = u32> {
    let rule = &known.rules.secret_doors;
    known.expedition.party.standing().map(|member| if member.folk.is_elven() { rule.elf } else { rule.anyone })
}
