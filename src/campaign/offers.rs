//! What is on offer in town: contracts, miners and claims. Each waits a while, and rivals bid for it.

use super::appraisal::{Appraisal, weekly_wage};
use super::contracts::Contract;
use super::miners::Miner;
use super::rivals::RivalId;
use super::stakes::Stake;
use super::{Campaign, comes_up, contracts, movements, one_of, tell_the_town};
use crate::land::region::AreaId;
use crate::rules::find::{Chosen, Ore, Product, Site, SiteKind, roll_deposit};
use crate::rules::limits;
use crate::rules::people::Race;
use crate::rules::units::Gp;
use crate::rules::words::figure;
use crate::sim::claim::ClaimId;
use crate::sim::journal::News;
use crate::sim::office::{Clock, Office};
use crate::sim::prospecting::{Land, Registry};
use crate::sim::{Verdict, refuse, run};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

/// How long a claim stays for sale.
const WEEKS_FOR_SALE: u32 = 3;
/// An older rumour has been looked into by someone else.
const MOST_RUMOURS: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Deal {
    Contract(Contract),
    Miner(Miner),
    Claim(AreaId, Ore),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub id: u32,
    pub deal: Deal,
    pub price: Gp,
    /// He has bid once, and his next bid takes it.
    pub bidder: Option<RivalId>,
    /// It is taken down at this week's end.
    pub week: u32,
}

impl Deal {
    pub fn name(&self) -> String {
        match self {
            Self::Contract(contract) => format!("the contract for {}", contract.metal),
            Self::Miner(miner) => miner.worker.name.clone(),
            Self::Claim(area, ore) => format!("the {} claim at {area}", ore.metal),
        }
    }
}

impl Campaign {
    pub(super) fn put_up(&mut self, deal: Deal, price: Gp, week: u32) {
        self.offers.push(Offer { id: self.offers_made, deal, price, bidder: None, week });
        self.offers_made = self.offers_made.wrapping_add(1);
    }

    pub fn contracts_on_offer(&self) -> impl Iterator<Item = (&Offer, &Contract)> {
        self.offers
            .iter()
            .filter_map(|offer| if let Deal::Contract(contract) = &offer.deal { Some((offer, contract)) } else { None })
    }

    pub fn applicants(&self) -> impl Iterator<Item = (&Offer, &Miner)> {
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

pub fn take(world: &mut World, id: u32) -> Verdict {
    let Some(Offer { deal, price, .. }) =
        world.resource::<Campaign>().offers.iter().find(|offer| offer.id == id).cloned()
    else {
        return refuse("That is no longer on offer.");
    };
    match deal {
        Deal::Contract(contract) => {
            run(world, sign, contract)?;
            super::run_now(world, contracts::deliver);
        }
        Deal::Miner(miner) => {
            let the_rest_are_at = world.resource::<Campaign>().main_claim();
            run(world, movements::hire, (miner, price))?;
            let newcomer = world.resource::<Campaign>().miners.last().map(|miner| miner.worker.id);
            // If their mine has just ended, he waits in town.
            _ = the_rest_are_at.map(|claim| run(world, movements::send, (newcomer.into_iter().collect(), claim)));
        }
        Deal::Claim(area, ore) => run(world, buy_a_claim, (area, ore, price))?,
    }
    world.resource_mut::<Campaign>().offers.retain(|offer| offer.id != id);
    Ok(())
}

fn sign(In(contract): In<Contract>, mut office: Office, mut campaign: ResMut<Campaign>) -> Verdict {
    let contract = campaign.as_signed(&contract, office.rules());
    let (coins, price) = (figure(contract.coins.get(), 0), contract.price(office.rules()));
    tell_the_town(
        &mut office,
        format!("Signed with {} for {coins} coins of {}, at {price}.", contract.buyer, contract.metal),
    );
    campaign.contracts.push(contract);
    Ok(())
}

fn buy_a_claim(
    In((area, ore, price)): In<(AreaId, Ore, Gp)>,
    mut registry: Registry,
    mut campaign: ResMut<Campaign>,
) -> Verdict {
    if registry.is_full() {
        return refuse(format!("A company can stake at most {} claims.", limits::CLAIMS));
    }
    registry.office.buy(ClaimId::COMPANY, format!("The claim at {area}"), price)?;
    let chosen = Chosen {
        product: Some(Product::Metal(ore.metal)),
        quality: Some(ore.quality),
        pure: Some(ore.pure),
        gems: Vec::new(),
    };
    let claim = registry.stake(area, SiteKind::Tunnel, false, chosen);
    let text = format!("Bought {}: {}.", claim.name, claim.deposit.describe(registry.office.rules()));
    registry.office.tell(claim.id, News::Strike, text);
    campaign.stakes.push(Stake::default());
    Ok(())
}

pub fn take_down_the_stale(clock: Res<Clock>, mut campaign: ResMut<Campaign>) {
    campaign.offers.retain(|offer| offer.week > clock.0.week());
}

/// Ground that nobody has searched, and that could hold a vein.
pub(super) fn fresh_ground(land: &Land) -> Vec<AreaId> {
    let is_fresh = |area: &AreaId| {
        *area != land.region.town
            && !land.region.area(*area).terrain.is_barren()
            && !land.searches.contains_key(area)
            && land.search.as_ref().is_none_or(|search| search.area != *area)
    };
    AreaId::all().filter(is_fresh).collect()
}

/// Others' finds are rolled on the same tables. Nobody talks of a precious one, or sells it.
fn anothers_find(office: &mut Office) -> Option<Ore> {
    let (rules, mut dice) = office.dice(ClaimId::COMPANY);
    roll_deposit(Site::default(), &Chosen::default(), rules, &mut dice).ore().filter(|ore| !ore.metal.is_precious())
}

pub fn hear_of_ore(mut office: Office, mut campaign: ResMut<Campaign>, mut land: ResMut<Land>) {
    let rules = office.rulebook.rules.clone();
    if comes_up(&mut office, "a rumour", 0, rules.claims.rumour_percent)
        && land.rumours.len() < MOST_RUMOURS
        && let Some(ore) = anothers_find(&mut office)
        && let Some(area) = one_of(&mut office, "a rumour's place", &fresh_ground(&land))
    {
        land.rumours.insert(area, ore.metal);
        office.tell(ClaimId::COMPANY, News::Land, format!("There is talk of {} at {area}.", ore.metal));
    }
    if comes_up(&mut office, "a claim for sale", 0, rules.claims.sale_percent)
        && let Some(ore) = anothers_find(&mut office)
        && let Some(area) = one_of(&mut office, "a claim's place", &fresh_ground(&land))
    {
        let a_man_week = Appraisal::of_ore_at(area, ore, &land.region, &rules).net();
        // One that would not pay a miner's wage twice over finds no buyer, and is not put up.
        if a_man_week > weekly_wage(Race::Human, &rules).times(2.0) {
            let price = a_man_week.times(rules.claims.price_man_weeks.into()).rounded();
            land.searches.insert(area, 1);
            land.rumours.remove(&area);
            campaign.put_up(Deal::Claim(area, ore), price, office.now().week() + WEEKS_FOR_SALE);
            tell_the_town(
                &mut office,
                format!("A claim at {area} is for sale: {} of quality {}.", ore.metal, ore.quality),
            );
        }
    }
}
