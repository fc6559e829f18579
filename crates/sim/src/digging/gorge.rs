//! A vein that comes out in a gorge, and the search for it on the far side.

use crate::claim::index::Claims;
use crate::claim::{Claim, Stage};
use crate::common::context::ShiftContext;
use crate::common::ids::{ClaimId, FaceId};
use crate::common::journal::News;
use crate::common::order::{OrderResult, refuse};
use crate::common::running::{run, run_later};
use crate::digging::site::{DigSite, Diggings};
use crate::people::assignments::Assignments;
use crate::workings::line::Stretch;
use crate::workings::meetings::{lay_section, lay_stretch};
use crate::workings::network::{LISTED, LiveJoining, Network, Networks, NetworksMut};
use crate::workings::obstacles::Closures;
use crate::workings::passages::Workings;
use crate::workings::sets::{Material, ShoringSet};
use crate::workings::vein::{Face, LastSection, SectionOf, Vein, VeinSegment};
use bevy_ecs::prelude::*;
use shiftboss_rules::dice::D100;
use shiftboss_rules::digging::{Course, SECTION};
use shiftboss_rules::land::relief::Landform;
use shiftboss_rules::rolls::{RollName, Roller};
use shiftboss_rules::units::{Feet, Gp};
use shiftboss_rules::{Rules, limits};

/// The level sections of a bridge from where this face came out to the far wall, if the vein may be sought there.
pub fn bridge(claim: &Claim, network: &impl Network, closures: &Closures, face: &Face) -> Option<Vec<Stretch>> {
    let relief =
        claim.surface().filter(|relief| relief.form == Landform::Gorge && network.has_run_out(face) && !face.sought)?;
    let stump = face.lead.cut_at(network.dug(face.passage));
    let [east, north, _] = stump.floor(stump.length.get()).to_array();
    let past = relief.past_the_edge(east, north);
    let has_room =
        network.length() + Feet::new(relief.width_ft) + SECTION.times(3.0) <= Feet::whole(limits::WORKINGS_FT.into());
    if relief.height(east, north) > -1.0 || !has_room || closures.is_walled_up(face.passage) {
        return None;
    }
    let course = Course::level(relief.toward_deg + if past < relief.width_ft / 2.0 { 0.0 } else { 180.0 });
    let mut spans = vec![stump.followed_by(course)];
    while let Some(last) = spans.last().filter(|last| last.cover_ft(SECTION.get(), relief) < 1.0) {
        spans.push(last.followed_by(course));
    }
    Some(spans)
}

/// The price of the search, and of the bridge if it succeeds.
pub fn price(spans: usize, rules: &Rules) -> [Gp; 2] {
    [rules.gorge.search_gp, rules.gorge.bridge_gp_per_ft * SECTION.get() * spans as f64].map(Gp::new)
}

/// Whether every face has run out or been walled up, though a bridge may yet carry one on.
fn every_face_has_stopped(network: &impl Network, closures: &Closures) -> bool {
    network.faces().next().is_some()
        && network.faces().all(|face| network.has_run_out(face) || closures.is_walled_up(face.passage))
}

pub fn no_face_is_left(claim: &Claim, network: &impl Network, closures: &Closures) -> bool {
    every_face_has_stopped(network, closures)
        && network.faces().all(|face| bridge(claim, network, closures, face).is_none())
}

fn has_nothing_to_dig(In(id): In<ClaimId>, claims: Claims<(&Claim, &Workings, &Closures)>, networks: Networks) -> bool {
    let (claim, workings, closures) = claims.get(id);
    claim.stage == Stage::Working && every_face_has_stopped(&networks.of(workings), closures)
}

pub fn a_mine_has_every_face_shut(claims: Query<(&Claim, &Assignments)>) -> bool {
    claims.iter().any(|(claim, assignments)| is_idle(claim, assignments))
}

fn is_idle(claim: &Claim, assignments: &Assignments) -> bool {
    claim.stage == Stage::Working
        && assignments.every_face_is_shut()
        && !assignments.a_plan_has_a_gang()
        && claim.block.is_none()
}

