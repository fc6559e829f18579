//! Passages, and the junctions at which they meet. Each is an entity, which its claim lists in [`Workings`].

use crate::common::ids::{FaceId, JunctionId, PassageId};
use crate::common::order::{OrderResult, refuse};
use crate::common::places::{BayId, Spot};
use crate::workings::floors::Floors;
use crate::workings::line::{FloorLine, Stretch, stretch_at};
use bevy_ecs::prelude::*;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use shiftboss_rules::digging::CrossSection;
use shiftboss_rules::named;
use shiftboss_rules::named::Named;
use shiftboss_rules::units::{CubicFeet, Feet};
use shiftboss_rules::words::{capitalised, figure};

/// Where passages meet, or where one opens on the surface. Each of them has a [`Stop`] there.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Junction {
    pub id: JunctionId,
    /// It is a way out of the mine.
    pub is_exit: bool,
}

/// The place along a passage where it comes to a junction. That counts only once the passage has been dug so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Stop {
    pub at: Feet,
    pub junction: JunctionId,
}

named! {
    /// The stock is kept in the first store, and the smelter stands in the first room for it. The rest are only labels.
    RoomUse {
        Store = "store" | "storeroom" | "vault",
        Smelter = "smelter",
        Quarters = "quarters",
        Stable = "stable",
        Workshop = "workshop",
        Guardroom = "guardroom",
        Shrine = "shrine",
        Cistern = "cistern",
    }
}

/// A room, a corridor or a stair of a place that has been opened. It adds no length and no bays to the mine.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartOfAPlace {
    /// The place's index among the mine's landmarks.
    pub landmark: usize,
    /// Its own index among the place's parts.
    pub part: usize,
    pub is_a_room: bool,
}

/// A shaft, a drift, a gallery or a room. It is dug from its start: first as planned, and then, if it has a face,
/// along the vein.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    pub id: PassageId,
    /// As it is written inside a sentence: "the shaft", "drift 1", "North gallery".
    pub name: String,
    pub size: CrossSection,
    /// The place in another passage that it sets out from. None is the surface.
    pub off: Option<Spot>,
    /// The planned stretches, and then the sections of vein that have been rolled. The last of those may be secret.
    pub line: FloorLine,
    /// The length of the planned stretches.
    pub planned: Feet,
    pub face: Option<FaceId>,
    /// In order. The first is at its start, unless it has been rubbed out.
    pub stops: Vec<Stop>,
    pub dug: Feet,
    /// The floor's height in each whole 10 ft that has been dug along the vein.
    pub floors: Floors,
    pub used_as: Option<RoomUse>,
    /// It was there before the miners came.
    pub part_of: Option<PartOfAPlace>,
}

impl Passage {
    /// One that has still to be given everything but its id.
    pub fn blank(id: PassageId) -> Self {
        Self {
            id,
            name: String::new(),
            size: CrossSection::default(),
            off: None,
            line: FloorLine::default(),
            planned: Feet::ZERO,
            face: None,
            stops: Vec::new(),
            dug: Feet::ZERO,
            floors: Floors::default(),
            used_as: None,
            part_of: None,
        }
    }

    /// What it adds to the mine's length.
    pub fn length_mined(&self) -> Feet {
        if self.part_of.is_some() { Feet::ZERO } else { self.dug }
    }

    /// "The vault (store)".
    pub fn title(&self) -> String {
        let is_said = |used_as: &RoomUse| self.name.to_lowercase().contains(used_as.name());
        let used_as = self.used_as.filter(|it| !is_said(it)).map(|used_as| format!(" ({used_as})"));
        capitalised(&self.name) + &used_as.unwrap_or_default()
    }
    pub fn end(&self) -> Spot {
        Spot { passage: self.id, at: self.dug }
    }

    /// A shaft of no depth counts as begun.
    pub fn is_begun(&self) -> bool {
        self.dug > Feet::ZERO || self.id == PassageId::FIRST && self.planned == Feet::ZERO
    }

    /// Some of what was planned has still to be dug.
    pub fn is_unfinished(&self) -> bool {
        self.dug < self.planned
    }

    /// It was a plan that was given up before any of it was dug. It stays in the list, so that no id changes.
    pub fn is_rubbed_out(&self) -> bool {
        self.planned == Feet::ZERO && self.face.is_none() && self.id != PassageId::FIRST
    }

    /// As far as the players know it to go.
    pub fn known_length(&self) -> Feet {
        self.dug.max(self.planned)
    }

    /// Its line up to this point.
    pub fn line_to(&self, along: Feet) -> impl Iterator<Item = Stretch> {
        self.line.iter().take_while(move |stretch| stretch.from < along).map(move |stretch| stretch.cut_at(along))
    }

    /// The sections of vein in its line.
    pub fn sections(&self) -> impl Iterator<Item = &Stretch> {
        self.line
            .iter_from(self.line.partition_point(|stretch| stretch.from < self.planned || stretch.length == Feet::ZERO))
    }

    pub fn stretch_at(&self, along: Feet) -> &Stretch {
        stretch_at(&self.line, along)
    }

