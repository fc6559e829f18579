//! Contracts that could be signed, and those that are behind.

use super::{CompanyNoticeContext, WEEKS_OF_WARNING, concern, order};
use crate::notice::{Alert, Concern, Destination, Notice};
use crate::prospects::{Demand, Prospect, weeks_promised, weeks_to_fill};
use shiftboss_campaign::contracts::Contract;
use shiftboss_campaign::offers::Offer;
use shiftboss_campaign::order::CompanyOrder;
use shiftboss_rules::calendar::WEEKS_PER_QUARTER;
use shiftboss_rules::words::count;

/// One notice for newly posted contracts, and later one for each contract that the claims could fill.
pub(super) fn contracts(context: &CompanyNoticeContext) -> impl Iterator<Item = Notice> {
    let (view, rules) = (context.view, &context.view.rules);
    let promised = weeks_promised(&context.prospects, view, context.campaign);
    let within_reach = |(offer, contract): (&Offer, &Contract)| {
        let weeks = weeks_to_fill(contract, &context.prospects, view, context.campaign)
            .filter(|weeks| *weeks == 0.0 || weeks + promised < view.now.weeks_until(contract.week))?;
        let label =
            format!("Sign for {}: {}", contract.metal, context.campaign.as_signed(contract, rules).price(rules));
        let terms = if weeks == 0.0 {
            "It is all in stock.".into()
        } else {
            format!("About {} of the crew's work.", count(weeks.ceil() as i64, "week"))
        };
        Some((offer.id, contract.week, order(label, CompanyOrder::Take(offer.id)).on_terms(terms)))
    };
    let fillable: Vec<_> = context.campaign.company.contracts_on_offer().filter_map(within_reach).collect();
    let week = context.campaign.company.contracts_on_offer().map(|(_, contract)| contract.week).next();
    let are_new = week.filter(|week| view.now.weeks_until(*week) > f64::from(WEEKS_PER_QUARTER) - 1.0);
    let found = match are_new {
        Some(week) => {
            let has_signed = context.campaign.contracts.last().is_some_and(|last| last.week == week);
            let alert = if has_signed && fillable.is_empty() { Alert::Note } else { Alert::Pause };
            let reach = if fillable.is_empty() { " None of those on offer is within reach." } else { "" };
            let next =
                context.campaign.company.debt.next().map(|due| format!(" {} is due to the lender then.", due.gp));
            let text = format!(
                "They close at the end of week {week}, and rivals are bidding.{}{reach}",
                next.unwrap_or_default()
            );
            let remedies = fillable.into_iter().map(|(.., remedy)| remedy);
            vec![concern((Concern::Contracts(week), alert, Destination::Town), "New contracts", text, remedies)]
        }
        None => {
            let one = |(id, week, remedy)| {
                let text = format!("Your claims could fill a contract that closes in week {week}.");
                concern(
                    (Concern::CanBeFilled(id), Alert::Pause, Destination::Town),
                    "A contract within reach",
                    text,
                    [remedy],
                )
            };
            fillable.into_iter().map(one).collect()
        }
    };
    found.into_iter()
}

pub(super) fn behind(context: &CompanyNoticeContext) -> impl Iterator<Item = Notice> {
    context.campaign.open_contracts().filter_map(|contract| {
        let left = context.view.now.weeks_until(contract.week);
        let needed = weeks_to_fill(contract, &context.prospects, context.view, context.campaign);
        let of_its_metal = |prospect: &&Prospect| prospect.mine.claim.deposit.is_of(contract.metal);
        let claim = context.prospects.iter().find(of_its_metal);
        let is_in_hand =
            needed == Some(0.0) || context.prospects.iter().filter(of_its_metal).any(|prospect| prospect.miners > 0);
        (!is_in_hand && left <= needed.unwrap_or(0.0) + WEEKS_OF_WARNING).then(|| {
            let (metal, week, forfeit) = (contract.metal, contract.week, contract.forfeit(&context.view.rules));
            let text = format!(
                "Nobody is digging {metal}, and its contract closes in week {week}. The forfeit would be {forfeit}."
            );
            let send = claim.and_then(|prospect| context.send(format!("To {}", prospect.mine.claim.name), prospect));
            // Moving the crew would only put another contract behind.
            let is_busy = context.prospects.iter().any(|it| it.miners > 0 && matches!(it.demand, Demand::Signed(_)));
            let alert = if send.is_some() && !is_busy { Alert::Pause } else { Alert::Flag };
            let send = send.map(|remedy| remedy.doubtful_if(is_busy));
            concern((Concern::Behind(metal), alert, Destination::Company), "A contract is behind", text, send)
        })
    })
}
