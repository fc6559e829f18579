//! A hidden body of water, and the race to get out when a pick lets it in.

use super::prelude::*;
use crate::common::places::Spot;
use crate::incidents::combat::certain_deaths;
use crate::people::departures::Kill;
use crate::people::location::those_below;
use crate::people::worker::{Crews, Location};
use crate::roof::cave_in::Roof;
use crate::water::flow::Sump;

use crate::workings::network::{LISTED, Network, Networks};
use crate::workings::passages::Workings;
use crate::workings::sets::{Bays, Material, Shoring};
use bevy_ecs::prelude::Ref;
use shiftboss_rules::dice::D100;
use shiftboss_rules::shoring::Span;
use shiftboss_rules::units::Feet;
use shiftboss_rules::water::escape_percent;
use shiftboss_rules::words::{agree, count};

pub const HAZARD: HazardDef = HazardDef {
    title: "Floodwater",
    family: HazardFamily::Water,
    cause: "Each foot of new ground may hide water. The rock weeps before it breaks.",
    takes: &["face", "head_ft", "cu_ft"],
    needs_a_tunnel: true,
    in_the_rock: true,
    odds: |facts| facts.new_ground(),
    sign: &[
        Show(Setting::Spring),
        Describe(|it| {
            format!("The rock at the end of {} is cold, and weeps. There is water close ahead.", it.passage_name)
        }),
    ],
    choices: |facts, incident, _| {
        let terms = "Long drills find it, and clay and planks keep it out.";
        [facts.remedy(incident, 0, "Bore ahead and seal it", terms)]
            .into_iter()
            .chain(facts.wall_up(incident))
            .collect()
    },
    own_answers: &[&[
        Tell(News::Water, |it| {
            format!("The water ahead of {} is found with a drill, and sealed off.", it.passage_name)
        }),
        End(Next::Gone),
    ]],
    strike: &[Run(system!(burst_in)), End(Next::Over)],
    ..HazardDef::USUAL
};

fn burst_in(
    In(at): In<At>,
    mut commands: Commands,
    mut context: ShiftContext,
    mut incidents: IncidentWriter,
    claims: Claims<&Workings>,
    networks: Networks,
) {
    let (passage, formula) = (incidents.state(at).passage(), context.rules().flood.head_ft);
    let roll = || context.dice(at.claim).reckon(RollName::FloodHead, formula, " ft over the floor").into();
    let head_ft = incidents.presets(at).head_ft.unwrap_or_else(roll);
    let network = networks.of(claims.get(at.claim));
    let waterline = (network.height_of_end(passage) + head_ft).min(0.0);
    let text = format!("A pick goes through at the end of {}, and water bursts in.", network.name(passage));
    incidents.report(at, News::Water, text, &mut context);
    run_later(&mut commands, race_the_water, (at, waterline));
    run_later(&mut commands, flood, (at, waterline));
}

/// All who are underground roll to escape, each by how far under the waterline he is.
fn race_the_water(
    In((at, waterline)): In<(At, f64)>,
    mut commands: Commands,
    mut context: ShiftContext,
    mut incidents: IncidentWriter,
    (mut claims, networks): (Claims<Sump>, Networks),
    (crews, locations): (Crews, Query<&Location>),
) {
    let mut sump = claims.get_mut(at.claim);
    let network = networks.of(Ref::clone(&sump.workings).into_inner());
    sump.amounts(&network);
    let Some(basin) = sump.basins.holding(incidents.state(at).passage()) else { return };
    let floor_at = |spot: Spot| network.passage(spot.passage).stretch_at(spot.at).height_at(spot.at);
    let is_in_its_way = |(_, spot): &(_, Spot)| sump.basins.holding(spot.passage) == Some(basin);
    let mut below: Vec<_> = those_below(at.claim, &crews, &locations).filter(is_in_its_way).collect();
    below.sort_by_key(|(_, spot)| spot.passage);
    let (mut drowned, mut ran) = (Vec::new(), 0);
    for (member, spot) in below {
        let percent = escape_percent(context.rules(), waterline - floor_at(spot));
        let outcomes = [format!("{} escapes it", member.worker.name), format!("{} drowns", member.worker.name)];
        if percent < 100
            && !context.dice(at.claim).check_worded(RollName::Escape, D100, percent, [&outcomes[0], &outcomes[1]])
        {
            drowned.push(member.entity);
        } else if member.caught.is_none() {
            ran += 1;
        }
    }
    if ran > 0 {
        let text = format!("{} {} out ahead of the water.", count(ran, "miner"), agree(ran, "gets", "get"));
        incidents.report_more(at, News::Rescue, text, &mut context);
    }
    if let dead @ 1.. = certain_deaths(&drowned, &crews, context.options()) {
        incidents.state(at).text += &format!(" {} {}.", count(dead, "miner"), agree(dead, "drowns", "drown"));
    }
    commands.trigger(Kill::by(["drowns", "drown"], at.claim, drowned));
}

/// The water fills the workings, sweeps away the timber near the face, and strains the roof.
fn flood(
    In((at, waterline)): In<(At, f64)>,
    mut commands: Commands,
    mut context: ShiftContext,
    mut incidents: IncidentWriter,
    mut claims: Claims<(Sump, &mut Shoring, &mut Roof)>,
    (networks, bays): (Networks, Query<&Bays>),
) {
    let ((mut sump, mut shoring, mut roof), rules) = (claims.get_mut(at.claim), context.rules());
    let network = networks.of(Ref::clone(&sump.workings).into_inner());
    let (passage, mut amounts) = (network.passage(incidents.state(at).passage()), sump.amounts(&network));
    if let Some(nth) = sump.basins.holding(passage.id) {
        let (basin, before) = (&sump.basins.all[nth], amounts[nth]);
        let room = basin.vessel(&network).holds_below(waterline.min(basin.spills_at_ft));
        amounts[nth] = (before + incidents.presets(at).cu_ft.unwrap_or(rules.flood.cu_ft)).min(room).max(before);
    }
    sump.fill(&amounts, &network, &mut context);

    let span =
        Span { from: (passage.dug - Feet::whole(rules.flood.sweeps_ft.into())).max(Feet::ZERO), to: passage.dug };
    let bays = bays.get(sump.workings.passage(passage.id)).expect(LISTED);
    let sets = bays.sets_in(passage, span, 0..passage.size.bays_across());
    let timber = sets.filter(|(_, set)| set.material == Material::Timber).map(|(place, _)| place);
    if let swept @ 1.. = shoring.break_sets((passage, bays), timber, &mut commands) {
        incidents.report_more(at, News::Water, format!("The flood sweeps away {}.", count(swept, "set")), &mut context);
    }
    let points = context.dice(at.claim).reckon(RollName::Rain, rules.strain.rain, " points");
    if let Some(added) = roof.add_strain(points, sump.claim, &context) {
        incidents.report_more(at, News::Strain, format!("The flood strains the roof: {added}."), &mut context);
    }
}
