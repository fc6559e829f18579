//! How each venture begins: its rules, its first mine and its founders.

use super::debt::Debt;
use super::miners::Miner;
use super::policy::Policy;
use super::rivals::Rival;
use super::stakes::Stake;
use super::{Campaign, contracts};
use crate::campaign::stakes::Reading;
use crate::land::region::Region;
use crate::land::relief::{Landform, Relief};
use crate::rules::Rules;
use crate::rules::calendar::ShiftNumber;
use crate::rules::campaign::{Trait, Venture};
use crate::rules::claim::Country;
use crate::rules::digging::Rock;
use crate::rules::find::{Chosen, Metal, Product, SiteKind};
use crate::rules::gems::Gem;
use crate::rules::people::Race;
use crate::rules::rolls::RollName;
use crate::rules::scramble::{Scratch, scramble};
use crate::rules::units::{Feet, Gp, ManWeeks};
use crate::sim::claim::Tenure;
use crate::sim::crew::Hirings;
use crate::sim::founding::{GivenLife, GivenWorkings, Leg, Prospectus};
use crate::sim::hazards::{EventKind, Given, Pocket, ScriptedEvent};
use crate::sim::names::mine_name;
use crate::sim::office::{Office, Rulebook};
use crate::sim::prospecting::Land;
use crate::sim::workings::Face;
use bevy_ecs::prelude::*;
use std::collections::BTreeSet;

/// Coarser than the seed, so that the map does not give the dice away.
const REGIONS: u64 = 1 << 16;
/// No scenario outlasts it.
const LASTING: ManWeeks = ManWeeks::whole(900);

impl Venture {
    pub fn title(self) -> &'static str {
        match self {
            Self::Gentle => "Gentle",
            Self::Fair => "Fair",
            Self::Harsh => "Harsh",
            Self::Endless => "Endless",
            Self::RottenRoof => "A rotten roof",
            Self::GreedyDuke => "A greedy duke",
            Self::WetMine => "A wet mine",
            Self::GemThieves => "Thieves in a gem mine",
            Self::TooDeep => "Digging too deep",
        }
    }

    pub fn blurb(self) -> &'static str {
        match self {
            Self::Gentle => "A small debt, a patient lender and sleepy rivals.",
            Self::Fair => "Careful play pays this debt more often than not.",
            Self::Harsh => "A heavy debt, and rivals who miss nothing.",
            Self::Endless => "No debt and no last week. Grow the company, and retire when you like.",
            Self::RottenRoof => {
                "The last owner dug 600 ft of gold drift and sold the timber. The purse will not shore it all at once, and bad weather is coming."
            }
            Self::GreedyDuke => {
                "A good vein, and a duke who takes half. Pay him, cheat him, buy the land or earn it as a favour: half will not meet the debt."
            }
            Self::WetMine => {
                "The gold lies under the water table, and more water waits in the rock. Bail, pump, or drive a drain out of the hillside."
            }
            Self::GemThieves => {
                "Turquoise is worth little until a cutter of your own has had it for a week, and the crew knows where it lies. Pay, searches and the foreman decide who runs off with it."
            }
            Self::TooDeep => {
                "Platinum, far down in bedrock. The faster you dig and the richer you grow, the more of what lives there will come."
            }
        }
    }

    /// The built-in rules, with the House numbers that differ in this venture.
    pub fn rules(self) -> Rules {
        let its_own = match self {
            Self::RottenRoof => include_str!("../../assets/campaign/rotten-roof.toml"),
            Self::GreedyDuke => include_str!("../../assets/campaign/greedy-duke.toml"),
            Self::WetMine => include_str!("../../assets/campaign/wet-mine.toml"),
            Self::GemThieves => include_str!("../../assets/campaign/gem-thieves.toml"),
            Self::TooDeep => include_str!("../../assets/campaign/too-deep.toml"),
            _ => "",
        };
        Rules::built_in().amended(include_str!("../../assets/campaign/boom-town.toml")).amended(its_own)
    }

    pub fn first_mine(self, seed: u64, rules: &Rules) -> Prospectus {
        let region_seed = scramble(seed) % REGIONS;
        let land = Land::unsearched(Region::drawn_from(region_seed));
        let country = if self == Self::GreedyDuke { Country::Settled } else { Country::Frontier };
        let mut mine = land.prospectus(land.region.area_like(country, Rock::Soft, false), SiteKind::Tunnel);
        (mine.name, mine.purse) = (Some(mine_name(region_seed)), Some(Gp::whole(rules.ventures[self].purse_gp.into())));
        (mine.land.seed, mine.land.ruler_is_strong) = (Some(region_seed), Some(self == Self::GreedyDuke));
        let style = if self == Self::GreedyDuke { "Duke" } else { "Baron" };
        mine.land.ruler_name = land.region.ruler.name.split_once(' ').map(|(_, name)| format!("{style} {name}"));
        (mine.options.upheavals, mine.options.solo) = (!self.is_scenario(), true);
        // The first mine's ground is sure, so that no game is lost before it has begun.
        mine.site.rock = Rock::Soft;
        mine.plot.iter_mut().for_each(|plot| plot.relief = Relief::default());
        (mine.depth, mine.water_table_ft) = (Some(Feet::whole(20)), Some(None));
        if self.is_scenario() {
            self.set_the_scene(&mut mine);
        } else {
            let (metal, quality) =
                Scratch::of([region_seed, 7]).pick(&[(Metal::Iron, 7), (Metal::Tin, 8), (Metal::Lead, 8)]);
            mine.chosen = ore(metal, quality);
            mine.life = Some(GivenLife::Left(ManWeeks::whole(60 + (scramble(!seed) % 30) as i64)));
        }
        mine
    }

    fn set_the_scene(self, mine: &mut Prospectus) {
        let workings = |feet: i64, sets| {
            let leg = |face| Leg { face, length: Feet::whole(feet), heading_deg: None, slope_deg: 0.0 };
            Some(GivenWorkings { legs: vec![leg(Face::One), leg(Face::Two)], sets, material: None })
        };
        let event = |week, kind| ScriptedEvent { week, kind, given: Given::default() };
        let pocket =
            |kind, face, feet| Pocket { kind, face, at: Feet::whole(feet), given: Given::default(), incident: None };
        (mine.life, mine.depth) = (Some(GivenLife::Left(LASTING)), Some(Feet::whole(60)));
        (mine.tenure, mine.workings) = (Some(Tenure::Title), workings(40, None));
        match self {
            Self::RottenRoof => {
                (mine.chosen, mine.workings) = (ore(Metal::Gold, 4), workings(300, Some(0)));
                mine.events =
                    vec![event(4, EventKind::Rain), event(7, EventKind::Earthquake), event(12, EventKind::Burrowers)];
            }
            Self::GreedyDuke => (mine.chosen, mine.tenure) = (ore(Metal::Gold, 5), Some(Tenure::Charter)),
            Self::WetMine => {
                (mine.chosen, mine.water_table_ft) = (ore(Metal::Gold, 4), Some(Some(-35.0)));
                let hillside = Relief { form: Landform::Hillside, edge_ft: 200.0, drop_ft: 120.0, ..Relief::default() };
                mine.plot.iter_mut().for_each(|plot| plot.relief = hillside);
                // The vein runs along the hill, and not out of it.
                mine.dice.insert(RollName::Direction, [1].into());
                mine.pockets = vec![pocket(EventKind::Breach, Face::One, 130)];
            }
            Self::GemThieves => {
                mine.chosen =
                    Chosen { product: Some(Product::Gemstones), gems: vec![Gem::Turquoise], ..Chosen::default() };
            }
            _ => {
                (mine.chosen, mine.site.deep) = (ore(Metal::Platinum, 4), true);
                mine.pockets = vec![
                    pocket(EventKind::Tomb, Face::One, 100),
                    pocket(EventKind::Lair, Face::Two, 170),
                    pocket(EventKind::Gate, Face::One, 260),
                ];
            }
        }
    }
}

