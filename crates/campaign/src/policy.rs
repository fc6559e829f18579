//! The company's standing orders, which every foreman and the owner follow unasked.

use crate::appraisal::is_base;
use crate::company::Company;
use crate::miners::{Miner, Miners, main_claim};
use crate::movements::OwnersHome;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::find::SiteKind;
use shiftboss_rules::land::region::AreaId;
use shiftboss_rules::people::{Job, Race};
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::{agree, count};
use shiftboss_rules::{Rules, named};
use shiftboss_sim::claim::index::Claims;
use shiftboss_sim::claim::land::{Land, Owner};
use shiftboss_sim::claim::standing_orders::{Selling, StandingOrders};
use shiftboss_sim::claim::weather::WeatherState;
use shiftboss_sim::claim::{Claim, Tenure};
use shiftboss_sim::common::context::{ShiftContext, tell_afterwards};
use shiftboss_sim::common::journal::News;
use shiftboss_sim::common::order::{Refusal, refuse};
use shiftboss_sim::common::rulebook::Rulebook;
use shiftboss_sim::common::running::run;
use shiftboss_sim::founding::prospecting;
use shiftboss_sim::founding::prospecting::LandOrder;
use shiftboss_sim::incidents::incident::{Incident, IncidentReader, Incidents, Phase};
use shiftboss_sim::ore::dues::Dues;
use shiftboss_sim::people::departures::{Leave, Leaving};
use shiftboss_sim::people::hiring::{Hire, Hiring};
use shiftboss_sim::people::worker::{Crew, Crews, MemberItem, Post};
use shiftboss_sim::water::Water;
use shiftboss_sim::workings::sets::{Material, Shoring};

pub const MOST_GUARDS: u32 = 40;
/// How strongly a rumoured area is preferred. Its product is known, which is worth a longer road.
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

    pub(crate) fn checked(self) -> Result<Self, Refusal> {
        let is_possible = self.guards.iter().all(|guards| *guards <= MOST_GUARDS)
            && self.declared_percent <= 100
            && self.least_find >= Gp::ZERO;
        if is_possible { Ok(self) } else { refuse("Those orders are past the game's limits.") }
    }
}

fn is_a_threat(incident: &Incident) -> bool {
    incident.phase != Phase::Past && incident.kind.is_fought()
}

/// Turns the company's policy into each mine's standing orders. A mine with no miners is left to itself.
pub(crate) fn apply_policy_to_mines(
    company: Res<Company>,
    claims: Query<(&Claim, &Crew, &mut StandingOrders, &mut Shoring, &mut Dues, &mut Incidents)>,
    miners: Query<(), With<Miner>>,
    incidents: Query<&Incident>,
) {
    let policy = &company.policy;
    for (claim, crew, mut standing, mut shoring, mut dues, mut list) in claims {
        let manned = crew.entities().any(|worker| miners.contains(worker));
        // Once a fight is coming, no more guards can be hired at the usual wage.
        let most_guards =
            if incidents.iter_many(&list.under_way).any(is_a_threat) { standing.guards } else { MOST_GUARDS };
        *standing = StandingOrders {
            sell: if is_base(&claim.deposit) { Selling::Hold } else { policy.sell },
            small_lots: policy.small_lots && !is_base(&claim.deposit),
            keep_shored: manned && policy.shoring.is_some(),
            keep_dry: manned && policy.keep_dry,
            guards: if manned { policy.guards_at(claim).min(most_guards) } else { 0 },
            ..StandingOrders::default()
        };
        shoring.plan.material = policy.shoring.unwrap_or(Material::Timber);
        (dues.declared_percent, list.deserted) = (policy.declared_percent, !manned);
    }
}

