//! From one square to the next.

use super::Delve;
use crate::chart::CellId;
use crate::dungeon::Hang;
use crate::expedition::Tone;
use crate::grid::Way;
use crate::play::looking::{find_or_add_cell, redraw, see_beyond};
use crate::play::searching::{probe, reveal};
use crate::play::springing::spring_the_trap_here;
use shiftboss_rules::words::{capitalised, with_an_article};

pub(super) fn step(delve: &mut Delve, way: Way) {
    if delve.known().will_probe(delve.known().beside(way)) && probe(delve, way) {
        return;
    }
    let (from, square) = (delve.expedition.here, delve.square());
    let Some(next) = see_beyond(delve, from, way) else {
        return reveal(delve, square, "The passage is an illusion. There is only wall.");
    };

    delve.expedition.felt = delve.expedition.felt.toward(way);
    enter(delve, next);
    if let Some(door) = delve.dungeon.door_at(square, way).map(|door| &mut delve.dungeon.doors[door])
        && door.is_one_way
        && door.hang == Hang::Open
    {
        door.hang = Hang::Shut;
        redraw(delve, from);
        delve.tell(Tone::Danger, "The door swings to behind the party. On this side it is blank stone.");
    }
    spring_the_trap_here(delve, way);
}

pub(super) fn climb(delve: &mut Delve) {
    let (from, square) = (delve.expedition.here, delve.square());
    let to = delve.dungeon.tiles[&square].stairs.expect("the deed is possible").to;
    let levels = to.level - square.level;
    let next = find_or_add_cell(delve, to, levels, to.offset_from(square));
    // A trap door is not hidden from below.
    delve.dungeon.tile_mut(to).stairs.iter_mut().for_each(|stairs| stairs.is_under_a_rug = false);
    (delve.chart[from].climbs_to, delve.chart[next].climbs_to) = (Some(next), Some(from));
    delve.expedition.felt = delve.expedition.felt.lowered(levels).moved(to.offset_from(square));
    delve.tell(Tone::Plain, format!("The party climbs {}.", if levels > 0 { "down" } else { "up" }));
    enter(delve, next);
}

pub(super) fn enter(delve: &mut Delve, id: CellId) {
    (delve.expedition.here, delve.chart[id].is_trodden, delve.expedition.night) = (id, true, None);
    let room = delve.chart[id].room.map(|room| &mut delve.chart.rooms[room]);
    let Some(room) = room.filter(|room| !room.is_entered) else { return };
    room.is_entered = true;
    // A name that the DM has capitalised, or has begun with "the", is a proper one.
    let is_proper = room.name.starts_with(char::is_uppercase) || room.name.starts_with("the ");
    let name = capitalised(if is_proper { room.name.clone() } else { with_an_article(&room.name) });
    let text = format!("{name}{}.", [", stripped bare", "", ", heaped with rubbish"][room.clutter as usize]);
    delve.tell(Tone::Notable, text);
}
