//! The diggers of a mine, in the groups that can be put on a plan.

use shiftboss_game::views::{Duty, FaceId, GangId, MineView, WorkerId, WorkerView};
use shiftboss_rules::people::Job;
use shiftboss_rules::words::count;
use std::collections::{BTreeMap, BTreeSet};

/// Diggers are taken together if they have the same plans and the same face to go back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GangKey(Option<GangId>, FaceId);

pub struct Gang<'a> {
    pub key: GangKey,
    /// Never empty.
    pub members: Vec<&'a WorkerView>,
}

/// Those with nothing to do come first, and those with a plan last.
pub fn gangs_of(mine: &MineView) -> Vec<Gang<'_>> {
    let mut by_key = BTreeMap::<_, Vec<_>>::new();
    for digger in mine.crew.iter().filter(|member| member.post.job == Job::Dig) {
        by_key
            .entry(GangKey(digger.post.gang.filter(|_| mine.plan_of(digger.post).is_some()), digger.post.face))
            .or_default()
            .push(digger);
    }
    let mut gangs: Vec<_> = by_key.into_iter().map(|(key, members)| Gang { key, members }).collect();
    gangs.sort_by_key(|gang| (gang.key.0.is_some(), !gang.is_idle()));
    gangs
}

pub fn ids_of(members: &[&WorkerView]) -> BTreeSet<WorkerId> {
    members.iter().map(|member| member.worker.id).collect()
}

/// "6 dwarves", or "9 miners" if they are not all of one race.
pub fn counted(members: &[&WorkerView]) -> String {
    match members.first().map(|first| first.worker.race) {
        Some(race) if members.iter().all(|member| member.worker.race == race) => race.counted(members.len() as u32),
        _ => count(members.len(), "miner"),
    }
}

impl Gang<'_> {
    fn is_idle(&self) -> bool {
        self.members.iter().all(|member| matches!(member.duty(), Duty::Idle(_)))
    }

    /// "6 dwarves, at face 1".
    pub fn label(&self, mine: &MineView) -> String {
        let doing = match mine.plan_of(self.members[0].post) {
            Some(plan) => format!("on {}", plan.name),
            None if self.is_idle() || mine.faces.is_empty() => "idle".into(),
            None => format!("at face {}", self.key.1),
        };
        format!("{}, {doing}", counted(&self.members))
    }
}
