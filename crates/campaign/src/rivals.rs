//! Two other companies, which bid for what is on offer, search the region, tempt veterans and rush to a rich vein.

use crate::company::Company;
use crate::miners::{MinerPartsReadOnlyItem, Miners};
use crate::movements::call_away;
use crate::offers;
use crate::offers::Deal;
use crate::stakes::{Rush, Stake};
use crate::town::{comes_up, one_of, tell_the_town};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::campaign::Trait;
use shiftboss_rules::land::region::Region;
use shiftboss_rules::named;
use shiftboss_rules::named::Named;
use shiftboss_rules::scramble::UnloggedRng;
use shiftboss_rules::units::{Gp, ManWeeks};
use shiftboss_sim::claim::index::Claims;
use shiftboss_sim::claim::land::Land;
use shiftboss_sim::claim::{Claim, Stage};
use shiftboss_sim::common::context::{Clock, ShiftContext, tell_afterwards};
use shiftboss_sim::common::ids::{ClaimId, WorkerId};
use shiftboss_sim::common::journal::News;
use shiftboss_sim::common::order::{OrderResult, refuse};
use shiftboss_sim::ore::finishing::Works;
use shiftboss_sim::ore::output::WeeklyOutput;
use shiftboss_sim::ore::secrecy::Secrecy;
use shiftboss_sim::workings::network::LISTED;
use shiftboss_sim::workings::passages::Workings;
use shiftboss_sim::workings::routes::Routes;
use shiftboss_sim::workings::vein::Vein;

/// How long a tempted miner waits to be outbid.
const WEEKS_TEMPTED: u32 = 2;

named! { RivalId { First = "1", Second = "2" } }

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rival {
    pub name: String,
    /// What it has taken, from the town and from the company.
    pub contracts: u32,
    pub miners: u32,
    pub claims: u32,
}

impl Rival {
    pub(crate) fn pair_of(region: &Region) -> [Self; 2] {
        let mut rng = UnloggedRng::of([region.seed, 6]);
        let names = [
            rng.pick(&["Blackhammer Mining", "Greyseam Mining", "Old Delvers' Hall", "Anvil Hall"]),
            rng.pick(&["Crown Venture", "Lantern House", "Copperhead House", "Three Picks Venture"]),
        ];
        names.map(|name| Self { name: name.into(), ..Self::default() })
    }
}

pub(crate) fn rival_for(nth: u32) -> RivalId {
    RivalId::ALL[nth as usize % 2]
}

pub(crate) fn bid(mut context: ShiftContext, mut company: ResMut<Company>) {
    let rules = context.rules();
    let (percent, worse) = (company.rivals_percent(rules.rivals.bid_percent, rules), rules.rivals.worse_percent);
    let Company { offers, rivals, .. } = &mut *company;
    offers.retain_mut(|offer| {
        if !comes_up(&mut context, "a rival's bid", offer.id, percent) {
            return true;
        }
        let id = offer.bidder.unwrap_or(rival_for(offer.id + context.now().week()));
        let rival = &mut rivals[id as usize];
        if offer.bidder.replace(id).is_none() {
            offer.price = offer.price.percent(100 + worse).rounded();
            if let Deal::Contract(contract) = &mut offer.deal {
                contract.multiple *= f64::from(100 - worse) / 100.0;
            }
            tell_the_town(&mut context, format!("{} bids for {}.", rival.name, offer.deal.name()));
            return true;
        }
        let taken = match offer.deal {
            Deal::Contract(_) => &mut rival.contracts,
            Deal::Miner(_) => &mut rival.miners,
            Deal::Claim(..) => &mut rival.claims,
        };
        *taken = taken.saturating_add(1);
        tell_the_town(&mut context, format!("{} takes {}.", rival.name, offer.deal.name()));
        false
    });
}

/// By the book, anyone's search makes the next in that area slower and less likely. They go first where there is talk.
pub(crate) fn search(mut context: ShiftContext, company: Res<Company>, mut land: ResMut<Land>) {
    let percent = company.rivals_percent(context.rules().rivals.search_percent, context.rules());
    if !comes_up(&mut context, "a rival's search", 0, percent) {
        return;
    }
    let mut ground = offers::fresh_ground(&land);
    if ground.iter().any(|area| land.rumours.contains_key(area)) {
        ground.retain(|area| land.rumours.contains_key(area));
    }
    if let Some(area) = one_of(&mut context, "a rival's place", &ground) {
        land.searches.insert(area, 1);
        if let Some(metal) = land.rumours.remove(&area) {
            let rival = company.rival(rival_for(area.0));
            context.tell(ClaimId::COMPANY, News::Land, format!("{rival} is first to the {metal} at {area}."));
        }
    }
}