    pub fn floor_at(&self, along: Feet) -> DVec3 {
        self.stretch_at(along).floor_at(along)
    }

    /// The stops that it has been dug as far as.
    pub fn stops_reached(&self) -> &[Stop] {
        &self.stops[..self.stops.partition_point(|stop| stop.at <= self.dug)]
    }

    pub fn add_stop(&mut self, stop: Stop) {
        self.stops.insert(self.stops.partition_point(|other| *other < stop), stop);
    }

    /// Ends its plan where the digging has got to. Returns the junctions that it now never comes to.
    pub fn give_up_the_rest(&mut self) -> Vec<JunctionId> {
        let kept = if self.is_begun() { self.stops_reached().len() } else { 0 };
        let first = self.line[0].cut_at(self.dug);
        self.line = [first].into_iter().chain(self.line_to(self.dug).skip(1)).collect();
        self.planned = self.dug;
        self.stops.split_off(kept).iter().map(|stop| stop.junction).collect()
    }

    /// "50 ft along drift 1", "20 ft down the shaft".
    pub fn place_in_words(&self, along: Feet) -> String {
        let course = self.stretch_at(along).course;
        let way = match course.is_upright() {
            true if course.slope_deg < 0.0 => "down",
            true => "up",
            false => "along",
        };
        format!("{} ft {way} {}", figure(along.get(), 0), self.name)
    }

    /// The height of its lowest floor that has been dug. Along the vein only each whole 10 ft counts.
    pub fn lowest_ft(&self) -> Option<f64> {
        let planned = self.line_to(self.length_mined().min(self.planned));
        let corners = planned.map(|stretch| stretch.height_ft.min(stretch.height_at(stretch.end())));
        corners.chain(self.floors.lowest().map(f64::from)).reduce(f64::min)
    }

    /// How many whole 10-ft lengths have been dug along the vein.
    pub fn lengths_on_the_vein(&self) -> usize {
        BayId::rows_in((self.dug - self.planned).max(Feet::ZERO))
    }

    /// Records the floor of each 10 ft of vein that has been finished since the last call. `lead` is the last section.
    pub fn survey(&mut self, lead: &Stretch) {
        for row in self.floors.count()..self.lengths_on_the_vein() {
            let middle = BayId { passage: self.id, row, column: 0 }.middle().at;
            self.floors.add(lead.height_at(self.planned + middle).round() as i32, 1);
        }
    }

    /// How many bays have been dug.
    pub fn bay_count(&self) -> usize {
        BayId::rows_in(self.length_mined()) * self.size.bays_across()
    }

    /// A bay's place in this passage's lists, which go row by row.
    pub fn place_of(&self, bay: BayId) -> usize {
        bay.row * self.size.bays_across() + bay.column
    }

    /// The inverse of [`Self::place_of`].
    pub fn bay(&self, place: usize) -> BayId {
        BayId { passage: self.id, row: place / self.size.bays_across(), column: place % self.size.bays_across() }
    }
}

/// The entities that make up one claim's workings. A placer has them too, with a shaft of no depth, and never digs them.
/// It counts as changed when a passage is laid out, renamed, begun or finished, or comes to a junction,
/// but not while one merely grows.
#[derive(Component)]
pub struct Workings {
    /// Each list is in the order of its ids.
    pub junctions: Vec<Entity>,
    pub passages: Vec<Entity>,
    pub veins: Vec<Entity>,
    pub faces: Vec<Entity>,
    pub origin: Origin,
}

/// How a mine's workings began.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// Its first passage is a shaft down to the find, and its next two are the drifts from there.
    pub has_a_shaft: bool,
    /// How far under the first mouth the find lies.
    pub depth: Feet,
    /// The length that this crew did not dig: what the sheet or the DM gave, and bridges.
    pub inherited: Feet,
    /// The same as a volume.
    pub inherited_volume: CubicFeet,
}

impl Origin {
    pub fn inherit(&mut self, length: Feet, size: CrossSection) {
        self.inherited += length;
        self.inherited_volume += size.volume_of(length);
    }
}

impl Workings {
    pub fn passage(&self, id: PassageId) -> Entity {
        self.passages[id.index()]
    }

    pub fn face(&self, id: FaceId) -> Entity {
        self.faces[id.index()]
    }

    /// The vein that the claim was staked for.
    pub fn first_vein(&self) -> Entity {
        self.veins[0]
    }

    pub fn must_have_passage(&self, id: PassageId) -> OrderResult {
        if id.index() < self.passages.len() { Ok(()) } else { refuse("This mine has no such passage.") }
    }

    pub fn must_have_face(&self, id: FaceId) -> OrderResult {
        if (1..=self.faces.len()).contains(&(id.0 as usize)) {
            Ok(())
        } else {
            refuse(format!("This mine has no face {id}."))
        }
    }

    /// Anyone can be posted to face 1, even in a mine that has no face yet.
    pub fn must_allow_a_post_at(&self, id: FaceId) -> OrderResult {
        if id == FaceId::ONE { Ok(()) } else { self.must_have_face(id) }
    }
}
