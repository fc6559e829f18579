//! What nearly every rule needs at hand: the clock, the rules, the dice, the accounts and the journal.

use crate::common::books::{Account, Books, LedgerLine};
use crate::common::dice::{ClaimDice, DiceState};
use crate::common::ids::ClaimId;
use crate::common::journal::{Entry, Journal, News};
use crate::common::order::{OrderResult, refuse};
use crate::common::rulebook::{Options, Rulebook};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::units::Gp;
use std::borrow::Cow;

/// The shift being played or, between shifts, the last one played.
#[derive(Resource, Clone, Copy, Default)]
pub struct Clock(pub ShiftNumber);

#[derive(SystemParam)]
pub struct ShiftContext<'w> {
    clock: Res<'w, Clock>,
    rulebook: Res<'w, Rulebook>,
    dice: ResMut<'w, DiceState>,
    pub books: ResMut<'w, Books>,
    pub journal: ResMut<'w, Journal>,
}

impl<'w> ShiftContext<'w> {
    pub fn now(&self) -> ShiftNumber {
        self.clock.0
    }

    /// The reference outlives the borrow of `self`, so it can be held while `self` is mutated.
    pub fn rulebook(&self) -> &'w Rulebook {
        Res::clone(&self.rulebook).into_inner()
    }

    pub fn rules(&self) -> &'w Rules {
        &self.rulebook().rules
    }

    pub fn options(&self) -> &'w Options {
        &self.rulebook().options
    }

    pub fn dice(&mut self, claim: ClaimId) -> ClaimDice<'_> {
        let (rules, shift) = (self.rules(), self.now());
        ClaimDice { state: &mut self.dice, log: &mut self.journal.rolls, rules, claim, shift }
    }

    /// Adds a line to the story.
    pub fn tell(&mut self, claim: ClaimId, news: News, text: impl Into<String>) {
        self.journal.story.push(Entry { shift: self.clock.0, claim, news, text: text.into() });
    }

    /// Enters money in the books: positive comes in, negative goes out.
    /// It moves in whole hundredths, so that the figures that are printed add up.
    pub fn enter(&mut self, claim: ClaimId, account: Account, item: impl Into<Cow<'static, str>>, amount: Gp) {
        let amount = amount.to_the_hundredth();
        let amount = self.books.purse.map_or(amount, |purse| amount.max(Gp::ZERO - purse));
        if amount != Gp::ZERO {
            self.books.enter(account, amount);
            self.journal.ledger.push(LedgerLine { shift: self.clock.0, claim, account, item: item.into(), amount });
        }
    }

    /// Pays for something that was ordered, or refuses the order.
    pub fn buy(&mut self, claim: ClaimId, item: impl Into<Cow<'static, str>>, price: Gp) -> OrderResult {
        let item = item.into();
        if self.spend(claim, Account::Other, item.clone(), price) {
            Ok(())
        } else {
            refuse(format!("{item}: that costs {price}, and the purse does not hold it."))
        }
    }

    /// Pays as much of a debt as the purse holds, and returns that much.
    pub fn pay_toward(&mut self, claim: ClaimId, account: Account, item: impl Into<Cow<'static, str>>, debt: Gp) -> Gp {
        let paid = self.books.purse.map_or(debt, |purse| purse.min(debt));
        self.enter(claim, account, item, Gp::ZERO - paid);
        paid
    }

    /// Pays, if the purse allows it.
    pub fn spend(&mut self, claim: ClaimId, account: Account, item: impl Into<Cow<'static, str>>, price: Gp) -> bool {
        let affordable = self.books.can_afford(price);
        if affordable {
            self.enter(claim, account, item, Gp::ZERO - price);
        }
        affordable
    }
}

/// A command that adds a line to the story, for news that must follow what earlier commands will tell.
pub fn tell_afterwards(claim: ClaimId, news: News, text: String) -> impl FnOnce(&mut World) + Send {
    move |world| {
        let shift = world.resource::<Clock>().0;
        world.resource_mut::<Journal>().story.push(Entry { shift, claim, news, text });
    }
}
