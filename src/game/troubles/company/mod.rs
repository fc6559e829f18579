//! What a campaign's company has to decide, each with the orders that would settle it.

mod claims;
mod contracts;
mod money;
mod people;

use super::{Alert, Destination, Kind, Remedy, Trouble};
use crate::campaign::{Campaign, CompanyOrder};
use crate::game::budget::Budget;
use crate::game::prospects::{Demand, Prospect, prospects};
use crate::game::{Order, PlayersView};
use crate::rules::calendar::{SHIFTS_PER_DAY, ShiftNumber};
use crate::rules::campaign::Asset;
use crate::rules::find::Metal;
use crate::rules::units::Gp;
use crate::rules::words::capitalised;
use crate::sim::claim::ClaimId;
use crate::sim::crew::WorkerId;

/// How long before a payment or a contract's close a shortfall is warned of.
const WEEKS_OF_WARNING: f64 = 2.0;
const MOST_CLAIMS_OFFERED: usize = 3;
/// Another claim is urged only if it promises this much more, since the road takes days.
const WORTH_MOVING: f64 = 1.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Concern {
    /// By the last of those who died together.
    Death(WorkerId),
    CanPayOff,
    /// Of the payment due in this week.
    Short(u32),
    Missed(u32),
    Audit(ShiftNumber),
    Find(ClaimId),
    /// Whether there is anywhere to send them.
    Idle(bool),
    /// From the first, to the second.
    BetterElsewhere(ClaimId, ClaimId),
    /// Those that close in this week.
    Contracts(u32),
    /// By the offer's id, as are the next two.
    CanBeFilled(u32),
    Applicant(u32),
    ForSale(u32),
    Behind(Metal),
    Tempted(WorkerId),
    Rush(ClaimId),
    CanGrow(Asset),
    NotSearching,
}

impl Concern {
    /// Whether it is good news.
    pub fn is_a_chance(self) -> bool {
        let is_an_offer =
            matches!(self, Self::Contracts(_) | Self::CanBeFilled(_) | Self::Applicant(_) | Self::ForSale(_));
        is_an_offer || matches!(self, Self::CanPayOff | Self::Find(_) | Self::BetterElsewhere(..))
    }
}

struct Board<'a> {
    view: &'a PlayersView,
    campaign: &'a Campaign,
    prospects: Vec<Prospect<'a>>,
    /// Nothing dearer is urged.
    spare: Gp,
}

pub(super) fn concerns(view: &PlayersView, campaign: &Campaign) -> Vec<Trouble> {
    let prospects = prospects(view, campaign);
    let board = Board { view, campaign, spare: Budget::of(&prospects, view, campaign).spare(), prospects };
    let mut found: Vec<_> = board
        .deaths()
        .into_iter()
        .chain(board.the_debt())
        .chain(board.audit())
        .chain(board.finds())
        .chain(board.contracts())
        .collect();
    if found.iter().all(|trouble| !matches!(trouble.kind, Kind::Company(Concern::Find(_)))) {
        found.extend(board.idle().or_else(|| board.better_elsewhere()));
    }
    found.extend(board.behind().chain(board.tempted()).chain(board.rushes()));
    found.extend(board.applicants().chain(board.for_sale()).chain(board.not_searching()).chain(board.can_grow()));
    found
}

fn concern(
    (concern, alert, destination): (Concern, Alert, Destination),
    title: &'static str,
    text: String,
    remedies: impl IntoIterator<Item = Remedy>,
) -> Trouble {
    let (kind, remedies) = (Kind::Company(concern), remedies.into_iter().collect());
    Trouble { claim: ClaimId::COMPANY, kind, alert, destination, title: Some(title), text, remedies }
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

impl Board<'_> {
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
