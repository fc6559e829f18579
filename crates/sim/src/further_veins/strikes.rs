//! A passage comes to a vein that lay in the rock, and two faces open there.

use crate::claim::Claim;
use crate::claim::index::{ClaimIndex, Claims};
use crate::common::context::tell_afterwards;
use crate::common::ids::{ClaimId, PassageId, VeinId};
use crate::common::journal::News;
use crate::common::places::Spot;
use crate::common::rulebook::Rulebook;
use crate::common::running::run_alone;
use crate::ore::stock::Stock;
use crate::people;
use crate::state::ClaimState;
use crate::state::capture::claim_of;
use crate::state::restore::restore_the_veins;
use crate::workings::anchors::{BuriedVein, BuriedVeins, DugThisShift};
use crate::workings::foresight::Foresight;
use crate::workings::line::Stretch;
use crate::workings::meetings::{Joinable, PieceIndex, lay_section};
use crate::workings::naming::{drift_name, must_be_a_new_name};
use crate::workings::network::{Network, Networks};
use crate::workings::passages::{Passage, Workings};
use crate::workings::surveying::outside_the_wall;
use crate::workings::vein::Vein;
use bevy_ecs::prelude::*;
use shiftboss_rules::digging::{Course, SECTION};
use shiftboss_rules::units::{Feet, ManWeeks};
use shiftboss_rules::words::capitalised;

/// A vein leaves the passage that strikes it at no finer an angle than this, so that its faces are in the walls.
const FINEST_ANGLE_DEG: f64 = 45.0;

pub fn strike_veins(world: &mut World) {
    while let Some((id, nth, spot)) = run_alone(world, first_struck) {
        let mut mine = claim_of(world, world.resource::<ClaimIndex>().entity(id).expect("it has just been found"));
        let what = mine.buried_veins[nth].deposit.describe(&world.resource::<Rulebook>().rules);
        open_the_vein(&mut mine, nth, spot);
        let (name, faces) = (mine.workings.name(spot.passage), mine.workings.faces.len());
        let text = format!(
            "{} strikes another vein, {} in: {what}. Faces {} and {faces} open there.",
            capitalised(name),
            spot.at,
            faces - 1
        );
        restore_the_veins(mine, world);
        people::refresh(world);
        tell_afterwards(id, News::Strike, text)(world);
    }
}

/// A mine, the index of a buried vein that has been come to in this shift, and where.
fn first_struck(
    claims: Claims<(&Claim, &Workings, &BuriedVeins, &DugThisShift)>,
    networks: Networks,
    foresight: Foresight,
) -> Option<(ClaimId, usize, Spot)> {
    claims.iter().filter(|(.., buried, _)| !buried.0.is_empty()).find_map(|(claim, workings, buried, dug)| {
        let (network, anchors) = (networks.of(workings), buried.0.iter().map(|vein| vein.anchor).collect::<Vec<_>>());
        let mut lying = anchors.iter().zip(foresight.positions(claim, workings, &anchors)).enumerate();
        lying.find_map(|(nth, (anchor, position))| {
            Some((claim.id, nth, anchor.met_by(&dug.0, position.map(|it| it.solid(BuriedVein::SIDE_FT)), &network)?))
        })
    })
}

/// Makes the `nth` buried vein one of the mine's, with a drift each way from this spot.
pub fn open_the_vein(mine: &mut ClaimState, nth: usize, spot: Spot) {
    let (BuriedVein { deposit, life, heading_deg, .. }, workings) = (mine.buried_veins.remove(nth), &mut mine.workings);
    let (vein, mut pieces) = (VeinId(workings.veins.len() as u32), PieceIndex::of_all(workings));
    workings.veins.push(Vein { id: vein, life, worked: ManWeeks::ZERO });
    mine.claim.further_deposits.push(deposit);
    mine.stocks.0.push(Stock { vein, ..Stock::default() });

    let parent = workings.passage(spot.passage).clone();
    let own = parent.stretch_at(spot.at).course;
    let off_its_line = (heading_deg - own.heading_deg + 90.0).rem_euclid(180.0) - 90.0;
    let turn_deg = if own.is_upright() {
        0.0
    } else {
        off_its_line.abs().max(FINEST_ANGLE_DEG).copysign(off_its_line) - off_its_line
    };
    let faces = [0.0, 180.0].map(|about_deg| {
        let (id, course) =
            (PassageId(workings.passages.len() as u32), Course::level(heading_deg + turn_deg + about_deg));
        let numbers = (workings.faces.len() as u32 + 1..).map(drift_name);
        let name = numbers
            .into_iter()
            .find_map(|name| must_be_a_new_name(&name, workings.passages()).ok())
            .unwrap_or_default();
        workings.add(Passage { name, off: Some(spot), ..Passage::blank(id) });
        let start = outside_the_wall(&parent, spot.at, course).unwrap_or(parent.floor_at(spot.at));
        workings.open_a_face(id, vein, Stretch::starting_at(start, course, SECTION), mine.claim.surface())
    });
    let starts = faces.map(|face| Spot { passage: face.passage, at: Feet::ZERO });
    workings.join(&[spot, starts[0], starts[1]], false);
    faces.iter().for_each(|face| lay_section(workings, &mut pieces, face));
}
