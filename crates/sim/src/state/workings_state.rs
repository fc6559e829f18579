//! One mine's workings as plain data.

use crate::common::ids::{FaceId, PassageId, VeinId};
use crate::common::places::Spot;
use crate::common::shared_vec::SharedVec;

use crate::workings::line::Stretch;
use crate::workings::meetings::{Joinable, PieceIndex, lay_section, lay_stretch};
use crate::workings::naming::{SHAFT, drift_name};
use crate::workings::network::Network;
use crate::workings::passages::{Junction, Origin, Passage, Stop};
use crate::workings::sets::ShoringSet;
use crate::workings::vein::{Face, Vein, VeinAhead};
use glam::DVec3;
use shiftboss_rules::digging::{Course, CrossSection, SECTION};
use shiftboss_rules::land::relief::Relief;
use shiftboss_rules::units::{CubicFeet, Feet, ManWeeks};

/// Each list is in the order of its ids.
#[derive(Clone)]
pub struct WorkingsState {
    pub junctions: Vec<Junction>,
    pub passages: Vec<PassageState>,
    pub faces: Vec<FaceState>,
    pub veins: Vec<Vein>,
    pub origin: Origin,
}

#[derive(Clone)]
pub struct PassageState {
    pub passage: Passage,
    /// For each whole bay: its place among all the mine's bays in the order that they were dug, and its set.
    pub ages: SharedVec<u32>,
    pub sets: SharedVec<Option<ShoringSet>>,
}

#[derive(Clone)]
pub struct FaceState {
    pub face: Face,
    pub ahead: VeinAhead,
}

impl WorkingsState {
    /// With a vein of no life yet, and no passage.
    pub fn empty() -> Self {
        Self {
            junctions: Vec::new(),
            passages: Vec::new(),
            faces: Vec::new(),
            veins: vec![Vein { id: VeinId(0), life: ManWeeks::ZERO, worked: ManWeeks::ZERO }],
            origin: Origin {
                has_a_shaft: false,
                depth: Feet::ZERO,
                inherited: Feet::ZERO,
                inherited_volume: CubicFeet::ZERO,
            },
        }
    }

    /// The book's layout, none of it dug: a shaft from the surface down to the vein, and a drift each way from its foot.
    /// Face 1 sets out on this heading. Call [`Self::join_the_drifts`] once they have their lines.
    pub fn shaft_and_two_drifts(depth: Feet, heading_deg: f64, surface: Option<Relief>) -> Self {
        let mut workings = Self::empty();
        workings.origin = Origin { has_a_shaft: true, depth, ..workings.origin };
        let (size, foot) = (CrossSection::default(), Spot { passage: PassageId::FIRST, at: depth });
        let down = Stretch::starting_at(DVec3::ZERO, Course { slope_deg: -90.0, ..Course::level(heading_deg) }, depth);
        workings.add(Passage {
            name: SHAFT.into(),
            line: [down].into_iter().collect(),
            planned: depth,
            ..Passage::blank(PassageId::FIRST)
        });
        for (number, turn_deg) in [(1, 0.0), (2, 180.0)] {
            let (id, course) = (PassageId(number), Course::level(heading_deg + turn_deg));
            let (east, north) = course.run(size.width_ft / 2.0);
            workings.add(Passage { name: drift_name(number), off: Some(foot), ..Passage::blank(id) });
            workings.open_a_face(
                id,
                VeinId(0),
                Stretch::starting_at(DVec3::new(east, north, -depth.get()), course, SECTION),
                surface,
            );
        }
        let start_of = |number| Spot { passage: PassageId(number), at: Feet::ZERO };
        workings.join(&[start_of(0)], true);
        workings.join(&[foot, start_of(1), start_of(2)], false);
        workings
    }

    /// Finds where the two drifts cross, and where they come out. Returns the index of what is there so far.
    pub fn join_the_drifts(&mut self) -> PieceIndex {
        let mut pieces = PieceIndex::of(self.passages().take(1).map(|shaft| (shaft, shaft.planned)));
        for face in self.faces().copied().collect::<Vec<_>>() {
            let behind_the_lead: Vec<_> = self.passages[face.passage.index()].passage.line_to(face.lead.from).collect();
            behind_the_lead.into_iter().for_each(|section| lay_stretch(self, &mut pieces, face.passage, section));
            lay_section(self, &mut pieces, &face);
        }
        pieces
    }

    /// The passage has the next id, and no bays.
    pub fn add(&mut self, passage: Passage) {
        self.passages.push(PassageState { passage, ages: SharedVec::default(), sets: SharedVec::default() });
    }

    /// The passage follows a vein from its end, starting with this section.
    pub fn open_a_face(&mut self, passage: PassageId, vein: VeinId, lead: Stretch, surface: Option<Relief>) -> Face {
        let mut face =
            Face { id: FaceId(self.faces.len() as u32 + 1), passage, vein, lead, daylight: None, sought: false };
        face.enter(lead, surface);
        self.faces.push(FaceState { face, ahead: VeinAhead::default() });
        let passage = &mut self.passages[passage.index()].passage;
        passage.face = Some(face.id);
        passage.line.push(lead);
        face
    }

    pub fn has_face(&self, id: FaceId) -> bool {
        (1..=self.faces.len()).contains(&(id.0 as usize))
    }

    pub fn has_passage(&self, id: PassageId) -> bool {
        id.index() < self.passages.len()
    }
}

impl Joinable for WorkingsState {
    fn passage_to_join(&self, id: PassageId) -> &Passage {
        self.passage(id)
    }

    fn junction_count(&self) -> usize {
        self.junctions.len()
    }

    fn add_junction(&mut self, junction: Junction, spots: &[Spot]) {
        self.junctions.push(junction);
        for &Spot { passage, at } in spots {
            self.passages[passage.index()].passage.add_stop(Stop { at, junction: junction.id });
        }
    }
}

impl Network for WorkingsState {
    fn passages(&self) -> impl Iterator<Item = &Passage> {
        self.passages.iter().map(|state| &state.passage)
    }

    fn faces(&self) -> impl Iterator<Item = &Face> {
        self.faces.iter().map(|state| &state.face)
    }

    fn passage(&self, id: PassageId) -> &Passage {
        &self.passages[id.index()].passage
    }

    fn face(&self, id: FaceId) -> &Face {
        &self.faces[id.index()].face
    }

    fn origin(&self) -> Origin {
        self.origin
    }
}
