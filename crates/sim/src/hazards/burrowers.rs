//! Umber hulks or anhkhegs, which only undermine the workings.

use super::prelude::*;
use crate::claim::Claim;
use crate::common::places::Spot;
use crate::workings::network::{Network, Networks};
use crate::workings::passages::{Passage, Workings};
use shiftboss_rules::digging::Rock;

pub const HAZARD: HazardDef = HazardDef {
    title: "Burrowers",
    family: HazardFamily::Monsters,
    cause: "The faster you dig, the further the noise carries.",
    takes: &["hit_dice", "creature", "count"],
    strains: true,
    odds: |facts| facts.last_week.dug.get(),
    sign: &[
        Run(system!(close_in)),
        Describe(|_| "Something is scraping through the rock nearby. It will undermine the workings next week.".into()),
    ],
    choices: |facts, incident, _| facts.against_strain(incident),
    strike: &[Run(system!(undermine))],
    ..HazardDef::USUAL
};

/// They are heard beside the longest passage.
fn close_in(
    In(at): In<At>,
    mut commands: Commands,
    mut incidents: IncidentWriter,
    claims: Claims<(&Claim, &Workings)>,
    networks: Networks,
) {
    let (Claim { site, .. }, workings) = claims.get(at.claim);
    let creatures: &[_] =
        if site.deep || site.rock == Rock::Hard { &[Creature::UmberHulk] } else { &[Creature::Anhkheg] };
    run_later(&mut commands, gather_a_band, (at, creatures, 1.0));
    let longest = networks.of(workings).passages().max_by_key(|passage| passage.length_mined()).map(Passage::end);
    if let Some(end) = longest.filter(|_| !site.is_placer()) {
        let incident = incidents.state(at);
        (incident.place, incident.setting) = (Place::Below(Spot { at: end.at.times(0.7), ..end }), Setting::Burrow);
    }
}

fn undermine(In(at): In<At>, mut commands: Commands, context: ShiftContext, mut incidents: IncidentWriter) {
    let incident = incidents.view(at);
    let points = undermining(incident.band, incidents.presets(at), context.rules());
    run_later(&mut commands, strain_the_roof, (at, incident.who_does("burrows", "burrow") + " close by", points));
}
