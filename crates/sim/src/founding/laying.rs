//! Lays out the workings that a new mine starts with.

use crate::common::dice::ClaimDice;
use crate::common::ids::{FaceId, GangId, PassageId};
use crate::common::rulebook::Options;
use crate::common::shared_vec::SharedVec;
use crate::founding::passages::lay_the_passages;
use crate::founding::spec::{DriftLeg, Founded, MineSpec, Subject, contradiction};
use crate::state::workings_state::WorkingsState;
use crate::workings::meetings::PieceIndex;
use crate::workings::network::Network;
use crate::workings::passages::Passage;
use crate::workings::plans::{Plan, Plans};
use crate::workings::sets::{Material, ShoringSet};
use crate::workings::vein::Face;
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::digging::{Course, CrossSection, Rock, SECTION, rate, roll_depth};
use shiftboss_rules::find::{Deposit, Metal};
use shiftboss_rules::land::relief::Relief;
use shiftboss_rules::people::Race;
use shiftboss_rules::rolls::{RollName, Roller};
use shiftboss_rules::units::{Feet, ManWeeks};
use shiftboss_rules::words::{count, figure};
use shiftboss_rules::{Rules, limits};

pub(super) fn lay_out(spec: &MineSpec, surface: Option<Relief>, dice: &mut ClaimDice) -> Founded<WorkingsState> {
    let (mut workings, mut pieces) = (WorkingsState::empty(), PieceIndex::default());
    if spec.has_a_shaft() {
        workings = lay_the_shaft_and_drifts(spec, surface, dice)?;
        pieces = workings.join_the_drifts();
    } else if spec.passages.is_empty() {
        return contradiction(
            Subject::Workings,
            "a mine with no shaft has nothing".into(),
            "Give it a passage from the surface.",
        );
    }
    lay_the_passages(spec, &mut workings, &mut pieces, surface)?;
    if !spec.has_a_shaft() {
        let first = workings.passage(PassageId::FIRST);
        let height_ft = workings.faces().next().map_or(first.floor_at(first.planned).z, |face| face.lead.height_ft);
        workings.origin.depth = Feet::new(-height_ft).max(Feet::ZERO);
    }
    Ok(workings)
}

fn lay_the_shaft_and_drifts(spec: &MineSpec, surface: Option<Relief>, dice: &mut ClaimDice) -> Founded<WorkingsState> {
    let (rules, legs) = (dice.rules, spec.workings.as_ref().map_or(&[][..], |given| &given.legs));
    let (depth, heading_deg) = if spec.site.is_placer() {
        (Feet::ZERO, 0.0)
    } else {
        let depth = spec.depth.unwrap_or_else(|| roll_depth(rules, dice));
        // A drawn drift already shows which way the vein runs.
        let drawn = |face: FaceId, turn: f64| Some(legs.iter().find(|leg| leg.face == face)?.heading_deg? + turn);
        let drawn = drawn(FaceId::ONE, 0.0)
            .or(drawn(FaceId::TWO, 180.0))
            .filter(|_| !spec.dice.contains_key(&RollName::Direction));
        (depth, drawn.unwrap_or_else(|| dice.look_up(RollName::Direction, &rules.direction).heading_deg()))
    };
    let length = depth + legs.iter().map(|leg| leg.length).sum();
    if length > Feet::whole(limits::WORKINGS_FT.into()) {
        return contradiction(
            Subject::Workings,
            format!("the workings come to {length}"),
            "The limit is 500,000 ft, shaft included.",
        );
    }
    let mut workings = WorkingsState::shaft_and_two_drifts(depth, heading_deg, surface);
    for state in &mut workings.faces {
        let drift = &mut workings.passages[state.face.passage.index()].passage;
        lay_a_drift(&mut state.face, drift, legs, surface)?;
    }
    if spec.is_under_way() {
        workings.passages[PassageId::FIRST.index()].passage.dug = depth;
        workings.origin.inherit(length, CrossSection::default());
    }
    Ok(workings)
}

