//! The list of passages that wait to be dug, and the gangs that have been put on each.

use bevy_ecs::prelude::*;
use shiftboss_rules::digging_magic::MOST_CU_FT;
use shiftboss_rules::limits;

use crate::common::ids::{GangId, PassageId};
use crate::workings::obstacles::{Closure, Closures};
use crate::workings::passages::Passage;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub passage: PassageId,
    pub gangs: BTreeSet<GangId>,
}

/// A spell or an item that digs at a passage on the first watch of each day of work, beside any crew.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Magic {
    pub name: String,
    pub passage: PassageId,
    pub cu_ft: u32,
    /// If not, it only clears rubble.
    pub cuts_rock: bool,
}

impl Magic {
    pub fn is_possible(&self) -> bool {
        (1..=limits::NAME_CHARS).contains(&self.name.chars().count()) && self.cu_ft <= MOST_CU_FT
    }
}

/// Every unfinished passage but the shaft. A gang digs the first that it has been put on, and then the next.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plans {
    pub waiting: Vec<Plan>,
    /// How many gangs have ever been formed, which is the id of the next.
    pub gangs_formed: u32,
    /// The gangs that stay in camp, except for a rescue.
    pub resting: BTreeSet<GangId>,
    pub magic: Vec<Magic>,
}

impl Plans {
    /// The cubic feet of rock that magic takes from this passage in a day.
    pub fn magic_at(&self, passage: PassageId) -> u32 {
        self.magic.iter().filter(|magic| magic.passage == passage && magic.cuts_rock).map(|magic| magic.cu_ft).sum()
    }

    /// The passages that this gang has been put on, in order.
    pub fn of_the_gang(&self, gang: GangId) -> impl Iterator<Item = PassageId> {
        self.waiting.iter().filter(move |plan| plan.gangs.contains(&gang)).map(|plan| plan.passage)
    }

    /// The one that it is to dig now. It passes over any that is walled up or abandoned, or lies past one that is.
    pub fn first_of<'a>(
        &self,
        gang: GangId,
        closures: &Closures,
        passage: impl Fn(PassageId) -> &'a Passage,
    ) -> Option<PassageId> {
        let undug_parent = |id: &PassageId| {
            let start = passage(*id).off?;
            (start.at > passage(start.passage).dug).then_some(start.passage)
        };
        let is_given_up = |id| closures.is_walled_up(id) || closures.has(id, Closure::Abandoned);
        self.of_the_gang(gang).find(|plan| !std::iter::successors(Some(*plan), undug_parent).any(is_given_up))
    }

    pub fn of(&mut self, passage: PassageId) -> Option<&mut Plan> {
        self.waiting.iter_mut().find(|plan| plan.passage == passage)
    }

    /// A new gang, which has been put on the same plans as that one.
    pub fn form_a_gang_like(&mut self, other: Option<GangId>) -> GangId {
        let gang = GangId(self.gangs_formed);
        self.gangs_formed = self.gangs_formed.saturating_add(1);
        let theirs = self.waiting.iter_mut().filter(|plan| other.is_some_and(|other| plan.gangs.contains(&other)));
        theirs.for_each(|plan| _ = plan.gangs.insert(gang));
        gang
    }

    pub fn remove(&mut self, passage: PassageId) {
        self.waiting.retain(|plan| plan.passage != passage);
    }
}
