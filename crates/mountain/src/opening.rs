//! Sets a mountain up: the last owner's mine, the company, and the first signs.

use crate::gangs::Gang;
use crate::generation::{Geology, OLD_DRIFT_FT, SHAFT_FT, fill_the_rock};
use crate::hidden::{Cause, Content, HiddenRock};
use crate::mountain::{Character, Mountain, THE_MINE};
use crate::order::catch_up;
use crate::rival::RivalMine;
use crate::timber::Timbering;
use crate::{signs, timber};
use bevy_ecs::prelude::*;
use shiftboss_campaign::company::Company;
use shiftboss_campaign::opening::found_a_company;
use shiftboss_campaign::order::CompanyOrder;
use shiftboss_campaign::policy::Policy;
use shiftboss_campaign::ventures::REGIONS;
use shiftboss_rules::Rules;
use shiftboss_rules::campaign::Venture;
use shiftboss_rules::claim::Country;
use shiftboss_rules::digging::Rock;
use shiftboss_rules::find::{Chosen, Metal, Product, SiteKind};
use shiftboss_rules::land::region::{AreaId, Region, Terrain};
use shiftboss_rules::scramble::{UnloggedRng, scramble};
use shiftboss_rules::units::{Feet, Gp, ManWeeks};
use shiftboss_sim::claim::index::part_of_mut;
use shiftboss_sim::claim::standing_orders::Selling;
use shiftboss_sim::claim::{Stage, Tenure};
use shiftboss_sim::common::ids::{FaceId, WorkerId};
use shiftboss_sim::common::journal::Journal;
use shiftboss_sim::common::rulebook::HazardFamily;
use shiftboss_sim::common::running::run_alone;
use shiftboss_sim::founding::new_game::new_game;
use shiftboss_sim::founding::spec::{Contradiction, DriftLeg, GivenLife, GivenWorkings, MineSpec};
use shiftboss_sim::incidents::hidden::Pocket;
use shiftboss_sim::incidents::kind::HazardKind;
use shiftboss_sim::people::hiring::NextWorkerId;
use shiftboss_sim::state::State;
use shiftboss_sim::workings::anchors::{Anchor, Position};
use shiftboss_sim::workings::plans::Plans;
use std::collections::BTreeSet;
use std::sync::Arc;

/// On a rotten mountain: the chance that a fall spreads, and of a quake in each week.
const ROTTEN_SPREAD_PERCENT: u32 = 50;
const ROTTEN_QUAKE_PERCENT: f64 = 4.0;

fn mountain_name(public_seed: u64) -> String {
    let mut dice = UnloggedRng::of([public_seed, 10]);
    let first = dice.pick(&[
        "Raven", "Grey", "Cold", "Hag", "Thorn", "Wolf", "Kettle", "Gallows", "Bright", "Widow", "Hollow", "Storm",
    ]);
    format!("{first} {}", dice.pick(&["Fell", "Crag", "Tor", "Pike", "Scar", "Knott", "Law", "Howe"]))
}

/// A short shaft and two drifts, on a vein that is worked out.
fn last_owners_mine(
    venture: Venture,
    (geology, rock): (&Geology, &HiddenRock),
    public_seed: u64,
    rules: &Rules,
) -> MineSpec {
    let region = Region::drawn_from(public_seed);
    let is_high = |area: &AreaId| *area != region.town && region.area(*area).terrain == Terrain::Mountains;
    let area = AreaId::all().find(is_high).unwrap_or_else(|| region.area_like(Country::Frontier, Rock::Soft, false));
    let mut mine = MineSpec::of_a_find(area, SiteKind::Tunnel, &region);
    (mine.name, mine.purse) =
        (Some(mountain_name(public_seed)), Some(Gp::whole(rules.ventures[venture].purse_gp.into())));
    (mine.land.seed, mine.tenure, mine.site.rock) = (Some(public_seed), Some(Tenure::Title), Rock::VerySoft);
    mine.plot.iter_mut().for_each(|plot| plot.relief = geology.relief);
    (mine.strata, mine.water_table_ft) = (geology.strata.clone(), Some(Some(geology.water_table_ft)));
    (mine.options.solo, mine.options.haul) = (true, true);
    mine.options.hazards.remove(&HazardFamily::Theft);
    mine.chosen = Chosen { product: Some(Product::Metal(Metal::Lead)), quality: Some(1), ..Chosen::default() };
    (mine.depth, mine.life) = (Some(Feet::whole(SHAFT_FT)), Some(GivenLife::Left(ManWeeks::ZERO)));
    let leg = |face, heading_deg| DriftLeg {
        face,
        length: Feet::whole(OLD_DRIFT_FT),
        heading_deg: Some(heading_deg),
        slope_deg: 0.0,
    };
    mine.workings =
        Some(GivenWorkings { legs: vec![leg(FaceId::ONE, 0.0), leg(FaceId::TWO, 180.0)], ..GivenWorkings::default() });
    let pocket = |cause: &Cause| {
        let Content::Pocket(kind) = cause.content else { return None };
        let heading_deg = if cause.place[1] > 0.0 { 0.0 } else { 180.0 };
        Some(Pocket::new(kind, Anchor::at(Position { floor: cause.place, heading_deg })))
    };
    mine.pockets = rock.causes.iter().filter_map(pocket).collect();
    mine
}

