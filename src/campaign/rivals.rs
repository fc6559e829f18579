//! Two other companies, which bid for what is on offer, search the region, tempt veterans and rush to a rich vein.

use super::miners::Miner;
use super::offers::Deal;
use super::stakes::Rush;
use super::{Campaign, comes_up, movements, offers, one_of, tell_the_town};
use crate::land::region::Region;
use crate::rules::Rules;
use crate::rules::campaign::Trait;
use crate::rules::named::{Named, named};
use crate::rules::scramble::Scratch;
use crate::rules::units::{Gp, ManWeeks};
use crate::sim::claim::{Claim, ClaimId, Life, Stage};
use crate::sim::crew::WorkerId;
use crate::sim::field::Field;
use crate::sim::finishing::Works;
use crate::sim::journal::News;
use crate::sim::muster::Roster;
use crate::sim::office::Office;
use crate::sim::prospecting::Land;
use crate::sim::secrecy::Secrecy;
use crate::sim::stock::Takings;
use crate::sim::{Verdict, refuse};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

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
    pub(super) fn pair_of(region: &Region) -> [Self; 2] {
        let mut scratch = Scratch::of([region.seed, 6]);
        let names = [
            scratch.pick(&["Blackhammer Mining", "Greyseam Mining", "Old Delvers' Hall", "Anvil Hall"]),
            scratch.pick(&["Crown Venture", "Lantern House", "Copperhead House", "Three Picks Venture"]),
        ];
        names.map(|name| Self { name: name.into(), ..Self::default() })
    }
}

impl Campaign {
    pub fn rival(&self, id: RivalId) -> &str {
        &self.rivals[id as usize].name
    }

    /// A rival's chance of doing something, at this difficulty.
    pub fn rivals_percent(&self, usual: u32, rules: &Rules) -> u32 {
        (u64::from(usual) * u64::from(rules.ventures[self.venture].rivalry_percent) / 100).min(100) as u32
    }
}

pub(super) fn rival_for(nth: u32) -> RivalId {
    RivalId::ALL[nth as usize % 2]
}

pub fn bid(mut office: Office, mut campaign: ResMut<Campaign>) {
    let rules = office.rulebook.rules.clone();
    let (percent, worse) = (campaign.rivals_percent(rules.rivals.bid_percent, &rules), rules.rivals.worse_percent);
    let Campaign { offers, rivals, .. } = &mut *campaign;
    offers.retain_mut(|offer| {
        if !comes_up(&mut office, "a rival's bid", offer.id, percent) {
            return true;
        }
        let id = offer.bidder.unwrap_or(rival_for(offer.id + office.now().week()));
        let rival = &mut rivals[id as usize];
        if offer.bidder.replace(id).is_none() {
            offer.price = offer.price.percent(100 + worse).rounded();
            if let Deal::Contract(contract) = &mut offer.deal {
                contract.multiple *= f64::from(100 - worse) / 100.0;
            }
            tell_the_town(&mut office, format!("{} bids for {}.", rival.name, offer.deal.name()));
            return true;
        }
        let taken = match offer.deal {
            Deal::Contract(_) => &mut rival.contracts,
            Deal::Miner(_) => &mut rival.miners,
            Deal::Claim(..) => &mut rival.claims,
        };
        *taken = taken.saturating_add(1);
        tell_the_town(&mut office, format!("{} takes {}.", rival.name, offer.deal.name()));
        false
    });
}

/// By the book, anyone's search makes the next in that area slower and less likely. They go first where there is talk.
pub fn search(mut office: Office, campaign: Res<Campaign>, mut land: ResMut<Land>) {
    let percent = campaign.rivals_percent(office.rules().rivals.search_percent, office.rules());
    if !comes_up(&mut office, "a rival's search", 0, percent) {
        return;
    }
    let mut ground = offers::fresh_ground(&land);
    if ground.iter().any(|area| land.rumours.contains_key(area)) {
        ground.retain(|area| land.rumours.contains_key(area));
    }
    if let Some(area) = one_of(&mut office, "a rival's place", &ground) {
        land.searches.insert(area, 1);
        if let Some(metal) = land.rumours.remove(&area) {
            let rival = campaign.rival(rival_for(area.0));
            office.tell(ClaimId::COMPANY, News::Land, format!("{rival} is first to the {metal} at {area}."));
        }
    }
}

