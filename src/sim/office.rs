//! What nearly every rule needs at hand: the clock, the rules, the dice, the books and the journal.

use super::books::{Account, Books, LedgerLine};
use super::claim::ClaimId;
use super::dice::{ClaimDice, DiceCup};
use super::journal::{Entry, Journal, News};
use super::muster::Roster;
use super::{Verdict, refuse};
use crate::rules::Rules;
use crate::rules::calendar::{SHIFTS_PER_DAY, ShiftNumber, Watch};
use crate::rules::named::{Named, named};
use crate::rules::units::Gp;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

/// The shift being played or, between shifts, the last one played.
#[derive(Resource, Clone, Copy, Default)]
pub struct Clock(pub ShiftNumber);

named! {
    /// The families of hazard that can be switched off.
    Hazard {
        CaveIns = "cave-ins" | "cave-in",
        Weather = "weather",
        Water = "water",
        Theft = "theft",
        Claim = "claim",
        Monsters = "monsters" | "monster",
    }
}

named! {
    /// What counts as one man in a man-week.
    ManWeek { Work = "work", Heads = "heads" | "head" }
}

named! {
    /// What the ruler's share is a share of.
    ShareOf { Products = "products" | "product", Profit = "profit" }
}

/// A sheet's `[options]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub hazards: BTreeSet<Hazard>,
    pub upheavals: bool,
    /// There is no DM, so nothing waits for his yes.
    #[serde(default)]
    pub solo: bool,
    pub man_week: ManWeek,
    pub work_days: u32,
    pub double_zero_is_doubles: bool,
    pub share_of: ShareOf,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            hazards: Hazard::ALL.iter().copied().collect(),
            upheavals: false,
            solo: false,
            man_week: ManWeek::Work,
            work_days: 7,
            double_zero_is_doubles: true,
            share_of: ShareOf::Products,
        }
    }
}

impl Options {
    /// The watch that works this shift, or none on the day of rest.
    pub fn watch_on(&self, shift: ShiftNumber) -> Option<Watch> {
        (shift.of_week() <= self.work_days * SHIFTS_PER_DAY).then(|| shift.watch())
    }
}

/// What this game is played by.
#[derive(Resource, Clone)]
pub struct Rulebook {
    pub rules: Arc<Rules>,
    pub options: Options,
    /// Not saved, since a save says so by holding a campaign.
    pub is_a_campaign: bool,
}

impl Rulebook {
    /// Every roster was drawn up by the old rules, and goes with them.
    pub fn amend(world: &mut World, change: impl FnOnce(&mut Self)) {
        change(&mut world.resource_mut::<Self>());
        world.query::<&mut Roster>().iter_mut(world).for_each(|mut roster| roster.tear_up());
    }
}

#[derive(SystemParam)]
pub struct Office<'w> {
    clock: Res<'w, Clock>,
    pub rulebook: Res<'w, Rulebook>,
    cup: ResMut<'w, DiceCup>,
    pub books: ResMut<'w, Books>,
    pub journal: ResMut<'w, Journal>,
}

impl Office<'_> {
    pub fn now(&self) -> ShiftNumber {
        self.clock.0
    }

    pub fn plays(&self, family: Hazard) -> bool {
        self.rulebook.options.hazards.contains(&family)
    }

    pub fn rules(&self) -> &Rules {
        &self.rulebook.rules
    }

    /// The rules, and this claim's dice to roll on them.
    pub fn dice(&mut self, claim: ClaimId) -> (&Rules, ClaimDice<'_>) {
        let rules = &self.rulebook.rules;
        (rules, ClaimDice { cup: &mut self.cup, log: &mut self.journal.rolls, rules, claim, shift: self.clock.0 })
    }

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
    pub fn buy(&mut self, claim: ClaimId, item: impl Into<Cow<'static, str>>, price: Gp) -> Verdict {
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
