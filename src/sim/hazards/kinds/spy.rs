//! The ruler's spy in the crew. Nobody knows of him until he has something to tell.

use super::*;
use crate::sim::field::Hireling;

pub const THREAT: Threat = Threat {
    title: "The ruler's spy",
    cause: "Any charter may bring one, and only a cheat need fear him.",
    odds: |facts| facts.rulers_vigilance(),
    foretell,
    choices: |facts, incident, _| {
        let catch = facts.remedy(incident, 0, "Pay to have him named", "He is turned off before he can talk.");
        [catch].into_iter().chain(facts.come_clean()).collect()
    },
    answer: |mine, _, _| {
        let spies = spies(mine);
        spies.iter().for_each(|spy| {
            mine.tell(News::Crew, format!("{} was the ruler's spy, and is turned off.", spy.worker.name))
        });
        mine.turn_off(&spies);
        Next::Gone
    },
    strike: |mine, incident| {
        if spies(mine).is_empty() { Next::Gone } else { mine.look_for_cheating(incident, "A spy in the crew") }
    },
    ..Threat::USUAL
};

fn spies<'a>(mine: &Mine<'a, '_, '_>) -> Vec<Hireling<'a>> {
    mine.crew()
        .into_iter()
        .filter(|hand| hand.caught.is_none() && mine.purses.get(hand.entity).is_ok_and(|(_, guile)| guile.spy))
        .collect()
}

/// The first check only plants him, unless the sheet has called for the event.
fn foretell(mine: &mut Mine, incident: &mut Incident) -> Next {
    let had_one = !spies(mine).is_empty();
    let crew = mine.crew();
    if !had_one && !crew.is_empty() {
        let turncoat = mine.one_of(&crew).entity;
        _ = mine.purses.get_mut(turncoat).map(|(_, mut guile)| guile.spy = true);
    }
    if crew.is_empty() || !incident.given.scripted && (!had_one || mine.it.dues.withheld == Gp::ZERO) {
        return Next::Gone;
    }
    (incident.setting, incident.place) = (Setting::Skulker, Place::Camp);
    incident.text = "Someone has been at the tally by night, and is only waiting for a day off to go to town.".into();
    Next::GoesOn
}
