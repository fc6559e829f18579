//! The records of the region, its searches and its weather.

use super::workings::Spot;
use crate::storing::{Stores, record};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::claim::Country;
use shiftboss_rules::find::{Metal, SiteKind};
use shiftboss_rules::land::region;
use shiftboss_rules::land::region::{AreaId, Terrain};
use shiftboss_rules::land::relief::Landform;
use shiftboss_rules::weather::{Season, Weather};
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::common::ids::PassageId;
use std::collections::BTreeMap;
use std::sync::Arc;

record!(Owner stores shiftboss_sim::claim::land::Owner { wisdom: u32, home: ClaimId, away: bool });
record!(Land stores shiftboss_sim::claim::land::Land {
    region: Region, searches: BTreeMap<AreaId, u32>, search: Option<Search>,
    last: Option<(ShiftNumber, AreaId, Option<ClaimId>)>, rumours: BTreeMap<AreaId, Metal>,
    search_below: Option<SearchBelow>, #[serde(default)] searched_below: Vec<AreaBelow>,
});
record!(SearchBelow stores shiftboss_sim::claim::land::SearchBelow {
    claim: ClaimId, spot: Spot, terms: Terms, ends: ShiftNumber,
});
record!(AreaBelow stores shiftboss_sim::claim::land::AreaBelow { claim: ClaimId, passage: PassageId, nth: u32 });
record!(Region stores shiftboss_rules::land::region::Region {
    seed: u64, town: AreaId, town_name: String, ruler: Ruler, areas: Vec<Area>,
});
record!(Ruler stores shiftboss_rules::land::region::Ruler { name: String, strong: bool });
record!(Area stores shiftboss_rules::land::region::Area { terrain: Terrain, stream: Option<[i32; 2]>, relief: Relief });
record!(Relief stores shiftboss_rules::land::relief::Relief {
    form: Landform, toward_deg: f64, edge_ft: f64, drop_ft: f64, width_ft: f64,
});
record!(Search stores shiftboss_sim::claim::land::Search {
    area: AreaId, kind: SiteKind, terms: Terms, ends: ShiftNumber, deep: bool,
});
record!(Terms stores shiftboss_rules::prospecting::Terms { shifts: u32, target: u32, delays: Vec<(String, u32)> });
record!(WeatherState stores shiftboss_sim::claim::weather::WeatherState {
    first_season: Season, this_week: Weather, next_week: Weather,
});
record!(Plot stores shiftboss_rules::land::region::Plot {
    area: AreaId, country: Country, miles_to_town: u32, relief: Relief,
});

impl Stores<Arc<region::Region>> for Region {
    fn store(model: &Arc<region::Region>) -> Self {
        Stores::<region::Region>::store(model)
    }

    fn load(self) -> Arc<region::Region> {
        Arc::new(self.load())
    }
}
