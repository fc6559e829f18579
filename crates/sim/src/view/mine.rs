//! A mine's view, and the workings in it.

use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::common::ids::{ClaimId, FaceId, JunctionId, PassageId};
use crate::common::journal::Tally;
use crate::common::places::{BayId, Heap};
use crate::common::produce::Produce;
use crate::common::rulebook::Rulebook;
use crate::common::shared_vec::SharedVec;
use crate::digging::gorge;
use crate::incidents::incident::Incident;
use crate::ore::output::tally_of;
use crate::ore::stock::Stock;
use crate::people::assignments::{Assignments, Worksite};
use crate::roof::cave_in::Roof;
use crate::view::affairs::{AffairsReader, AffairsView};
use crate::view::crew::{CrewReader, WorkerView};
use crate::workings::landmarks::OpeningId;
use crate::workings::network::{LISTED, Network, Networks};
use crate::workings::obstacles::{Closure, Closures};
use crate::workings::passages::{Junction, Passage, Workings};
use crate::workings::routes::Access;
use crate::workings::sets::{Bays, Shoring, ShoringPlan, ShoringSet};
use crate::workings::vein::{Sections, Vein, VeinSegment};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use serde::{Deserialize, Serialize};
use shiftboss_rules::units::{Feet, Gp, ManWeeks};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MineView {
    pub claim: Claim,
    /// How far down the shaft meets the vein.
    pub depth: Feet,
    /// The way that face 1 sets out from the shaft.
    pub bearing_deg: f64,
    /// These three are in the order of their ids.
    pub junctions: Vec<Junction>,
    pub passages: Vec<PassageView>,
    pub faces: Vec<FaceView>,
    pub heaps: Vec<Heap>,
    pub closures: Closures,
    pub crew: Vec<WorkerView>,
    pub shoring: ShoringPlan,
    pub bare_bays: usize,
    pub next_to_shore: Option<BayId>,
    /// The weekly chance of a cave-in from the shoring alone.
    pub cave_in_percent: Option<u32>,
    /// The chance of a cave-in including this week's quakes, rain and burrowers.
    pub chance_this_week: Option<u32>,
    /// Points of strain added since this week's check, which count toward the next.
    pub later_strain: u32,
    pub tally: Tally,
    pub mined: Produce,
    /// Work on a gem vein whose stones are rolled at the week's end.
    pub unweighed: ManWeeks,
    pub affairs: AffairsView,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PassageView {
    pub id: PassageId,
    pub from: JunctionId,
    pub to: Option<JunctionId>,
    pub dug: Feet,
    pub run_out: bool,
    /// What closes it, or a passage that leads to it.
    pub closure: Option<Closure>,
    /// The sections that have been dug into. The shaft has none.
    pub sections: SharedVec<VeinSegment>,
    /// For each whole bay, its set.
    pub sets: SharedVec<Option<ShoringSet>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FaceView {
    pub id: FaceId,
    /// Where a digger who is posted to it would work now.
    pub worksite: Worksite,
    /// The price of the search and of the bridge, if the vein may be sought across a gorge.
    pub gorge: Option<[Gp; 2]>,
}

impl MineView {
    pub fn passage(&self, id: PassageId) -> &PassageView {
        &self.passages[id.0 as usize]
    }

    pub fn face(&self, id: FaceId) -> &FaceView {
        &self.faces[self.faces.partition_point(|face| face.id < id)]
    }

    pub fn passage_ids(&self) -> impl DoubleEndedIterator<Item = PassageId> + Clone + use<> {
        (0..self.passages.len() as u32).map(PassageId)
    }

    pub fn face_ids(&self) -> impl DoubleEndedIterator<Item = FaceId> + Clone {
        self.faces.iter().map(|face| face.id)
    }

    /// The open place whose way in this incident's band holds.
    pub fn opening_held_by(&self, incident: &Incident) -> Option<OpeningId> {
        let mut places = self.affairs.landmarks.iter();
        let found = places.position(|place| place.lies_open() && incident.holds_the_way_into(*place));
        found.map(|nth| OpeningId(self.claim.id, nth))
    }

    pub fn length(&self) -> Feet {
        self.passages.iter().map(|passage| passage.dug).sum()
    }

    pub fn bays(&self) -> usize {
        self.passages.iter().map(|passage| passage.sets.len()).sum()
    }

    pub fn sets(&self) -> usize {
        self.bays() - self.bare_bays
    }

    pub fn wages_owed(&self) -> Gp {
        self.crew.iter().map(|member| member.owed).sum()
    }

    /// Over, with the crew gone and the last stones counted.
    pub fn is_finished(&self) -> bool {
        self.claim.crew_paid_off && self.unweighed == ManWeeks::ZERO
    }
}

/// It reads derived components, so the world must have been settled since it last changed.
#[derive(SystemParam)]
pub struct MineReader<'w, 's> {
    rulebook: Res<'w, Rulebook>,
    claims: Claims<
        'w,
        's,
        (
            &'static Claim,
            &'static Workings,
            Access,
            &'static Shoring,
            &'static Roof,
            &'static Stock,
            &'static Assignments,
        ),
    >,
    networks: Networks<'w, 's>,
    junctions: Query<'w, 's, &'static Junction>,
    veins: Query<'w, 's, &'static Vein>,
    bays: Query<'w, 's, &'static Bays>,
    sections: Query<'w, 's, &'static Sections>,
    crews: CrewReader<'w, 's>,
    affairs: AffairsReader<'w, 's>,
}

impl MineReader<'_, '_> {
    pub fn of(&self, id: ClaimId) -> MineView {
        let (claim, workings, access, shoring, roof, stock, assignments) = self.claims.get(id);
        let (network, vein) = (self.networks.of(workings), self.veins.get(workings.first_vein()).expect(LISTED));
        let sections_of = |face| self.sections.get(workings.face(face)).expect(LISTED).list();
        let passage = |&Passage { id, from, to, dug, .. }: &Passage| {
            let mut sections = id.face().map(sections_of).cloned().unwrap_or_default();
            sections.truncate(sections.partition_point(|section| section.from < dug));
            PassageView {
                id,
                from,
                to,
                dug,
                run_out: id.face().is_some_and(|face| network.has_run_out(network.face(face))),
                closure: access.closure(id),
                sections,
                sets: self.bays.get(workings.passage(id)).expect(LISTED).sets().clone(),
            }
        };
        let face = |&(id, worksite): &(FaceId, Worksite)| {
            let bridge = gorge::bridge(claim, &network, access.closures, network.face(id));
            FaceView { id, worksite, gorge: bridge.map(|spans| gorge::price(spans.len(), &self.rulebook.rules)) }
        };
        let cave_in_percent = shoring.cave_in_percent(&self.rulebook.rules);
        MineView {
            claim: claim.clone(),
            depth: network.depth(),
            bearing_deg: sections_of(FaceId::ONE)[0].course.heading_deg,
            junctions: self.junctions.iter_many(&workings.junctions).copied().collect(),
            passages: network.passages().map(passage).collect(),
            faces: assignments.worksites.iter().map(face).collect(),
            heaps: access.rubble.heaps.clone(),
            closures: access.closures.clone(),
            crew: self.crews.of(id),
            shoring: shoring.plan.clone(),
            bare_bays: shoring.bare_count(),
            next_to_shore: shoring.next_to_shore(access),
            cave_in_percent,
            chance_this_week: cave_in_percent.map(|percent| roof.chance(percent)),
            later_strain: roof.later_strain,
            tally: tally_of(&network, vein, stock, shoring),
            mined: stock.mined.clone(),
            unweighed: vein.worked - stock.counted,
            affairs: self.affairs.of(id, &network),
        }
    }
}
