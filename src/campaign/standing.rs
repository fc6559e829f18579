//! The company's standing with the ruler: what earns it, what it buys, and his clerks' audit.

use super::{Campaign, comes_up, tell_the_town};
use crate::rules::units::Gp;
use crate::sim::claim::{ClaimId, Stage, Tenure};
use crate::sim::field::Field;
use crate::sim::journal::News;
use crate::sim::office::Office;
use crate::sim::stock::Fate;
use crate::sim::{Verdict, refuse};
use bevy_ecs::prelude::*;

impl Campaign {
    pub(super) fn change_standing(&mut self, points: i64) {
        self.standing = (i64::from(self.standing) + points).clamp(0, 100) as u32;
    }
}

pub fn credit_the_share(office: Office, mut campaign: ResMut<Campaign>) {
    let each = Gp::new(office.rules().standing.share_gp);
    let points = ((office.books.ruler_share - campaign.share_counted).get() / each.get()).floor().max(0.0);
    campaign.share_counted += each.times(points);
    campaign.change_standing(points.min(100.0) as i64);
}

pub fn petition(In(id): In<ClaimId>, mut field: Field, mut campaign: ResMut<Campaign>) -> Verdict {
    field.at(id, |mine| {
        mine.it.claim.must_be_open()?;
        let favour = mine.rules.standing.favour;
        match () {
            _ if mine.it.claim.tenure != Tenure::Charter => return refuse("Only land held by charter can be granted."),
            _ if mine.it.dues.withheld > Gp::ZERO => {
                return refuse("The ruler's clerks would find the arrears. Own up first.");
            }
            _ if campaign.standing < favour => {
                return refuse(format!("The ruler hears no such plea below a standing of {favour}."));
            }
            _ => campaign.standing -= favour,
        }
        (mine.it.claim.tenure, mine.it.claim.ruler_percent) = (Tenure::Title, 0);
        mine.tell(
            News::Money,
            format!("{} grants clear title to {}.", mine.land.region.ruler.name, mine.it.claim.name),
        );
        Ok(())
    })
}

/// Buyers keep books too, so arrears can come to light even after a mine is over. No bribe helps.
pub fn audit(mut field: Field, mut campaign: ResMut<Campaign>) {
    let (mut arrears, percent) = (Gp::ZERO, field.office.rules().standing.audit_percent);
    field.each(|mine| arrears += mine.it.dues.with_the_fine(&mine.rules));
    if arrears == Gp::ZERO || !comes_up(&mut field.office, "the ruler's audit", 0, percent) {
        return;
    }
    field.each(|mine| {
        if std::mem::take(&mut mine.it.dues.withheld) > Gp::ZERO {
            mine.plunder(100, Fate::Lost);
            mine.end(Stage::Seized);
        }
    });
    campaign.debt.pay_or_borrow("Arrears and a fine".into(), arrears, &mut field.office);
    (campaign.standing, campaign.found_out) = (0, Some(field.office.now()));
    let text = format!(
        "The ruler's clerks find him cheated. He takes {}, and every mine that kept back his share.",
        arrears.rounded()
    );
    tell_the_town(&mut field.office, text);
}
