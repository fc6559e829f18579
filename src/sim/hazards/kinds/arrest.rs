//! The ruler comes for a cheat, who is usually put to death and at best loses the mine.

use super::*;
use crate::sim::books::Account;
use crate::sim::claim::Stage;
use crate::sim::stock::Fate;

pub const THREAT: Threat = Threat {
    title: "The ruler's justice",
    cause: "It follows when one of the ruler's checks finds a cheat out.",
    foretell: |mine, incident| {
        mine.muster_band(incident, &[Creature::Soldier], 1.0);
        incident.setting = Setting::Banners;
        incident.text = format!("{} has sent soldiers for the owner and the mine.", mine.land.region.ruler.name);
        Next::GoesOn
    },
    choices: |facts, _, _| {
        let terms = "The mine is lost, but the stock and the owner's neck are not.";
        vec![Choice::new(Answer::Own(0), "Plead guilty and pay", facts.dues.with_the_fine(facts.rules), terms)]
    },
    answer: |mine, incident, _| {
        mine.it.dues.withheld = Gp::ZERO;
        incident.place = Place::Camp;
        mine.report(incident, News::Money, "The owner pleads guilty, and is let off with the loss of the mine.");
        mine.end(Stage::Seized);
        Next::Over
    },
    strike,
    ..Threat::USUAL
};

fn strike(mine: &mut Mine, incident: &mut Incident) -> Next {
    let stock = mine.plunder(100, Fate::Lost).map(|stock| format!(", with {stock}")).unwrap_or_default();
    mine.report(incident, News::Peril, format!("The ruler's soldiers take the mine{stock}."));
    mine.office.pay_toward(
        mine.it.claim.id,
        Account::RulerShare,
        "Arrears and a fine",
        mine.it.dues.with_the_fine(&mine.rules),
    );
    mine.it.dues.withheld = Gp::ZERO;
    let percent = mine.rules.law.death_percent;
    let sentence = if !mine.dice().check(RollName::Outcome, D100, percent, ["death", "his life is spared"]) {
        "The owner's life is spared."
    } else if mine.office.rulebook.options.upheavals && mine.office.rulebook.options.solo {
        let half = mine.office.books.purse.unwrap_or_default().times(0.5);
        mine.office.pay_toward(mine.it.claim.id, Account::Other, "Forfeited by a felon", half);
        "The owner is put to death, and half the purse is forfeit. His heir takes up the company."
    } else {
        "The owner is sentenced to death. Whether he is ever taken is for the DM to say."
    };
    mine.report_more(incident, News::Peril, sentence);
    mine.end(Stage::Seized);
    Next::Over
}
