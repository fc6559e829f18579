//! What can be said of a mine beforehand, and how that can contradict itself.

use crate::claim::land::Owner;
use crate::claim::standing_orders::StandingOrders;
use crate::claim::weather::WeatherState;
use crate::claim::{Smelter, Tenure};
use crate::common::dice::RollOverride;
use crate::common::ids::{FaceId, PassageId};
use crate::common::produce::Produce;
use crate::common::roll_log::RollId;
use crate::common::rulebook::Options;
use crate::common::seeded::stable_hash;
use crate::incidents::hidden::{Marker, Pocket, ScriptedEvent};
use crate::ore::secrecy::Secrecy;
use crate::people::hiring::Hiring;
use crate::people::management::Justice;
use crate::people::worker::Post;
use crate::workings::anchors::Anchor;
use crate::workings::fixtures::HungDoor;
use crate::workings::landmarks::Landmark;
use crate::workings::passages::RoomUse;
use crate::workings::plans::Magic;
use crate::workings::sets::{Material, ShoringPlan};
use crate::workings::surveying::{Destination, Leg};
use serde::{Deserialize, Serialize};
use shiftboss_rules::characters::PlayerCharacter;
use shiftboss_rules::claim::Country;
use shiftboss_rules::digging::{CrossSection, Stratum};
use shiftboss_rules::find::{Chosen, Site, SiteKind};
use shiftboss_rules::interned::Interned;
use shiftboss_rules::land::region::{AreaId, Plot, Region};
use shiftboss_rules::land::relief::Relief;
use shiftboss_rules::own_creatures::OwnCreature;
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
    /// Their ids follow those of the shaft and the drifts, if there are any.
    pub passages: Vec<GivenPassage>,
    pub veins: Vec<GivenVein>,
    /// From the highest down.
    pub strata: Vec<Stratum>,
    pub doors: Vec<HungDoor>,
    /// Each is this far along a passage, or else at its middle.
    pub notes: Vec<(PassageId, Option<Feet>, String)>,
    pub has_rails: bool,
    pub has_a_hoist: bool,
    pub crew: Vec<Hiring>,
    pub party: Vec<GivenCharacter>,
    pub creatures: Vec<Interned<OwnCreature>>,
    pub magic: Vec<Magic>,
    pub markers: Vec<Marker>,
    /// For each gang that `crew` names, the passages that it has been put on.
    pub gangs: Vec<Vec<PassageId>>,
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
    /// If it is not given, the ground is level, or else is shaped for an adit.
    pub relief: Option<Relief>,
    pub ruler_name: Option<String>,
    pub ruler_is_strong: Option<bool>,
    pub searches: BTreeMap<AreaId, u32>,
    /// A search that the owner sets out on at once.
    pub search: Option<(AreaId, SiteKind)>,
    /// Or one that he makes from this far along a passage, or else from its end.
    pub search_below: Option<(PassageId, Option<Feet>)>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum GivenLife {
    Left(ManWeeks),
    /// The vein's whole life, before the work already dug is deducted.
    Whole(ManWeeks),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GivenWorkings {
    /// There is no shaft and there are no drifts: the mine is just its passages.
    pub lacks_a_shaft: bool,
    pub legs: Vec<DriftLeg>,
    /// How many sets stand in the shaft and the drifts, from the mouth inward. `None` shores every bay.
    pub sets: Option<usize>,
    pub material: Option<Material>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum GivenOutset {
    /// East and north of the first mouth, or else wherever suits it.
    Surface(Option<[f64; 2]>),
    /// This far along another passage, or else at its end.
    Off(PassageId, Option<Feet>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GivenPassage {
    pub name: String,
    pub from: GivenOutset,
    pub legs: Vec<Leg>,
    pub to: Option<Destination>,
    pub size: CrossSection,
    /// `None` is all, for each of these two.
    pub dug: Option<Feet>,
    pub sets: Option<usize>,
    /// The find's vein is followed on from its end.
    pub on_vein: bool,
    pub used_as: Option<RoomUse>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GivenCharacter {
    pub character: PlayerCharacter,
    pub post: Post,
    /// These two are of the time before play, and are in the purse or out of it already.
    pub put_in: Gp,
    pub paid: Gp,
}

/// A vein besides the find.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GivenVein {
    pub chosen: Chosen,
    pub life: Option<ManWeeks>,
    pub anchor: Anchor,
}

/// A straight stretch of one of the two drifts that is dug already. With no heading, it keeps on as before.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct DriftLeg {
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
    Passage(usize),
    Sets,
    WholeLife,
    Workings,
    Search,
    Smelter,
    Stock,
    Goods,
    Pocket(usize),
    Opening(usize),
    Vein(usize),
    Door(usize),
    Note(usize),
    Marker(usize),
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

    pub fn has_a_shaft(&self) -> bool {
        self.workings.as_ref().is_none_or(|given| !given.lacks_a_shaft)
    }

    pub fn face_count(&self) -> usize {
        2 * usize::from(self.has_a_shaft()) + self.passages.iter().filter(|passage| passage.on_vein).count()
    }

    /// The passage that ends in this face, if the mine has such a face.
    pub fn passage_of(&self, face: FaceId) -> Option<PassageId> {
        let (drifts, first) = if self.has_a_shaft() { (1..3, 3) } else { (0..0, 0) };
        let on_the_vein = (first..).zip(&self.passages).filter(|(_, passage)| passage.on_vein).map(|(id, _)| id);
        drifts.chain(on_the_vein).nth(face.index()).map(PassageId)
    }

    /// Whether anything has been dug already, in which case the mine has its equipment, and any shaft is sunk.
    pub(super) fn is_under_way(&self) -> bool {
        self.workings.is_some() && self.has_a_shaft()
            || self.passages.iter().any(|passage| passage.dug != Some(Feet::ZERO))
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
