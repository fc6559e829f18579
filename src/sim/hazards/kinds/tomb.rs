//! A burial ground, and the dead that wake when it is opened.

use super::*;
use crate::sim::books::Account;
use crate::sim::claim::Closure;
use crate::sim::openings::Mood;

pub const THREAT: Threat = Threat {
    title: "A burial ground",
    family: Hazard::Monsters,
    cause: "Each foot of new ground may hide one. Bones and cut stone show first.",
    takes: &["face", "hit_dice", "creature", "count", "outcome"],
    needs_a_tunnel: true,
    in_the_rock: true,
    odds: |facts| facts.new_ground(),
    foretell: |_, incident| {
        incident.setting = Setting::Tomb;
        incident.text =
            format!("The spoil from {} has bones in it, and stones that someone has cut.", incident.passage());
        Next::GoesOn
    },
    choices,
    answer: |mine, incident, _| {
        mine.tell(News::Fight, "A priest lays the dead to rest, and takes their goods for his temple.");
        let opened = mine.it.perils.landmarks.iter_mut().filter(|landmark| landmark.is_held_by(incident));
        opened.for_each(|landmark| landmark.mood = Mood::Sealed);
        mine.it.claim.set_closed(incident.passage(), Closure::Abandoned, false, &mut mine.it.roster);
        (incident.band, incident.holds) = (None, None);
        Next::Gone
    },
    strike: |mine, incident| {
        mine.muster_band(incident, &[Creature::Skeleton, Creature::Skeleton, Creature::Ghoul], 1.0);
        let wakes = format!("{} {}", incident.who(), incident.verb("wakes", "wake"));
        mine.report(
            incident,
            News::Peril,
            format!("The picks break into a tomb at the end of {}. {wakes}.", incident.passage()),
        );
        mine.break_in(incident)
    },
    beaten: |mine, incident| {
        let goods = Gp::new(mine.row(incident).gp * mine.one_of(&[1.0, 2.0, 3.0, 4.0]));
        mine.office.enter(mine.it.claim.id, Account::Sales, "Grave goods", goods);
        mine.report_more(incident, News::Strike, format!("The grave goods sell for {goods}."));
    },
    ..Threat::USUAL
};

fn choices(facts: &Facts, incident: &Incident, defenders: &Defenders) -> Vec<Choice> {
    let priest =
        facts.remedy(incident, 0, "Send for a priest", "The dead are laid to rest, and he keeps the grave goods.");
    let fight = incident.band.map(|_| facts.against_a_band(incident, defenders, true)).unwrap_or_default();
    fight.into_iter().chain([priest]).chain(facts.wall_up(incident)).collect()
}