pub fn tempt_a_veteran(mut field: Field, mut campaign: ResMut<Campaign>) {
    let (now, rules) = (field.office.now(), field.office.rulebook.rules.clone());
    let percent = campaign.rivals_percent(rules.rivals.tempt_percent, &rules);
    let Campaign { miners, rivals, .. } = &mut *campaign;
    let mut delving = Vec::<WorkerId>::new();
    field.each(|mine| delving.extend(&mine.it.claim.delving));
    for miner in miners.iter_mut().filter(|miner| !miner.is_trapped && !delving.contains(&miner.worker.id)) {
        let Some((id, _)) = miner.tempted.filter(|(_, week)| *week <= now.week()) else { continue };
        let rival = &mut rivals[id as usize];
        rival.miners = rival.miners.saturating_add(1);
        miner.leave(now, format!("Went over to {}.", rival.name));
        tell_the_town(&mut field.office, format!("{} goes over to {}.", miner.worker.name, rival.name));
        movements::call_up(&mut field, |other| other == miner.worker.id);
    }
    let can_be_tempted = |miner: &Miner| {
        miner.is_on_the_roll() && miner.is_veteran && !miner.is(Trait::Steady) && miner.tempted.is_none()
    };
    let veterans: Vec<_> = (0..miners.len()).filter(|&nth| can_be_tempted(&miners[nth])).collect();
    if comes_up(&mut field.office, "a rival's offer", 0, percent)
        && let Some(nth) = one_of(&mut field.office, "whom a rival tempts", &veterans)
    {
        miners[nth].tempted = Some((rival_for(now.week()), now.week() + WEEKS_TEMPTED));
    }
}

pub fn outbid(In(id): In<WorkerId>, mut office: Office, mut campaign: ResMut<Campaign>) -> Verdict {
    let miner = campaign.miner_mut(id)?;
    let Some((rival, _)) = miner.tempted else { return refuse("Nobody has made that miner an offer.") };
    office.buy(ClaimId::COMPANY, format!("To keep {}", miner.worker.name), Gp::new(office.rules().rivals.tempt_gp))?;
    miner.tempted = None;
    let deed = format!("Turned down {}.", campaign.rival(rival));
    campaign.miner_mut(id)?.history.push((office.now(), deed));
    Ok(())
}

/// A rich mine that can be found draws a rival onto the next ground, where he digs the same vein.
pub fn rush(
    mut office: Office,
    mut campaign: ResMut<Campaign>,
    claims: Query<(&mut Claim, &mut Roster, &mut Life, &Takings, &Works, &Secrecy)>,
) {
    let (now, rules) = (office.now(), office.rulebook.rules.clone());
    let Campaign { stakes, rivals, .. } = &mut *campaign;
    for (mut claim, mut roster, mut life, takings, works, secrecy) in claims {
        let Some(stake) = stakes.get_mut(claim.id.0 as usize).filter(|_| !claim.stage.is_over()) else { continue };
        if let Some(rush) = &mut stake.rush {
            let dug = ManWeeks::whole(rush.miners.into()).min(life.left());
            (life.total, rush.dug) = (life.total - dug, rush.dug + dug);
            rush.miners = rush.miners.saturating_add(rules.rivals.rush_miners);
            if life.left() <= ManWeeks::ZERO {
                claim.end(Stage::PlayedOut, &mut roster, &mut office);
            }
        } else if takings.worth.get() >= rules.rivals.rush_gp.max(1.0) {
            let exposure = secrecy.exposure(&claim, (works, takings), now, &rules).percent;
            if comes_up(&mut office, "a rush", claim.id.0, exposure) {
                let rival = rival_for(claim.id.0);
                stake.rush = Some(Rush { rival, miners: rules.rivals.rush_miners, dug: ManWeeks::ZERO });
                let text = format!(
                    "{} stakes the ground beside {}, on the same vein.",
                    rivals[rival as usize].name, claim.name
                );
                office.tell(claim.id, News::Sign, text);
            }
        }
    }
}
