//! What can be said of a mine beforehand, and how that can contradict itself.

use crate::claim::land::Owner;
use crate::claim::standing_orders::StandingOrders;
use crate::claim::weather::WeatherState;
use crate::claim::{Smelter, Tenure};
use crate::common::dice::RollOverride;
use crate::common::ids::FaceId;
use crate::common::produce::Produce;
use crate::common::roll_log::RollId;
use crate::common::rulebook::Options;
use crate::common::seeded::stable_hash;
use crate::incidents::hidden::{Pocket, ScriptedEvent};
use crate::ore::secrecy::Secrecy;
use crate::people::hiring::Hiring;
use crate::people::management::Justice;
use crate::workings::landmarks::Landmark;
use crate::workings::sets::{Material, ShoringPlan};
use serde::{Deserialize, Serialize};
use shiftboss_rules::claim::Country;
use shiftboss_rules::find::{Chosen, Site, SiteKind};
use shiftboss_rules::land::region::{AreaId, Plot, Region};
use shiftboss_rules::land::relief::Relief;
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::units::{Feet, Gp, ManWeeks};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use unicode_normalization::UnicodeNormalization;

/// A mine as a sheet or the new-game screen describes it. What is `None` is rolled or assumed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MineSpec {
    pub name: Option<String>,
    pub purse: Option<Gp>,
    pub site: Site,
    pub chosen: Chosen,
    pub depth: Option<Feet>,
    pub life: Option<GivenLife>,
    pub workings: Option<GivenWorkings>,
    pub crew: Vec<Hiring>,
    pub mules: u32,
    pub tenure: Option<Tenure>,
    pub ruler_percent: Option<u32>,
    pub declared_percent: Option<u32>,
    /// The plot of a find on the map. A sheet describes its ground in `land` instead.
    pub plot: Option<Plot>,
    pub land: GivenLand,
    pub weather: WeatherState,
    pub owner: Owner,
    pub foremans_name: Option<String>,
    pub foremans_scores: [Option<u32>; 6],
    /// The places in `crew` of the ruler's spies.
    pub spies: Vec<usize>,
    pub searches_the_crew: bool,
    pub pay_multiple: Option<u32>,
    pub justice: Option<Justice>,
    pub raw: Produce,
    pub finished: Produce,
    pub carts: u32,
    pub pumps: u32,
    pub smelter: Option<Smelter>,
    pub secrecy: Secrecy,
    /// The water table's height. `Some(None)` means that there is no water table.
    pub water_table_ft: Option<Option<f64>>,
    pub pockets: Vec<Pocket>,
    /// Places that have been broken into already.
    pub openings: Vec<Landmark>,
    pub standing: StandingOrders,
    pub shoring: ShoringPlan,
    pub scatter_tailings: bool,
    pub options: Options,
    pub events: Vec<ScriptedEvent>,
    pub dice: BTreeMap<RollName, VecDeque<u32>>,
    /// The rolls that are asked for, once play has begun.
    pub by_hand: BTreeSet<RollName>,
    /// Opening rolls that the DM has changed.
    pub roll_overrides: Vec<(RollId, RollOverride)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GivenLand {
    pub seed: Option<u64>,
    pub area: Option<AreaId>,
    pub country: Option<Country>,
    pub miles_to_town: Option<u32>,
    pub relief: Relief,
    pub ruler_name: Option<String>,
    pub ruler_is_strong: Option<bool>,
    pub searches: BTreeMap<AreaId, u32>,
    /// A search that the owner sets out on at once.
    pub search: Option<(AreaId, SiteKind)>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum GivenLife {
    Left(ManWeeks),
    /// The vein's whole life, before the work already dug is deducted.
    Whole(ManWeeks),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GivenWorkings {
    pub legs: Vec<Leg>,
    /// How many sets stand, from the mouth inward. `None` shores every bay.
    pub sets: Option<usize>,
    pub material: Option<Material>,
}

/// A straight stretch that is dug already. With no heading, it keeps on as before.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Leg {
    pub face: FaceId,
    pub length: Feet,
    pub heading_deg: Option<f64>,
    pub slope_deg: f64,
}

/// An inconsistency in a spec that shows only after the dice are rolled.
#[derive(Debug)]
pub struct Contradiction {
    pub about: Subject,
    pub what: String,
    pub remedy: &'static str,
}

/// The part of a spec that is at fault, so that a sheet can point at it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Die(RollName, usize),
    Leg(usize),
    Sets,
    WholeLife,
    Workings,
    Search,
    Smelter,
    Stock,
    Goods,
    Pocket(usize),
    Opening(usize),
}

pub type Founded<T> = Result<T, Contradiction>;

pub(super) fn contradiction<T>(about: Subject, what: String, remedy: &'static str) -> Founded<T> {
    Err(Contradiction { about, what, remedy })
}

impl MineSpec {
    /// What a find in this area would be, before its dice are rolled.
    pub fn of_a_find(area: AreaId, kind: SiteKind, region: &Region) -> Self {
        let mut plot = region.plot(area);
        if kind == SiteKind::Placer {
            plot.relief = Relief::default();
        }
        Self {
            site: Site { kind, rock: region.area(area).terrain.rock(), deep: false },
            tenure: Some(if plot.country.is_ruled() { Tenure::Charter } else { Tenure::Wilderness }),
            plot: Some(plot),
            ..Self::default()
        }
    }

    pub(super) fn name(&self) -> String {
        self.name.clone().unwrap_or_else(|| if self.site.is_placer() { "The Placer" } else { "The Mine" }.into())
    }

    /// From the name's letters alone, so that a curly apostrophe or another way of storing an accent changes nothing.
    pub(super) fn public_seed(&self) -> u64 {
        let name = self.name();
        stable_hash(
            &name.nfkd().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect::<String>(),
        )
    }

    pub fn region(&self) -> Region {
        let mut region = Region::drawn_from(self.land.seed.unwrap_or_else(|| self.public_seed()));
        // A sheet's ruler is strong unless it says otherwise, by word or by his share.
        let by_the_sheet = self.plot.is_none().then(|| self.ruler_percent.is_none_or(|percent| percent > 30));
        region.ruler.strong = self.land.ruler_is_strong.or(by_the_sheet).unwrap_or(region.ruler.strong);
        region.ruler.name = self.land.ruler_name.clone().unwrap_or(region.ruler.name);
        region
    }
}
