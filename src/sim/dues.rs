//! What is owed on each sale: the ruler's share, and whatever else has been agreed to.

use super::books::Account;
use super::claim::{ClaimId, Tenure};
use super::field::{Field, Mine};
use super::journal::News;
use super::office::ShareOf;
use super::{Verdict, refuse};
use crate::rules::Rules;
use crate::rules::claim::Country;
use crate::rules::fight::Creature;
use crate::rules::units::Gp;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

/// A share of each sale that goes to someone other than the ruler.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Levy {
    pub to: String,
    pub percent: u32,
    /// Those who keep other raiders off for it, if it is a pact.
    pub pact_with: Option<Creature>,
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dues {
    /// How much of each sale the ruler is told of.
    pub declared_percent: u32,
    /// What he has been cheated of.
    pub withheld: Gp,
    pub levies: Vec<Levy>,
    /// For a share of the profit: the costs not yet set against a sale, and how much of the ledger they cover.
    costs: (Gp, usize),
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

    /// What it costs to own up.
    pub fn with_the_fine(&self, rules: &Rules) -> Gp {
        self.withheld.percent(100 + rules.law.fine_percent)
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

impl Mine<'_, '_, '_> {
    /// Pays everyone their share of a sale that has just been entered, and returns how much of it went, from 0 to 1.
    pub fn pay_dues(&mut self, price: Gp) -> f64 {
        let id = self.id();
        let owed = self.sum_shared(price).percent(self.it.claim.ruler_percent);
        let declared = owed.percent(self.it.dues.declared_percent);
        self.it.dues.withheld += owed - declared;
        let mut paid = self.office.pay_toward(id, Account::RulerShare, "The ruler's share", declared);
        for levy in &self.it.dues.levies {
            let share = price.percent(levy.percent).min(price - paid);
            paid += self.office.pay_toward(id, Account::Other, format!("The share of {}", levy.to), share);
        }
        if paid > Gp::ZERO { paid.get() / price.get() } else { 0.0 }
    }

    fn sum_shared(&mut self, price: Gp) -> Gp {
        if self.office.rulebook.options.share_of == ShareOf::Products {
            return price;
        }
        let (ledger, (costs, lines)) = (&self.office.journal.ledger, self.it.dues.costs);
        let ours = ledger.iter().skip(lines).filter(|line| line.claim == self.it.claim.id);
        let spent: Gp =
            ours.filter(|line| matches!(line.account, Account::Wages | Account::Other)).map(|line| line.amount).sum();
        let profit = price - costs + spent;
        self.it.dues.costs = ((Gp::ZERO - profit).max(Gp::ZERO), ledger.len());
        profit.max(Gp::ZERO)
    }

    pub fn come_clean(&mut self) -> Verdict {
        let sum = self.it.dues.with_the_fine(&self.rules);
        if sum == Gp::ZERO {
            return refuse("The ruler has been paid all that he is owed.");
        }
        if !self.office.spend(self.it.claim.id, Account::RulerShare, "Arrears and a fine", sum) {
            return refuse(format!("The arrears and the fine come to {sum}, and the purse does not hold it."));
        }
        (self.it.dues.withheld, self.it.dues.declared_percent) = (Gp::ZERO, 100);
        self.tell(News::Money, format!("The owner owns up to {}, and pays {sum}.", self.land.region.ruler.name));
        Ok(())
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

pub fn obey(In((id, order)): In<(ClaimId, DuesOrder)>, mut field: Field) -> Verdict {
    field.at(id, |mine| {
        match order {
            DuesOrder::Declare(_) if mine.it.claim.ruler_percent == 0 => {
                return refuse("No ruler has a share in this mine.");
            }
            DuesOrder::Declare(percent) => mine.it.dues.declared_percent = percent.min(100),
            DuesOrder::ComeClean => mine.come_clean()?,
            DuesOrder::BuyTitle => {
                mine.it.claim.must_be_open()?;
                let price = title_price(mine.it.claim.plot.country, &mine.rules)
                    .filter(|_| mine.it.claim.tenure == Tenure::Charter);
                let Some(price) = price else { return refuse("The title to this land is not for sale.") };
                if mine.it.dues.withheld > Gp::ZERO {
                    return refuse("The ruler's clerks would find the arrears. Own up first.");
                }
                mine.buy("Clear title to the land", price)?;
                (mine.it.claim.tenure, mine.it.claim.ruler_percent) = (Tenure::Title, 0);
                mine.tell(News::Money, "The land is now held by clear title, and pays the ruler nothing.");
            }
            DuesOrder::BreakPact if mine.it.dues.pact().is_none() => return refuse("There is no pact."),
            DuesOrder::BreakPact => {
                mine.it.dues.levies.retain(|levy| levy.pact_with.is_none());
                mine.tell(News::Money, "The pact is ended, and nobody keeps raiders off any more.");
            }
        }
        Ok(())
    })
}
