//! The debt, the audit, and money to spare.

use super::{CompanyNoticeContext, WEEKS_OF_WARNING, concern, order};
use crate::notice::{Alert, Concern, Destination, Notice};
use shiftboss_campaign::order::CompanyOrder;
use shiftboss_rules::calendar::{SHIFTS_PER_WEEK, ShiftNumber};
use shiftboss_rules::campaign::Asset;
use shiftboss_rules::units::Gp;

pub(super) fn the_debt(context: &CompanyNoticeContext) -> Option<Notice> {
    let (debt, purse) = (&context.campaign.company.debt, context.view.purse());
    let due = debt.next()?;
    let of = |concern| (concern, Alert::Pause, Destination::Company);
    let otherwise = if debt.can_wait() { "the lender will wait, at interest" } else { "the lender will foreclose" };
    if let Some(missed) =
        debt.missed.last().filter(|missed| context.is_recent(ShiftNumber(missed.week * SHIFTS_PER_WEEK)))
    {
        let text = format!(
            "You were {} short. The next payment is now {}, and if that is short {otherwise}.",
            missed.gp, due.gp
        );
        return Some(concern(of(Concern::Missed(missed.week)), "A payment is missed", text, None));
    }
    if purse >= debt.owed() {
        let pay = order(format!("Pay it all: {}", debt.owed()), CompanyOrder::PayOff);
        return Some(concern(
            of(Concern::CanPayOff),
            "The debt can be paid",
            "The purse holds all that you still owe.".into(),
            [pay],
        ));
    }
    (purse < due.gp && context.view.now.weeks_until(due.week) <= WEEKS_OF_WARNING).then(|| {
        let short = Gp::new((due.gp - purse).get().ceil());
        let sale = if context.view.mountain.is_some() { "The dealer then takes ore from the store" } else { "All the stock is then sold" };
let text = format!("{} is due at the end of week {}, and the purse is {short} short. {sale}. If that is not enough, {otherwise}.", due.gp, due.week);
        concern(of(Concern::Short(due.week)), "A payment is near", text, None)
    })
}

pub(super) fn audit(context: &CompanyNoticeContext) -> Option<Notice> {
    let found_out = context.campaign.company.found_out.filter(|shift| context.is_recent(*shift))?;
    let text = "His clerks have found the arrears. He has taken them with a fine, and every mine that kept them back. Your standing is gone.";
    Some(concern(
        (Concern::Audit(found_out), Alert::Pause, Destination::Company),
        "The ruler's audit",
        text.into(),
        None,
    ))
}

/// Suggests the company's next asset, once the purse covers both it and the next payment.
pub(super) fn can_grow(context: &CompanyNoticeContext) -> Option<Notice> {
    let (campaign, rules) = (context.campaign, &context.view.rules);
    let is_full = campaign.on_the_roll().count() >= campaign.company.bunks(rules);
    let wanted = [Some(Asset::Smelter), is_full.then_some(Asset::Bunkhouse), Some(Asset::Mules)];
    let asset = wanted.into_iter().flatten().find(|asset| campaign.company.can_buy(*asset))?;
    let price = Gp::new(rules.assets[asset].gp);
    let has_time =
        campaign.company.debt.payments.len() != 1 && !campaign.company.venture.is_scenario() && context.view.now.0 > 0;
    (has_time && context.spare >= price).then(|| {
        let buy = order(format!("{}: {price}", asset.title()), CompanyOrder::Buy(asset)).on_terms(asset.meaning(rules));
        let text = "The payments grow, and so must the company. Town has more to buy.".into();
        concern((Concern::CanGrow(asset), Alert::Flag, Destination::Town), "Money to spare", text, [buy])
    })
}
