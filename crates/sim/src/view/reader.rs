//! Reads a mine's view out of the world.

use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::common::context::Clock;
use crate::common::ids::VeinId;
use crate::common::ids::{ClaimId, FaceId, PassageId};
use crate::common::rulebook::Rulebook;
use crate::ore::stock::Stocks;
use crate::view::mine::{FaceView, FurtherVein, MineView};
use crate::view::workings::PassageView;
use crate::view::workings::without_secrets;
use crate::water::basins::basin_of_each;
use crate::water::volume::passage_holds_below;
use crate::water::{Pool, Pools};
use crate::workings::anchors::BuriedVeins;
use crate::workings::fixtures::Fixtures;
use crate::workings::plans::Plans;
use std::collections::BTreeMap;

use crate::digging::gorge;
use crate::ore::output::tally_of;

use crate::people::assignments::{Assignments, Worksite};
use crate::roof::cave_in::Roof;
use crate::view::affairs::AffairsReader;
use crate::view::crew::CrewReader;
use crate::workings::access::Access;
use crate::workings::network::{Extent, LISTED, Network, Networks};
use crate::workings::passages::{Junction, Passage, Workings};
use crate::workings::sets::Bays;
use crate::workings::sets::Shoring;
use crate::workings::vein::Vein;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

/// It reads derived components, so the world must have been settled since it last changed.
#[derive(SystemParam)]
pub struct MineReader<'w, 's> {
    clock: Res<'w, Clock>,
    rulebook: Res<'w, Rulebook>,
    claims: Claims<
        'w,
        's,
        (
            &'static Claim,
            &'static Workings,
            Access,
            &'static Shoring,
            &'static Roof,
            &'static Stocks,
            &'static Assignments,
            (&'static Extent, &'static Plans, &'static Pools, &'static Fixtures, &'static BuriedVeins),
        ),
    >,
    networks: Networks<'w, 's>,
    junctions: Query<'w, 's, &'static Junction>,
    veins: Query<'w, 's, &'static Vein>,
    bays: Query<'w, 's, &'static Bays>,

    crews: CrewReader<'w, 's>,
    affairs: AffairsReader<'w, 's>,
}

impl MineReader<'_, '_> {
    pub fn of(&self, id: ClaimId) -> MineView {
        let (claim, workings, access, shoring, roof, stocks, assignments, (extent, plans, pools, fixtures, buried)) =
            self.claims.get(id);
        let (network, vein) = (self.networks.of(workings), self.veins.get(workings.first_vein()).expect(LISTED));
        let junctions: Vec<_> = self.junctions.iter_many(&workings.junctions).copied().collect();
        let basins = if pools.0.is_empty() { Vec::new() } else { basin_of_each(&network, junctions.len()) };
        let level_in = |id: PassageId| {
            let basin = (*basins.get(id.index())?)?;
            let its_pools = pools.0.iter().filter(|pool| basins[pool.passage.index()] == Some(basin));
            its_pools.map(|pool| pool.level_ft).reduce(f64::max)
        };
        let Rulebook { rules, options, .. } = &*self.rulebook;
        let passage = |passage: Passage| PassageView {
            run_out: passage.face.is_some_and(|face| network.has_run_out(network.face(face))),
            closure: access.closure(passage.id),
            sets: self.bays.get(workings.passage(passage.id)).expect(LISTED).sets().clone(),
            water_cu_ft: level_in(passage.id).map_or(0.0, |level| passage_holds_below(&passage, level)),
            water_level_ft: level_in(passage.id),
            estimate: None,
            passage,
        };
        let (passages, mut junctions) = without_secrets(&network, &junctions);
        for junction in junctions.iter_mut().filter(|_| options.haul) {
            let dug_to = junction.spots.iter().find(|spot| network.has_dug_to(**spot));
            junction.distance_out = dug_to.map(|spot| access.distance_out(*spot));
        }
        let further_vein = |vein: &Vein| FurtherVein {
            id: vein.id,
            worked: vein.worked,
            mined: stocks[vein.id].mined.clone(),
            stock: self.affairs.stock_from(vein.id, claim, rules),
        };
        let (known, stock) = (buried.0.iter().filter(|vein| vein.is_known), &stocks[VeinId::FIND]);
        let mut passages: Vec<_> = passages.into_iter().map(passage).collect();
        share_out_the_water(&mut passages, &basins, &pools.0);
        let face = |&(id, worksite): &(FaceId, Worksite)| {
            let bridge = gorge::bridge(claim, &network, access.closures, network.face(id));
            FaceView {
                id,
                passage: network.face(id).passage,
                vein: network.face(id).vein,
                worksite,
                gorge: bridge.map(|spans| gorge::price(spans.len(), &self.rulebook.rules)),
            }
        };
        let cave_in_percent = shoring.cave_in_percent(&self.rulebook.rules);
        let mut mine = MineView {
            claim: claim.clone(),
            depth: network.depth(),
            has_a_shaft: workings.origin.has_a_shaft,
            exits: if claim.site.is_placer() { 0 } else { access.routes.open_exits },
            plans: plans.clone(),
            junctions,
            passages,
            faces: assignments.worksites.iter().map(face).collect(),
            further_veins: self.veins.iter_many(&workings.veins[1..]).map(further_vein).collect(),
            veins_to_dig_to: known.filter_map(|vein| Some((vein.deposit.clone(), vein.anchor.position?))).collect(),
            fixtures: fixtures.clone(),
            heaps: access.rubble.heaps.clone(),
            closures: access.closures.clone(),
            crew: self.crews.of(id),
            shoring: shoring.plan.clone(),
            bare_bays: shoring.bare_count(),
            next_to_shore: shoring.next_to_shore(access),
            cave_in_percent,
            chance_this_week: cave_in_percent.map(|percent| roof.chance(percent)),
            later_strain: roof.later_strain,
            tally: tally_of((workings, extent), vein, stock, shoring),
            mined: stock.mined.clone(),
            unweighed: self.veins.iter_many(&workings.veins).map(|vein| vein.worked - stocks[vein.id].counted).sum(),
            affairs: self.affairs.of(id, &network),
        };
        let shaft = Some(PassageId::FIRST).filter(|_| network.is_sinking());
        for id in plans.waiting.iter().map(|plan| plan.passage).chain(shaft) {
            let estimate = mine.estimate(mine.passage(id), mine.diggers_of(id), self.clock.0, (rules, options));
            mine.passages[id.index()].estimate = estimate;
        }
        mine
    }
}

/// A level is found only to a hundredth of a foot, so the passages' shares are scaled to add up to their pool.
fn share_out_the_water(passages: &mut [PassageView], basins: &[Option<usize>], pools: &[Pool]) {
    let mut totals: BTreeMap<usize, [f64; 2]> = BTreeMap::new();
    for pool in pools {
        basins[pool.passage.index()].inspect(|basin| totals.entry(*basin).or_default()[0] += pool.cu_ft);
    }
    for (passage, basin) in passages.iter().zip(basins) {
        basin.and_then(|basin| totals.get_mut(&basin)).into_iter().for_each(|total| total[1] += passage.water_cu_ft);
    }
    for (passage, basin) in passages.iter_mut().zip(basins).filter(|(passage, _)| passage.water_cu_ft > 0.0) {
        basin.and_then(|basin| totals.get(&basin)).inspect(|[there, counted]| passage.water_cu_ft *= there / counted);
    }
}
