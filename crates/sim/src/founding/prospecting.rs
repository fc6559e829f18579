//! The owner's searches of the region, and the claims that they stake.

use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::claim::land::{Land, Owner, Search};
use crate::claim::standing_orders::StandingOrders;
use crate::claim::weather::WeatherState;
use crate::common::context::{Clock, ShiftContext};
use crate::common::ids::ClaimId;
use crate::common::journal::News;
use crate::common::names::mine_name;
use crate::common::order::{OrderResult, refuse};
use crate::founding::spec::MineSpec;
use crate::founding::staking::stake;
use crate::people::party::Prospector;
use crate::state::restore::spawn_claim;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, SHIFTS_PER_WEEK, ShiftNumber};
use shiftboss_rules::dice::Dice;
use shiftboss_rules::find::{Chosen, Product, SiteKind};
use shiftboss_rules::land::region::AreaId;
use shiftboss_rules::limits;
use shiftboss_rules::rolls::{RollName, Roller};
use shiftboss_rules::weather::Weather;
use shiftboss_rules::words::count;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LandOrder {
    Prospect(AreaId, SiteKind),
    CallOff,
}

pub fn apply(
    In(order): In<LandOrder>,
    mut context: ShiftContext,
    mut land: ResMut<Land>,
    (owner, weather): (Res<Owner>, Res<WeatherState>),
    claims: Claims<&Claim>,
    prospector: Prospector,
) -> OrderResult {
    let LandOrder::Prospect(area, kind) = order else {
        let was_under_way = land.is_being_searched();
        (land.search, land.search_below) = (None, None);
        return if was_under_way { Ok(()) } else { refuse("No search is under way.") };
    };
    if land.is_being_searched() {
        return refuse("The owner is already out on a search.");
    }
    must_have_room_after(claims.iter().count())?;
    let who = prospector.name()?;
    let terms = land.terms(area, kind, (&owner, *weather, context.now()), context.rules())?;
    let days = count(terms.shifts.div_ceil(SHIFTS_PER_DAY), "day");
    context.tell(owner.home, News::Land, format!("{who} sets out to search {area}, for {days}."));
    let (ends, deep) = (ShiftNumber(context.now().0 + terms.shifts), claims.get(owner.home).site.deep);
    land.search = Some(Search { area, kind, ends, terms, deep });
    Ok(())
}

fn must_have_room_after(claims: usize) -> OrderResult {
    if claims < limits::CLAIMS {
        Ok(())
    } else {
        refuse(format!("A company can stake at most {} claims.", limits::CLAIMS))
    }
}

/// At the start of a week of deep snow, a search is put back by that week.
pub fn wait_out_the_snow(
    mut context: ShiftContext,
    mut land: ResMut<Land>,
    weather: Res<WeatherState>,
    owner: Res<Owner>,
) {
    if let Some(search) = land.search.as_mut().filter(|_| weather.this_week == Weather::DeepSnow) {
        search.ends.0 = search.ends.0.saturating_add(SHIFTS_PER_WEEK);
        search.terms.shifts = search.terms.shifts.saturating_add(SHIFTS_PER_WEEK);
        context.tell(owner.home, News::Land, format!("Deep snow holds up the search of {} for a week.", search.area));
    }
}

pub fn a_search_ends(clock: Res<Clock>, land: Res<Land>) -> bool {
    land.search.as_ref().is_some_and(|search| search.ends <= clock.0)
}

/// The system parameters for staking a new claim.
#[derive(SystemParam)]
pub struct Staker<'w, 's> {
    commands: Commands<'w, 's>,
    pub context: ShiftContext<'w>,
    land: ResMut<'w, Land>,
    owner: ResMut<'w, Owner>,
    claims: Claims<'w, 's, (&'static Claim, &'static StandingOrders)>,
}

impl Staker<'_, '_> {
    pub fn must_have_room(&self) -> OrderResult {
        must_have_room_after(self.claims.iter().count())
    }

    /// Rolls whatever is not chosen, and returns the claim as it will be once it is spawned.
    pub fn stake(&mut self, area: AreaId, kind: SiteKind, deep: bool, chosen: Chosen) -> Claim {
        let id = ClaimId(self.claims.iter().count() as u32);
        let mut spec =
            MineSpec { name: Some(self.name_for(id)), chosen, ..MineSpec::of_a_find(area, kind, &self.land.region) };
        spec.site.deep = deep;
        let mut staked = stake(&spec, self.context.options(), &self.land.region, &mut self.context.dice(id))
            .expect("with no workings or typed dice, nothing can contradict");
        // The equipment is bought once, for the whole operation.
        staked.claim.equipped = self.claims.iter().any(|(claim, _)| claim.equipped);
        // The new mine copies the selling orders of the owner's home mine. He moves here if his home mine is over.
        let (home, &StandingOrders { sell, haggle, small_lots, reserve, .. }) = self.claims.get(self.owner.home);
        staked.standing = StandingOrders { sell, haggle, small_lots, reserve, ..StandingOrders::default() };
        self.owner.home = if home.stage.is_over() { id } else { home.id };
        let claim = staked.claim.clone();
        self.commands.queue(move |world: &mut World| spawn_claim(staked, world));
        claim
    }

    /// A name that no claim has had and, if possible, that shares no word with that of an open one.
    fn name_for(&self, id: ClaimId) -> String {
        let claims = || self.claims.iter().map(|(claim, _)| claim);
        let names = (0..500).map(|nth| mine_name(self.land.region.seed.wrapping_add(u64::from(id.0) + nth)));
        let mut free = names.filter(|name| claims().all(|claim| claim.name != *name));
        let shares_a_word = |name: &str, other: &Claim| name.split(' ').skip(1).any(|word| other.name.contains(word));
        let stands_out = |name: &String| claims().all(|claim| claim.stage.is_over() || !shares_a_word(name, claim));
        free.clone().find(stands_out).or_else(|| free.next()).unwrap_or_else(|| format!("Claim {}", id.0 + 1))
    }
}

pub fn end_the_search(mut staker: Staker) {
    let Some(Search { area, kind, terms, deep, .. }) = staker.land.search.take() else { return };
    let now = staker.context.now();
    *staker.land.searches.entry(area).or_default() += 1;
    staker.land.last = Some((now, area, None));
    let finds = staker.context.dice(ClaimId::default()).check(
        RollName::Prospect,
        Dice::one(20),
        terms.target,
        ["a find", "nothing"],
    );
    if !finds || staker.must_have_room().is_err() {
        return staker.context.tell(staker.owner.home, News::Land, format!("The search of {area} finds nothing."));
    }
    let rumour = (kind == SiteKind::Tunnel).then(|| staker.land.rumours.remove(&area)).flatten();
    let claim = staker.stake(area, kind, deep, Chosen { product: rumour.map(Product::Metal), ..Chosen::default() });
    let text =
        format!("The search of {area} finds {}: {}.", claim.name, claim.deposit.describe(staker.context.rules()));
    staker.context.tell(claim.id, News::Strike, text);
    staker.land.last = Some((now, area, Some(claim.id)));
}
