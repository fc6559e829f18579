//! What can be said of a mine beforehand, and how it can contradict itself.

use crate::land::region::{AreaId, Plot};
use crate::land::relief::Relief;
use crate::rules::claim::Country;
use crate::rules::find::{Chosen, Site, SiteKind};
use crate::rules::rolls::RollName;
use crate::rules::units::{Feet, Gp, ManWeeks};
use crate::sim::claim::Tenure;
use crate::sim::crew::Hiring;
use crate::sim::dice::{RollId, Settlement};
use crate::sim::finishing::Smelter;
use crate::sim::hazards::{Landmark, Pocket, ScriptedEvent};
use crate::sim::management::{Justice, Owner};
use crate::sim::office::Options;
use crate::sim::secrecy::Secrecy;
use crate::sim::shoring::{Material, ShoringPlan};
use crate::sim::standing::StandingOrders;
use crate::sim::stock::Produce;
use crate::sim::weather::Sky;
use crate::sim::workings::Face;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// A mine as a sheet or the new-game screen describes it. What is `None` is rolled or assumed.
#[derive(Clone, Debug, Default)]
pub struct Prospectus {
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
    /// For a find on the map. A sheet describes its own, in `land`.
    pub plot: Option<Plot>,
    pub land: GivenLand,
    pub sky: Sky,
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
    /// Its height, or that there is none.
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
    pub settled: Vec<(RollId, Settlement)>,
}

#[derive(Clone, Debug, Default)]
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

#[derive(Clone, Copy, Debug)]
pub enum GivenLife {
    Left(ManWeeks),
    /// As first rolled: the workings are deducted.
    Whole(ManWeeks),
}

#[derive(Clone, Debug, Default)]
pub struct GivenWorkings {
    pub legs: Vec<Leg>,
    /// From the mouth inward. None is all.
    pub sets: Option<usize>,
    pub material: Option<Material>,
}

/// A straight stretch that is dug already. With no heading, it keeps on as before.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub face: Face,
    pub length: Feet,
    pub heading_deg: Option<f64>,
    pub slope_deg: f64,
}

/// What cannot be so, found only once the dice were rolled.
#[derive(Debug)]
pub struct Contradiction {
    pub about: Subject,
    pub what: String,
    pub remedy: &'static str,
}

/// The part of a prospectus that is at fault, so that a sheet can point at it.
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

pub(super) type Founded<T> = Result<T, Contradiction>;

pub(super) fn contradiction<T>(about: Subject, what: String, remedy: &'static str) -> Founded<T> {
    Err(Contradiction { about, what, remedy })
}
