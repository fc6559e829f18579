//! From one square to the next.

use super::Delve;
use crate::delve::chart::CellId;
use crate::delve::dungeon::Hang;
use crate::delve::expedition::Tone;
use crate::delve::grid::Way;

impl Delve<'_> {
    pub(super) fn step(&mut self, way: Way) {
        if self.known().will_probe(self.known().beside(way)) && self.probe(way) {
            return;
        }
        let (from, square) = (self.it.here, self.square());
        let Some(next) = self.see_beyond(from, way) else {
            return self.reveal(square, "The passage is an illusion. There is only wall.");
        };

        self.it.felt = self.it.felt.toward(way);
        self.enter(next);
        if let Some(door) = self.dungeon.door_at(square, way).map(|door| &mut self.dungeon.doors[door])
            && door.is_one_way
            && door.hang == Hang::Open
        {
            door.hang = Hang::Shut;
            self.redraw(from);
            self.tell(Tone::Danger, "The door swings to behind the party. On this side it is blank stone.");
        }
        self.spring_the_trap_here(way);
    }

    pub(super) fn climb(&mut self) {
        let (from, square) = (self.it.here, self.square());
        let to = self.dungeon.tiles[&square].stairs.expect("the deed is possible").to;
        let levels = to.level - square.level;
        let next = self.find_itself_at(to, levels, to.offset_from(square));
        // From below, a trap door is plain.
        self.dungeon.tile_mut(to).stairs.iter_mut().for_each(|stairs| stairs.is_under_a_rug = false);
        (self.chart[from].climbs_to, self.chart[next].climbs_to) = (Some(next), Some(from));
        self.it.felt = self.it.felt.lowered(levels).moved(to.offset_from(square));
        self.tell(Tone::Plain, format!("The party climbs {}.", if levels > 0 { "down" } else { "up" }));
        self.enter(next);
    }

    pub(super) fn enter(&mut self, id: CellId) {
        (self.it.here, self.chart[id].is_trodden, self.it.night) = (id, true, None);
        let room = self.chart[id].room.map(|room| &mut self.chart.rooms[room]);
        let Some(room) = room.filter(|room| !room.is_entered) else { return };
        room.is_entered = true;
        let article = if room.name.starts_with(['a', 'e', 'o']) { "An" } else { "A" };
        let text = format!(
            "{article} {}{}.",
            room.name,
            [", stripped bare", "", ", heaped with rubbish"][room.clutter as usize]
        );
        self.tell(Tone::Notable, text);
    }
}
