//! The payments to the lender, and the endings that they bring.

use super::{Campaign, Ending, contracts, tell_the_town};
use crate::rules::campaign::VentureRow;
use crate::rules::units::{Feet, Gp};
use crate::sim::books::Account;
use crate::sim::claim::ClaimId;
use crate::sim::dues::Dues;
use crate::sim::field::Field;
use crate::sim::office::Office;
use crate::sim::{Verdict, refuse};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Payment {
    /// It is collected at this week's end.
    pub week: u32,
    pub gp: Gp,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Debt {
    /// Those still to be made, the soonest first.
    pub payments: Vec<Payment>,
    pub paid: Gp,
    /// How many more times the lender will wait.
    pub graces: u32,
    /// The weeks in which he has, and what he waited for.
    pub missed: Vec<Payment>,
}

impl Debt {
    pub fn of(row: &VentureRow) -> Self {
        let payments =
            (1..).zip(&row.payments_gp).map(|(nth, &gp)| Payment { week: nth * row.weeks, gp: Gp::whole(gp.into()) });
        Self { payments: payments.collect(), paid: Gp::ZERO, graces: row.graces, missed: Vec::new() }
    }

    pub fn owed(&self) -> Gp {
        self.payments.iter().map(|payment| payment.gp).sum()
    }

    pub fn next(&self) -> Option<Payment> {
        self.payments.first().copied()
    }

    /// For what cannot be put off. The lender pays what the purse does not hold, and adds it to the next payment.
    pub(super) fn pay_or_borrow(&mut self, item: String, sum: Gp, office: &mut Office) {
        let short = (sum - office.pay_toward(ClaimId::COMPANY, Account::Other, item, sum)).rounded();
        if let Some(payment) = self.payments.first_mut().filter(|_| short > Gp::ZERO) {
            payment.gp += short;
            tell_the_town(office, format!("The lender pays {short} for the company, and adds it to the next payment."));
        }
    }

    /// He never waits for the last.
    pub fn can_wait(&self) -> bool {
        self.graces > 0 && self.payments.len() > 1
    }
}

pub fn collect(mut field: Field, mut campaign: ResMut<Campaign>) {
    let now = field.office.now();
    let Some(due) = campaign.debt.next().filter(|payment| payment.week <= now.week()) else {
        let mut is_ruined = campaign.on_the_roll().next().is_none() && !field.office.books.can_afford(Gp::whole(1));
        field.each(|mine| {
            let is_unsold = !mine.it.claim.stage.is_over() && mine.it.workings.length() == Feet::ZERO;
            is_ruined &= !is_unsold && mine.it.stock.raw.is_empty() && mine.it.stock.finished.is_empty();
        });
        campaign.ending = campaign.ending.or(is_ruined.then_some((Ending::Ruined, now)));
        return;
    };
    if !field.office.books.can_afford(due.gp) && contracts::sell_out(&mut field, &mut campaign) {
        tell_the_town(&mut field.office, "The purse is short of the payment, so all the stock is sold.");
    }
    let (office, debt) = (&mut field.office, &mut campaign.debt);
    let paid = office.pay_toward(ClaimId::COMPANY, Account::Capital, "The lender", due.gp);
    let short = due.gp - paid;
    debt.paid += paid;
    if short > Gp::ZERO && !debt.can_wait() {
        let short = Gp::new(short.get().ceil());
        debt.payments[0].gp = short;
        tell_the_town(office, format!("The payment is {short} short, and the lender forecloses."));
        campaign.ending = Some((Ending::Foreclosed, now));
        return;
    }
    debt.payments.remove(0);
    if short > Gp::ZERO {
        let carried = short.percent(100 + office.rules().lender.interest_percent).rounded();
        debt.payments[0].gp += carried;
        debt.graces -= 1;
        debt.missed.push(Payment { gp: short.rounded(), ..due });
        tell_the_town(
            office,
            format!("The payment is {} short. The lender will wait, and adds {carried} to the next.", short.rounded()),
        );
    } else {
        tell_the_town(office, format!("The lender is paid {paid}."));
    }
    if debt.payments.is_empty() {
        campaign.ending = Some((Ending::Paid, now));
    }
}

pub fn pay_off(_: In<()>, mut office: Office, mut campaign: ResMut<Campaign>, dues: Query<&Dues>) -> Verdict {
    if dues.iter().any(|dues| dues.withheld > Gp::ZERO) {
        return refuse(
            "The lender will not close his books early while the ruler is owed. Own up at each mine's Claim panel first.",
        );
    }
    let owed = campaign.debt.owed();
    if owed == Gp::ZERO {
        return refuse("Nothing is owed.");
    }
    if !office.spend(ClaimId::COMPANY, Account::Capital, "The lender", owed) {
        return refuse(format!("{owed} is owed, and the purse does not hold it."));
    }
    tell_the_town(&mut office, format!("The lender is paid {owed}, ahead of time."));
    campaign.debt.paid += owed;
    campaign.debt.payments.clear();
    campaign.ending = Some((Ending::Paid, office.now()));
    Ok(())
}
