//! All the numbers that a game is played with.

use super::campaign::{
    AssetRow, ClaimRule, ContractRule, Labour, Lender, RivalRule, StandingRule, TraitRule, VentureRow,
};
use super::claim::{BigLot, Clues, Hazards, Law, Remedies, RulersShare};
use super::digging::{Bends, Depth, DiggingRow, RateShare};
use super::doors::DoorRow;
use super::exploring::{
    CallingRow, Care, Falls, Harm, LightRow, Loads, Mapping, Pace, SecretDoors, Spells, Stocking, Wandering,
};
use super::fight::{CreatureRow, FightRule};
use super::find::{BorrowedRow, LifeRule, PlacerRule};
use super::forcing::{DoorStrength, Forcing};
use super::gems::{Exceptional, GemRow, StoneRow};
use super::limits;
use super::loyalty::{Honesty, Loyalty, Thieves};
use super::money::{Equipment, Prices, RoughStones};
use super::mountain::buildings::{Building, BuildingRow};
use super::mountain::charters::Charter;
use super::mountain::{
    BandRule, BoreRule, BuyerRow, DemandRule, Groans, MountainRule, RivalMineRule, SignRule, Ware, Woods,
    check_the_mountain,
};
use super::prospecting::{Delays, Gorge, Prospecting};
use super::shoring::{CaveIn, Chain, Injury, Rescue, Shoring, Strain};
use super::table::{Lookup, RollTable};
use super::trade::{Bargains, Crust, Cutting, Haggling, Hauling, MarketRow, SmelterRow, Smelting, Town};
use super::water::{Flood, WaterRule};
use crate::campaign::{Asset, Venture, check_the_campaign};
use crate::characters::CharacterRule;
use crate::claim::Country;
use crate::digging::{Direction, Haul, VeinPath};
use crate::digging_magic::{DigSpell, MagicPreset, PresetRow};
use crate::doors::{DoorKind, IronPlates};
use crate::exploring::{Boons, Calling, Gear, Landing, Lighting, Turning, check_exploring};
use crate::fight::Creature;
use crate::find::{Metal, ProductRow};
use crate::gems::Gem;
use crate::limits::LARGEST_FIGURE;
use crate::people::{Job, Race};
use crate::trade::{Goods, WorksSize};
use crate::weather::Weather;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::sync::{Arc, LazyLock};

const BUILT_IN: &str = shiftboss_assets::RULES;

