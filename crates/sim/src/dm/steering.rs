//! The DM's changes to the rock and to events: water, lairs, bends, cave-ins, hazards, and the secrets that he reveals.

use super::Logged;
use crate::claim::Claim;
use crate::claim::index::{Claims, part_of};
use crate::common::context::ShiftContext;
use crate::common::ids::{ClaimId, FaceId};
use crate::common::journal::News;
use crate::common::order::{OrderResult, Refusal, refuse};
use crate::common::places::Spot;
use crate::common::running::run;
use crate::hazard_play::course::{begin, conclude};
use crate::incidents::definition::Next;
use crate::incidents::hidden::{HiddenHazards, MOST_POCKETS, Pocket, Presets};
use crate::incidents::incident::IncidentReader;
use crate::incidents::kind::HazardKind;
use crate::roof::cave_in::{CaveIn, roll_a_fall_at};
use crate::schedule::the_aftermath_of_falls;
use crate::secrets::{Revealed, Secret, SecretReader, Topic};
use crate::workings::network::{LISTED, Network, Networks};
use crate::workings::passages::Workings;
use crate::workings::sets::Bays;
use crate::workings::vein::{Bend, Face, VeinAhead};
use bevy_ecs::prelude::*;
use shiftboss_rules::limits;
use shiftboss_rules::units::Feet;
use shiftboss_rules::words::figure;

pub(super) fn bring_down_the_roof(world: &mut World, claim: ClaimId, spot: Spot) -> Logged {
    run(world, loosen_the_roof, (claim, spot))?;
    the_aftermath_of_falls().run(world);
    Ok(format!("Called a cave-in {spot}."))
}

fn loosen_the_roof(
    In((id, spot)): In<(ClaimId, Spot)>,
    mut context: ShiftContext,
    claims: Claims<&Workings>,
    networks: Networks,
    bays: Query<&Bays>,
    mut falls: MessageWriter<CaveIn>,
) -> OrderResult {
    let workings = claims.get(id);
    workings.must_have_passage(spot.passage)?;
    let dug = networks.of(workings).dug(spot.passage);
    if dug == Feet::ZERO || !(Feet::ZERO..=dug).contains(&spot.at) {
        return refuse(format!("There is no roof there: {} is {dug} long.", spot.passage));
    }
    let bays = bays.get(workings.passage(spot.passage)).expect(LISTED);
    falls.write(CaveIn(roll_a_fall_at(spot, &networks.of(workings), bays, &mut context.dice(id))));
    Ok(())
}

pub(super) fn put_in_the_rock(
    In((id, pocket)): In<(ClaimId, Pocket)>,
    mut claims: Claims<(&Claim, &Workings, &mut HiddenHazards)>,
    networks: Networks,
) -> Logged {
    let (claim, workings, mut hidden) = claims.get_mut(id);
    claim.must_have_a_tunnel()?;
    pocket.presets.face.into_iter().chain([pocket.face]).try_for_each(|face| workings.must_have_face(face))?;
    let (dug, def) = (networks.of(workings).dug(pocket.face.drift()), pocket.kind.def());
    match () {
        _ if !def.in_the_rock => refuse("Only water, a gate or a place to explore can lie in the rock."),
        _ if pocket.at <= dug => refuse(format!("Face {} is already {dug} in. Put it further on.", pocket.face)),
        _ if pocket.at > Feet::whole(limits::WORKINGS_FT.into()) => refuse("The limit is 500,000 ft."),
        _ if hidden.pockets.len() >= MOST_POCKETS => refuse("The rock can hide at most 200 things."),
        _ => {
            hidden.pockets.push(Pocket { incident: None, ..pocket });
            Ok(format!("{}: placed {} along {}.", def.title, pocket.at, pocket.face.drift()))
        }
    }
}

pub(super) fn take_out_of_the_rock(
    In((id, nth)): In<(ClaimId, usize)>,
    mut commands: Commands,
    mut claims: Claims<(&mut HiddenHazards, &mut Revealed)>,
    incidents: IncidentReader,
) -> Logged {
    let (mut hidden, mut revealed) = claims.get_mut(id);
    if nth >= hidden.pockets.len() {
        return refuse("There is no such thing in the rock.");
    }
    let Pocket { kind, face, at, incident, .. } = hidden.pockets.remove(nth);
    if let Some((sign, _)) = incidents.at(id).find(|(_, sign)| Some(sign.id) == incident) {
        commands.queue(move |world: &mut World| conclude(world, sign, Next::Gone));
    }
    revealed.0.retain(|secret| secret.topic != Topic::Pocket(kind, face, at));
    Ok(format!("{}: taken out from {at} along {}.", kind.def().title, face.drift()))
}

pub(super) fn bend_the_vein(
    In((id, face, bend)): In<(ClaimId, FaceId, Option<Bend>)>,
    claims: Claims<(&Claim, &Workings)>,
    mut faces: Query<(&Face, &mut VeinAhead)>,
) -> Logged {
    let (claim, workings) = claims.get(id);
    claim.must_have_a_tunnel()?;
    workings.must_have_face(face)?;
    if !bend.is_none_or(Bend::is_possible) {
        return refuse("A bend turns at most 90°, and slopes at most 80°.");
    }
    let (Face { lead, .. }, mut ahead) = faces.get_mut(workings.face(face)).expect(LISTED);
    ahead.next_bend = bend;
    let how = bend.map_or("left to the dice".into(), |Bend { turn_deg, slope_deg }| {
        format!("set to a turn of {}° and a slope of {}°", figure(turn_deg, 0), figure(slope_deg, 0))
    });
    Ok(format!("The bend at {} along {}: {how}.", lead.end(), face.drift()))
}

pub(super) fn call_for(world: &mut World, id: ClaimId, kind: HazardKind, presets: Presets) -> Logged {
    let (claim, def) = (part_of::<Claim>(world, id), kind.def());
    if def.needs_a_tunnel { claim.must_have_a_tunnel() } else { claim.must_be_open() }?;
    presets.face.map_or(Ok(()), |face| part_of::<Workings>(world, id).must_have_face(face))?;
    match begin(world, id, kind, Presets { scripted: true, ..presets }) {
        Some(_) => Ok(format!("{}: called for.", def.title)),
        None => Ok(format!("{}: called for, and as things stand it came to nothing.", def.title)),
    }
}

pub(super) fn find_the_secret(In((id, topic)): In<(ClaimId, Topic)>, secrets: SecretReader) -> Result<Secret, Refusal> {
    secrets
        .of(id)
        .listed
        .into_iter()
        .find(|secret| secret.topic == topic)
        .map_or_else(|| refuse("There is no such secret."), Ok)
}

/// Returns the line for the DM's log.
pub(super) fn reveal(
    In((id, secret)): In<(ClaimId, Secret)>,
    mut context: ShiftContext,
    mut claims: Claims<&mut Revealed>,
) -> String {
    let (mut revealed, logged) = (claims.get_mut(id), format!("Revealed: {}", secret.words));
    context.tell(id, News::Sign, secret.words.clone());
    revealed.0.retain(|earlier| earlier.topic != secret.topic);
    revealed.0.push(secret);
    logged
}
