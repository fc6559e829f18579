//! What must be true of any state. A save is checked before it is played, since it may have been edited.

use crate::common::fights::Fight;
use crate::common::ids::{ClaimId, FaceId, PassageId, WorkerId};
use crate::common::journal::{Fall, Journal};
use crate::common::places::{BayId, Heap, Spot};
use crate::people::management::MOST_PAY_MULTIPLE;
use crate::secrets::Topic;
use crate::state::workings_state::{PassageState, WorkingsState};
use crate::state::{ClaimState, IncidentState, JobState, State, layout_validation};
use crate::workings::anchors::{Anchor, Position};
use crate::workings::network::Network;
use crate::workings::obstacles::Closure;
use crate::workings::plans::Magic;
use shiftboss_rules::digging::SECTION;
use shiftboss_rules::doors::THICKEST_PLATES;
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
        state.claims.iter().all(|mine| layout_validation::is_whole(&mine.workings)),
        "a mine's passages do not join up",
    )])?;
    let mine = |id: ClaimId| state.claims.get(id.0 as usize);
    let jobs = || state.workers.iter().filter_map(|worker| worker.job.as_ref());
    let is_placed = |job: &JobState| {
        mine(job.claim).is_some_and(|ClaimState { workings, .. }| {
            can_be_posted_to(workings, job.post.face)
                && job.theft.vein.index() < workings.veins.len()
                && job.caught.is_none_or(|caught| holds(workings, caught.spot))
        })
    };
    let has_no_job = |id: WorkerId| state.workers.iter().any(|other| other.worker.id == id && other.job.is_none());
    let pending: Vec<_> =
        state.claims.iter().flat_map(|mine| &mine.management.pending_deaths).map(|death| death.worker).collect();
    let lies_within = |fall: &Fall| {
        let (Heap { passage, span }, at) = (fall.heap, fall.spot.at);
        // The DM may since have filled in the passage that it was in.
        let spots = [at, span.from, span.to].map(|at| Spot { passage, at });
        let is_of_it = |mine: &ClaimState| spots.iter().all(|spot| could_hold(&mine.workings, *spot));
        passage == fall.spot.passage && span.from < span.to && mine(fall.claim).is_some_and(is_of_it)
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
        (journal.fights.iter().all(Fight::is_whole), "a fight has a blow by or at someone who was not in it"),
    ])?;
    super::party_validation::validate(state)?;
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
        && land.search_below.as_ref().is_none_or(|search| {
            claims.get(search.claim.0 as usize).is_some_and(|mine| could_hold(&mine.workings, search.spot))
        })
        && reliefs.all(Relief::is_possible)
}

/// A sheet can post diggers to the faces of a vein that has yet to be struck.
fn can_be_posted_to(workings: &WorkingsState, face: FaceId) -> bool {
    (1..=workings.faces.len() + 2 * limits::VEINS).contains(&(face.0 as usize))
}

/// Whether the spot is of one of the mine's passages, however far that has been dug.
fn could_hold(workings: &WorkingsState, spot: Spot) -> bool {
    workings.has_passage(spot.passage)
        && (Feet::ZERO..=Feet::whole(4 * i64::from(limits::WORKINGS_FT))).contains(&spot.at)
}

fn is_somewhere(Anchor { along, position }: Anchor, workings: &WorkingsState) -> bool {
    (along.is_some() || position.is_some())
        && along.is_none_or(|spot| could_hold(workings, spot))
        && position.is_none_or(Position::is_possible)
}

fn is_of_the_tables(deposit: &Deposit) -> bool {
    match deposit {
        Deposit::Ore(ore) => (1..=HIGHEST_QUALITY).contains(&ore.quality),
        Deposit::Gems(gems) => !gems.is_empty(),
        Deposit::Barren => false,
    }
}

