//! Someone unknown turns out to think that the land is his.

use super::prelude::*;
use crate::claim::Tenure;
use crate::common::ids::PassageId;
use crate::incidents::kind::HazardKind;
use crate::ore::dues::{Dues, Levy};
use shiftboss_rules::Rules;

/// The numbers of this hazard's `Answer::Own` choices.
const BUY_OUT: u8 = 0;
const SHARE: u8 = 1;

pub const HAZARD: HazardDef = HazardDef {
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
    sign: &[
        Gather(&[Creature::Soldier]),
        Show(Setting::Banners),
        Describe(|it| format!("A knight has come with an old deed and {}. He says that the land is his.", it.whom())),
    ],
    choices: |facts, incident, defenders| {
        let label = format!("Grant him {}% of each sale", incident.kind.row(facts.rules).share_percent);
        let terms = [
            Choice::new(Answer::Own(SHARE), label, Gp::ZERO, "For as long as the mine lasts."),
            facts.remedy(incident, BUY_OUT, "Buy his deed", "He has no more claim."),
        ];
        terms.into_iter().chain(facts.against_a_band(incident, defenders, incident.phase == Phase::Upon)).collect()
    },
    own_answers: &[
        &[Tell(News::Money, |_| "The knight sells his deed, and rides off.".into()), End(Next::Gone)],
        &[Run(system!(grant_him_a_share)), End(Next::Gone)],
    ],
    strike: &[
        Report(News::Peril, |_| "The knight comes to take what he says is his.".into()),
        CONFRONT,
        Change(|it| it.holds = Some(PassageId::FIRST)),
        ReportMore(News::Peril, |_| "His men hold the mine.".into()),
    ],
    leave: &[Run(system!(come_to_terms))],
    ..HazardDef::USUAL
};

/// Adds the landlord's share to the mine's levies, and returns its percentage.
fn add_his_levy(dues: &mut Dues, rules: &Rules) -> u32 {
    let percent = HazardKind::Landlord.row(rules).share_percent;
    dues.levies.push(Levy { to: "the knight".into(), percent, pact_with: None });
    percent
}

fn grant_him_a_share(In(at): In<At>, mut context: ShiftContext, mut claims: Claims<&mut Dues>) {
    let percent = add_his_levy(&mut claims.get_mut(at.claim), context.rules());
    context.tell(at.claim, News::Money, format!("The knight is granted {percent}% of each sale."));
}

fn come_to_terms(In(at): In<At>, mut context: ShiftContext, mut claims: Claims<&mut Dues>) {
    let percent = add_his_levy(&mut claims.get_mut(at.claim), context.rules());
    let text = format!("The foreman comes to terms: the knight leaves, and takes {percent}% of each sale.");
    context.tell(at.claim, News::Money, text);
}