/// Cuts a face's legs into sections, which become the drift's line. The last is a whole one, however little of it is dug.
fn lay_a_drift(face: &mut Face, drift: &mut Passage, legs: &[DriftLeg], surface: Option<Relief>) -> Founded<()> {
    let (id, mut sections) = (face.id, SharedVec::default());
    for (nth, leg) in legs.iter().enumerate().filter(|(_, leg)| leg.face == id) {
        let course = Course {
            slope_deg: leg.slope_deg,
            ..Course::level(leg.heading_deg.unwrap_or(face.lead.course.heading_deg))
        };
        let leg_ends = drift.dug + leg.length;
        while drift.dug < leg_ends {
            let so_far = face.lead.cut_at(drift.dug);
            sections.extend((so_far.length > Feet::ZERO).then_some(so_far));
            face.enter(so_far.followed_by(course), surface);
            drift.dug = leg_ends.min(drift.dug + SECTION);
            drift.survey(&face.lead);
            // A hundredth of a foot is allowed, for a drift that is drawn to end just at the surface.
            if let Some(daylight) = face.daylight.filter(|daylight| *daylight + Feet::new(0.01) < drift.dug) {
                let what = format!("face {id} leaves the ground after {daylight}");
                return contradiction(
                    Subject::Leg(nth),
                    what,
                    "Shorten it, lessen its slope, or give a greater depth_ft.",
                );
            }
        }
    }
    sections.push(face.lead);
    drift.line = sections;
    Ok(())
}

/// What is left of a vein's whole life, once the work that the given drifts took is deducted.
pub(super) fn life_left_of(
    whole: ManWeeks,
    workings: &WorkingsState,
    (deposit, rock): (&Deposit, Rock),
    options: &Options,
    rules: &Rules,
) -> Founded<ManWeeks> {
    let rate = match deposit.is_of(Metal::Adamantite) {
        true => rate(rules, Race::Human, Rock::Hard) * rules.adamantite.share(),
        false => rate(rules, Race::Human, rock),
    };
    let used = ManWeeks::new(workings.volume_on_the_vein().get() / (rate * f64::from(options.work_days)));
    if used > whole {
        let what = format!("the drifts took {} man-weeks, which is more than the whole life", figure(used.get(), 1));
        return contradiction(Subject::WholeLife, what, "Raise it, or give what is left as life_man_weeks.");
    }
    Ok(whole - used)
}

/// Lists the bays that are dug already, with the given sets standing from the mouth inward.
pub(super) fn stand_the_given_sets(spec: &MineSpec, workings: &mut WorkingsState) -> Founded<()> {
    let from_the_shaft = workings.passages.len() - spec.passages.len();
    let all = workings.passages().take(from_the_shaft).map(Passage::bay_count).sum();
    let sets = spec.workings.as_ref().map_or(0, |given| given.sets.unwrap_or(all));
    if sets > all {
        let what = format!("{} cannot stand in {} of 10 ft", count(sets, "set"), count(all, "full length"));
        return contradiction(Subject::Sets, what, "Give fewer, or \"all\".");
    }
    let material = spec.workings.as_ref().and_then(|given| given.material).unwrap_or(Material::Timber);
    let (mut ages, set) = (0.., ShoringSet { stood: ShiftNumber(0), material });
    for (nth, state) in workings.passages.iter_mut().enumerate() {
        let (bays, first) = (state.passage.bay_count(), ages.start as usize);
        let standing = match nth.checked_sub(from_the_shaft).map(|nth| (nth, spec.passages[nth].sets.unwrap_or(bays))) {
            None => sets.saturating_sub(first),
            Some((_, own)) if own <= bays => own,
            Some((nth, own)) => {
                let what =
                    format!("{} cannot hold {} in {}", state.passage.name, count(own, "set"), count(bays, "bay"));
                return contradiction(Subject::Passage(nth), what, "Give fewer, or \"all\".");
            }
        };
        state.ages = ages.by_ref().take(bays).collect();
        state.sets = (0..bays).map(|place| (place < standing).then_some(set)).collect();
    }
    Ok(())
}

/// The unfinished passages, in the order given, each with the gangs that have been put on it.
pub(super) fn list_the_plans(spec: &MineSpec, workings: &WorkingsState) -> Plans {
    let given = workings.passages().skip(workings.passages.len() - spec.passages.len());
    let plan = |passage: &Passage| {
        let gangs = (0..).map(GangId).zip(&spec.gangs).filter(|(_, plans)| plans.contains(&passage.id));
        Plan { passage: passage.id, gangs: gangs.map(|(gang, _)| gang).collect() }
    };
    Plans {
        waiting: given.filter(|passage| passage.is_unfinished()).map(plan).collect(),
        gangs_formed: spec.gangs.len() as u32,
        resting: Default::default(),
        magic: spec.magic.clone(),
    }
}
