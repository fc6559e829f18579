//! What must be true of any state. A save is checked before it is played, since it may have been edited.

use super::hazards::Incident;
use super::journal::Journal;
use super::management::MOST_PAY_MULTIPLE;
use super::rubble::Heap;
use super::shoring::LengthId;
use super::state::{Affairs, ClaimState, State};
use super::workings::{Face, Passage, Spot, VeinSegment};
use crate::land::relief::Relief;
use crate::rules::digging::SECTION;
use crate::rules::find::{Deposit, HIGHEST_QUALITY};
use crate::rules::limits;
use crate::rules::named::Named;
use crate::rules::units::{Feet, Gp, ManWeeks};

/// The rules can put a water table, and so what is revealed of it, as far down as a roll can come to.
const FARTHEST_FT: f64 = 1e10;

type Soundness = Result<(), &'static str>;

fn all_hold<const N: usize>(checks: [(bool, &'static str); N]) -> Soundness {
    checks.into_iter().find(|(holds, _)| !holds).map_or(Ok(()), |(_, otherwise)| Err(otherwise))
}

impl State {
    /// Says what is wrong, if anything is.
    pub fn check(&self, journal: &Journal) -> Soundness {
        let claim = |id: super::claim::ClaimId| self.claims.get(id.0 as usize);
        let placed = |state: &super::state::WorkerState| {
            claim(state.worker.claim).is_some_and(|claim| state.caught.is_none_or(|caught| claim.holds(caught.spot)))
        };
        all_hold([
            (self.shift.0 <= limits::SHIFTS, "it runs past 1,000 years"),
            ((1..=7).contains(&self.rulebook.options.work_days), "its week has no such number of work days"),
            (self.books.purse.is_none_or(|purse| purse >= Gp::ZERO), "its purse holds less than nothing"),
            ((1..=limits::CLAIMS).contains(&self.claims.len()), "it has no mine, or too many"),
            (claim(self.owner.home).is_some() && self.owner.wisdom <= 25, "its owner is not one that could be"),
            (self.land_is_whole(), "its map is not whole"),
            (self.workers.iter().all(|state| state.worker.intelligence <= 25), "a worker's scores are past 25"),
            (self.claims.iter().zip(0..).all(|(state, nth)| state.claim.id.0 == nth), "its mines are out of order"),
            (self.workers.len() <= limits::WORKERS as usize, "it has more than 10,000 workers"),
            (self.workers.is_sorted_by(|a, b| a.worker.id < b.worker.id), "its workers are out of order"),
            (self.workers.last().is_none_or(|last| last.worker.id.0 < self.hirings), "a worker was never hired"),
            (self.workers.iter().all(placed), "a worker is in no mine"),
            (
                journal.falls.iter().all(|fall| {
                    claim(fall.claim).is_some_and(|claim| claim.holds(fall.spot) && claim.holds_heap(&fall.heap))
                }),
                "a cave-in lies outside the workings",
            ),
        ])?;
        self.claims.iter().try_for_each(ClaimState::check)
    }

    fn land_is_whole(&self) -> bool {
        let land = &self.land;
        let areas = land
            .search
            .iter()
            .map(|search| search.area)
            .chain(land.searches.keys().chain(land.rumours.keys()).copied())
            .chain(land.last.map(|last| last.1));
        let reliefs = land
            .region
            .areas
            .iter()
            .map(|area| area.relief)
            .chain(self.claims.iter().map(|state| state.claim.plot.relief));
        land.region.is_whole()
            && areas
                .chain(self.claims.iter().map(|state| state.claim.plot.area))
                .all(|area| (area.0 as usize) < land.region.areas.len())
            && land.searches.values().all(|searches| *searches <= limits::WEEKS)
            && land.last.and_then(|last| last.2).is_none_or(|id| (id.0 as usize) < self.claims.len())
            && reliefs.into_iter().all(Relief::is_possible)
    }
}

impl ClaimState {
    fn holds(&self, spot: Spot) -> bool {
        (Feet::ZERO..=self.workings.dug(spot.passage)).contains(&spot.at)
    }

    fn holds_heap(&self, heap: &Heap) -> bool {
        heap.span.from < heap.span.to
            && [heap.span.from, heap.span.to].iter().all(|&at| self.holds(Spot { passage: heap.passage, at }))
    }

    fn drift_is_whole(&self, face: Face) -> bool {
        let drift = self.workings.drift(face);
        let segments: Vec<_> = self.segments.iter().filter(|segment| segment.face == face).collect();
        let is_sane = |segment: &&VeinSegment| {
            segment.claim == self.claim.id
                && Feet::ZERO < segment.length
                && segment.length <= SECTION
                && (0.0..=360.0).contains(&segment.course.heading_deg)
                && segment.course.slope_deg.abs() < 90.0
                && [segment.height_ft, segment.east_ft, segment.north_ft]
                    .iter()
                    .all(|feet| feet.abs() <= 2.0 * f64::from(limits::WORKINGS_FT))
        };
        let in_lead = drift.lead.from..=drift.lead.end();
        segments.iter().all(is_sane)
            && segments.first().is_some_and(|first| first.from == Feet::ZERO)
            && segments.is_sorted_by(|a, b| a.end() == b.from)
            && segments.last() == Some(&&drift.lead)
            && in_lead.contains(&drift.dug)
            && drift.is_surveyed()
            && drift.daylight.is_none_or(|daylight| in_lead.contains(&daylight))
    }

    fn lengths_match(&self, passage: Passage) -> bool {
        let next = LengthId { passage, nth: self.lengths[passage as usize].len() };
        (next.start()..next.end()).contains(&self.workings.dug(passage))
    }

    fn affairs_are_possible(&self) -> bool {
        let Affairs { takings, dues, management, water, perils, hidden, standing, .. } = &self.affairs;
        let is_sane = |incident: &Incident| {
            incident.spot().is_none_or(|spot| self.holds(spot))
                && incident.band.is_none_or(|band| band.count.saturating_add(band.slain) <= limits::BAND)
        };
        let heights = [water.level_ft, water.table_ft, hidden.water_table_ft, water.drain.map(|drain| drain.height_ft)];
        perils.incidents.iter().all(is_sane)
            && perils.incidents.is_sorted_by(|a, b| a.id != b.id)
            && perils.landmarks.iter().all(|landmark| self.holds(landmark.spot))
            && heights.into_iter().flatten().all(|height| height.abs() <= FARTHEST_FT)
            && water.cu_ft >= 0.0
            && takings.won.stones >= 0
            && dues.declared_percent <= 100
            && dues.levies.iter().all(|levy| levy.percent <= 100)
            && (1..=MOST_PAY_MULTIPLE).contains(&management.pay_multiple)
            && management.foreman.scores.iter().all(|score| *score <= 25)
            && management.treatment.unsigned_abs() <= 1_000_000
            && standing.are_possible()
            && hidden.next_bends.iter().flatten().all(|bend| bend.is_possible())
            && management.dooms.iter().all(|doom| doom.worker.claim == self.claim.id && doom.worker.intelligence <= 25)
            && perils
                .revealed
                .iter()
                .flat_map(|secret| secret.points.as_flattened())
                .all(|feet| feet.abs() <= FARTHEST_FT)
    }

    fn check(&self) -> Soundness {
        let Self { claim, life, workings, shoring, rubble, stock, .. } = self;
        let set_in =
            |length: &LengthId| self.lengths[length.passage as usize].get(length.nth).map(|(_, stood)| stood.is_some());
        let deposit_is_possible = match &claim.deposit {
            Deposit::Ore(ore) => (1..=HIGHEST_QUALITY).contains(&ore.quality),
            Deposit::Gems(gems) => !gems.is_empty(),
            Deposit::Barren => claim.stage.is_over(),
        };
        // A format 1 save may have been dug a little past the limit.
        let limit = Feet::whole(limits::WORKINGS_FT.into()) + SECTION.times(2.0);
        all_hold([
            (deposit_is_possible, "its find is not one that the tables give"),
            (self.affairs_are_possible(), "its affairs are not ones that play could lead to"),
            (stock.gone_with_the_crew >= 0.0 && stock.is_accounted_for(), "its stock does not add up"),
            (
                claim.plot.miles_to_town <= limits::MILES && claim.mules <= limits::BEASTS,
                "its road or its mules are past the limits",
            ),
            (claim.ruler_percent <= 100, "the ruler's share is over 100%"),
            ((ManWeeks::ZERO..=life.total).contains(&life.worked), "more has been worked than the mine held"),
            ((ManWeeks::ZERO..=life.worked).contains(&stock.counted), "more has been won than was worked"),
            (workings.length() <= limit && workings.depth <= limit, "its workings are past 500,000 ft"),
            ((Feet::ZERO..=workings.depth).contains(&workings.sunk), "its shaft is deeper than its vein"),
            (Face::ALL.iter().all(|&face| self.drift_is_whole(face)), "a drift has a gap in it"),
            (
                Passage::ALL.iter().all(|&passage| self.lengths_match(passage)),
                "its shoring does not match its workings",
            ),
            (shoring.urgent.iter().all(|length| set_in(length) == Some(false)), "a length to be shored is not bare"),
            (
                shoring.last_stood.is_none_or(|(_, length)| set_in(&length).is_some()),
                "a set stands outside the workings",
            ),
            (rubble.heaps.iter().all(|heap| self.holds_heap(heap)), "rubble lies outside the workings"),
            (
                rubble.heaps.is_sorted_by(|a, b| (a.passage, a.span.to) < (b.passage, b.span.from)),
                "its rubble is out of order",
            ),
        ])
    }
}
