//! What the company has built, above and below, and the hands who keep it going.

use crate::mountain::{Mountain, Skill, THE_MINE, rules_mut};
use crate::timber;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_campaign::company::Company;
use shiftboss_campaign::policy::MOST_GUARDS;
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::mountain::buildings::Building;
use shiftboss_rules::people::{Job, Race};
use shiftboss_rules::units::{Feet, Gp};
use shiftboss_sim::claim::Claim;
use shiftboss_sim::claim::index::part_of_mut;
use shiftboss_sim::common::books::{Account, Books};
use shiftboss_sim::common::context::ShiftContext;
use shiftboss_sim::common::journal::News;
use shiftboss_sim::common::order::{OrderResult, refuse};
use shiftboss_sim::common::places::Spot;
use shiftboss_sim::common::rulebook::Rulebook;
use shiftboss_sim::common::running::run;
use shiftboss_sim::digging::fitting_out;
use shiftboss_sim::digging::fitting_out::FixtureOrder;
use shiftboss_sim::people::hiring::{Hire, Hiring};
use shiftboss_sim::people::worker::{Crews, Post};
use shiftboss_sim::water::Water;
use shiftboss_sim::workings::access::{Access, AccessItem};
use shiftboss_sim::workings::network::{Network, Networks};
use shiftboss_sim::workings::passages::{Passage, RoomUse, Workings};
use shiftboss_sim::workings::sets::Shoring;

/// The village's plots are this far apart, in this many columns to each side of the camp, and in two rows.
pub const PLOT_FT: f32 = 40.0;
pub const COLUMNS_EACH_SIDE: i32 = 5;
/// Two things in one passage stand at least this far apart.
const APART: Feet = Feet::whole(5);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum BuildingSite {
    /// A plot of the village, by its column from the camp and its row from the front.
    Plot([i32; 2]),
    Below(Spot),
}

impl BuildingSite {
    pub fn spot(self) -> Option<Spot> {
        if let Self::Below(spot) = self { Some(spot) } else { None }
    }

