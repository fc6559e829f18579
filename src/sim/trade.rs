//! Buying, building and selling.

use super::books::{Account, Books};
use super::claim::{Claim, ClaimId};
use super::field::{Field, Mine};
use super::finishing::Smelter;
use super::journal::News;
use super::muster::Roster;
use super::office::Office;
use super::standing::Selling;
use super::{Verdict, refuse};
use crate::rules::Rules;
use crate::rules::find::Deposit;
use crate::rules::limits;
use crate::rules::trade::WorksSize;
use crate::rules::units::Gp;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub fn one_lacks_equipment(claims: Query<&Claim>) -> bool {
    claims.iter().any(Claim::lacks_equipment)
}

/// Once, for the whole operation.
pub fn buy_equipment(mut office: Office, claims: Query<(&mut Claim, &mut Roster)>) {
    let price = Gp::new(office.rules().equipment.gp);
    let first = claims.iter().find(|(claim, _)| claim.lacks_equipment()).map(|(claim, _)| claim.id);
    if first.is_some_and(|id| office.spend(id, Account::Other, "Mining equipment", price)) {
        for (mut claim, mut roster) in claims {
            claim.equipped = true;
            roster.tear_up();
        }
    }
}

/// Why works of this size would be no use for this find, if so.
pub fn check_smelter(size: WorksSize, deposit: &Deposit, rules: &Rules) -> Verdict {
    match deposit.ore().filter(|ore| ore.needs_smelting()) {
        None => refuse("What this mine yields needs no smelting."),
        Some(ore) if !rules.works_can_smelt(size, ore.metal) => {
            refuse(format!("A {size} smelter is not hot enough for {}.", ore.metal))
        }
        Some(_) => Ok(()),
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TradeOrder {
    /// The whole stock, as it is or through the town's smelter or cutter.
    SellNow(Selling),
    BuyMule,
    BuyCart,
    BuildSmelter {
        size: WorksSize,
        underground: bool,
    },
    CutVent,
    /// The owner puts in more money of his own.
    Invest(Gp),
}

pub fn obey(In((id, order)): In<(ClaimId, TradeOrder)>, mut field: Field) -> Verdict {
    field.at(id, |mine| match order {
        TradeOrder::SellNow(form) if mine.sell(form, true) => Ok(()),
        TradeOrder::SellNow(_) if mine.it.stock.raw_on_paper().is_empty() && mine.it.stock.finished.is_empty() => {
            refuse("There is nothing in stock to sell.")
        }
        TradeOrder::SellNow(_) => Ok(()),
        TradeOrder::Invest(amount) => {
            let Books { purse: Some(purse), .. } = *mine.office.books else {
                return refuse("This purse has no limit.");
            };
            if amount <= Gp::ZERO || (purse + amount).get() > limits::PURSE_GP {
                return refuse("That is not a sum that the purse can take.");
            }
            mine.office.enter(id, Account::Capital, "The owner's own money", amount);
            Ok(())
        }
        order => mine.it.claim.must_be_open().and_then(|()| mine.fit_out(order)),
    })
}

impl Mine<'_, '_, '_> {
    fn fit_out(&mut self, order: TradeOrder) -> Verdict {
        let rules = self.rules.clone();
        match order {
            TradeOrder::BuyMule if self.it.claim.mules >= limits::BEASTS => {
                return refuse("A mine can have at most 10,000 mules.");
            }
            TradeOrder::BuyMule => {
                self.buy("A mule", Gp::new(rules.prices.mule_gp))?;
                self.it.claim.mules = self.it.claim.mules.saturating_add(1);
            }
            TradeOrder::BuyCart => {
                self.buy("A cart", Gp::new(rules.prices.cart_gp))?;
                self.it.works.carts = self.it.works.carts.saturating_add(1);
            }
            TradeOrder::BuildSmelter { size, underground } => {
                check_smelter(size, &self.it.claim.deposit, &rules)?;
                self.buy(format!("A {size} smelter, with bellows and crucibles"), Gp::new(rules.smelters[size].gp))?;
                let vented = self.it.claim.smelter.is_some_and(|old| old.vented);
                self.it.claim.smelter =
                    Some(Smelter { size, underground: underground || self.it.claim.site.deep, vented });
                self.tell(News::Work, format!("A {size} smelter is built."));
            }
            TradeOrder::CutVent => {
                let Some(smelter) = self.it.claim.smelter.filter(|smelter| smelter.uses_up_the_air()) else {
                    return refuse("There is no smelter that needs a vent.");
                };
                self.buy("A vent for the smelter", Gp::new(rules.smelting.vent_gp))?;
                self.it.claim.smelter = Some(Smelter { vented: true, ..smelter });
            }
            TradeOrder::SellNow(_) | TradeOrder::Invest(_) => {}
        }
        self.it.roster.tear_up();
        Ok(())
    }
}
