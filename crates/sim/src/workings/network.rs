//! Measurements of one mine's passages and faces, taken from the world or from a saved state alike.

use crate::common::ids::{FaceId, PassageId};
use crate::common::places::Spot;
use crate::workings::meetings::{Joinable, PieceIndex};
use crate::workings::passages::{Junction, Origin, Passage, Stop, Workings};
use crate::workings::vein::Face;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use shiftboss_rules::digging::SECTION;
use shiftboss_rules::limits;
use shiftboss_rules::units::{CubicFeet, Feet};

pub trait Network {
    /// In the order of their ids.
    fn passages(&self) -> impl Iterator<Item = &Passage>;

    /// In the order of their ids.
    fn faces(&self) -> impl Iterator<Item = &Face>;

    fn passage(&self, id: PassageId) -> &Passage;

    fn face(&self, id: FaceId) -> &Face;

    fn origin(&self) -> Origin;

    /// The passage that this face is the end of.
    fn drift(&self, face: FaceId) -> &Passage {
        self.passage(self.face(face).passage)
    }

    fn name(&self, passage: PassageId) -> &str {
        &self.passage(passage).name
    }

    fn place_in_words(&self, spot: Spot) -> String {
        self.passage(spot.passage).place_in_words(spot.at)
    }

    fn dug(&self, passage: PassageId) -> Feet {
        self.passage(passage).dug
    }

    /// Whether another passage can be begun from this spot.
    fn has_dug_to(&self, spot: Spot) -> bool {
        let passage = self.passage(spot.passage);
        spot.at <= passage.dug && (passage.is_begun() || passage.off.is_none_or(|start| self.has_dug_to(start)))
    }

    fn end_of(&self, passage: PassageId) -> Spot {
        self.passage(passage).end()
    }

    /// How far under the first mouth the find lies.
    fn depth(&self) -> Feet {
        self.origin().depth
    }

    /// It has a shaft, and that is not yet down to the vein.
    fn is_sinking(&self) -> bool {
        self.origin().has_a_shaft && self.passage(PassageId::FIRST).is_unfinished()
    }

    fn length(&self) -> Feet {
        self.passages().map(Passage::length_mined).sum()
    }

    /// All the rock that has been taken from along a vein.
    fn volume_on_the_vein(&self) -> CubicFeet {
        self.passages().map(|passage| passage.size.volume_of((passage.dug - passage.planned).max(Feet::ZERO))).sum()
    }

    fn has_run_out(&self, face: &Face) -> bool {
        face.daylight.is_some() && face.runs_out_by(self.dug(face.passage))
    }

    /// The height of the lowest floor, against the mine's mouth.
    fn deepest_ft(&self) -> f64 {
        self.passages().filter_map(Passage::lowest_ft).reduce(f64::min).unwrap_or(0.0)
    }

    /// The floor's height at a passage's end.
    fn height_of_end(&self, passage: PassageId) -> f64 {
        let dug = self.dug(passage);
        self.passage(passage).stretch_at(dug).height_at(dug)
    }

    /// The spot at this distance, with the passages laid end to end. A joint belongs to the earlier passage.
    fn spot_at(&self, distance: Feet) -> Spot {
        let (mut spot, mut left) = (Spot { passage: PassageId::FIRST, at: distance }, distance);
        for passage in self.passages().filter(|passage| passage.length_mined() > Feet::ZERO) {
            spot = Spot { passage: passage.id, at: left };
            if left <= passage.dug {
                break;
            }
            left -= passage.dug;
        }
        spot
    }

    /// The inverse of [`Self::spot_at`].
    fn distance_to(&self, spot: Spot) -> Feet {
        self.passages().take(spot.passage.0 as usize).map(Passage::length_mined).sum::<Feet>() + spot.at
    }
}

/// The measurements that every shift needs. Whatever digs keeps them up to date, so that no shift visits every passage.
#[derive(Component, Clone, Copy)]
pub struct Extent {
    pub length: Feet,
    pub volume: CubicFeet,
    /// See [`Network::deepest_ft`].
    pub deepest_ft: f64,
}

impl Extent {
    pub fn of(network: &impl Network) -> Self {
        let volume = network.passages().map(|passage| passage.size.volume_of(passage.length_mined())).sum();
        Self { length: network.length(), volume, deepest_ft: network.deepest_ft() }
    }

    /// Makes a passage longer by this much.
    pub fn dig(&mut self, passage: &mut Passage, feet: Feet) {
        self.length += feet;
        self.volume += passage.size.volume_of(passage.dug + feet) - passage.size.volume_of(passage.dug);
        passage.dug += feet;
    }

