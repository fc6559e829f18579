//! What must be true of any state. A save is checked before it is played, since it may have been edited.

use crate::common::ids::{ClaimId, PassageId, WorkerId};
use crate::common::journal::{Fall, Journal};
use crate::common::places::{BayId, Heap, Spot};
use crate::people::management::MOST_PAY_MULTIPLE;
use crate::secrets::Topic;
use crate::state::workings_state::{FaceState, PassageState, WorkingsState};
use crate::state::{ClaimState, IncidentState, JobState, State};
use crate::workings::network::Network;
use crate::workings::passages::{Passage, Shape};
use crate::workings::vein::{Bend, Face, Vein, VeinSegment};
use shiftboss_rules::digging::SECTION;
use shiftboss_rules::find::{Deposit, HIGHEST_QUALITY};
use shiftboss_rules::land::relief::Relief;
use shiftboss_rules::limits;
use shiftboss_rules::units::{Feet, Gp, ManWeeks};
use std::collections::BTreeSet;

/// The rules can put a water table, and so what is revealed of it, as far down as a roll can come to.
const FARTHEST_FT: f64 = 1e10;

/// Says what is wrong, if anything is.
pub type Validity = Result<(), &'static str>;

fn all_hold<const N: usize>(checks: [(bool, &'static str); N]) -> Validity {
    checks.into_iter().find(|(holds, _)| !holds).map_or(Ok(()), |(_, otherwise)| Err(otherwise))
}

pub fn validate(state: &State, journal: &Journal) -> Validity {
    // The other checks take each mine's layout for granted.
    all_hold([(
        state.claims.iter().all(|mine| has_a_known_layout(&mine.workings)),
        "a mine's passages do not join up",
    )])?;
    let mine = |id: ClaimId| state.claims.get(id.0 as usize);
    let jobs = || state.workers.iter().filter_map(|worker| worker.job.as_ref());
    let is_placed = |job: &JobState| {
        mine(job.claim).is_some_and(|ClaimState { workings, .. }| {
            workings.has_face(job.post.face) && job.caught.is_none_or(|caught| holds(workings, caught.spot))
        })
    };
    let has_no_job = |id: WorkerId| state.workers.iter().any(|other| other.worker.id == id && other.job.is_none());
    let pending: Vec<_> =
        state.claims.iter().flat_map(|mine| &mine.management.pending_deaths).map(|death| death.worker).collect();
    let lies_within = |fall: &Fall| {
        mine(fall.claim).is_some_and(|mine| holds(&mine.workings, fall.spot) && holds_heap(&mine.workings, &fall.heap))
    };
    all_hold([
        (state.shift.0 <= limits::SHIFTS, "it runs past 1,000 years"),
        ((1..=7).contains(&state.rulebook.options.work_days), "its week has no such number of work days"),
        (state.books.purse.is_none_or(|purse| purse >= Gp::ZERO), "its purse holds less than nothing"),
        ((1..=limits::CLAIMS).contains(&state.claims.len()), "it has no mine, or too many"),
        (mine(state.owner.home).is_some() && state.owner.wisdom <= 25, "its owner is not one that could be"),
        (land_is_whole(state), "its map is not whole"),
        (state.workers.iter().all(|state| state.worker.intelligence <= 25), "a worker's scores are past 25"),
        (state.claims.iter().zip(0..).all(|(mine, nth)| mine.claim.id.0 == nth), "its mines are out of order"),
        (jobs().count() <= limits::WORKERS as usize, "it has more than 10,000 workers"),
        (state.workers.is_sorted_by(|a, b| a.worker.id < b.worker.id), "its workers are out of order"),
        (state.workers.last().is_none_or(|last| last.worker.id.0 < state.next_worker_id), "a worker was never hired"),
        (jobs().all(is_placed), "a worker is in no mine"),
        (
            pending.iter().copied().all(has_no_job) && pending.iter().collect::<BTreeSet<_>>().len() == pending.len(),
            "a death that waits for the DM is nobody's",
        ),
        (journal.falls.iter().all(lies_within), "a cave-in lies outside the workings"),
    ])?;
    state.claims.iter().try_for_each(validate_the_mine)
}

fn land_is_whole(State { land, claims, .. }: &State) -> bool {
    let searched = land.searches.keys().chain(land.rumours.keys()).copied();
    let mut areas = searched
        .chain(land.search.iter().map(|search| search.area))
        .chain(land.last.map(|last| last.1))
        .chain(claims.iter().map(|mine| mine.claim.plot.area));
    let mut reliefs =
        land.region.areas.iter().map(|area| area.relief).chain(claims.iter().map(|mine| mine.claim.plot.relief));
    land.region.is_whole()
        && areas.all(|area| (area.0 as usize) < land.region.areas.len())
        && land.searches.values().all(|searches| *searches <= limits::WEEKS)
        && land.last.and_then(|last| last.2).is_none_or(|id| (id.0 as usize) < claims.len())
        && reliefs.all(Relief::is_possible)
}

/// The rules can play any graph, but the only one that can yet be dug or drawn is a shaft and two drifts.
fn has_a_known_layout(workings: &WorkingsState) -> bool {
    let Some(Shape::Shaft { depth }) = workings.passages().next().map(|shaft| shaft.shape) else { return false };
    let usual = WorkingsState::shaft_and_two_drifts(ClaimId(0), depth, 0.0);
    let edge = |passage: &Passage| (passage.id, passage.shape, passage.from, passage.to);
    let link = |face: &Face| (face.id, face.vein);
    workings.junctions == usual.junctions
        && workings.passages().map(edge).eq(usual.passages().map(edge))
        && workings.faces().map(link).eq(usual.faces().map(link))
        && workings.veins.iter().map(|vein| vein.id).eq(usual.veins.iter().map(|vein| vein.id))
}

fn holds(workings: &WorkingsState, spot: Spot) -> bool {
    workings.has_passage(spot.passage) && (Feet::ZERO..=workings.dug(spot.passage)).contains(&spot.at)
}

fn holds_heap(workings: &WorkingsState, &Heap { passage, span }: &Heap) -> bool {
    span.from < span.to && [span.from, span.to].iter().all(|&at| holds(workings, Spot { passage, at }))
}

fn drift_is_whole(FaceState { face, sections, ahead }: &FaceState, drift: &Passage, claim: ClaimId) -> bool {
    let is_possible = |section: &VeinSegment| {
        let coordinates = [section.height_ft, section.east_ft, section.north_ft];
        (section.claim, section.face) == (claim, face.id)
            && Feet::ZERO < section.length
            && section.length <= SECTION
            && (0.0..=360.0).contains(&section.course.heading_deg)
            && section.course.slope_deg.abs() < 90.0
            && coordinates.iter().all(|feet| feet.abs() <= 2.0 * f64::from(limits::WORKINGS_FT))
    };
    let in_the_lead = face.lead.from..=face.lead.end();
    let mut floors = [drift.floors.lowest(), drift.floors.highest()].into_iter().flatten();
    sections.iter().all(is_possible)
        && sections.first().is_some_and(|first| first.from == Feet::ZERO)
        && sections.iter().is_sorted_by(|a, b| a.end() == b.from)
        && sections.last() == Some(&face.lead)
        && in_the_lead.contains(&drift.dug)
        && face.daylight.is_none_or(|daylight| in_the_lead.contains(&daylight))
        && drift.floors.count() == BayId::count_in(drift.dug)
        && floors.all(|height| height.unsigned_abs() <= 2 * limits::WORKINGS_FT)
        && ahead.next_bend.is_none_or(Bend::is_possible)
}

/// Whether each face and passage that the rest of the mine's state names is one that it has.
fn names_only_its_own_places(mine: &ClaimState) -> bool {
    let ClaimState { workings, management, hidden, incidents, .. } = mine;
    let presets = (incidents.iter().map(|state| state.presets))
        .chain(hidden.pockets.iter().map(|pocket| pocket.presets))
        .chain(hidden.script.iter().map(|event| event.presets));
    let revealed = mine.revealed.iter().filter_map(|secret| match secret.topic {
        Topic::Vein(face, _) | Topic::Pocket(_, face, _) => Some(face),
        _ => None,
    });
    let mut faces = (presets.filter_map(|presets| presets.face))
        .chain(hidden.pockets.iter().map(|pocket| pocket.face))
        .chain(management.vacancies.iter().map(|(_, post, _)| post.face))
        .chain(management.pending_deaths.iter().map(|death| death.post.face))
        .chain(revealed);
    let held = incidents.iter().filter_map(|state| state.incident.holds);
    let mut passages = held.chain(mine.closures.iter().map(|(passage, _)| *passage));
    let spots = incidents.iter().filter_map(|state| state.incident.spot());
    faces.all(|face| workings.has_face(face))
        && passages.all(|passage| workings.has_passage(passage))
        && spots.chain(mine.landmarks.iter().map(|landmark| landmark.spot)).all(|spot| holds(workings, spot))
}

fn affairs_are_possible(mine: &ClaimState) -> bool {
    let ClaimState { dues, management, water, incidents, .. } = mine;
    let is_possible = |IncidentState { incident, band, .. }: &IncidentState| {
        incident.claim == mine.claim.id && band.is_none_or(|band| band.count.saturating_add(band.slain) <= limits::BAND)
    };
    let heights = [water.level_ft, water.table_ft, mine.water_table_ft, water.drain.map(|drain| drain.height_ft)];
    let revealed = mine.revealed.iter().flat_map(|secret| secret.points.as_flattened()).copied();
    incidents.iter().all(is_possible)
        && incidents.is_sorted_by(|a, b| a.incident.id != b.incident.id)
        && heights.into_iter().flatten().chain(revealed).all(|feet| feet.abs() <= FARTHEST_FT)
        && water.cu_ft >= 0.0
        && mine.last_week.won.stones >= 0
        && dues.declared_percent <= 100
        && dues.levies.iter().all(|levy| levy.percent <= 100)
        && (1..=MOST_PAY_MULTIPLE).contains(&management.pay_multiple)
        && management.foreman.scores.iter().all(|score| *score <= 25)
        && management.treatment.unsigned_abs() <= 1_000_000
        && mine.standing.are_possible()
}

fn validate_the_mine(mine: &ClaimState) -> Validity {
    let ClaimState { claim, workings, shoring, rubble, stock, .. } = mine;
    let has_a_set = |bay: &BayId| Some(workings.passages.get(bay.passage.0 as usize)?.sets.get(bay.nth)?.is_some());
    let bays_match =
        |state: &PassageState| [state.sets.len(), state.ages.len()] == [BayId::count_in(state.passage.dug); 2];
    let deposit_is_possible = match &claim.deposit {
        Deposit::Ore(ore) => (1..=HIGHEST_QUALITY).contains(&ore.quality),
        Deposit::Gems(gems) => !gems.is_empty(),
        Deposit::Barren => claim.stage.is_over(),
    };
    // A format 1 save may have been dug a little past the limit.
    let limit = Feet::whole(limits::WORKINGS_FT.into()) + SECTION.times(2.0);
    let Vein { life, worked, .. } = workings.veins[0];
    all_hold([
        (deposit_is_possible, "its find is not one that the tables give"),
        (affairs_are_possible(mine), "its affairs are not ones that play could lead to"),
        (names_only_its_own_places(mine), "something in it lies outside the workings"),
        (stock.gone_with_the_crew >= 0.0 && stock.is_accounted_for(), "its stock does not add up"),
        (
            claim.plot.miles_to_town <= limits::MILES && claim.mules <= limits::BEASTS,
            "its road or its mules are past the limits",
        ),
        (claim.ruler_percent <= 100, "the ruler's share is over 100%"),
        ((ManWeeks::ZERO..=life).contains(&worked), "more has been worked than the mine held"),
        ((ManWeeks::ZERO..=worked).contains(&stock.counted), "more has been won than was worked"),
        (workings.length() <= limit && workings.depth() <= limit, "its workings are past 500,000 ft"),
        (
            (Feet::ZERO..=workings.depth()).contains(&workings.dug(PassageId::SHAFT)),
            "its shaft is deeper than its vein",
        ),
        (
            workings.faces.iter().all(|state| drift_is_whole(state, workings.passage(state.face.id.drift()), claim.id)),
            "a drift has a gap in it",
        ),
        (workings.passages.iter().all(bays_match), "its shoring does not match its workings"),
        (shoring.urgent.iter().all(|bay| has_a_set(bay) == Some(false)), "a length to be shored is not bare"),
        (shoring.last_stood.is_none_or(|(_, bay)| has_a_set(&bay).is_some()), "a set stands outside the workings"),
        (rubble.iter().all(|heap| holds_heap(workings, heap)), "rubble lies outside the workings"),
        (rubble.is_sorted_by(|a, b| (a.passage, a.span.to) < (b.passage, b.span.from)), "its rubble is out of order"),
    ])
}
