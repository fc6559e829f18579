//! What is owed on each sale: the ruler's share, and whatever else has been agreed to.

use crate::claim::index::Claims;
use crate::claim::land::Land;
use crate::claim::{Claim, Tenure};
use crate::common::books::{Account, LedgerLine};
use crate::common::context::ShiftContext;
use crate::common::ids::ClaimId;
use crate::common::journal::News;
use crate::common::order::{OrderResult, refuse};
use crate::common::rulebook::ShareOf;
use crate::common::shared_vec::SharedVec;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::Rules;
use shiftboss_rules::claim::Country;
use shiftboss_rules::fight::Creature;
use shiftboss_rules::units::Gp;

/// A share of each sale that goes to someone other than the ruler.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Levy {
    pub to: String,
    pub percent: u32,
    /// If it is a pact, the creatures who keep other raiders off in return.
    pub pact_with: Option<Creature>,
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dues {
    /// How much of each sale the ruler is told of.
    pub declared_percent: u32,
    /// What he has been cheated of.
    pub withheld: Gp,
    pub levies: Vec<Levy>,
    /// For a share of the profit: the costs not yet set against a sale, and how many lines of the ledger they cover.
    pub costs: (Gp, usize),
}

impl Default for Dues {
    fn default() -> Self {
        Self { declared_percent: 100, withheld: Gp::ZERO, levies: Vec::new(), costs: (Gp::ZERO, 0) }
    }
}

impl Dues {
    pub fn pact(&self) -> Option<Creature> {
        self.levies.iter().find_map(|levy| levy.pact_with)
    }

    pub fn end_the_pact(&mut self) {
        self.levies.retain(|levy| levy.pact_with.is_none());
    }

    /// What it costs to own up.
    pub fn with_the_fine(&self, rules: &Rules) -> Gp {
        self.withheld.percent(100 + rules.law.fine_percent)
    }

    /// Pays everyone their share of a sale that has just been entered, and returns how much of it went, from 0 to 1.
    pub fn pay_shares_of(&mut self, price: Gp, claim: &Claim, context: &mut ShiftContext) -> f64 {
        let shared = match context.options().share_of {
            ShareOf::Products => price,
            ShareOf::Profit => self.profit_of(price, claim.id, &context.journal.ledger),
        };
        let owed = shared.percent(claim.ruler_percent);
        let declared = owed.percent(self.declared_percent);
        self.withheld += owed - declared;
        let mut paid = context.pay_toward(claim.id, Account::RulerShare, "The ruler's share", declared);
        for levy in &self.levies {
            let share = price.percent(levy.percent).min(price - paid);
            paid += context.pay_toward(claim.id, Account::Other, format!("The share of {}", levy.to), share);
        }
        if paid > Gp::ZERO { paid.get() / price.get() } else { 0.0 }
    }

    /// What is left of a sale's price once the mine's costs since the last have been set against it.
    fn profit_of(&mut self, price: Gp, claim: ClaimId, ledger: &SharedVec<LedgerLine>) -> Gp {
        let (carried, lines) = self.costs;
        let is_a_cost =
            |line: &&LedgerLine| line.claim == claim && matches!(line.account, Account::Wages | Account::Other);
        let profit = price - carried + ledger.iter_from(lines).filter(is_a_cost).map(|line| line.amount).sum();
        self.costs = ((Gp::ZERO - profit).max(Gp::ZERO), ledger.len());
        profit.max(Gp::ZERO)
    }
}

/// Clear title is not to be had in the wilderness.
pub fn title_price(country: Country, rules: &Rules) -> Option<Gp> {
    match country {
        Country::Settled => Some(Gp::new(rules.law.settled_title_gp)),
        Country::Frontier => Some(Gp::new(rules.law.frontier_title_gp)),
        Country::Wild | Country::Remote => None,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum DuesOrder {
    /// The percentage of each sale that the ruler is told of.
    Declare(u32),
    ComeClean,
    BuyTitle,
    BreakPact,
}

pub fn apply(
    In((id, order)): In<(ClaimId, DuesOrder)>,
    mut context: ShiftContext,
    mut claims: Claims<(&mut Claim, &mut Dues)>,
    land: Res<Land>,
) -> OrderResult {
    let (mut claim, mut dues) = claims.get_mut(id);
    match order {
        DuesOrder::Declare(_) if claim.ruler_percent == 0 => return refuse("No ruler has a share in this mine."),
        DuesOrder::Declare(percent) => dues.declared_percent = percent.min(100),
        DuesOrder::ComeClean => {
            let sum = dues.with_the_fine(context.rules());
            if sum == Gp::ZERO {
                return refuse("The ruler has been paid all that he is owed.");
            }
            if !context.spend(id, Account::RulerShare, "Arrears and a fine", sum) {
                return refuse(format!("The arrears and the fine come to {sum}, and the purse does not hold it."));
            }
            (dues.withheld, dues.declared_percent) = (Gp::ZERO, 100);
            context.tell(id, News::Money, format!("The owner owns up to {}, and pays {sum}.", land.region.ruler.name));
        }
        DuesOrder::BuyTitle => {
            claim.must_be_open()?;
            let price = title_price(claim.plot.country, context.rules()).filter(|_| claim.tenure == Tenure::Charter);
            let Some(price) = price else { return refuse("The title to this land is not for sale.") };
            if dues.withheld > Gp::ZERO {
                return refuse("The ruler's clerks would find the arrears. Own up first.");
            }
            context.buy(id, "Clear title to the land", price)?;
            (claim.tenure, claim.ruler_percent) = (Tenure::Title, 0);
            context.tell(id, News::Money, "The land is now held by clear title, and pays the ruler nothing.");
        }
        DuesOrder::BreakPact if dues.pact().is_none() => return refuse("There is no pact."),
        DuesOrder::BreakPact => {
            dues.end_the_pact();
            context.tell(id, News::Money, "The pact is ended, and nobody keeps raiders off any more.");
        }
    }
    Ok(())
}
