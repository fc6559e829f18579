//! What must be true of a mine's passages, junctions and faces. The other checks of a save take these for granted.

use crate::common::ids::PassageId;
use crate::state::workings_state::{FaceState, WorkingsState};
use crate::workings::line::Stretch;
use crate::workings::network::Network;
use crate::workings::passages::Passage;
use crate::workings::plans::Plans;
use crate::workings::vein::Bend;
use shiftboss_rules::digging::SECTION;
use shiftboss_rules::limits;
use shiftboss_rules::units::Feet;
use std::collections::BTreeSet;

/// Twice the limit, since a passage can set out from as far away as that.
const FARTHEST_FT: u32 = 2 * limits::WORKINGS_FT;

/// No room or corridor of a place is longer.
const LONGEST_PART: Feet = Feet::whole(2000);

pub(super) fn is_whole(workings: &WorkingsState) -> bool {
    let within_the_limit = |feet: Feet| (Feet::ZERO..=Feet::whole(FARTHEST_FT.into())).contains(&feet);
    let least_passages = if workings.origin.has_a_shaft { 3 } else { 1 };
    (least_passages..=limits::PASSAGES_EVER).contains(&workings.passages.len())
        && workings.junctions.iter().zip(0..).all(|(junction, nth)| junction.id.0 == nth)
        && workings.passages().zip(0..).all(|(passage, nth)| passage.id.0 == nth)
        && workings.faces().zip(1..).all(|(face, nth)| face.id.0 == nth && workings.has_passage(face.passage))
        && !workings.veins.is_empty()
        && workings.veins.iter().zip(0..).all(|(vein, nth)| vein.id.0 == nth)
        && workings.passages().all(|passage| within_the_limit(passage.planned) && within_the_limit(passage.dug))
        && within_the_limit(workings.depth())
        && within_the_limit(workings.passages().filter(|it| it.part_of.is_none()).map(Passage::known_length).sum())
        && workings
            .passages()
            .all(|it| it.part_of.is_none() || it.dug == it.planned && it.face.is_none() && it.planned <= LONGEST_PART)
        && workings.passages().all(|passage| line_is_whole(passage) && is_joined_up(passage, workings))
        && workings.faces.iter().all(|face| face_is_whole(face, workings))
        && each_leads_back_to_the_surface(workings)
}

fn each_leads_back_to_the_surface(workings: &WorkingsState) -> bool {
    let mut leading_off = vec![Vec::new(); workings.passages.len() + 1];
    let surface = workings.passages.len();
    workings
        .passages()
        .for_each(|it| leading_off[it.off.map_or(surface, |start| start.passage.index())].push(it.id.index()));
    pathfinding::prelude::dfs_reach(surface, |nth| leading_off[*nth].clone()).count() == surface + 1
}

fn line_is_whole(passage: &Passage) -> bool {
    let is_possible = |stretch: &Stretch| {
        let place = [stretch.height_ft, stretch.east_ft, stretch.north_ft];
        let longest = if stretch.from < passage.planned { passage.planned - stretch.from } else { SECTION };
        (Feet::ZERO..=longest).contains(&stretch.length)
            && (stretch.length > Feet::ZERO || passage.line.len() == 1 && passage.face.is_none())
            && (0.0..=360.0).contains(&stretch.course.heading_deg)
            && stretch.course.slope_deg.abs() <= 90.0
            && place.iter().all(|feet| feet.abs() <= 2.0 * f64::from(FARTHEST_FT))
    };
    let mut floors = [passage.floors.lowest(), passage.floors.highest()].into_iter().flatten();
    passage.size.is_possible()
        && passage.line.first().is_some_and(|first| first.from == Feet::ZERO)
        && passage.line.iter().is_sorted_by(|one, next| one.end() == next.from)
        && passage.line.iter().all(is_possible)
        && passage.line.last().is_some_and(|last| {
            passage.known_length() <= last.end() && (passage.face.is_some() || last.end() == passage.planned)
        })
        && passage.floors.count() == passage.lengths_on_the_vein()
        && floors.all(|height| height.unsigned_abs() <= 2 * FARTHEST_FT)
}

fn is_joined_up(passage: &Passage, workings: &WorkingsState) -> bool {
    let end = passage.line[passage.line.len() - 1].end().max(Feet::hundredths(1));
    let is_a_place = |at: Feet| (Feet::ZERO..=end).contains(&at);
    let starts_somewhere = passage.is_rubbed_out() || passage.stops.first().is_some_and(|stop| stop.at == Feet::ZERO);
    starts_somewhere
        && passage.stops.is_sorted()
        && passage.stops.iter().all(|stop| is_a_place(stop.at) && stop.junction.index() < workings.junctions.len())
        && passage.off.is_none_or(|start| {
            let is_within = || {
                passage.is_rubbed_out()
                    || (Feet::ZERO..=workings.passage(start.passage).known_length()).contains(&start.at)
            };
            workings.has_passage(start.passage) && is_within()
        })
        && passage.face.is_none_or(|face| workings.has_face(face) && workings.face(face).passage == passage.id)
}

fn face_is_whole(FaceState { face, ahead }: &FaceState, workings: &WorkingsState) -> bool {
    let (drift, in_the_lead) = (workings.passage(face.passage), face.lead.from..=face.lead.end());
    drift.face == Some(face.id)
        && (face.vein.0 as usize) < workings.veins.len()
        && drift.line.last() == Some(&face.lead)
        && face.lead.from >= drift.planned
        && drift.sections().all(|section| !section.course.is_upright())
        && (in_the_lead.contains(&drift.dug) || drift.is_unfinished() && face.lead.from == drift.planned)
        && face.daylight.is_none_or(|daylight| in_the_lead.contains(&daylight))
        && ahead.next_bend.is_none_or(Bend::is_possible)
}

/// Every unfinished passage but the shaft is in the list, once.
pub(super) fn plans_match(plans: &Plans, workings: &WorkingsState) -> bool {
    let is_the_shaft = |id| id == PassageId::FIRST && workings.origin.has_a_shaft;
    let unfinished = workings.passages().filter(|passage| passage.is_unfinished() && !is_the_shaft(passage.id));
    let listed: BTreeSet<_> = plans.waiting.iter().map(|plan| plan.passage).collect();
    listed.len() == plans.waiting.len() && listed.into_iter().eq(unfinished.map(|passage| passage.id))
}
