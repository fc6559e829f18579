//! Which passages are timbered, and what timber costs as the woods thin.

use crate::mountain::{Mountain, THE_MINE, rules_mut};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::Rules;
use shiftboss_rules::named::Named;
use shiftboss_rules::units::Gp;
use shiftboss_sim::claim::index::part_of;
use shiftboss_sim::common::ids::PassageId;
use shiftboss_sim::common::rulebook::Rulebook;
use shiftboss_sim::incidents::kind::HazardKind;
use shiftboss_sim::workings::network::{Network, Networks};
use shiftboss_sim::workings::passages::{Passage, Workings};
use shiftboss_sim::workings::sets::Shoring;
use std::collections::BTreeMap;

/// A gang from town shores at a rush for this many times the price.
const RUSH: f64 = 1.5;

/// What is done with each passage as it is begun, unless the player has chosen for that one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timbering {
    /// Passages that are planned, and those that follow a vein.
    pub drives: bool,
    pub drifts: bool,
    pub chosen: BTreeMap<PassageId, bool>,
}

impl Default for Timbering {
    fn default() -> Self {
        Self { drives: true, drifts: false, chosen: BTreeMap::new() }
    }
}

impl Timbering {
    pub fn is_wanted_in(&self, passage: &Passage) -> bool {
        self.chosen.get(&passage.id).copied().unwrap_or(if passage.face.is_some() { self.drifts } else { self.drives })
    }
}

/// The price of a set, once this many have been stood.
pub fn price_after(sets_stood: u32, rules: &Rules) -> Gp {
    Gp::new(rules.woods.first_gp * (1.0 + f64::from(sets_stood) / f64::from(rules.woods.sets_to_double)))
        .min(Gp::whole(100_000))
        .rounded()
}

/// How much of the woods is standing, from 1 down toward 0. It halves as the price doubles.
pub fn woods_left(sets_stood: u32, rules: &Rules) -> f64 {
    1.0 / (1.0 + f64::from(sets_stood) / f64::from(rules.woods.sets_to_double))
}

/// Writes today's price into the rules, so that every quote reflects it.
pub(crate) fn set_the_price(world: &mut World) {
    let rules = &world.resource::<Rulebook>().rules;
    let gp = price_after(part_of::<Shoring>(world, THE_MINE).plan.sets_stood, rules).get();
    if gp != rules.prices.timber_set_gp {
        let rules = rules_mut(world);
        rules.prices.timber_set_gp = gp;
        for kind in HazardKind::ALL.iter().filter(|kind| kind.def().strains) {
            rules.hazards.row_mut(*kind).gp = (gp * RUSH).round();
        }
    }
}

pub(crate) fn tell_the_shorers(
    mountain: Res<Mountain>,
    mine: Single<(Ref<Workings>, &mut Shoring)>,
    networks: Networks,
) {
    let (workings, mut shoring) = mine.into_inner();
    let network = networks.of(&workings);
    shoring.plan.left_bare =
        network.passages().filter(|it| !mountain.timbering.is_wanted_in(it)).map(|it| it.id).collect();
}
