//! What a campaign's company has to decide, each with the orders that would settle it.

mod claims;
mod contracts;
mod money;
mod people;

use crate::budget::Budget;
use crate::notice::{Alert, Concern, Destination, Notice, NoticeKind, Remedy};
use crate::notices::company::claims::{better_elsewhere, finds, for_sale, idle, not_searching, rushes};
use crate::notices::company::contracts::behind;
use crate::notices::company::money::{audit, can_grow, the_debt};
use crate::notices::company::people::{applicants, deaths, tempted};
use crate::prospects::{Demand, Prospect, prospects};
use crate::{Order, PlayersView};
use shiftboss_campaign::order::CompanyOrder;
use shiftboss_campaign::view::CampaignView;
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, ShiftNumber};
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::capitalised;
use shiftboss_sim::common::ids::ClaimId;

/// How long before a payment or a contract's close a shortfall is warned of.
const WEEKS_OF_WARNING: f64 = 2.0;
const MOST_CLAIMS_OFFERED: usize = 3;
/// Another claim is urged only if it promises this much more, since the road takes days.
const WORTH_MOVING: f64 = 1.3;

struct CompanyNoticeContext<'a> {
    view: &'a PlayersView,
    campaign: &'a CampaignView,
    prospects: Vec<Prospect<'a>>,
    /// What the company can spare. Nothing that costs more is recommended.
    spare: Gp,
}

pub(super) fn concerns(view: &PlayersView, campaign: &CampaignView) -> Vec<Notice> {
    let prospects = prospects(view, campaign);
    let context =
        CompanyNoticeContext { view, campaign, spare: Budget::of(&prospects, view, campaign).spare(), prospects };
    let mut found: Vec<_> = deaths(&context)
        .into_iter()
        .chain(the_debt(&context))
        .chain(audit(&context))
        .chain(finds(&context))
        .chain(contracts::contracts(&context))
        .collect();
    if found.iter().all(|notice| !matches!(notice.kind, NoticeKind::Company(Concern::Find(_)))) {
        found.extend(idle(&context).or_else(|| better_elsewhere(&context)));
    }
    found.extend(behind(&context).chain(tempted(&context)).chain(rushes(&context)));
    found.extend(
        applicants(&context).chain(for_sale(&context)).chain(not_searching(&context)).chain(can_grow(&context)),
    );
    found
}

/// Those that a company has on a mountain too.
pub(super) fn concerns_of_any_company(view: &PlayersView, campaign: &CampaignView) -> Vec<Notice> {
    let context = CompanyNoticeContext { view, campaign, spare: Gp::ZERO, prospects: Vec::new() };
    deaths(&context).into_iter().chain(the_debt(&context)).chain(tempted(&context)).collect()
}

pub(super) fn concern(
    (concern, alert, destination): (Concern, Alert, Destination),
    title: &'static str,
    text: String,
    remedies: impl IntoIterator<Item = Remedy>,
) -> Notice {
    let (kind, remedies) = (NoticeKind::Company(concern), remedies.into_iter().collect());
    Notice { claim: ClaimId::COMPANY, kind, alert, destination, title: Some(title), text, remedies }
}

fn order(label: impl Into<String>, order: CompanyOrder) -> Remedy {
    Remedy::new(label, [Order::Company(order)])
}

pub(super) fn sell_everything(view: &PlayersView) -> Option<Remedy> {
    let fetches = Gp::new(view.stock_at_list().get().floor());
    let remedy = order(format!("Sell all the stock: about {fetches}"), CompanyOrder::SellEverything);
    (fetches > Gp::ZERO).then(|| {
        remedy.on_terms("What no contract wants goes at the list price.").doubtful_if(fetches < Gp::whole(100))
    })
}

impl CompanyNoticeContext<'_> {
    fn is_recent(&self, shift: ShiftNumber) -> bool {
        self.view.now.0.saturating_sub(shift.0) < SHIFTS_PER_DAY
    }

    fn send(&self, label: String, prospect: &Prospect) -> Option<Remedy> {
        let product = prospect.mine.claim.deposit.product().unwrap_or_default();
        let terms = format!(
            "{}, about {} a man-week.{} {}",
            capitalised(product),
            prospect.a_man_week(),
            prospect.unpaid_work_in_words(),
            prospect.demand_in_words()
        );
        Some(Remedy::new(label, [prospect.send_the_crew(self.campaign)?]).on_terms(terms))
    }

    fn ways_to_send(&self) -> impl Iterator<Item = Remedy> {
        let to = |prospect: &Prospect| self.send(format!("To {}", prospect.mine.claim.name), prospect);
        let (bought, unasked): (Vec<&Prospect>, Vec<_>) = self.prospects.iter().partition(|it| {
            matches!(it.demand, Demand::Signed(_)) || it.demand == Demand::Anyone && it.id() == self.prospects[0].id()
        });
        bought.into_iter().chain(unasked).filter_map(to).take(MOST_CLAIMS_OFFERED)
    }
}
