//! Measurements of one mine's passages and faces, taken from the world or from a saved state alike.

use crate::common::ids::{FaceId, PassageId};
use crate::common::places::Spot;
use crate::workings::passages::{Passage, Workings};
use crate::workings::vein::Face;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use shiftboss_rules::digging::SECTION;
use shiftboss_rules::limits;
use shiftboss_rules::units::Feet;

pub trait Network {
    /// In the order of their ids.
    fn passages(&self) -> impl Iterator<Item = &Passage>;

    /// In the order of their ids.
    fn faces(&self) -> impl Iterator<Item = &Face>;

    fn passage(&self, id: PassageId) -> &Passage;

    fn face(&self, id: FaceId) -> &Face;

    /// See [`Workings::inherited`].
    fn inherited(&self) -> Feet;

    fn dug(&self, passage: PassageId) -> Feet {
        self.passage(passage).dug
    }

    fn end_of(&self, passage: PassageId) -> Spot {
        self.passage(passage).end()
    }

    /// How far down the shaft meets the vein.
    fn depth(&self) -> Feet {
        self.passage(PassageId::SHAFT).planned_length().unwrap_or_default()
    }

    fn has_reached_the_vein(&self) -> bool {
        self.dug(PassageId::SHAFT) >= self.depth()
    }

    fn length(&self) -> Feet {
        self.passages().map(|passage| passage.dug).sum()
    }

    /// The length that this crew has dug.
    fn dug_here(&self) -> Feet {
        self.length() - self.inherited()
    }

    fn has_run_out(&self, face: &Face) -> bool {
        face.daylight.is_some() && face.runs_out_by(self.dug(face.id.drift()))
    }

    /// The height of the lowest floor, against the mine's mouth.
    fn deepest_ft(&self) -> f64 {
        self.passages().filter_map(Passage::lowest_ft).reduce(f64::min).unwrap_or(0.0)
    }

    /// The floor's height at a passage's end.
    fn height_of_end(&self, passage: PassageId) -> f64 {
        let dug = self.dug(passage);
        passage.face().map_or(-dug.get(), |face| self.face(face).lead.height_at(dug))
    }

    /// The spot at this distance, with the passages laid end to end. A joint belongs to the earlier passage.
    fn spot_at(&self, distance: Feet) -> Spot {
        let (mut spot, mut left) = (Spot { passage: PassageId::SHAFT, at: distance }, distance);
        for passage in self.passages() {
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
        self.passages().take(spot.passage.0 as usize).map(|passage| passage.dug).sum::<Feet>() + spot.at
    }
}

/// The measurements that every shift needs. Whatever digs keeps them up to date, so that no shift visits every passage.
#[derive(Component, Clone, Copy)]
pub struct Extent {
    pub length: Feet,
    /// See [`Network::deepest_ft`].
    pub deepest_ft: f64,
}

impl Extent {
    pub fn of(network: &impl Network) -> Self {
        Self { length: network.length(), deepest_ft: network.deepest_ft() }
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
        let drift = self.passages.get_mut(workings.passage(id.drift()));
        (self.faces.get_mut(workings.face(id)).expect(LISTED), drift.expect(LISTED))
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
        self.workings.faces.iter().map(|(_, entity)| self.faces.get(*entity).expect(LISTED))
    }

    fn passage(&self, id: PassageId) -> &Passage {
        self.passages.get(self.workings.passage(id)).expect(LISTED)
    }

    fn face(&self, id: FaceId) -> &Face {
        self.faces.get(self.workings.face(id)).expect(LISTED)
    }

    fn inherited(&self) -> Feet {
        self.workings.inherited
    }
}
