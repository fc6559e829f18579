//! The purse and the accounts.

use crate::common::ids::ClaimId;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::named;
use shiftboss_rules::units::Gp;
use std::borrow::Cow;

named! {
    Account {
        Sales = "sales",
        RulerShare = "ruler_share",
        Wages = "wages",
        Other = "other",
        /// The owner's own money, which is neither profit nor loss.
        Capital = "capital",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LedgerLine {
    pub shift: ShiftNumber,
    pub claim: ClaimId,
    pub account: Account,
    pub item: Cow<'static, str>,
    /// Positive comes in, negative goes out.
    pub amount: Gp,
}

/// Running totals of the ledger, each as a positive sum.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Books {
    /// None is a purse with no limit.
    pub purse: Option<Gp>,
    pub sales: Gp,
    pub ruler_share: Gp,
    pub wages: Gp,
    pub other: Gp,
    pub capital: Gp,
}

impl Books {
    pub fn can_afford(&self, price: Gp) -> bool {
        self.purse.is_none_or(|purse| purse.to_the_hundredth() >= price.to_the_hundredth())
    }

    pub fn net(&self) -> Gp {
        self.sales - self.ruler_share - self.wages - self.other
    }

    pub fn enter(&mut self, account: Account, amount: Gp) {
        if let Some(purse) = &mut self.purse {
            *purse += amount;
        }
        match account {
            Account::Sales => self.sales += amount,
            Account::RulerShare => self.ruler_share -= amount,
            Account::Wages => self.wages -= amount,
            Account::Other => self.other -= amount,
            Account::Capital => self.capital += amount,
        }
    }
}
