//! The records of one mine, its stock and its dues.

use super::hazards::{HiddenHazards, IncidentState, Secret};
use super::land::Plot;
use super::people::Management;
use super::workings::{Anchor, Closure, Fixtures, Heap, Landmark, Plans, ShoringPlan, WorkingsState};
use crate::storing::{Stores, choice, record};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::digging::Rock;
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::fight::Creature;
use shiftboss_rules::find::{Metal, SiteKind};
use shiftboss_rules::gems::Gem;
use shiftboss_rules::people::Race;
use shiftboss_rules::trade::{Goods, WorksSize};
use shiftboss_rules::units::{Coins, Feet, Gp, ManWeeks, Stones};
use shiftboss_sim::claim::standing_orders::Selling;
use shiftboss_sim::claim::{Stage, Tenure};
use shiftboss_sim::common::ids::{ClaimId, PassageId, VeinId};
use shiftboss_sim::incidents::kind::HazardKind;
use shiftboss_sim::ore::stock::Stocks;
use std::collections::BTreeMap;

record!(ClaimState stores shiftboss_sim::state::ClaimState {
    claim: Claim, workings: WorkingsState, plans: Plans, shoring: ShoringPlan, rubble: Vec<Heap>, pools: Vec<Pool>,
    closures: Vec<(PassageId, Closure)>, fixtures: Fixtures, #[serde(default)] buried_veins: Vec<BuriedVein>,
    landmarks: Vec<Landmark>, roof: Roof, water: Water, water_table_ft: Option<f64>, stocks: Vec<Stock>,
    last_week: WeeklyOutput, works: Works, dues: Dues, secrecy: Secrecy, management: Management,
    standing: StandingOrders, incidents: Vec<IncidentState>, incident_record: Vec<(HazardKind, ShiftNumber)>,
    deserted: bool, hidden: HiddenHazards, revealed: Vec<Secret>,
});
record!(Claim stores shiftboss_sim::claim::Claim {
    id: ClaimId, name: String, site: Site, plot: Plot, deposit: Deposit, tenure: Tenure, ruler_percent: u32,
    scenery_seed: u64, stage: Stage, ended: Option<ShiftNumber>, crew_paid_off: bool, equipped: bool, mules: u32,
    smelter: Option<Smelter>, scatter_tailings: bool, dead: Vec<String>,
    #[serde(default)] further_deposits: Vec<Deposit>, #[serde(default)] strata: Vec<Stratum>,
    #[serde(default)] has_rails: bool, #[serde(default)] has_a_hoist: bool, #[serde(default)] block: Option<Block>,
});
record!(Block stores shiftboss_sim::claim::block::Block { least: [f64; 3], most: [f64; 3], steepest_deg: f64 });
record!(Stratum stores shiftboss_rules::digging::Stratum { depth: Feet, rock: Rock });
record!(BuriedVein stores shiftboss_sim::workings::anchors::BuriedVein {
    deposit: Deposit, life: ManWeeks, anchor: Anchor, heading_deg: f64, is_known: bool,
});
record!(Site stores shiftboss_rules::find::Site { kind: SiteKind, rock: Rock, deep: bool });
choice!(#[serde(rename_all = "snake_case")] Deposit stores shiftboss_rules::find::Deposit {
    Ore(ore: Ore), Gems(gem: BTreeMap<Gem, u32>), Barren,
});
record!(Ore stores shiftboss_rules::find::Ore { metal: Metal, quality: u32, pure: bool, placer_percent: Option<u32> });
record!(Smelter stores shiftboss_sim::claim::Smelter { size: WorksSize, underground: bool, vented: bool });
record!(Roof stores shiftboss_sim::roof::cave_in::Roof {
    check_due: Option<ShiftNumber>, strain: u32, later_strain: u32,
});
record!(Water stores shiftboss_sim::water::Water {
    cu_ft: f64, level_ft: Option<f64>, table_ft: Option<f64>, pumps: u32, drain: Option<Drain>, inflow: f64,
    outflow: f64,
});
record!(Pool stores shiftboss_sim::water::Pool { passage: PassageId, cu_ft: f64, level_ft: f64 });
record!(Drain stores shiftboss_sim::water::Drain { height_ft: f64, length_ft: f64, ready: ShiftNumber });
record!(Stock stores shiftboss_sim::ore::stock::Stock {
    mined: Produce, opening: Produce, raw: Produce, finished: Produce, sold: Produce, shared: Produce, stolen: Produce,
    lost: Produce, unnoticed: Produce, has_been_robbed: bool, unsorted: i64, stolen_fraction: Stones,
    gone_with_the_crew: f64, counted: ManWeeks, fractions: BTreeMap<Gem, Stones>, #[serde(default)] vein: VeinId,
});
record!(Produce stores shiftboss_sim::common::produce::Produce {
    coins: Coins, stones: i64, stones_value: Gp, exceptional: Vec<(Gem, Gp)>,
});
record!(WeeklyOutput stores shiftboss_sim::ore::output::WeeklyOutput {
    won: Produce, worth: Gp, profit: Gp, dug: Feet, biggest_lot: f64, used_a_finisher: bool,
    totals_before: (Produce, Feet), #[serde(default)] further: Vec<[Produce; 2]>,
});
record!(Works stores shiftboss_sim::ore::finishing::Works {
    carts: u32, burned: Option<ShiftNumber>, out_of_fuel: bool,
});
record!(Dues stores shiftboss_sim::ore::dues::Dues {
    declared_percent: u32, withheld: Gp, levies: Vec<Levy>, costs: (Gp, usize),
});
record!(Levy stores shiftboss_sim::ore::dues::Levy { to: String, percent: u32, pact_with: Option<Creature> });
record!(Secrecy stores shiftboss_sim::ore::secrecy::Secrecy {
    brush: bool, door: Option<(DoorKind, [u32; 2])>, known: bool, #[serde(default)] more_brush: u32,
    plates: Option<u32>,
});
record!(StandingOrders stores shiftboss_sim::claim::standing_orders::StandingOrders {
    sell: Selling, sell_at: Gp, haggle: bool, small_lots: bool, goods: Option<Goods>, reserve: Gp, keep_shored: bool,
    keep_dry: bool, replace_losses: bool, full_watches: u32, fill_with: Race, guards: u32,
});

impl Stores<Stocks> for Vec<Stock> {
    fn store(model: &Stocks) -> Self {
        Stores::store(&model.0)
    }

    fn load(self) -> Stocks {
        Stocks(self.load())
    }
}
