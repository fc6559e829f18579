//! What comes out of a place that a party has stirred up and left, unless a door keeps it in.


use crate::rules::doors::DoorKind;
use crate::rules::exploring::D6;
use crate::rules::fight::Creature;
use crate::rules::forcing::Barrier;
use crate::rules::people::Strength;
use crate::rules::rolls::{RollName, Roller};
use crate::sim::field::Mine;
use crate::sim::hazards::{Band, Incident, Next, Phase, Place, Threat};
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
        if let Some(nth) = source(mine, incident) {
            mine.it.perils.landmarks[nth].mood = Mood::Quiet;
            mine.report_more(incident, News::Fight, "The rest keep to their own halls.");
        }
    },
    ..Threat::USUAL
};

fn source(mine: &Mine, incident: &Incident) -> Option<usize> {
    mine.it.perils.landmarks.iter().position(|it| it.mood == Mood::Stirred && it.spot.passage == incident.passage())
}

fn foretell(mine: &mut Mine, incident: &mut Incident) -> Next {
    let stirred = mine.it.perils.landmarks.iter().filter(|landmark| landmark.mood == Mood::Stirred);
    let stirred: Vec<_> = stirred.filter_map(|landmark| Some((*landmark, landmark.kind()?))).collect();
    if stirred.is_empty() {
        return Next::Gone;
    }
    let (landmark, kind) = mine.one_of(&stirred);
    mine.muster_band(incident, &kind.dwellers()[..3], 1.0);
    incident.place = Place::Below(landmark.spot);
    incident.text = format!("{} {} been heard gathering in the {kind} off {}.", incident.who(), incident.verb("has", "have"), landmark.spot.passage);
    Next::GoesOn
}

fn strike(mine: &mut Mine, incident: &mut Incident) -> Next {
    let (Some(nth), Some(band)) = (source(mine, incident), incident.band) else { return Next::Gone };
    let comes = format!("{} {}", incident.who(), incident.verb("comes", "come"));
    if let Some(door) = mine.it.perils.landmarks[nth].door {
        if !gets_through(mine, band, Barrier::bought(door, &mine.rules.clone())) {
            mine.tell(News::Peril, format!("{comes} as far as the {} in {}. It holds.", door.in_full(), incident.passage()));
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
        return pushers.iter().any(|_| dice.check(RollName::SecretDoor, D6, on, ["they find the catch", "they find nothing"]));
    }
    band.creature.is_clever() && door.turns_to_chop(&rules).is_some_and(|turns| turns <= 1)
        || (0..rules.door_strength.tries).any(|_| door.roll(&pushers, &rules, dice))
}
