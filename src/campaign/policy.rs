//! The company's standing orders, which every foreman and the owner follow unasked.

use super::Campaign;
use super::appraisal::is_base;
use super::miners::Whereabouts;
use crate::land::region::AreaId;
use crate::rules::Rules;
use crate::rules::calendar::ShiftNumber;
use crate::rules::find::SiteKind;
use crate::rules::named::{Named, named};
use crate::rules::people::{Job, Race};
use crate::rules::units::Gp;
use crate::rules::words::{agree, count};
use crate::sim::claim::{Claim, ClaimId, Tenure};
use crate::sim::crew::{Hiring, Post};
use crate::sim::dues::Dues;
use crate::sim::field::{Field, Hireling};
use crate::sim::hazards::{Perils, Phase};
use crate::sim::journal::News;
use crate::sim::management::Owner;
use crate::sim::office::{Clock, Rulebook};
use crate::sim::prospecting::{Land, LandOrder};
use crate::sim::shoring::{Material, Timbering};
use crate::sim::standing::{Selling, StandingOrders};
use crate::sim::weather::Sky;
use crate::sim::{Verdict, prospecting, refuse, run};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub const MOST_GUARDS: u32 = 40;
/// A rumour saves a search from finding just anything, which is worth a longer road.
const RUMOURS_PULL: f64 = 2.0;

named! {
    /// Where the owner goes next, each time that a search ends.
    Searching { Nowhere = "nowhere", RuledLand = "ruled land", Wilderness = "wilderness" }
}

impl Searching {
    pub fn in_words(self) -> &'static str {
        ["only when told", "ruled land", "the wilderness"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Policy {
    /// None leaves the roof bare.
    pub shoring: Option<Material>,
    pub keep_dry: bool,
    /// At each mine that has miners: on ruled land, and in the wilderness.
    pub guards: [u32; 2],
    pub searching: Searching,
    /// A find whose man-week is worth less is sold unseen.
    pub least_find: Gp,
    /// For precious metal and stones.
    pub sell: Selling,
    pub small_lots: bool,
    /// Base metal that no contract wants is sold at the list price, and not kept for the next.
    pub sells_the_surplus: bool,
    pub declared_percent: u32,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            shoring: None,
            keep_dry: true,
            guards: [0, 0],
            searching: Searching::Nowhere,
            least_find: Gp::ZERO,
            sell: Selling::Finished,
            small_lots: false,
            sells_the_surplus: false,
            declared_percent: 100,
        }
    }
}

impl Policy {
    pub fn guards_at(&self, claim: &Claim) -> u32 {
        self.guards[usize::from(claim.tenure == Tenure::Wilderness)]
    }
}

pub fn adopt(In(policy): In<Policy>, mut campaign: ResMut<Campaign>) -> Verdict {
    if policy.guards.iter().any(|guards| *guards > MOST_GUARDS)
        || policy.declared_percent > 100
        || policy.least_find < Gp::ZERO
    {
        return refuse("Those orders are past the game's limits.");
    }
    campaign.policy = policy;
    Ok(())
}

fn is_threatened(perils: &Perils) -> bool {
    perils.incidents.iter().any(|incident| incident.phase != Phase::Past && incident.kind.is_fought())
}

fn is_manned(campaign: &Campaign, claim: ClaimId) -> bool {
    campaign.miners.iter().any(|miner| miner.place == Whereabouts::At(claim))
}

pub fn pass_it_on(
    campaign: Res<Campaign>,
    claims: Query<(&Claim, &mut StandingOrders, &mut Timbering, &mut Dues, &mut Perils)>,
) {
    let policy = &campaign.policy;
    for (claim, mut standing, mut timbering, mut dues, mut perils) in claims {
        let manned = is_manned(&campaign, claim.id);
        // More cannot be had for wages alone once a fight is coming.
        let most_guards = if is_threatened(&perils) { standing.guards } else { MOST_GUARDS };
        *standing = StandingOrders {
            sell: if is_base(&claim.deposit) { Selling::Hold } else { policy.sell },
            small_lots: policy.small_lots && !is_base(&claim.deposit),
            keep_shored: manned && policy.shoring.is_some(),
            keep_dry: manned && policy.keep_dry,
            guards: if manned { policy.guards_at(claim).min(most_guards) } else { 0 },
            ..StandingOrders::default()
        };
        timbering.plan.material = policy.shoring.unwrap_or(Material::Timber);
        (dues.declared_percent, perils.deserted) = (policy.declared_percent, !manned);
    }
}

