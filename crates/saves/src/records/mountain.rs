//! The records of a mountain.

use super::campaign::Reading;
use super::mine::Deposit;
use super::workings::Spot;
use crate::storing::{choice, record};
use shiftboss_mountain::leads::{LeadId, LeadState, SignSource};
use shiftboss_mountain::mountain::{Character, Skill};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::mountain::buildings::Building;
use shiftboss_rules::mountain::charters::Charter;
use shiftboss_rules::units::{Gp, ManWeeks, Shifts};
use shiftboss_sim::common::ids::{FaceId, GangId, IncidentId, PassageId};
use shiftboss_sim::incidents::kind::HazardKind;
use std::collections::BTreeMap;

record!(MountainState stores shiftboss_mountain::state::MountainState { mountain: Mountain, rock: HiddenRock });
record!(HiddenRock stores shiftboss_mountain::hidden::HiddenRock { causes: Vec<Cause> });
record!(Cause stores shiftboss_mountain::hidden::Cause { place: [f64; 3], content: Content, lead: Option<LeadId> });
choice!(Content stores shiftboss_mountain::hidden::Content {
    Vein { deposit: Deposit, life: ManWeeks, heading_deg: f64 }, Pocket(kind: HazardKind),
});
record!(Mountain stores shiftboss_mountain::mountain::Mountain {
    character: Character, leads: Vec<Lead>, bores: Vec<Bore>, veins: Vec<StruckVein>, gangs: Vec<Gang>,
    buildings: Vec<Built>, timbering: Timbering, groan: Option<Groan>, marches: Vec<March>, kept: Vec<Ware>,
    charters: Vec<Charter>, charters_on_offer: Vec<Charter>,  rival: Option<RivalMine>,
    skills: Vec<Skill>,
});
record!(Lead stores shiftboss_mountain::leads::Lead {
    id: LeadId, hint: Hint, seen: ShiftNumber, signs: Vec<Sign>, place: [f64; 3], doubt_ft: f64,
    assay: Option<Deposit>, reading: Option<Reading>, state: LeadState,
});
choice!(Hint stores shiftboss_mountain::leads::Hint { Ore(ware: Ware), Damp, Draught, Knocking });
record!(Sign stores shiftboss_mountain::leads::Sign {
    source: SignSource, place: [f64; 3], bearing: Option<[f64; 3]>, spread_deg: f64, distance_ft: [f64; 2],
});
record!(Bore stores shiftboss_mountain::bores::Bore {
    start: [f64; 3], end: [f64; 3], begun: ShiftNumber, ends: ShiftNumber, price: Gp,
});
record!(StruckVein stores shiftboss_mountain::strikes::StruckVein {
    name: String, spot: Spot, struck: ShiftNumber, reading: Option<Reading>, is_spent: bool,
});
record!(Gang stores shiftboss_mountain::gangs::Gang {
    id: GangId, name: String, works: Vec<Work>, idle_since: Option<ShiftNumber>,
});
choice!(Work stores shiftboss_mountain::gangs::Work { Plan(passage: PassageId), Face(face: FaceId) });
record!(Built stores shiftboss_mountain::buildings::Built { building: Building, site: BuildingSite, when: ShiftNumber });
choice!(BuildingSite stores shiftboss_mountain::buildings::BuildingSite { Plot(plot: [i32; 2]), Below(spot: Spot) });
record!(Timbering stores shiftboss_mountain::timber::Timbering {
    drives: bool, drifts: bool, chosen: BTreeMap<PassageId, bool>,
});
record!(Groan stores shiftboss_mountain::groans::Groan {
    spot: Spot, percent: u32, since: ShiftNumber, under: Vec<GangId>, behind: Vec<GangId>, air: Option<Shifts>, is_heeded: bool,
});
record!(March stores shiftboss_mountain::marches::March {
    incident: IncidentId, wants_the_store: bool, way: Vec<Spot>, tries: u32,
});
record!(RivalMine stores shiftboss_mountain::rival::RivalMine {
    line: Vec<[f64; 3]>, toward: Option<LeadId>, busy_until: u32,
});
