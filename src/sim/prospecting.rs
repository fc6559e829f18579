//! The owner's searches of the region, and the claims that they stake.

use super::claim::{Claim, ClaimId, Tenure};
use super::founding::{Founding, Prospectus};
use super::journal::News;
use super::management::Owner;
use super::names::mine_name;
use super::office::{Clock, Office};
use super::standing::StandingOrders;
use super::weather::Sky;
use super::{Refusal, Verdict, refuse};
use crate::land::region::{AreaId, Region};
use crate::land::relief::Relief;
use crate::rules::calendar::{SHIFTS_PER_DAY, SHIFTS_PER_WEEK, ShiftNumber};
use crate::rules::dice::Dice;
use crate::rules::find::{Chosen, Metal, Product, Site, SiteKind};
use crate::rules::prospecting::{Conditions, Terms};
use crate::rules::rolls::{RollName, Roller};
use crate::rules::weather::Weather;
use crate::rules::words::count;
use crate::rules::{Rules, limits};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Search {
    pub area: AreaId,
    pub kind: SiteKind,
    pub terms: Terms,
    pub ends: ShiftNumber,
    /// It set out from a deep site, and so finds one.
    #[serde(default)]
    pub deep: bool,
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Land {
    pub region: Arc<Region>,
    /// How often each area has been searched, by anyone.
    pub searches: BTreeMap<AreaId, u32>,
    pub search: Option<Search>,
    /// The last search to end, and the claim that it staked.
    pub last: Option<(ShiftNumber, AreaId, Option<ClaimId>)>,
    /// Where Table 30 has been rolled ahead of any search, in a campaign.
    #[serde(default)]
    pub rumours: BTreeMap<AreaId, Metal>,
}

impl Land {
    pub fn unsearched(region: Region) -> Self {
        Self { region: Arc::new(region), searches: BTreeMap::new(), search: None, last: None, rumours: BTreeMap::new() }
    }

    /// The time and the odds of a search that starts after this shift, or why there can be none.
    pub fn terms(
        &self,
        area: AreaId,
        kind: SiteKind,
        (owner, sky, now): (&Owner, Sky, ShiftNumber),
        rules: &Rules,
    ) -> Result<Terms, Refusal> {
        let Some(ground) = self.region.areas.get(area.0 as usize) else { return refuse("That is off the map.") };
        match kind {
            _ if area == self.region.town => return refuse("Nobody may dig in the town."),
            SiteKind::Placer if ground.stream.is_none() => return refuse("There is no stream here."),
            SiteKind::Tunnel if ground.terrain.is_barren() => {
                return refuse(format!("There is nothing in {}.", ground.terrain));
            }
            _ => {}
        }
        let conditions = Conditions {
            wisdom: owner.wisdom,
            earlier_searches: self.searches.get(&area).copied().unwrap_or(0),
            rough: ground.terrain.is_rough(),
            season: sky.first_season.in_week(now.next().week()),
            weather: if now.ends_week() { sky.next_week } else { sky.weather },
        };
        rules.search_terms(conditions).or_else(refuse)
    }

    /// What a find here would be, before its dice are rolled.
    pub fn prospectus(&self, area: AreaId, kind: SiteKind) -> Prospectus {
        let mut plot = self.region.plot(area);
        if kind == SiteKind::Placer {
            plot.relief = Relief::default();
        }
        Prospectus {
            site: Site { kind, rock: self.region.area(area).terrain.rock(), deep: false },
            tenure: Some(if plot.country.is_ruled() { Tenure::Charter } else { Tenure::Wilderness }),
            plot: Some(plot),
            ..Prospectus::default()
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LandOrder {
    Prospect(AreaId, SiteKind),
    CallOff,
}

pub fn obey(
    In(order): In<LandOrder>,
    mut office: Office,
    mut land: ResMut<Land>,
    owner: Res<Owner>,
    sky: Res<Sky>,
    claims: Query<&Claim>,
) -> Verdict {
    let LandOrder::Prospect(area, kind) = order else {
        return land.search.take().map_or_else(|| refuse("No search is under way."), |_| Ok(()));
    };
    if land.search.is_some() {
        return refuse("The owner is already out on a search.");
    }
    if claims.count() >= limits::CLAIMS {
        return refuse(format!("A company can stake at most {} claims.", limits::CLAIMS));
    }
    let terms = land.terms(area, kind, (&owner, *sky, office.now()), office.rules())?;
    let days = count(terms.shifts.div_ceil(SHIFTS_PER_DAY), "day");
    office.tell(owner.home, News::Land, format!("The owner sets out to search {area}, for {days}."));
    let deep = claims.iter().any(|claim| claim.id == owner.home && claim.site.deep);
    land.search = Some(Search { area, kind, ends: ShiftNumber(office.now().0 + terms.shifts), terms, deep });
    Ok(())
}

/// At the start of a week of deep snow, a search is put back by that week.
pub fn wait_out_the_snow(mut office: Office, mut land: ResMut<Land>, sky: Res<Sky>, owner: Res<Owner>) {
    if let Some(search) = land.search.as_mut().filter(|_| sky.weather == Weather::DeepSnow) {
        search.ends.0 = search.ends.0.saturating_add(SHIFTS_PER_WEEK);
        search.terms.shifts = search.terms.shifts.saturating_add(SHIFTS_PER_WEEK);
        office.tell(owner.home, News::Land, format!("Deep snow holds up the search of {} for a week.", search.area));
    }
}

pub fn a_search_ends(clock: Res<Clock>, land: Res<Land>) -> bool {
    land.search.as_ref().is_some_and(|search| search.ends <= clock.0)
}

/// What it takes to add a claim to the company's.
#[derive(SystemParam)]
pub struct Registry<'w, 's> {
    commands: Commands<'w, 's>,
    pub office: Office<'w>,
    pub land: ResMut<'w, Land>,
    owner: ResMut<'w, Owner>,
    claims: Query<'w, 's, (&'static Claim, &'static StandingOrders)>,
}

impl Registry<'_, '_> {
    pub fn is_full(&self) -> bool {
        self.claims.count() >= limits::CLAIMS
    }

    /// Rolls whatever is not chosen, and returns the claim as it will be once it is spawned.
    pub fn stake(&mut self, area: AreaId, kind: SiteKind, deep: bool, chosen: Chosen) -> Claim {
        let Self { commands, office, land, owner, claims } = self;
        let id = ClaimId(claims.count() as u32);
        let names = || (0..500).map(|nth| mine_name(land.region.seed.wrapping_add(u64::from(id.0) + nth)));
        let is_free = |name: &String| claims.iter().all(|(claim, _)| claim.name != *name);
        // Open claims that shared a word would be mistaken for each other.
        let shares_a_word = |name: &str, other: &Claim| name.split(' ').skip(1).any(|word| other.name.contains(word));
        let stands_out =
            |name: &String| claims.iter().all(|(claim, _)| claim.stage.is_over() || !shares_a_word(name, claim));
        let name = names().filter(is_free).find(stands_out).or_else(|| names().find(is_free));
        let name = name.or(Some(format!("Claim {}", id.0 + 1)));
        let mut prospectus = Prospectus { name, chosen, ..land.prospectus(area, kind) };
        prospectus.site.deep = deep;
        let options = office.rulebook.options.clone();
        let (rules, mut dice) = office.dice(id);
        let founding = Founding { prospectus: &prospectus, options: &options, region: &land.region, rules };
        let mut staked = founding.stake(&mut dice).expect("with no workings or typed dice, nothing can contradict");
        // The equipment is bought once, for the whole operation.
        staked.claim.equipped = claims.iter().any(|(claim, _)| claim.equipped);
        // It is sold as the owner's last mine's produce was, and he moves to it if that one is over.
        if let Some((home, &StandingOrders { sell, haggle, small_lots, reserve, .. })) =
            claims.iter().find(|(claim, _)| claim.id == owner.home)
        {
            staked.affairs.standing = StandingOrders { sell, haggle, small_lots, reserve, ..StandingOrders::default() };
            owner.home = if home.stage.is_over() { id } else { home.id };
        }
        let claim = staked.claim.clone();
        commands.queue(move |world: &mut World| staked.spawn(world));
        claim
    }
}

pub fn end_the_search(mut registry: Registry) {
    let Some(Search { area, kind, terms, deep, .. }) = registry.land.search.take() else { return };
    let now = registry.office.now();
    *registry.land.searches.entry(area).or_default() += 1;
    registry.land.last = Some((now, area, None));
    let (_, mut dice) = registry.office.dice(ClaimId::default());
    if !dice.check(RollName::Prospect, Dice::one(20), terms.target, ["a find", "nothing"]) || registry.is_full() {
        return registry.office.tell(registry.owner.home, News::Land, format!("The search of {area} finds nothing."));
    }
    let rumour = (kind == SiteKind::Tunnel).then(|| registry.land.rumours.remove(&area)).flatten();
    let claim = registry.stake(area, kind, deep, Chosen { product: rumour.map(Product::Metal), ..Chosen::default() });
    let text =
        format!("The search of {area} finds {}: {}.", claim.name, claim.deposit.describe(registry.office.rules()));
    registry.office.tell(claim.id, News::Strike, text);
    registry.land.last = Some((now, area, Some(claim.id)));
}
