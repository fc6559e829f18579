//! A vein that comes out in a gorge, and the search for it on the far side.

use crate::claim::index::Claims;
use crate::claim::{Claim, Stage};
use crate::common::context::ShiftContext;
use crate::common::ids::{ClaimId, FaceId};
use crate::common::journal::News;
use crate::common::order::{OrderResult, refuse};
use crate::common::places::BayId;
use crate::common::running::{run, run_later};
use crate::people::assignments::Assignments;
use crate::workings::network::{Extent, LISTED, Network, Networks, NetworksMut};
use crate::workings::obstacles::Closures;
use crate::workings::passages::Workings;
use crate::workings::sets::{Bays, Material, Shoring, ShoringSet};
use crate::workings::vein::{Face, SectionOf, Sections, VeinAhead, VeinSegment};
use bevy_ecs::prelude::*;
use shiftboss_rules::dice::D100;
use shiftboss_rules::digging::{Course, SECTION};
use shiftboss_rules::land::relief::Landform;
use shiftboss_rules::rolls::{RollName, Roller};
use shiftboss_rules::units::{Feet, Gp};
use shiftboss_rules::{Rules, limits};

/// The level sections of a bridge from where this face came out to the far wall, if the vein may be sought there.
pub fn bridge(claim: &Claim, network: &impl Network, closures: &Closures, face: &Face) -> Option<Vec<VeinSegment>> {
    let relief =
        claim.surface().filter(|relief| relief.form == Landform::Gorge && network.has_run_out(face) && !face.sought)?;
    let stump = face.lead.cut_at(network.dug(face.id.drift()));
    let [east, north, _] = stump.floor(stump.length.get());
    let past = relief.past_the_edge(east, north);
    let has_room =
        network.length() + Feet::new(relief.width_ft) + SECTION.times(3.0) <= Feet::whole(limits::WORKINGS_FT.into());
    if relief.height(east, north) > -1.0 || !has_room || closures.is_walled_up(face.id) {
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
    network.faces().all(|face| network.has_run_out(face) || closures.is_walled_up(face.id))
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
    claims.iter().any(|(claim, assignments)| claim.stage == Stage::Working && assignments.every_face_is_shut)
}

/// With nothing else to dig, the foreman tries the gorge unasked, as soon as the purse allows. Otherwise the mine is over.
pub fn seek_or_give_up(mut commands: Commands, claims: Claims<(&Claim, &Workings, &Closures)>, networks: Networks) {
    for (claim, workings, closures) in claims.iter() {
        if claim.stage == Stage::Working && every_face_has_stopped(&networks.of(workings), closures) {
            let (id, faces) = (claim.id, workings.faces.clone());
            commands.queue(move |world: &mut World| {
                for (face, _) in faces {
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
    In((id, face, spans)): In<(ClaimId, FaceId, Vec<VeinSegment>)>,
    mut commands: Commands,
    mut context: ShiftContext,
    mut claims: Claims<(&Claim, &mut Workings, &mut Extent, &mut Shoring)>,
    mut networks: NetworksMut,
    mut veins: Query<(&Sections, &mut VeinAhead)>,
    mut bays: Query<&mut Bays>,
) {
    let (claim, mut workings, mut extent, mut shoring) = claims.get_mut(id);
    let (entity, last) = (workings.face(face), spans[spans.len() - 1]);
    let ((mut face, mut drift), (sections, mut ahead)) =
        (networks.face(&workings, face), veins.get_mut(entity).expect(LISTED));

    // The section that ran out is cut short where it did.
    let stump = Some(face.lead.cut_at(drift.dug)).filter(|stump| stump.length > Feet::ZERO);
    let next = ahead.section_after(&last, &mut context.dice(id));
    sections.last_entity().inspect(|lead| commands.entity(*lead).despawn());
    stump.into_iter().chain(spans).chain([next]).for_each(|section| _ = commands.spawn((section, SectionOf(entity))));

    let first_bay = BayId::count_in(drift.dug);
    workings.inherited += last.end() - drift.dug;
    extent.length += last.end() - drift.dug;
    drift.dug = last.end();
    drift.survey(&last);
    extent.reach_down_to(&drift);
    face.enter(next, claim.surface());

    shoring.add_new_bays(&drift, &mut bays.get_mut(workings.passage(drift.id)).expect(LISTED));
    let set = ShoringSet { stood: context.now(), material: Material::Timber };
    for nth in first_bay..BayId::count_in(drift.dug) {
        shoring.stand(BayId { passage: drift.id, nth }, set, &workings, context.rules(), &mut commands);
    }
}
