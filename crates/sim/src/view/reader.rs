//! Reads a mine's view out of the world.

use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::common::context::Clock;
use crate::common::ids::VeinId;
use crate::common::ids::{ClaimId, FaceId, PassageId};
use crate::common::rulebook::Rulebook;
use crate::ore::stock::Stocks;
use crate::view::mine::{FaceView, FurtherVein, MineView};
use crate::view::workings_reader::WorkingsReader;
use crate::workings::anchors::BuriedVeins;
use crate::workings::fixtures::Fixtures;
use crate::workings::plans::Plans;
use std::sync::Arc;

use crate::digging::gorge;
use crate::ore::output::tally_of;

use crate::people::assignments::{Assignments, Worksite};
use crate::roof::cave_in::Roof;
use crate::view::affairs::AffairsReader;
use crate::view::crew::CrewReader;
use crate::workings::access::Access;
use crate::workings::network::{Extent, LISTED, Network, Networks};
use crate::workings::passages::Workings;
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
            (&'static Extent, &'static Plans, &'static Fixtures, &'static BuriedVeins),
        ),
    >,
    networks: Networks<'w, 's>,
    veins: Query<'w, 's, &'static Vein>,
    workings: WorkingsReader<'w, 's>,
    crews: CrewReader<'w, 's>,
    affairs: AffairsReader<'w, 's>,
}

impl MineReader<'_, '_> {
    pub fn of(&mut self, id: ClaimId) -> MineView {
        let (claim, workings, access, shoring, roof, stocks, assignments, (extent, plans, fixtures, buried)) =
            self.claims.get(id);
        let (network, vein) = (self.networks.of(workings), self.veins.get(workings.first_vein()).expect(LISTED));
        let Rulebook { rules, options, .. } = &*self.rulebook;
        let known_workings = self.workings.of(id);
        let further_vein = |vein: &Vein| FurtherVein {
            id: vein.id,
            worked: vein.worked,
            mined: stocks[vein.id].mined.clone(),
            stock: self.affairs.stock_from(vein.id, claim, rules),
        };
        let (known, stock) = (buried.0.iter().filter(|vein| vein.is_known), &stocks[VeinId::FIND]);
        let face = |(id, worksite): (FaceId, Worksite)| {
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
            junctions: known_workings.junctions.clone(),
            passages: known_workings.passages.clone(),
            faces: assignments.worksites().map(face).collect(),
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
            Arc::make_mut(&mut mine.passages[id.index()]).estimate = estimate;
        }
        mine
    }
}
