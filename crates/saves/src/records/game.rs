//! The records of a whole game, its rules and its dice.

use super::campaign::CampaignState;
use super::delving::Delving;
use super::journal::Journal;
use super::land::{Land, Owner, WeatherState};
use super::mine::ClaimState;
use super::mountain::MountainState;
use super::people::Partnership;
use super::people::WorkerState;
use crate::storing::{Stores, choice, record};
use serde::{Deserialize, Serialize};
use shiftboss_rules::Rules;
use shiftboss_rules::by_name::ByName;
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::interned::Interned;
use shiftboss_rules::own_creatures::OwnCreature;
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::units::Gp;
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::common::rulebook::{HazardFamily, ManWeek, ShareOf};
use shiftboss_sim::common::{dice, rulebook};
use shiftboss_sim::incidents::hidden::Bestiary;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

record!(Snapshot stores shiftboss_game::Snapshot {
    state: State, journal: Journal, campaign: Option<CampaignState>, delving: Delving,
    #[serde(default)] mountain: Option<MountainState>,
});
record!(State stores shiftboss_sim::state::State {
    shift: ShiftNumber, rulebook: Rulebook, dice: DiceState, books: Books, next_worker_id: u32, owner: Owner,
    land: Land, weather: WeatherState, claims: Vec<ClaimState>, workers: Vec<WorkerState>,
    #[serde(default)] partnership: Partnership, #[serde(default)] bestiary: Vec<Interned<OwnCreature>>,
});
record!(Books stores shiftboss_sim::common::books::Books {
    purse: Option<Gp>, sales: Gp, ruler_share: Gp, wages: Gp, other: Gp, capital: Gp,
});
record!(Options stores shiftboss_sim::common::rulebook::Options {
    hazards: Vec<HazardFamily>, upheavals: bool, solo: bool, man_week: ManWeek, work_days: u32,
    double_zero_is_doubles: bool, share_of: ShareOf, #[serde(default)] haul: bool,
    calendar: Option<Calendar>, #[serde(default)] shows_odds: bool,
});
record!(RollId stores shiftboss_sim::common::roll_log::RollId {
    shift: ShiftNumber, claim: ClaimId, name: RollName, nth: usize,
});
choice!(RollOverride stores shiftboss_sim::common::dice::RollOverride {
    Waived, Typed(number: u32), Changed { from: u32, to: u32 }, BrokenOff,
});

/// A save carries the rules that it was played with. Rules that a later version adds take their built-in values.
#[derive(Serialize, Deserialize)]
pub(crate) struct Rulebook {
    options: Options,
    #[serde(serialize_with = "write_the_rules", deserialize_with = "read_the_rules")]
    rules: Arc<Rules>,
}

fn write_the_rules<To: serde::Serializer>(rules: &Arc<Rules>, to: To) -> Result<To::Ok, To::Error> {
    rules.to_tree().serialize(to)
}

fn read_the_rules<'de, From: serde::Deserializer<'de>>(from: From) -> Result<Arc<Rules>, From::Error> {
    Rules::from_tree(Deserialize::deserialize(from)?).map(Arc::new).map_err(serde::de::Error::custom)
}

impl Stores<rulebook::Rulebook> for Rulebook {
    fn store(model: &rulebook::Rulebook) -> Self {
        Self { options: Stores::store(&model.options), rules: model.rules.clone() }
    }

    /// A snapshot says whether it is a campaign by holding one.
    fn load(self) -> rulebook::Rulebook {
        rulebook::Rulebook { options: self.options.load(), rules: self.rules, is_a_campaign: false }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct DiceState {
    seed: u64,
    made: BTreeMap<ClaimId, ByName<RollName, u64>>,
    typed: BTreeMap<RollName, VecDeque<u32>>,
    by_hand: BTreeSet<RollName>,
    overrides: Vec<(RollId, RollOverride)>,
}

impl Stores<dice::DiceState> for DiceState {
    fn store(model: &dice::DiceState) -> Self {
        let dice::DiceState { seed, made, typed, by_hand, overrides, .. } = model.clone();
        Self { seed, made, typed, by_hand, overrides: Stores::store(&overrides) }
    }

    fn load(self) -> dice::DiceState {
        let Self { seed, made, typed, by_hand, overrides } = self;
        dice::DiceState { seed, made, typed, by_hand, overrides: overrides.load(), ..Default::default() }
    }
}

record!(Calendar stores shiftboss_rules::dates::Calendar {
    months: Vec<(String, u32)>, day: u32, month: usize, year: u32, era: String,
});

impl Stores<Bestiary> for Vec<Interned<OwnCreature>> {
    fn store(model: &Bestiary) -> Self {
        model.0.clone()
    }

    fn load(self) -> Bestiary {
        Bestiary(self)
    }
}
