//! What waits for the DM's yes.

use super::{Order, View};
use crate::sim::claim::ClaimId;
use crate::sim::dm::DmOrder;

#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub claim: ClaimId,
    pub title: String,
    pub text: String,
    /// Yes, and then no: each with its label.
    pub answers: [(&'static str, Order); 2],
}

/// Those of every mine. The players' view has none.
pub fn decisions(view: &View) -> Vec<Decision> {
    let mut found = Vec::new();
    for (mine, secrets) in view.known.mines.iter().zip(view.secrets.iter().flat_map(|secrets| &secrets.mines)) {
        let claim = mine.claim.id;
        found.extend(mine.affairs.management.dooms.iter().map(|doom| {
            Decision {
                claim,
                title: format!("Does {} die?", doom.worker.name),
                text: format!("By the dice, {} {}.", doom.worker.name, doom.how),
                answers: [("Yes, dead", true), ("No, barely alive", false)]
                    .map(|(label, yes)| (label, Order::Dm(claim, DmOrder::LetDie(doom.worker.id, yes)))),
            }
        }));
        found.extend(secrets.hidden.proposed.iter().filter(|_| !mine.claim.stage.is_over()).map(|&kind| {
            Decision {
                claim,
                title: format!("{}?", kind.threat().title),
                text: format!("The dice would bring this to {}. Nothing happens unless you say so.", mine.claim.name),
                answers: [("Yes, let it come", true), ("Not in my world", false)]
                    .map(|(label, yes)| (label, Order::Dm(claim, DmOrder::Allow(kind, yes)))),
            }
        }));
    }
    found
}
