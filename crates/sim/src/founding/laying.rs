//! Lays out the workings that a new mine starts with.

use crate::common::dice::ClaimDice;
use crate::common::ids::{FaceId, PassageId};
use crate::common::places::BayId;
use crate::common::rulebook::Options;
use crate::common::shared_vec::SharedVec;
use crate::founding::spec::{Founded, Leg, MineSpec, Subject, contradiction};
use crate::state::workings_state::WorkingsState;
use crate::workings::network::Network;
use crate::workings::passages::Passage;
use crate::workings::sets::{Material, ShoringSet};
use crate::workings::vein::{Face, VeinSegment};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::digging::{Course, Rock, SECTION, rate, roll_depth};
use shiftboss_rules::find::{Deposit, Metal};
use shiftboss_rules::land::relief::Relief;
use shiftboss_rules::people::Race;
use shiftboss_rules::rolls::{RollName, Roller};
use shiftboss_rules::units::{Feet, ManWeeks};
use shiftboss_rules::words::{count, figure};
use shiftboss_rules::{Rules, limits};

pub(super) fn lay_out(spec: &MineSpec, surface: Option<Relief>, dice: &mut ClaimDice) -> Founded<WorkingsState> {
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
    let mut workings = WorkingsState::shaft_and_two_drifts(dice.claim, depth, heading_deg);
    for state in &mut workings.faces {
        let drift = &mut workings.passages[state.face.id.drift().0 as usize].passage;
        state.sections = lay_a_drift(&mut state.face, drift, legs, surface)?;
    }
    if spec.workings.is_some() {
        (workings.passages[PassageId::SHAFT.0 as usize].passage.dug, workings.inherited) = (depth, length);
    }
    Ok(workings)
}

/// Cuts a face's legs into sections, and returns them. The last is a whole one, however little of it is dug.
fn lay_a_drift(
    face: &mut Face,
    drift: &mut Passage,
    legs: &[Leg],
    surface: Option<Relief>,
) -> Founded<SharedVec<VeinSegment>> {
    let (id, mut sections) = (face.id, SharedVec::default());
    face.enter(face.lead, surface);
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
    Ok(sections)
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
    let drifts = workings.length() - workings.dug(PassageId::SHAFT);
    let used = ManWeeks::new(drifts.cubic_feet() / (rate * f64::from(options.work_days)));
    if used > whole {
        let what = format!("the drifts took {} man-weeks, which is more than the whole life", figure(used.get(), 1));
        return contradiction(Subject::WholeLife, what, "Raise it, or give what is left as life_man_weeks.");
    }
    Ok(whole - used)
}

/// Lists the bays that are dug already, with the given sets standing from the mouth inward.
pub(super) fn stand_the_given_sets(spec: &MineSpec, workings: &mut WorkingsState) -> Founded<()> {
    let all = workings.passages().map(|passage| BayId::count_in(passage.dug)).sum();
    let sets = spec.workings.as_ref().map_or(0, |given| given.sets.unwrap_or(all));
    if sets > all {
        let what = format!("{} cannot stand in {} of 10 ft", count(sets, "set"), count(all, "full length"));
        return contradiction(Subject::Sets, what, "Give fewer, or \"all\".");
    }
    let material = spec.workings.as_ref().and_then(|given| given.material).unwrap_or(Material::Timber);
    let (mut ages, set) = (0.., ShoringSet { stood: ShiftNumber(0), material });
    for state in &mut workings.passages {
        state.ages = ages.by_ref().take(BayId::count_in(state.passage.dug)).collect();
        state.sets = state.ages.iter().map(|age| ((*age as usize) < sets).then_some(set)).collect();
    }
    Ok(())
}
