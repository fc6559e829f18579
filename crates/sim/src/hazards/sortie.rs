//! What comes out of a place that a party has stirred up and left, unless a door keeps it in.

use super::prelude::*;
use crate::incidents::hidden::Presets;
use crate::incidents::sacking::gets_through;
use crate::workings::landmarks::{Landmark, Landmarks, Mood};
use crate::workings::network::{Network, Networks};
use crate::workings::passages::Workings;
use shiftboss_rules::exploring::DungeonKind;
use shiftboss_rules::forcing::Barrier;

pub const HAZARD: HazardDef = HazardDef {
    title: "A sortie",
    family: HazardFamily::Monsters,
    cause: "A place was stirred up and left. Clear it, wall it up or hang a door.",
    takes: &["hit_dice", "creature", "count", "outcome"],
    needs_a_tunnel: true,
    odds: |facts| facts.landmarks.iter().filter(|landmark| landmark.mood == Mood::Stirred).count() as f64,
    sign: &[Run(system!(gather))],
    choices: |facts, incident, defenders| facts.against_a_band(incident, defenders, incident.phase == Phase::Upon),
    strike: &[
        When(system!(is_kept_in), &[End(Next::Gone)]),
        Report(News::Peril, |it| format!("{} out into {}.", it.who_does("comes", "come"), it.passage_name)),
        BREAK_IN,
    ],
    beaten: &[Run(system!(quieten_the_place))],
    ..HazardDef::USUAL
};

/// Whether a sortie can come from this place: a stirred one or, for a scripted sortie, any open one.
fn can_send_it(place: &Landmark, presets: &Presets) -> bool {
    place.mood == Mood::Stirred || presets.scripted && place.lies_open()
}

/// The place that the band comes out of, preferring one with no door.
fn source<'a>(at: At, incidents: &mut IncidentWriter, places: &'a mut [Landmark]) -> Option<&'a mut Landmark> {
    let (passage, presets) = (incidents.state(at).passage(), incidents.presets(at));
    let senders = places.iter_mut().filter(|place| can_send_it(place, presets) && place.spot.passage == passage);
    senders.min_by_key(|place| place.door.is_some())
}

fn gather(
    In(at): In<At>,
    mut commands: Commands,
    mut context: ShiftContext,
    mut incidents: IncidentWriter,
    claims: Claims<(&Workings, &Landmarks)>,
    networks: Networks,
) {
    let (presets, (workings, landmarks)) = (incidents.presets(at), claims.get(at.claim));
    let senders: Vec<_> = landmarks.0.iter().copied().filter(|place| can_send_it(place, presets)).collect();
    let sender = (!senders.is_empty()).then(|| context.dice(at.claim).one_of(&senders));
    let kind = sender.and_then(Landmark::kind).unwrap_or(DungeonKind::Cave);
    sender
        .inspect(|place| incidents.state(at).move_to(networks.of(workings).passage(place.spot.passage), place.spot.at));
    run_later(&mut commands, gather_a_band, (at, &kind.dwellers()[..3], 1.0));
    run_later(&mut commands, describe, (at, kind));
}

fn describe(In((at, place)): In<(At, DungeonKind)>, mut incidents: IncidentWriter) {
    let it = incidents.view(at);
    incidents.state(at).text =
        format!("{} been heard gathering in the {place} off {}.", it.who_does("has", "have"), it.passage_name);
}

/// Whether the band is stopped by a door, or its place has been cleared or walled up since the warning.
fn is_kept_in(
    In(at): In<At>,
    mut context: ShiftContext,
    mut incidents: IncidentWriter,
    mut claims: Claims<&mut Landmarks>,
) -> bool {
    let (it, mut landmarks) = (incidents.view(at), claims.get_mut(at.claim));
    let Some(band) = it.band else { return true };
    let Some(place) = source(at, &mut incidents, &mut landmarks.0) else { return !incidents.presets(at).scripted };
    let Some(door) = place.door else { return false };
    let (name, passage) = (door.in_full(), &it.passage_name);
    let holds = !gets_through(band, Barrier::bought(door, context.rules()), &mut context.dice(at.claim));
    let text = if holds {
        format!("{} as far as the {name} in {passage}. It holds.", it.who_does("comes", "come"))
    } else {
        place.door = None;
        format!("The {name} in {passage} is broken down.")
    };
    context.tell(at.claim, News::Peril, text);
    holds
}

fn quieten_the_place(
    In(at): In<At>,
    mut context: ShiftContext,
    mut incidents: IncidentWriter,
    mut claims: Claims<&mut Landmarks>,
) {
    let mut landmarks = claims.get_mut(at.claim);
    if let Some(place) = source(at, &mut incidents, &mut landmarks.0).filter(|place| place.mood == Mood::Stirred) {
        place.mood = Mood::Quiet;
        incidents.report_more(at, News::Fight, "The rest keep to their own halls.", &mut context);
    }
}
