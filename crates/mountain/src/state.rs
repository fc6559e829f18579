//! What a mountain adds to a campaign's state, as plain data, and what must be true of it.

use crate::bores::Bore;
use crate::buildings::{BuildingSite, Built};
use crate::gangs::{MOST_GANGS, Work};
use crate::hidden::{Cause, Content, HiddenRock};
use crate::leads::{Lead, Sign};
use crate::mountain::Mountain;
use crate::rival::RivalMine;
use bevy_ecs::prelude::*;
use glam::DVec3;
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::find::{Deposit, HIGHEST_QUALITY};
use shiftboss_rules::limits;
use shiftboss_rules::units::{Feet, ManWeeks};
use shiftboss_sim::state::validation::Validity;
use shiftboss_sim::state::{ClaimState, State};
use shiftboss_sim::workings::network::Network;

/// No place of a mountain is further than this from its shaft, whatever a sign makes of it.
const FARTHEST_FT: f64 = 10_000.0;

#[derive(Clone, Debug)]
pub struct MountainState {
    pub mountain: Mountain,
    pub rock: HiddenRock,
}

fn is_a_place(place: &[f64; 3]) -> bool {
    place.iter().all(|feet| feet.abs() <= FARTHEST_FT)
}

fn is_of_the_tables(deposit: &Deposit) -> bool {
    deposit.ore().map_or(deposit.gems().next().is_some(), |ore| (1..=HIGHEST_QUALITY).contains(&ore.quality))
}

fn is_whole(lead: &Lead) -> bool {
    let is_a_sign = |sign: &Sign| {
        let [near, far] = sign.distance_ft;
        is_a_place(&sign.place)
            && (0.0..far).contains(&near)
            && (0.01..=FARTHEST_FT).contains(&far)
            && sign
                .bearing
                .is_none_or(|way| DVec3::from(way).is_normalized() && (1.0..=60.0).contains(&sign.spread_deg))
    };
    is_a_place(&lead.place)
        && (0.0..=FARTHEST_FT).contains(&lead.doubt_ft)
        && lead.signs.iter().all(is_a_sign)
        && lead.assay.iter().all(is_of_the_tables)
}

impl MountainState {
    /// None if the game is not on a mountain.
    pub fn capture(world: &World) -> Option<Self> {
        Some(Self {
            mountain: world.get_resource::<Mountain>()?.clone(),
            rock: world.get_resource::<HiddenRock>()?.clone(),
        })
    }

    pub fn restore(&self, world: &mut World) {
        world.insert_resource(self.mountain.clone());
        world.insert_resource(self.rock.clone());
    }

    pub fn validate(&self, state: &State) -> Validity {
        let [mine] = &state.claims[..] else { return Err("a mountain has one mine") };
        if mine.claim.block.is_some() && self.rock_is_whole(mine) && self.names_only_what_is_there(mine, state.shift) {
            Ok(())
        } else {
            Err("its mountain is not one that play could lead to")
        }
    }

    fn rock_is_whole(&self, mine: &ClaimState) -> bool {
        let (leads, causes) = (&self.mountain.leads, &self.rock.causes);
        let is_possible = |cause: &Cause| match &cause.content {
            Content::Vein { deposit, life, heading_deg } => {
                is_of_the_tables(deposit) && *life >= ManWeeks::ZERO && heading_deg.abs() <= 360.0
            }
            Content::Pocket(_) => true,
        };
        let veins = causes.iter().filter(|cause| cause.deposit().is_some()).count() + mine.claim.further_deposits.len();
        leads.iter().zip(0..).all(|(lead, nth)| lead.id.0 == nth && is_whole(lead))
            && causes.iter().all(|cause| {
                is_possible(cause) && is_a_place(&cause.place) && cause.lead.is_none_or(|id| id.index() < leads.len())
            })
            && veins <= limits::VEINS
            && self.mountain.veins.len() == mine.claim.further_deposits.len()
    }

    fn names_only_what_is_there(&self, ClaimState { workings, .. }: &ClaimState, now: ShiftNumber) -> bool {
        let Mountain { gangs, buildings, groan, marches, veins, bores, rival, leads, .. } = &self.mountain;
        let mut spots = (buildings.iter().filter_map(|built| built.site.spot()))
            .chain(groan.iter().map(|groan| groan.spot))
            .chain(marches.iter().flat_map(|march| march.way.iter().copied()))
            .chain(veins.iter().map(|vein| vein.spot));
        let is_there = |work: &Work| match *work {
            Work::Plan(passage) => workings.has_passage(passage),
            Work::Face(face) => workings.has_face(face),
        };
        let is_a_bore = |bore: &Bore| {
            is_a_place(&bore.start)
                && is_a_place(&bore.end)
                && bore.start != bore.end
                && bore.begun <= bore.ends.min(now)
        };
        let is_a_tunnel = |it: &RivalMine| {
            it.line.len() > 1 && it.line.iter().all(is_a_place) && it.toward.is_none_or(|id| id.index() < leads.len())
        };
        let is_on_a_plot = |built: &Built| {
            built.site.spot().is_some() || BuildingSite::plots().any(|plot| built.site == BuildingSite::Plot(plot))
        };
        spots.all(|spot| {
            workings.has_passage(spot.passage) && (Feet::ZERO..=workings.dug(spot.passage)).contains(&spot.at)
        }) && (1..=MOST_GANGS).contains(&gangs.len())
            && gangs.iter().flat_map(|gang| &gang.works).all(is_there)
            && marches.iter().all(|march| !march.way.is_empty() && march.tries <= 1_000_000)
            && groan.iter().all(|groan| groan.percent <= 100)
            && buildings.iter().all(is_on_a_plot)
            && bores.iter().all(is_a_bore)
            && rival.iter().all(is_a_tunnel)
    }
}
