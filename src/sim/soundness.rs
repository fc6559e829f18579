//! What must be true of any state. A save is checked before it is played, since it may have been edited.

use super::journal::Journal;
use super::rubble::Heap;
use super::shoring::LengthId;
use super::state::{ClaimState, State};
use super::workings::{Face, Passage, Spot, VeinSegment};
use crate::rules::digging::SECTION;
use crate::rules::find::{Deposit, HIGHEST_QUALITY};
use crate::rules::limits;
use crate::rules::named::Named;
use crate::rules::units::{Feet, Gp, ManWeeks};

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
            (!self.claims.is_empty(), "it has no mine"),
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
                && segment.height_ft.abs() <= 2.0 * f64::from(limits::WORKINGS_FT)
        };
        let in_lead = drift.lead.from..=drift.lead.end();
        segments.iter().all(is_sane)
            && segments.first().is_some_and(|first| first.from == Feet::ZERO)
            && segments.is_sorted_by(|a, b| a.end() == b.from)
            && segments.last() == Some(&&drift.lead)
            && in_lead.contains(&drift.dug)
            && drift.daylight.is_none_or(|daylight| in_lead.contains(&daylight))
    }

    fn lengths_match(&self, passage: Passage) -> bool {
        let next = LengthId { passage, nth: self.lengths[passage as usize].len() };
        (next.start()..next.end()).contains(&self.workings.dug(passage))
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
        let limit = Feet::whole(limits::WORKINGS_FT.into());
        all_hold([
            (deposit_is_possible, "its find is not one that the tables give"),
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
