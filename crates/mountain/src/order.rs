//! The orders that only a mountain takes.

use crate::buildings::BuildingSite;
use crate::gangs::GangOrder;
use crate::mountain::{Mountain, Skill, THE_MINE};
use crate::{bores, buildings, charters, gangs, groans, market, timber};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::mountain::buildings::Building;
use shiftboss_rules::mountain::charters::Charter;
use shiftboss_sim::claim::index::part_of;
use shiftboss_sim::common::ids::{GangId, PassageId};
use shiftboss_sim::common::order::{OrderResult, refuse};
use shiftboss_sim::common::places::Spot;
use shiftboss_sim::common::running::{run, run_alone};
use shiftboss_sim::workings::passages::Workings;
use shiftboss_sim::workings::routes;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum MountainOrder {
    Gang(GangId, GangOrder),
    /// From a spot of the workings to a place.
    Bore(Spot, [f64; 3]),
    Build(Building, BuildingSite),
    Timber(PassageId, bool),
    /// What is done with passages that are planned, and with those that follow a vein, unless one is chosen for.
    TimberAsARule {
        drives: bool,
        drifts: bool,
    },
    /// Whether the gangs that a groan threatens stay in camp.
    PullOut(bool),
    /// Whether a ware is kept from the town.
    Keep(Ware, bool),
    SellToTheDealer(Ware),
    Charter(Charter),
    /// Notes for the tutorial how the plan that is given with it was made.
    Practise(Skill),
}

pub fn apply(world: &mut World, order: MountainOrder) -> OrderResult {
    if let MountainOrder::Timber(passage, _) = order {
        part_of::<Workings>(world, THE_MINE).must_have_passage(passage)?;
    }
    let Some(mut mountain) = world.get_resource_mut::<Mountain>() else {
        return refuse("This game is not on a mountain.");
    };
    match order {
        MountainOrder::Gang(gang, order) => return run(world, gangs::apply, (gang, order)),
        MountainOrder::Bore(from, to) => return run(world, bores::begin, (from, to)),
        MountainOrder::Build(building, site) => return buildings::build(world, building, site),
        MountainOrder::SellToTheDealer(ware) => return run(world, market::sell_to_the_dealer, ware),
        MountainOrder::Charter(charter) => return charters::take(world, charter),
        MountainOrder::Timber(passage, is_wanted) => {
            mountain.timbering.chosen.insert(passage, is_wanted);
            mountain.skills.insert(Skill::Timber);
        }
        MountainOrder::TimberAsARule { drives, drifts } => {
            (mountain.timbering.drives, mountain.timbering.drifts) = (drives, drifts);
            mountain.skills.insert(Skill::Timber);
        }
        MountainOrder::PullOut(is_heeded) => match &mut mountain.groan {
            Some(groan) => groan.is_heeded = is_heeded,
            None => return refuse("The roof is quiet."),
        },
        MountainOrder::Keep(ware, true) => _ = mountain.kept.insert(ware),
        MountainOrder::Keep(ware, false) => _ = mountain.kept.remove(&ware),
        MountainOrder::Practise(skill) => _ = mountain.skills.insert(skill),
    }
    Ok(())
}

/// Brings the mine's posts, plans and shoring into line with the mountain. Run after every order and every shift.
pub fn catch_up(world: &mut World) {
    run_alone(world, gangs::fill_the_gangs);
    run_alone(world, gangs::tick_off_the_work);
    run_alone(world, routes::refresh);
    run_alone(world, groans::see_who_is_threatened);
    run_alone(world, gangs::post_the_gangs);
    run_alone(world, timber::tell_the_shorers);
}