/// A mine whose first bay is bare is wholly bare, so a shorer must be there before that bay is dug.
pub(crate) fn have_a_shorer_ready(mut commands: Commands, claims: Claims<(&Claim, &StandingOrders)>, crews: Crews) {
    for (claim, _) in
        claims.iter().filter(|(claim, orders)| orders.keep_shored && !claim.stage.is_over() && !claim.site.is_placer())
    {
        if crews.at(claim.id).all(|member| member.post.job != Job::Shore) {
            for job in [Job::Shore, Job::Help] {
                commands.trigger(Hire(claim.id, Hiring::of(1, Race::Human, Post::of(job))));
            }
        }
    }
}

/// Once nothing threatens, hands from town who are not needed are paid off.
pub(crate) fn pay_off_the_spare(
    mut commands: Commands,
    (company, rulebook): (Res<Company>, Res<Rulebook>),
    claims: Claims<(&Claim, &Shoring, &Water)>,
    crews: Crews,
    miners: Query<(), With<Miner>>,
    incidents: IncidentReader,
) {
    for (claim, shoring, water) in claims.iter().filter(|(claim, ..)| !claim.stage.is_over()) {
        let is_threatened = incidents.at(claim.id).any(|(_, incident)| is_a_threat(incident));
        if is_threatened || crews.at(claim.id).any(|member| member.caught.is_some()) {
            continue;
        }
        let (ours, from_town): (Vec<_>, Vec<_>) = crews.at(claim.id).partition(|member| miners.contains(member.entity));
        let those = |job: Job| from_town.iter().copied().filter(move |member| member.post.job == job);
        let is_shored = company.policy.shoring.is_some() && shoring.bare_count() == 0;
        let shorers = those(Job::Shore).count().min(if is_shored { 1 } else { usize::MAX });
        let at_the_smelter = claim.smelter.map_or(0, |smelter| rulebook.rules.smelters[smelter.size].helpers);
        let wanted = |job: Job| match job {
            _ if ours.is_empty() => 0,
            Job::Guard => company.policy.guards_at(claim) as usize,
            Job::Shore => shorers,
            Job::Help => shorers + at_the_smelter as usize,
            Job::Bail if water.level_ft.is_none() && water.inflow == 0.0 => 0,
            _ => usize::MAX,
        };
        let spare_in = |&job: &Job| {
            // The fit are kept first.
            let (fit, hurt): (Vec<_>, Vec<_>) = those(job).partition(MemberItem::is_fit);
            fit.into_iter().chain(hurt).skip(wanted(job))
        };
        let workers: Vec<_> = Job::PAID
            .iter()
            .flat_map(spare_in)
            .filter(|member| !member.is_exploring)
            .map(|member| member.entity)
            .collect();
        if !workers.is_empty() {
            let text = format!(
                "{} from town {} no longer needed.",
                count(workers.len(), "hand"),
                agree(workers.len(), "is", "are")
            );
            commands.trigger(Leave { claim: claim.id, workers, why: Leaving::Lost });
            commands.queue(tell_afterwards(claim.id, News::Crew, text));
        }
    }
}

/// The area with the best odds for the search time, penalised for its distance from town.
pub fn likeliest_ground(
    searching: Searching,
    land: &Land,
    when: (&Owner, WeatherState, ShiftNumber),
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

/// The owner moves to where the most miners are, and sets out on a search if the policy says so.
pub(crate) fn direct_the_owner(
    mut commands: Commands,
    context: ShiftContext,
    (company, weather): (Res<Company>, Res<WeatherState>),
    miners: Miners,
    mut home: OwnersHome,
) {
    if home.must_wait_for_a_band() {
        return;
    }
    home.owner.home = main_claim(&miners.places()).unwrap_or(home.owner.home);
    if !home.land.is_being_searched() && !company.venture.is_scenario() && !company.is_over() {
        let when = (&*home.owner, *weather, context.now());
        if let Some(area) = likeliest_ground(company.policy.searching, &home.land, when, context.rules()) {
            // At the limit of claims the order is refused, and he stays at home.
            commands.queue(move |world: &mut World| {
                _ = run(world, prospecting::apply, LandOrder::Prospect(area, SiteKind::Tunnel))
            });
        }
    }
}
