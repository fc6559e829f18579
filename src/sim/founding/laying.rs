//! Lays out the workings that a new mine starts with.

use super::prospectus::{Founded, contradiction};
use super::{Founding, Leg, Subject};
use crate::land::relief::Relief;
use crate::rules::calendar::ShiftNumber;
use crate::rules::digging::{Course, Rock, SECTION, roll_depth};
use crate::rules::find::{Deposit, Metal};
use crate::rules::limits;
use crate::rules::named::Named;
use crate::rules::people::Race;
use crate::rules::rolls::{RollName, Roller};
use crate::rules::shoring::LENGTH_FT;
use crate::rules::units::{Feet, ManWeeks};
use crate::rules::words::{count, figure};
use crate::sim::claim::ClaimId;
use crate::sim::shoring::{Material, SavedLength, ShoringSet};
use crate::sim::workings::{Drift, Face, Passage, VeinSegment, Workings};

impl Founding<'_> {
    pub(super) fn lay_out(
        &self,
        id: ClaimId,
        surface: Option<Relief>,
        dice: &mut impl Roller,
    ) -> Founded<(Workings, Vec<VeinSegment>)> {
        let rules = self.rules;
        let legs = self.prospectus.workings.as_ref().map_or(&[][..], |given| &given.legs);
        let (depth, heading_deg) = if self.prospectus.site.is_placer() {
            (Feet::ZERO, 0.0)
        } else {
            let depth = self.prospectus.depth.unwrap_or_else(|| roll_depth(rules, dice));
            // A drawn drift already shows which way the vein runs.
            let drawn = |face: Face, turn: f64| Some(legs.iter().find(|leg| leg.face == face)?.heading_deg? + turn);
            let drawn = drawn(Face::One, 0.0)
                .or(drawn(Face::Two, 180.0))
                .filter(|_| !self.prospectus.dice.contains_key(&RollName::Direction));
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
        let mut segments = Vec::new();
        let mut drift = |face, heading_deg| {
            self.lay_drift(
                VeinSegment::first(id, face, depth, Course::level(heading_deg)),
                legs,
                surface,
                &mut segments,
            )
        };
        let drifts = [drift(Face::One, heading_deg)?, drift(Face::Two, heading_deg + 180.0)?];
        let (sunk, inherited) =
            if self.prospectus.workings.is_some() { (depth, length) } else { (Feet::ZERO, Feet::ZERO) };
        Ok((Workings { depth, sunk, drifts, inherited }, segments))
    }

    /// Cuts a face's legs into sections. The last is a whole one, however little of it is dug.
    fn lay_drift(
        &self,
        first: VeinSegment,
        legs: &[Leg],
        surface: Option<Relief>,
        segments: &mut Vec<VeinSegment>,
    ) -> Founded<Drift> {
        let mut drift = Drift::undug(first);
        drift.enter(first, surface);
        for (nth, leg) in legs.iter().enumerate().filter(|(_, leg)| leg.face == first.face) {
            let course = Course {
                slope_deg: leg.slope_deg,
                ..Course::level(leg.heading_deg.unwrap_or(drift.lead.course.heading_deg))
            };
            let leg_ends = drift.dug + leg.length;
            while drift.dug < leg_ends {
                let so_far = VeinSegment { length: drift.dug - drift.lead.from, ..drift.lead };
                segments.extend((so_far.length > Feet::ZERO).then_some(so_far));
                drift.enter(so_far.followed_by(course), surface);
                drift.dug = leg_ends.min(drift.dug + SECTION);
                drift.survey();
                // A hundredth of a foot of grace, for a drift drawn to end just at the surface.
                if let Some(daylight) = drift.daylight.filter(|daylight| *daylight + Feet::new(0.01) < drift.dug) {
                    let what = format!("face {} leaves the ground after {daylight}", first.face);
                    return contradiction(
                        Subject::Leg(nth),
                        what,
                        "Shorten it, lessen its slope, or give a greater depth_ft.",
                    );
                }
            }
        }
        segments.push(drift.lead);
        Ok(drift)
    }

    pub(super) fn deduct_workings(&self, whole: ManWeeks, workings: &Workings, deposit: &Deposit) -> Founded<ManWeeks> {
        let rules = self.rules;
        let rate = match deposit.ore() {
            Some(ore) if ore.metal == Metal::Adamantite => {
                rules.rate(Race::Human, Rock::Hard) * rules.adamantite.share()
            }
            _ => rules.rate(Race::Human, self.prospectus.site.rock),
        };
        let used = ManWeeks::new(
            (workings.length() - workings.sunk).cubic_feet() / (rate * f64::from(self.options.work_days)),
        );
        if used > whole {
            let what =
                format!("the drifts took {} man-weeks, which is more than the whole life", figure(used.get(), 1));
            return contradiction(Subject::WholeLife, what, "Raise it, or give what is left as life_man_weeks.");
        }
        Ok(whole - used)
    }

    /// The lengths that are dug already, with the given sets standing from the mouth inward.
    pub(super) fn timber(&self, workings: &Workings) -> Founded<[Vec<SavedLength>; 3]> {
        let counts = std::array::from_fn(|nth| (workings.dug(Passage::ALL[nth]).split().0 / LENGTH_FT) as usize);
        let all = counts.iter().sum();
        let sets = self.prospectus.workings.as_ref().map_or(0, |given| given.sets.unwrap_or(all));
        if sets > all {
            let what = format!("{} cannot stand in {} of 10 ft", count(sets, "set"), count(all, "full length"));
            return contradiction(Subject::Sets, what, "Give fewer, or \"all\".");
        }
        let material = self.prospectus.workings.as_ref().and_then(|given| given.material).unwrap_or(Material::Timber);
        let (mut ages, set) = (0.., ShoringSet { stood: ShiftNumber(0), material });
        Ok(counts
            .map(|count| ages.by_ref().take(count).map(|age| (age, ((age as usize) < sets).then_some(set))).collect()))
    }
}
