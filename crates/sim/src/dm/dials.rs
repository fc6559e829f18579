//! The values that a DM can set outright.

use super::Logged;
use crate::claim::{Stage, Tenure};
use crate::common::books::{Account, LedgerLine};
use crate::common::ids::{ClaimId, VeinId};
use crate::common::journal::Journal;
use crate::common::order::refuse;
use crate::common::produce::Produce;
use crate::common::running::run;
use crate::ore::stock::Fate;

use crate::people::management::Ability;
use crate::state::capture::capture;
use crate::state::restore::restore;
use crate::state::validation::validate;
use crate::state::{ClaimState, State};
use crate::water::flow::set_the_water;
use crate::workings::network::Network;
use crate::workings::routes;
use bevy_ecs::prelude::*;
use shiftboss_rules::find::{Deposit, HIGHEST_QUALITY};
use shiftboss_rules::units::{Coins, Gp, ManWeeks};
use shiftboss_rules::words::figure;
use shiftboss_rules::{limits, named};
use std::ops::RangeInclusive;

named! {
    Dial {
        Purse = "The purse, in gp",
        Life = "Man-weeks of life left",
        Quality = "Quality (Table 33)",
        Ore = "Ore in stock, in coins",
        Stones = "Rough stones in stock",
        StonesWorth = "Their worth when cut, in gp",
        Share = "The ruler's share, in %",
        Withheld = "Kept from the ruler, in gp",
        Strain = "Added to the next check's risk",
        Water = "Water, in cubic feet",
        WaterTable = "The water table's depth, in ft",
        Treatment = "Loyalty, for treatment",
        Wisdom = "The foreman's Wisdom",
        Charisma = "The foreman's Charisma",
        OwnersWisdom = "The owner's Wisdom",
        Miles = "Miles to town",
        Mules = "Mules",
        Carts = "Carts",
        Pumps = "Pumps",
    }
}

impl Dial {
    fn range(self) -> RangeInclusive<f64> {
        match self {
            Self::Purse | Self::Withheld | Self::StonesWorth => 0.0..=limits::PURSE_GP,
            Self::Life | Self::Ore | Self::Stones | Self::Water => 0.0..=1e9,
            Self::Quality => 1.0..=HIGHEST_QUALITY.into(),
            Self::Share | Self::Strain => 0.0..=100.0,
            Self::WaterTable => 0.0..=limits::WORKINGS_FT.into(),
            Self::Treatment => -100.0..=100.0,
            Self::Wisdom | Self::Charisma | Self::OwnersWisdom => 3.0..=25.0,
            Self::Miles => 0.0..=limits::MILES.into(),
            Self::Mules | Self::Carts | Self::Pumps => 0.0..=limits::BEASTS.into(),
        }
    }

    pub fn can_be_negative(self) -> bool {
        *self.range().start() < 0.0
    }

    fn takes_fractions(self) -> bool {
        use Dial::*;
        matches!(self, Purse | Life | Ore | StonesWorth | Withheld | Water | WaterTable)
    }

    /// `None` if this mine has no such value. `Some(None)` if it is not set, as a purse with no limit is not.
    pub fn read(self, state: &State, id: ClaimId) -> Option<Option<f64>> {
        let mine @ ClaimState { claim, workings, roof, stocks, .. } = state.claims.get(id.0 as usize)?;
        let stock = &stocks[VeinId::FIND];
        let (has_stones, has_a_tunnel) = (claim.deposit.gems().next().is_some(), !claim.site.is_placer());
        Some(Some(match self {
            Self::Purse => return Some(state.books.purse.map(Gp::get)),
            Self::WaterTable if has_a_tunnel => return Some(mine.water_table_ft.map(|height| -height)),
            Self::Life if claim.deposit != Deposit::Barren => workings.veins[0].life_left().get(),
            Self::Quality => claim.deposit.ore()?.quality.into(),
            Self::Ore if claim.deposit.ore().is_some() => stock.raw.coins.get(),
            Self::Stones if has_stones => stock.raw.stones as f64,
            Self::StonesWorth if stock.raw.stones > 0 => stock.raw.stones_value.get(),
            Self::Share => claim.ruler_percent.into(),
            Self::Withheld if claim.tenure == Tenure::Charter => mine.dues.withheld.get(),
            Self::Strain if has_a_tunnel => (*roof.clone().coming_strain(state.shift)).into(),
            Self::Water if has_a_tunnel => mine.water.cu_ft,
            Self::Treatment => mine.management.treatment.into(),
            Self::Wisdom => mine.management.foreman.score(Ability::Wisdom).into(),
            Self::Charisma => mine.management.foreman.score(Ability::Charisma).into(),
            Self::OwnersWisdom if state.partnership.partners.is_empty() => state.owner.wisdom.into(),
            Self::Miles => claim.plot.miles_to_town.into(),
            Self::Mules => claim.mules.into(),
            Self::Carts => mine.works.carts.into(),
            Self::Pumps if has_a_tunnel => mine.water.pumps.into(),
            _ => return None,
        }))
    }

