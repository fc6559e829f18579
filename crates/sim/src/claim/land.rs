//! The region, what has been searched of it, and the owner who searches.

use crate::claim::weather::WeatherState;
use crate::common::ids::{ClaimId, PassageId};
use crate::common::order::{Refusal, refuse};
use crate::common::places::Spot;
use crate::common::shared_vec::SharedVec;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::find::{Metal, SiteKind};
use shiftboss_rules::land::region::{AreaId, Region};
use shiftboss_rules::prospecting::{Conditions, Terms, search_terms};
use shiftboss_rules::weather::{Season, Weather};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The player's own character. He prospects, keeps an eye on the crew, and fights beside the guards.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Owner {
    pub wisdom: u32,
    /// The mine that he lives at, when he is neither away nor out on a search.
    pub home: ClaimId,
    pub away: bool,
}

impl Default for Owner {
    fn default() -> Self {
        Self { wisdom: 14, home: ClaimId(0), away: false }
    }
}

impl Owner {
    pub fn is_at(&self, claim: ClaimId, land: &Land) -> bool {
        self.home == claim && !self.away && !land.is_being_searched()
    }

    /// When he will be back at this mine, if he is out on a search.
    pub fn returns_to(&self, claim: ClaimId, land: &Land) -> Option<ShiftNumber> {
        land.search_ends().filter(|_| self.home == claim && !self.away)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Search {
    pub area: AreaId,
    pub kind: SiteKind,
    pub terms: Terms,
    pub ends: ShiftNumber,
    /// The search set out from a deep site, so any find is deep too.
    pub deep: bool,
}

/// The 100 ft of a passage that count as one area, for a search from inside a mine.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AreaBelow {
    pub claim: ClaimId,
    pub passage: PassageId,
    /// Counted from 0 at the passage's start.
    pub nth: u32,
}

impl AreaBelow {
    pub const LENGTH_FT: u32 = 100;

    /// A spot between two areas is in the earlier one.
    pub fn holding(claim: ClaimId, spot: Spot) -> Self {
        let nth = ((spot.at.get() / f64::from(Self::LENGTH_FT)).ceil() as u32).saturating_sub(1);
        Self { claim, passage: spot.passage, nth }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SearchBelow {
    pub claim: ClaimId,
    pub spot: Spot,
    pub terms: Terms,
    pub ends: ShiftNumber,
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Land {
    pub region: Arc<Region>,
    /// How often each area has been searched, by anyone.
    pub searches: BTreeMap<AreaId, u32>,
    /// The search that the owner is out on.
    pub search: Option<Search>,
    /// Or the one that he is making from inside a mine.
    pub search_below: Option<SearchBelow>,
    /// Each such search that has ended.
    pub searched_below: SharedVec<AreaBelow>,
    /// The last search to end, and the claim that it staked.
    pub last: Option<(ShiftNumber, AreaId, Option<ClaimId>)>,
    /// In a campaign, the areas for which Table 30 has been rolled ahead of any search.
    pub rumours: BTreeMap<AreaId, Metal>,
}

impl Land {
    pub fn unsearched(region: Region) -> Self {
        Self {
            region: Arc::new(region),
            searches: BTreeMap::new(),
            search: None,
            search_below: None,
            searched_below: SharedVec::default(),
            last: None,
            rumours: BTreeMap::new(),
        }
    }

    /// When the owner's search ends, whether it is of the region or from inside a mine.
    pub fn search_ends(&self) -> Option<ShiftNumber> {
        self.search.as_ref().map(|search| search.ends).or(self.search_below.as_ref().map(|search| search.ends))
    }

    pub fn is_being_searched(&self) -> bool {
        self.search_ends().is_some()
    }

    /// As [`Self::terms`], for a search from inside a mine, where there is no weather.
    pub fn terms_below(&self, area: AreaBelow, owner: &Owner, rules: &Rules) -> Result<Terms, Refusal> {
        let earlier_searches = self.searched_below.iter().filter(|earlier| **earlier == area).count() as u32;
        let (season, weather) = (Season::Summer, Weather::Fair);
        search_terms(rules, Conditions { wisdom: owner.wisdom, earlier_searches, rough: false, season, weather })
            .or_else(refuse)
    }

    /// The time and the odds of a search that starts after this shift, or why there can be none.
    pub fn terms(
        &self,
        area: AreaId,
        kind: SiteKind,
        (owner, weather, now): (&Owner, WeatherState, ShiftNumber),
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
            season: weather.first_season.in_week(now.next().week()),
            weather: if now.ends_week() { weather.next_week } else { weather.this_week },
        };
        search_terms(rules, conditions).or_else(refuse)
    }
}
