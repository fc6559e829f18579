//! Finds where a new stretch of passage meets the others, without looking at those that are far away.

use crate::common::ids::{JunctionId, PassageId};
use crate::common::places::Spot;
use crate::workings::line::Stretch;
use crate::workings::passages::{Junction, Passage, Stop};
use crate::workings::solids::Solid;
use crate::workings::surveying::PassageEnd;
use crate::workings::vein::Face;
use bevy_ecs::prelude::*;
use bevy_platform::collections::HashMap;
use glam::DVec3;
use shiftboss_rules::digging::{CrossSection, SECTION};
use shiftboss_rules::limits;
use shiftboss_rules::units::Feet;

const CELL_FT: f64 = 64.0;

/// A passage that ends just at another's wall meets it. One that only brushes past it does not.
pub const MEETING_MARGIN: DVec3 = DVec3::new(0.02, -0.5, -0.5);

/// Passages meet no nearer than this to the start of either, where a stop would count before any of it was dug.
const JUST_INSIDE: Feet = Feet::hundredths(1);

/// A part of a passage, no longer than a section.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub start: Spot,
    pub solid: Solid,
}

impl Piece {
    /// The point of it that is nearest to this place.
    pub fn spot_nearest(&self, place: DVec3) -> Spot {
        Spot { at: self.start.at + Feet::new(self.solid.nearest_ft(place)), ..self.start }
    }
}

/// Every piece of a mine's passages, dug or not, by where it lies. It is derived, and never saved.
#[derive(Component, Clone, Default)]
pub struct PieceIndex {
    pieces: Vec<Piece>,
    /// For each cube of a grid, the pieces that reach into it.
    cells: HashMap<[i32; 3], Vec<u32>>,
}

fn visit_the_cells_of(solid: &Solid, mut visit: impl FnMut([i32; 3])) {
    let [least, most] = solid.bounds().map(|corner| (corner / CELL_FT + 0.5).floor().as_ivec3());
    for east in least.x..most.x + 1 {
        for north in least.y..most.y + 1 {
            (least.z..most.z + 1).for_each(|up| visit([east, north, up]));
        }
    }
}

pub fn pieces_of(passage: PassageId, stretch: Stretch, size: CrossSection) -> impl Iterator<Item = Piece> {
    let piece = move |part: Stretch| Piece { start: Spot { passage, at: part.from }, solid: Solid::of(&part, size) };
    stretch.in_pieces_of(SECTION).map(piece)
}

impl PieceIndex {
    /// Of these passages, each as far as the length that is given with it.
    pub fn of<'a>(passages: impl Iterator<Item = (&'a Passage, Feet)>) -> Self {
        let mut index = Self::default();
        for (passage, length) in passages {
            let pieces = passage.line_to(length).flat_map(|stretch| pieces_of(passage.id, stretch, passage.size));
            pieces.for_each(|piece| index.add(piece));
        }
        index
    }

    pub fn add(&mut self, piece: Piece) {
        visit_the_cells_of(&piece.solid, |cell| self.cells.entry(cell).or_default().push(self.pieces.len() as u32));
        self.pieces.push(piece);
    }

    /// All the pieces that meet this solid, and some that do not, in the order of their passages and along each.
    pub fn near(&self, solid: &Solid) -> Vec<&Piece> {
        let within_reach = |piece: &&Piece| {
            piece.solid.middle.distance(solid.middle) <= piece.solid.reach.length() + solid.reach.length()
        };
        let mut pieces = Vec::<&Piece>::with_capacity(16);
        visit_the_cells_of(solid, |cell| {
            let listed = self.cells.get(&cell).into_iter().flatten();
            pieces.extend(listed.map(|nth| &self.pieces[*nth as usize]).filter(within_reach));
        });
        pieces.sort_unstable_by_key(|piece| (piece.start.passage, piece.start.at));
        pieces.dedup_by_key(|piece| piece.start);
        pieces
    }
}

/// A mine's passages and junctions, whether in the world or in a state, as far as joining them needs.
pub trait Joinable {
    fn passage_to_join(&self, id: PassageId) -> &Passage;

    fn junction_count(&self) -> usize;

    /// The junction has the next id. Gives each of these passages a stop at it.
    fn add_junction(&mut self, junction: Junction, spots: &[Spot]);

