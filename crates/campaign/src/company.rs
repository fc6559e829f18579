//! What there is only one of in a campaign: the debt, the policy, the town's offers and the rivals.

use crate::contracts::Contract;
use crate::debt::Debt;
use crate::offers::{Applicant, Deal, Offer};
use crate::policy::Policy;
use crate::record::WeekRecord;
use crate::rivals::{Rival, RivalId};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::{SHIFTS_PER_WEEK, ShiftNumber, WEEKS_PER_QUARTER};
use shiftboss_rules::campaign::{Asset, Venture};
use shiftboss_rules::find::Ore;
use shiftboss_rules::land::region::AreaId;
use shiftboss_rules::units::Gp;
use shiftboss_rules::{Rules, named};
use shiftboss_sim::common::shared_vec::SharedVec;
use std::collections::BTreeSet;

named! { Ending { Paid = "paid", Foreclosed = "foreclosed", Ruined = "ruined", Retired = "retired" } }

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Company {
    pub venture: Venture,
    pub debt: Debt,
    pub policy: Policy,
    pub offers: Vec<Offer>,
    /// The id of the next offer.
    pub offers_made: u32,
    pub rivals: [Rival; 2],
    pub assets: BTreeSet<Asset>,
    /// With the ruler, from 0 to 100.
    pub standing: u32,
    /// The part of his share that has been turned into standing.
    pub share_counted: Gp,
    /// When his clerks last found arrears.
    pub found_out: Option<ShiftNumber>,
    pub weeks: SharedVec<WeekRecord>,
    pub tutorial: bool,
    pub ending: Option<(Ending, ShiftNumber)>,
}

impl Company {
    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    pub(crate) fn change_standing(&mut self, points: i64) {
        self.standing = (i64::from(self.standing) + points).clamp(0, 100) as u32;
    }

    pub fn bunks(&self, rules: &Rules) -> usize {
        let built =
            self.assets.iter().filter(|asset| **asset >= Asset::Bunkhouse).map(|asset| rules.assets[*asset].gives);
        built.sum::<u32>() as usize + rules.labour.bunks as usize
    }

    pub fn can_buy(&self, asset: Asset) -> bool {
        !self.assets.contains(&asset) && (asset != Asset::SecondBunkhouse || self.assets.contains(&Asset::Bunkhouse))
    }

    /// A company's first miners are at its first claim at once.
    pub fn days_on_the_road(&self, miles: f64, now: ShiftNumber, rules: &Rules) -> u32 {
        let percent = if self.assets.contains(&Asset::Mules) { rules.assets[Asset::Mules].gives } else { 100 };
        let days = miles / f64::from(rules.labour.miles_a_day) * f64::from(percent) / 100.0;
        if now.0 == 0 { 0 } else { (days.ceil() as u32).max(1) }
    }

    pub fn rival(&self, id: RivalId) -> &str {
        &self.rivals[id as usize].name
    }

    /// A rival's chance of doing something, at this difficulty.
    pub fn rivals_percent(&self, usual: u32, rules: &Rules) -> u32 {
        (u64::from(usual) * u64::from(rules.ventures[self.venture].rivalry_percent) / 100).min(100) as u32
    }

    /// What a contract posted after this shift is worth, before its dice.
    pub fn usual_contract(&self, now: ShiftNumber, rules: &Rules) -> Gp {
        let (rule, quarters) = (&rules.contracts, now.0 / SHIFTS_PER_WEEK / WEEKS_PER_QUARTER);
        let gp = (rule.gp + rule.more_each_quarter_gp * f64::from(quarters)).min(rule.most_gp);
        Gp::new(gp * (1.0 + rule.percent_per_standing * f64::from(self.standing) / 100.0))
    }

    pub(crate) fn add_offer(&mut self, deal: Deal, price: Gp, week: u32) {
        self.offers.push(Offer { id: self.offers_made, deal, price, bidder: None, week });
        self.offers_made = self.offers_made.wrapping_add(1);
    }

    pub fn contracts_on_offer(&self) -> impl Iterator<Item = (&Offer, &Contract)> {
        self.offers
            .iter()
            .filter_map(|offer| if let Deal::Contract(contract) = &offer.deal { Some((offer, contract)) } else { None })
    }

    pub fn applicants(&self) -> impl Iterator<Item = (&Offer, &Applicant)> {
        self.offers
            .iter()
            .filter_map(|offer| if let Deal::Miner(miner) = &offer.deal { Some((offer, miner)) } else { None })
    }

    pub fn claims_for_sale(&self) -> impl Iterator<Item = (&Offer, AreaId, Ore)> {
        self.offers
            .iter()
            .filter_map(|offer| if let Deal::Claim(area, ore) = offer.deal { Some((offer, area, ore)) } else { None })
    }
}
