//! Lays out the passages that a new mine is said to have.

use crate::common::ids::{PassageId, VeinId};
use crate::common::places::Spot;
use crate::founding::spec::{Founded, GivenOutset, GivenPassage, MineSpec, Subject, contradiction};
use crate::state::workings_state::WorkingsState;
use crate::workings::meetings::{PieceIndex, lay_passage, lay_section};
use crate::workings::network::Network;
use crate::workings::passages::Passage;
use crate::workings::surveying::{
    Design, Destination, Outset, PassageEnd, Surveyor, Undiggable, must_have_room_for_a_passage,
};
use glam::DVec2;
use shiftboss_rules::digging::Course;
use shiftboss_rules::land::relief::{DROP_FT, EDGE_FT, Landform, Relief};
use shiftboss_rules::units::Feet;

/// A passage from the surface that slopes down by less than this needs a hill to go into.
const STEEPEST_ADIT_DEG: f64 = -5.0;
/// The rock that is left over an adit when the land is shaped for it.
const ADIT_COVER_FT: f64 = 60.0;
/// How far apart the mouths are put, if their places are not given.
const MOUTHS_APART_FT: f64 = 60.0;

fn is_an_adit(passage: &GivenPassage) -> bool {
    matches!(passage.from, GivenOutset::Surface(_))
        && passage.legs.first().is_some_and(|leg| leg.slope_deg > STEEPEST_ADIT_DEG)
}

/// Each leg's course. One with no heading keeps on as before, and the first goes north.
fn courses_of(passage: &GivenPassage) -> impl Iterator<Item = (Course, f64)> {
    passage.legs.iter().scan(0.0, |heading_deg, leg| {
        *heading_deg = leg.heading_deg.unwrap_or(*heading_deg);
        Some((Course { slope_deg: leg.slope_deg, ..Course::level(*heading_deg) }, leg.length.get()))
    })
}

/// A cliff for the first adit to go into, if there is an adit. It lies clear of anything that is dug from a shaft.
pub(super) fn ground_for_an_adit(spec: &MineSpec) -> Option<Relief> {
    let adit = spec.passages.iter().find(|passage| is_an_adit(passage))?;
    let heights = courses_of(adit).scan(0.0, |height, (course, length)| {
        *height += course.rise() * length;
        Some(*height)
    });
    let drifts = spec.workings.iter().flat_map(|given| &given.legs).map(|leg| leg.length.get());
    let below_ground = spec.passages.iter().filter(|passage| matches!(passage.from, GivenOutset::Off(..)));
    let from_the_shaft = drifts.chain(below_ground.flat_map(courses_of).map(|(_, length)| length)).sum::<f64>();
    let own_length: f64 = courses_of(adit).map(|(_, length)| length).sum();
    let edge_ft = if spec.has_a_shaft() { from_the_shaft + own_length + MOUTHS_APART_FT } else { own_length / 2.0 };
    let level_with_the_vein = spec.depth.filter(|_| spec.has_a_shaft()).map(Feet::get);
    Some(Relief {
        form: Landform::Cliff,
        toward_deg: (courses_of(adit).next()?.0.heading_deg + 180.0) % 360.0,
        edge_ft: edge_ft.clamp(*EDGE_FT.start(), *EDGE_FT.end()),
        drop_ft: (level_with_the_vein.unwrap_or(ADIT_COVER_FT) + heights.fold(0.0, f64::max))
            .clamp(2.0 * DROP_FT.start(), *DROP_FT.end()),
        ..Relief::default()
    })
}

/// Where a passage from the surface sets out, if that is not given. `earlier` is how many mouths there are already.
fn usual_mouth(given: &GivenPassage, workings: &WorkingsState, surface: Option<Relief>, earlier: usize) -> DVec2 {
    let level = |heading_deg: f64, feet| DVec2::from(Course::level(heading_deg).run(feet));
    if let Some(relief) = surface.filter(|relief| is_an_adit(given) && !relief.is_level()) {
        // At the foot of the slope, and beside any adit that is there already.
        let beside = level(
            relief.toward_deg + 90.0,
            MOUTHS_APART_FT * earlier.saturating_sub(usize::from(workings.origin.has_a_shaft)) as f64,
        );
        return level(relief.toward_deg, relief.daylight_ft(relief.foot_ft())) + beside;
    }
    match given.to {
        Some(Destination::Join(target, at)) if workings.has_passage(target) => {
            let target = workings.passage(target);
            let run: DVec2 = courses_of(given).map(|(course, length)| DVec2::from(course.run(length))).sum();
            target.floor_at(at.unwrap_or(target.known_length())).truncate() - run
        }
        _ => level(
            workings.passages().find_map(|it| it.line.first()).map_or(0.0, |first| first.course.heading_deg) + 90.0,
            MOUTHS_APART_FT * earlier as f64,
        ),
    }
}

