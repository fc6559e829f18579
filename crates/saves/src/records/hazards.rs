//! The records of incidents, and of what only the DM knows.

use super::workings::{Anchor, Setting, Spot, Stretch};
use crate::storing::{choice, record};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::fight::Creature;
use shiftboss_rules::interned::Label;
use shiftboss_rules::units::{Feet, ManWeeks};
use shiftboss_sim::common::ids::{ClaimId, FaceId, IncidentId, PassageId, VeinId, WorkerId};
use shiftboss_sim::incidents::kind::HazardKind;

record!(IncidentState stores shiftboss_sim::state::IncidentState {
    incident: Incident, presets: Presets, band: Option<Band>,
});
record!(Incident stores shiftboss_sim::incidents::incident::Incident {
    id: IncidentId, claim: ClaimId, kind: HazardKind, phase: Phase, due: Option<ShiftNumber>, text: String,
    place: Place, setting: Setting, holds: Option<PassageId>, lying_low: bool, miners_armed: bool, won: Option<bool>,
    chosen: Option<u8>, passage_name: String, face: Option<FaceId>,
});
choice!(Phase stores shiftboss_sim::incidents::incident::Phase { Sign, Upon, Past });
choice!(Place stores shiftboss_sim::incidents::incident::Place { Camp, Outskirts, Below(spot: Spot) });
record!(Presets stores shiftboss_sim::incidents::hidden::Presets {
    hit_dice: Option<u32>, creature: Option<Creature>, count: Option<u32>, face: Option<FaceId>, won: Option<bool>,
    head_ft: Option<f64>, cu_ft: Option<f64>, who: Option<WorkerId>, scripted: bool, anchor: Option<Anchor>,
    passage: Option<PassageId>, name: Option<Label>, #[serde(default)] is_quiet: bool,
    #[serde(default)] is_drawn: bool,
});
record!(Band stores shiftboss_sim::incidents::incident::Band { creature: Creature, count: u32, slain: u32 });
record!(HiddenHazards stores shiftboss_sim::incidents::hidden::HiddenHazards {
    pockets: Vec<Pocket>, script: Vec<ScriptedEvent>, proposed: Vec<HazardKind>, #[serde(default)] markers: Vec<Marker>,
});
record!(Pocket stores shiftboss_sim::incidents::hidden::Pocket {
    kind: HazardKind, anchor: Anchor, met_at: Option<Spot>, presets: Presets, incident: Option<IncidentId>,
});
record!(ScriptedEvent stores shiftboss_sim::incidents::hidden::ScriptedEvent {
    week: u32, kind: HazardKind, presets: Presets,
});
record!(Secret stores shiftboss_sim::secrets::Secret {
    topic: Topic, words: String, points: Vec<[f64; 3]>, sections: Vec<Stretch>,
});
choice!(Topic stores shiftboss_sim::secrets::Topic {
    Life(man_weeks: ManWeeks), Vein(face_id: FaceId, feet: Feet), WaterTable,
    Pocket(hazard_kind: HazardKind, anchor: Anchor), BuriedVein(anchor: Anchor),
    LifeOf(vein: VeinId, man_weeks: ManWeeks), Spies, Thieves, Thefts,
    Scripted(week: u32, kind: HazardKind), Marker(anchor: Anchor),
});
record!(Marker stores shiftboss_sim::incidents::hidden::Marker {
    anchor: Anchor, note: String, stops: Option<PassageId>, is_heeded: bool,
});
