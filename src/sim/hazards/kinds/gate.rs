//! A gate to another plane. Something comes through it far more often than miners go.

use super::*;

const MOST_WHO_GO: usize = 2;

pub const THREAT: Threat = Threat {
    title: "A gate",
    family: Hazard::Monsters,
    cause: "Each foot of new ground may hide one. The rock grows warm first.",
    takes: &["face", "hit_dice", "creature", "count", "outcome"],
    upheaval: true,
    needs_a_tunnel: true,
    in_the_rock: true,
    odds: |facts| facts.new_ground(),
    foretell: |_, incident| {
        incident.setting = Setting::Gate;
        incident.text =
            format!("The end of {} is hot to the touch, and hums. Light shows in its cracks.", incident.passage());
        Next::GoesOn
    },
    choices: |facts, incident, defenders| {
        let seal = facts.remedy(incident, 0, "Hire a wizard to seal it", "Whatever has come through goes back.");
        let fight = incident.band.map(|_| facts.against_a_band(incident, defenders, true)).unwrap_or_default();
        fight.into_iter().chain([seal]).chain(facts.wall_up(incident)).collect()
    },
    answer: |mine, _, _| {
        mine.tell(News::Fight, "A wizard seals the gate.");
        Next::Gone
    },
    strike,
    ..Threat::USUAL
};

fn strike(mine: &mut Mine, incident: &mut Incident) -> Next {
    mine.report(
        incident,
        News::Peril,
        format!("The picks uncover a gate to a plane of fire, at the end of {}.", incident.passage()),
    );
    let Given { creature, count, hit_dice, won, .. } = incident.given;
    if creature.is_some()
        || count.or(hit_dice).is_some()
        || won.is_some()
        || mine.turns_out(incident, ["something comes through", "it draws miners in"])
    {
        mine.muster_band(incident, &[Creature::FireElemental], 1.0);
        mine.report_more(
            incident,
            News::Peril,
            format!("{} {} through.", incident.who(), incident.verb("steps", "step")),
        );
        return mine.break_in(incident);
    }
    let mut nearest = mine.diggers_at(incident.passage());
    nearest.truncate(MOST_WHO_GO);
    mine.kill(&nearest, ["is drawn through the gate", "are drawn through the gate"]);
    mine.report_more(incident, News::Peril, "It takes whoever is nearest, and goes dark.");
    Next::Over
}
