//! A rich find in the wilderness starts a war. The winner taxes those who helped him or stood aside, and drives out the rest.

use super::*;
use crate::sim::claim::{Stage, Tenure};

const RULER: u8 = 0;
const RIVAL: u8 = 1;

pub const THREAT: Threat = Threat {
    title: "War for the land",
    cause: "It takes a rich mine in the wilderness, and one that is known of.",
    upheaval: true,
    odds: |facts| facts.takings.profit.get() * facts.exposed() * f64::from(facts.claim.tenure == Tenure::Wilderness),
    foretell: |mine, incident| {
        mine.muster_band(incident, &[Creature::Soldier], 1.0);
        incident.setting = Setting::Banners;
        incident.text = format!(
            "{} and a rival lord are both marching to take this land. Each asks for your help.",
            mine.land.region.ruler.name
        );
        Next::GoesOn
    },
    choices,
    answer: |mine, incident, side| {
        incident.chosen = Some(side);
        let whom = if side == RULER { &mine.land.region.ruler.name } else { "the rival lord" };
        mine.report(incident, News::Money, format!("The mine's gold goes to {whom}. The armies will soon meet."));
        Next::GoesOn
    },
    strike,
    ..Threat::USUAL
};

fn choices(facts: &Facts, incident: &Incident, _: &Defenders) -> Vec<Choice> {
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

fn strike(mine: &mut Mine, incident: &mut Incident) -> Next {
    let winner = if mine.turns_out(incident, ["the ruler wins", "the rival wins"]) { RULER } else { RIVAL };
    let name = if winner == RULER { mine.land.region.ruler.name.clone() } else { "The rival lord".into() };
    if incident.chosen.is_some_and(|side| side != winner) {
        mine.report(
            incident,
            News::Peril,
            format!("{name} wins the war for the land, and drives out those who opposed him."),
        );
        mine.end(Stage::Seized);
        return Next::Over;
    }
    let percent =
        if incident.chosen.is_some() { mine.row(incident).share_percent } else { mine.rules.charter.share_percent };
    (mine.it.claim.tenure, mine.it.claim.ruler_percent) = (Tenure::Charter, percent);
    mine.report(
        incident,
        News::Money,
        format!("{name} wins the war for the land, and takes {percent}% of each sale as tribute."),
    );
    Next::Over
}