    /// From the camp outward.
    pub fn plots() -> impl Iterator<Item = [i32; 2]> {
        (1..=COLUMNS_EACH_SIDE).flat_map(|column| [[-column, 0], [column, 0], [-column, 1], [column, 1]])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Built {
    pub building: Building,
    pub site: BuildingSite,
    pub when: ShiftNumber,
}

impl Mountain {
    pub fn free_plots(&self) -> impl Iterator<Item = [i32; 2]> {
        BuildingSite::plots().filter(|plot| self.buildings.iter().all(|built| built.site != BuildingSite::Plot(*plot)))
    }

    /// The price of another, unless there can be no more.
    pub fn price_of(&self, building: Building, rules: &Rules) -> Option<Gp> {
        let standing = self.count_of(building);
        (standing < rules.buildings[building].most as usize).then(|| building.price(standing, rules))
    }

    pub fn has_room_at(&self, spot: Spot) -> bool {
        let mut others = self.buildings.iter().filter_map(|built| built.site.spot());
        others.all(|other| other.passage != spot.passage || other.at.max(spot.at) - other.at.min(spot.at) >= APART)
    }

    pub fn weekly_upkeep(&self, rules: &Rules) -> Gp {
        Gp::new(self.buildings.iter().map(|built| rules.buildings[built.building].upkeep_gp).sum())
    }
}

/// Why this cannot stand at this point of a passage, if so.
pub fn unsuited_to(
    building: Building,
    passage: &Passage,
    at: Feet,
    water_table_ft: Option<f64>,
) -> Option<&'static str> {
    let is_upright = passage.stretch_at(at).course.is_upright();
    match building {
        Building::Hoist => (!is_upright).then_some("A hoist goes in a shaft or a winze."),
        Building::Tramway | Building::Strongroom if is_upright => Some("That needs a floor, and cannot go in a shaft."),
        Building::Pump if water_table_ft.is_some_and(|table| passage.floor_at(at).z > table + 30.0) => {
            Some("A pump goes under the water table, or within 30 ft of it.")
        }
        _ => None,
    }
}

pub(crate) fn must_be_able_to_work_at(
    spot: Spot,
    workings: &Workings,
    network: &impl Network,
    access: AccessItem,
) -> OrderResult {
    workings.must_have_passage(spot.passage)?;
    let passage = network.passage(spot.passage);
    match () {
        _ if !passage.is_begun() || !(Feet::ZERO..=passage.dug).contains(&spot.at) => {
            refuse("That has not been dug yet.")
        }
        _ if access.is_cut_off(spot) => refuse("Rubble is in the way."),
        _ => Ok(()),
    }
}

pub(crate) fn build(world: &mut World, building: Building, site: BuildingSite) -> OrderResult {
    run(world, pay_for, (building, site))?;
    building.amend(rules_mut(world));
    let gives = world.resource::<Rulebook>().rules.buildings[building].gives;
    match (building, site) {
        (Building::Stable, _) => part_of_mut::<Claim>(world, THE_MINE).mules += gives,
        (Building::Hoist, _) => part_of_mut::<Claim>(world, THE_MINE).has_a_hoist = true,
        (Building::Tramway, _) => part_of_mut::<Claim>(world, THE_MINE).has_rails = true,
        (Building::Pump, _) => part_of_mut::<Water>(world, THE_MINE).pumps += gives,
        (Building::Sawmill, _) => timber::set_the_price(world),
        (Building::Strongroom, BuildingSite::Below(spot)) => {
            fitting_out::apply(world, THE_MINE, FixtureOrder::Use(spot.passage, Some(RoomUse::Store)))?;
        }
        (Building::GuardPost, _) => {
            let guards = &mut world.resource_mut::<Company>().into_inner().policy.guards;
            let more = gives.min(MOST_GUARDS.saturating_sub(guards[0]));
            guards[0] += more;
            world.trigger(Hire(THE_MINE, Hiring::of(more, Race::Human, Post::of(Job::Guard))));
            world.flush();
        }
        _ => {}
    }
    Ok(())
}

fn pay_for(
    In((building, site)): In<(Building, BuildingSite)>,
    mut context: ShiftContext,
    mut mountain: ResMut<Mountain>,
    mine: Single<(&Workings, Access, &Water)>,
    networks: Networks,
) -> OrderResult {
    let Some(price) = mountain.price_of(building, context.rules()) else {
        return refuse("There can be no more of those.");
    };
    let (workings, access, water) = mine.into_inner();
    match site {
        BuildingSite::Plot(_) if building.is_below() => return refuse("That goes in the workings."),
        BuildingSite::Plot(plot) if mountain.free_plots().all(|free| free != plot) => {
            return refuse("That plot is not free.");
        }
        BuildingSite::Plot(_) => {}
        BuildingSite::Below(_) if !building.is_below() => return refuse("That goes in the village."),
        BuildingSite::Below(spot) => {
            must_be_able_to_work_at(spot, workings, &networks.of(workings), access)?;
            unsuited_to(building, networks.of(workings).passage(spot.passage), spot.at, water.table_ft)
                .map_or(Ok(()), refuse)?;
            if access.closures.is_walled_up(spot.passage) {
                return refuse("That is walled up.");
            }
            if !mountain.has_room_at(spot) {
                return refuse("Something stands there already.");
            }
        }
    }
    context.buy(THE_MINE, format!("A new {building}"), price)?;
    context.tell(THE_MINE, News::Land, format!("A new {building} is built."));
    mountain.buildings.push(Built { building, site, when: context.now() });
    mountain.skills.insert(Skill::Build);
    Ok(())
}

pub(crate) fn pay_the_upkeep(mut context: ShiftContext, mountain: Res<Mountain>) {
    context.pay_toward(THE_MINE, Account::Other, "Upkeep", mountain.weekly_upkeep(context.rules()));
}

/// A shorer and his helper while there is a set to stand, and a hand for each pump while there is water.
/// The company pays off whoever is not needed.
pub(crate) fn hire_hands(
    mut commands: Commands,
    books: Res<Books>,
    mine: Single<(&Shoring, Access, &Water)>,
    crews: Crews,
) {
    if !books.can_afford(Gp::whole(1)) {
        return;
    }
    let (shoring, access, water) = mine.into_inner();
    let shorers = u32::from(shoring.next_to_shore(access).is_some());
    let at_the_pumps = if water.level_ft.is_some() || water.inflow > 0.0 { water.pumps } else { 0 };
    for (job, wanted) in [(Job::Shore, shorers), (Job::Help, shorers), (Job::Bail, at_the_pumps)] {
        let there = crews.at(THE_MINE).filter(|member| member.post.job == job && member.hurt.is_none()).count() as u32;
        if wanted > there {
            commands.trigger(Hire(THE_MINE, Hiring::of(wanted - there, Race::Human, Post::of(job))));
        }
    }
}
