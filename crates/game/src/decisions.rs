//! Events that wait for the DM's approval.

use super::{Order, View};
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::dm::DmOrder;

#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub claim: ClaimId,
    pub title: String,
    pub text: String,
    /// The label and order for yes, then for no.
    pub answers: [(&'static str, Order); 2],
}

/// The pending decisions of every mine. Empty for a view without secrets.
pub fn decisions(view: &View) -> Vec<Decision> {
    let mut found = Vec::new();
    for (mine, secrets) in view.known.mines.iter().zip(view.secrets.iter().flat_map(|secrets| &secrets.mines)) {
        let claim = mine.claim.id;
        found.extend(mine.affairs.management.pending_deaths.iter().map(|death| {
            Decision {
                claim,
                title: format!("Does {} die?", death.name),
                text: format!("By the dice, {} {}.", death.name, death.how),
                answers: [("Yes, dead", true), ("No, barely alive", false)]
                    .map(|(label, yes)| (label, Order::Dm(claim, DmOrder::LetDie(death.worker, yes)))),
            }
        }));
        let reached = secrets.hidden.markers.iter().enumerate().filter(|(_, marker)| !marker.is_heeded);
        found.extend(reached.filter_map(|(nth, marker)| {
            Some(Decision {
                claim,
                title: format!("Your marker in {}.", mine.name(marker.stops?)),
                text: marker.note.clone(),
                answers: [("Dig on", DmOrder::RemoveMarker(nth)), ("Work stays stopped", DmOrder::HeedMarker(nth))]
                    .map(|(label, order)| (label, Order::Dm(claim, order))),
            })
        }));
        found.extend(secrets.hidden.proposed.iter().filter(|_| !mine.claim.stage.is_over()).map(|&kind| {
            Decision {
                claim,
                title: format!("{}?", kind.def().title),
                text: format!("The dice would bring this to {}. Nothing happens unless you say so.", mine.claim.name),
                answers: [("Yes, let it come", true), ("Not in my world", false)]
                    .map(|(label, yes)| (label, Order::Dm(claim, DmOrder::Allow(kind, yes)))),
            }
        }));
    }
    found
}
