//! The records of the workings.

use crate::storing::{Stores, choice, record};
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::interned::Label;
use shiftboss_rules::units::{CubicFeet, Feet, ManWeeks};
use shiftboss_sim::common::ids::{FaceId, GangId, JunctionId, PassageId, VeinId};
use shiftboss_sim::workings::passages::RoomUse;
use shiftboss_sim::workings::sets::{Material, ShoringPriority};
use shiftboss_sim::workings::{floors, vein};
use std::collections::BTreeMap;

record!(WorkingsState stores shiftboss_sim::state::workings_state::WorkingsState {
    junctions: Vec<Junction>, passages: Vec<PassageState>, faces: Vec<FaceState>, veins: Vec<Vein>, origin: Origin,
});
record!(Origin stores shiftboss_sim::workings::passages::Origin {
    has_a_shaft: bool, depth: Feet, inherited: Feet, inherited_volume: CubicFeet,
});
record!(Junction stores shiftboss_sim::workings::passages::Junction { id: JunctionId, is_exit: bool });
record!(PassageState stores shiftboss_sim::state::workings_state::PassageState {
    passage: Passage, ages: Vec<u32>, sets: Vec<Option<ShoringSet>>,
});
record!(Passage stores shiftboss_sim::workings::passages::Passage {
    id: PassageId, name: String, size: CrossSection, off: Option<Spot>, line: Vec<Stretch>, planned: Feet,
    face: Option<FaceId>, stops: Vec<Stop>, dug: Feet, floors: Floors, used_as: Option<RoomUse>,
    part_of: Option<PartOfAPlace>,
});
record!(PartOfAPlace stores shiftboss_sim::workings::passages::PartOfAPlace {
    landmark: usize, part: usize, is_a_room: bool,
});
record!(Fixtures stores shiftboss_sim::workings::fixtures::Fixtures { doors: Vec<HungDoor>, notes: Vec<PinnedNote> });
record!(HungDoor stores shiftboss_sim::workings::fixtures::HungDoor { spot: Spot, kind: DoorKind });
record!(PinnedNote stores shiftboss_sim::workings::fixtures::PinnedNote { spot: Spot, text: String });
record!(Anchor stores shiftboss_sim::workings::anchors::Anchor { along: Option<Spot>, position: Option<Position> });
record!(Position stores shiftboss_sim::workings::anchors::Position { floor: [f64; 3], heading_deg: f64 });
record!(CrossSection stores shiftboss_rules::digging::CrossSection { width_ft: f64, height_ft: f64 });
record!(Stop stores shiftboss_sim::workings::passages::Stop { at: Feet, junction: JunctionId });
record!(Plans stores shiftboss_sim::workings::plans::Plans {
    waiting: Vec<Plan>, gangs_formed: u32, #[serde(default)] resting: Vec<GangId>, #[serde(default)] magic: Vec<Magic>,
});
record!(Magic stores shiftboss_sim::workings::plans::Magic {
    name: String, passage: PassageId, cu_ft: u32, cuts_rock: bool,
});
record!(Plan stores shiftboss_sim::workings::plans::Plan { passage: PassageId, gangs: Vec<GangId> });
record!(ShoringSet stores shiftboss_sim::workings::sets::ShoringSet { stood: ShiftNumber, material: Material });
record!(FaceState stores shiftboss_sim::state::workings_state::FaceState { face: Face, ahead: VeinAhead });
record!(Face stores shiftboss_sim::workings::vein::Face {
    id: FaceId, passage: PassageId, vein: VeinId, lead: Stretch, daylight: Option<Feet>, sought: bool,
});
record!(Stretch stores shiftboss_sim::workings::line::Stretch {
    from: Feet, length: Feet, course: Course, height_ft: f64, east_ft: f64, north_ft: f64,
});
record!(Course stores shiftboss_rules::digging::Course { heading_deg: f64, slope_deg: f64 });
record!(Vein stores shiftboss_sim::workings::vein::Vein { id: VeinId, life: ManWeeks, worked: ManWeeks });
record!(ShoringPlan stores shiftboss_sim::workings::sets::ShoringPlan {
    priority: ShoringPriority, material: Material, urgent: Vec<BayId>, hours: u32, sets_stood: u32, bracing_ft: f64,
    last_stood: Option<(ShiftNumber, BayId)>, #[serde(default)] left_bare: Vec<PassageId>,
});
record!(BayId stores shiftboss_sim::common::places::BayId { passage: PassageId, row: usize, column: usize });
record!(Heap stores shiftboss_sim::common::places::Heap { passage: PassageId, span: Span });
record!(Span stores shiftboss_rules::shoring::Span { from: Feet, to: Feet });
choice!(Closure stores shiftboss_sim::workings::obstacles::Closure {
    Held, LyingLow, Flooded, FoulAir, WalledUp, WalledOff, AtAMarker, Abandoned,
});
record!(Landmark stores shiftboss_sim::workings::landmarks::Landmark {
    setting: Setting, spot: Spot, anchor: Anchor, mood: Mood, door: Option<DoorKind>, name: Option<Label>,
});
choice!(Setting stores shiftboss_sim::workings::landmarks::Setting {
    Nothing, Tremor, Storm, Burrow, Spring, Tomb, Cave, Gate, Runes, Banners, Fire, Skulker, Wall, OldWorkings, Outpost,
    LowerGate,
});
record!(Spot stores shiftboss_sim::common::places::Spot { passage: PassageId, at: Feet });
choice!(Mood stores shiftboss_sim::workings::landmarks::Mood { Quiet, Stirred, Cleared, Sealed });
record!(Bend stores shiftboss_sim::workings::vein::Bend { turn_deg: f64, slope_deg: f64 });

/// How many bays have their floor at each height.
#[derive(Serialize, Deserialize)]
pub(crate) struct Floors(BTreeMap<i32, u32>);

impl Stores<floors::Floors> for Floors {
    fn store(model: &floors::Floors) -> Self {
        Self(model.clone().into())
    }

    fn load(self) -> floors::Floors {
        self.0.into()
    }
}

/// The sections that a forecast takes as known are never in a game that is saved.
#[derive(Serialize, Deserialize)]
pub(crate) struct VeinAhead {
    next_bend: Option<Bend>,
}

impl Stores<vein::VeinAhead> for VeinAhead {
    fn store(model: &vein::VeinAhead) -> Self {
        Self { next_bend: Stores::store(&model.next_bend) }
    }

    fn load(self) -> vein::VeinAhead {
        vein::VeinAhead { next_bend: self.next_bend.load(), known: Vec::new() }
    }
}
