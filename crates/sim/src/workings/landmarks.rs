//! What has been opened or built in the workings, and stays: tombs, caves and walls.

use crate::claim::index::Claims;
use crate::common::context::ShiftContext;
use crate::common::ids::{ClaimId, PassageId};
use crate::common::journal::News;
use crate::common::order::{Refusal, refuse};
use crate::common::places::Spot;
use crate::workings::anchors::Anchor;
use crate::workings::network::{Network, Networks};
use crate::workings::obstacles::{Closure, Closures, set_closed};
use crate::workings::passages::{Passage, Workings};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::exploring::DungeonKind;
use shiftboss_rules::interned::Label;
use shiftboss_rules::named::Named;

/// What the scene shows at an incident or a landmark, apart from any creatures.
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
    /// A gate to the lower planes. The other leads to a plane of fire.
    LowerGate,
}

impl Setting {
    pub fn of(place: DungeonKind) -> Self {
        [Self::Tomb, Self::Cave, Self::OldWorkings, Self::Outpost][place as usize]
    }
}

/// Identifies a landmark by its mine and its place in that mine's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct OpeningId(pub ClaimId, pub usize);

/// How things stand in a place that has been opened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Mood {
    #[default]
    Quiet,
    /// A party has roused its dwellers and left some alive.
    Stirred,
    Cleared,
    /// There is no way in, or nothing to go in for.
    Sealed,
}

impl Mood {
    pub fn in_words(self) -> &'static str {
        ["quiet", "stirred up", "cleared", "sealed"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Landmark {
    pub setting: Setting,
    pub spot: Spot,
    /// Where it lay in the rock, which with the seed decides what is inside. The face may have gone a little past that.
    pub anchor: Anchor,
    pub mood: Mood,
    /// A door that the mine has hung to keep the place's dwellers in.
    pub door: Option<DoorKind>,
    /// What the DM calls it.
    pub name: Option<Label>,
}

impl Landmark {
    pub fn at(spot: Spot, setting: Setting) -> Self {
        Self { setting, spot, anchor: Anchor::along(spot), mood: Mood::Quiet, door: None, name: None }
    }

    /// None for what cannot be explored, such as a wall.
    pub fn kind(self) -> Option<DungeonKind> {
        DungeonKind::ALL.iter().copied().find(|kind| Setting::of(*kind) == self.setting)
    }

    pub fn lies_open(self) -> bool {
        self.kind().is_some() && self.mood != Mood::Sealed
    }

    /// "The tomb 120 ft along drift 1". The passage is that of its spot.
    pub fn title(self, passage: &Passage) -> String {
        let place = passage.place_in_words(self.spot.at);
        match self.name {
            Some(name) => format!("{} ({place})", name.get()),
            None => format!("The {} {place}", self.kind().map_or("place", Named::name)),
        }
    }

    /// "stirred up, behind the mine's iron door".
    pub fn state_in_words(self) -> String {
        let door = self.door.map(|door| format!(", behind the mine's {}", door.in_full()));
        format!("{}{}", self.mood.in_words(), door.unwrap_or_default())
    }
}

/// A mine's landmarks, in the order that they were made. None is ever removed.
#[derive(Component, Clone, Debug, Default)]
pub struct Landmarks(pub Vec<Landmark>);

impl Landmarks {
    /// The `nth`, if it is a place that can be gone into.
    pub fn open_place(&self, nth: usize) -> Result<Landmark, Refusal> {
        let found = self.0.get(nth).copied().filter(|landmark| landmark.lies_open());
        found.map_or_else(|| refuse("No such place lies open."), Ok)
    }
}

/// Builds a wall across a drift's end. Its face is lost, and every place that opens off it is sealed.
pub fn wall_up(
    In((claim, passage)): In<(ClaimId, PassageId)>,
    mut context: ShiftContext,
    mut claims: Claims<(&Workings, &mut Closures, &mut Landmarks)>,
    networks: Networks,
) {
    let (workings, mut closures, mut landmarks) = claims.get_mut(claim);
    set_closed(&mut closures, passage, Closure::WalledUp, true);
    let behind = landmarks.0.iter_mut().filter(|landmark| landmark.spot.passage == passage && landmark.lies_open());
    behind.for_each(|landmark| landmark.mood = Mood::Sealed);
    landmarks.0.push(Landmark::at(networks.of(workings).end_of(passage), Setting::Wall));
    context.tell(claim, News::Work, format!("The end of {} is walled up.", networks.of(workings).name(passage)));
}