/// The places in `passages` in an order in which each comes after those that it names.
/// `first` is the id of the first of them.
fn order_of_laying(passages: &[GivenPassage], first: usize) -> Founded<Vec<usize>> {
    let named_by = |nth: &usize| {
        let GivenPassage { from, to, .. } = &passages[*nth];
        let parent = if let GivenOutset::Off(parent, _) = from { Some(parent) } else { None };
        let target = if let Some(Destination::Join(target, _)) = to { Some(target) } else { None };
        parent
            .into_iter()
            .chain(target)
            .filter_map(|id| id.index().checked_sub(first))
            .filter(|nth| *nth < passages.len())
    };
    let (mut order, mut is_laid, mut is_waiting) =
        (Vec::new(), vec![false; passages.len()], vec![false; passages.len()]);
    let mut next: Vec<_> = (0..passages.len()).rev().collect();
    while let Some(&nth) = next.last() {
        is_waiting[nth] = true;
        match named_by(&nth).find(|other| !is_laid[*other]) {
            Some(other) if is_waiting[other] => {
                let what =
                    format!("{} and {} each depend on where the other lies", passages[nth].name, passages[other].name);
                let what = if other == nth { format!("{} names itself", passages[nth].name) } else { what };
                return contradiction(Subject::Passage(nth), what, "Let it set out from, or go to, somewhere else.");
            }
            Some(other) => next.push(other),
            None => order.extend(next.pop().filter(|nth| !std::mem::replace(&mut is_laid[*nth], true))),
        }
    }
    Ok(order)
}

/// Adds the spec's passages, which take their ids in the order that they are listed.
pub(super) fn lay_the_passages(
    spec: &MineSpec,
    workings: &mut WorkingsState,
    pieces: &mut PieceIndex,
    surface: Option<Relief>,
) -> Founded<()> {
    let (first, mut mouths) = (workings.passages.len(), usize::from(workings.origin.has_a_shaft));
    let id_of = |nth: usize| PassageId((first + nth) as u32);
    (0..spec.passages.len()).for_each(|nth| workings.add(Passage::blank(id_of(nth))));
    for nth in order_of_laying(&spec.passages, first)? {
        let given = &spec.passages[nth];
        let from = match given.from {
            GivenOutset::Surface(place) => {
                let [east_ft, north_ft] =
                    place.unwrap_or_else(|| usual_mouth(given, workings, surface, mouths).to_array());
                mouths += 1;
                Outset::Surface { east_ft, north_ft }
            }
            GivenOutset::Off(passage, at) => {
                let its_end = || {
                    if workings.has_passage(passage) { workings.passage(passage).known_length() } else { Feet::ZERO }
                };
                Outset::Off(Spot { passage, at: at.unwrap_or_else(its_end) })
            }
        };

        let design = Design { from, legs: given.legs.clone(), to: given.to, size: given.size };
        if let Err(Undiggable { what, remedy }) = lay_one((id_of(nth), given), &design, workings, pieces, surface) {
            return contradiction(Subject::Passage(nth), format!("{} {what}", given.name), remedy);
        }
    }
    for id in (0..spec.passages.len()).filter(|nth| spec.passages[*nth].on_vein).map(id_of) {
        let last = *workings.passage(id).stretch_at(workings.passage(id).planned);
        let face =
            workings.open_a_face(id, VeinId(0), last.followed_by(Course::level(last.course.heading_deg)), surface);
        lay_section(workings, pieces, &face);
    }
    Ok(())
}

fn lay_one(
    (id, given): (PassageId, &GivenPassage),
    design: &Design,
    workings: &mut WorkingsState,
    pieces: &mut PieceIndex,
    surface: Option<Relief>,
) -> Result<(), Undiggable> {
    let undiggable = |what: String, remedy| Err(Undiggable { what, remedy });
    let find = |id| workings.has_passage(id).then(|| workings.passage(id));
    let survey = Surveyor { passage: &find, surface }.survey(design)?;
    must_have_room_for_a_passage(survey.length(), workings.passages().filter(|laid| !laid.line.is_empty()))?;
    let mut passage = survey.passage(id, given.name.clone(), design);
    (passage.dug, passage.used_as) = (given.dug.unwrap_or(passage.planned), given.used_as);
    // A hundredth of a foot is allowed, for a length that was copied from a report.
    if passage.dug > passage.planned + Feet::hundredths(1) {
        return undiggable(
            format!("is only {} long, so {} of it cannot be dug", passage.planned, passage.dug),
            "Give less, or \"all\".",
        );
    }
    passage.dug = passage.dug.min(passage.planned);
    if let Some(start) = passage.off.filter(|start| passage.is_begun() && !workings.has_dug_to(*start)) {
        let what = format!("is dug, but {} has not been dug as far as its start", workings.name(start.passage));
        return undiggable(what, "Give it dug_ft = 0, or have the other dug further.");
    }
    if given.on_vein && survey.ending == PassageEnd::Daylight {
        return undiggable(
            "comes out into daylight, where there is no vein to follow".into(),
            "Shorten it, or take out on_vein.",
        );
    }
    workings.origin.inherit(passage.dug, passage.size);
    workings.passages[id.index()].passage = passage;
    lay_passage(workings, pieces, id, survey.ending);
    Ok(())
}