fn fixtures_are_possible(ClaimState { fixtures, workings, closures, .. }: &ClaimState) -> bool {
    let has_no_sets = |passage: PassageId| {
        workings.passages.get(passage.index()).is_some_and(|it| it.sets.iter().all(Option::is_none))
    };
    fixtures.doors.len() <= limits::DOORS
        && fixtures.notes.len() <= limits::NOTES
        && fixtures.doors.iter().all(|door| holds(workings, door.spot))
        && fixtures.notes.iter().all(|note| could_hold(workings, note.spot))
        && closures.iter().all(|(passage, why)| *why != Closure::WalledOff || has_no_sets(*passage))
}

fn holds(workings: &WorkingsState, spot: Spot) -> bool {
    workings.has_passage(spot.passage) && (Feet::ZERO..=workings.dug(spot.passage)).contains(&spot.at)
}

fn holds_heap(workings: &WorkingsState, &Heap { passage, span }: &Heap) -> bool {
    span.from < span.to && [span.from, span.to].iter().all(|&at| holds(workings, Spot { passage, at }))
}

/// Whether each face and passage that the rest of the mine's state names is one that it has.
fn names_only_its_own_places(mine: &ClaimState) -> bool {
    let ClaimState { workings, management, hidden, incidents, .. } = mine;
    let presets = (incidents.iter().map(|state| state.presets))
        .chain(hidden.pockets.iter().map(|pocket| pocket.presets))
        .chain(hidden.script.iter().map(|event| event.presets));
    let revealed = mine.revealed.iter().filter_map(|secret| match secret.topic {
        Topic::Vein(face, _) => Some(face),
        _ => None,
    });
    let revealed_pockets = mine.revealed.iter().filter_map(|secret| match secret.topic {
        Topic::Pocket(_, anchor) => Some(anchor),
        _ => None,
    });
    let mut anchors = (presets.clone().filter_map(|presets| presets.anchor))
        .chain(
            hidden
                .pockets
                .iter()
                .flat_map(|pocket| [pocket.anchor].into_iter().chain(pocket.met_at.map(Anchor::along))),
        )
        .chain(mine.landmarks.iter().map(|landmark| landmark.anchor))
        .chain(mine.buried_veins.iter().map(|vein| vein.anchor))
        .chain(hidden.markers.iter().map(|marker| marker.anchor))
        .chain(revealed_pockets);
    let named = presets.clone().filter_map(|presets| presets.passage);
    let mut faces = (presets.filter_map(|presets| presets.face))
        .chain(incidents.iter().filter_map(|state| state.incident.face))
        .chain(revealed);
    let vacancies = management.vacancies.iter().map(|(_, post, _)| post);
    let mut posts = vacancies
        .chain(management.lost.iter().map(|lost| &lost.post))
        .chain(management.pending_deaths.iter().map(|death| &death.post));
    let held = incidents.iter().filter_map(|state| state.incident.holds);
    let mut passages = held
        .chain(named)
        .chain(mine.closures.iter().map(|(passage, _)| *passage))
        .chain(hidden.markers.iter().filter_map(|marker| marker.stops))
        .chain(mine.plans.magic.iter().map(|magic| magic.passage))
        .chain(mine.pools.iter().map(|pool| pool.passage));
    let spots = incidents.iter().filter_map(|state| state.incident.spot());
    faces.all(|face| workings.has_face(face))
        && anchors.all(|anchor| is_somewhere(anchor, workings))
        && workings.passages().filter_map(|passage| passage.part_of).all(|part| part.landmark < mine.landmarks.len())
        && posts.all(|post| can_be_posted_to(workings, post.face))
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
        && mine.pools.iter().all(|pool| pool.cu_ft > 0.0 && pool.level_ft.abs() <= FARTHEST_FT)
        && mine.last_week.won.stones >= 0
        && mine.last_week.further.iter().all(|[won, _]| won.stones >= 0)
        && dues.declared_percent <= 100
        && dues.levies.iter().all(|levy| levy.percent <= 100)
        && (1..=MOST_PAY_MULTIPLE).contains(&management.pay_multiple)
        && management.foreman.scores.iter().all(|score| *score <= 25)
        && management.treatment.unsigned_abs() <= 1_000_000
        && mine.standing.are_possible()
        && mine.plans.magic.len() <= limits::MAGIC
        && mine.plans.magic.iter().all(Magic::is_possible)
        && mine.hidden.markers.len() <= limits::MARKERS
        && mine.secrecy.plates.is_none_or(|plates| plates <= THICKEST_PLATES)
}

