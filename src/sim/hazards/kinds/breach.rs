//! A hidden body of water, and the race to get out when a pick lets it in.

use super::*;
use crate::rules::shoring::Span;
use crate::rules::units::Feet;
use crate::rules::words::{agree, count};
use crate::sim::field::Hireling;
use crate::sim::rubble::Heap;
use crate::sim::shoring::Material;

pub const THREAT: Threat = Threat {
    title: "Floodwater",
    family: Hazard::Water,
    cause: "Each foot of new ground may hide water. The rock weeps before it breaks.",
    takes: &["face", "head_ft", "cu_ft"],
    needs_a_tunnel: true,
    in_the_rock: true,
    odds: |facts| facts.new_ground(),
    foretell: |_, incident| {
        incident.setting = Setting::Spring;
        incident.text =
            format!("The rock at the end of {} is cold, and weeps. There is water close ahead.", incident.passage());
        Next::GoesOn
    },
    choices: |facts, incident, _| {
        let bore = facts.remedy(
            incident,
            0,
            "Bore ahead and seal it",
            "Long drills find it, and clay and planks keep it out.",
        );
        [bore].into_iter().chain(facts.wall_up(incident)).collect()
    },
    answer: |mine, incident, _| {
        mine.tell(
            News::Water,
            format!("The water ahead of {} is found with a drill, and sealed off.", incident.passage()),
        );
        Next::Gone
    },
    strike,
    ..Threat::USUAL
};

fn strike(mine: &mut Mine, incident: &mut Incident) -> Next {
    let (rules, passage) = (mine.rules.clone(), incident.passage());
    let head_ft = incident
        .given
        .head_ft
        .unwrap_or_else(|| mine.dice().reckon(RollName::FloodHead, rules.flood.head_ft, " ft over the floor").into());
    let waterline = (mine.it.workings.height_of_end(passage) + head_ft).min(0.0);
    mine.report(incident, News::Water, format!("A pick goes through at the end of {passage}, and water bursts in."));
    race_the_water(mine, incident, waterline);

    let (before, body) = (mine.it.water.cu_ft, incident.given.cu_ft.unwrap_or(rules.flood.cu_ft));
    mine.set_water((before + body).min(mine.it.workings.holds_below(waterline)).max(before));
    let to = mine.it.workings.dug(passage);
    let rush =
        Heap { passage, span: Span { from: (to - Feet::whole(rules.flood.sweeps_ft.into())).max(Feet::ZERO), to } };
    let swept = mine.it.timbering.break_sets(rush, &[Material::Timber], mine.commands);
    let points = mine.dice().reckon(RollName::Rain, rules.strain.rain, " points");
    if swept > 0 {
        mine.report_more(incident, News::Water, format!("The flood sweeps away {}.", count(swept, "set")));
    }
    if let Some(added) = mine.add_strain(points) {
        mine.report_more(incident, News::Strain, format!("The flood strains the roof: {added}."));
    }
    Next::Over
}

/// All who are underground on this watch roll, each by how far under the waterline he is.
fn race_the_water(mine: &mut Mine, incident: &mut Incident, waterline: f64) {
    let (mut drowned, mut ran): (Vec<Hireling>, _) = (Vec::new(), 0);
    for (hand, spot) in mine.those_below() {
        let percent = mine.rules.escape_percent(waterline - mine.floor_at(spot));
        let outcomes = [format!("{} escapes it", hand.worker.name), format!("{} drowns", hand.worker.name)];
        if percent < 100 && !mine.dice().check(RollName::Escape, D100, percent, [&outcomes[0], &outcomes[1]]) {
            drowned.push(hand);
        } else if hand.caught.is_none() {
            ran += 1;
        }
    }
    if ran > 0 {
        mine.report_more(
            incident,
            News::Rescue,
            format!("{} {} out ahead of the water.", count(ran, "miner"), agree(ran, "gets", "get")),
        );
    }
    let dead = mine.kill(&drowned, ["drowns", "drown"]);
    if dead > 0 {
        incident.text += &format!(" {} {}.", count(dead, "miner"), agree(dead, "drowns", "drown"));
    }
}