/// The tables of `assets/rules`, where each is described.
/// Those by race and by creature have no row for the DM's own, so they are read through `Race` and `Creature`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rules {
    pub product: RollTable<ProductRow>,
    pub mithril: RollTable<Metal>,
    pub gem: RollTable<GemRow>,
    pub quality: Lookup<Metal, [u32; 10]>,
    pub borrowed_quality: Lookup<Metal, BorrowedRow>,
    pub stones: Lookup<Gem, StoneRow>,
    pub exceptional: Exceptional,
    pub life: LifeRule,
    pub placer: PlacerRule,
    pub digging: Lookup<Race, DiggingRow>,
    pub adamantite: RateShare,
    pub tailings: RateShare,
    pub haul: Haul,
    pub depth: Depth,
    pub direction: RollTable<Direction>,
    pub vein_path: RollTable<VeinPath>,
    pub bends: Bends,
    pub shoring: Shoring,
    pub cave_in: CaveIn,
    pub strain: Strain,
    pub chain: Chain,
    pub injury: Injury,
    pub(crate) hit_points: Lookup<Race, u32>,
    pub rescue: Rescue,
    pub equipment: Equipment,
    pub prices: Prices,
    pub wages: Lookup<Job, f64>,
    pub(crate) race_wages: Lookup<Race, u32>,
    pub loyalty: Loyalty,
    pub coin_gp: Lookup<Metal, f64>,
    pub metal_gp: Lookup<Metal, f64>,
    pub raw_percent: Lookup<Metal, u32>,
    pub rough_stones: RoughStones,

    pub prospecting: Prospecting,
    pub delays: Delays,
    pub spring: RollTable<Weather>,
    pub summer: RollTable<Weather>,
    pub autumn: RollTable<Weather>,
    pub winter: RollTable<Weather>,
    pub gorge: Gorge,
    pub water: WaterRule,
    pub flood: Flood,

    pub smelters: Lookup<WorksSize, SmelterRow>,
    pub smelting: Smelting,
    pub least_works: Lookup<Metal, WorksSize>,
    pub town: Town,
    pub cutting: Cutting,
    pub crust: Crust,
    pub hauling: Hauling,
    pub bargains: Bargains,
    pub haggling: Haggling,
    pub iron_goods: Lookup<Goods, u32>,
    pub rare_goods: Lookup<Goods, u32>,
    pub market: Lookup<Goods, MarketRow>,
    pub door_rates: Lookup<DoorKind, f64>,
    pub doors: Lookup<DoorKind, DoorRow>,

    pub honesty: Honesty,
    pub thieves: Thieves,
    pub fight: FightRule,
    pub(crate) creatures: Lookup<Creature, CreatureRow>,

    pub charter: RulersShare,
    pub law: Law,
    pub clues: Clues,
    pub least_exposure: Lookup<Country, u32>,
    pub big_lot: BigLot,
    pub hazards: Hazards,
    pub remedies: Remedies,
    pub ventures: Lookup<Venture, VentureRow>,
    pub lender: Lender,
    pub contracts: ContractRule,
    pub contract_multiples: Lookup<Metal, u32>,
    pub rivals: RivalRule,
    pub labour: Labour,
    pub applicants: RollTable<Race>,
    pub traits: TraitRule,
    pub claims: ClaimRule,
    pub standing: StandingRule,
    pub assets: Lookup<Asset, AssetRow>,

    pub mountain: MountainRule,
    pub signs: SignRule,
    pub bores: BoreRule,
    pub woods: Woods,
    pub groans: Groans,
    pub buyers: Lookup<Ware, BuyerRow>,
    pub demand: DemandRule,
    pub bands: BandRule,
    pub rival_mine: RivalMineRule,
    pub buildings: Lookup<Building, BuildingRow>,
    pub charters: Lookup<Charter, u32>,
    pub pace: Pace,
    pub care: Care,
    pub forcing: Forcing,
    pub door_strength: DoorStrength,
    pub secret_doors: SecretDoors,
    pub falls: Falls,
    pub landings: Lookup<Landing, u32>,
    pub wandering: Wandering,
    pub lights: Lookup<Lighting, LightRow>,
    pub spells: Spells,
    pub mapping: Mapping,
    pub gear: Lookup<Gear, f64>,
    pub callings: Lookup<Calling, CallingRow>,
    pub loads: Loads,
    pub harm: Harm,
    pub stocking: Stocking,
    pub boons: Boons,
    pub turning: Turning,
    pub(crate) burrowing: Lookup<Creature, DiggingRow>,
    pub dig_spell: DigSpell,
    pub digging_magic: Lookup<MagicPreset, PresetRow>,
    pub characters: CharacterRule,
    pub iron_plates: IronPlates,
}

impl Rules {
    pub fn built_in() -> Arc<Self> {
        static RULES: LazyLock<Arc<Rules>> =
            LazyLock::new(|| Arc::new(toml::from_str(BUILT_IN).expect("the built-in rules are tested")));
        RULES.clone()
    }

