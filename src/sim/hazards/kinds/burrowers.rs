//! Umber hulks or anhkhegs, which only undermine the workings.

use super::*;
use crate::rules::digging::Rock;
use crate::sim::workings::{Passage, Spot};

pub const THREAT: Threat = Threat {
    title: "Burrowers",
    family: Hazard::Monsters,
    cause: "The faster you dig, the further the noise carries.",
    takes: &["hit_dice", "creature", "count"],
    strains: true,
    odds: |facts| facts.takings.dug.get(),
    foretell,
    choices: |facts, incident, _| facts.against_strain(incident),
    strike: |mine, incident| {
        let points = mine.undermining(incident);
        mine.strain(incident, &format!("{} {} close by", incident.who(), incident.verb("burrows", "burrow")), points)
    },
    ..Threat::USUAL
};

fn foretell(mine: &mut Mine, incident: &mut Incident) -> Next {
    let site = mine.it.claim.site;
    mine.muster_band(
        incident,
        &[if site.deep || site.rock == Rock::Hard { Creature::UmberHulk } else { Creature::Anhkheg }],
        1.0,
    );
    let ends = [Passage::Shaft, Passage::DriftOne, Passage::DriftTwo].map(|passage| mine.it.workings.end_of(passage));
    if let Some(end) = ends.into_iter().max_by_key(|end| end.at).filter(|_| !site.is_placer()) {
        (incident.place, incident.setting) = (Place::Below(Spot { at: end.at.times(0.7), ..end }), Setting::Burrow);
    }
    incident.text = "Something is scraping through the rock nearby. It will undermine the workings next week.".into();
    Next::GoesOn
}
