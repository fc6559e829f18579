//! Buying and selling.

use super::books::{Account, Books};
use super::claim::{self, Claim, ClaimId};
use super::journal::News;
use super::muster::Roster;
use super::office::Office;
use super::stock::Stock;
use super::{Verdict, refuse};
use crate::rules::limits;
use crate::rules::named::named;
use crate::rules::units::Gp;
use crate::rules::words::capitalised;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

named! {
    /// What is done with the stock at each week's end.
    #[derive(Component)]
    Selling { Hold = "hold", Raw = "raw" | "rough" }
}

pub fn one_lacks_equipment(claims: Query<&Claim>) -> bool {
    claims.iter().any(|claim| !claim.equipped && !claim.stage.is_over())
}

pub fn buy_equipment(mut office: Office, claims: Query<(&mut Claim, &mut Roster)>) {
    for (mut claim, mut roster) in claims.into_iter().filter(|(claim, _)| !claim.equipped && !claim.stage.is_over()) {
        let price = Gp::new(office.rules().equipment.gp);
        if office.spend(claim.id, Account::Other, "Mining equipment", price) {
            claim.equipped = true;
            roster.tear_up();
        }
    }
}

pub fn sell_by_standing_order(mut office: Office, claims: Query<(&Claim, &Selling, &mut Stock)>) {
    for (claim, selling, mut stock) in claims {
        if *selling == Selling::Raw && !stock.held.is_empty() {
            sell_raw(claim, &mut stock, &mut office);
        }
    }
}

fn sell_raw(claim: &Claim, stock: &mut Stock, office: &mut Office) {
    let goods = std::mem::take(&mut stock.held);
    stock.sold.absorb(&goods);
    let price = goods.worth(&claim.deposit, office.rules()).raw;
    let what = goods.describe(&claim.deposit);
    office.enter(claim.id, Account::Sales, capitalised(&what), price);
    office.spend(claim.id, Account::RulerShare, "The ruler's share", price.percent(claim.ruler_percent));
    office.tell(claim.id, News::Money, format!("Sold {what} for {price}."));
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TradeOrder {
    SellNow,
    SellWeekly(Selling),
    BuyMule,
    /// The owner puts in more money of his own.
    Invest(Gp),
}

pub fn obey(
    In((id, order)): In<(ClaimId, TradeOrder)>,
    mut office: Office,
    claims: Query<(&mut Claim, (&mut Stock, &mut Selling, &mut Roster))>,
) -> Verdict {
    let (mut claim, (mut stock, mut selling, mut roster)) = claim::find(id, claims)?;
    match order {
        TradeOrder::SellNow if stock.held.is_empty() => return refuse("There is nothing in stock to sell."),
        TradeOrder::SellNow => sell_raw(&claim, &mut stock, &mut office),
        TradeOrder::SellWeekly(chosen) => *selling = chosen,
        TradeOrder::BuyMule => {
            claim.must_be_open()?;
            let price = Gp::new(office.rules().prices.mule_gp);
            if !office.spend(id, Account::Other, "A mule", price) {
                return refuse(format!("A mule costs {price}, and the purse does not hold that."));
            }
            claim.mules = claim.mules.saturating_add(1);
            roster.tear_up();
        }
        TradeOrder::Invest(amount) => {
            let Books { purse: Some(purse), .. } = *office.books else { return refuse("This purse has no limit.") };
            if amount <= Gp::ZERO || (purse + amount).get() > limits::PURSE_GP {
                return refuse("That is not a sum that the purse can take.");
            }
            office.enter(id, Account::Capital, "The owner's own money", amount);
        }
    }
    Ok(())
}
