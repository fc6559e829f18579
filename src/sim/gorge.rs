//! A vein that comes out in a gorge, and the search for it on the far side.

use super::Verdict;
use super::claim::{Claim, ClaimId, Stage};
use super::field::{Field, Mine};
use super::journal::News;
use super::workings::{Face, VeinSegment, Workings};
use crate::land::relief::Landform;
use crate::rules::Rules;
use crate::rules::dice::D100;
use crate::rules::digging::{Course, SECTION};
use crate::rules::limits;
use crate::rules::named::Named;
use crate::rules::rolls::{RollName, Roller};
use crate::rules::units::{Feet, Gp};
use bevy_ecs::prelude::*;

/// The level sections of a bridge from where this face came out to the far wall, if the vein may be sought there.
pub fn bridge(claim: &Claim, workings: &Workings, face: Face) -> Option<Vec<VeinSegment>> {
    let drift = workings.drift(face);
    let relief =
        claim.surface().filter(|relief| relief.form == Landform::Gorge && drift.has_run_out() && !drift.sought)?;
    let stump = VeinSegment { length: drift.dug - drift.lead.from, ..drift.lead };
    let [east, north, _] = stump.floor(stump.length.get());
    let past = relief.past_the_edge(east, north);
    let room =
        workings.length() + Feet::new(relief.width_ft) + SECTION.times(3.0) <= Feet::whole(limits::WORKINGS_FT.into());
    if relief.height(east, north) > -1.0 || !room || claim.is_walled_up(face) {
        return None;
    }
    let course = Course::level(relief.toward_deg + if past < relief.width_ft / 2.0 { 0.0 } else { 180.0 });
    let mut spans = vec![stump.followed_by(course)];
    while let Some(last) = spans.last().filter(|last| last.cover_ft(SECTION.get(), relief) < 1.0) {
        spans.push(last.followed_by(course));
    }
    Some(spans)
}

/// The search, and the bridge if it succeeds.
pub fn price(spans: usize, rules: &Rules) -> [Gp; 2] {
    [rules.gorge.search_gp, rules.gorge.bridge_gp_per_ft * SECTION.get() * spans as f64].map(Gp::new)
}

fn is_done(claim: &Claim, workings: &Workings, face: Face) -> bool {
    workings.drift(face).has_run_out() || claim.is_walled_up(face)
}

pub fn no_face_is_left(claim: &Claim, workings: &Workings) -> bool {
    Face::ALL.iter().all(|&face| is_done(claim, workings, face) && bridge(claim, workings, face).is_none())
}

pub fn a_mine_has_no_face(claims: Query<(&Claim, &Workings)>) -> bool {
    claims.iter().any(|(claim, workings)| has_no_face(claim, workings))
}

fn has_no_face(claim: &Claim, workings: &Workings) -> bool {
    claim.stage == Stage::Working && Face::ALL.iter().all(|&face| is_done(claim, workings, face))
}

/// With nothing else to dig, the foreman tries the gorge unasked, as soon as the purse allows. Otherwise the mine is over.
pub fn seek_or_give_up(mut field: Field) {
    field.each(|mine| {
        for &face in Face::ALL {
            if has_no_face(&mine.it.claim, &mine.it.workings) {
                _ = mine.seek_across(face);
            }
        }
        if mine.it.claim.stage == Stage::Working && no_face_is_left(&mine.it.claim, &mine.it.workings) {
            mine.end(Stage::RunOut);
        }
    });
}

pub fn obey(In((id, face)): In<(ClaimId, Face)>, mut field: Field) -> Verdict {
    field.at(id, |mine| mine.it.claim.must_be_open().and_then(|()| mine.seek_across(face)))
}

impl Mine<'_, '_, '_> {
    pub fn seek_across(&mut self, face: Face) -> Verdict {
        let Some(spans) = bridge(&self.it.claim, &self.it.workings, face) else {
            return super::refuse(format!("Face {face} has no gorge to be sought across."));
        };
        let [search, building] = price(spans.len(), &self.rules);
        if !self.office.books.can_afford(search + building) {
            return super::refuse(format!("The search and the bridge need {} in the purse.", search + building));
        }
        self.buy("A search across the gorge", search)?;
        let percent = self.rules.gorge.percent;
        let found = self.dice().check(RollName::Gorge, D100, percent, ["the vein is found", "the vein is lost"]);
        self.it.workings.drifts[face as usize].sought = !found;
        if !found {
            self.tell(News::Work, format!("The far wall of the gorge shows nothing: face {face} is finished."));
            return Ok(());
        }
        self.buy("A bridge", building)?;
        self.build_bridge(face, spans);
        self.tell(News::Strike, format!("The vein is found across the gorge, and a bridge carries face {face} over."));
        Ok(())
    }

    fn build_bridge(&mut self, face: Face, spans: Vec<VeinSegment>) {
        let (last, old) = (spans[spans.len() - 1], self.it.workings.drift(face).clone());
        let stump = VeinSegment { length: old.dug - old.lead.from, ..old.lead };
        self.commands.queue(move |world: &mut World| {
            let mut segments = world.query::<(Entity, &VeinSegment)>();
            let lead = segments.iter(world).find(|(_, segment)| **segment == old.lead).map(|(entity, _)| entity);
            lead.map(|entity| world.despawn(entity));
            world.spawn_batch((stump.length > Feet::ZERO).then_some(stump));
        });
        let next = self.it.hidden.section_after(&last, self.office.dice(last.claim).1);
        self.it.timbering.count_new_lengths(&self.it.workings);
        let first_length = self.it.timbering.lengths_in(face.drift());
        let workings = &mut *self.it.workings;
        workings.inherited += last.end() - workings.drift(face).dug;
        let drift = &mut workings.drifts[face as usize];
        (drift.lead, drift.dug) = (last, last.end());
        drift.survey();
        drift.enter(next, self.it.claim.surface());
        self.commands.spawn_batch(spans.into_iter().chain([next]).collect::<Vec<_>>());
        self.it.timbering.count_new_lengths(workings);
        self.stand_sets_where(|length| length.passage == face.drift() && length.nth >= first_length);
        self.it.roster.tear_up();
    }
}