    /// The built-in rules as TOML, with their comments.
    pub fn built_in_text() -> &'static str {
        BUILT_IN
    }

    /// The rules as a tree of values, which house rules are laid over.
    pub fn to_tree(&self) -> Value {
        serde_json::to_value(self).expect("the rules are plain data")
    }

    /// Reads a tree of rules. What it lacks, as an older save's may, is taken from the built-in ones.
    pub fn from_tree(tree: Value) -> Result<Self, String> {
        let mut whole = Self::built_in().to_tree();
        lay_over(&mut whole, tree);
        if !figures_are_in_range(&whole) {
            return Err("a figure must be from 0 to 1,000,000".into());
        }
        let rules: Self = serde_json::from_value(whole).map_err(|fault| fault.to_string())?;
        rules.check()?;
        Ok(rules)
    }

    /// These rules with some built-in changes laid over them.
    pub fn amended(&self, changes: &str) -> Self {
        let mut tree = self.to_tree();
        lay_over(&mut tree, toml::from_str(changes).expect("the built-in changes are tested"));
        Self::from_tree(tree).expect("the built-in changes are tested")
    }

    /// Refuses numbers with which the game could not be played, or would never finish a roll.
    fn check(&self) -> Result<(), String> {
        check_the_campaign(self)?;
        check_the_mountain(self)?;
        check_exploring(self)?;
        self.product.check(100)?;
        self.mithril.check(10)?;
        self.gem.check(100)?;
        self.direction.check(4)?;
        self.vein_path.check(8)?;
        [&self.spring, &self.summer, &self.autumn, &self.winter].iter().try_for_each(|season| season.check(100))?;
        let digging = self.digging.values().flat_map(|row| [row.very_soft, row.soft, row.hard, row.at_a_face]);
        let counts = self.hit_points.values().chain(self.iron_goods.values()).chain(self.rare_goods.values()).copied();
        let mut positive = digging.chain(counts).chain(self.creatures.values().map(|row| row.hit_dice)).chain([
            self.prospecting.days,
            self.water.drain_ft_per_day,
            self.hauling.ore_weight,
            self.hauling.miles_per_point,
            self.thieves.searching_rate_percent,
            self.fight.abreast_above,
            self.fight.abreast_below,
            self.adamantite.rate_percent,
            self.tailings.rate_percent,
            self.shoring.man_hours,
            self.cave_in.fall_ft,
            self.chain.rubble_cu_ft_per_ft,
            self.injury.healed_per_day,
            self.rescue.cu_ft_per_day,
        ]);
        let of_hazards = self.hazards.rows().values().flat_map(|row| [row.share_percent, row.odds_percent]);
        let mut percents = self.raw_percent.values().copied().chain(of_hazards).chain([
            self.charter.weak_percent,
            self.town.smelter_percent,
            self.town.cutter_percent,
            self.thieves.searching_rate_percent,
            self.exceptional.percent,
            self.adamantite.rate_percent,
            self.tailings.rate_percent,
            self.cave_in.shored_percent,
            self.cave_in.bare_percent,
            self.chain.percent,
            self.rough_stones.percent,
            self.haul.rails_save_percent,
            self.haul.mules_save_percent,
            self.haul.hoist_saves_percent,
            self.charter.share_percent,
        ]);
        let mut formulas = self.stones.values().flat_map(|row| [row.count, row.value]).chain([
            self.exceptional.multiple,
            self.placer.percent,
            self.depth.feet,
            self.bends.curve,
            self.bends.shallow,
            self.bends.steep,
            self.strain.quake,
            self.strain.rain,
            self.injury.damage,
            self.water.table,
            self.flood.head_ft,
            self.cutting.finish,
            self.cutting.identify,
            self.honesty.theft,
            self.fight.damage,
        ]);
        let faults = [
            (positive.any(|figure| figure == 0), "this must be at least 1"),
            (self.hazards.rows().values().any(|row| row.per <= 0.0), "`per` must be more than 0"),
            (self.haul.most_percent > 95, "the haul can take at most 95% of a shift"),
            (
                self.creatures.values().any(|row| !(-10..=1_000_000).contains(&row.armour_class)),
                "no armour class is better than -10",
            ),
            (self.fight.rounds > 100, "a fight can last at most 100 rounds"),
            (percents.any(|percent| percent > 100), "a percentage must be from 0 to 100"),
            (formulas.any(|formula| formula.divides_by_zero()), "`over` must be at least 1"),
            (self.bends.shallow.highest().max(self.bends.steep.highest()) > 80, "a slope must stay within 80°"),
            (self.depth.feet.highest() > limits::WORKINGS_FT, "a shaft must stay within 500,000 ft"),
            (
                self.borrowed_quality.values().any(|borrowed| self.quality.get(borrowed.row).is_none()),
                "the row must be copper, iron, silver, gold or platinum",
            ),
            (
                self.product.mean(|row| f64::from(row == ProductRow::MithrilCheck)) > 0.9,
                "the mithril check may take at most 90 of the 100",
            ),
            (self.gem.mean(|row| row.further_rolls().into()) > 0.9, "so many further rolls might never end"),
        ];
        faults.iter().find(|(found, _)| *found).map_or(Ok(()), |(_, why)| Err((*why).into()))
    }
}

fn lay_over(base: &mut Value, over: Value) {
    match (base, over) {
        (Value::Object(base), Value::Object(over)) => {
            for (key, value) in over {
                lay_over(base.entry(key).or_insert(Value::Null), value);
            }
        }
        (base, over) => *base = over,
    }
}

fn figures_are_in_range(tree: &Value) -> bool {
    match tree {
        Value::Number(figure) => figure.as_f64().is_some_and(|figure| (0.0..=LARGEST_FIGURE).contains(&figure)),
        Value::Array(items) => items.iter().all(figures_are_in_range),
        Value::Object(entries) => entries.values().all(figures_are_in_range),
        _ => true,
    }
}