/// Tempted miners whose deadline has passed leave for the rival. One who is below waits until he is out.
pub(crate) fn poach_tempted_miners(
    mut commands: Commands,
    clock: Res<Clock>,
    mut company: ResMut<Company>,
    mut miners: Miners,
) {
    let mut going = Vec::new();
    for mut miner in miners.iter_mut().filter(|miner| !miner.is_trapped && !miner.is_exploring) {
        let Some((id, _)) = miner.record.tempted.filter(|(_, week)| *week <= clock.0.week()) else { continue };
        let rival = &mut company.rivals[id as usize];
        rival.miners = rival.miners.saturating_add(1);
        miner.record.leave(clock.0, format!("Went over to {}.", rival.name));
        going.push((miner.worker.id, format!("{} goes over to {}.", miner.worker.name, rival.name)));
    }
    for (id, text) in going {
        commands.queue(tell_afterwards(ClaimId::COMPANY, News::Town, text));
        call_away(&[id].into(), &miners, &mut commands);
    }
}

pub(crate) fn tempt_a_veteran(mut context: ShiftContext, company: Res<Company>, mut miners: Miners) {
    let (week, percent) =
        (context.now().week(), company.rivals_percent(context.rules().rivals.tempt_percent, context.rules()));
    let can_be_tempted = |miner: &MinerPartsReadOnlyItem| {
        miner.record.is_veteran && miner.worker.character != Some(Trait::Steady) && miner.record.tempted.is_none()
    };
    let veterans: Vec<_> = miners.on_the_roll().filter(can_be_tempted).map(|miner| miner.worker.id).collect();
    if comes_up(&mut context, "a rival's offer", 0, percent)
        && let Some(Ok(mut miner)) = one_of(&mut context, "whom a rival tempts", &veterans).map(|id| miners.get_mut(id))
    {
        miner.record.tempted = Some((rival_for(week), week + WEEKS_TEMPTED));
    }
}

pub(crate) fn outbid(
    In(id): In<WorkerId>,
    mut context: ShiftContext,
    company: Res<Company>,
    mut miners: Miners,
) -> OrderResult {
    let mut miner = miners.get_mut(id)?;
    let Some((rival, _)) = miner.record.tempted else { return refuse("Nobody has made that miner an offer.") };
    context.buy(
        ClaimId::COMPANY,
        format!("To keep {}", miner.worker.name),
        Gp::new(context.rules().rivals.tempt_gp),
    )?;
    miner.record.tempted = None;
    miner.record.history.push((context.now(), format!("Turned down {}.", company.rival(rival))));
    Ok(())
}

/// A rich mine that can be found draws a rival onto the next ground, where he digs the same vein.
pub(crate) fn rush(
    mut context: ShiftContext,
    company: Res<Company>,
    mut claims: Claims<(&mut Claim, &mut Stake, &Workings, &WeeklyOutput, &Works, &Secrecy, &Routes)>,
    mut veins: Query<&mut Vein>,
) {
    let (now, rules) = (context.now(), context.rules());
    for (mut claim, mut stake, workings, output, works, secrecy, routes) in
        claims.iter_mut().filter(|(claim, ..)| !claim.stage.is_over())
    {
        if let Some(rush) = &mut stake.rush {
            let mut vein = veins.get_mut(workings.first_vein()).expect(LISTED);
            let dug = ManWeeks::whole(rush.miners.into()).min(vein.life_left());
            (vein.life, rush.dug) = (vein.life - dug, rush.dug + dug);
            rush.miners = rush.miners.saturating_add(rules.rivals.rush_miners);
            if veins.iter_many(&workings.veins).all(|vein| vein.is_worked_out()) {
                claim.end(Stage::PlayedOut, &mut context);
            }
        } else if output.worth.get() >= rules.rivals.rush_gp.max(1.0) {
            let exposure = secrecy.exposure((&claim, routes.open_exits), works, output, now, rules).percent;
            if comes_up(&mut context, "a rush", claim.id.0, exposure) {
                let rival = rival_for(claim.id.0);
                stake.rush = Some(Rush { rival, miners: rules.rivals.rush_miners, dug: ManWeeks::ZERO });
                let text =
                    format!("{} stakes the ground beside {}, on the same vein.", company.rival(rival), claim.name);
                context.tell(claim.id, News::Sign, text);
            }
        }
    }
}
