//! What is on offer in town: contracts, miners and claims. Each waits a while, and rivals bid for it.

use crate::appraisal::{Appraisal, weekly_wage};
use crate::company::Company;
use crate::contracts::{Contract, spawn_contract};
pub use crate::labour::{Applicant, WEEKS_WAITED, let_one_apply};
use crate::miners::{Miners, main_claim};
use crate::rivals::RivalId;
use crate::stakes::{Stake, add_a_stake};
use crate::town::{comes_up, one_of, tell_the_town};
use crate::{contracts, movements};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::campaign::Trait;
use shiftboss_rules::find::{Chosen, Ore, Product, Site, SiteKind, roll_deposit};
use shiftboss_rules::land::region::AreaId;
use shiftboss_rules::people::Race;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::figure;
use shiftboss_sim::claim::land::Land;
use shiftboss_sim::common::context::{Clock, ShiftContext};
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::common::journal::News;
use shiftboss_sim::common::order::{OrderResult, Refusal, refuse};
use shiftboss_sim::common::running::{run, run_alone};
use shiftboss_sim::founding::prospecting::Staker;

/// How long a claim stays for sale.
const WEEKS_FOR_SALE: u32 = 3;
/// No new rumour is heard while this many are outstanding.
const MOST_RUMOURS: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Deal {
    Contract(Contract),
    Miner(Applicant),
    Claim(AreaId, Ore),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub id: u32,
    pub deal: Deal,
    pub price: Gp,
    /// The rival who has bid once, and whose next bid wins the offer.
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

pub(crate) fn take(world: &mut World, id: u32) -> OrderResult {
    let Some(Offer { deal, price, .. }) =
        world.resource::<Company>().offers.iter().find(|offer| offer.id == id).cloned()
    else {
        return refuse("That is no longer on offer.");
    };
    match deal {
        Deal::Contract(contract) => {
            let contract = run(world, sign, contract);
            spawn_contract(world, contract);
            run_alone(world, contracts::deliver);
        }
        Deal::Miner(applicant) => {
            let the_rest_are_at = run_alone(world, |miners: Miners| main_claim(&miners.places()));
            let newcomer = run(world, movements::hire, (applicant, price))?;
            // If their mine has just ended, he waits in town.
            _ = the_rest_are_at.map(|claim| run(world, movements::send, ([newcomer].into(), claim)));
        }
        Deal::Claim(area, ore) => {
            let claim = run(world, buy_a_claim, (area, ore, price))?;
            add_a_stake(world, claim, Stake::default());
        }
    }
    world.resource_mut::<Company>().offers.retain(|offer| offer.id != id);
    Ok(())
}

/// Returns the contract as it is signed.
fn sign(In(contract): In<Contract>, mut context: ShiftContext, company: Res<Company>, miners: Miners) -> Contract {
    let contract = contract.as_signed(miners.has_one_who_is(Trait::Shrewd), context.rules());
    let price = contract.price(context.rules());
    let coins = if company.venture.is_a_mountain() {
        String::new()
    } else {
        format!("{} coins of ", figure(contract.coins.get(), 0))
    };
    tell_the_town(&mut context, format!("Signed with {} for {coins}{}, at {price}.", contract.buyer, contract.metal));
    contract
}

fn buy_a_claim(In((area, ore, price)): In<(AreaId, Ore, Gp)>, mut staker: Staker) -> Result<ClaimId, Refusal> {
    staker.must_have_room()?;
    staker.context.buy(ClaimId::COMPANY, format!("The claim at {area}"), price)?;
    let chosen = Chosen {
        product: Some(Product::Metal(ore.metal)),
        quality: Some(ore.quality),
        pure: Some(ore.pure),
        gems: Vec::new(),
    };
    let claim = staker.stake(area, SiteKind::Tunnel, false, chosen);
    let text = format!("Bought {}: {}.", claim.name, claim.deposit.describe(staker.context.rules()));
    staker.context.tell(claim.id, News::Strike, text);
    Ok(claim.id)
}

pub(crate) fn remove_expired_offers(clock: Res<Clock>, mut company: ResMut<Company>) {
    company.offers.retain(|offer| offer.week > clock.0.week());
}

/// Ground that nobody has searched, and that could hold a vein.
pub(crate) fn fresh_ground(land: &Land) -> Vec<AreaId> {
    let is_fresh = |area: &AreaId| {
        *area != land.region.town
            && !land.region.area(*area).terrain.is_barren()
            && !land.searches.contains_key(area)
            && land.search.as_ref().is_none_or(|search| search.area != *area)
    };
    AreaId::all().filter(is_fresh).collect()
}

/// Others' finds are rolled on the same tables. Nobody talks of a precious one, or sells it.
fn anothers_find(context: &mut ShiftContext) -> Option<Ore> {
    let (rules, mut dice) = (context.rules(), context.dice(ClaimId::COMPANY));
    roll_deposit(Site::default(), &Chosen::default(), rules, &mut dice).ore().filter(|ore| !ore.metal.is_precious())
}

pub(crate) fn hear_of_ore(mut context: ShiftContext, mut company: ResMut<Company>, mut land: ResMut<Land>) {
    let rules = context.rules();
    if comes_up(&mut context, "a rumour", 0, rules.claims.rumour_percent)
        && land.rumours.len() < MOST_RUMOURS
        && let Some(ore) = anothers_find(&mut context)
        && let Some(area) = one_of(&mut context, "a rumour's place", &fresh_ground(&land))
    {
        land.rumours.insert(area, ore.metal);
        context.tell(ClaimId::COMPANY, News::Land, format!("There is talk of {} at {area}.", ore.metal));
    }
    if comes_up(&mut context, "a claim for sale", 0, rules.claims.sale_percent)
        && let Some(ore) = anothers_find(&mut context)
        && let Some(area) = one_of(&mut context, "a claim's place", &fresh_ground(&land))
    {
        let a_man_week = Appraisal::of_ore_at(area, ore, &land.region, rules).net();
        // A claim is offered only if a man-week there is worth more than twice a miner's weekly wage.
        if a_man_week > weekly_wage(Race::Human, rules).times(2.0) {
            let price = a_man_week.times(rules.claims.price_man_weeks.into()).rounded();
            land.searches.insert(area, 1);
            land.rumours.remove(&area);
            company.add_offer(Deal::Claim(area, ore), price, context.now().week() + WEEKS_FOR_SALE);
            tell_the_town(
                &mut context,
                format!("A claim at {area} is for sale: {} of quality {}.", ore.metal, ore.quality),
            );
        }
    }
}
