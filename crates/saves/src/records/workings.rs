//! The records of the workings.

use crate::storing::{Stores, choice, record};
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::units::{Feet, ManWeeks};
use shiftboss_sim::common::ids::{ClaimId, FaceId, JunctionId, PassageId, VeinId};
use shiftboss_sim::workings::sets::{Material, ShoringPriority};
use shiftboss_sim::workings::{floors, vein};
use std::collections::BTreeMap;

record!(WorkingsState stores shiftboss_sim::state::workings_state::WorkingsState {
    junctions: Vec<Junction>, passages: Vec<PassageState>, faces: Vec<FaceState>, veins: Vec<Vein>, inherited: Feet,
});
record!(Junction stores shiftboss_sim::workings::passages::Junction { id: JunctionId, is_exit: bool });
record!(PassageState stores shiftboss_sim::state::workings_state::PassageState {
    passage: Passage, ages: Vec<u32>, sets: Vec<Option<ShoringSet>>,
});
record!(Passage stores shiftboss_sim::workings::passages::Passage {
    id: PassageId, shape: Shape, from: JunctionId, to: Option<JunctionId>, dug: Feet, floors: Floors,
});
choice!(Shape stores shiftboss_sim::workings::passages::Shape { Shaft { depth: Feet }, Drift });
record!(ShoringSet stores shiftboss_sim::workings::sets::ShoringSet { stood: ShiftNumber, material: Material });
record!(FaceState stores shiftboss_sim::state::workings_state::FaceState {
    face: Face, sections: Vec<VeinSegment>, ahead: VeinAhead,
});
record!(Face stores shiftboss_sim::workings::vein::Face {
    id: FaceId, vein: VeinId, lead: VeinSegment, daylight: Option<Feet>, sought: bool,
});
record!(VeinSegment stores shiftboss_sim::workings::vein::VeinSegment {
    claim: ClaimId, face: FaceId, from: Feet, length: Feet, course: Course, height_ft: f64, east_ft: f64, north_ft: f64,
});
record!(Course stores shiftboss_rules::digging::Course { heading_deg: f64, slope_deg: f64 });
record!(Vein stores shiftboss_sim::workings::vein::Vein { id: VeinId, life: ManWeeks, worked: ManWeeks });
record!(ShoringPlan stores shiftboss_sim::workings::sets::ShoringPlan {
    priority: ShoringPriority, material: Material, urgent: Vec<BayId>, hours: u32, sets_stood: u32, bracing_ft: u64,
    last_stood: Option<(ShiftNumber, BayId)>,
});
record!(BayId stores shiftboss_sim::common::places::BayId { passage: PassageId, nth: usize });
record!(Heap stores shiftboss_sim::common::places::Heap { passage: PassageId, span: Span });
record!(Span stores shiftboss_rules::shoring::Span { from: Feet, to: Feet });
choice!(Closure stores shiftboss_sim::workings::obstacles::Closure {
    Held, LyingLow, Flooded, FoulAir, WalledUp, Abandoned,
});
record!(Landmark stores shiftboss_sim::workings::landmarks::Landmark {
    setting: Setting, spot: Spot, lay_at: Feet, mood: Mood, door: Option<DoorKind>,
});
choice!(Setting stores shiftboss_sim::workings::landmarks::Setting {
    Nothing, Tremor, Storm, Burrow, Spring, Tomb, Cave, Gate, Runes, Banners, Fire, Skulker, Wall, OldWorkings, Outpost,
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
