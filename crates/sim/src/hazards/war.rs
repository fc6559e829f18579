//! A rich find in the wilderness starts a war. The winner taxes those who helped him or stood aside, and drives out the rest.

use super::prelude::*;
use crate::claim::land::Land;
use crate::claim::{Claim, Stage, Tenure};
use crate::incidents::kind::HazardKind;

/// The numbers of this hazard's `Answer::Own` choices.
const RULER: u8 = 0;
const RIVAL: u8 = 1;

pub const HAZARD: HazardDef = HazardDef {
    title: "War for the land",
    cause: "It takes a rich mine in the wilderness, and one that is known of.",
    upheaval: true,
    odds: |facts| facts.last_week.profit.get() * facts.exposed() * f64::from(facts.claim.tenure == Tenure::Wilderness),
    sign: &[Gather(&[Creature::Soldier]), Show(Setting::Banners), Run(system!(describe))],
    choices,
    own_answers: &[
        &[Change(|it| it.chosen = Some(RULER)), Run(system!(send_help))],
        &[Change(|it| it.chosen = Some(RIVAL)), Run(system!(send_help))],
    ],
    strike: &[Run(system!(fight_it_out)), End(Next::Over)],
    ..HazardDef::USUAL
};

fn describe(In(at): In<At>, mut incidents: IncidentWriter, land: Res<Land>) {
    let ruler = &land.region.ruler.name;
    incidents.state(at).text =
        format!("{ruler} and a rival lord are both marching to take this land. Each asks for your help.");
}

fn choices(facts: &HazardFacts, incident: &IncidentView, _: &Defenders) -> Vec<Choice> {
    let row = incident.kind.row(facts.rules);
    let terms = |wins: u32| {
        format!(
            "{wins}% that he wins and asks {}%, not {}%. If he loses, so is the mine lost.",
            row.share_percent, facts.rules.charter.share_percent
        )
    };
    let sides = [(RULER, "Help the ruler", row.odds_percent), (RIVAL, "Help the rival", 100 - row.odds_percent)];
    sides
        .into_iter()
        .filter(|_| incident.chosen.is_none())
        .map(|(side, label, wins)| facts.remedy(incident, side, label, &terms(wins)))
        .collect()
}

fn send_help(In(at): In<At>, mut context: ShiftContext, mut incidents: IncidentWriter, land: Res<Land>) {
    let whom = if incidents.state(at).chosen == Some(RULER) { &land.region.ruler.name } else { "the rival lord" };
    incidents.report(
        at,
        News::Money,
        format!("The mine's gold goes to {whom}. The armies will soon meet."),
        &mut context,
    );
}

fn fight_it_out(
    In(at): In<At>,
    mut context: ShiftContext,
    mut incidents: IncidentWriter,
    mut claims: Claims<&mut Claim>,
    land: Res<Land>,
) {
    let ruler_wins = turns_out(incidents.state(at), ["the ruler wins", "the rival wins"], &mut context);
    let (winner, name) = if ruler_wins { (RULER, &*land.region.ruler.name) } else { (RIVAL, "The rival lord") };
    let (mut claim, rules) = (claims.get_mut(at.claim), context.rules());
    let percent = match incidents.state(at).chosen {
        None => rules.charter.share_percent,
        Some(side) if side == winner => HazardKind::War.row(rules).share_percent,
        Some(_) => {
            let text = format!("{name} wins the war for the land, and drives out those who opposed him.");
            incidents.report(at, News::Peril, text, &mut context);
            return claim.end(Stage::Seized, &mut context);
        }
    };
    (claim.tenure, claim.ruler_percent) = (Tenure::Charter, percent);
    let text = format!("{name} wins the war for the land, and takes {percent}% of each sale as tribute.");
    incidents.report(at, News::Money, text, &mut context);
}
