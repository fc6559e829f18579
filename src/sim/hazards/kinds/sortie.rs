//! What comes out of a place that a party has stirred up and left, unless a door keeps it in.

use super::DungeonKind;
use crate::rules::doors::DoorKind;
use crate::rules::exploring::D6;
use crate::rules::fight::Creature;
use crate::rules::forcing::Barrier;
use crate::rules::people::Strength;
use crate::rules::rolls::{RollName, Roller};
use crate::sim::field::Mine;
use crate::sim::hazards::{Band, Incident, Landmark, Next, Phase, Place, Threat};
use crate::sim::journal::News;
use crate::sim::office::Hazard;
use crate::sim::openings::Mood;

pub const THREAT: Threat = Threat {
    title: "A sortie",
    family: Hazard::Monsters,
    cause: "A place was stirred up and left. Clear it, wall it up or hang a door.",
    takes: &["hit_dice", "creature", "count", "outcome"],
    needs_a_tunnel: true,
    odds: |facts| facts.landmarks.iter().filter(|landmark| landmark.mood == Mood::Stirred).count() as f64,
    foretell,
    choices: |facts, incident, defenders| facts.against_a_band(incident, defenders, incident.phase == Phase::Upon),
    strike,
    beaten: |mine, incident| {
        if let Some(nth) = source(mine, incident).filter(|nth| mine.it.perils.landmarks[*nth].mood == Mood::Stirred) {
            mine.it.perils.landmarks[nth].mood = Mood::Quiet;
            mine.report_more(incident, News::Fight, "The rest keep to their own halls.");
        }
    },
    ..Threat::USUAL
};

/// One that a DM calls for can come out of any place that lies open, or out of the rock itself.
fn can_send_it(landmark: &Landmark, incident: &Incident) -> bool {
    landmark.mood == Mood::Stirred || incident.given.scripted && landmark.lies_open()
}

fn source(mine: &Mine, incident: &Incident) -> Option<usize> {
    let landmarks = mine.it.perils.landmarks.iter().enumerate();
    let senders = landmarks.filter(|(_, it)| can_send_it(it, incident) && it.spot.passage == incident.passage());
    // They take a way that has no door, if there is one.
    senders.min_by_key(|(_, landmark)| landmark.door.is_some()).map(|(nth, _)| nth)
}

fn foretell(mine: &mut Mine, incident: &mut Incident) -> Next {
    let senders: Vec<_> = mine.it.perils.landmarks.iter().copied().filter(|it| can_send_it(it, incident)).collect();
    let sender = (!senders.is_empty()).then(|| mine.one_of(&senders));
    let kind = sender.and_then(Landmark::kind).unwrap_or(DungeonKind::Cave);
    mine.muster_band(incident, &kind.dwellers()[..3], 1.0);
    incident.place = sender.map_or(incident.place, |landmark| Place::Below(landmark.spot));
    incident.text = format!(
        "{} {} been heard gathering in the {kind} off {}.",
        incident.who(),
        incident.verb("has", "have"),
        incident.passage()
    );
    Next::GoesOn
}

fn strike(mine: &mut Mine, incident: &mut Incident) -> Next {
    let source = source(mine, incident);
    // The place may have been cleared or walled up since they were heard.
    let Some(band) = incident.band.filter(|_| source.is_some() || incident.given.scripted) else { return Next::Gone };
    let comes = format!("{} {}", incident.who(), incident.verb("comes", "come"));
    if let Some((nth, door)) = source.and_then(|nth| Some((nth, mine.it.perils.landmarks[nth].door?))) {
        if !gets_through(mine, band, Barrier::bought(door, &mine.rules.clone())) {
            mine.tell(
                News::Peril,
                format!("{comes} as far as the {} in {}. It holds.", door.in_full(), incident.passage()),
            );
            return Next::Gone;
        }
        mine.it.perils.landmarks[nth].door = None;
        mine.tell(News::Peril, format!("The {} in {} is broken down.", door.in_full(), incident.passage()));
    }
    mine.report(incident, News::Peril, format!("{comes} out into {}.", incident.passage()));
    mine.break_in(incident)
}

/// By the party's own rules. They give it a turn at most.
fn gets_through(mine: &mut Mine, band: Band, door: Barrier) -> bool {
    let (rules, dice) = (mine.rules.clone(), &mut mine.dice());
    let pushers = vec![Strength::default(); band.count.min(rules.forcing.most) as usize];
    if door.kind == DoorKind::Secret {
        let on = if band.creature == Creature::Drow { rules.secret_doors.elf } else { rules.secret_doors.anyone };
        return pushers
            .iter()
            .any(|_| dice.check(RollName::SecretDoor, D6, on, ["they find the catch", "they find nothing"]));
    }
    band.creature.is_clever() && door.turns_to_chop(&rules).is_some_and(|turns| turns <= 1)
        || (0..rules.door_strength.tries).any(|_| door.roll(&pushers, &rules, dice))
}
