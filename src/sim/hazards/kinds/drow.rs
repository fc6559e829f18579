//! Drow or duergar, who come up from below in proportion to what the mine is worth.

use super::*;

pub const THREAT: Threat = Threat {
    title: "Drow or duergar",
    family: Hazard::Monsters,
    cause: "Twice the value won in a week, twice the chance.",
    takes: &["face", "hit_dice", "creature", "count", "outcome"],
    needs_a_tunnel: true,
    odds: |facts| {
        facts.takings.worth.get() * f64::from(!matches!(facts.dues.pact(), Some(Creature::Drow | Creature::Duergar)))
    },
    foretell: |mine, incident| {
        mine.muster_band(incident, &[Creature::Drow, Creature::Duergar], 1.0);
        incident.setting = Setting::Runes;
        let (who, passage) = (incident.band.map(|band| band.to_string()).unwrap_or_default(), incident.passage());
        incident.text =
            format!("Glowing marks have appeared in {passage}. They say that {who} will come for the mine's wealth.");
        Next::GoesOn
    },
    choices: |facts, incident, defenders| {
        let hide = facts.lie_low(incident, "Leave, and take the stock").filter(|_| incident.phase == Phase::Sign);
        let fight = facts.against_a_band(incident, defenders, incident.phase == Phase::Upon);
        fight.into_iter().chain(facts.pact(incident)).chain(hide).collect()
    },
    strike: |mine, incident| {
        mine.report(
            incident,
            News::Peril,
            format!("{} {} up into {}.", incident.who(), incident.verb("comes", "come"), incident.passage()),
        );
        let next = mine.break_in(incident);
        if next == Next::GoesOn {
            mine.sack(incident);
            incident.lying_low = false;
        }
        next
    },
    ..Threat::USUAL
};
