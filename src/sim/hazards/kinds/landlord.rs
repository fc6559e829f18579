//! Someone unknown turns out to think that the land is his.

use super::*;
use crate::sim::claim::Tenure;
use crate::sim::dues::Levy;
use crate::sim::workings::Passage;

const BUY_OUT: u8 = 0;
const SHARE: u8 = 1;

pub const THREAT: Threat = Threat {
    title: "An unknown owner",
    cause: "Only land without clear title can be claimed, and only a mine that is found.",
    takes: &["hit_dice", "count", "outcome"],
    upheaval: true,
    odds: |facts| {
        facts.exposed()
            * f64::from(
                facts.claim.tenure != Tenure::Title && facts.dues.levies.iter().all(|levy| levy.pact_with.is_some()),
            )
    },
    foretell: |mine, incident| {
        mine.muster_band(incident, &[Creature::Soldier], 1.0);
        incident.setting = Setting::Banners;
        let men = incident.band.map(|band| band.to_string()).unwrap_or_default();
        incident.text = format!("A knight has come with an old deed and {men}. He says that the land is his.");
        Next::GoesOn
    },
    choices: |facts, incident, defenders| {
        let label = format!("Grant him {}% of each sale", incident.kind.row(facts.rules).share_percent);
        let terms = [
            Choice::new(Answer::Own(SHARE), label, Gp::ZERO, "For as long as the mine lasts."),
            facts.remedy(incident, BUY_OUT, "Buy his deed", "He has no more claim."),
        ];
        terms.into_iter().chain(facts.against_a_band(incident, defenders, incident.phase == Phase::Upon)).collect()
    },
    answer: |mine, incident, nth| {
        let percent = mine.row(incident).share_percent;
        mine.it.dues.levies.extend((nth == SHARE).then(|| Levy { to: "the knight".into(), percent, pact_with: None }));
        mine.tell(
            News::Money,
            if nth == SHARE {
                format!("The knight is granted {percent}% of each sale.")
            } else {
                "The knight sells his deed, and rides off.".into()
            },
        );
        Next::Gone
    },
    strike: |mine, incident| {
        mine.report(incident, News::Peril, "The knight comes to take what he says is his.");
        if mine.confront(incident) {
            return Next::Over;
        }
        incident.holds = Some(Passage::Shaft);
        mine.report_more(incident, News::Peril, "His men hold the mine.");
        Next::GoesOn
    },
    leave: |mine, incident| {
        let percent = mine.row(incident).share_percent;
        mine.it.dues.levies.push(Levy { to: "the knight".into(), percent, pact_with: None });
        mine.tell(
            News::Money,
            format!("The foreman comes to terms: the knight leaves, and takes {percent}% of each sale."),
        );
    },
    ..Threat::USUAL
};