/// A mountain that has been generated, and has no company yet.
pub struct NewMountain {
    pub mine: (State, Journal),
    geology: Geology,
    rock: HiddenRock,
}

impl NewMountain {
    pub fn of(venture: Venture, seed: u64, mut rules: Arc<Rules>) -> Result<Self, Contradiction> {
        let public_seed = scramble(seed) % REGIONS;
        let geology = Geology::of(public_seed, &rules);
        if geology.character == Character::Rotten {
            let rules = Arc::make_mut(&mut rules);
            rules.chain.percent = ROTTEN_SPREAD_PERCENT;
            rules.hazards.row_mut(HazardKind::Earthquake).percent = ROTTEN_QUAKE_PERCENT;
        }
        let rock = fill_the_rock(&geology, seed, &rules);
        let (mut state, journal) =
            new_game(&last_owners_mine(venture, (&geology, &rock), public_seed, &rules), seed, rules)?;
        let mine = &mut state.claims[0];
        (mine.claim.block, mine.claim.stage, mine.claim.ended, mine.claim.crew_paid_off) =
            (Some(geology.block), Stage::Working, None, false);
        // Springs on the valley's side show the water table.
        mine.water.table_ft = mine.water_table_ft;
        for (passage, name) in
            mine.workings.passages[1..].iter_mut().zip(["the old north drift", "the old south drift"])
        {
            passage.passage.name = name.into();
        }
        Ok(Self { mine: (state, journal), geology, rock })
    }

    /// The world must hold its mine.
    pub fn found_a_company(self, world: &mut World, venture: Venture, tutorial: bool) {
        found_a_company(world, venture, tutorial);
        world.resource_mut::<Company>().policy = Policy { sell: Selling::Hold, keep_dry: false, ..Policy::default() };
        let first_gang = part_of_mut::<Plans>(world, THE_MINE).form_a_gang_like(None);
        world.insert_resource(self.rock);
        world.insert_resource(Mountain {
            character: self.geology.character,
            leads: Vec::new(),
            bores: Vec::new(),
            veins: Vec::new(),
            gangs: vec![Gang::formed(first_gang, &[])],
            buildings: Vec::new(),
            timbering: Timbering::default(),
            groan: None,
            marches: Vec::new(),
            kept: BTreeSet::new(),
            charters: Vec::new(),
            charters_on_offer: Vec::new(),

            rival: (self.geology.character == Character::Contested).then(|| RivalMine::from_the_valley(&self.geology)),
            skills: BTreeSet::new(),
        });
        let founders = (0..world.resource::<NextWorkerId>().0).map(WorkerId).collect();
        // House rules can leave a company with nobody to send.
        _ = shiftboss_campaign::order::apply(world, CompanyOrder::Send(founders, THE_MINE));
        shiftboss_campaign::order::catch_up(world);
        run_alone(world, signs::read_the_ground);
        run_alone(world, signs::assay_the_first_lead);
        run_alone(world, signs::hear_of_prizes);
        timber::set_the_price(world);
        catch_up(world);
    }
}
