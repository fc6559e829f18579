//! A very clever thief, who has planned his escape.

use super::*;
use crate::sim::field::Hireling;
use crate::sim::stock::Fate;

pub const THREAT: Threat = Threat {
    title: "A thief's escape",
    family: Hazard::Theft,
    cause: "A clever hireling who fails his loyalty roll may plan one.",
    foretell: |mine, incident| {
        let cleverest =
            || mine.crew().into_iter().max_by_key(|hand| hand.worker.intelligence).map(|hand| hand.worker.id);
        incident.given.who = incident.given.who.or_else(cleverest);
        (incident.setting, incident.place) = (Setting::Skulker, Place::Camp);
        let key = if mine.office.rulebook.is_a_campaign { ", and has had a wax print of the store's key" } else { "" };
        incident.text = format!("Someone has been buying boots and asking about the roads{key}.");
        thief(mine, incident).map_or(Next::Gone, |_| Next::GoesOn)
    },
    choices: |facts, _, _| {
        vec![Choice::new(
            Answer::Own(0),
            "Search the bunks",
            Gp::ZERO,
            format!("It costs {} points of everyone's loyalty.", facts.rules.thieves.bunk_search_points),
        )]
    },
    answer: |mine, incident, _| {
        let runner = thief(mine, incident);
        mine.deal_with(runner.as_slice(), "found with a packed bag");
        mine.search_the_bunks_of(|hand| runner.is_none_or(|runner| runner.entity != hand.entity));
        Next::Gone
    },
    strike,
    ..Threat::USUAL
};

fn thief<'a>(mine: &Mine<'a, '_, '_>, incident: &Incident) -> Option<Hireling<'a>> {
    mine.crew().into_iter().find(|hand| Some(hand.worker.id) == incident.given.who && hand.can_come_and_go())
}

fn strike(mine: &mut Mine, incident: &mut Incident) -> Next {
    let Some(thief) = thief(mine, incident) else { return Next::Gone };
    let loot = if mine.office.rulebook.is_a_campaign {
        mine.plunder(mine.row(incident).share_percent, Fate::Stolen)
    } else {
        mine.carry_off_his_loot(&thief)
    };
    let loot = loot.map(|loot| format!(", with {loot}")).unwrap_or_default();
    mine.report(incident, News::Theft, format!("{} is gone in the night{loot}.", thief.worker.name));
    mine.turn_off(&[thief]);
    Next::Over
}
