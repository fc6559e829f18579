//! One level of a map as lines and words, for the window and the handouts to draw alike.

use super::chart::{Cell, CellId, Chart, Climb, Edge};
use super::grid::Square;
use crate::grid::Way;
use shiftboss_rules::doors::DoorKind;

/// In squares from the middle of the breach: to the right, and down the paper.
pub type Dot = [f32; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Floor {
    pub at: Dot,
    pub cell: CellId,
    pub is_inked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Doorway {
    pub ends: [Dot; 2],
    pub is_open: bool,
    pub letter: &'static str,
}

impl Doorway {
    pub const KEY: &str = "S: secret door. C: concealed door. L: locked. ?: hollow. !: a sign on the floor.";

    pub fn middle(self) -> Dot {
        [0, 1].map(|axis| self.ends[0][axis].midpoint(self.ends[1][axis]))
    }

    /// The corners of the small box that is a door's symbol.
    pub fn leaf(self) -> [Dot; 4] {
        let [x, y] = if self.ends[0][0] == self.ends[1][0] { [0.16, 0.32] } else { [0.32, 0.16] };
        [[-x, -y], [x, -y], [x, y], [-x, y]].map(|[right, down]| shifted(self.middle(), right, down))
    }

    pub fn is_hidden(self) -> bool {
        !self.is_open && matches!(self.letter, "S" | "C" | "?")
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub at: Dot,
    pub text: String,
    pub is_danger: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sketch {
    pub floors: Vec<Floor>,
    pub walls: Vec<[Dot; 2]>,
    pub doorways: Vec<Doorway>,
    /// Fine lines: the steps of stairs, and the crosses on traps. The flag marks a danger.
    pub strokes: Vec<([Dot; 2], bool)>,
    pub notes: Vec<Note>,
}

/// A letter's approximate width, in squares.
const LETTER_WIDTH: f32 = 0.36;

pub fn dot_of(square: Square) -> Dot {
    [square.x.into(), -f32::from(square.y)]
}

fn shifted([x, y]: Dot, right: f32, down: f32) -> Dot {
    [x + right, y + down]
}

fn side_of(square: Square, way: Way) -> [Dot; 2] {
    let [x, y] = way.step().map(|step| f32::from(step) / 2.0);
    [shifted(dot_of(square), x - y, -y - x), shifted(dot_of(square), x + y, x - y)]
}

impl Sketch {
    pub fn of(chart: &Chart, level: i16) -> Self {
        let mut sketch = Self::default();
        for (id, cell) in chart.each().filter(|(_, cell)| cell.drawn.level == level) {
            sketch.floors.push(Floor { at: dot_of(cell.drawn), cell: id, is_inked: cell.is_inked });
            Way::each().for_each(|way| sketch.add_side(chart, (id, cell), way));
            sketch.add_marks(cell);
        }
        // A door is added once from each side. Keeps one, preferring the side that has a letter.
        let mut doorways = std::mem::take(&mut sketch.doorways);
        doorways.sort_by_key(|doorway| doorway.letter.is_empty());
        for doorway in doorways {
            if sketch.doorways.iter().all(|drawn| drawn.middle() != doorway.middle()) {
                sketch.doorways.push(doorway);
                sketch.notes.extend((!doorway.letter.is_empty()).then(|| Note {
                    at: doorway.middle(),
                    text: doorway.letter.into(),
                    is_danger: false,
                }));
            }
        }
        for (nth, room) in chart.rooms.iter().enumerate() {
            let dots: Vec<_> = sketch
                .floors
                .iter()
                .filter(|floor| chart[floor.cell].room == Some(nth))
                .map(|floor| floor.at)
                .collect();
            let at = [0, 1].map(|axis| dots.iter().map(|dot| dot[axis]).sum::<f32>() / dots.len() as f32);
            let notes = [
                room.is_entered.then(|| (room.name.clone(), false)),
                room.band.map(|band| (band.to_string(), true)),
                (!room.hoard.is_empty()).then(|| ("treasure".into(), false)),
            ];
            let notes = notes.into_iter().flatten().filter(|_| !dots.is_empty());
            sketch.notes.extend(notes.map(|(text, is_danger)| Note { at, text, is_danger }));
        }
        sketch.separate_overlapping_notes();
        sketch
    }

    /// Moves each longer note up or down a little, if it would be written over an earlier one.
    fn separate_overlapping_notes(&mut self) {
        self.notes.sort_by_key(|note| note.text.len() > 1);
        for nth in 0..self.notes.len() {
            let (earlier, [note, ..]) = self.notes.split_at_mut(nth) else { break };
            let is_clear = |at: &Dot| {
                let reach = |other: &Note| LETTER_WIDTH * (other.text.len() + note.text.len()) as f32 / 2.0;
                earlier
                    .iter()
                    .all(|other| (other.at[0] - at[0]).abs() > reach(other) || (other.at[1] - at[1]).abs() > 0.65)
            };
            let mut places = [0.0, -0.75, 0.75, -1.5, 1.5].map(|down| shifted(note.at, 0.0, down)).into_iter();
            note.at = places.find(is_clear).filter(|_| note.text.len() > 1).unwrap_or(note.at);
        }
    }

    fn add_side(&mut self, chart: &Chart, (id, cell): (CellId, &Cell), way: Way) {
        let on_paper = way.turned(cell.turn);
        let ends = side_of(cell.drawn, on_paper);
        let doorway = |is_open, letter| Doorway { ends, is_open, letter };
        match cell.edge(way) {
            Edge::Wall if cell.drawn == Square::BREACH && way == Way::Back => {
                self.notes.push(Note {
                    at: shifted(dot_of(cell.drawn), 0.0, 1.0),
                    text: "the mine".into(),
                    is_danger: false,
                });
            }
            Edge::Wall => self.walls.push(ends),
            Edge::Curtain | Edge::Plaster => self.doorways.push(doorway(false, "C")),
            Edge::Hollow(_) => self.doorways.push(doorway(false, "?")),
            Edge::Door(door) => {
                let letter = if door.barrier.kind == DoorKind::Secret {
                    "S"
                } else if door.barrier.lock.is_some() {
                    "L"
                } else {
                    ""
                };
                self.doorways.push(doorway(door.hang.is_open(), letter));
                let heard = (door.heard == Some(true) && cell.link(way).is_none()).then(|| "noises".into());
                let note = heard.or(door.trap.map(|snare| snare.to_string())).filter(|_| cell.room.is_none());
                self.notes.extend(note.map(|text| Note {
                    // Offset, so that the party's marker on this square does not cover the note.
                    at: shifted(dot_of(cell.drawn), 0.0, 0.8),
                    text,
                    is_danger: true,
                }));
            }
            Edge::Open => {}
        }
        // Draws the extra squares that the mappers' miscounting added to this passage.
        let Some(beyond) = cell.link(way).filter(|beyond| *beyond > id).map(|beyond| chart[beyond].drawn) else {
            return;
        };
        let onward = std::iter::successors(Some(cell.drawn.toward(on_paper)), |square| Some(square.toward(on_paper)));
        if let Some(added) = onward.clone().take(7).position(|square| square == beyond) {
            for square in onward.take(added) {
                self.floors.push(Floor { at: dot_of(square), cell: id, is_inked: cell.is_inked });
                self.walls.extend([1, 3].map(|turn| side_of(square, on_paper.turned(turn))));
            }
        }
    }

    fn add_marks(&mut self, cell: &Cell) {
        let at = |right, down| shifted(dot_of(cell.drawn), right, down);
        if let Some(climb) = cell.climb {
            let steps =
                [(-0.3, 0.36), (-0.1, 0.28), (0.1, 0.2), (0.3, 0.12)].into_iter().filter(|_| climb != Climb::Rug);
            self.strokes.extend(steps.map(|(down, half)| ([at(-half, down), at(half, down)], false)));
            self.notes.push(Note {
                at: at(0.0, 0.85),
                text: ["up", "down", "rug"][climb as usize].into(),
                is_danger: false,
            });
        }
        if let Some(snare) = cell.snare {
            self.strokes.extend([-0.3, 0.3].map(|slant| ([at(-0.3, -slant), at(0.3, slant)], true)));
            self.notes.push(Note { at: at(0.0, -0.85), text: snare.to_string(), is_danger: true });
        } else if cell.is_suspect() {
            self.notes.push(Note { at: at(0.0, 0.0), text: "!".into(), is_danger: true });
        }
    }

    /// The corners of all that these show, with a margin of so many squares.
    pub fn bounds<'a>(sketches: impl IntoIterator<Item = &'a Self>, margin: f32) -> [Dot; 2] {
        let dots = sketches.into_iter().flat_map(|sketch| &sketch.floors).map(|floor| floor.at);
        let widen =
            |[low, high]: [Dot; 2], [x, y]: Dot| [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]];
        let [low, high] = dots.map(|dot| [dot; 2]).reduce(|all, [dot, _]| widen(all, dot)).unwrap_or_default();
        [shifted(low, -0.5 - margin, -0.5 - margin), shifted(high, 0.5 + margin, 0.5 + margin)]
    }
}
