//! A hazard that is under way, as everyone at the mine can see it.

use super::{EventKind, Given};
use crate::rules::calendar::ShiftNumber;
use crate::rules::doors::DoorKind;
use crate::rules::fight::Creature;
use crate::rules::units::Feet;
use crate::sim::crew::Worker;
use crate::sim::openings::Mood;
use crate::sim::workings::{Passage, Spot};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Phase {
    Sign,
    Upon,
    Past,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Place {
    Camp,
    /// Within sight of the camp, and some way off.
    Outskirts,
    Below(Spot),
}

/// What the scene shows there, apart from any creatures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Setting {
    Nothing,
    Tremor,
    Storm,
    Burrow,
    Spring,
    Tomb,
    Cave,
    Gate,
    Runes,
    Banners,
    /// The camp is being put to the torch.
    Fire,
    /// Someone of the crew slips away.
    Skulker,
    Wall,
    OldWorkings,
    Outpost,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Band {
    pub creature: Creature,
    pub count: u32,
    pub slain: u32,
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.creature.counted(self.count))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Incident {
    pub id: u32,
    pub kind: EventKind,
    pub phase: Phase,
    /// When the phase ends. What lies in the rock waits to be dug into.
    pub due: Option<ShiftNumber>,
    /// How things stand, in a sentence or two.
    pub text: String,
    pub place: Place,
    pub setting: Setting,
    pub band: Option<Band>,
    /// The passage that nobody can work while it stays.
    pub holds: Option<Passage>,
    pub lying_low: bool,
    pub miners_armed: bool,
    /// Whether the defenders won the last fight.
    pub won: Option<bool>,
    /// The hazard's own choice that was taken, if it goes on after it.
    pub chosen: Option<u8>,
    /// Secret, and left out of the players' view.
    pub given: Given,
}

impl Incident {
    pub fn spot(&self) -> Option<Spot> {
        if let Place::Below(spot) = self.place { Some(spot) } else { None }
    }

    pub fn passage(&self) -> Passage {
        self.spot().map_or(Passage::Shaft, |spot| spot.passage)
    }

    /// Against a strain on the roof, the crew need only be up for the week that it lasts.
    pub fn stops_the_work(&self) -> bool {
        self.lying_low && (self.phase == Phase::Upon || !self.kind.threat().strains)
    }

    /// "9 orcs", "A troll".
    pub fn who(&self) -> String {
        self.band.map_or("They".into(), crate::rules::words::capitalised)
    }

    pub fn verb(&self, one: &'static str, several: &'static str) -> &'static str {
        if self.band.is_some_and(|band| band.count == 1) { one } else { several }
    }
}

/// Something opened or built in the workings, which stays.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Landmark {
    pub setting: Setting,
    pub spot: Spot,
    /// Where it lay in the rock, which with the seed decides what is inside. The face may have gone a little past that.
    #[serde(default)]
    pub lay_at: Feet,
    #[serde(default)]
    pub mood: Mood,
    /// One that the mine has hung to keep its dwellers in.
    #[serde(default)]
    pub door: Option<DoorKind>,
}

impl Landmark {
    pub fn at(spot: Spot, setting: Setting) -> Self {
        Self { setting, spot, lay_at: spot.at, mood: Mood::Quiet, door: None }
    }
}

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Perils {
    /// In the order that they began.
    pub incidents: Vec<Incident>,
    pub landmarks: Vec<Landmark>,
    /// The kind and the first shift of every incident that has been seen. An incident's id is its place here.
    pub record: Vec<(EventKind, ShiftNumber)>,
    pub last_thief: Option<(ShiftNumber, Worker)>,
    /// What the DM has let the players know.
    #[serde(default)]
    pub revealed: Vec<crate::sim::dm::Secret>,
    /// A campaign's claim that is kept and not worked. Nothing comes to it.
    #[serde(default)]
    pub deserted: bool,
}

impl Perils {
    pub fn a_band_is_coming(&self) -> bool {
        self.incidents.iter().any(|it| it.phase == Phase::Sign && it.due.is_some() && it.kind.is_fought())
    }
}
