//! A bulette, drawn by the noise, which comes up between the crew and the way out.

use super::*;
use crate::rules::units::Feet;
use crate::rules::words::count;
use crate::sim::workings::Spot;

const BEHIND_THE_FACE: Feet = Feet::whole(32);
const BAIT: u8 = 0;
const RUN: u8 = 1;

pub const THREAT: Threat = Threat {
    title: "Bulette",
    family: Hazard::Monsters,
    cause: "It follows the noise of digging, and loses interest in a silent mine.",
    takes: &["face", "outcome"],
    needs_a_tunnel: true,
    odds: |facts| facts.takings.dug.get(),
    foretell,
    choices,
    answer,
    strike,
    leave: |mine, incident| {
        run_past_it(mine, incident);
        mine.tell(News::Fight, "The bulette has had enough, and swims away through the rock.");
    },
    ..Threat::USUAL
};

fn foretell(mine: &mut Mine, incident: &mut Incident) -> Next {
    incident.given.count.get_or_insert(1);
    mine.muster_band(incident, &[Creature::Bulette], 1.0);
    incident.setting = Setting::Burrow;
    incident.text =
        format!("Something huge is circling in the rock around {}, closer at each blow of a pick.", incident.passage());
    Next::GoesOn
}

fn choices(facts: &Facts, incident: &Incident, defenders: &Defenders) -> Vec<Choice> {
    if incident.phase == Phase::Sign {
        return facts.lie_low(incident, "Down tools and keep silent").into_iter().collect();
    }
    let bait = facts.remedy(incident, BAIT, "Drive a mule in as bait", "It takes the mule, and goes.");
    let run = Choice::new(Answer::Own(RUN), "Have them run past it", Gp::ZERO, "It gets one bite.");
    let run = Some(run).filter(|_| incident.chosen.is_none());
    [bait].into_iter().chain(run).chain(facts.against_a_band(incident, defenders, true)).collect()
}

fn answer(mine: &mut Mine, incident: &mut Incident, nth: u8) -> Next {
    if nth == BAIT {
        mine.tell(News::Fight, "The bulette takes the mule, and is gone.");
        return Next::Gone;
    }
    run_past_it(mine, incident);
    Next::GoesOn
}

fn run_past_it(mine: &mut Mine, incident: &mut Incident) {
    let cornered: Vec<_> =
        mine.crew().into_iter().filter(|hand| hand.caught.is_some_and(|caught| caught.cornered)).collect();
    if incident.chosen.replace(RUN).is_none() && !cornered.is_empty() {
        mine.report(incident, News::Peril, "The miners run past the bulette.");
        mine.maul(incident, &cornered);
        mine.let_out(&cornered);
    }
}

fn strike(mine: &mut Mine, incident: &mut Incident) -> Next {
    if let Some(added) = mine.add_strain(mine.undermining(incident)) {
        mine.tell(News::Strain, format!("The bulette has undermined the workings: {added}."));
    }
    if incident.lying_low {
        mine.tell(News::Fight, "The bulette hears nothing more, and wanders off.");
        return Next::Gone;
    }
    let face = mine.it.workings.end_of(incident.passage());
    let (diggers, spot) =
        (mine.diggers_at(face.passage), Spot { at: (face.at - BEHIND_THE_FACE).max(Feet::ZERO), ..face });
    incident.place = Place::Below(spot);
    let cut_off = format!(", between {} and the way out", count(diggers.len(), "miner"));
    mine.report(
        incident,
        News::Peril,
        format!("A bulette bursts in {spot}{}.", if diggers.is_empty() { "" } else { &cut_off }),
    );
    if mine.confront(incident) {
        return Next::Over;
    }
    incident.holds = Some(face.passage);
    incident.chosen = diggers.is_empty().then_some(RUN);
    mine.corner(&diggers, face);
    Next::GoesOn
}
