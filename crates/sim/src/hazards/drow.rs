//! Drow or duergar, who come up from below in proportion to what the mine is worth.

use super::prelude::*;

pub const HAZARD: HazardDef = HazardDef {
    title: "Drow or duergar",
    family: HazardFamily::Monsters,
    cause: "Twice the value won in a week, twice the chance.",
    takes: &["face", "hit_dice", "creature", "count", "outcome"],
    needs_a_tunnel: true,
    odds: |facts| {
        facts.last_week.worth.get() * f64::from(!matches!(facts.dues.pact(), Some(Creature::Drow | Creature::Duergar)))
    },
    sign: &[
        Gather(&[Creature::Drow, Creature::Duergar]),
        Show(Setting::Runes),
        Describe(|it| {
            format!(
                "Glowing marks have appeared in {}. They say that {} will come for the mine's wealth.",
                it.passage_name,
                it.whom()
            )
        }),
    ],
    choices: |facts, incident, defenders| {
        let hide = facts.lie_low(incident, "Leave, and take the stock").filter(|_| incident.phase == Phase::Sign);
        let fight = facts.against_a_band(incident, defenders, incident.phase == Phase::Upon);
        fight.into_iter().chain(facts.pact(incident)).chain(hide).collect()
    },
    strike: &[
        Report(News::Peril, |it| format!("{} up into {}.", it.who_does("comes", "come"), it.passage_name)),
        BREAK_IN,
        SACK,
        Change(|it| it.lying_low = false),
    ],
    ..HazardDef::USUAL
};