/// With nothing else to dig, the foreman tries the gorge unasked, as soon as the purse allows. Otherwise the mine is over.
pub fn seek_or_give_up(
    mut commands: Commands,
    mut context: ShiftContext,
    mut claims: Claims<(&mut Claim, &Workings, &Closures, &Assignments)>,
    networks: Networks,
    veins: Query<&Vein>,
) {
    for (mut claim, workings, closures, _) in
        claims.iter_mut().filter(|(claim, .., assignments)| is_idle(claim, assignments))
    {
        let network = networks.of(workings);
        let has_no_ore = |face: &Face| veins.get(workings.veins[face.vein.index()]).expect(LISTED).is_worked_out();
        let is_lost = |face: &Face| {
            closures.is_walled_up(face.passage)
                || network.has_run_out(face) && bridge(&claim, &network, closures, face).is_none()
        };
        if network.faces().any(has_no_ore) && network.faces().all(|face| has_no_ore(face) || is_lost(face)) {
            claim.end(Stage::PlayedOut, &mut context);
        } else if every_face_has_stopped(&network, closures) {
            let (id, faces) = (claim.id, workings.faces.len() as u32);
            commands.queue(move |world: &mut World| {
                for face in (1..=faces).map(FaceId) {
                    if run(world, has_nothing_to_dig, id) {
                        _ = run(world, seek_across, (id, face));
                    }
                }
                run(world, end_if_no_face_is_left, id);
            });
        }
    }
}

fn end_if_no_face_is_left(
    In(id): In<ClaimId>,
    mut context: ShiftContext,
    mut claims: Claims<(&mut Claim, &Workings, &Closures)>,
    networks: Networks,
) {
    let (mut claim, workings, closures) = claims.get_mut(id);
    if no_face_is_left(&claim, &networks.of(workings), closures) {
        claim.end(Stage::RunOut, &mut context);
    }
}

pub fn seek_across(
    In((id, face)): In<(ClaimId, FaceId)>,
    mut commands: Commands,
    mut context: ShiftContext,
    claims: Claims<(&Claim, &Workings, &Closures)>,
    mut networks: NetworksMut,
) -> OrderResult {
    let (claim, workings, closures) = claims.get(id);
    claim.must_be_open()?;
    workings.must_have_face(face)?;
    let network = networks.of(workings);
    let Some(spans) = bridge(claim, &network, closures, network.face(face)) else {
        return refuse(format!("Face {face} has no gorge to be sought across."));
    };
    let [search, building] = price(spans.len(), context.rules());
    if !context.books.can_afford(search + building) {
        return refuse(format!("The search and the bridge need {} in the purse.", search + building));
    }
    context.buy(id, "A search across the gorge", search)?;
    let percent = context.rules().gorge.percent;
    if !context.dice(id).check(RollName::Gorge, D100, percent, ["the vein is found", "the vein is lost"]) {
        networks.face(workings, face).0.sought = true;
        context.tell(id, News::Work, format!("The far wall of the gorge shows nothing: face {face} is finished."));
        return Ok(());
    }
    context.buy(id, "A bridge", building)?;
    context.tell(
        id,
        News::Strike,
        format!("The vein is found across the gorge, and a bridge carries face {face} over."),
    );
    run_later(&mut commands, build_the_bridge, (id, face, spans));
    Ok(())
}

/// The drift goes on over the bridge, timbered all the way, and its face is in the far wall.
fn build_the_bridge(
    In((id, face, spans)): In<(ClaimId, FaceId, Vec<Stretch>)>,
    mut commands: Commands,
    mut context: ShiftContext,
    mut claims: Claims<DigSite>,
    mut diggings: Diggings,
    last_sections: Query<&LastSection>,
) {
    let (mut site, last) = (claims.get_mut(id), spans[spans.len() - 1]);
    let mut ahead = diggings.ahead.get_mut(site.workings.face(face)).expect(LISTED);
    let next = ahead.section_after(face, &last, &mut context.dice(id));
    let (mut face, mut drift) = diggings.networks.face(&site.workings, face);

    // The section that ran out is cut short where it did.
    let (entity, stump) = (site.workings.passage(drift.id), Some(face.lead.cut_at(drift.dug)));
    last_sections.get(entity).expect(LISTED).0.inspect(|lead| commands.entity(*lead).despawn());
    let sections =
        stump.filter(|stump| stump.length > Feet::ZERO).into_iter().chain(spans.iter().copied()).chain([next]);
    sections.for_each(|section| _ = commands.spawn((VeinSegment(section), SectionOf(entity))));

    let (first_bay, length) = (drift.bay_count(), last.end() - drift.dug);
    site.workings.origin.inherit(length, drift.size);
    site.extent.dig(&mut drift, length);
    drift.survey(&last);
    site.extent.reach_down_to(&drift);
    face.enter(next, site.claim.surface());

    site.shoring.add_new_bays(&drift, &mut diggings.bays.get_mut(entity).expect(LISTED));
    let set = ShoringSet { stood: context.now(), material: Material::Timber };
    for place in first_bay..drift.bay_count() {
        site.shoring.stand((&drift, drift.bay(place)), set, &site.workings, context.rules(), &mut commands);
    }

    let face = *face;
    let mut mine = LiveJoining { workings: site.workings, networks: &mut diggings.networks, commands: &mut commands };
    spans.into_iter().for_each(|span| lay_stretch(&mut mine, &mut site.pieces, face.passage, span));
    lay_section(&mut mine, &mut site.pieces, &face);
}