/// A first bare length is a wholly bare mine, so its shorer must be there before it is.
pub fn have_a_shorer_ready(mut field: Field) {
    field.each_open(|mine| {
        if mine.it.standing.keep_shored
            && !mine.it.claim.site.is_placer()
            && mine.crew().iter().all(|hand| hand.post.job != Job::Shore)
        {
            [Job::Shore, Job::Help]
                .into_iter()
                .for_each(|job| _ = mine.hire(&Hiring::of(1, Race::Human, Post::of(job))));
        }
    });
}

/// Once nothing threatens, hands from town who are not needed are paid off.
pub fn stand_down_the_spare(mut field: Field, campaign: Res<Campaign>) {
    field.each_open(|mine| {
        let crew = mine.crew();
        if is_threatened(&mine.it.perils) || crew.iter().any(|hand| hand.caught.is_some()) {
            return;
        }
        let is_from_town = |hand: &&Hireling| campaign.miners.iter().all(|miner| miner.worker.id != hand.worker.id);
        let those = |job: Job| crew.iter().filter(is_from_town).filter(move |hand| hand.post.job == job);
        let is_shored = campaign.policy.shoring.is_some() && mine.it.timbering.bare_count() == 0;
        let shorers = those(Job::Shore).count().min(if is_shored { 1 } else { usize::MAX });
        let at_the_smelter = mine.it.claim.smelter.map_or(0, |smelter| mine.rules.smelters[smelter.size].helpers);
        let wanted = |job: Job| match job {
            _ if !is_manned(&campaign, mine.id()) => 0,
            Job::Guard => campaign.policy.guards_at(&mine.it.claim) as usize,
            Job::Shore => shorers,
            Job::Help => shorers + at_the_smelter as usize,
            Job::Bail if mine.it.water.level_ft.is_none() && mine.it.water.inflow == 0.0 => 0,
            _ => usize::MAX,
        };
        let mut spare = Vec::new();
        for &job in Job::ALL {
            // The fit are kept first.
            let (fit, hurt): (Vec<Hireling>, Vec<_>) = those(job).partition(|hand| hand.is_fit());
            spare.extend(fit.into_iter().chain(hurt).skip(wanted(job)));
        }
        spare.retain(|hand| !hand.is_delving);
        if !spare.is_empty() {
            mine.turn_off(&spare);
            mine.tell(
                News::Crew,
                format!(
                    "{} from town {} no longer needed.",
                    count(spare.len(), "hand"),
                    agree(spare.len(), "is", "are")
                ),
            );
        }
    });
}

/// The best odds for the time, with the road to town counted against it.
pub fn likeliest_ground(
    searching: Searching,
    land: &Land,
    when: (&Owner, Sky, ShiftNumber),
    rules: &Rules,
) -> Option<AreaId> {
    let promise = |area: AreaId| {
        let plot = land.region.plot(area);
        let zone = if plot.country.is_ruled() { Searching::RuledLand } else { Searching::Wilderness };
        let terms = (zone == searching).then(|| land.terms(area, SiteKind::Tunnel, when, rules).ok())??;
        let pull = if land.rumours.contains_key(&area) { RUMOURS_PULL } else { 1.0 };
        Some((area, pull * f64::from(terms.target) / f64::from(terms.shifts) / f64::from(40 + plot.miles_to_town)))
    };
    AreaId::all().filter_map(promise).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(area, _)| area)
}

/// The owner goes where the crew is, and searches. But the odds that are quoted against a band count him, so he first
/// waits at home for one that is on its way.
pub fn see_to_the_owner(world: &mut World) {
    let home = world.resource::<Owner>().home;
    let mut claims = world.query::<(&Claim, &Perils)>();
    if claims.iter(world).all(|(claim, perils)| claim.id != home || !perils.a_band_is_coming()) {
        world.resource_mut::<Owner>().home = world.resource::<Campaign>().main_claim().unwrap_or(home);
        keep_searching(world);
    }
}

fn keep_searching(world: &mut World) {
    let (campaign, land) = (world.resource::<Campaign>(), world.resource::<Land>());
    if land.search.is_some() || campaign.venture.is_scenario() || campaign.is_over() {
        return;
    }
    let when = (world.resource::<Owner>(), *world.resource::<Sky>(), world.resource::<Clock>().0);
    if let Some(area) = likeliest_ground(campaign.policy.searching, land, when, &world.resource::<Rulebook>().rules) {
        // At the limit of claims he stays at home.
        _ = run(world, prospecting::obey, LandOrder::Prospect(area, SiteKind::Tunnel));
    }
}
