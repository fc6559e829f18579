//! The ruler comes for a cheat, who is usually put to death and at best loses the mine.

use super::prelude::*;
use crate::claim::land::Land;
use crate::claim::{Claim, Stage};
use crate::common::books::Account;
use crate::ore::dues::Dues;
use crate::ore::stock::{Fate, Stocks};
use shiftboss_rules::dice::D100;

pub const HAZARD: HazardDef = HazardDef {
    title: "The ruler's justice",
    cause: "It follows when one of the ruler's checks finds a cheat out.",
    sign: &[Gather(&[Creature::Soldier]), Show(Setting::Banners), Run(system!(describe))],
    choices: |facts, _, _| {
        let terms = "The mine is lost, but the stock and the owner's neck are not.";
        vec![Choice::new(Answer::Own(0), "Plead guilty and pay", facts.dues.with_the_fine(facts.rules), terms)]
    },
    own_answers: &[&[
        Run(system!(|In(at): In<At>, mut claims: Claims<&mut Dues>| claims.get_mut(at.claim).withheld = Gp::ZERO)),
        MoveTo(Place::Camp),
        Report(News::Money, |_| "The owner pleads guilty, and is let off with the loss of the mine.".into()),
        EndTheMine(Stage::Seized),
        End(Next::Over),
    ]],
    strike: &[Run(system!(seize_and_sentence)), EndTheMine(Stage::Seized), End(Next::Over)],
    ..HazardDef::USUAL
};

fn describe(In(at): In<At>, mut incidents: IncidentWriter, land: Res<Land>) {
    incidents.state(at).text = format!("{} has sent soldiers for the owner and the mine.", land.region.ruler.name);
}

fn seize_and_sentence(
    In(at): In<At>,
    mut context: ShiftContext,
    mut incidents: IncidentWriter,
    mut claims: Claims<(&Claim, &mut Stocks, &mut Dues)>,
) {
    let ((claim, mut stock, mut dues), rules) = (claims.get_mut(at.claim), context.rules());
    let seized = stock.plunder(100, Fate::Lost, claim, &mut context).map(|stock| format!(", with {stock}"));
    let text = format!("The ruler's soldiers take the mine{}.", seized.unwrap_or_default());
    incidents.report(at, News::Peril, text, &mut context);
    context.pay_toward(at.claim, Account::RulerShare, "Arrears and a fine", dues.with_the_fine(rules));
    dues.withheld = Gp::ZERO;
    let dies =
        context.dice(at.claim).check(RollName::Outcome, D100, rules.law.death_percent, ["death", "his life is spared"]);
    let sentence = if !dies {
        "The owner's life is spared."
    } else if context.options().upheavals && context.options().solo {
        let half = context.books.purse.unwrap_or_default().times(0.5);
        context.pay_toward(at.claim, Account::Other, "Forfeited by a felon", half);
        "The owner is put to death, and half the purse is forfeit. His heir takes up the company."
    } else {
        "The owner is sentenced to death. Whether he is ever taken is for the DM to say."
    };
    incidents.report_more(at, News::Peril, sentence, &mut context);
}
