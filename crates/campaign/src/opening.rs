//! Sets a company up in a world that holds its first mine.

use crate::company::Company;
use crate::contracts;
use crate::debt::Debt;
use crate::labour::let_one_apply;
use crate::miners::{Miner, enrol};
use crate::offers::Applicant;
use crate::order::catch_up;
use crate::policy::Policy;
use crate::rivals::Rival;
use crate::stakes::{Reading, Stake};
use crate::state::CampaignState;
use bevy_ecs::prelude::*;
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::campaign::{Trait, Venture};
use shiftboss_rules::people::Race;
use shiftboss_rules::units::Gp;
use shiftboss_sim::claim::land::Land;
use shiftboss_sim::common::context::ShiftContext;
use shiftboss_sim::common::rulebook::Rulebook;
use shiftboss_sim::common::running::run_alone;
use shiftboss_sim::common::shared_vec::SharedVec;
use shiftboss_sim::ore::trade::buy_equipment;
use shiftboss_sim::people::hiring::NextWorkerId;
use std::collections::BTreeSet;

pub fn found_a_company(world: &mut World, venture: Venture, tutorial: bool) {
    let (region, rules) = (world.resource::<Land>().region.clone(), world.resource::<Rulebook>().rules.clone());
    let row = &rules.ventures[venture];
    let company = Company {
        venture,
        debt: Debt::of(row),
        policy: Policy { keep_dry: venture != Venture::WetMine, ..Policy::default() },
        offers: Vec::new(),
        offers_made: 0,
        rivals: Rival::pair_of(&region),
        assets: BTreeSet::new(),
        standing: 0,
        share_counted: Gp::ZERO,
        found_out: None,
        weeks: SharedVec::default(),
        tutorial,
        ending: None,
    };
    // A scenario's owner knows the mine that he has borrowed to buy.
    let reading = venture.is_scenario().then_some(Reading { least: 500, most: None });
    let stakes = vec![Stake { reading, ..Stake::default() }];
    CampaignState { company, miners: Vec::new(), stakes, contracts: Vec::new() }.restore(world);

    for nth in 0..row.miners {
        let Applicant { mut worker, past } = Applicant::generate(&region, nth, Race::Human);
        // No founder is vein-wise: the company has to earn or hire that skill.
        worker.character.take_if(|character| *character == Trait::VeinWise);
        let founder = world.spawn(worker).id();
        enrol(world, founder, Miner::joining(past, ShiftNumber(0), "Helped to found the company."));
    }
    world.insert_resource(NextWorkerId(row.miners));
    if !venture.is_scenario() {
        run_alone(world, buy_equipment);
        run_alone(world, contracts::post);
    }
    run_alone(world, gather_the_first_applicants);
    catch_up(world);
}

fn gather_the_first_applicants(mut context: ShiftContext, mut company: ResMut<Company>, land: Res<Land>) {
    for race in [Race::Dwarf, Race::Human] {
        let_one_apply(race, &mut company, &land.region, &mut context);
    }
}
