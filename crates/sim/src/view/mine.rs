//! A mine's view, and the workings in it.

use crate::claim::Claim;
use crate::common::ids::{FaceId, PassageId, VeinId};
use crate::common::journal::Tally;
use crate::common::places::{BayId, Heap, Spot};
use crate::common::produce::Produce;
use crate::common::rulebook::Options;
use crate::incidents::incident::Incident;
use crate::people::assignments::Worksite;
use crate::people::estimates::{Estimate, Estimator};
use crate::people::worker::Post;
use crate::view::affairs::{AffairsView, StockView};
use crate::view::crew::WorkerView;
use crate::view::workings::{JunctionView, PassageView};
use crate::workings::anchors::Position;
use crate::workings::fixtures::Fixtures;
use crate::workings::landmarks::{Landmark, OpeningId};
use crate::workings::meetings::PieceIndex;
use crate::workings::obstacles::{Closure, Closures};
use crate::workings::passages::{Passage, Stop};
use crate::workings::plans::{Magic, Plans};
use crate::workings::sets::ShoringPlan;
use serde::{Deserialize, Serialize};
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::digging::CrossSection;
use shiftboss_rules::find::Deposit;
use shiftboss_rules::people::{Job, Race};
use shiftboss_rules::units::{Feet, Gp, ManWeeks};
use std::sync::Arc;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MineView {
    pub claim: Claim,
    /// How far under the first mouth the find lies.
    pub depth: Feet,
    /// Its first passage is a shaft, and the next two are the drifts from its foot.
    pub has_a_shaft: bool,
    /// How many ways out are open.
    pub exits: usize,
    /// The passages that wait to be dug, in order.
    pub plans: Plans,
    /// These three are in the order of their ids.
    pub junctions: Arc<[JunctionView]>,
    pub passages: Vec<Arc<PassageView>>,
    pub faces: Vec<FaceView>,
    /// The veins that have been struck since the find.
    pub further_veins: Vec<FurtherVein>,
    /// Those that are known to lie in the rock.
    pub veins_to_dig_to: Vec<(Deposit, Position)>,
    pub fixtures: Fixtures,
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
    /// Work on gem veins whose stones are rolled at the week's end.
    pub unweighed: ManWeeks,
    pub affairs: AffairsView,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FaceView {
    pub id: FaceId,
    pub passage: PassageId,
    pub vein: VeinId,
    /// Where a digger who is posted to it would work now.
    pub worksite: Worksite,
    /// The price of the search and of the bridge, if the vein may be sought across a gorge.
    pub gorge: Option<[Gp; 2]>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FurtherVein {
    pub id: VeinId,
    pub worked: ManWeeks,
    pub mined: Produce,
    pub stock: StockView,
}

impl MineView {
    /// The stock from each vein, the find's first.
    pub fn stocks(&self) -> impl Iterator<Item = (&Deposit, &StockView)> {
        let stocks = [&self.affairs.stock].into_iter().chain(self.further_veins.iter().map(|vein| &vein.stock));
        self.claim.deposits().map(|(_, deposit)| deposit).zip(stocks)
    }

    pub fn has_stock(&self) -> bool {
        self.stocks().any(|(_, stock)| !stock.is_empty())
    }

    /// What all the stock would fetch as it is.
    pub fn stock_as_it_is(&self) -> Gp {
        self.stocks().map(|(_, stock)| stock.as_it_is).sum()
    }

    /// What the vein holds that this passage follows. For any other passage, it is the find.
    pub fn deposit_along(&self, passage: PassageId) -> &Deposit {
        self.claim.deposit_of(self.passage(passage).face.map_or(VeinId::FIND, |face| self.face(face).vein))
    }

    /// Of all that is dug or planned.
    pub fn pieces(&self) -> PieceIndex {
        PieceIndex::of(self.passages.iter().map(|view| (&view.passage, view.known_length())))
    }

    /// Those who are to dig an unfinished passage, now or after other plans.
    pub fn diggers_of(&self, passage: PassageId) -> impl Iterator<Item = &WorkerView> {
        let (plan, face) = (self.plans.waiting.iter().find(|plan| plan.passage == passage), self.passage(passage).face);
        let digs_it = move |post: Post| match plan {
            Some(plan) => {
                post.gang.is_some_and(|gang| plan.gangs.contains(&gang))
                    || face == Some(post.face) && self.plan_of(post).is_none()
            }
            // The shaft is no plan, and is sunk by all who have none.
            None => self.plan_of(post).is_none(),
        };
        self.crew.iter().filter(move |member| member.post.job == Job::Dig && digs_it(member.post))
    }

    /// For what is left of a plan, if those of these workers who are fit were to dig it from now on.
    pub fn estimate<'a>(
        &self,
        plan: &Passage,
        gang: impl Iterator<Item = &'a WorkerView>,
        now: ShiftNumber,
        (rules, options): (&Rules, &Options),
    ) -> Option<Estimate> {
        self.estimate_with_magic(plan, gang, self.plans.magic_at(plan.id), now, (rules, options))
    }

    /// The same, if magic were to dig this much there each day.
    pub fn estimate_with_magic<'a>(
        &self,
        plan: &Passage,
        gang: impl Iterator<Item = &'a WorkerView>,
        magic_cu_ft: u32,
        now: ShiftNumber,
        (rules, options): (&Rules, &Options),
    ) -> Option<Estimate> {
        let gang: Vec<_> = gang.filter(|member| member.is_fit()).collect();
        let posts: Vec<_> =
            gang.iter().map(|member| (member.worker.race, Post { job: Job::Dig, ..member.post })).collect();
        let estimate = self.estimate_with(plan, &posts, magic_cu_ft, now, (rules, options))?;
        Some(estimate.paying(gang.iter().map(|member| member.worker.monthly_wage(Job::Dig, rules)).sum()))
    }

    /// Whether there is anything for this magic to dig now.
    pub fn has_work_for(&self, magic: &Magic) -> bool {
        let passage = self.passage(magic.passage);
        let has_a_face = passage.face.is_some() && !passage.run_out && !self.claim.stage.is_over();
        magic.cuts_rock && (passage.is_unfinished() || has_a_face)
            || self.heaps.iter().any(|heap| heap.passage == passage.id)
    }

    /// The same for a gang that need not have been hired yet.
    pub fn estimate_with(
        &self,
        plan: &Passage,
        gang: &[(Race, Post)],
        magic_cu_ft: u32,
        now: ShiftNumber,
        (rules, options): (&Rules, &Options),
    ) -> Option<Estimate> {
        let (searches, material) = (self.affairs.management.searches, self.shoring.material);
        Estimator { claim: &self.claim, rules, options, now, searches, material, magic_cu_ft }.estimate(
            plan,
            self.haul_of(plan, options),
            gang,
        )
    }

    fn haul_of(&self, plan: &Passage, options: &Options) -> Feet {
        if options.haul { self.haul_from(plan) } else { Feet::ZERO }
    }

    /// How far a plan's spoil has to be hauled from its start, if the haul counts.
    fn haul_from(&self, plan: &Passage) -> Feet {
        plan.off.map_or(Feet::ZERO, |start| self.distance_out(start))
    }

    /// How far it is from a spot to the nearest way out, if the haul counts.
    pub fn distance_out(&self, Spot { passage, at }: Spot) -> Feet {
        let parent = self.passage(passage);
        let by_way_of =
            |stop: &Stop| Some(self.junctions[stop.junction.index()].distance_out? + at.max(stop.at) - at.min(stop.at));
        let shortest = parent.stops.iter().filter(|stop| stop.at <= parent.dug).filter_map(by_way_of).min();
        shortest.unwrap_or_else(|| self.haul_from(parent) + at)
    }

    /// Those that the miners have dug or are to dig, and so not the parts of any place.
    pub fn own_passages(&self) -> impl DoubleEndedIterator<Item = &PassageView> + Clone {
        self.kept_passages().filter(|passage| passage.part_of.is_none())
    }

    /// Whether any of this place has become a passage of the mine.
    pub fn shows_the_parts_of(&self, place: Landmark) -> bool {
        let mut parts = self.passages.iter().filter_map(|passage| passage.part_of);
        parts.any(|part| self.affairs.landmarks[part.landmark] == place)
    }

    pub fn is_walled_off(&self, passage: PassageId) -> bool {
        self.closures.has(passage, Closure::WalledOff)
    }
    pub fn passage(&self, id: PassageId) -> &PassageView {
        &self.passages[id.0 as usize]
    }

    pub fn face(&self, id: FaceId) -> &FaceView {
        &self.faces[id.index()]
    }

    /// The passage that this face is the end of.
    pub fn drift(&self, face: FaceId) -> &PassageView {
        self.passage(self.face(face).passage)
    }

    pub fn name(&self, passage: PassageId) -> &str {
        &self.passage(passage).name
    }

    pub fn place_in_words(&self, spot: Spot) -> String {
        self.passage(spot.passage).place_in_words(spot.at)
    }

    /// "The tomb 120 ft along drift 1".
    pub fn title_of(&self, place: Landmark) -> String {
        place.title(self.passage(place.spot.passage))
    }

    pub fn is_the_shaft(&self, passage: PassageId) -> bool {
        self.has_a_shaft && passage == PassageId::FIRST
    }

    /// The way that the first passage sets out or, from a shaft, the first drift.
    pub fn bearing_deg(&self) -> f64 {
        self.passages[usize::from(self.has_a_shaft)].line[0].course.heading_deg
    }

    /// In the order of their ids.
    pub fn every_passage(&self) -> impl DoubleEndedIterator<Item = &PassageView> + ExactSizeIterator + Clone {
        self.passages.iter().map(Arc::as_ref)
    }

    /// All but those that have been rubbed out.
    pub fn kept_passages(&self) -> impl DoubleEndedIterator<Item = &PassageView> + Clone {
        self.every_passage().filter(|passage| !passage.is_rubbed_out())
    }

    /// The plan that a digger with this post is to work at now, if his gang has one.
    pub fn plan_of(&self, post: Post) -> Option<&PassageView> {
        let gang = post.gang.filter(|_| post.job == Job::Dig)?;
        Some(self.passage(self.plans.first_of(gang, &self.closures, |id| &self.passage(id).passage)?))
    }

    /// What someone with this post is there to do: "dig face 1", "dig North gallery", "pan", "guard".
    pub fn work_in_words(&self, post: Post) -> String {
        match self.plan_of(post) {
            _ if post.job == Job::AtLeisure => "do as he likes".into(),
            _ if post.job != Job::Dig || self.claim.site.is_placer() => post.work(self.claim.site).into(),
            Some(plan) => format!("dig {}", plan.name),
            None if self.faces.is_empty() => "dig".into(),
            None => format!("dig face {}", post.face),
        }
    }

    pub fn size_at(&self, site: Worksite) -> CrossSection {
        match site {
            Worksite::Stream => CrossSection::default(),
            Worksite::End(passage) => self.passage(passage).size,
            Worksite::Heap(end) => self.passage(self.heaps[end.heap].passage).size,
        }
    }

    /// The crew, less any player characters who have no job.
    pub fn workers(&self) -> impl Iterator<Item = &WorkerView> + Clone {
        self.crew.iter().filter(|member| member.post.job != Job::AtLeisure)
    }

    /// How many workers are trapped or buried.
    pub fn trapped(&self) -> usize {
        self.crew.iter().filter(|member| member.caught.is_some()).count()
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
        self.passages.iter().map(|passage| passage.length_mined()).sum()
    }

    pub fn bays(&self) -> usize {
        self.passages.iter().filter(|passage| !self.is_walled_off(passage.id)).map(|passage| passage.sets.len()).sum()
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