    fn join(&mut self, spots: &[Spot], is_exit: bool) {
        self.add_junction(Junction { id: JunctionId(self.junction_count() as u32), is_exit }, spots);
    }
}

/// Whether it is so short a walk from one spot to the other that they need no junction of their own.
fn are_joined_already(mine: &impl Joinable, spots: [Spot; 2]) -> bool {
    let passages = spots.map(|spot| mine.passage_to_join(spot.passage));
    let sides: f64 = passages.iter().map(|passage| passage.size.width_ft.max(passage.size.height_ft)).sum();
    let near = SECTION + Feet::new(sides);
    let apart = |one: Feet, other: Feet| one.max(other) - one.min(other);
    let is_near = move |one: Feet, other: Feet| apart(one, other) <= near;
    let stops_near = |side: usize| {
        let stops = &passages[side].stops;
        let from_there = stops[stops.partition_point(|stop| stop.at < spots[side].at - near)..].iter();
        from_there.take_while(move |stop: &&Stop| is_near(stop.at, spots[side].at))
    };
    if spots[0].passage == spots[1].passage && is_near(spots[0].at, spots[1].at) {
        return true;
    }
    stops_near(0).any(|own| {
        stops_near(1).any(|other| {
            other.junction == own.junction
                && (spots[0].passage != spots[1].passage || other != own)
                && apart(own.at, spots[0].at) + apart(other.at, spots[1].at) <= near
        })
    })
}

/// Adds a new stretch of a passage to the index, and a junction wherever it meets a passage that is there.
pub fn lay_stretch(mine: &mut impl Joinable, index: &mut PieceIndex, id: PassageId, stretch: Stretch) {
    for piece in pieces_of(id, stretch, mine.passage_to_join(id).size) {
        let solid = piece.solid.grown(MEETING_MARGIN);
        let follows_on = |other: &&Piece| other.start.passage == id && other.start.at + SECTION >= piece.start.at;
        let meeting = |other: &Piece| {
            let into_ft = solid.first_touch_ft(&other.solid)?.min(2.0 * piece.solid.reach.x);
            let place = piece.solid.middle + piece.solid.axes[0] * (into_ft - piece.solid.reach.x);
            let spots = [Spot { at: piece.start.at + Feet::new(into_ft), ..piece.start }, other.spot_nearest(place)];
            Some(spots.map(|spot| Spot { at: spot.at.max(JUST_INSIDE), ..spot }))
        };
        let mut meetings: Vec<_> =
            index.near(&solid).into_iter().filter(|other| !follows_on(other)).filter_map(meeting).collect();
        meetings.sort_by_key(|[own, _]| own.at);
        for spots in meetings {
            if mine.junction_count() < limits::JUNCTIONS && !are_joined_already(mine, spots) {
                mine.join(&spots, false);
            }
        }
        index.add(piece);
    }
}

/// Lays the section that a face has just entered. Where that comes out into daylight, it will be a way out.
pub fn lay_section(mine: &mut impl Joinable, index: &mut PieceIndex, face: &Face) {
    lay_stretch(mine, index, face.passage, face.lead.cut_at(face.reach()));
    face.daylight.inspect(|&at| mine.join(&[Spot { passage: face.passage, at }], true));
}

/// Lays the planned part of a new passage, with a junction at its start and, unless it ends in rock, at its end.
pub fn lay_passage(mine: &mut impl Joinable, index: &mut PieceIndex, id: PassageId, ending: PassageEnd) {
    let passage = mine.passage_to_join(id);
    let (off, line) = (passage.off, passage.line_to(passage.planned).collect::<Vec<_>>());
    let [start, end] = [Feet::ZERO, passage.planned].map(|at| Spot { passage: id, at });
    mine.join(&off.into_iter().chain([start]).collect::<Vec<_>>(), off.is_none());
    match ending {
        PassageEnd::Rock => {}
        PassageEnd::Daylight => mine.join(&[end], true),
        PassageEnd::Joins(other) => mine.join(&[Spot { at: other.at.max(JUST_INSIDE), ..other }, end], false),
    }
    line.into_iter().for_each(|stretch| lay_stretch(mine, index, id, stretch));
}