fn ore(metal: Metal, quality: u32) -> Chosen {
    Chosen { product: Some(Product::Metal(metal)), quality: Some(quality), ..Chosen::default() }
}

/// Sets a company up in a world that holds its first mine.
pub fn found(world: &mut World, venture: Venture, tutorial: bool) {
    let (region, rules) = (world.resource::<Land>().region.clone(), world.resource::<Rulebook>().rules.clone());
    let row = &rules.ventures[venture];
    let founder = |nth| {
        let mut miner = Miner::turning_up(&region, nth, Race::Human);
        miner.history.push((ShiftNumber(0), "Helped to found the company.".into()));
        // Reading the rock is for a company to earn, or to hire.
        miner.worker.character.take_if(|character| *character == Trait::VeinWise);
        miner
    };
    world.insert_resource(Hirings(row.miners));
    // A scenario's owner knows the mine that he has borrowed to buy.
    let reading = venture.is_scenario().then_some(Reading { least: 500, most: None });
    world.insert_resource(Campaign {
        venture,
        debt: Debt::of(row),
        policy: Policy { keep_dry: venture != Venture::WetMine, ..Policy::default() },
        miners: (0..row.miners).map(founder).collect(),
        stakes: vec![Stake { reading, ..Stake::default() }],
        contracts: Vec::new(),
        offers: Vec::new(),
        offers_made: 0,
        rivals: Rival::pair_of(&region),
        assets: BTreeSet::new(),
        standing: 0,
        share_counted: Gp::ZERO,
        found_out: None,
        weeks: Vec::new(),
        tutorial,
        ending: None,
    });
    if !venture.is_scenario() {
        super::run_now(world, crate::sim::trade::buy_equipment);
        super::run_now(world, contracts::post);
    }
    super::run_now(world, gather_the_first_applicants);
    super::settle(world);
}

fn gather_the_first_applicants(mut office: Office, mut campaign: ResMut<Campaign>, land: Res<Land>) {
    for race in [Race::Dwarf, Race::Human] {
        campaign.let_one_apply(race, &land.region, &mut office);
    }
}
