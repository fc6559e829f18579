//! The payments to the lender, and the endings that they bring.

use crate::company::{Company, Ending};
use crate::contracts::Outlets;
use crate::miners::Miners;
use crate::town::tell_the_town;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::campaign::VentureRow;
use shiftboss_rules::units::{Feet, Gp};
use shiftboss_sim::claim::Claim;
use shiftboss_sim::common::books::Account;
use shiftboss_sim::common::context::ShiftContext;
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::common::order::{OrderResult, refuse};
use shiftboss_sim::ore::dues::Dues;
use shiftboss_sim::ore::stock::Stocks;
use shiftboss_sim::workings::network::{Network, Networks};
use shiftboss_sim::workings::passages::Workings;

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
    /// The payments that the lender has agreed to wait for.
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

    /// The payment that is collected at the end of this week, if any.
    pub fn due_in(&self, week: u32) -> Option<Payment> {
        self.next().filter(|payment| payment.week <= week)
    }

    /// For what cannot be put off. The lender pays what the purse does not hold, and adds it to the next payment.
    pub(crate) fn pay_or_borrow(&mut self, item: String, sum: Gp, context: &mut ShiftContext) {
        let short = (sum - context.pay_toward(ClaimId::COMPANY, Account::Other, item, sum)).rounded();
        if let Some(payment) = self.payments.first_mut().filter(|_| short > Gp::ZERO) {
            payment.gp += short;
            tell_the_town(
                context,
                format!("The lender pays {short} for the company, and adds it to the next payment."),
            );
        }
    }

    /// Whether the lender will defer a payment. He never defers the last one.
    pub fn can_wait(&self) -> bool {
        self.graces > 0 && self.payments.len() > 1
    }
}

/// A company is ruined when it has no miner, no money, no stock and no untouched claim to sell.
/// In a week when a payment is due, the lender decides instead.
pub(crate) fn check_for_ruin(
    context: ShiftContext,
    mut company: ResMut<Company>,
    miners: Miners,
    claims: Query<(&Claim, &Workings, &Stocks)>,
    networks: Networks,
) {
    let has_a_value = |(claim, workings, stocks): (&Claim, &Workings, &Stocks)| {
        !claim.stage.is_over() && networks.of(workings).length() == Feet::ZERO
            || stocks.0.iter().any(|stock| !stock.raw.is_empty() || !stock.finished.is_empty())
    };
    let is_ruined = miners.on_the_roll().next().is_none()
        && !context.books.can_afford(Gp::whole(1))
        && !claims.iter().any(has_a_value);
    if is_ruined && company.debt.due_in(context.now().week()).is_none() {
        company.ending.get_or_insert((Ending::Ruined, context.now()));
    }
}

pub(crate) fn sell_out_if_short(mut context: ShiftContext, mut company: ResMut<Company>, mut outlets: Outlets) {
    let is_short = company.debt.due_in(context.now().week()).is_some_and(|due| !context.books.can_afford(due.gp));
    if is_short && outlets.sell_out(&mut company, &mut context) {
        tell_the_town(&mut context, "The purse is short of the payment, so all the stock is sold.");
    }
}

pub(crate) fn collect(mut context: ShiftContext, mut company: ResMut<Company>) {
    let (now, context) = (context.now(), &mut context);
    let Some(due) = company.debt.due_in(now.week()) else { return };
    let debt = &mut company.debt;
    let paid = context.pay_toward(ClaimId::COMPANY, Account::Capital, "The lender", due.gp);
    let short = due.gp - paid;
    debt.paid += paid;
    if short > Gp::ZERO && !debt.can_wait() {
        let short = Gp::new(short.get().ceil());
        debt.payments[0].gp = short;
        tell_the_town(context, format!("The payment is {short} short, and the lender forecloses."));
        company.ending = Some((Ending::Foreclosed, now));
        return;
    }
    debt.payments.remove(0);
    if short > Gp::ZERO {
        let carried = short.percent(100 + context.rules().lender.interest_percent).rounded();
        debt.payments[0].gp += carried;
        debt.graces -= 1;
        debt.missed.push(Payment { gp: short.rounded(), ..due });
        tell_the_town(
            context,
            format!("The payment is {} short. The lender will wait, and adds {carried} to the next.", short.rounded()),
        );
    } else {
        tell_the_town(context, format!("The lender is paid {paid}."));
    }
    if debt.payments.is_empty() {
        company.ending = Some((Ending::Paid, now));
    }
}

pub(crate) fn pay_off(mut context: ShiftContext, mut company: ResMut<Company>, dues: Query<&Dues>) -> OrderResult {
    if dues.iter().any(|dues| dues.withheld > Gp::ZERO) {
        return refuse(
            "The lender will not close his books early while the ruler is owed. Own up at each mine's Claim panel first.",
        );
    }
    let owed = company.debt.owed();
    if owed == Gp::ZERO {
        return refuse("Nothing is owed.");
    }
    if !context.spend(ClaimId::COMPANY, Account::Capital, "The lender", owed) {
        return refuse(format!("{owed} is owed, and the purse does not hold it."));
    }
    tell_the_town(&mut context, format!("The lender is paid {owed}, ahead of time."));
    company.debt.paid += owed;
    company.debt.payments.clear();
    company.ending = Some((Ending::Paid, context.now()));
    Ok(())
}