fn validate_the_mine(mine: &ClaimState) -> Validity {
    let ClaimState { claim, workings, shoring, rubble, stocks, buried_veins, .. } = mine;
    let has_a_set = |bay: &BayId| {
        let PassageState { passage, sets, .. } = workings.passages.get(bay.passage.index())?;
        let is_a_bay = bay.column < passage.size.bays_across() && bay.row < sets.len();
        Some(sets.get(is_a_bay.then(|| passage.place_of(*bay))?)?.is_some())
    };
    let bays_match = |state: &PassageState| [state.sets.len(), state.ages.len()] == [state.passage.bay_count(); 2];
    let is_barren = claim.deposit == Deposit::Barren && claim.stage.is_over();
    let deposit_is_possible = (is_barren || is_of_the_tables(&claim.deposit))
        && claim.further_deposits.iter().chain(buried_veins.iter().map(|vein| &vein.deposit)).all(is_of_the_tables);
    let veins_match = [claim.further_deposits.len() + 1, stocks.0.len()] == [workings.veins.len(); 2]
        && stocks.0.iter().zip(&workings.veins).all(|(stock, vein)| stock.vein == vein.id)
        && claim.further_deposits.len() + buried_veins.len() <= limits::VEINS
        && buried_veins.iter().all(|vein| vein.life >= ManWeeks::ZERO && vein.heading_deg.abs() <= 360.0);
    let strata_are_possible = claim.strata.len() <= limits::STRATA
        && claim.strata.is_sorted_by(|upper, lower| upper.depth < lower.depth)
        && claim.strata.iter().all(|stratum| (0.0..=limits::WORKINGS_FT.into()).contains(&stratum.depth.get()));
    // A format 1 save may have been dug a little past the limit.
    let limit = Feet::whole(limits::WORKINGS_FT.into()) + SECTION.times(2.0);
    let each_vein = || workings.veins.iter().zip(&stocks.0);
    all_hold([
        (deposit_is_possible, "its find is not one that the tables give"),
        (affairs_are_possible(mine), "its affairs are not ones that play could lead to"),
        (names_only_its_own_places(mine), "something in it lies outside the workings"),
        (veins_match, "its veins do not match its stock"),
        (strata_are_possible, "its strata are out of order"),
        (claim.block.is_none_or(|block| block.is_possible()), "its claim has no such bounds"),
        (fixtures_are_possible(mine), "a door, a note or a wall is outside the workings"),
        (
            stocks.0.iter().all(|stock| stock.gone_with_the_crew >= 0.0 && stock.is_accounted_for()),
            "its stock does not add up",
        ),
        (
            claim.plot.miles_to_town <= limits::MILES && claim.mules <= limits::BEASTS,
            "its road or its mules are past the limits",
        ),
        (claim.ruler_percent <= 100, "the ruler's share is over 100%"),
        (
            each_vein().all(|(vein, _)| (ManWeeks::ZERO..=vein.life).contains(&vein.worked)),
            "more has been worked than the mine held",
        ),
        (
            each_vein().all(|(vein, stock)| (ManWeeks::ZERO..=vein.worked).contains(&stock.counted)),
            "more has been won than was worked",
        ),
        (workings.length() <= limit && workings.depth() <= limit, "its workings are past 500,000 ft"),
        (layout_validation::plans_match(&mine.plans, workings), "its plans are not those of its workings"),
        (workings.passages.iter().all(bays_match), "its shoring does not match its workings"),
        (shoring.urgent.iter().all(|bay| has_a_set(bay) == Some(false)), "a length to be shored is not bare"),
        (shoring.last_stood.is_none_or(|(_, bay)| has_a_set(&bay).is_some()), "a set stands outside the workings"),
        (rubble.iter().all(|heap| holds_heap(workings, heap)), "rubble lies outside the workings"),
        (rubble.is_sorted_by(|a, b| (a.passage, a.span.to) < (b.passage, b.span.from)), "its rubble is out of order"),
    ])
}
