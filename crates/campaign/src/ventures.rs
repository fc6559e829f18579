//! Each venture's rules and first mine.

use shiftboss_rules::Rules;
use shiftboss_rules::campaign::Venture;
use shiftboss_rules::claim::Country;
use shiftboss_rules::digging::Rock;
use shiftboss_rules::find::{Chosen, Metal, Product, SiteKind};
use shiftboss_rules::gems::Gem;
use shiftboss_rules::land::region::Region;
use shiftboss_rules::land::relief::{Landform, Relief};
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::scramble::{UnloggedRng, scramble};
use shiftboss_rules::units::{Feet, Gp, ManWeeks};
use shiftboss_sim::claim::Tenure;
use shiftboss_sim::common::ids::FaceId;
use shiftboss_sim::common::ids::PassageId;
use shiftboss_sim::common::names::mine_name;
use shiftboss_sim::common::places::Spot;
use shiftboss_sim::founding::spec::{DriftLeg, GivenLife, GivenWorkings, MineSpec};
use shiftboss_sim::incidents::hidden::{Pocket, Presets, ScriptedEvent};
use shiftboss_sim::incidents::kind::HazardKind;
use shiftboss_sim::workings::anchors::Anchor;

/// How many distinct regions there are: far fewer than seeds, so that the map does not reveal the seed.
pub const REGIONS: u64 = 1 << 16;
/// A vein life long enough to outlast any scenario.
const LASTING: ManWeeks = ManWeeks::whole(900);

/// The built-in rules, with the House numbers that differ in this venture.
pub fn venture_rules(venture: Venture) -> Rules {
    use shiftboss_assets::campaign;
    let its_own = match venture {
        Venture::RottenRoof => campaign::ROTTEN_ROOF,
        Venture::GreedyDuke => campaign::GREEDY_DUKE,
        Venture::WetMine => campaign::WET_MINE,
        Venture::GemThieves => campaign::GEM_THIEVES,
        Venture::TooDeep => campaign::TOO_DEEP,
        _ if venture.is_a_mountain() => campaign::MOUNTAIN,
        _ => "",
    };
    Rules::built_in().amended(campaign::BOOM_TOWN).amended(its_own)
}

pub fn first_mine(venture: Venture, seed: u64, rules: &Rules) -> MineSpec {
    let region_seed = scramble(seed) % REGIONS;
    let region = Region::drawn_from(region_seed);
    let country = if venture == Venture::GreedyDuke { Country::Settled } else { Country::Frontier };
    let mut mine = MineSpec::of_a_find(region.area_like(country, Rock::Soft, false), SiteKind::Tunnel, &region);
    (mine.name, mine.purse) = (Some(mine_name(region_seed)), Some(Gp::whole(rules.ventures[venture].purse_gp.into())));
    (mine.land.seed, mine.land.ruler_is_strong) = (Some(region_seed), Some(venture == Venture::GreedyDuke));
    let style = if venture == Venture::GreedyDuke { "Duke" } else { "Baron" };
    mine.land.ruler_name = region.ruler.name.split_once(' ').map(|(_, name)| format!("{style} {name}"));
    (mine.options.upheavals, mine.options.solo) = (!venture.is_scenario(), true);
    // The first mine always has soft rock and level ground, so that no game is unwinnable from the start.
    mine.site.rock = Rock::Soft;
    mine.plot.iter_mut().for_each(|plot| plot.relief = Relief::default());
    (mine.depth, mine.water_table_ft) = (Some(Feet::whole(20)), Some(None));
    if venture.is_scenario() {
        set_the_scene(venture, &mut mine);
    } else {
        let (metal, quality) =
            UnloggedRng::of([region_seed, 7]).pick(&[(Metal::Iron, 7), (Metal::Tin, 8), (Metal::Lead, 8)]);
        mine.chosen = ore(metal, quality);
        mine.life = Some(GivenLife::Left(ManWeeks::whole(60 + (scramble(!seed) % 30) as i64)));
    }
    mine
}

fn set_the_scene(venture: Venture, mine: &mut MineSpec) {
    let workings = |feet: i64, sets| {
        let leg = |face| DriftLeg { face, length: Feet::whole(feet), heading_deg: None, slope_deg: 0.0 };
        Some(GivenWorkings { legs: vec![leg(FaceId::ONE), leg(FaceId::TWO)], sets, ..GivenWorkings::default() })
    };
    let event = |week, kind| ScriptedEvent { week, kind, presets: Presets::default() };
    // Each drift has the number of its face.
    let pocket = |kind, FaceId(drift), feet| {
        Pocket::new(kind, Anchor::along(Spot { passage: PassageId(drift), at: Feet::whole(feet) }))
    };
    (mine.life, mine.depth) = (Some(GivenLife::Left(LASTING)), Some(Feet::whole(60)));
    (mine.tenure, mine.workings) = (Some(Tenure::Title), workings(40, None));
    match venture {
        Venture::RottenRoof => {
            (mine.chosen, mine.workings) = (ore(Metal::Gold, 4), workings(300, Some(0)));
            mine.events =
                vec![event(4, HazardKind::Rain), event(7, HazardKind::Earthquake), event(12, HazardKind::Burrowers)];
        }
        Venture::GreedyDuke => (mine.chosen, mine.tenure) = (ore(Metal::Gold, 5), Some(Tenure::Charter)),
        Venture::WetMine => {
            (mine.chosen, mine.water_table_ft) = (ore(Metal::Gold, 4), Some(Some(-35.0)));
            let hillside = Relief { form: Landform::Hillside, edge_ft: 200.0, drop_ft: 120.0, ..Relief::default() };
            mine.plot.iter_mut().for_each(|plot| plot.relief = hillside);
            // The vein runs along the hill, and not out of it.
            mine.dice.insert(RollName::Direction, [1].into());
            mine.pockets = vec![pocket(HazardKind::Breach, FaceId::ONE, 130)];
        }
        Venture::GemThieves => {
            mine.chosen = Chosen { product: Some(Product::Gemstones), gems: vec![Gem::Turquoise], ..Chosen::default() };
        }
        _ => {
            (mine.chosen, mine.site.deep) = (ore(Metal::Platinum, 4), true);
            mine.pockets = vec![
                pocket(HazardKind::Tomb, FaceId::ONE, 100),
                pocket(HazardKind::Lair, FaceId::TWO, 170),
                pocket(HazardKind::Gate, FaceId::ONE, 260),
            ];
        }
    }
}

fn ore(metal: Metal, quality: u32) -> Chosen {
    Chosen { product: Some(Product::Metal(metal)), quality: Some(quality), ..Chosen::default() }
}
