//! Claim-jumpers, who come in proportion to the profit. Great wealth draws powerful ones from afar.

use super::prelude::*;
use crate::claim::Tenure;
use crate::common::ids::PassageId;
use crate::common::rulebook::Rulebook;
use crate::incidents::kind::HazardKind;
use crate::ore::output::WeeklyOutput;

pub const HAZARD: HazardDef = HazardDef {
    title: "Claim-jumpers",
    cause: "Twice the profit, twice the chance. Hiding the mine lessens it, and so does a ruler's protection.",
    takes: &["hit_dice", "creature", "count", "outcome"],
    odds: |facts| {
        let unprotected =
            if facts.claim.tenure == Tenure::Wilderness { 100 } else { facts.rules.law.protected_percent };
        facts.last_week.profit.get() * facts.exposed() * f64::from(unprotected) / 100.0
    },
    sign: &[
        Run(system!(gather_by_the_profit)),
        Describe(|it| {
            format!(
                "{} camped within sight, and {} to take the mine.",
                it.who_does("is", "are"),
                it.verb("means", "mean")
            )
        }),
    ],
    choices,
    strike: &[
        Report(News::Peril, |it| format!("{} the camp.", it.who_does("rushes", "rush"))),
        CONFRONT,
        SACK,
        Change(|it| it.holds = Some(PassageId::FIRST)),
        ReportMore(News::Peril, |_| "The mine is held against you.".into()),
    ],
    ..HazardDef::USUAL
};

fn gather_by_the_profit(
    In(at): In<At>,
    mut commands: Commands,
    rulebook: Res<Rulebook>,
    claims: Claims<&WeeklyOutput>,
) {
    let wealth = claims.get(at.claim).profit.get() / HazardKind::ClaimJumpers.row(&rulebook.rules).gp.max(1.0);
    let (creatures, scale): (&[_], _) = if wealth >= 1.0 {
        (&[Creature::Mercenary], 2.0 * wealth.sqrt().min(3.0))
    } else {
        (&[Creature::Bandit], 1.0 + wealth)
    };
    run_later(&mut commands, gather_a_band, (at, creatures, scale));
}

fn choices(facts: &HazardFacts, incident: &IncidentView, defenders: &Defenders) -> Vec<Choice> {
    let strength = incident.band.map_or(0, |band| band.count * band.creature.row(facts.rules).hit_dice);
    let price = Gp::new(
        (facts.last_week.profit.get() * facts.rules.remedies.ransom_weeks).round()
            + 2.0 * facts.rules.fight.bounty_gp * f64::from(strength),
    );
    let pay = Choice::new(Answer::PayOff, "Buy them off", price, "They go, this time.");
    facts.against_a_band(incident, defenders, incident.phase == Phase::Upon).into_iter().chain([pay]).collect()
}
