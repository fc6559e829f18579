//! Claim-jumpers, who come in proportion to the profit. Great wealth draws powerful ones from afar.

use super::*;
use crate::sim::claim::Tenure;
use crate::sim::workings::Passage;

pub const THREAT: Threat = Threat {
    title: "Claim-jumpers",
    cause: "Twice the profit, twice the chance. Hiding the mine lessens it, and so does a ruler's protection.",
    takes: &["hit_dice", "creature", "count", "outcome"],
    odds: |facts| {
        let unprotected =
            if facts.claim.tenure == Tenure::Wilderness { 100 } else { facts.rules.law.protected_percent };
        facts.takings.profit.get() * facts.exposed() * f64::from(unprotected) / 100.0
    },
    foretell,
    choices,
    strike,
    ..Threat::USUAL
};

fn foretell(mine: &mut Mine, incident: &mut Incident) -> Next {
    let wealth = mine.it.takings.profit.get() / mine.row(incident).gp.max(1.0);
    let (creature, scale) = if wealth >= 1.0 {
        (Creature::Mercenary, 2.0 * wealth.sqrt().min(3.0))
    } else {
        (Creature::Bandit, 1.0 + wealth)
    };
    mine.muster_band(incident, &[creature], scale);
    incident.text = format!(
        "{} {} camped within sight, and {} to take the mine.",
        incident.who(),
        incident.verb("is", "are"),
        incident.verb("means", "mean")
    );
    Next::GoesOn
}

fn choices(facts: &Facts, incident: &Incident, defenders: &Defenders) -> Vec<Choice> {
    let strength = incident.band.map_or(0, |band| band.count * facts.rules.creatures[band.creature].hit_dice);
    let price = Gp::new(
        (facts.takings.profit.get() * facts.rules.remedies.ransom_weeks).round()
            + 2.0 * facts.rules.fight.bounty_gp * f64::from(strength),
    );
    let pay = Choice::new(Answer::PayOff, "Buy them off", price, "They go, this time.");
    facts.against_a_band(incident, defenders, incident.phase == Phase::Upon).into_iter().chain([pay]).collect()
}

fn strike(mine: &mut Mine, incident: &mut Incident) -> Next {
    mine.report(incident, News::Peril, format!("{} {} the camp.", incident.who(), incident.verb("rushes", "rush")));
    if mine.confront(incident) {
        return Next::Over;
    }
    mine.sack(incident);
    incident.holds = Some(Passage::Shaft);
    mine.report_more(incident, News::Peril, "The mine is held against you.");
    Next::GoesOn
}