    /// Whether the workings are at the length limit, with a margin for digging before the next check.
    pub fn is_at_the_limit(self) -> bool {
        self.length + SECTION > Feet::whole(limits::WORKINGS_FT.into())
    }

    /// Takes account of a passage that may have got deeper.
    pub fn reach_down_to(&mut self, passage: &Passage) {
        self.deepest_ft = passage.lowest_ft().map_or(self.deepest_ft, |lowest| lowest.min(self.deepest_ft));
    }
}

impl PieceIndex {
    /// Of every passage as far as it has been laid out, its secret section included.
    pub fn of_all(network: &impl Network) -> Self {
        let reach = |passage: &Passage| passage.face.map_or(passage.planned, |face| network.face(face).reach());
        Self::of(network.passages().map(|passage| (passage, reach(passage))))
    }
}

/// Read access to the passages and faces of every mine.
#[derive(SystemParam)]
pub struct Networks<'w, 's> {
    passages: Query<'w, 's, &'static Passage>,
    faces: Query<'w, 's, &'static Face>,
}

impl<'s> Networks<'_, 's> {
    pub fn of<'a>(&'a self, workings: &'a Workings) -> LiveNetwork<'a, 's> {
        LiveNetwork { workings, passages: self.passages, faces: self.faces }
    }
}

/// Write access to the passages and faces of every mine.
#[derive(SystemParam)]
pub struct NetworksMut<'w, 's> {
    passages: Query<'w, 's, &'static mut Passage>,
    faces: Query<'w, 's, &'static mut Face>,
}

impl<'s> NetworksMut<'_, 's> {
    pub fn of<'a>(&'a self, workings: &'a Workings) -> LiveNetwork<'a, 's> {
        LiveNetwork { workings, passages: self.passages.as_readonly(), faces: self.faces.as_readonly() }
    }

    pub fn passage(&mut self, workings: &Workings, id: PassageId) -> Mut<'_, Passage> {
        self.passages.get_mut(workings.passage(id)).expect(LISTED)
    }

    /// A face, and the drift that it is the end of.
    pub fn face(&mut self, workings: &Workings, id: FaceId) -> (Mut<'_, Face>, Mut<'_, Passage>) {
        let face = self.faces.get_mut(workings.face(id)).expect(LISTED);
        let drift = self.passages.get_mut(workings.passage(face.passage));
        (face, drift.expect(LISTED))
    }
}

/// One mine in the world, while junctions are added to it.
pub struct LiveJoining<'a, 'w, 's, 'c, 'd> {
    pub workings: Mut<'a, Workings>,
    pub networks: &'a mut NetworksMut<'w, 's>,
    pub commands: &'a mut Commands<'c, 'd>,
}

impl Joinable for LiveJoining<'_, '_, '_, '_, '_> {
    fn passage_to_join(&self, id: PassageId) -> &Passage {
        self.networks.passages.get(self.workings.passage(id)).expect(LISTED)
    }

    fn junction_count(&self) -> usize {
        self.workings.junctions.len()
    }

    fn add_junction(&mut self, junction: Junction, spots: &[Spot]) {
        self.workings.junctions.push(self.commands.spawn(junction).id());
        for &Spot { passage, at } in spots {
            self.networks.passage(&self.workings, passage).add_stop(Stop { at, junction: junction.id });
        }
    }
}

/// Why looking up an entity that [`Workings`] lists cannot fail.
pub const LISTED: &str = "a claim's workings are spawned and despawned with it";

/// One mine's network, as it is in the world.
#[derive(Clone, Copy)]
pub struct LiveNetwork<'a, 's> {
    workings: &'a Workings,
    passages: Query<'a, 's, &'static Passage>,
    faces: Query<'a, 's, &'static Face>,
}

impl Network for LiveNetwork<'_, '_> {
    fn passages(&self) -> impl Iterator<Item = &Passage> {
        self.workings.passages.iter().map(|entity| self.passages.get(*entity).expect(LISTED))
    }

    fn faces(&self) -> impl Iterator<Item = &Face> {
        self.workings.faces.iter().map(|entity| self.faces.get(*entity).expect(LISTED))
    }

    fn passage(&self, id: PassageId) -> &Passage {
        self.passages.get(self.workings.passage(id)).expect(LISTED)
    }

    fn face(&self, id: FaceId) -> &Face {
        self.faces.get(self.workings.face(id)).expect(LISTED)
    }

    fn origin(&self) -> Origin {
        self.workings.origin
    }
}