    /// It is set on a copy, which must then be as valid as any save.
    pub(super) fn set(self, value: f64, id: ClaimId, world: &mut World) -> Logged {
        let (mut state, range) = (capture(world), self.range());
        let Some(before) = self.read(&state, id) else { return refuse("This mine has no such value.") };
        if !range.contains(&value) || value.fract() != 0.0 && !self.takes_fractions() {
            let (kind, [least, most]) = (
                if self.takes_fractions() { "a number" } else { "a whole number" },
                [range.start(), range.end()].map(|end| figure(*end, 0)),
            );
            return refuse(format!("{self}: give {kind} from {least} to {most}."));
        }
        let entered = self.write(value, &mut state, id);
        validate(&state, world.resource()).or_else(|why| refuse(format!("That cannot be: {why}.")))?;
        restore(&state, world);
        world.resource_mut::<Journal>().ledger.extend(entered);
        if self == Self::Water {
            routes::refresh(world);
            run(world, set_the_water, (id, value));
        }
        Ok(format!("{self}: {} changed to {}.", before.map_or("none".into(), |it| figure(it, 2)), figure(value, 2)))
    }

    /// Returns the ledger's line, if money has moved.
    fn write(self, value: f64, state: &mut State, id: ClaimId) -> Option<LedgerLine> {
        let (mine, whole) = (&mut state.claims[id.0 as usize], value as u32);
        let ClaimState { claim, workings, roof, stocks, .. } = mine;
        let stock = &mut stocks[VeinId::FIND];
        match self {
            Self::Purse => {
                let (amount, account) =
                    (Gp::new(value).to_the_hundredth() - *state.books.purse.get_or_insert_default(), Account::Capital);
                state.books.enter(account, amount);
                return Some(LedgerLine {
                    shift: state.shift,
                    claim: id,
                    account,
                    item: "Set by the DM".into(),
                    amount,
                });
            }
            Self::Life => {
                workings.veins[0].life = workings.veins[0].worked + ManWeeks::new(value);
                if claim.stage == Stage::PlayedOut && value > 0.0 {
                    claim.stage = if workings.is_sinking() { Stage::Sinking } else { Stage::Working };
                    (claim.ended, claim.crew_paid_off) = (None, false);
                }
            }
            Self::Quality => {
                if let Deposit::Ore(ore) = &mut claim.deposit {
                    ore.quality = whole;
                }
            }
            Self::Ore | Self::Stones => {
                let (coins, stones) =
                    if self == Self::Ore { (Coins::new(value), 0) } else { (Coins::ZERO, i64::from(whole)) };
                let (coins, stones) = (coins - stock.raw.coins, stones - stock.raw.stones);
                let gone = stock.raw.take_up_to((Coins::ZERO - coins).max(Coins::ZERO), (-stones).max(0));
                stock.write_off(&gone, Fate::Lost);
                let stones_value = stock.raw.stones_value.times(stones.max(0) as f64 / stock.raw.stones.max(1) as f64);
                stock.add(&Produce {
                    coins: coins.max(Coins::ZERO),
                    stones: stones.max(0),
                    stones_value,
                    ..Produce::default()
                });
            }
            Self::StonesWorth => {
                stock.add(&Produce { stones_value: Gp::new(value) - stock.raw.stones_value, ..Produce::default() });
            }
            Self::Share => {
                claim.ruler_percent = whole;
                claim.tenure = if whole > 0 { Tenure::Charter } else { claim.tenure };
            }
            Self::Withheld => mine.dues.withheld = Gp::new(value),
            Self::Strain => *roof.coming_strain(state.shift) = whole,
            // It is set once the state is back in the world, where its level can be found.
            Self::Water => {}
            Self::WaterTable => (mine.water_table_ft, mine.water.table_ft) = (Some(-value), None),
            Self::Treatment => mine.management.treatment = value as i32,
            Self::Wisdom => mine.management.foreman.scores[Ability::Wisdom as usize] = whole,
            Self::Charisma => mine.management.foreman.scores[Ability::Charisma as usize] = whole,
            Self::OwnersWisdom => state.owner.wisdom = whole,
            Self::Miles => claim.plot.miles_to_town = whole,
            Self::Mules => claim.mules = whole,
            Self::Carts => mine.works.carts = whole,
            Self::Pumps => mine.water.pumps = whole,
        }
        None
    }
}
